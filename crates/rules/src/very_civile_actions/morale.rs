//! The tests to charge and to rally.

use engine::dice::{Dice, Key};
use wargame::field::Aspect;
use wargame::rulebook::{Facts, Situation, Vocabulary, facts};
use wargame::script::{Call, Limit, Marked, Script, Signature};

use super::unit::{Fighter, UNIT_FACTS};

facts! { SCENE { ASPECT = "aspect": Aspect } }

/// `aspect` is the side of the target that is charged.
const WORDS: Vocabulary = Vocabulary {
    section: "charge-test",
    unit: UNIT_FACTS,
    scene: SCENE,
    counts: &["terror-markers"],
};

pub(super) const CHARGE_TEST: Signature = Signature {
    name: "charge-test",
    about: "whether `own` charges `enemy`",
    words: &WORDS,
    limits: &[Limit::Whole("charge-test.pass", -100, 100)],
    ..Signature::PLAIN
};

pub(super) const RALLY_TEST: Signature = Signature {
    name: "rally",
    about: "whether `own` takes off a terror marker",
    words: &Vocabulary { section: "rally", scene: &[], ..WORDS },
    limits: &[Limit::Whole("rally.pass", -100, 100)],
    ..Signature::PLAIN
};

/// The procedure for one test, to charge or to rally, and the key of its dice.
pub(super) struct Test(pub Script, pub Key);

impl Test {
    #[inline]
    pub fn passes(
        &self,
        own: &Fighter,
        target: Option<(Facts, Aspect)>,
        dice: &mut impl Dice,
    ) -> Marked<bool> {
        let (enemy, scene) = target
            .map_or((Facts::default(), 0), |(enemy, aspect)| (enemy, ASPECT << aspect as u32));
        let situation =
            Situation::new(own.facts(), enemy, scene, [100 * i32::from(own.unit.terror)]);
        self.0.test(
            Call::new(self.1.of(own.number), [&own.troop.name, "the enemy"], situation, []),
            dice,
        )
    }
}
