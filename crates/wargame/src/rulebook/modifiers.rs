//! A procedure's modifiers, compiled to tests of bits.

use engine::dice::{Applied, Dice, Met, Narration};
use engine::input::{Parsed, Value, slug};
use language::{Modifier, dice_in, parse_expression};

use super::clause_index::ClauseIndex;
use super::condition::{Clause, compile};
use super::{Entry, Facts, Rulebook, Situation, Tags, Vocabulary};

/// One case in which a modifier counts. Values are in hundredths.
#[derive(Clone, Debug)]
struct Case {
    clause: Clause,
    value: i32,
    /// Its place among a situation's counts.
    per: u8,
    /// Its place among the paths.
    modifier: u16,
}

/// Adds up to 64 cases, with no branch on which of them hold.
#[derive(Clone, Debug)]
struct Adder {
    clauses: ClauseIndex,
    /// For every eight, the sum of each set of them, leaving out those with a `per`.
    sums: Vec<[i32; 256]>,
    /// A bit for each of those that is below zero.
    against: u64,
    /// The rest: each one's bit, `per` and value.
    counted: Vec<(u8, u8, i32)>,
}

impl Adder {
    fn new(cases: &[Case]) -> Self {
        let plain = |case: &Case| if case.per == 0 { case.value } else { 0 };
        let sums = |eight: &[Case]| {
            let mut sums = [0; 256];
            for set in 1..1usize << eight.len() {
                sums[set] = sums[set & (set - 1)] + plain(&eight[set.trailing_zeros() as usize]);
            }
            sums
        };
        let counted = (0..).zip(cases).filter(|own| own.1.per > 0);
        Self {
            clauses: ClauseIndex::new(cases.iter().map(|case| case.clause)),
            sums: cases.chunks(8).map(sums).collect(),
            against: (0..).zip(cases).map(|(bit, case)| u64::from(plain(case) < 0) << bit).sum(),
            counted: counted.map(|(bit, case)| (bit, case.per, case.value)).collect(),
        }
    }
}

/// One procedure's modifiers, compiled to tests of bits.
#[derive(Clone, Debug, Default)]
pub struct Modifiers {
    cases: Vec<Case>,
    /// One for every 64 cases.
    adders: Vec<Adder>,
    paths: Vec<String>,
    /// The place of each in the rulebook.
    places: Vec<u32>,
    /// Those that ask about numbers, fields or marks, or are dice. A procedure works them out.
    pub(crate) unusual: Vec<Modifier>,
    /// Whether any of the rest has a fraction in it.
    pub(crate) has_fractions: bool,
}

/// What the modifiers come to, in hundredths.
#[derive(Clone, Copy, Debug)]
pub struct Total {
    pub sum: i32,
    pub any_against: bool,
}

impl Rulebook {
    /// Those under `section.modifiers` that are in play.
    pub(crate) fn modifiers(&self, section: &str) -> Parsed<Vec<Modifier>> {
        let (prefix, dropped) = (format!("{section}.modifiers."), self.dropped_modifiers()?);
        let is_played =
            |path: &str| path.starts_with(&prefix) && !dropped.iter().any(|own| own == path);
        let played = (0..).zip(self.entries()).filter(|(_, own)| is_played(own.0));
        let modifier = |(place, (path, entry)): (u32, (&str, &Entry))| {
            let when = entry.when.as_ref().map(parse_expression).transpose()?;
            // A count may be typed with spaces for its hyphens.
            let per = entry.per.as_ref().map(|per| {
                let joined = per.with(Value::Text(slug(&per.to_string())));
                let is_words =
                    per.to_string().chars().all(|c| c.is_alphabetic() || " _".contains(c));
                parse_expression(if is_words { &joined } else { per })
            });
            Ok(Modifier {
                place,
                path: path.into(),
                value: entry.item.clone(),
                when,
                per: per.transpose()?,
            })
        };
        played.map(modifier).collect()
    }
}

