//! Plays the many fights of a study on the same dice, and counts the work.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use engine::input::{Error, Fault, plural};
use engine::stats::Paired;
use engine::{Budget, Monitor, Odds};

use super::journal::key;
use super::journalled::JournalledFight;
use super::{Answer, FightResult, Journal};
use crate::experiment::{Cell, Method, Setup};

/// What has been played, by all the players of one run.
pub struct WorkDone<'a> {
    pub trials: AtomicU64,
    pub unit_turns: AtomicU64,
    pub solved: AtomicU64,
    /// Whether `trials` is for the whole study, and not for each fight.
    pub is_pooled: bool,
    /// Told of each fight.
    pub monitor: Monitor<'a>,
    pub journal: &'a Journal,
    /// Solving outright may take all the memory allowed, so one fight does so at a time.
    memory: Mutex<()>,
}

impl<'a> WorkDone<'a> {
    pub fn new(journal: &'a Journal, monitor: Monitor<'a>) -> Self {
        let [trials, unit_turns, solved] = Default::default();
        Self {
            trials,
            unit_turns,
            solved,
            is_pooled: false,
            monitor,
            journal,
            memory: Mutex::default(),
        }
    }
}

/// How a study's fights are to be played.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub seed: u64,
    pub trials: u64,
    pub method: Method,
    /// What `auto` may solve.
    pub budget: Budget,
    pub work: &'a WorkDone<'a>,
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

    /// How the numbers so far were reached.
    pub fn method_in_words(&self) -> String {
        let [trials, solved] = [&self.work.trials, &self.work.solved].map(|own| own.load(Relaxed));
        let (all, each) = (plural(trials, "trial"), plural(self.trials, "trial"));
        match (trials, solved) {
            (0, _) => "Exact.".into(),
            _ if self.work.is_pooled => format!("{all} in all."),
            (_, 0) => format!("{each} for each case; {all} in all."),
            _ => format!("Exact in {}, and {each} for each of the rest.", plural(solved, "case")),
        }
    }

    pub fn fight(&self, setup: &Setup) -> Result<JournalledFight<'a>, Error> {
        let (journal, monitor) = (self.work.journal, self.work.monitor.silent());
        monitor.check()?;
        let Cell::Fight(any_fight, timeout_as) = setup.cell()? else {
            return Err(Fault::new("a `roll` has no winner").into());
        };
        // A study may play one fight at two lengths, whose stretches must not displace each other.
        let name = if journal.is_kept() { key((setup.fingerprint(), self.trials)) } else { 0 };
        Ok(JournalledFight {
            any_fight,
            rules: setup.playing()?,
            timeout_as,
            kind: setup.kind,
            seed: self.seed,
            name,
            journal,
            monitor,
        })
    }

    fn solve(&self, fight: &JournalledFight) -> Result<Option<FightResult>, Error> {
        let quick = (self.method != Method::Sample).then(|| fight.solve(self.budget));
        let mut solved = quick.transpose()?.flatten();
        if solved.is_none() && self.method == Method::Exact {
            let _alone = self.work.memory.lock().unwrap_or_else(PoisonError::into_inner);
            solved = Some(fight.solve_outright(|| "one of this study's fights".into())?);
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
                let (scores, unit_turns) = fight.scores(self.trials)?;
                self.count(unit_turns);
                scores
            }
        };
        (self.work.monitor.progress)(1);
        Ok(score)
    }

    /// All that a sweep would find, which is quicker than keeping the trials apart.
    pub fn answer(&self, setup: &Setup) -> Result<Answer, Error> {
        if setup.procedure.is_some()
            && let Cell::Roll(throws, _) = setup.cell()?
        {
            (self.work.monitor.progress)(1);
            return Ok(Answer::Roll(throws));
        }
        Ok(Answer::Fight(Box::new(self.fought(setup)?)))
    }

    pub fn odds(&self, setup: &Setup) -> Result<Odds, Error> {
        Ok(self.fought(setup)?.odds)
    }

    fn fought(&self, setup: &Setup) -> Result<FightResult, Error> {
        let fight = self.fight(setup)?;
        let fought = match self.solve(&fight)? {
            Some(solved) => solved,
            None => {
                let tally = fight.tally(0..self.trials)?;
                self.count(tally.unit_turns);
                fight.sampled(&tally)
            }
        };
        (self.work.monitor.progress)(1);
        Ok(fought)
    }
}
