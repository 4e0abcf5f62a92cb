//! The `points` study: what should each unit cost?

mod audit;
mod charts;
mod files;
mod findings;
mod fit;
mod keys;
mod list_battles;
mod moves;
mod play;
mod prices;
mod result;
mod search;
mod sentences;
#[cfg(test)]
mod tests;
mod validation;
mod worth;

use engine::input::{Error, Parsed};
pub use keys::Points;

use crate::experiment::{Plan, Setup};
use crate::play::Player;
use crate::study::{CellResults, Outputs, Study, StudyOutcome, Trials, Workload};

impl Study for Points {
    fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        self.one_of_each(plan, cell)
    }

    fn workload(&self, plan: &Plan) -> Result<Workload, Error> {
        Ok(Workload::of(play::work(self, plan.sampling.effort.expected_trials()) as usize))
    }

    fn outputs(&self) -> Outputs {
        Outputs {
            tables: &["checks", "surcharges", "doctrines", "match-ups"],
            files: &[
                "points.toml",
                "points.md",
                "points-rules.toml",
                "proposed.toml",
                "best-list.csv",
            ],
            charts: &[
                "prices",
                "over-and-under",
                "predicted",
                "match-ups",
                "infantry-by-",
                "cavalry-by-",
                "artillery-by-",
            ],
        }
    }

    fn play<'a>(&'a self, plan: &'a Plan, cells: &[usize], player: &Player) -> StudyOutcome<'a> {
        Ok(CellResults::play((self, plan), cells, player, |cell| match &self.since {
            Some(rules) => moves::find(self, (plan, cell), rules, player),
            None => play::price(self, plan, cell, player),
        })?)
    }

    fn trials(&self) -> Trials {
        Trials::InAll(if self.since.is_some() { Self::TRIALS_SINCE } else { Self::USUAL_TRIALS })
    }

    fn seconds(&self, plan: &Plan) -> Result<Option<f64>, Error> {
        Ok(Some(play::seconds_a_trial(self, plan)? * self.workload(plan)?.fights as f64))
    }
}
