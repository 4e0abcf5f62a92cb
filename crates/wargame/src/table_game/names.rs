//! The names that the procedures of a game with a table can use.

use engine::input::{Fault, Item, Parsed, Settings, Source, Value, Word, unknown, words};
use language::{Kind, Meaning, Names, Question};

use super::book::{Book, Formation};
use crate::army::Stance;
use crate::field::{Aspect, Cover, Ground};
use crate::rulebook::Field;

words! {
    /// What every unit has in play.
    Fact, "fact" {
        Stands = "stands",
        Start = "start",
        Routed = "routed",
        Lost = "lost",
        Moved = "moved",
        Travelled = "travelled",
        Charging = "charging",
        Charged = "charged",
        Engaged = "engaged",
        Cover = "cover",
        Terrain = "terrain",
        Ground = "ground",
        Uphill = "uphill",
        AttackedIn = "attacked-in",
        Formation = "formation",
        Front = "front",
        Counted = "counted",
        CountedTogether = "counted-together",
        Bearing = "bearing",
        Stance = "stance",
        Intent = "intent",
        InCommand = "in-command",
        CommanderNear = "commander-near",
        Units = "units",
        Waiting = "waiting",
        ArmyLost = "army-lost",
    }
}

words! {
    /// What a unit would do, were it given a move.
    Wish, "intent" { Stay = "stay", Move = "move", Reform = "re-form", FormSquare = "form-square" }
}

/// The names that belong to the fight.
pub const OF_FIGHT: [&str; 2] = ["range", "in-battle"];

/// A question's id: first each [`Fact`], then the range, then the fields and the tags, and last the
/// game's own formations.
pub const RANGE: u32 = Fact::ALL.len() as u32;
pub const FIRST_FIELD: u32 = RANGE + 1;
pub const FIRST_FORMATION: u32 = 1 << 16;

/// What procedures are compiled for.
#[derive(Clone, Copy)]
pub enum Setting<'a> {
    /// A unit by itself, before any fight.
    List,
    Fight {
        is_battle: bool,
    },
    Roll(&'a Settings),
}

/// What the names mean under one rulebook.
pub(super) struct TableNames<'a>(pub &'a Book, pub Setting<'a>);

fn question(id: u32, kind: Kind, unit: usize) -> Question {
    Question { id, kind, unit, needs_enemy: false, needs_plan: false, is_mark: false }
}

/// All that may follow `own.`.
pub fn of_units(book: &Book) -> Vec<String> {
    let fields = book.fields[..book.of_commanders.end].iter().map(|own| &*own.name);
    let worked_out = book.rulebook.procedures.iter().filter_map(|own| own.field());
    let all = Fact::WORDS.iter().copied().chain(fields).chain(worked_out).map(str::to_owned);
    all.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

impl TableNames<'_> {
    fn kind(&self, fact: Fact) -> Kind {
        let words = |words: &[&str]| Kind::Words(words.iter().map(|&own| own.into()).collect());
        match fact {
            Fact::Stands | Fact::Start | Fact::Lost | Fact::Units | Fact::Waiting => Kind::Whole,
            Fact::Front | Fact::Counted | Fact::CountedTogether => Kind::Whole,
            Fact::Travelled | Fact::Bearing | Fact::ArmyLost => Kind::Fraction,
            Fact::Routed
            | Fact::Moved
            | Fact::Charging
            | Fact::Charged
            | Fact::Engaged
            | Fact::InCommand
            | Fact::CommanderNear
            | Fact::Uphill => Kind::Truth,
            Fact::Ground => words(Ground::WORDS),
            Fact::Intent => words(Wish::WORDS),
            Fact::Cover => words(Cover::WORDS),
            Fact::AttackedIn => words(Aspect::WORDS),
            Fact::Formation => words(Formation::WORDS),
            Fact::Stance => words(&[Stance::WORDS, &["none"]].concat()),
            Fact::Terrain => {
                let kinds = self.0.common.terrain.iter().map(|own| &*own.1[0]);
                words(&Vec::from_iter(["open", "bad"].into_iter().chain(kinds)))
            }
        }
    }

    fn field(&self, name: &str, unit: usize, of_situation: bool) -> Option<Meaning> {
        let is_it = |(at, field): &(usize, &Field)| {
            field.name == name && (*at >= self.0.of_commanders.end) == of_situation
        };
        let (at, field) = self.0.fields.iter().enumerate().find(is_it)?;
        let asked = question(FIRST_FIELD + at as u32, field.kind.clone(), unit);
        let is_mark = field.is_mark || self.0.of_commanders.contains(&at);
        Some(Meaning::Question(Question { is_mark, ..asked }))
    }

    /// Refuses what is not known of a unit by itself, if that is all there is.
    fn in_fight(&self, name: &str, meaning: Meaning) -> Parsed<Option<Meaning>> {
        match self.1 {
            Setting::List => Err(Fault::new(format!("`{name}` is not known before the fight"))
                .help("use only the unit's own fields, its tags and its `ground`")),
            _ => Ok(Some(meaning)),
        }
    }
}

