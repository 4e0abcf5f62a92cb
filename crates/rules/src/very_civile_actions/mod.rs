//! The large-battle additions to Very Civile Actions, over a plain game of our own.
//!
//! `regiment` and `officers` have the printed rules. `fire`, `melee` and `nerve` are the
//! procedures, and `turn` has what a company does on any field. `engagement` and `battle` say who
//! acts when.

mod battle;
mod book;
mod duel;
mod engagement;
mod fire;
mod melee;
mod morale;
mod muster;
mod officers;
mod regiment;
mod rolls;
#[cfg(test)]
mod tests;
mod troop;
mod turn;
mod unit;
mod weapon;
mod words;

use std::ops::RangeInclusive;
use std::sync::Arc;

use book::Book;
use engagement::Encounter;
use engine::dice::Expression;
use engine::input::{Diagnostics, Parsed, PathInfo, Settings};
use wargame::army::{Arm, LowestCommand, Rank};
use wargame::mechanics::battle::{Battle, Scenario};
use wargame::mechanics::{AnyFight, Common, Engagement, Procedure, Throws, TroopTypes};
use wargame::{Plays, Pricing, RuleSet, Rules};
use words::{Counter, Support};

use crate::as_rules::as_rules;

const CAPTAIN: PathInfo = PathInfo::new(
    "captain",
    "its officer's counter; by default he draws one, or two if he is the colonel",
)
.among(officers::CHOICES);

pub(super) const RULE_SET: RuleSet = RuleSet {
    name: "very-civile-actions",
    title: "Very Civile Actions: large battles",
    credit: "unsigned additions to The Perfect Captain's English Civil War rules",
    rulebook: include_str!("rulebook.toml"),
    has_table: true,
    own_book: None,
    procedures_text: include_str!("procedures.txt"),
    signatures: &[
        &officers::FIRST_MOVE,
        &fire::FIRE,
        &morale::CHARGE_TEST,
        &morale::RALLY_TEST,
        &melee::FIGHT,
    ],
    paths: &[],
    unit_paths: &[
        PathInfo::new("nerve", "what it adds to its tests"),
        PathInfo::new("weapon", "one of the rulebook's weapons, or none"),
        CAPTAIN,
        PathInfo::new("draws", "the counters that its officer draws, 1 or 2, whatever his rank"),
        PathInfo::of::<Support>("support", "what it does when another of its regiment is charged")
            .by_default("join"),
    ],
    engagement_unit_paths: &[PathInfo::new("terror", "the terror markers that it starts with")],
    side_paths: &[],
    officer_paths: &[PathInfo::new(
        "counter",
        "the general's or a colonel's; by default he draws two and keeps the better",
    )
    .among(officers::CHOICES)],
    lowest_command: LowestCommand { rank: Rank::Regiment, units: 3 },
    pricing: Pricing {
        qualities: &["nerve"],
        extras: &[CAPTAIN],
        grade: PathInfo::of::<Counter>("counter", ""),
        grades_all: false,
        better: &["fight", "move", "charge"],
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
        let usual = &self.types[kind].usual;
        let (least, most) = (usual.size.dist.least(), usual.size.dist.most());
        // Horse is given its own range, so that no leeway takes it past the printed limit.
        let sizes = match usual.arm {
            Arm::Cavalry => least.min((self.most_horse + 1) / 2)..=most.max(self.most_horse),
            _ => least..=most,
        };
        Ok((usual.size.clone(), sizes))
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
