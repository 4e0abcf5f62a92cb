//! Reforming a routed unit.

use engine::dice::Dice;
use engine::input::Parsed;
use wargame::rulebook::{Facts, Rulebook, Situation, Vocabulary, facts, when};
use wargame::script::{Call, Limit, Marked, Script, Scripts, Signature};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::RALLY;

facts! { SCENE { UNSHIELDED = "unshielded", STAFF = "staff" } }

pub(super) const TEST: Signature = Signature {
    name: "rally",
    about: "whether `own`, which is routing, reforms",
    words: &Vocabulary { section: "rally", unit: UNIT_FACTS, scene: SCENE, counts: &[] },
    limits: &[Limit::Whole("rally.score", -20, 20)],
    ..Signature::PLAIN
};

/// The rulebook's numbers for reforming a routed unit.
pub(super) struct Rally {
    pub test: Script,
    pub enemy_within: f32,
    pub staff_within: f32,
}

impl Rally {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let section = rulebook.section("rally");
        Ok(Self {
            test: scripts.read(&TEST)?,
            enemy_within: section.length("enemy-within")? as f32,
            staff_within: section.length("staff-within")? as f32,
        })
    }

    pub fn test(
        &self,
        own: &Fighter,
        unshielded: bool,
        staff: bool,
        dice: &mut impl Dice,
    ) -> Marked<bool> {
        let scene = when(unshielded, UNSHIELDED) | when(staff, STAFF);
        let situation = Situation::new(own.facts(), Facts::default(), scene, []);
        self.test.test(
            Call::new(RALLY.of(own.number), [&own.troop.name, "the enemy"], situation, []),
            dice,
        )
    }
}
