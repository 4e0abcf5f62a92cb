//! How a volley is delivered, and the words for it in modifiers.

use wargame::field::Aspect;
use wargame::rulebook::{Situation, Vocabulary, facts, when};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::Band;

facts! { SCENE { RANGE = "range": Band, ASPECT = "aspect": Aspect, BOMBARDING = "bombarding" } }

/// `aspect` is the side of the target that is fired on.
pub(super) const WORDS: Vocabulary =
    Vocabulary { section: "fire", unit: UNIT_FACTS, scene: SCENE, counts: &[] };

/// How a volley is delivered.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub band: Band,
    pub aspect: Aspect,
    /// The hundredths of the unit's stands that fire.
    pub share: i32,
    pub bombarding: bool,
}

impl Aim {
    #[inline(always)]
    pub fn situation(self, own: &Fighter, target: &Fighter) -> Situation {
        let scene = RANGE << self.band as u32
            | ASPECT << self.aspect as u32
            | when(self.bombarding, BOMBARDING);
        Situation::new(own.facts(), target.facts(), scene, [])
    }
}
