//! Plays the many fights of a study on the same dice, and counts the work.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::journal::key;
use super::logged::Logged;
use super::sweep::{Watch, too_big};
use super::{Answer, Fought, Journal};
use crate::engine::{Budget, Odds};
use crate::experiment::{Cell, Method, Setup};
use crate::input::{Error, Fault};
use crate::stats::Paired;

/// What has been played, by all the players of one run.
pub(super) struct Work<'a> {
    pub trials: AtomicU64,
    pub unit_turns: AtomicU64,
    pub solved: AtomicU64,
    /// Told of each fight.
    pub watch: Watch<'a>,
    pub journal: &'a Journal,
    /// Solving outright may take all the memory allowed, so one fight does so at a time.
    memory: Mutex<()>,
}

impl<'a> Work<'a> {
    pub fn new(journal: &'a Journal, watch: Watch<'a>) -> Self {
        let [trials, unit_turns, solved] = Default::default();
        Self { trials, unit_turns, solved, watch, journal, memory: Mutex::default() }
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

impl<'a> Player<'a> {
    /// The player for changes to a fight that was sampled, or was not. They should be played as
    /// it was: a sampled one on its dice, and a solved one even if a little bigger.
    pub fn after(&self, was_sampled: bool) -> Self {
        let method = if was_sampled { Method::Sample } else { self.method };
        Self { method, budget: Budget { states: 2 * self.budget.states }, ..*self }
    }

    /// The player for changes to `setup`.
    pub fn suited_to(&self, setup: &Setup) -> Result<Self, Error> {
        if setup.procedure.is_some() {
            return Ok(*self);
        }
        Ok(self.after(self.solve(&self.fight(setup)?)?.is_none()))
    }

    pub fn fight(&self, setup: &Setup) -> Result<Logged<'a>, Error> {
        let Cell::Fight(contest, timeout_as) = setup.cell()? else {
            return Err(Fault::new("a `roll` has no winner").into());
        };
        let journal = self.work.journal;
        // A study may play one fight at two lengths, whose stretches must not displace each other.
        let name = if journal.is_kept() { key((setup.fingerprint(), self.trials)) } else { 0 };
        Ok(Logged { contest, timeout_as, kind: setup.kind, seed: self.seed, name, journal })
    }

    fn solve(&self, fight: &Logged) -> Result<Option<Fought>, Error> {
        let quick = (self.method != Method::Sample).then(|| fight.solve(self.budget).ok());
        let mut solved = quick.flatten();
        if solved.is_none() && self.method == Method::Exact {
            let _alone = self.work.memory.lock().unwrap_or_else(PoisonError::into_inner);
            let whole = fight.solve(Budget::MEMORY);
            solved = Some(whole.map_err(|cause| too_big("one of this study's fights", cause))?);
        }
        self.work.solved.fetch_add(u64::from(solved.is_some()), Relaxed);
        Ok(solved)
    }

    fn count(&self, unit_turns: u64) {
        self.work.trials.fetch_add(self.trials, Relaxed);
        self.work.unit_turns.fetch_add(unit_turns, Relaxed);
    }

    /// Red's score, trial by trial unless it is solved.
    pub fn score(&self, setup: &Setup) -> Result<Paired, Error> {
        let fight = self.fight(setup)?;
        let score = match self.solve(&fight)? {
            Some(solved) => Paired::solved(solved.odds.red_score()).with_ties(solved.odds.ties()),
            None => {
                let (scores, unit_turns) = fight.scores(self.trials);
                self.count(unit_turns);
                scores
            }
        };
        (self.work.watch)(1);
        Ok(score)
    }

    /// All that a sweep would find, which is quicker than keeping the trials apart.
    pub fn answer(&self, setup: &Setup) -> Result<Answer, Error> {
        if setup.procedure.is_some()
            && let Cell::Roll(throws, _) = setup.cell()?
        {
            (self.work.watch)(1);
            return Ok(Answer::Roll(throws));
        }
        Ok(Answer::Fight(Box::new(self.fought(setup)?)))
    }

    pub fn odds(&self, setup: &Setup) -> Result<Odds, Error> {
        Ok(self.fought(setup)?.odds)
    }

    fn fought(&self, setup: &Setup) -> Result<Fought, Error> {
        let fight = self.fight(setup)?;
        let fought = self.solve(&fight)?.unwrap_or_else(|| {
            let tally = fight.tally(0..self.trials, &|_| {});
            self.count(tally.unit_turns);
            fight.sampled(&tally)
        });
        (self.work.watch)(1);
        Ok(fought)
    }
}
