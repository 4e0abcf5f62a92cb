//! A game between bodies of troops, and how their losses are counted.

use std::ops::RangeInclusive;

use engine::{Game, Outcome, Parting};

use super::{Scenery, Snapshot};
use crate::army::Side;

/// A share of starting strength is tallied in parts of this. Every army of up to 16 stands
/// divides it, and any other is right to twelve places.
pub const LOSS_SCALE: i64 = 720_720 << 20;

/// One side's stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Strength {
    pub start: u32,
    pub left: u32,
}

impl Strength {
    /// The first two measures of every fight: each side's share lost.
    pub const MEASURES: [RangeInclusive<i64>; 2] = [0..=LOSS_SCALE, 0..=LOSS_SCALE];

    /// The share of its starting stands that it has lost.
    pub fn lost(self) -> f64 {
        f64::from(self.start - self.left) / f64::from(self.start)
    }

    /// Adds up the units' sides, starting stands and present stands.
    #[inline]
    pub fn of(units: impl Iterator<Item = (Side, u8, u8)>) -> [Self; 2] {
        let mut sides = [Self::default(); 2];
        for (side, start, left) in units {
            sides[side].start += u32::from(start);
            sides[side].left += u32::from(left);
        }
        sides
    }

    #[inline]
    pub fn measure(sides: [Self; 2], out: &mut [i64]) {
        for (out, Self { start, left }) in out.iter_mut().zip(sides) {
            *out = i64::from(start - left) * LOSS_SCALE / i64::from(start);
        }
    }
}

/// The outcome when these sides have lost, if either has.
#[inline(always)]
pub fn outcome_of(beaten: [bool; 2]) -> Option<Outcome> {
    match beaten {
        [false, false] => None,
        [false, true] => Some(Outcome::RedWin),
        [true, false] => Some(Outcome::BlueWin),
        [true, true] => Some(Outcome::Draw),
    }
}

/// A game between bodies of troops.
pub trait Fight: Game + Send {
    /// What its strengths are counted in.
    const COUNTS: &'static str;

    fn strengths(&self, state: &Self::State) -> [Strength; 2];
    /// Whether the rulebook's value at `path` can make any difference.
    fn plays(&self, path: &str) -> bool;
    /// The units as they stand.
    fn snapshot(&self, state: &Self::State) -> Snapshot;
    /// The table, if there is one.
    fn scenery(&self, _state: &Self::State) -> Option<Scenery> {
        None
    }
    /// If the rules never ask what size a unit was at first, makes all seem to have been the
    /// largest, and returns true.
    fn forget_sizes(&self, _state: &mut Self::State) -> bool {
        false
    }
    /// What else was settled for good at the start.
    fn settled(&self, _state: &Self::State) -> Vec<u64> {
        Vec::new()
    }
}

/// Parts a fight by each side's starting stands, and whatever else never changes.
pub(crate) struct ByStart<'a, F>(pub &'a F);

impl<F: Fight> Parting<F::State> for ByStart<'_, F> {
    type Part = ([u32; 2], Vec<u64>);

    fn part(&self, first: &mut F::State) -> (Self::Part, u64) {
        let sizes @ [red, blue] = self.0.strengths(first).map(|side| side.start);
        let label =
            if self.0.forget_sizes(first) { 0 } else { u64::from(red) << 32 | u64::from(blue) };
        ((sizes, self.0.settled(first)), label)
    }

    fn measure(&self, (sizes, _): &Self::Part, state: &F::State, out: &mut [i64]) {
        let sides = self.0.strengths(state);
        Strength::measure([0, 1].map(|side| Strength { start: sizes[side], ..sides[side] }), out);
    }
}
