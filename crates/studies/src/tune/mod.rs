//! The `tune` study: which numbers give the game that is wanted?

mod findings;
mod keys;
mod play;
mod search;
mod slopes;
mod space;

use engine::input::{Error, Parsed};
pub use keys::{Target, Tune};

use crate::experiment::{Plan, Setup};
use crate::play::Player;
use crate::study::{CellResults, Outputs, Study, StudyOutcome, Trials, Workload};

impl Study for Tune {
    fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        self.at_each_end(plan, cell)
    }

    fn workload(&self, plan: &Plan) -> Result<Workload, Error> {
        Ok(Workload::of(search::most_tries(&self.parameters(plan, 0)?) * self.targets.len()))
    }

    fn outputs(&self) -> Outputs {
        Outputs {
            tables: &["targets"],
            files: &["house-rules.toml"],
            charts: &["targets", "targets-numbers"],
        }
    }

    fn play<'a>(&'a self, plan: &'a Plan, cells: &[usize], player: &Player) -> StudyOutcome<'a> {
        Ok(CellResults::play((self, plan), cells, player, |cell| {
            play::tune(self, plan, cell, player)
        })?)
    }

    fn others(&self) -> Vec<&Setup> {
        self.targets.iter().filter_map(|target| target.fight.as_ref()).collect()
    }

    fn trials(&self) -> Trials {
        Trials::EachOfThousands { engagement: 20_000, battle: 1_000 }
    }

    fn takes_rolls(&self) -> bool {
        true
    }
}
