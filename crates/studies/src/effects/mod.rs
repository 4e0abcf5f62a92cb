//! The `effects` study: what is each change worth?

mod findings;
mod keys;
mod play;

use engine::input::{Error, Parsed};
pub use findings::{tweak_label, tweak_phrase};
pub use keys::{Effects, Step, Tweak};
pub use play::{Effect, EffectsResult, mark_noise, measure};

use crate::experiment::{Plan, Setup};
use crate::play::Player;
use crate::study::{CellResults, Outputs, Study, StudyOutcome, Workload};

impl Study for Effects {
    fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>> {
        let (fights, changes) = (plan.fights(&self.fights, cell), self.spelt_out());
        self.check_currency(&fights)?;
        if cell == 0 {
            self.tweaks(&fights)?;
        }
        Ok(fights.iter().flat_map(|fight| fight.with_each(&changes)).collect())
    }

    fn workload(&self, plan: &Plan) -> Result<Workload, Error> {
        let (fights, mut count) = (plan.fights(&self.fights, 0), 0);
        let amounts = if self.currency.is_some() { 2 * play::RUNGS.len() } else { 0 };
        let tweaks = self.tweaks(&fights)?;
        for fight in &fights {
            let cell = fight.cell()?;
            count += 1 + amounts + tweaks.iter().filter(|tweak| tweak.can_matter(&cell)).count();
        }
        Ok(Workload::of(count))
    }

    fn outputs(&self) -> Outputs {
        Outputs { tables: &["fights"], files: &[], charts: &["tornado"] }
    }

    fn play<'a>(&'a self, plan: &'a Plan, cells: &[usize], player: &Player) -> StudyOutcome<'a> {
        let mut found = CellResults::play((self, plan), cells, player, |cell| {
            let fights = plan.fights(&self.fights, cell);
            measure(&fights, self.tweaks(&fights)?, Some(self), player)
        })?;
        mark_noise(&mut found.cells);
        Ok(found)
    }

    fn others(&self) -> Vec<&Setup> {
        self.fights.iter().collect()
    }
}
