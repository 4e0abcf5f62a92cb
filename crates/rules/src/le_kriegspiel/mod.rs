//! Pat Condray's Napoleonic version of Le Kriegspiel.
//!
//! `fire`, `melee` and `rally` are the procedures. `turn` has what a unit does on any field, and
//! `manoeuvre` what it does only on a table. `engagement` and `battle` say who acts when.

mod battle;
mod book;
mod duel;
mod engagement;
mod fire;
mod manoeuvre;
mod melee;
mod muster;
mod rally;
mod rolls;
#[cfg(test)]
mod tests;
mod troop;
mod turn;
mod unit;
mod values_in_play;
mod words;

use std::ops::RangeInclusive;
use std::sync::Arc;

use book::Book;
use engagement::Encounter;
use engine::dice::Expression;
use engine::input::{Diagnostics, Parsed, PathInfo, Settings};
use wargame::army::LowestCommand;
use wargame::mechanics::battle::{Battle, Scenario};
use wargame::mechanics::{AnyFight, Common, Engagement, Procedure, Throws, TroopTypes};
use wargame::{Plays, Pricing, RuleSet, Rules};
use words::{Formation, Staff, Weight};

use crate::as_rules::as_rules;

const STAFF: PathInfo = PathInfo::of::<Staff>(
    "staff",
    "the C-in-C's staff officers, who rally routers; none by default",
);

pub(super) const RULE_SET: RuleSet = RuleSet {
    name: "le-kriegspiel",
    title: "Le Kriegspiel, Napoleonic version",
    credit: "Pat Condray, The Armchair General vol. 1 no. 3",
    rulebook: include_str!("rulebook.toml"),
    has_table: true,
    own_book: None,
    procedures_text: include_str!("procedures.txt"),
    signatures: &[&fire::FIRE, &melee::FIGHT, &melee::COLD_STEEL, &melee::ROUT_TEST, &rally::TEST],
    paths: &[],
    unit_paths: &[
        PathInfo::new("figures", "the figures on each base; `stands` are the bases"),
        PathInfo::of::<Formation>("formation", "").by_default("line"),
        PathInfo::of::<Weight>("weight", "of horse: it sets the gallop"),
        PathInfo::new("weapon", "one of the rulebook's weapons, or none"),
    ],
    engagement_unit_paths: &[],
    side_paths: &[],
    officer_paths: &[STAFF],
    lowest_command: LowestCommand::BRIGADE,
    pricing: Pricing {
        qualities: &["figures"],
        extras: &[],
        grade: STAFF,
        grades_all: false,
        better: &["combat", "move", "charge"],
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
        let bases = &self.types[kind].usual.bases;
        Ok((bases.clone(), bases.dist.least()..=bases.dist.most()))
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
