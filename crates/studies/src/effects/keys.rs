//! `kind = "effects"`.

use std::sync::Arc;

use engine::input::{Fault, Item, Parsed, PathInfo, Place, Value, plural, words};
use indexmap::IndexMap;
use language::dice_in;
use wargame::rulebook::{Entry, is_modifier};

use crate::experiment::{Cell, Change, HouseRules, Setup};
use crate::study::reader::{KIND, KeyReader, MOST_CHANGES, allow};

/// What some changes do to red's score.
pub struct Effects {
    /// Empty for every modifier and switch.
    pub changes: Vec<Change>,
    /// The path, as it was written.
    pub currency: Option<Item>,
    pub fights: Vec<Setup>,
    /// Other house rules, to be tried whole and then a value at a time.
    against: Option<Change>,
    place: Place,
}

words! {
    /// What is done to a modifier or a switch.
    Step, "step" { Off = "off", On = "on", Down = "-1", Up = "+1" }
}

/// One thing to be measured.
#[derive(Clone)]
pub enum Tweak {
    Listed(Change),
    /// Done to the modifier or switch at this path of the rulebook.
    Nudge(String, Step),
}

impl Effects {
    pub const KEYS: &[PathInfo] = &[
        PathInfo::new(
            "changes",
            "named sets of paths and values; by default, every modifier and switch",
        ),
        PathInfo::new("currency", "the path in which to state what each change is worth"),
        PathInfo::new("fights", "other experiment files to try the changes in"),
        PathInfo::new("against", "other house rules, tried whole and then a value at a time"),
    ];

    pub fn read(table: &Item, reader: &mut KeyReader) -> Parsed<Self> {
        allow(table, &[KIND, Self::KEYS])?;
        let against = |name: &Item| {
            let rules = Some(reader.other_rules(name)?);
            Parsed::Ok(Change { name: name.text()?, rules, ..Change::default() })
        };
        Ok(Self {
            place: table.place.clone(),
            against: table.get("against").map(against).transpose()?,
            changes: table.get("changes").map_or(Ok(Vec::new()), |table| reader.changes(table))?,
            currency: table.get("currency").map(Item::path).transpose()?,
            fights: table.get("fights").map_or(Ok(Vec::new()), |names| reader.fights(names))?,
        })
    }

    /// So many more of the currency.
    pub fn paid(&self, amount: i64) -> Option<Change> {
        let path = self.currency.as_ref()?;
        Some(Change::adding(&path.to_string(), path.with(Value::Whole(amount))))
    }

    pub fn spelt_out(&self) -> Vec<Change> {
        self.changes.iter().chain(&self.against).cloned().collect()
    }

    pub fn check_currency(&self, fights: &[Setup]) -> Parsed<()> {
        let Some((path, nothing)) = self.currency.as_ref().zip(self.paid(0)) else { return Ok(()) };
        for fight in fights.iter().filter(|fight| fight.cell().is_ok()) {
            fight.check_path(&path.to_string(), path)?;
            if fight.with(&nothing).cell().is_err() {
                let help = "name a number, such as `red.stands`; in a battle, `red.all.stands`";
                return Err(path
                    .fault(format!("`{path}` cannot be added to, so it is no currency"))
                    .help(help));
            }
        }
        Ok(())
    }

    pub fn tweaks(&self, fights: &[Setup]) -> Parsed<Vec<Tweak>> {
        let tweaks = self.all_tweaks(fights)?;
        if tweaks.len() > MOST_CHANGES {
            let count = plural(tweaks.len() as u64, "change");
            return Err(Fault::new(format!("this study would try {count}, and the most is 1,000"))
                .at(&self.place)
                .help("list those that you want measured under [study.changes]"));
        }
        Ok(tweaks)
    }

    fn all_tweaks(&self, fights: &[Setup]) -> Parsed<Vec<Tweak>> {
        let mut listed = self.changes.clone();
        if let Some(whole @ Change { rules: Some(theirs), .. }) = &self.against {
            listed.push(whole.clone());
            let is_playable =
                |change: &Change| fights.iter().all(|f| f.with(change).cell().is_ok());
            listed.extend(one_at_a_time(&fights[0].rules, theirs).filter(is_playable));
        }
        if !listed.is_empty() {
            return Ok(listed.into_iter().map(Tweak::Listed).collect());
        }
        let mut steps = IndexMap::<&str, &[Step]>::new();
        for fight in fights {
            for (path, entry) in fight.book()?.entries().filter(|own| !fight.is_replaced(own.0)) {
                steps.entry(path).or_insert(match entry.item.flag() {
                    _ if is_modifier(path) => &[Step::Off, Step::Down, Step::Up],
                    Ok(true) if path.starts_with("switches.") => &[Step::Off],
                    Ok(false) if path.starts_with("switches.") => &[Step::On],
                    _ => &[],
                });
            }
        }
        let nudges = steps.into_iter().flat_map(|(path, steps)| {
            steps.iter().map(move |&step| Tweak::Nudge(format!("rulebook.{path}"), step))
        });
        Ok(nudges.collect())
    }
}

