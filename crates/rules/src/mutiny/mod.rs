//! The Indian Mutiny quick rules.
//!
//! `fire`, `melee` and `morale` are the procedures, and `turn` has what a unit does in each phase
//! on any field. `engagement` and `battle` say who acts when.

mod battle;
mod book;
mod duel;
mod engagement;
mod fire;
mod initiative;
mod melee;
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
use engine::input::{Diagnostics, Parsed, PathInfo, Settings, Word};
use wargame::army::LowestCommand;
use wargame::mechanics::battle::{Battle, Scenario};
use wargame::mechanics::{AnyFight, Common, Engagement, Procedure, Throws, TroopTypes};
use wargame::{Plays, Pricing, RuleSet, Rules};
use words::{Draught, Formation, Leader};

use crate::as_rules::as_rules;

pub(super) const RULE_SET: RuleSet = RuleSet {
    name: "mutiny",
    title: "Indian Mutiny quick rules",
    credit: "The Gauntlet no. 1, 1994",
    rulebook: include_str!("rulebook.toml"),
    has_table: true,
    own_book: None,
    procedures_text: include_str!("procedures.txt"),
    signatures: &[
        &initiative::THROW,
        &fire::FIRE,
        &melee::COMBAT,
        &morale::TEST,
        &morale::LEADER_FALLS,
    ],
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
    pricing: Pricing {
        qualities: &["morale"],
        extras: &[PathInfo::of::<Leader>("leader", "")],
        grade: PathInfo { name: "leadership", about: "", words: Leader::WORDS.split_at(1).1 },
        grades_all: false,
        better: &["melee", "dice", "dice-led", "move", "charge"],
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
