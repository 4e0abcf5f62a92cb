//! The `self-play` study: how should the expert play these rules, and can he be beaten?

mod arena;
mod findings;
mod keys;
mod play;
mod search;

use engine::input::{Error, Parsed};
pub use keys::SelfPlay;

use crate::experiment::{Plan, Setup};
use crate::play::Player;
use crate::study::{CellResults, Outputs, Study, StudyOutcome, Trials, Workload};

impl Study for SelfPlay {
    fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        Ok(self.terms(plan, cell)?.samples())
    }

    fn workload(&self, plan: &Plan) -> Result<Workload, Error> {
        let budget = play::Budget::of(self, plan.sampling.effort.expected_trials());
        Ok(Workload::of(budget.trials() as usize))
    }

    fn outputs(&self) -> Outputs {
        Outputs { tables: &["weights"], files: &["house-rules.toml"], charts: &["opponents"] }
    }

    fn play<'a>(&'a self, plan: &'a Plan, cells: &[usize], player: &Player) -> StudyOutcome<'a> {
        Ok(CellResults::play((self, plan), cells, player, |cell| {
            play::play(self, &self.terms(plan, cell)?, player)
        })?)
    }

    fn trials(&self) -> Trials {
        Trials::InAll(Self::USUAL_TRIALS)
    }

    fn seconds(&self, plan: &Plan) -> Result<Option<f64>, Error> {
        let each = play::seconds_a_trial(&self.terms(plan, 0)?)?;
        Ok(Some(each * self.workload(plan)?.fights as f64))
    }
}
