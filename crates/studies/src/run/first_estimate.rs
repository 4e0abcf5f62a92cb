//! What can be said of one fight at once, while its answer is worked out.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use engine::Monitor;
use engine::input::Error;
use engine::stats::Estimate;

use super::{CheckedExperiment, RunResults};
use crate::experiment::{Cell, Effort, Kind, Method, Sampling};
use crate::play::Journal;

/// The next round takes four times as long.
const LONG_ENOUGH: Duration = Duration::from_millis(4);
const TRIALS_FOR_MODIFIERS: u64 = 200;

/// A modifier whose condition held.
pub struct ModifierMet {
    /// In the rulebook.
    pub path: String,
    /// Each unit that it held for, and in what share of the trials.
    pub units: Vec<(String, Estimate)>,
}

impl CheckedExperiment {
    /// Whether it has no sweep and no study.
    pub fn is_one_case(&self) -> bool {
        self.study.is_none() && self.plan.sweep.axes.is_empty()
    }

    /// As many trials as take a moment. The clock decides how many, so it is never kept.
    pub fn first_estimate(&self, monitor: Monitor) -> Result<RunResults, Error> {
        let (started, most) = (Instant::now(), self.plan.sampling.effort.expected_trials());
        let mut trials = if self.plan.kind == Kind::Battle { 8 } else { 250 };
        loop {
            let effort = Effort::Trials(trials.min(most));
            let sampling = Sampling { effort, method: Method::Sample, ..self.plan.sampling };
            let results = self.run(sampling, &Journal::default(), monitor.silent())?;
            if started.elapsed() > LONG_ENOUGH || trials >= most {
                return Ok(results);
            }
            trials *= 4;
        }
    }

    /// In the rulebook's order. A fight's are from a small sample, so a rare one may be missed.
    pub fn modifiers_met(&self) -> Result<Vec<ModifierMet>, Error> {
        let setup = self.plan.setup(0);
        let paths = Vec::from_iter(setup.book()?.entries().map(|own| own.0));
        let mut shares = BTreeMap::<(usize, String), Estimate>::new();
        match setup.cell()? {
            Cell::Fight(fight, _) => {
                let met = fight.modifiers_met(self.plan.sampling.seed, 0..TRIALS_FOR_MODIFIERS);
                let mut met = met.concat();
                met.sort();
                for same in met.chunk_by(|a, b| a == b) {
                    let share = Estimate::share(same.len() as u64, TRIALS_FOR_MODIFIERS);
                    shares.insert((same[0].0 as usize, same[0].1.clone()), share);
                }
            }
            Cell::Roll(throws, _) => {
                for (applied, chance) in throws.modifiers {
                    let path = applied.path.trim_start_matches("rulebook.");
                    let Some(place) = paths.iter().position(|own| *own == path) else { continue };
                    // One that is counted for each of something is listed at each of its values.
                    let share =
                        shares.entry((place, applied.unit)).or_insert(Estimate::around(0.0, 0.0));
                    *share = Estimate::around((share.value + chance).min(1.0), 0.0);
                }
            }
        }
        let shares = Vec::from_iter(shares);
        let modifier = |same: &[((usize, String), Estimate)]| ModifierMet {
            path: paths[same[0].0.0].into(),
            units: same.iter().rev().map(|((_, unit), share)| (unit.clone(), *share)).collect(),
        };
        Ok(shares.chunk_by(|a, b| a.0.0 == b.0.0).map(modifier).collect())
    }
}
