//! One cell's fight, with its rule set's types hidden.

use std::ops::{Range, RangeInclusive};

use super::{Picture, Scenery, Story};
use crate::army::Side;
use crate::dice::{Random, Witness, luck_of};
use crate::engine::{self, Batch, Budget, Game, Outcome, Solution, Tally, TooBig};

/// A share of starting strength is tallied in parts of this. Every army of up to 16 stands
/// divides it, and any other is right to twelve places.
pub(crate) const LOSS_SCALE: i64 = 720_720 << 20;

/// One side's stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Strength {
    pub start: u32,
    pub left: u32,
}

impl Strength {
    /// The first two measures of every fight: each side's share lost.
    pub const MEASURES: [RangeInclusive<i64>; 2] = [0..=LOSS_SCALE, 0..=LOSS_SCALE];

    /// The share of its starting stands that it has lost.
    pub fn lost(self) -> f64 {
        f64::from(self.start - self.left) / f64::from(self.start)
    }

    /// Adds up the units' sides, starting stands and present stands.
    #[inline]
    pub fn of(units: impl Iterator<Item = (Side, u8, u8)>) -> [Self; 2] {
        let mut sides = [Self::default(); 2];
        for (side, start, left) in units {
            sides[side].start += u32::from(start);
            sides[side].left += u32::from(left);
        }
        sides
    }

    #[inline]
    pub fn measure(sides: [Self; 2], out: &mut [i64]) {
        for (out, Self { start, left }) in out.iter_mut().zip(sides) {
            *out = i64::from(start - left) * LOSS_SCALE / i64::from(start);
        }
    }
}

/// The outcome when these sides have lost, if either has.
#[inline(always)]
pub(crate) fn outcome_of(beaten: [bool; 2]) -> Option<Outcome> {
    match beaten {
        [false, false] => None,
        [false, true] => Some(Outcome::RedWin),
        [true, false] => Some(Outcome::BlueWin),
        [true, true] => Some(Outcome::Draw),
    }
}

/// A game between bodies of troops.
pub(crate) trait Fight: Game + Send {
    /// What its strengths are counted in.
    const COUNTS: &'static str;

    fn strengths(&self, state: &Self::State) -> [Strength; 2];
    /// Whether the rulebook's value at `path` can make any difference.
    fn plays(&self, path: &str) -> bool;
    /// The units as they stand.
    fn picture(&self, state: &Self::State) -> Picture;
    /// The table, if there is one.
    fn scenery(&self, _state: &Self::State) -> Option<Scenery> {
        None
    }
}

/// One playing of one trial.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TrialRow {
    pub trial: u64,
    pub swapped: bool,
    pub outcome: Outcome,
    pub turns: u32,
    pub unit_turns: u64,
    pub strengths: [Strength; 2],
}

impl TrialRow {
    pub fn play<F: Fight>(
        game: &F,
        seed: u64,
        trials: Range<u64>,
        swapped: bool,
    ) -> impl Iterator<Item = Self> {
        let mut dice = Random::new();
        trials.clone().zip(luck_of(seed, trials)).map(move |(trial, luck)| {
            let engine::Trial { outcome, turns, unit_turns, state } =
                engine::play(game, luck, &mut dice);
            Self { trial, swapped, outcome, turns, unit_turns, strengths: game.strengths(&state) }
        })
    }
}

/// For each trial, the places in the rulebook of the modifiers whose conditions held in it.
pub(super) fn modifiers_met(game: &impl Fight, seed: u64, trials: Range<u64>) -> Vec<Vec<u32>> {
    let mut dice = (Random::new(), Witness::default());
    let met = |luck| {
        dice.1.met = Some(Vec::new());
        engine::play_watched(game, luck, &mut dice, |_, _, _| {});
        dice.1.met.take().unwrap_or_default()
    };
    luck_of(seed, trials).map(met).collect()
}

pub(crate) trait Contest: Send + Sync {
    fn max_turns(&self) -> u32;
    fn measures(&self) -> Vec<RangeInclusive<i64>>;
    fn tally(&self, batch: &Batch) -> Tally;
    fn solve(&self, budget: Budget) -> Result<Solution, TooBig>;
    fn rows(&self, seed: u64, trials: Range<u64>) -> Vec<TrialRow>;
    fn modifiers_met(&self, seed: u64, trials: Range<u64>) -> Vec<Vec<u32>>;
    /// `swapped` asks for the second playing, where there are two.
    fn replay(&self, seed: u64, trial: u64, swapped: bool) -> Option<Story>;
    fn plays(&self, path: &str) -> bool;
    /// In a battle: each unit's side, name, type and command, in the order of its measures.
    fn units(&self) -> Vec<(Side, [String; 3])> {
        Vec::new()
    }
}
