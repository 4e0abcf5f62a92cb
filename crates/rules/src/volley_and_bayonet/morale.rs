//! The morale test, and an exhausted division's collapse.

use engine::dice::{Dice, Key};
use engine::input::Parsed;
use wargame::rulebook::{Facts, Rulebook, Situation, Vocabulary, facts, when};
use wargame::script::{Call, Is, Limit, Marked, Script, Scripts, Signature};

use super::unit::{Fighter, UNIT_FACTS};

facts! { SCENE { CANISTER = "under-canister", OUTFLANKED = "outflanked" } }

pub(super) const TEST: Signature = Signature {
    name: "morale",
    about: "whether `own` passes its test; `enemy` is whoever caused it",
    words: &Vocabulary { section: "morale", unit: UNIT_FACTS, scene: SCENE, counts: &[] },
    ..Signature::PLAIN
};

pub(super) const COLLAPSE_TEST: Signature = Signature {
    name: "collapse",
    about: "whether an exhausted division that has lost more collapses",
    givens: &[("beyond", Is::NUMBER, "the stands that it has lost beyond exhaustion")],
    limits: &[Limit::Whole("battle.collapse-die", 1, 100)],
    ..Signature::PLAIN
};

/// The rulebook's numbers for the morale test.
pub(super) struct Morale {
    pub test: Script,
    pub rout_loss: u8,
    pub collapse: Script,
}

/// What a unit has to face.
#[derive(Clone, Copy, Default)]
pub(super) struct Threat {
    pub enemy: Facts,
    pub by: Option<usize>,
    pub canister: bool,
    pub outflanked: bool,
}

impl Morale {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        Ok(Self {
            test: scripts.read(&TEST)?,
            rout_loss: rulebook.section("morale").whole("rout-loss", 0..=200)? as u8,
            collapse: scripts.read(&COLLAPSE_TEST)?,
        })
    }

    #[inline]
    pub fn passes(
        &self,
        own: &Fighter,
        threat: Threat,
        why: Key,
        dice: &mut impl Dice,
    ) -> Marked<bool> {
        let scene = when(threat.canister, CANISTER) | when(threat.outflanked, OUTFLANKED);
        let situation = Situation::new(own.facts(), threat.enemy, scene, []);
        self.test.test(
            Call::new(why.of(own.number), [&own.troop.name, "the enemy"], situation, []),
            dice,
        )
    }
}
