//! One procedure by itself: a volley, a test, a round of melee.

use std::collections::{BTreeMap, BTreeSet};

use engine::dice::{Addressed, Applied, Enumerator, Moment, Narration, Random, Survey, luck_of};
use engine::input::{Fault, Parsed, PathInfo};

use super::Common;
use crate::army::Side;
use crate::field::Length;

/// Each is played by itself. Two units of diced size in melee make a few thousand.
const MOST_WAYS: u64 = 5_000_000;
/// Enough for a third of a point.
const TRIALS: u64 = 100_000;

/// What `roll` needs to know of a procedure.
pub struct Procedure {
    pub name: &'static str,
    /// What its value is.
    pub about: &'static str,
    /// The sides that must have a unit.
    pub needs: &'static [Side],
    /// The sides that may have one.
    pub uses: &'static [Side],
    /// Its paths, besides those of its units.
    pub paths: &'static [PathInfo],
    /// The names of its values, worst first. Empty if they are numbers.
    pub words: &'static [&'static str],
}

impl Procedure {
    /// One that needs a unit for each of `sides`, and uses no other.
    pub const fn new(
        name: &'static str,
        about: &'static str,
        sides: &'static [Side],
        paths: &'static [PathInfo],
        words: &'static [&'static str],
    ) -> Self {
        Self { name, about, needs: sides, uses: sides, paths, words }
    }

    /// A value as it is written.
    pub fn word(&self, value: i32) -> String {
        self.words.get(value as usize).map_or(value.to_string(), |word| (*word).into())
    }
}

/// Why a volley does nothing, if red has no weapon or its `reach` is too short.
pub fn out_of_reach(common: &Common, range: Length, reach: Option<Length>) -> Option<Fault> {
    match reach {
        None => Some(Fault::new("red has no weapon").help("give `red.weapon`")),
        Some(reach) if range > reach => {
            let [range, reach] = [range, reach].map(|length| common.measured(length));
            Some(
                Fault::new(format!("blue is {range} away, and red's weapon reaches {reach}"))
                    .help("give a shorter `range`"),
            )
        }
        _ => None,
    }
}

/// A procedure's distribution.
#[derive(Clone, Debug)]
pub struct Throws {
    /// Values in rising order, with their chances.
    pub chances: Vec<(i32, f64)>,
    /// Every modifier that counted, each with the chance that it did.
    pub modifiers: Vec<(Applied, f64)>,
    /// How often it was thrown, if it was too big to solve; and else 0.
    pub trials: u64,
    /// A bit for each of the rule set's procedures that had a part in it.
    pub procedures: u32,
}

impl Throws {
    /// In order, the values that have at least this chance in some one of `rolls`.
    pub fn values_among(rolls: &[&Self], least: f64) -> Vec<i32> {
        let likely = rolls.iter().flat_map(|own| &own.chances).filter(|row| row.1 >= least);
        likely.map(|row| row.0).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn chance(&self, value: i32) -> f64 {
        match self.chances.iter().find(|row| row.0 == value) {
            // A sum of parts may fall short of the certainty that it is.
            Some(_) if self.chances.len() == 1 => 1.0,
            row => row.map_or(0.0, |row| row.1),
        }
    }

    /// Plays a procedure in every way that its dice can fall, or samples one that is too big.
    pub fn of(mut play: impl FnMut(&mut (Survey, Narration)) -> i32) -> Parsed<Self> {
        match Self::surveyed(Survey::EveryWay(Enumerator::default()), &mut play)? {
            Some(throws) => Ok(throws),
            None => Self::surveyed(Survey::Sample(Random::default()), &mut play)?
                .ok_or_else(|| Fault::new("this roll cannot be sampled")),
        }
    }

    fn surveyed(
        survey: Survey,
        play: &mut impl FnMut(&mut (Survey, Narration)) -> i32,
    ) -> Parsed<Option<Self>> {
        let mut dice = (survey, Narration { is_silent: true, ..Narration::default() });
        let (mut chances, mut modifiers) = (BTreeMap::new(), Vec::<(Applied, f64)>::new());
        let (mut ways, mut trials, mut counts) = (0, 0, Vec::new());
        // A roll takes no seed: it is the same however it is asked for.
        for luck in luck_of(0, 0..u64::MAX) {
            if let Survey::Sample(dice) = &mut dice.0 {
                dice.begin(luck, Moment::default());
                trials += 1;
            }
            let value = play(&mut dice);
            let (chance, more) = match &mut dice.0 {
                Survey::EveryWay(dice) if dice.has_given_up => return Ok(None),
                Survey::EveryWay(dice) => dice.advance(),
                Survey::Sample(_) => (1.0 / TRIALS as f64, trials < TRIALS),
            };
            *chances.entry(value).or_insert(0.0) += chance;
            ways += 1;
            if ways > MOST_WAYS {
                return Err(Fault::new("this roll's dice can fall in more than 5,000,000 ways")
                    .help("give `stands` as numbers, or throw fewer dice"));
            }
            let applied = std::mem::take(&mut dice.1.modifiers);
            for (index, modifier) in
                applied.iter().enumerate().filter(|(i, m)| !applied[..*i].contains(m))
            {
                let place = modifiers
                    .iter()
                    .position(|(known, _)| known == modifier)
                    .unwrap_or_else(|| {
                        modifiers.push((applied[index].clone(), 0.0));
                        counts.push(0);
                        counts.len() - 1
                    });
                modifiers[place].1 += chance;
                counts[place] += 1;
            }
            if !more {
                break;
            }
        }
        // What is certain must come out as exactly 1, whatever the rounding on the way.
        modifiers
            .iter_mut()
            .zip(counts)
            .filter(|(_, count)| *count == ways)
            .for_each(|(m, _)| m.1 = 1.0);
        let total: f64 = chances.values().sum();
        let chances = chances.into_iter().map(|(value, chance)| (value, chance / total)).collect();
        Ok(Some(Self { chances, modifiers, trials, procedures: dice.1.procedures }))
    }

    pub fn mean(&self) -> f64 {
        self.chances.iter().map(|&(value, chance)| f64::from(value) * chance).sum()
    }

    /// Each value with its chance, the chance of at least it, and of at most it.
    pub fn rows(&self) -> impl Iterator<Item = (i32, [f64; 3])> + '_ {
        let sum = |part: &[(i32, f64)]| {
            let sum: f64 = part.iter().map(|(_, chance)| chance).sum();
            if part.len() == self.chances.len() { 1.0 } else { sum.min(1f64.next_down()) }
        };
        let row = move |index: usize| {
            [&self.chances[index..=index], &self.chances[index..], &self.chances[..=index]].map(sum)
        };
        self.chances.iter().enumerate().map(move |(index, &(value, _))| (value, row(index)))
    }
}

#[cfg(test)]
mod tests {
    use engine::dice::{Dice, Dist, Key};

    use super::Throws;

    #[test]
    fn a_roll_that_can_fall_in_too_many_ways_is_refused() {
        let die = Dist::die(10);
        let throws = Throws::of(|dice| (0..7).map(|_| dice.roll(Key::new(0), &die)).sum());
        assert!(throws.unwrap_err().message.contains("5,000,000 ways"));
    }
}
