//! The morale test.

use engine::dice::{Dice, Dist, Key};
use engine::input::Parsed;
use wargame::rulebook::{Facts, Modifiers, Rulebook, Situation, Tags, Vocabulary, facts, when};

use super::unit::{Fighter, UNIT_FACTS};

facts! { SCENE { CANISTER = "under-canister", OUTFLANKED = "outflanked" } }

/// `enemy` is whoever caused the test.
pub(super) const WORDS: Vocabulary =
    Vocabulary { section: "morale", unit: UNIT_FACTS, scene: SCENE, counts: &[] };

/// The rulebook's numbers for the morale test.
pub(super) struct Morale {
    pub modifiers: Modifiers,
    pub rout_loss: u8,
    d6: Dist,
}

/// What a unit has to face.
#[derive(Clone, Copy, Default)]
pub(super) struct Threat {
    pub enemy: Facts,
    pub canister: bool,
    pub outflanked: bool,
}

impl Morale {
    pub fn read(rulebook: &Rulebook, tags: &mut Tags) -> Parsed<Self> {
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, true, tags)?,
            rout_loss: rulebook.section("morale").whole("rout-loss", 0..=200)? as u8,
            d6: Dist::die(6),
        })
    }

    #[inline]
    pub fn passes(&self, own: &Fighter, threat: Threat, why: Key, dice: &mut impl Dice) -> bool {
        let scene = when(threat.canister, CANISTER) | when(threat.outflanked, OUTFLANKED);
        let situation = Situation::new(own.facts(), threat.enemy, scene, []);
        let needs = own.troop.morale + self.modifiers.total(&situation).sum / 100;
        let (throw, passes) = dice.look_up(why.of(own.number), &self.d6, |throw| throw <= needs);
        let modifiers = self.modifiers.explain(&own.troop.name, &situation, dice);
        dice.narrate(|| {
            format!(
                "{} tests: morale {}{modifiers}, so {needs} or less; it throws {throw} and {}.",
                own.troop.name,
                own.troop.morale,
                if passes { "passes" } else { "fails" }
            )
        });
        passes
    }
}
