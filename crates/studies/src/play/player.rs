//! Plays the many fights of a study on the same dice, and counts the work.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use engine::input::{Error, Fault, plural};
use engine::stats::Paired;
use engine::{Budget, Monitor, Odds};

use super::journal::key;
use super::journalled::JournalledFight;
use super::{Answer, FIRST_LOOK, FightResult, Journal};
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
    /// How well a gain need be known, if it may stop short of `trials`.
    pub precision: Option<f64>,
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
            (_, 0) if self.precision.is_some() => {
                format!("Up to {each} for each case; {all} in all.")
            }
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

    fn count(&self, trials: u64, unit_turns: u64) {
        self.work.trials.fetch_add(trials, Relaxed);
        self.work.unit_turns.fetch_add(unit_turns, Relaxed);
    }

    /// Red's score, trial by trial unless it is solved.
    pub fn score(&self, setup: &Setup) -> Result<Paired, Error> {
        self.score_until(setup, self.trials, |_| false)
    }

    /// What red gains by `changed`, over a `base` that this player scored. Most changes alter few
    /// trials, so their gains are known long before the score is.
    pub fn gain(&self, changed: &Setup, base: &Paired) -> Result<Paired, Error> {
        let gain = |score: &Paired| match score.trials() {
            0 => score.minus(base),
            trials => score.minus(&base.first(trials)),
        };
        let first = self.precision.map_or(self.trials, |_| FIRST_LOOK);
        // Stopping by the width, and never by the sign, keeps the interval honest.
        let is_clear = |score: &_| Some(gain(score).estimate().half_width()) <= self.precision;
        Ok(gain(&self.score_until(changed, first, is_clear)?))
    }

    /// Plays `first` trials, and doubles them until it `is_clear` or has played them all.
    fn score_until(
        &self,
        setup: &Setup,
        first: u64,
        is_clear: impl Fn(&Paired) -> bool,
    ) -> Result<Paired, Error> {
        let fight = self.fight(setup)?;
        let play = |trials: Range<u64>| {
            let (count, (scores, unit_turns)) = (trials.end - trials.start, fight.scores(trials)?);
            self.count(count, unit_turns);
            Ok::<_, Error>(scores)
        };
        let mut score = match self.solve(&fight)? {
            Some(solved) => Paired::solved(solved.odds.red_score()).with_ties(solved.odds.ties()),
            None => play(0..first.min(self.trials))?,
        };
        while (1..self.trials).contains(&score.trials()) && !is_clear(&score) {
            let later = play(score.trials()..self.trials.min(2 * score.trials()))?;
            score = score.then(&later);
        }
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
                self.count(self.trials, tally.unit_turns);
                fight.sampled(&tally)
            }
        };
        (self.work.monitor.progress)(1);
        Ok(fought)
    }
}
