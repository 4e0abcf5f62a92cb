//! How much there is to play, and how long it will take.

use std::time::Instant;

use super::robustness::{CARE, Question, questions};
use super::sweep::AUTO_BUDGET;
use super::{balance, effects, tune};
use crate::engine::{Batch, Budget};
use crate::experiment::{Cell, Method, Plan, Sampling, Setup, Study};
use crate::input::Error;
use crate::stats::Survey;

/// What a run will tell its watcher of, near enough: a sweep's trials, or a study's fights.
pub(crate) fn work(plan: &Plan, sampling: Sampling) -> Result<u64, Error> {
    let each = match &plan.study {
        None => sampling.effort.expected_trials(),
        Some(study) => fights(plan, study)?.0 as u64,
    };
    Ok(each.saturating_mul(plan.sweep.cells() as u64))
}

/// What `auto` may solve. A study of many fights solves only smaller ones, so as to end in time.
pub(super) fn budget(plan: &Plan) -> Result<Budget, Error> {
    const FEW: usize = 40;
    let states = match &plan.study {
        None => AUTO_BUDGET.states,
        Some(Study::Robustness(_) | Study::Tune(_)) => {
            AUTO_BUDGET.states.min(plan.sampling.effort.expected_trials() as usize)
        }
        Some(study) => AUTO_BUDGET.states * FEW / fights(plan, study)?.0.clamp(FEW, 10 * FEW),
    };
    Ok(Budget { states })
}

/// About how many fights a study plays in a cell, and the share of the trials that each has.
fn fights(plan: &Plan, study: &Study) -> Result<(usize, f64), Error> {
    let count = match study {
        Study::Effects(study) => {
            let (fights, mut count) = (plan.fights(&study.fights, 0), 0);
            let rungs = if study.currency.is_some() { 2 * effects::RUNGS.len() } else { 0 };
            let tweaks = study.tweaks(&fights)?;
            for fight in &fights {
                let cell = fight.cell()?;
                count += 1 + rungs + tweaks.iter().filter(|tweak| tweak.can_matter(&cell)).count();
            }
            count
        }
        Study::Balance(study) => {
            let values = study.knob(&plan.setup(0))?.values.len();
            2 + values.min(balance::SCAN) + (values / balance::SCAN).max(1).ilog2() as usize
        }
        Study::Points(study) => {
            let trials = plan.sampling.effort.expected_trials();
            return Ok((super::points::work(study, trials) as usize, 0.0));
        }
        Study::Remedies(study) => 1 + study.changes.len(),
        Study::Matrix(study) => study.options.iter().map(Vec::len).product(),
        Study::Tune(study) => tune::most_tries(&study.knobs(plan, 0)?) * study.targets.len(),
        Study::Robustness(study) => {
            let fights = plan.fights(study.others(), 0);
            let each = match questions(study, &fights)?.as_slice() {
                [Question::Balance(knob, _)] => 2 + knob.values.len().ilog2() as usize,
                all @ [Question::Effect(_), ..] => 1 + all.len(),
                all => all.len(),
            };
            let (levels, draws) =
                (vec![2; study.knobs(plan, 0)?.len()], study.samples(fights[0].kind));
            let calls = Survey { levels: &levels, draws, seed: 0 }.calls();
            let share = 0.5 + 0.5 * (draws as u64 * (CARE - 1)) as f64 / calls as f64;
            return Ok((2 * calls * each * fights.len(), share));
        }
    };
    Ok((count, 1.0))
}

/// About how long the run would take here, from a short try at a few fights.
pub(crate) fn estimate_seconds(plan: &Plan) -> Result<f64, Error> {
    let (cells, trials) = (plan.sweep.cells(), plan.sampling.effort.expected_trials());
    let some =
        |count: usize| (0..count.min(5)).map(move |at| (2 * at + 1) * count / (2 * count.min(5)));
    let (setups, (count, share)): (Vec<Setup>, _) = match &plan.study {
        None => (some(cells).map(|cell| plan.setup(cell)).collect(), (1, 1.0)),
        Some(study) => {
            let all = study.setups(plan, 0)?;
            (some(all.len()).map(|at| all[at].clone()).collect(), fights(plan, study)?)
        }
    };
    if let Some(Study::Points(study)) = &plan.study {
        return Ok(super::points::seconds_a_trial(study, plan)? * (count * cells) as f64);
    }
    let (count, budget, mut seconds) = (count * cells, budget(plan)?, 0.0);
    let threads = rayon::current_num_threads().min(count) as f64;
    for setup in &setups {
        let started = Instant::now();
        if plan.study.is_some() {
            (setup.rules.set.compile)(setup.book()?)?;
        }
        let (cell, made) = (setup.cell()?, started.elapsed());
        let Cell::Fight(contest, _) = cell else { continue };
        let solved = plan.sampling.method != Method::Sample && contest.solve(budget).is_ok();
        // A study gives up solving after its first fight that is too big.
        seconds += if solved || plan.study.is_none() { started.elapsed() } else { made }
            .as_secs_f64()
            / threads;
        if !solved {
            let batch =
                |trials| Batch { seed: plan.sampling.seed, trials: 0..trials, progress: &|_| {} };
            seconds += time((trials as f64 * share).ceil() as u64, |trials| {
                drop(contest.tally(&batch(trials)))
            });
        }
    }
    Ok(seconds / setups.len() as f64 * count as f64)
}

fn time(wanted: u64, play: impl Fn(u64)) -> f64 {
    const LONG_ENOUGH: f64 = 0.03;
    let mut trials = wanted.min(64);
    loop {
        let started = Instant::now();
        play(trials);
        let taken = started.elapsed().as_secs_f64();
        if taken > LONG_ENOUGH || trials == wanted {
            return taken * wanted as f64 / trials as f64;
        }
        trials = wanted.min(trials * 4);
    }
}
