//! John Company: the Conquest of India 1750-1860.
//!
//! `reaction`, `fire` and `confrontation` are the procedures, and house rules may give the last
//! two a chart. `turn` plays them in order on any field. `engagement` and `battle` supply the field
//! and the orders; `officers`, `command` and `orders` are the battle's chain of command.

mod aim;
mod battle;
mod book;
mod command;
mod confrontation;
mod confrontation_chart;
mod duel;
mod engagement;
mod fire;
mod fire_chart;
mod guidelines;
mod muster;
mod officers;
mod orders;
mod reaction;
mod rolls;
mod test_facts;
#[cfg(test)]
mod tests;
mod troop;
mod turn;
mod unit;
mod verdict;
mod weapon;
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
use words::{Era, Formation, Generalship, Service};

use crate::as_rules::as_rules;

pub(super) const RULE_SET: RuleSet = RuleSet {
    name: "john-company",
    title: "John Company",
    credit: "Ferree and Wilson; the playtest text in MWAN 83",
    rulebook: include_str!("rulebook.toml"),
    has_table: true,
    own_book: None,
    procedures_text: include_str!("procedures.txt"),
    signatures: &[
        &reaction::STATUS,
        &reaction::TEST,
        &fire::VOLLEY,
        &confrontation::ROUND,
        &confrontation::BREAK_OFF,
        &confrontation::PURSUIT,
        &officers::ORDERS,
        &officers::EMERGENCY,
        &officers::FALLS,
    ],
    paths: &[
        PathInfo::of::<Era>("era", "before 1800 or (the default) after; it sets the usual sizes"),
        PathInfo::new(
            "guidelines",
            "false, for a real order of battle, gives no warnings of unusual sizes",
        )
        .by_default("true"),
    ],
    unit_paths: &[
        PathInfo::of::<Formation>(
            "formation",
            "a battery's line is unlimbered, and its column limbered",
        ),
        PathInfo::new("resolve", "its Resolve Level"),
        PathInfo::new("weapon", "one of the rulebook's weapons, or none"),
    ],
    engagement_unit_paths: &[PathInfo::new(
        "leadership",
        "the Leadership of an officer who is with it",
    )
    .by_default("0")],
    side_paths: &[PathInfo::of::<Service>(
        "service",
        "whose army it is, to check it against the text's guidelines",
    )],
    officer_paths: &[
        PathInfo::of::<Generalship>("generalship", "or roll").by_default("roll"),
        PathInfo::new("leadership", "a number, or roll").by_default("roll"),
    ],
    lowest_command: LowestCommand::BRIGADE,
    pricing: Pricing {
        qualities: &["resolve"],
        extras: &[],
        grade: PathInfo::of::<Generalship>("generalship", ""),
        grades_all: true,
        better: &["move", "charge-bonus", "prolonge"],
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

    fn sizes(&self, kind: usize, settings: &Settings) -> Parsed<(Expression, RangeInclusive<i32>)> {
        Ok(self.types[kind].sizes[settings.word("era")?.unwrap_or(Era::Late) as usize].clone())
    }

    fn tags(&self) -> &[String] {
        self.tags.known()
    }

    fn is_replaced(&self, path: &str) -> bool {
        self.replaces(path)
    }

    fn engagement(
        self: Arc<Self>,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Option<Box<dyn AnyFight>> {
        Engagement::of_fight(settings, &self.common, diagnostics)?.any_fight(
            diagnostics,
            |setup, diagnostics| {
                Encounter::<2>::new(Arc::clone(&self), setup, settings, diagnostics)
            },
            |setup, diagnostics| {
                Encounter::<6>::new(Arc::clone(&self), setup, settings, diagnostics)
            },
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
