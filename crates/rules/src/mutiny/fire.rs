//! A volley.

use engine::dice::Dice;
use engine::input::Parsed;
use wargame::rulebook::{Rulebook, Situation, Vocabulary, facts, when};
use wargame::script::{Call, Is, Limit, Marked, Script, Scripts, Signature};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::{Band, VOLLEY};

facts! { SCENE { RANGE = "range": Band, EXTRA_DIE = "regulars-extra-die" } }

pub(super) const FIRE: Signature = Signature {
    name: "volley",
    about: "the stands that `enemy` loses to the fire of `own`",
    words: &Vocabulary { section: "fire", unit: UNIT_FACTS, scene: SCENE, counts: &[] },
    givens: &[
        ("firing", Is::COUNT, "its dice: the stands that bear, times its dice for each"),
        ("hits-before", Is::COUNT, "hits that the enemy has carried from earlier volleys"),
    ],
    result: Is::COUNT,
    sets: &[("hits-left", Is::COUNT, "hits that it carries on")],
    limits: &[
        Limit::Whole("fire.effective", -20, 20),
        Limit::Whole("fire.long", -20, 20),
        Limit::Whole("fire.hits-per-stand", 1, 100),
    ],
    ..Signature::PLAIN
};

/// The rulebook's procedure for fire.
pub(super) struct Fire {
    pub volley: Script,
    extra_die: bool,
}

impl Fire {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let extra_die = rulebook.section("switches").flag("regulars-extra-die")?;
        Ok(Self { volley: scripts.read(&FIRE)?, extra_die })
    }

    /// `stands` fire. Returns the stands that the target loses, and the hits left over.
    #[inline]
    pub fn volley(
        &self,
        own: &Fighter,
        stands: u8,
        target: &Fighter,
        band: Band,
        dice: &mut impl Dice,
    ) -> Marked<(u8, u8)> {
        let scene = RANGE << band as u32 | when(self.extra_die, EXTRA_DIE);
        let firing = i32::from(stands) * own.troop.dice[usize::from(own.is_led())];
        let call = Call::new(
            VOLLEY.of(own.number),
            [&own.troop.name, &target.troop.name],
            Situation::new(own.facts(), target.facts(), scene, []),
            [firing, target.unit.hits.into()],
        );
        self.volley.throw(call, dice, |[lost, left, ..]| match lost as u8 {
            lost if lost >= target.unit.stands => (target.unit.stands, 0),
            lost => (lost, left as u8),
        })
    }
}
