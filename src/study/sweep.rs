//! The plain study: the odds in every cell.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use rayon::prelude::*;

use super::inquiry::inquire;
use super::logged::Logged;
use super::{Answer, Fought, Journal, Results, Shard};
use crate::engine::{Budget, TooBig};
use crate::experiment::{Cell, Effort, Experiment, Method, Plan, Sampling};
use crate::input::{Error, Fault, plural};

/// `auto` solves what has at most this many states.
pub(super) const AUTO_BUDGET: Budget = Budget { states: 250_000 };
/// `precision` is judged at this many trials, then at twice as many, and so on up to the cap.
pub(super) const FIRST_LOOK: u64 = 1_000;
const LAST_LOOK: u64 = FIRST_LOOK << 20;

/// Told of work done, out of [`work`](super::work).
pub(crate) type Watch<'a> = &'a (dyn Fn(u64) + Sync);

impl Experiment {
    /// Plays every cell, on rayon's threads. The results do not depend on how many there are.
    ///
    /// # Errors
    /// If the method is `exact` and a cell is too big for it.
    pub fn run(&self) -> Result<Results, Error> {
        self.run_with_seed(self.0.sampling.seed)
    }

    /// The same with other dice, without reading and checking the experiment again.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_seed(&self, seed: u64) -> Result<Results, Error> {
        run(&self.0, Sampling { seed, ..self.0.sampling }, &Journal::default(), &|_| {})
    }
}

pub(crate) fn run(
    plan: &Arc<Plan>,
    sampling: Sampling,
    journal: &Journal,
    watch: Watch,
) -> Result<Results, Error> {
    let (started, cells) = (Instant::now(), Vec::from_iter(0..plan.sweep.cells()));
    let mut results = Results {
        plan: Arc::clone(plan),
        seed: sampling.seed,
        answers: Vec::new(),
        inquiry: None,
        seconds: 0.0,
        warnings: Vec::new(),
    };
    if let Some(study) = &plan.study {
        let (inquiry, doubts) = inquire(plan, study, &cells, sampling, journal, watch)?;
        (results.inquiry, results.warnings) = (Some(inquiry), doubts);
    } else {
        results.answers = Sweeper { plan, sampling, part: None, journal, watch }.answers(cells)?;
        results.warnings = doubts(&results, sampling.effort);
    }
    results.seconds = journal.seconds + started.elapsed().as_secs_f64();
    Ok(results)
}

/// Plays a shard's part into the journal.
pub(crate) fn run_shard(
    plan: &Plan,
    sampling: Sampling,
    shard: Shard,
    journal: &Journal,
    watch: Watch,
) -> Result<(), Error> {
    let part = shard.trials(plan, sampling);
    let cells = if part.is_some() { (0..plan.sweep.cells()).collect() } else { shard.cells(plan) };
    match &plan.study {
        _ if cells.is_empty() || part.as_ref().is_some_and(Range::is_empty) => Ok(()),
        Some(study) => inquire(plan, study, &cells, sampling, journal, watch).map(drop),
        None => Sweeper { plan, sampling, part, journal, watch }.answers(cells).map(drop),
    }
}

pub(super) fn too_big(which: &str, cause: TooBig) -> Fault {
    Fault::new(format!("{which} cannot be solved exactly: {cause}")).help(
        "use the method `sample` or `auto`; or give fewer units, and fixed sizes in place of dice",
    )
}

struct Sweeper<'a> {
    plan: &'a Plan,
    sampling: Sampling,
    /// The trials to play, if not all.
    part: Option<Range<u64>>,
    journal: &'a Journal,
    watch: Watch<'a>,
}

impl Sweeper<'_> {
    fn answers(&self, cells: Vec<usize>) -> Result<Vec<Answer>, Error> {
        // Solving outright may take all the memory allowed, so those cells go one at a time.
        if self.sampling.method == Method::Exact {
            return cells.into_iter().map(|cell| self.answer(cell)).collect();
        }
        cells.into_par_iter().with_max_len(16).map(|cell| self.answer(cell)).collect()
    }

    fn answer(&self, cell: usize) -> Result<Answer, Error> {
        let Self { plan, sampling: Sampling { seed, effort, .. }, journal, .. } = *self;
        let share =
            self.part.as_ref().map_or(effort.expected_trials(), |part| part.end - part.start);
        let done = AtomicU64::new(0);
        let progress = |trials: u64| {
            let before = done.fetch_add(trials, Ordering::Relaxed);
            (self.watch)((before + trials).min(share) - before.min(share));
        };
        let answer = match plan.cell(cell)? {
            Cell::Roll(throws, _) => Answer::Roll(throws),
            Cell::Fight(contest, timeout_as) => {
                let which = || match plan.sweep.axes.len() {
                    0 => "this fight".into(),
                    _ => format!("the cell {}", plan.sweep.describe(cell)),
                };
                let (kind, name) = (plan.kind, cell as u128);
                let fight = Logged { contest, timeout_as, kind, seed, name, journal };
                let fought =
                    self.fight(&fight, &progress).map_err(|cause| too_big(&which(), cause));
                Answer::Fight(Box::new(fought?))
            }
        };
        progress(share);
        Ok(answer)
    }

    fn fight(&self, fight: &Logged, progress: Watch) -> Result<Fought, TooBig> {
        match self.sampling.method {
            Method::Exact => return fight.solve(Budget::MEMORY),
            Method::Auto if let Ok(solved) = fight.solve(AUTO_BUDGET) => return Ok(solved),
            Method::Auto | Method::Sample => {}
        }
        let play = |trials| fight.tally(trials, progress);
        Ok(fight.sampled(&match self.sampling.effort {
            Effort::Trials(trials) => play(self.part.clone().unwrap_or(0..trials)),
            Effort::Precision(wanted) => {
                let (mut tally, mut trials) = (play(0..FIRST_LOOK), FIRST_LOOK);
                while fight.sampled(&tally).odds.precision() > wanted && trials < LAST_LOOK {
                    tally = tally.merge(play(trials..2 * trials));
                    trials *= 2;
                }
                tally
            }
        }))
    }
}

fn doubts(results: &Results, effort: Effort) -> Vec<Fault> {
    let (sweep, mut doubts) = (&results.plan.sweep, Vec::new());
    // Cells share their luck, so a path that does nothing leaves the very same numbers.
    let same = |a: usize, b: usize| match (&results.answers[a], &results.answers[b]) {
        (Answer::Fight(a), Answer::Fight(b)) => a.odds == b.odds,
        (Answer::Roll(a), Answer::Roll(b)) => a.chances == b.chances,
        _ => false,
    };
    for (index, axis) in sweep.axes.iter().enumerate().filter(|(_, axis)| axis.points.len() > 1) {
        let stride = sweep.stride(index);
        if (0..sweep.cells()).all(|cell| same(cell, cell - sweep.position(cell, index) * stride)) {
            let fault = Fault::new(format!(
                "`{}` changes nothing: every value gave the same results",
                axis.columns.join(", ")
            ));
            doubts.push(
                fault
                    .at(&axis.place)
                    .help("check that the rule can come up, and that no later path overrides it"),
            );
        }
    }
    if let Effort::Precision(wanted) = effort {
        let short = results
            .fights()
            .filter(|fight| fight.trials() > 0 && fight.odds.precision() > wanted)
            .count();
        if short > 0 {
            let message = format!(
                "{} stopped at {}, short of the precision asked for",
                plural(short as u64, "cell"),
                plural(LAST_LOOK, "trial")
            );
            doubts.push(Fault::new(message).help("give `trials` to go further"));
        }
    }
    doubts
}
