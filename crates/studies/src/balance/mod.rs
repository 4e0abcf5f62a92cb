//! The `balance` study: how much of one thing evens the fight?

mod findings;
mod keys;
mod play;

use engine::input::{Error, Parsed};
pub use keys::{Balance, target};
pub use play::trace;

use crate::experiment::{Plan, Setup};
use crate::play::Player;
use crate::study::{CellResults, Outputs, Study, StudyOutcome, Workload};

impl Study for Balance {
    fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        self.check(&plan.sweep)?;
        let setup = plan.setup(cell);
        Ok(self.parameter(&setup)?.ends(&setup).into())
    }

    fn workload(&self, plan: &Plan) -> Result<Workload, Error> {
        let values = self.parameter(&plan.setup(0))?.values.len();
        Ok(Workload::of(2 + values.min(play::SCAN) + (values / play::SCAN).max(1).ilog2() as usize))
    }

    fn outputs(&self) -> Outputs {
        Outputs { tables: &["curve"], files: &[], charts: &["crossing", "balance"] }
    }

    fn play<'a>(&'a self, plan: &'a Plan, cells: &[usize], player: &Player) -> StudyOutcome<'a> {
        Ok(CellResults::play((self, plan), cells, player, |cell| {
            play::seek(self, &plan.setup(cell), player)
        })?)
    }
}
