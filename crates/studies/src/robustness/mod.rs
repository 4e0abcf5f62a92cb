//! The `robustness` study: would the answer hold if our guesses at the rules are wrong?

mod findings;
mod keys;
mod play;

use engine::input::{Error, Parsed};
use engine::stats::SensitivityDesign;
pub use keys::Robustness;
use play::{CARE, Question, questions};

use crate::experiment::{Plan, Setup};
use crate::play::Player;
use crate::study::{CellResults, Outputs, Study, StudyOutcome, Trials, Workload};

impl Study for Robustness {
    fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        self.at_each_end(plan, cell)
    }

    fn workload(&self, plan: &Plan) -> Result<Workload, Error> {
        let fights = plan.fights(self.fights(), 0);
        let each = match questions(self, &fights)?.as_slice() {
            [Question::Balance(parameter, _)] => 2 + parameter.values.len().ilog2() as usize,
            all @ [Question::Effect(_), ..] => 1 + all.len(),
            all => all.len(),
        };
        let (levels, draws) =
            (vec![2; self.parameters(plan, 0)?.len()], self.samples(fights[0].kind));
        let calls = SensitivityDesign { levels: &levels, draws, seed: 0 }.calls();
        let share = 0.5 + 0.5 * (draws as u64 * (CARE - 1)) as f64 / calls as f64;
        Ok(Workload { fights: 2 * calls * each * fights.len(), share })
    }

    fn outputs(&self) -> Outputs {
        // Around another study there is a pair of charts for each of its questions.
        let charts: &[_] = match self.of {
            Some(_) => &["influence", "spread", "influence-", "spread-"],
            None => &["influence", "spread"],
        };
        Outputs { tables: &["spread", "draws"], files: &[], charts }
    }

    fn play<'a>(&'a self, plan: &'a Plan, cells: &[usize], player: &Player) -> StudyOutcome<'a> {
        Ok(CellResults::play((self, plan), cells, player, |cell| {
            play::shake(self, plan, cell, player)
        })?)
    }

    fn others(&self) -> Vec<&Setup> {
        self.fights().iter().collect()
    }

    fn trials(&self) -> Trials {
        Trials::EachOfThousands { engagement: 2_000, battle: 100 }
    }
}
