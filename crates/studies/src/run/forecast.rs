//! How much there is to play, and how long it will take.

use std::time::Instant;

use engine::input::Error;
use engine::{Batch, Budget, Monitor};

use super::CheckedExperiment;
use crate::experiment::{Cell, Method, Sampling, Setup};
use crate::play::AUTO_BUDGET;
use crate::study::{Trials, Workload};

impl CheckedExperiment {
    /// What a run will tell its monitor of, near enough: a sweep's trials, or a study's fights.
    pub fn work(&self, sampling: Sampling) -> Result<u64, Error> {
        let each = match &self.study {
            None => sampling.effort.expected_trials(),
            Some(study) => study.workload(&self.plan)?.fights as u64,
        };
        Ok(each.saturating_mul(self.plan.sweep.cells() as u64))
    }

    /// What `auto` may solve. A study of many fights solves only smaller ones, so as to end in
    /// time.
    pub(super) fn budget(&self) -> Result<Budget, Error> {
        const FEW: usize = 40;
        let (Some(study), Budget { states }) = (&self.study, AUTO_BUDGET) else {
            return Ok(AUTO_BUDGET);
        };
        let states = match study.trials() {
            Trials::EachOfThousands { .. } => {
                states.min(self.plan.sampling.effort.expected_trials() as usize)
            }
            _ => states * FEW / study.workload(&self.plan)?.fights.clamp(FEW, 10 * FEW),
        };
        Ok(Budget { states })
    }

    /// About how long the run would take here, from a short try at a few fights.
    pub fn estimate_seconds(&self) -> Result<f64, Error> {
        let plan = &*self.plan;
        let (cells, trials) = (plan.sweep.cells(), plan.sampling.effort.expected_trials());
        let some = |count: usize| {
            (0..count.min(5)).map(move |at| (2 * at + 1) * count / (2 * count.min(5)))
        };
        let (setups, Workload { fights, share }): (Vec<Setup>, _) = match &self.study {
            None => (some(cells).map(|cell| plan.setup(cell)).collect(), Workload::of(1)),
            Some(study) if let Some(seconds) = study.seconds(plan)? => {
                return Ok(seconds * cells as f64);
            }
            Some(study) => {
                let all = study.setups(plan, 0)?;
                (some(all.len()).map(|at| all[at].clone()).collect(), study.workload(plan)?)
            }
        };
        let (count, budget, mut seconds) = (fights * cells, self.budget()?, 0.0);
        let threads = rayon::current_num_threads().min(count) as f64;
        for setup in &setups {
            let started = Instant::now();
            if self.study.is_some() {
                (setup.rules.set.compile)(setup.book()?)?;
            }
            let (cell, made) = (setup.cell()?, started.elapsed());
            let Cell::Fight(any_fight, _) = cell else { continue };
            let solved = plan.sampling.method != Method::Sample
                && any_fight.solve(budget, Monitor::NONE, &mut Default::default()).is_ok();
            // A study gives up solving after its first fight that is too big.
            seconds += if solved || self.study.is_none() { started.elapsed() } else { made }
                .as_secs_f64()
                / threads;
            if !solved {
                let batch = |trials| Batch::unwatched(plan.sampling.seed, 0..trials);
                seconds += time((trials as f64 * share).ceil() as u64, |trials| {
                    drop(any_fight.tally(&batch(trials)))
                });
            }
        }
        Ok(seconds / setups.len() as f64 * count as f64)
    }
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
