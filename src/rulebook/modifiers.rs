//! A procedure's modifiers, compiled to tests of bits.

use super::condition::{Clause, compile};
use super::{Facts, Rulebook, Situation, Tags, Vocabulary};
use crate::dice::{Applied, Dice};
use crate::input::Parsed;

/// One case in which a modifier counts. Values are in hundredths.
#[derive(Clone, Debug)]
struct Case {
    clause: Clause,
    value: i32,
    per: Option<u8>,
    /// Its place among the paths.
    modifier: u16,
}

#[derive(Clone, Debug)]
pub(crate) struct Modifiers {
    flat: Vec<Case>,
    counted: Vec<Case>,
    paths: Vec<String>,
}

/// What the modifiers come to, in hundredths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Total {
    pub sum: i32,
    pub any_against: bool,
}

impl Modifiers {
    /// With `whole`, fractions are refused: the procedure has no die for a remainder.
    pub fn read(book: &Rulebook, words: &Vocabulary, whole: bool, tags: &mut Tags) -> Parsed<Self> {
        let mut modifiers = Self { flat: Vec::new(), counted: Vec::new(), paths: Vec::new() };
        let prefix = format!("{}.modifiers.", words.section);
        for (path, entry) in book.entries().filter(|(path, _)| path.starts_with(&prefix)) {
            let name = format!("`{path}`");
            let value = match &entry.item {
                item if item.flag().is_ok_and(|on| !on) => 0,
                item if whole => item.whole(&name, -100..=100)? * 100,
                item => (item.number(&name, -100.0..=100.0)? * 100.0).round() as i32,
            };
            let per =
                entry.per.as_ref().map(|per| per.one_of("count", words.counts)).transpose()?;
            let clauses = match &entry.when {
                Some(when) => compile(&when.text()?, words, tags).map_err(|f| f.at(&when.place))?,
                None => vec![Clause::default()],
            };
            let (modifier, per) = (modifiers.paths.len() as u16, per.map(|per| per as u8));
            let list = if per.is_some() { &mut modifiers.counted } else { &mut modifiers.flat };
            list.extend(clauses.into_iter().map(|clause| Case { clause, value, per, modifier }));
            modifiers.paths.push(path.to_owned());
        }
        Ok(modifiers)
    }

    #[inline]
    pub fn total(&self, situation: &Situation) -> Total {
        let (mut sum, mut signs) = (0i32, 0);
        for case in &self.flat {
            let value = if case.clause.holds(situation.bits) { case.value } else { 0 };
            sum = sum.wrapping_add(value);
            signs |= value;
        }
        for case in &self.counted {
            let value = case.worth(situation);
            sum = sum.wrapping_add(value);
            signs |= value;
        }
        Total { sum, any_against: signs < 0 }
    }

    /// Tells a witness which modifiers counted, and returns them in words.
    #[inline(always)]
    pub fn explain(&self, unit: &str, situation: &Situation, dice: &mut impl Dice) -> String {
        let Some(witness) = dice.witness() else { return String::new() };
        let mut cases: Vec<&Case> = self.flat.iter().chain(&self.counted).collect();
        cases.sort_by_key(|case| case.modifier);
        let mut words = String::new();
        for case in cases.into_iter().filter(|case| case.worth(situation) != 0) {
            let path = &self.paths[usize::from(case.modifier)];
            let name = path.rsplit('.').next().unwrap_or(path);
            words += &format!(", {} {}", signed(case.worth(situation)), name.replace('-', " "));
            let value = f64::from(case.worth(situation)) / 100.0;
            witness.modifiers.push(Applied {
                unit: unit.into(),
                name: name.into(),
                path: format!("rulebook.{path}"),
                value,
            });
        }
        words
    }

    /// Whether any condition asks about these facts of the enemy.
    pub fn asks_of_enemy(&self, state: u32) -> bool {
        let bits = Situation::new(Facts::default(), Facts { state, tags: 0 }, 0, [0; 3]).bits[0];
        self.flat.iter().chain(&self.counted).any(|case| case.clause.mask[0] & bits != 0)
    }

    /// Whether `path` is one of these modifiers and no two of these units could ever call on it.
    pub fn rules_out(&self, path: &str, units: &[u32]) -> bool {
        let Some(index) = self.paths.iter().position(|known| known == path) else { return false };
        let mut cases = self.flat.iter().chain(&self.counted);
        !cases.any(|case| usize::from(case.modifier) == index && case.is_possible(units))
    }
}

impl Case {
    #[inline(always)]
    fn worth(&self, situation: &Situation) -> i32 {
        let count = self.per.map_or(100, |per| situation.counts[usize::from(per) % 3]);
        let worth = (i64::from(self.value) * i64::from(count) / 100) as i32;
        if self.clause.holds(situation.bits) { worth } else { 0 }
    }

    fn is_possible(&self, units: &[u32]) -> bool {
        let facts = |tags| Facts { state: 0, tags };
        let fits = |own, enemy| {
            let tags = Situation::new(facts(own), facts(enemy), 0, [0; 3]).bits[1];
            self.clause.holds([self.clause.want[0], tags])
        };
        units.iter().any(|&own| units.iter().chain(&[0]).any(|&enemy| fits(own, enemy)))
    }
}

/// Hundredths with their sign: "+1", "-2.5".
pub(crate) fn signed(hundredths: i32) -> String {
    format!("{:+}", f64::from(hundredths) / 100.0)
}
