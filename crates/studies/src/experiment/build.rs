//! Makes a setup ready to play.

use std::sync::Arc;

use engine::input::{Diagnostics, Error};
use wargame::army::Side;
use wargame::mechanics::Engagement;

use super::bought_armies::Drafted;
use super::{Cell, Kind, Setup};

impl Setup {
    pub fn build(&self, diagnostics: &mut Diagnostics) -> Option<Cell> {
        let (settings, rules) = (&self.settings, Arc::clone(&diagnostics.take(self.compiled())?.1));
        if let Some(procedure) = self.procedure {
            let sides = (procedure.needs, procedure.uses);
            let setup = Engagement::read(settings, rules.common(), sides, diagnostics)?;
            return rules
                .roll(procedure, setup, settings, diagnostics)
                .map(|(throws, plays)| Cell::Roll(throws, plays));
        }
        let any_fight = if self.kind != Kind::Battle {
            let setup =
                Engagement::read(settings, rules.common(), (&Side::BOTH, &Side::BOTH), diagnostics);
            setup.and_then(|setup| rules.engagement(setup, settings, diagnostics))
        } else if settings.get("red.budget").or(settings.get("blue.budget")).is_some() {
            Drafted::new(self, diagnostics).map(|drafted| Box::new(drafted) as _)
        } else {
            let columns = self.rules.set.columns();
            let [red, blue] =
                Side::BOTH.map(|side| diagnostics.take(self.armies.of(side, settings, &columns)));
            return self.between([&red?, &blue?], diagnostics);
        };
        self.scored(any_fight, diagnostics)
    }

    pub fn cell(&self) -> Result<Cell, Error> {
        let mut diagnostics = Diagnostics::default();
        let built = self.build(&mut diagnostics);
        diagnostics.finish(built)
    }
}
