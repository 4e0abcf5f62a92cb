//! Plays the many fights of a study on the same dice, and counts the work.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::sweep::{Watch, too_big};
use super::{Answer, Fought};
use crate::engine::{Batch, Budget, Odds, Outcome};
use crate::experiment::{Cell, Method, Setup};
use crate::input::{Error, Fault};
use crate::mechanics::Contest;
use crate::stats::Paired;

/// What has been played, by all the players of one run.
pub(super) struct Work<'a> {
    pub trials: AtomicU64,
    pub unit_turns: AtomicU64,
    pub solved: AtomicU64,
    /// Told of each fight.
    pub watch: Watch<'a>,
    /// Solving outright may take all the memory allowed, so one fight does so at a time.
    memory: Mutex<()>,
}

impl<'a> Work<'a> {
    pub fn new(watch: Watch<'a>) -> Self {
        let [trials, unit_turns, solved] = Default::default();
        Self { trials, unit_turns, solved, watch, memory: Mutex::default() }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Player<'a> {
    pub seed: u64,
    pub trials: u64,
    pub method: Method,
    /// What `auto` may solve.
    pub budget: Budget,
    pub work: &'a Work<'a>,
}

/// Cuts trials into lots for the threads.
pub(super) fn lots(trials: u64) -> impl IndexedParallelIterator<Item = Range<u64>> {
    let size = (trials / 32).clamp(8, 4096);
    let lot = move |number: usize| number as u64 * size..trials.min((number as u64 + 1) * size);
    (0..trials.div_ceil(size) as usize).into_par_iter().map(lot)
}

pub(super) fn contest(setup: &Setup) -> Result<(Box<dyn Contest>, Outcome), Error> {
    match setup.cell()? {
        Cell::Fight(contest, timeout_as) => Ok((contest, timeout_as)),
        Cell::Roll(..) => Err(Fault::new("a `roll` has no winner").into()),
    }
}

impl Player<'_> {
    /// The player for changes to a fight that was sampled, or was not. They should be played as
    /// it was: a sampled one on its dice, and a solved one even if a little bigger.
    pub fn after(&self, was_sampled: bool) -> Self {
        let method = if was_sampled { Method::Sample } else { self.method };
        Self { method, budget: Budget { states: 2 * self.budget.states }, ..*self }
    }

    /// The player for changes to `setup`.
    pub fn suited_to(&self, setup: &Setup) -> Result<Self, Error> {
        Ok(match setup.cell()? {
            Cell::Fight(contest, timeout_as) => {
                self.after(self.solve(&*contest, timeout_as)?.is_none())
            }
            Cell::Roll(..) => *self,
        })
    }

    fn solve(&self, contest: &dyn Contest, timeout_as: Outcome) -> Result<Option<Odds>, Error> {
        let quick = (self.method != Method::Sample).then(|| contest.solve(self.budget).ok());
        let mut solution = quick.flatten();
        if solution.is_none() && self.method == Method::Exact {
            let _alone = self.work.memory.lock().unwrap_or_else(PoisonError::into_inner);
            let solved = contest.solve(Budget::MEMORY);
            solution = Some(solved.map_err(|cause| too_big("one of this study's fights", cause))?);
        }
        self.work.solved.fetch_add(u64::from(solution.is_some()), Relaxed);
        Ok(solution.map(|s| Odds::solved(&s, contest.max_turns(), &contest.measures(), timeout_as)))
    }

    /// Red's score, trial by trial unless it is solved.
    pub fn score(&self, setup: &Setup) -> Result<Paired, Error> {
        let (contest, timeout_as) = contest(setup)?;
        let lot = |lot| {
            let rows = contest.rows(self.seed, lot);
            self.work.unit_turns.fetch_add(rows.iter().map(|row| row.unit_turns).sum(), Relaxed);
            let score = |playings: &[crate::mechanics::TrialRow]| {
                let halves: i64 = playings.iter().map(|p| p.outcome.red_halves(timeout_as)).sum();
                halves as f32 / (2 * playings.len()) as f32
            };
            rows.chunk_by(|a, b| a.trial == b.trial).map(score).collect::<Vec<_>>()
        };
        let score = match self.solve(&*contest, timeout_as)? {
            Some(odds) => Paired::solved(odds.red_score()),
            None => Paired::sampled(lots(self.trials).flat_map_iter(lot).collect()),
        };
        self.work.trials.fetch_add(score.trials(), Relaxed);
        (self.work.watch)(1);
        Ok(score)
    }

    /// All that a sweep would find, which is quicker than keeping the trials apart.
    pub fn answer(&self, cell: &Cell) -> Result<Answer, Error> {
        (self.work.watch)(1);
        let (contest, timeout_as) = match cell {
            Cell::Roll(throws, _) => return Ok(Answer::Roll(throws.clone())),
            Cell::Fight(contest, timeout_as) => (&**contest, *timeout_as),
        };
        let odds = self.solve(contest, timeout_as)?.unwrap_or_else(|| {
            let tally = contest.tally(&Batch {
                seed: self.seed,
                trials: 0..self.trials,
                progress: &|_| {},
            });
            self.work.trials.fetch_add(self.trials, Relaxed);
            self.work.unit_turns.fetch_add(tally.unit_turns, Relaxed);
            Odds::sampled(&tally, contest.max_turns(), &contest.measures(), timeout_as)
        });
        let fought = Fought { odds, playings: 1, unit_turns: 0, states: 0, units: Vec::new() };
        Ok(Answer::Fight(Box::new(fought)))
    }

    pub fn odds(&self, setup: &Setup) -> Result<Odds, Error> {
        let (contest, timeout_as) = contest(setup)?;
        match self.answer(&Cell::Fight(contest, timeout_as))? {
            Answer::Fight(fought) => Ok(fought.odds),
            Answer::Roll(_) => unreachable!("a fight was played"),
        }
    }
}
