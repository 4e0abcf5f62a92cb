//! A fight whose work goes through the journal.

use std::ops::Range;

use rayon::prelude::*;

use super::Fought;
use super::journal::{Journal, key};
use super::sweep::Watch;
use crate::engine::{Batch, Budget, Odds, Outcome, Tally, TooBig};
use crate::experiment::Kind;
use crate::mechanics::{Contest, TrialRow};
use crate::stats::Paired;

/// A trial's score is so many quarters, and a byte holds three of those.
const PLACES: [u8; 3] = [1, 5, 25];

pub(super) struct Logged<'a> {
    pub contest: Box<dyn Contest>,
    /// The outcome that a timeout is scored as.
    pub timeout_as: Outcome,
    pub kind: Kind,
    pub seed: u64,
    /// Tells it from the other fights of its run.
    pub name: u128,
    pub journal: &'a Journal,
}

/// Cuts trials into lots for the threads.
fn lots(Range { start, end }: Range<u64>) -> impl IndexedParallelIterator<Item = Range<u64>> {
    let size = ((end - start) / 32).clamp(8, 4096);
    let lot = move |number: usize| {
        let first = start + number as u64 * size;
        first..end.min(first + size)
    };
    (0..(end - start).div_ceil(size) as usize).into_par_iter().map(lot)
}

impl Logged<'_> {
    /// A first stretch, long enough for all threads to learn the fight.
    fn least(&self) -> u64 {
        rayon::current_num_threads() as u64 * if self.kind == Kind::Battle { 64 } else { 1 << 18 }
    }

    fn key(&self, work: &str) -> u128 {
        key((self.name, self.seed, work))
    }

    pub fn solve(&self, budget: Budget) -> Result<Fought, TooBig> {
        let solve = || Ok::<_, TooBig>(self.contest.solve(budget).ok());
        let solution =
            self.journal.recall(key((self.name, budget.states)), solve)?.ok_or(TooBig)?;
        let (max_turns, measures) = (self.contest.max_turns(), self.contest.measures());
        Ok(Fought {
            odds: Odds::solved(&solution, max_turns, &measures, self.timeout_as),
            playings: 1,
            unit_turns: 0,
            states: solution.states,
            units: Vec::new(),
        })
    }

    pub fn tally(&self, trials: Range<u64>, progress: Watch) -> Tally {
        let play = |trials| self.contest.tally(&Batch { seed: self.seed, trials, progress });
        let parts = self.journal.stretches(self.key("tally"), trials, self.least(), play, progress);
        parts.into_iter().reduce(Tally::merge).unwrap_or_else(|| play(0..0))
    }

    pub fn sampled(&self, tally: &Tally) -> Fought {
        let (max_turns, measures) = (self.contest.max_turns(), self.contest.measures());
        Fought {
            odds: Odds::sampled(tally, max_turns, &measures, self.timeout_as),
            playings: tally.playings,
            unit_turns: tally.unit_turns,
            states: 0,
            units: self.contest.units(),
        }
    }

    /// Red's score in each trial, and the unit-turns of them all.
    pub fn scores(&self, trials: u64) -> (Paired, u64) {
        let halves = |row: &TrialRow| row.outcome.red_halves(self.timeout_as) as usize;
        let quarters = |playings: &[TrialRow]| {
            (2 * playings.iter().map(halves).sum::<usize>() / playings.len()) as u8
        };
        let lot = |lot| {
            let rows = self.contest.rows(self.seed, lot);
            let scores: Vec<u8> = rows.chunk_by(|a, b| a.trial == b.trial).map(quarters).collect();
            let ties = rows.iter().filter(|row| halves(row) == 1).count();
            (scores, [rows.len() as u64, ties as u64, rows.iter().map(|row| row.unit_turns).sum()])
        };
        let total = |a: [u64; 3], b: [u64; 3]| [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
        let play = |trials| {
            let (scores, counts): (Vec<_>, Vec<_>) = lots(trials).map(lot).unzip();
            let scores = scores.concat();
            let pack = |three: &[u8]| three.iter().zip(PLACES).map(|(own, by)| own * by).sum();
            let packed: Vec<u8> = scores.chunks(PLACES.len()).map(pack).collect();
            (scores.len(), packed, counts.into_iter().fold([0; 3], total))
        };
        let parts = self.journal.stretches(self.key("scores"), 0..trials, self.least(), play, drop);
        let scores = parts.iter().flat_map(|(count, packed, _)| {
            let unpack = |byte: &u8| PLACES.map(|by| f32::from(byte / by % 5) / 4.0);
            packed.iter().flat_map(unpack).take(*count)
        });
        let [games, ties, unit_turns] = parts.iter().map(|part| part.2).fold([0; 3], total);
        (Paired::sampled(scores.collect()).with_ties(ties as f64 / games as f64), unit_turns)
    }

    /// For each trial, the places in the rulebook of the modifiers that came up.
    pub fn modifiers_met(&self, trials: u64) -> Vec<Vec<u32>> {
        let play = |trials| -> Vec<_> {
            lots(trials).flat_map_iter(|lot| self.contest.modifiers_met(self.seed, lot)).collect()
        };
        let parts = self.journal.stretches(self.key("met"), 0..trials, self.least(), play, drop);
        parts.into_iter().flatten().collect()
    }
}
