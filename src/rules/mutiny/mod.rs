//! The Indian Mutiny quick rules.
//!
//! `fire`, `melee` and `morale` are the procedures, and `turn` has what a unit does in each phase
//! on any field. `engagement` and `battle` say who acts when.

mod battle;
mod book;
mod engagement;
mod fire;
mod initiative;
mod melee;
mod morale;
mod rolls;
#[cfg(test)]
mod tests;
mod troop;
mod turn;
mod unit;
mod words;

use std::sync::Arc;

use super::{Plays, RuleSet, Rules};
use crate::army::LowestCommand;
use crate::input::{Findings, PathInfo, Settings};
use crate::mechanics::battle::{Battle, Scenario};
use crate::mechanics::{Common, Contest, Engagement, Procedure, Solvable, Throws, TroopTypes};
use book::Book;
use engagement::Encounter;
use words::{Draught, Formation, Leader};

pub(super) const RULE_SET: RuleSet = RuleSet {
    name: "mutiny",
    title: "Indian Mutiny quick rules",
    credit: "The Gauntlet no. 1, 1994",
    rulebook: include_str!("rulebook.toml"),
    paths: &[],
    unit_paths: &[
        PathInfo::of::<Formation>("formation", "line by default"),
        PathInfo::new("morale", "its morale value"),
        PathInfo::new("weapon", "one of the rulebook's weapons, or none"),
        PathInfo::of::<Leader>("leader", "none by default; or roll, for the printed D6"),
        PathInfo::of::<Draught>("draught", "what draws a battery's guns"),
    ],
    engagement_unit_paths: &[],
    side_paths: &[],
    officer_paths: &[PathInfo::new(
        "leadership",
        "the C-in-C's ability: poor, average, good, or roll, the default",
    )],
    lowest_command: LowestCommand::BRIGADE,
    procedures: rolls::PROCEDURES,
    vocabularies: &[&initiative::WORDS, &fire::WORDS, &melee::WORDS, &morale::WORDS],
    compile: |rulebook| Ok(Arc::new(Book::read(rulebook)?)),
};

impl Rules for Book {
    fn common(&self) -> &Common {
        &self.common
    }

    fn troop_types(&self) -> &TroopTypes {
        &self.names
    }

    fn tags(&self) -> &[String] {
        self.tags.known()
    }

    fn engagement(
        self: Arc<Self>,
        setup: Engagement,
        _: &Settings,
        findings: &mut Findings,
    ) -> Option<Box<dyn Contest>> {
        Some(match setup.units.len() {
            2 => Box::new(Solvable(Encounter::<2>::new(self, setup, findings)?)),
            _ => Box::new(Solvable(Encounter::<6>::new(self, setup, findings)?)),
        })
    }

    fn battle(
        self: Arc<Self>,
        scenario: Scenario,
        findings: &mut Findings,
    ) -> Option<Box<dyn Contest>> {
        Battle::contest(scenario, findings, |scenario, findings| {
            battle::Armies::new(Arc::clone(&self), scenario, findings)
        })
    }

    fn roll(
        self: Arc<Self>,
        procedure: &Procedure,
        setup: Engagement,
        settings: &Settings,
        findings: &mut Findings,
    ) -> Option<(Throws, Plays)> {
        rolls::roll(self, procedure.name, setup, settings, findings)
    }
}
