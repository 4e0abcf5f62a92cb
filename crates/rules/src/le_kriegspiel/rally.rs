//! Reforming a routed unit. The text says that it is done, and not how.

use engine::dice::{Dice, Dist};
use engine::input::Parsed;
use wargame::rulebook::{Facts, Modifiers, Rulebook, Situation, Tags, Vocabulary, facts, when};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::RALLY;

facts! { SCENE { UNSHIELDED = "unshielded", STAFF = "staff" } }

pub(super) const WORDS: Vocabulary =
    Vocabulary { section: "rally", unit: UNIT_FACTS, scene: SCENE, counts: &[] };

/// The rulebook's numbers for reforming a routed unit.
pub(super) struct Rally {
    pub modifiers: Modifiers,
    pub enemy_within: f32,
    pub staff_within: f32,
    score: i32,
    die: Dist,
}

impl Rally {
    pub fn read(rulebook: &Rulebook, tags: &mut Tags) -> Parsed<Self> {
        let section = rulebook.section("rally");
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, true, tags)?,
            enemy_within: section.length("enemy-within")? as f32,
            staff_within: section.length("staff-within")? as f32,
            score: section.whole("score", -20..=20)?,
            die: Dist::die(6),
        })
    }

    pub fn test(&self, own: &Fighter, unshielded: bool, staff: bool, dice: &mut impl Dice) -> bool {
        let scene = when(unshielded, UNSHIELDED) | when(staff, STAFF);
        let situation = Situation::new(own.facts(), Facts::default(), scene, []);
        let needs = self.score - self.modifiers.total(&situation).sum / 100;
        let (throw, rallies) = dice.look_up(RALLY.of(own.number), &self.die, |face| face >= needs);
        let modifiers = self.modifiers.explain(&own.troop.name, &situation, dice);
        dice.narrate(|| {
            let fate = if rallies { "reforms" } else { "runs on" };
            format!("{} throws {throw} to rally{modifiers}, and {fate}.", own.troop.name)
        });
        rallies
    }
}
