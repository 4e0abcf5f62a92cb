//! The `matrix` study: is one option always best?

mod findings;
mod keys;
mod play;

use engine::input::{Error, Parsed};
pub use keys::Matrix;

use crate::experiment::{Plan, Setup};
use crate::play::Player;
use crate::study::{CellResults, Outputs, Study, StudyOutcome, Workload};

impl Study for Matrix {
    fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        Ok(self.pairings(&plan.setup(cell)))
    }

    fn workload(&self, _: &Plan) -> Result<Workload, Error> {
        Ok(Workload::of(self.options.iter().map(Vec::len).product()))
    }

    fn outputs(&self) -> Outputs {
        Outputs { tables: &[], files: &[], charts: &["matrix", "mix"] }
    }

    fn play<'a>(&'a self, plan: &'a Plan, cells: &[usize], player: &Player) -> StudyOutcome<'a> {
        Ok(CellResults::play((self, plan), cells, player, |cell| {
            play::solve(self, &plan.setup(cell), player)
        })?)
    }
}