impl Names for TableNames<'_> {
    fn find(&mut self, name: &str, own: usize) -> Parsed<Option<Meaning>> {
        Ok(match name {
            "range" => {
                let range = question(RANGE, Kind::Fraction, own);
                self.in_fight(name, Meaning::Question(Question { needs_enemy: true, ..range }))?
            }
            "in-battle" => {
                let value = Value::Flag(matches!(self.1, Setting::Fight { is_battle: true }));
                let item = Item { value, place: Source::new("", "").whole() };
                self.in_fight(name, Meaning::Value { item, path: None, choices: Vec::new() })?
            }
            _ if let Some(field) = self.field(name, own, true) => self.in_fight(name, field)?,
            _ => self.0.rulebook.value_or_modifiers(name)?,
        })
    }

    fn of_unit(&mut self, unit: usize, key: &str) -> Parsed<Option<Meaning>> {
        let Some(fact) = Fact::ALL.iter().copied().find(|own| own.word() == key) else {
            return match self.field(key, unit, false) {
                Some(field) if unit > 0 || self.0.field(key).is_none() => self.in_fight(key, field),
                field => Ok(field),
            };
        };
        let asked = Meaning::Question(Question {
            needs_enemy: matches!(
                fact,
                Fact::Cover | Fact::Uphill | Fact::AttackedIn | Fact::CountedTogether
            ),
            needs_plan: matches!(fact, Fact::Intent | Fact::InCommand | Fact::CommanderNear),
            is_mark: matches!(fact, Fact::Moved | Fact::Charging),
            ..question(fact as u32, self.kind(fact), unit)
        });
        if fact == Fact::Ground { Ok(Some(asked)) } else { self.in_fight(key, asked) }
    }

    fn is_kind(&mut self, unit: usize, key: &str, word: &str) -> Option<Vec<Meaning>> {
        let at =
            self.0.new_formations.iter().position(|own| key == "formation" && own.1 == word)?;
        Some(vec![Meaning::Question(question(FIRST_FORMATION + at as u32, Kind::Truth, unit))])
    }

    fn given(&self, name: &str) -> Parsed<Option<Item>> {
        let Setting::Roll(settings) = self.1 else { return Ok(None) };
        settings.get(name).map(|own| own.summed(&format!("`{name}`"), None)).transpose()
    }

    fn has_tag(&mut self, unit: usize, tag: &str) -> Parsed<Meaning> {
        let Some(at) = self.0.tags.iter().position(|own| own == tag) else {
            let fault = unknown("tag", tag, &self.0.tags);
            return Err(match self.of_unit(unit, tag)? {
                Some(_) => fault.help(format!("write `own.{tag}`")),
                None => {
                    fault.also("a unit is its troop type, its arm, and each of its `tags`".into())
                }
            });
        };
        Ok(Meaning::Question(question(
            FIRST_FIELD + (self.0.fields.len() + at) as u32,
            Kind::Truth,
            unit,
        )))
    }

    fn known(&self) -> [Vec<String>; 2] {
        let of_situation = self.0.fields[self.0.of_commanders.end..].iter().map(|own| &*own.name);
        let own = OF_FIGHT.into_iter().chain(["turn"]).chain(of_situation).map(str::to_owned);
        let is_value = |path: &String| {
            !Field::is_path(path)
                && !["situation.", "commander."].iter().any(|own| path.starts_with(own))
        };
        let values = self.0.rulebook.nameable().into_iter().filter(is_value);
        [own.chain(values).collect(), of_units(self.0)]
    }

    fn word_lists(&self) -> Vec<Vec<String>> {
        let of_fields = self.0.fields.iter().map(|own| own.kind.clone());
        let kinds = of_fields.chain(Fact::ALL.iter().map(|&fact| self.kind(fact)));
        kinds
            .filter_map(|kind| if let Kind::Words(words) = kind { Some(words) } else { None })
            .collect()
    }

    fn is_game(&self) -> bool {
        true
    }

    fn has_table(&self) -> bool {
        true
    }
}
