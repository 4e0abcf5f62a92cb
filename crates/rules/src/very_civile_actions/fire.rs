//! A volley.

use engine::dice::Dice;
use wargame::field::Length;
use wargame::rulebook::{Situation, Vocabulary, facts, when};
use wargame::script::{Call, Is, Limit, Marked, Script, Signature};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::{Band, VOLLEY};

facts! { SCENE { RANGE = "range": Band, IN_SUPPORT = "in-support" } }

pub(super) const FIRE: Signature = Signature {
    name: "volley",
    about: "the stands that `enemy` loses to the fire of `own`",
    words: &Vocabulary { section: "fire", unit: UNIT_FACTS, scene: SCENE, counts: &[] },
    givens: &[
        ("firing", Is::COUNT, "its steady stands"),
        ("score", Is::NUMBER, "what its weapon needs at this range"),
    ],
    result: Is::COUNT,
    sets: &[("terror", Is::COUNT, "the terror markers that the enemy takes")],
    limits: &[Limit::Whole("fire.hits-per-stand", 1, 1000), Limit::Whole("fire.tells", 1, 6)],
    ..Signature::PLAIN
};

/// What a volley or a melee does to a company.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Harm {
    pub stands: u8,
    pub terror: u8,
}

/// The rulebook's procedure for fire.
pub(super) struct Fire(pub Script);

impl Fire {
    #[inline]
    pub fn volley(
        &self,
        own: &Fighter,
        target: &Fighter,
        range: Length,
        dice: &mut impl Dice,
    ) -> Marked<Harm> {
        let Some(weapon) = &own.troop.weapon else { return Marked::default() };
        let band = if range <= weapon.short_range { Band::Short } else { Band::Long };
        let scene = RANGE << band as u32 | when(own.unit.fired_in_support, IN_SUPPORT);
        let call = Call::new(
            VOLLEY.of(own.number),
            [&own.troop.name, &target.troop.name],
            Situation::new(own.facts(), target.facts(), scene, []),
            [own.unit.steady().into(), weapon.scores[band as usize]],
        );
        self.0.throw(call, dice, |[lost, terror, ..]| {
            let stands = (lost as u8).min(target.unit.stands);
            Harm { stands, terror: (terror as u8).min(target.unit.steady().saturating_sub(stands)) }
        })
    }
}