/// Whether two entries play alike.
fn agree(a: &Entry, b: &Entry) -> bool {
    let terms = |entry: &Entry| [&entry.when, &entry.per].map(|t| t.as_ref().map(Item::to_string));
    a.item.same(&b.item) && terms(a) == terms(b)
}

/// For each value or procedure in which two rulebooks differ, ours with that one of theirs.
fn one_at_a_time<'a>(ours: &'a HouseRules, theirs: &'a HouseRules) -> impl Iterator<Item = Change> {
    let dropped =
        ours.book.entries().filter(|e| is_modifier(e.0) && theirs.book.find(e.0).is_none());
    let dropped = dropped.map(|(path, entry)| {
        (path, Entry { item: entry.item.with(Value::Text("off".into())), ..entry.clone() })
    });
    let differs = |(path, entry): &(&str, Entry)| match ours.book.find(path) {
        Some((_, own)) => !agree(own, entry),
        None => is_modifier(path),
    };
    let entries = theirs.book.entries().map(|(path, entry)| (path, entry.clone()));
    let values = entries.chain(dropped).filter(differs).map(|(path, entry)| {
        let mut book = ours.book.clone();
        book.insert(path, entry);
        (format!("rulebook.{path}"), book)
    });
    let rewritten = theirs.book.procedures.iter().filter_map(|own| {
        let name = &own.name.text;
        let book = || ours.book.with_procedure(name, &theirs.book);
        (ours.book.procedures.get(name)?.plain != own.plain)
            .then(|| (format!("procedure {name}"), book()))
    });
    values.chain(rewritten).map(|(name, book)| {
        let rules = Some(Arc::new(HouseRules { book, ..ours.clone() }));
        Change { name, rules, ..Change::default() }
    })
}

impl Tweak {
    pub fn name(&self) -> String {
        match self {
            Self::Listed(change) => change.name.clone(),
            Self::Nudge(path, step) => format!("{path} {step}"),
        }
    }

    pub fn can_matter(&self, cell: &Cell) -> bool {
        match self {
            Self::Listed(_) => true,
            Self::Nudge(path, _) => cell.plays(path.trim_start_matches("rulebook.")),
        }
    }

    /// The fight with it made. One that lacks the modifier stays as it is.
    pub fn made(&self, fight: &Setup) -> Setup {
        let (path, step) = match self {
            Self::Listed(change) => return fight.with(change),
            Self::Nudge(path, step) => (path, step),
        };
        let is_kept = !fight.is_replaced(path.trim_start_matches("rulebook."));
        let Some(now) = fight.value(path).filter(|_| is_kept) else { return fight.clone() };
        let by =
            |step: f64| Value::Number((now.as_number().unwrap_or(0.0) + step).clamp(-100.0, 100.0));
        let value = match step {
            Step::Off if now.as_number() == Some(0.0) => return fight.clone(),
            Step::Off | Step::On => Value::Flag(*step == Step::On),
            // A modifier that is dice moves by a point, and stays dice.
            Step::Down | Step::Up if let Some(Ok(dice)) = dice_in(&now) => {
                Value::Text(dice.plus(if *step == Step::Up { 1 } else { -1 }).to_string())
            }
            Step::Down => by(-1.0),
            Step::Up => by(1.0),
        };
        fight.with(&Change::of([(path.as_str(), &now.with(value))]))
    }
}

impl Setup {
    /// The rulebook's paths at which `other` plays differently.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Parsed<Vec<&'a str>> {
        let (ours, theirs) = (self.book()?, other.book()?);
        let changed = theirs.entries().filter(|(path, entry)| {
            ours.find(path).is_none_or(|(_, own)| !std::ptr::eq(own, *entry) && !agree(own, entry))
        });
        let dropped = ours.entries().filter(|(path, _)| theirs.find(path).is_none());
        Ok(changed.chain(dropped).map(|(path, _)| path).collect())
    }

    /// Whether, the rulebook and names aside, `other` has the same paths and values.
    pub fn has_troops_of(&self, other: &Self) -> bool {
        let counts = |path: &str| !path.starts_with("rulebook.") && !path.ends_with(".name");
        let is_in = |a: &Self, b: &Self| {
            a.settings.iter().filter(|(path, _)| counts(path)).all(|(path, own)| {
                b.settings.get(path).map_or_else(|| own.is_idle(), |theirs| own.same(theirs))
            })
        };
        // In a battle a later layer can override an earlier, so their order counts too.
        let order = |a: &Self| -> Vec<Vec<String>> {
            let selecting = a.settings.layered().filter(|(_, path, own)| {
                counts(path) && path.matches('.').count() > 1 && !own.is_idle()
            });
            let selecting: Vec<_> = selecting.collect();
            let layers = selecting.chunk_by(|a, b| a.0 == b.0);
            layers.map(|layer| layer.iter().map(|own| own.1.into()).collect()).collect()
        };
        is_in(self, other) && is_in(other, self) && order(self) == order(other)
    }
}
