//! Four rectangles side by side in the processor's lanes, to be measured against all at once. Each
//! lane's answer is that of [`Rect`], to the bit.

use glam::{Vec2, Vec4};

use super::Rect;

/// Four rectangles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Four {
    pub centre: [Vec4; 2],
    pub facing: [Vec4; 2],
    pub half: [Vec4; 2],
}

/// Four rectangles, as another sees them.
pub(super) struct Seen {
    pub gap_squared: Vec4,
    /// Their centres: how far to one side of its middle line, and how far ahead.
    pub aside: Vec4,
    pub ahead: Vec4,
    /// How far they reach from those to either side.
    pub half_width: Vec4,
    /// The cosine of the angle between its facing and theirs.
    pub along: Vec4,
    /// How far its centre is behind each of theirs, as they face.
    pub behind: Vec4,
}

/// The lanes whose bits are set, in order.
#[inline(always)]
pub fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % 4);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// Keeps the least four numbers in order, with no branch.
#[inline(always)]
pub fn keep_least(least: &mut [u64; 4], mut number: u64) {
    for kept in least {
        (*kept, number) = (number.min(*kept), number.max(*kept));
    }
}

impl Four {
    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, Rect { centre, facing, half }: &Rect) {
        for axis in 0..2 {
            self.centre[axis].as_mut()[lane] = centre[axis];
            self.facing[axis].as_mut()[lane] = facing[axis];
            self.half[axis].as_mut()[lane] = half[axis];
        }
    }

    /// From each to a point.
    #[inline(always)]
    pub(super) fn distance_squared(&self, point: Vec2) -> Vec4 {
        let (x, y) = (self.centre[0] - point.x, self.centre[1] - point.y);
        let [across, up] = self.facing;
        let wide = ((up * x - across * y).abs() - self.half[0]).max(Vec4::ZERO);
        let deep = ((across * x + up * y).abs() - self.half[1]).max(Vec4::ZERO);
        wide * wide + deep * deep
    }

    #[inline(always)]
    pub(super) fn seen_from(&self, Rect { centre, facing, half }: &Rect) -> Seen {
        let (x, y) = (self.centre[0] - centre.x, self.centre[1] - centre.y);
        let ([across, up], [width, depth]) = (self.facing, self.half);
        let along = across * facing.x + up * facing.y;
        let (cos, sin) = (along.abs(), (up * facing.x - across * facing.y).abs());
        let (aside, ahead) = ((x * facing.y - y * facing.x).abs(), x * facing.x + y * facing.y);
        let behind = across * x + up * y;
        let square = |apart: Vec4, reach: Vec4| {
            let gap = (apart - reach).max(Vec4::ZERO);
            gap * gap
        };
        let own = square(aside, width * cos + half.x + depth * sin)
            + square(ahead.abs(), depth * cos + half.y + width * sin);
        let theirs = square((up * x - across * y).abs(), width + cos * half.x + sin * half.y)
            + square(behind.abs(), depth + cos * half.y + sin * half.x);
        let half_width = width * cos + depth * sin;
        Seen { gap_squared: own.max(theirs), aside, ahead, half_width, along, behind }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::field::heading;

    #[test]
    fn each_lane_agrees_with_its_rectangle_to_the_bit() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut any = || Rect {
            centre: vec2(random.random_range(-2e3..2e3), random.random_range(-2e3..2e3)),
            facing: heading(random.random_range(0.0..360.0)),
            half: vec2(random.random_range(50.0..900.0), random.random_range(50.0..300.0)),
        };
        for _ in 0..500 {
            let (own, others, mut four) = (any(), [(); 4].map(|()| any()), Four::default());
            others.iter().enumerate().for_each(|(lane, other)| four.set(lane, other));
            let (seen, distances) = (four.seen_from(&own), four.distance_squared(own.centre));
            for (lane, other) in others.iter().enumerate() {
                let (centre, extent) = own.view(other);
                assert_eq!(seen.gap_squared[lane], own.gap_squared(other));
                assert_eq!(distances[lane], other.distance_squared(own.centre));
                assert_eq!(vec2(seen.aside[lane], seen.ahead[lane]), centre.with_x(centre.x.abs()));
                assert_eq!(seen.half_width[lane], extent.x);
                assert_eq!(-seen.behind[lane], other.local(own.centre).y);
            }
        }
    }
}
