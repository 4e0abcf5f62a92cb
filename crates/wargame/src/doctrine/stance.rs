//! What a unit does about one enemy. Engagements use just this; doctrines build on it.

use super::{Intent, Posture, UnitView};
use crate::army::Stance;
use crate::field::Length;

/// The nearest that a unit comes to the enemy without charging.
pub const ARMS_LENGTH: Length = 100;

impl UnitView {
    #[inline(always)]
    fn charges(&self, stance: Stance) -> bool {
        (stance == Stance::Charge || stance == Stance::Fire && self.harasses) && self.charge > 0
    }

    /// How far from the enemy an advance halts. One that could not charge from its stand-off goes
    /// on.
    #[inline(always)]
    fn halt(&self, stance: Stance, gap: Length) -> Length {
        match self.charges(stance) {
            true if gap > self.stand_off => self.stand_off,
            true => ARMS_LENGTH,
            false => self.effective,
        }
    }
}

/// `facing` is whether the enemy is to the unit's front.
#[inline(always)]
pub fn by_stance(
    stance: Stance,
    me: &UnitView,
    enemy: usize,
    gap: Length,
    facing: bool,
    can_charge: impl FnOnce() -> bool,
) -> Intent {
    let charges = me.charges(stance);
    // What cannot charge shoots, and what cannot shoot either stays.
    let closes = charges || stance != Stance::Hold && me.reach > 0 && gap > me.effective;
    if me.limbers && facing {
        let by_hand = me.posture == Posture::Fighting && gap <= me.effective + me.prolonge;
        let wanted = if closes && !by_hand { Posture::Marching } else { Posture::Fighting };
        if me.posture != wanted {
            return Intent::Form(wanted);
        }
    }
    if charges && !me.disordered && gap <= me.charge && can_charge() {
        Intent::Charge(enemy)
    } else if !facing {
        Intent::Face(enemy)
    } else if closes && !me.disordered {
        Intent::Close { enemy, short: me.halt(stance, gap) }
    } else {
        Intent::Hold
    }
}
