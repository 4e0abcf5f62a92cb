//! A game that is all in files, and is played on a table.
//!
//! `play` answers the questions of its compiled `turn`, and `actions` moves its units, on any
//! [`Arena`](arena::Arena): an engagement's lane, a battle's table, or the lane in which a
//! commander tries a volley or a charge.

mod actions;
mod arena;
mod battle;
mod board;
mod book;
mod duel;
mod engagement;
mod forces;
mod names;
mod play;
mod rule_set;
mod troop;
mod values_in_play;

use std::ops::RangeInclusive;
use std::sync::Arc;

use book::Book;
use engagement::Encounter;
use engine::dice::Expression;
use engine::input::{Diagnostics, Parsed, Settings};
pub(crate) use rule_set::{add_defaults, doubts, rule_set};
pub use rule_set::{built_in, under_house_rules};

use crate::mechanics::battle::{Battle, Scenario};
use crate::mechanics::{AnyFight, Common, Engagement, Procedure, Throws, TroopTypes};
use crate::{Plays, Rules};

impl Rules for Book {
    fn common(&self) -> Parsed<&Common> {
        Ok(&self.common)
    }

    fn troop_types(&self) -> &TroopTypes {
        &self.types
    }

    fn sizes(&self, kind: usize, _: &Settings) -> Parsed<(Expression, RangeInclusive<i32>)> {
        let size = self.usual_size(kind)?;
        let sizes = size.dist.least()..=size.dist.most();
        Ok((size, sizes))
    }

    fn tags(&self) -> &[String] {
        &self.tags
    }

    fn unit_names(&self) -> Vec<String> {
        names::of_units(self)
    }

    fn engagement(
        self: Arc<Self>,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<Box<dyn AnyFight>> {
        let setup = Engagement::of_fight(settings, &self.common, diagnostics)?;
        let turn = diagnostics.take(self.turn(false))?;
        let read = |setup| Encounter::new((self, turn), setup, settings, diagnostics);
        Some(Box::new(setup.under(read)?))
    }

    fn battle(
        self: Arc<Self>,
        scenario: Scenario,
        diagnostics: &mut Diagnostics,
    ) -> Option<Box<dyn AnyFight>> {
        Battle::any_fight(scenario, diagnostics, |scenario, diagnostics| {
            battle::Armies::new(Arc::clone(&self), scenario, diagnostics)
        })
    }

    fn roll(
        self: Arc<Self>,
        procedure: &Procedure,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Throws, Plays)> {
        let sides = (procedure.needs, procedure.uses);
        let setup = Engagement::read(settings, &self.common, sides, diagnostics)?;
        let roll = Arc::new(diagnostics.take(self.roll_of(procedure.name, settings))?);
        Encounter::new((self, roll), setup, settings, diagnostics)?.roll(diagnostics)
    }
}