impl Modifiers {
    /// With `whole`, fractions are refused: the procedure has no die for a remainder.
    pub fn read(book: &Rulebook, words: &Vocabulary, whole: bool, tags: &mut Tags) -> Parsed<Self> {
        let mut modifiers = Self::default();
        for modifier in book.modifiers(words.section)? {
            let Modifier { place, path, value, when, per } = &modifier;
            let name = format!("`{path}`");
            let value = match value {
                item if item.flag().is_ok_and(|on| !on) => Some(0),
                item if dice_in(item).is_some() => None,
                item if whole => Some(item.whole(&name, -100..=100)? * 100),
                item => Some((item.number(&name, -100.0..=100.0)? * 100.0).round() as i32),
            };
            let per = per.as_ref().map_or(Some(None), |per| {
                words.counts.iter().position(|count| *count == slug(&per.text())).map(Some)
            });
            let clauses = match when {
                Some(when) => compile(when, words, tags),
                None => Some(vec![Clause::default()]),
            };
            let (Some(value), Some(per), Some(clauses)) = (value, per, clauses) else {
                modifiers.unusual.push(modifier);
                continue;
            };
            modifiers.has_fractions |= value % 100 != 0;
            let (modifier, per) =
                (modifiers.paths.len() as u16, per.map_or(0, |per| per as u8 + 1));
            modifiers.cases.extend(clauses.into_iter().map(|clause| Case {
                clause,
                value,
                per,
                modifier,
            }));
            modifiers.paths.push(path.to_owned());
            modifiers.places.push(*place);
        }
        modifiers.adders = modifiers.cases.chunks(64).map(Adder::new).collect();
        Ok(modifiers)
    }

    /// With none but these, which a procedure works out.
    pub(crate) fn only(unusual: Vec<Modifier>) -> Self {
        Self { unusual, ..Self::default() }
    }

    #[inline]
    pub fn total(&self, situation: &Situation) -> Total {
        let (mut sum, mut signs) = (0i64, 0);
        for Adder { clauses, sums, against, counted } in &self.adders {
            let holding = clauses.holding(situation.bits);
            let bytes = sums.iter().zip(holding.to_le_bytes());
            sum += 100 * i64::from(bytes.map(|(sums, byte)| sums[usize::from(byte)]).sum::<i32>());
            signs |= -i64::from(holding & against != 0);
            for &(bit, per, value) in counted {
                let times = situation.counts[usize::from(per)] * (holding >> bit & 1) as i32;
                let worth = i64::from(value) * i64::from(times);
                (sum, signs) = (sum + worth, signs | worth);
            }
        }
        Total { sum: (sum / 100).clamp(-100_000_000, 100_000_000) as i32, any_against: signs < 0 }
    }

    /// Tells the narration which modifiers counted, and returns them in words.
    #[inline(always)]
    pub fn explain(&self, unit: &str, situation: &Situation, dice: &mut impl Dice) -> String {
        let Some(narration) = dice.narration() else { return String::new() };
        let mut words = String::new();
        if let Some(met) = &mut narration.met {
            self.note(unit, situation, met);
            return words;
        }
        for case in self
            .cases
            .iter()
            .filter(|case| case.clause.holds(situation.bits) && case.worth(situation) != 0)
        {
            let path = &self.paths[usize::from(case.modifier)];
            let name = path.rsplit('.').next().unwrap_or(path);
            words += &format!(", {} {}", signed(case.worth(situation)), name.replace('-', " "));
            let value = f64::from(case.worth(situation)) / 100.0;
            narration.modifiers.push(Applied {
                unit: unit.into(),
                name: name.into(),
                path: format!("rulebook.{path}"),
                value,
            });
        }
        words
    }

    fn note(&self, unit: &str, situation: &Situation, met: &mut Vec<Met>) {
        for case in self.cases.iter().filter(|case| case.clause.holds(situation.bits)) {
            let place = self.places[usize::from(case.modifier)];
            if situation.counts[usize::from(case.per)] != 0 {
                Narration::meet(met, place, unit);
            }
        }
    }

    /// Whether any of the usual conditions asks about these facts of the enemy.
    pub fn asks_of_enemy(&self, state: u32) -> bool {
        let enemy = Facts { state, ..Facts::default() };
        let bits = Situation::between(Facts::default(), enemy).bits[0];
        self.cases.iter().any(|case| case.clause.mask[0] & bits != 0)
    }

    /// Whether `path` is one of these modifiers and no two of these units could ever call on it.
    pub fn rules_out(&self, path: &str, units: &[u32]) -> bool {
        let Some(index) = self.paths.iter().position(|known| known == path) else { return false };
        let mut cases = self.cases.iter();
        !cases.any(|case| usize::from(case.modifier) == index && case.is_possible(units))
    }
}

impl Case {
    #[inline(always)]
    fn worth(&self, situation: &Situation) -> i32 {
        (i64::from(self.value) * i64::from(situation.counts[usize::from(self.per)]) / 100) as i32
    }

    fn is_possible(&self, units: &[u32]) -> bool {
        let fits = |own, enemy| {
            let tags = Situation::between(Facts::of_tags(own), Facts::of_tags(enemy)).bits[1];
            self.clause.holds([self.clause.want[0], tags])
        };
        units.iter().any(|&own| units.iter().chain(&[0]).any(|&enemy| fits(own, enemy)))
    }
}

/// Hundredths with their sign: "+1", "-2.5".
pub fn signed(hundredths: i32) -> String {
    format!("{:+}", f64::from(hundredths) / 100.0)
}
