//! The names that the procedures of a game with a table can use.

use engine::input::{Parsed, Word, unknown, words};
use language::{Kind, Meaning, Names, Question};

use super::Book;
use super::troop::Formation;
use crate::army::Stance;
use crate::field::{Aspect, Cover};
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
        Uphill = "uphill",
        AttackedIn = "attacked-in",
        Formation = "formation",
        Front = "front",
        Bearing = "bearing",
        Stance = "stance",
        Units = "units",
        Waiting = "waiting",
        ArmyLost = "army-lost",
    }
}

/// The names that belong to the fight.
pub const OF_FIGHT: [&str; 2] = ["range", "in-battle"];

/// A question's id: first each [`Fact`], then these, then the fields, and last the tags.
pub const RANGE: u32 = Fact::ALL.len() as u32;
pub const IN_BATTLE: u32 = RANGE + 1;
pub const FIRST_FIELD: u32 = RANGE + 2;
pub const FIRST_TAG: u32 = 1 << 16;

/// What the names mean under one rulebook.
pub(super) struct TableNames<'a>(pub &'a Book);

fn question(id: u32, kind: Kind, unit: usize) -> Question {
    Question { id, kind, unit, needs_enemy: false, is_mark: false }
}

impl TableNames<'_> {
    fn kind(&self, fact: Fact) -> Kind {
        let words = |words: &[&str]| Kind::Words(words.iter().map(|&own| own.into()).collect());
        match fact {
            Fact::Stands | Fact::Start | Fact::Lost | Fact::Front | Fact::Units | Fact::Waiting => {
                Kind::Whole
            }
            Fact::Travelled | Fact::Bearing | Fact::ArmyLost => Kind::Fraction,
            Fact::Routed
            | Fact::Moved
            | Fact::Charging
            | Fact::Charged
            | Fact::Engaged
            | Fact::Uphill => Kind::Truth,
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
            field.name == name && (*at >= self.0.first_of_situation) == of_situation
        };
        let (at, field) = self.0.fields.iter().enumerate().find(is_it)?;
        let asked = question(FIRST_FIELD + at as u32, field.kind.clone(), unit);
        Some(Meaning::Question(Question { is_mark: field.is_mark, ..asked }))
    }
}

impl Names for TableNames<'_> {
    fn find(&mut self, name: &str, own: usize) -> Parsed<Option<Meaning>> {
        Ok(match name {
            "range" => {
                let range = question(RANGE, Kind::Fraction, own);
                Some(Meaning::Question(Question { needs_enemy: true, ..range }))
            }
            "in-battle" => Some(Meaning::Question(question(IN_BATTLE, Kind::Truth, 0))),
            _ if let Some(field) = self.field(name, 0, true) => Some(field),
            _ => self.0.rulebook.value_or_modifiers(name)?,
        })
    }

    fn of_unit(&mut self, unit: usize, key: &str) -> Parsed<Option<Meaning>> {
        let Some(fact) = Fact::ALL.iter().copied().find(|own| own.word() == key) else {
            return Ok(self.field(key, unit, false));
        };
        let needs_enemy = matches!(fact, Fact::Cover | Fact::Uphill | Fact::AttackedIn);
        let asked = question(fact as u32, self.kind(fact), unit);
        Ok(Some(Meaning::Question(Question { needs_enemy, ..asked })))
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
        Ok(Meaning::Question(question(FIRST_TAG + at as u32, Kind::Truth, unit)))
    }

    fn known(&self) -> [Vec<String>; 2] {
        let (of_units, of_situation) = self.0.fields.split_at(self.0.first_of_situation);
        let names = |given: &[&str], fields: &[Field]| -> Vec<String> {
            given
                .iter()
                .map(|&own| own.into())
                .chain(fields.iter().map(|own| own.name.clone()))
                .collect()
        };
        let is_value = |path: &String| !Field::is_path(path) && !path.starts_with("situation.");
        let mut known = names(&[&OF_FIGHT[..], &["turn"]].concat(), of_situation);
        known.extend(self.0.rulebook.nameable().into_iter().filter(is_value));
        [known, names(Fact::WORDS, of_units)]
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
