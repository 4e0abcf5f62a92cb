//! A fight whose work goes through the journal.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use engine::dice::Met;
use engine::input::{Error, Fault};
use engine::stats::Paired;
use engine::{Batch, Budget, Monitor, Odds, Outcome, Tally, TooBig};
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wargame::Rules;
use wargame::mechanics::{AnyFight, KnownStates, TrialRow};

use super::FightResult;
use super::journal::{Journal, key};
use crate::experiment::Kind;

/// A trial's score is so many quarters, and a byte holds three of those.
const PLACES: [u8; 3] = [1, 5, 25];

/// A fight that looks for its work in the journal before doing it.
pub struct JournalledFight<'a> {
    pub any_fight: Box<dyn AnyFight>,
    /// Nothing is noted once their procedures have run into a fault.
    pub rules: Arc<dyn Rules>,
    /// The outcome that a timeout is scored as.
    pub timeout_as: Outcome,
    pub kind: Kind,
    pub seed: u64,
    /// Tells it from the other fights of its run.
    pub name: u128,
    pub journal: &'a Journal,
    /// Told of the trials that `tally` plays.
    pub monitor: Monitor<'a>,
}

/// Cuts trials into batches for the threads.
fn batches(Range { start, end }: Range<u64>) -> impl IndexedParallelIterator<Item = Range<u64>> {
    let size = ((end - start) / 32).clamp(8, 4096);
    let batch = move |number: usize| {
        let first = start + number as u64 * size;
        first..end.min(first + size)
    };
    (0..(end - start).div_ceil(size) as usize).into_par_iter().map(batch)
}

