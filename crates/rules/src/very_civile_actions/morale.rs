//! The tests to charge and to rally.

use engine::dice::{Dice, Dist, Key};
use engine::input::Parsed;
use wargame::field::Aspect;
use wargame::rulebook::{Facts, Modifiers, Rulebook, Situation, Tags, Vocabulary, facts};

use super::unit::{Fighter, UNIT_FACTS};

facts! { SCENE { ASPECT = "aspect": Aspect } }

/// `enemy` is the target, and `aspect` the side of it that is charged.
pub(super) const CHARGE_WORDS: Vocabulary = Vocabulary {
    section: "charge-test",
    unit: UNIT_FACTS,
    scene: SCENE,
    counts: &["terror-markers"],
};

pub(super) const RALLY_WORDS: Vocabulary =
    Vocabulary { section: "rally", scene: &[], ..CHARGE_WORDS };

/// The rulebook's numbers for one test, to charge or to rally.
pub(super) struct Test {
    pub modifiers: Modifiers,
    pass: i32,
    die: Dist,
    key: Key,
    /// What passing lets a company do.
    verb: &'static str,
}

impl Test {
    pub fn read(
        rulebook: &Rulebook,
        words: &Vocabulary,
        (key, verb): (Key, &'static str),
        tags: &mut Tags,
    ) -> Parsed<Self> {
        Ok(Self {
            modifiers: Modifiers::read(rulebook, words, true, tags)?,
            pass: rulebook.section(words.section).whole("pass", -100..=100)?,
            die: Dist::die(6),
            key,
            verb,
        })
    }

    #[inline]
    pub fn passes(
        &self,
        own: &Fighter,
        target: Option<(Facts, Aspect)>,
        dice: &mut impl Dice,
    ) -> bool {
        let (enemy, scene) = target
            .map_or((Facts::default(), 0), |(enemy, aspect)| (enemy, ASPECT << aspect as u32));
        let situation =
            Situation::new(own.facts(), enemy, scene, [100 * i32::from(own.unit.terror)]);
        let needs =
            (self.pass - own.troop.nerve - self.modifiers.total(&situation).sum / 100).clamp(1, 6);
        let (throw, passes) =
            dice.look_up(self.key.of(own.number), &self.die, |throw| throw >= needs);
        let modifiers = self.modifiers.explain(&own.troop.name, &situation, dice);
        dice.narrate(|| {
            let (name, nerve) = (&own.troop.name, own.troop.nerve);
            let result = if passes { "passes" } else { "fails" };
            format!(
                "{name} tests to {}: nerve {nerve}{modifiers}, so it needs {needs}; it throws \
                 {throw} and {result}.",
                self.verb
            )
        });
        passes
    }
}
