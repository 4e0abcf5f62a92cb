//! A command system for Volley & Bayonet.
//!
//! `command`, `combat` and `morale` are the procedures, and `turn` has what a unit does on any
//! field. In an `engagement` each unit keeps one order; in a `battle` orders come down the chain.

mod battle;
mod book;
mod combat;
mod command;
mod engagement;
mod morale;
mod muster;
mod rolls;
#[cfg(test)]
mod tests;
mod troop;
mod turn;
mod unit;
mod words;

use std::ops::RangeInclusive;
use std::sync::Arc;

use book::Book;
use engagement::Encounter;
use engine::dice::Expression;
use engine::input::{Diagnostics, Parsed, PathInfo, Settings};
use wargame::army::{LowestCommand, Rank};
use wargame::mechanics::battle::{Battle, Scenario};
use wargame::mechanics::{AnyFight, Common, Engagement, Procedure, Throws, TroopTypes};
use wargame::{Plays, Pricing, RuleSet, Rules};
use words::{Disorder, Order};

use crate::as_rules::as_rules;

pub(super) const RULE_SET: RuleSet = RuleSet {
    name: "volley-and-bayonet",
    title: "A command system for Volley & Bayonet",
    credit: "an add-on to the game by Frank Chadwick and Greg Novak",
    rulebook: include_str!("rulebook.toml"),
    has_table: true,
    own_book: None,
    procedures_text: include_str!("procedures.txt"),
    signatures: &[
        &command::NUMBER,
        &command::ADOPTION,
        &combat::THROW,
        &morale::TEST,
        &morale::COLLAPSE_TEST,
    ],
    paths: &[],
    unit_paths: &[PathInfo::new("morale", "its morale grade")],
    engagement_unit_paths: &[
        PathInfo::of::<Order>("order", "by default, the one that its stance calls for"),
        PathInfo::of::<Disorder>("disorder", "what it starts with").by_default("none"),
        PathInfo::new("stationary", "true if it starts Stationary, under hold-ground")
            .by_default("false"),
    ],
    side_paths: &[],
    officer_paths: &[
        PathInfo::new("rating", "from 1 (poor) to 4 (excellent)"),
        PathInfo::new(
            "order",
            "the corps or division order that his command starts under; by default, the doctrine's",
        ),
    ],
    lowest_command: LowestCommand { rank: Rank::Division, units: 4 },
    pricing: Pricing {
        qualities: &["morale"],
        extras: &[],
        grade: PathInfo::new("rating", "").among(&["1", "2", "3", "4"]),
        grades_all: true,
        better: &["melee", "fire", "move", "reach", "canister"],
    },
    procedures: rolls::PROCEDURES,
    compile: |rulebook| Book::read(rulebook).map(as_rules),
};

impl Rules for Book {
    fn common(&self) -> Parsed<&Common> {
        Ok(&self.common)
    }

    fn troop_types(&self) -> &TroopTypes {
        &self.names
    }

    fn sizes(&self, kind: usize, _: &Settings) -> Parsed<(Expression, RangeInclusive<i32>)> {
        let size = &self.types[kind].usual.size;
        Ok((size.clone(), size.dist.least()..=size.dist.most()))
    }

    fn tags(&self) -> &[String] {
        self.tags.known()
    }

    fn engagement(
        self: Arc<Self>,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<Box<dyn AnyFight>> {
        Engagement::of_fight(settings, &self.common, diagnostics)?.any_fight(
            diagnostics,
            |setup, diagnostics| Encounter::<2>::new(Arc::clone(&self), setup, diagnostics),
            |setup, diagnostics| Encounter::<6>::new(Arc::clone(&self), setup, diagnostics),
        )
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
        rolls::roll(self, procedure.name, setup, settings, diagnostics)
    }
}