impl JournalledFight<'_> {
    /// A first stretch, long enough for all threads to learn the fight.
    fn least(&self) -> u64 {
        rayon::current_num_threads() as u64 * if self.kind == Kind::Battle { 64 } else { 1 << 18 }
    }

    fn key(&self, work: &str) -> u128 {
        key((self.name, self.seed, work))
    }

    fn stretches<T: Serialize + DeserializeOwned>(
        &self,
        work: &str,
        trials: Range<u64>,
        play: impl Fn(Range<u64>) -> T,
        monitor: Monitor,
    ) -> Result<Vec<T>, Error> {
        let checked = |trials| {
            let played = play(trials);
            self.rules.check().map(|()| played)
        };
        self.journal.stretches(self.key(work), trials, self.least(), checked, monitor)
    }

    /// `None` if it is too big for the budget.
    pub fn solve(&self, budget: Budget) -> Result<Option<FightResult>, Error> {
        self.solve_after(budget, &mut KnownStates::default())
    }

    /// The same, sooner if a like fight has been solved.
    pub fn solve_after(
        &self,
        budget: Budget,
        known: &mut KnownStates,
    ) -> Result<Option<FightResult>, Error> {
        let solve = || {
            let solution = self.any_fight.solve(budget, self.monitor, known).ok();
            self.rules.check()?;
            self.monitor.check().map(|()| solution)
        };
        let solution = self.journal.recall(key((self.name, budget.states)), solve)?;
        let (max_turns, measures) = (self.any_fight.max_turns(), self.any_fight.measures());
        Ok(solution.map(|solution| FightResult {
            odds: Odds::solved(&solution, max_turns, &measures, self.timeout_as),
            playings: 1,
            unit_turns: 0,
            states: solution.states,
            units: Vec::new(),
        }))
    }

    /// With all the memory allowed. `which` names the fight if that is not enough.
    pub fn solve_outright(&self, which: impl Fn() -> String) -> Result<FightResult, Error> {
        let too_big = || {
            if let Some(fault) = self.rules.trouble().and_then(|trouble| trouble.too_big.get()) {
                return fault.clone().help("use the method `sample` or `auto`");
            }
            Fault::new(format!("{} cannot be solved exactly: {TooBig}", which())).help(
                "use the method `sample` or `auto`; or give fewer units, and fixed sizes in place \
                 of dice",
            )
        };
        Ok(self.solve(Budget::MEMORY)?.ok_or_else(too_big)?)
    }

    /// Plays `trials` on all threads, as far as the monitor lets it.
    fn in_batches<T: Send>(
        &self,
        trials: Range<u64>,
        play: impl Fn(Range<u64>) -> T + Sync + Send,
    ) -> Vec<T> {
        batches(trials).filter(|_| !self.monitor.is_stopped()).map(play).collect()
    }

    pub fn tally(&self, trials: Range<u64>) -> Result<Tally, Error> {
        let Self { seed, monitor, .. } = *self;
        let play = |trials| self.any_fight.tally(&Batch { seed, trials, monitor });
        let parts = self.stretches("tally", trials, play, monitor)?;
        Ok(parts.into_iter().reduce(Tally::merge).unwrap_or_else(|| play(0..0)))
    }

    pub fn sampled(&self, tally: &Tally) -> FightResult {
        let (max_turns, measures) = (self.any_fight.max_turns(), self.any_fight.measures());
        FightResult {
            odds: Odds::sampled(tally, max_turns, &measures, self.timeout_as),
            playings: tally.playings,
            unit_turns: tally.unit_turns,
            states: 0,
            units: self.any_fight.units(),
        }
    }

    /// Red's score in each trial, and the unit-turns of them all.
    pub fn scores(&self, trials: Range<u64>) -> Result<(Paired, u64), Error> {
        let halves = |row: &TrialRow| row.outcome.red_halves(self.timeout_as) as usize;
        let quarters = |playings: &[TrialRow]| {
            (2 * playings.iter().map(halves).sum::<usize>() / playings.len()) as u8
        };
        let play = |batch| {
            let rows = self.any_fight.rows(self.seed, batch);
            let scores: Vec<u8> = rows.chunk_by(|a, b| a.trial == b.trial).map(quarters).collect();
            let ties = rows.iter().filter(|row| halves(row) == 1).count();
            (scores, [rows.len() as u64, ties as u64, rows.iter().map(|row| row.unit_turns).sum()])
        };
        let total = |a: [u64; 3], b: [u64; 3]| [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
        let play = |trials| {
            let (scores, counts): (Vec<_>, Vec<_>) =
                self.in_batches(trials, play).into_iter().unzip();
            let scores = scores.concat();
            let pack = |three: &[u8]| three.iter().zip(PLACES).map(|(own, by)| own * by).sum();
            let packed: Vec<u8> = scores.chunks(PLACES.len()).map(pack).collect();
            (scores.len(), packed, counts.into_iter().fold([0; 3], total))
        };
        let parts = self.stretches("scores", trials, play, self.monitor.silent())?;
        let scores = parts.iter().flat_map(|(count, packed, _)| {
            let unpack = |byte: &u8| PLACES.map(|by| f32::from(byte / by % 5) / 4.0);
            packed.iter().flat_map(unpack).take(*count)
        });
        let [games, ties, unit_turns] = parts.iter().map(|part| part.2).fold([0; 3], total);
        Ok((Paired::sampled(scores.collect()).with_ties(ties as f64 / games as f64), unit_turns))
    }

    /// For each trial, the places in the rulebook of the modifiers that came up.
    pub fn modifiers_met(&self, trials: u64) -> Result<Vec<Vec<u32>>, Error> {
        let places = |batch| -> Vec<Vec<u32>> {
            let each = self.any_fight.modifiers_met(self.seed, batch).into_iter();
            let once_each = |met: Vec<Met>| BTreeSet::from_iter(met.into_iter().map(|own| own.0));
            each.map(|met| once_each(met).into_iter().collect()).collect()
        };
        let play = |trials| self.in_batches(trials, places).concat();
        let parts = self.stretches("met", 0..trials, play, self.monitor.silent())?;
        Ok(parts.into_iter().flatten().collect())
    }
}
