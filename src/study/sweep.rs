//! The plain study: the odds in every cell.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use rayon::prelude::*;

use super::{Answer, Fought, Results};
use crate::engine::{Batch, Budget, Odds, Outcome, Tally};
use crate::experiment::{Cell, Effort, Experiment, Method, Plan, Sampling};
use crate::input::{Error, Fault, plural};
use crate::mechanics::Contest;

/// `auto` solves what has at most this many states.
const AUTO_BUDGET: Budget = Budget { states: 250_000 };
/// `precision` is judged at this many trials, then at twice as many, and so on up to the cap.
const FIRST_LOOK: u64 = 1_000;
const LAST_LOOK: u64 = FIRST_LOOK << 20;

/// Told of work done. A cell is worth its [`Effort::expected_trials`].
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
    let play = |cell| answer(plan, cell, sampling, watch);
    // Solving outright may take all the memory allowed, so those cells go one at a time.
    let answers = if sampling.method == Method::Exact {
        (0..plan.sweep.cells()).map(play).collect::<Result<_, _>>()?
    } else {
        (0..plan.sweep.cells())
            .into_par_iter()
            .with_max_len(16)
            .map(play)
            .collect::<Result<_, _>>()?
    };
    let mut results = Results {
        plan: Arc::clone(plan),
        seed: sampling.seed,
        answers,
        seconds: started.elapsed().as_secs_f64(),
        warnings: Vec::new(),
    };
    results.warnings = doubts(&results, sampling.effort);
    Ok(results)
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
            let fought = fight(&*contest, timeout_as, sampling, &progress).map_err(|too_big| {
                let which = if plan.sweep.axes.is_empty() { "this fight".into() } else { format!("the cell {}", plan.sweep.describe(cell)) };
                Fault::new(format!("{which} cannot be solved exactly: {too_big}"))
                    .help("use the method `sample` or `auto`; or give fewer units, and fixed sizes in place of dice")
            })?;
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

/// About how long the run would take here, from a short try at a few cells.
pub(crate) fn estimate_seconds(plan: &Plan) -> Result<f64, Error> {
    const LONG_ENOUGH: f64 = 0.03;
    let cells = plan.sweep.cells();
    let tried: Vec<usize> =
        (0..cells.min(5)).map(|index| (2 * index + 1) * cells / (2 * cells.min(5))).collect();
    let (wanted, mut seconds) = (plan.sampling.effort.expected_trials(), 0.0);
    for &cell in &tried {
        let started = Instant::now();
        let Cell::Fight(contest, _) = plan.cell(cell)? else { continue };
        let solved = plan.sampling.method != Method::Sample && contest.solve(AUTO_BUDGET).is_ok();
        seconds += started.elapsed().as_secs_f64() / rayon::current_num_threads().min(cells) as f64;
        if solved {
            continue;
        }
        let mut trials = wanted.min(64);
        loop {
            let started = Instant::now();
            contest.tally(&Batch {
                seed: plan.sampling.seed,
                trials: 0..trials,
                progress: &|_| {},
            });
            let taken = started.elapsed().as_secs_f64();
            if taken > LONG_ENOUGH || trials == wanted {
                seconds += taken * wanted as f64 / trials as f64;
                break;
            }
            trials = wanted.min(trials * 4);
        }
    }
    Ok(seconds / tried.len() as f64 * cells as f64)
}
