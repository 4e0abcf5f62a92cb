//! A `balance` study of listed changes: which of them evens the fight?

mod findings;
mod keys;
mod play;

use engine::input::{Error, Parsed};
pub use keys::Remedies;

use crate::effects::mark_noise;
use crate::experiment::{Plan, Setup};
use crate::play::Player;
use crate::study::{CellResults, Outputs, Study, StudyOutcome, Workload};

impl Study for Remedies {
    fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        Ok(plan.setup(cell).with_each(&self.changes))
    }

    fn workload(&self, _: &Plan) -> Result<Workload, Error> {
        Ok(Workload::of(1 + self.changes.len()))
    }

    fn outputs(&self) -> Outputs {
        Outputs { tables: &[], files: &[], charts: &["remedies"] }
    }

    fn play<'a>(&'a self, plan: &'a Plan, cells: &[usize], player: &Player) -> StudyOutcome<'a> {
        let rank = |cell| play::rank(self, plan.setup(cell), player);
        let mut found = CellResults::play((self, plan), cells, player, rank)?;
        mark_noise(&mut found.cells);
        Ok(found)
    }
}
