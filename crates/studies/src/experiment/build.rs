//! Makes a setup ready to play.

use std::sync::Arc;

use engine::input::{Diagnostics, Error};
use wargame::army::Side;

use super::bought_armies::Drafted;
use super::{Cell, Kind, Setup};

impl Setup {
    pub fn build(&self, diagnostics: &mut Diagnostics) -> Option<Cell> {
        let (settings, rules) = (&self.settings, diagnostics.take(self.playing())?);
        if let Some(procedure) = self.procedure {
            let roll = Arc::clone(&rules).roll(procedure, settings, diagnostics);
            diagnostics.take(rules.check())?;
            return roll.map(|(throws, plays)| Cell::Roll(throws, plays));
        }
        let any_fight = if self.kind != Kind::Battle {
            rules.engagement(settings, diagnostics)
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
