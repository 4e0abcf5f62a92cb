//! The chance in a commander's own choices.

use engine::dice::{Dice, Key, draw};

/// Rule sets number their keys from 0; the commanders' come from the top.
const TEMPER: Key = Key::new(252);
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A run of draws, seeded by the trial's dice.
#[derive(Clone, Copy, Debug, Default)]
pub struct Luck(u64);

impl Luck {
    pub fn thrown(side: u16, dice: &mut impl Dice) -> Self {
        let [high, low] = [(); 2].map(|()| dice.pick(TEMPER.of(side), 1 << 16) as u64);
        Self(high << 48 | low << 24)
    }

    /// A run of its own for one choice, so that no other choice shifts it.
    #[inline]
    pub(super) fn of(self, purpose: u32, number: usize) -> Self {
        let address = u64::from(purpose) << 20 | number as u64;
        Self(self.0.wrapping_add(address.wrapping_mul(0xd134_2543_de82_ef95)))
    }

    /// From 0 up to 1.
    #[inline]
    pub(super) fn share(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(STRIDE);
        (draw(self.0) >> 8) as f32 / (1 << 24) as f32
    }

    /// From -1 to 1.
    #[inline]
    pub(super) fn either_way(&mut self) -> f32 {
        2.0 * self.share() - 1.0
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, (self.share() * (last + 1) as f32) as usize);
        }
    }
}
