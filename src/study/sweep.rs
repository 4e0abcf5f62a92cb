//! The plain study: the odds in every cell.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use rayon::prelude::*;

use super::inquiry::inquire;
use super::{Answer, Fought, Results};
use crate::engine::{Batch, Budget, Odds, Outcome, Tally};
use crate::experiment::{Cell, Effort, Experiment, Method, Plan, Sampling};
use crate::input::{Error, Fault, plural};
use crate::mechanics::Contest;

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
        run(&self.0, Sampling { seed, ..self.0.sampling }, &|_| {})
    }
}

pub(crate) fn run(plan: &Arc<Plan>, sampling: Sampling, watch: Watch) -> Result<Results, Error> {
    let started = Instant::now();
    let mut results = Results {
        plan: Arc::clone(plan),
        seed: sampling.seed,
        answers: Vec::new(),
        inquiry: None,
        seconds: 0.0,
        warnings: Vec::new(),
    };
    if let Some(study) = &plan.study {
        let (inquiry, doubts) = inquire(plan, study, sampling, watch)?;
        (results.inquiry, results.warnings) = (Some(inquiry), doubts);
    } else {
        results.answers = answers(plan, sampling, watch)?;
        results.warnings = doubts(&results, sampling.effort);
    }
    results.seconds = started.elapsed().as_secs_f64();
    Ok(results)
}

pub(super) fn too_big(which: &str, cause: crate::TooBig) -> Fault {
    Fault::new(format!("{which} cannot be solved exactly: {cause}")).help(
        "use the method `sample` or `auto`; or give fewer units, and fixed sizes in place of dice",
    )
}

fn answers(plan: &Plan, sampling: Sampling, watch: Watch) -> Result<Vec<Answer>, Error> {
    let play = |cell| answer(plan, cell, sampling, watch);
    // Solving outright may take all the memory allowed, so those cells go one at a time.
    if sampling.method == Method::Exact {
        return (0..plan.sweep.cells()).map(play).collect();
    }
    (0..plan.sweep.cells()).into_par_iter().with_max_len(16).map(play).collect()
}

fn answer(plan: &Plan, cell: usize, sampling: Sampling, watch: Watch) -> Result<Answer, Error> {
    let (share, done) = (sampling.effort.expected_trials(), AtomicU64::new(0));
    let progress = |trials: u64| {
        let before = done.fetch_add(trials, Ordering::Relaxed);
        watch((before + trials).min(share) - before.min(share));
    };
    let answer = match plan.cell(cell)? {
        Cell::Roll(throws, _) => Answer::Roll(throws),
        Cell::Fight(contest, timeout_as) => {
            let which = || match plan.sweep.axes.len() {
                0 => "this fight".into(),
                _ => format!("the cell {}", plan.sweep.describe(cell)),
            };
            let fought = fight(&*contest, timeout_as, sampling, &progress)
                .map_err(|cause| too_big(&which(), cause))?;
            Answer::Fight(Box::new(fought))
        }
    };
    progress(share);
    Ok(answer)
}

fn fight(
    contest: &dyn Contest,
    timeout_as: Outcome,
    sampling: Sampling,
    progress: Watch,
) -> Result<Fought, crate::TooBig> {
    let (max_turns, measures) = (contest.max_turns(), contest.measures());
    let solution = match sampling.method {
        Method::Exact => Some(contest.solve(Budget::MEMORY)?),
        Method::Auto => contest.solve(AUTO_BUDGET).ok(),
        Method::Sample => None,
    };
    if let Some(solution) = solution {
        let odds = Odds::solved(&solution, max_turns, &measures, timeout_as);
        return Ok(Fought {
            odds,
            playings: 1,
            unit_turns: 0,
            states: solution.states,
            units: Vec::new(),
        });
    }
    let play = |trials| contest.tally(&Batch { seed: sampling.seed, trials, progress });
    let odds = |tally: &Tally| Odds::sampled(tally, max_turns, &measures, timeout_as);
    let tally = match sampling.effort {
        Effort::Trials(trials) => play(0..trials),
        Effort::Precision(wanted) => {
            let (mut tally, mut trials) = (play(0..FIRST_LOOK), FIRST_LOOK);
            while odds(&tally).precision() > wanted && trials < LAST_LOOK {
                tally = tally.merge(play(trials..2 * trials));
                trials *= 2;
            }
            tally
        }
    };
    Ok(Fought {
        odds: odds(&tally),
        playings: tally.playings,
        unit_turns: tally.unit_turns,
        states: 0,
        units: contest.units(),
    })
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
