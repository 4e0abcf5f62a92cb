//! One cell's fight, with its rule set's types hidden.

use std::ops::{Range, RangeInclusive};

use engine::dice::{Met, Narration, Random, luck_of};
use engine::{Batch, Budget, Ended, Monitor, Outcome, Solution, Tally, TooBig};

use super::{Fight, KnownStates, Strength, TrialLog};
use crate::army::Side;

/// One playing of one trial.
#[derive(Clone, Copy, Debug)]
pub struct TrialRow {
    pub trial: u64,
    pub swapped: bool,
    pub outcome: Outcome,
    pub turns: u32,
    pub unit_turns: u64,
    pub strengths: [Strength; 2],
}

/// All that a row has but its numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ending {
    pub swapped: bool,
    pub outcome: Outcome,
    pub strengths: [Strength; 2],
}

/// The rows of a run of trials, in less room.
pub struct Trials {
    pub first: u64,
    /// The rows of each trial.
    pub playings: u64,
    pub endings: Vec<Ending>,
    pub each: Vec<Ended>,
}

impl Trials {
    pub fn rows(&self) -> Vec<TrialRow> {
        let row = |(row, &Ended { turns, unit_turns, ending }): (u64, _)| {
            let Ending { swapped, outcome, strengths } = self.endings[ending as usize];
            let (trial, unit_turns) = (self.first + row / self.playings, unit_turns.into());
            TrialRow { trial, swapped, outcome, turns, unit_turns, strengths }
        };
        (0..).zip(&self.each).map(row).collect()
    }
}

impl TrialRow {
    pub fn play<F: Fight>(
        game: &F,
        seed: u64,
        trials: Range<u64>,
        swapped: bool,
    ) -> impl Iterator<Item = Self> {
        let mut dice = Random::default();
        trials.clone().zip(luck_of(seed, trials)).map(move |(trial, luck)| {
            let engine::Trial { outcome, turns, unit_turns, state } =
                engine::play(game, luck, &mut dice);
            Self { trial, swapped, outcome, turns, unit_turns, strengths: game.strengths(&state) }
        })
    }
}

/// For each trial, the modifiers whose conditions held in it.
pub(crate) fn modifiers_met(game: &impl Fight, seed: u64, trials: Range<u64>) -> Vec<Vec<Met>> {
    let mut dice = (Random::default(), Narration { is_silent: true, ..Narration::default() });
    let met = |luck| {
        dice.1.met = Some(Vec::new());
        engine::play_watched(game, luck, &mut dice, |_, _, _| {});
        dice.1.met.take().unwrap_or_default()
    };
    luck_of(seed, trials).map(met).collect()
}

/// A fight of any rule set and kind, behind one pointer.
pub trait AnyFight: Send + Sync {
    fn max_turns(&self) -> u32;
    fn measures(&self) -> Vec<RangeInclusive<i64>>;
    fn tally(&self, batch: &Batch) -> Tally;
    fn solve(
        &self,
        budget: Budget,
        monitor: Monitor,
        known: &mut KnownStates,
    ) -> Result<Solution, TooBig>;
    fn rows(&self, seed: u64, trials: Range<u64>) -> Vec<TrialRow>;
    fn trials(&self, seed: u64, trials: Range<u64>) -> Trials {
        let (first, rows) = (trials.start, self.rows(seed, trials));
        let parted =
            |(ending, &TrialRow { swapped, outcome, turns, unit_turns, strengths, .. })| {
                let unit_turns = unit_turns as u32;
                (Ending { swapped, outcome, strengths }, Ended { turns, unit_turns, ending })
            };
        let (endings, each) = (0..).zip(&rows).map(parted).unzip();
        Trials { first, playings: 1 + u64::from(rows.iter().any(|row| row.swapped)), endings, each }
    }
    fn modifiers_met(&self, seed: u64, trials: Range<u64>) -> Vec<Vec<Met>>;
    /// `swapped` asks for the second playing, where there are two.
    fn replay(&self, seed: u64, trial: u64, swapped: bool) -> Option<TrialLog>;
    fn plays(&self, path: &str) -> bool;
    /// In a battle: each unit's side, name, type and command, in the order of its measures.
    fn units(&self) -> Vec<(Side, [String; 3])> {
        Vec::new()
    }
}
