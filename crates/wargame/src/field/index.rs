//! Finds the rectangles near a place without looking at the rest.
//!
//! The table is cut into strips both ways. Each strip has two sets, as bits: the rectangles that
//! begin at or before it, and those that end at or after it. What meets a box is then the meet of
//! four sets, whatever the box's size, and a move changes a bit for each strip crossed.

use glam::{Vec2, Vec4};

use super::Rect;

const NARROWEST_STRIP: f32 = 300.0;
/// Each way. A byte numbers them, so looking one up needs no check.
const STRIPS: usize = 256;

/// A set of rectangles, by number.
#[derive(Clone, Debug)]
pub(super) struct Set(Vec<u64>);

impl Set {
    pub fn empty(capacity: usize) -> Self {
        Self(vec![0; capacity.div_ceil(64)])
    }

    #[inline]
    pub fn put(&mut self, member: usize, is_in: bool) {
        let word = &mut self.0[member / 64];
        *word = *word & !(1 << (member % 64)) | u64::from(is_in) << (member % 64);
    }
}

/// A box's first strip across and up, and its last.
type Span = [u8; 4];

/// Rectangles, filed under the strips of the table that they cross.
#[derive(Clone, Debug)]
pub(super) struct Index {
    /// For each 64 rectangles: the sets of those begun across, begun up, unended across and
    /// unended up, by strip.
    sets: Vec<[[u64; STRIPS]; 4]>,
    /// As `Span`, but with one past the last strips.
    spans: Vec<Span>,
    corner: Vec2,
    strips_per_length: Vec2,
    last: Vec2,
}

impl Index {
    /// For a table that reaches `half` each way from the origin. What lies off it is still found.
    pub fn new(half: Vec2, capacity: usize) -> Self {
        let strips = (half * 2.0 / NARROWEST_STRIP)
            .ceil()
            .clamp(Vec2::ONE, Vec2::splat(STRIPS as f32 - 1.0));
        Self {
            sets: vec![[[0; STRIPS]; 4]; capacity.div_ceil(64)],
            spans: vec![[strips.x as u8, strips.y as u8, 0, 0]; capacity],
            corner: -half,
            strips_per_length: strips / (half * 2.0),
            last: strips - 1.0,
        }
    }

    #[inline(always)]
    fn span(&self, low: Vec2, high: Vec2) -> Span {
        let twice = |pair: Vec2| Vec4::new(pair.x, pair.y, pair.x, pair.y);
        let strips = (Vec4::new(low.x, low.y, high.x, high.y) - twice(self.corner))
            * twice(self.strips_per_length);
        // Adding 2²³ leaves the nearest whole number in the low bits, far sooner than a cast does.
        let whole = (strips.max(Vec4::ZERO).min(twice(self.last)) + 8_388_608.0).to_array();
        [
            whole[0].to_bits() as u8,
            whole[1].to_bits() as u8,
            whole[2].to_bits() as u8,
            whole[3].to_bits() as u8,
        ]
    }

    /// Whether the point is on the table.
    pub fn covers(&self, point: Vec2) -> bool {
        point.abs().cmple(-self.corner).all()
    }

    #[inline]
    pub fn place(&mut self, member: usize, rect: &Rect) {
        let [left, bottom, right, top] =
            self.span(rect.centre - rect.extent(), rect.centre + rect.extent());
        let new = [left, bottom, right + 1, top + 1];
        let old = std::mem::replace(&mut self.spans[member], new);
        if old == new {
            return;
        }
        for (sets, (old, new)) in self.sets[member / 64].iter_mut().zip(old.into_iter().zip(new)) {
            let mut strip = old.min(new);
            while strip < old.max(new) {
                sets[usize::from(strip)] ^= 1 << (member % 64);
                strip += 1;
            }
        }
    }

    /// Whether any of `among` that may reach into the box is `wanted`. They are tried in order.
    #[inline(always)]
    pub fn any(
        &self,
        low: Vec2,
        high: Vec2,
        among: &Set,
        mut wanted: impl FnMut(usize) -> bool,
    ) -> bool {
        let [left, bottom, right, top] = self.span(low, high);
        for (word, (&among, sets)) in among.0.iter().zip(&self.sets).enumerate() {
            let mut bits = among
                & sets[0][usize::from(right)]
                & sets[1][usize::from(top)]
                & sets[2][usize::from(left)]
                & sets[3][usize::from(bottom)];
            while bits != 0 {
                if wanted(word * 64 + bits.trailing_zeros() as usize) {
                    return true;
                }
                bits &= bits - 1;
            }
        }
        false
    }

    /// Visits, in order, each of `among` that may reach into the box.
    #[inline(always)]
    pub fn each(&self, low: Vec2, high: Vec2, among: &Set, mut visit: impl FnMut(usize)) {
        self.any(low, high, among, |member| {
            visit(member);
            false
        });
    }

    /// Visits each of `among` that may be within `margin` of `rect`.
    #[inline(always)]
    pub fn near(&self, rect: &Rect, margin: f32, among: &Set, visit: impl FnMut(usize)) {
        let reach = rect.extent() + margin;
        self.each(rect.centre - reach, rect.centre + reach, among, visit);
    }

    /// Visits each of `among` that may be within `margin` of a straight path.
    #[inline(always)]
    pub fn along(&self, from: Vec2, to: Vec2, margin: Vec2, among: &Set, visit: impl FnMut(usize)) {
        self.each(from.min(to) - margin, from.max(to) + margin, among, visit);
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::field::heading;

    #[test]
    fn finds_all_that_a_full_search_finds_and_little_more() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut any = || Rect {
            centre: vec2(random.random_range(-11e3..11e3), random.random_range(-6e3..6e3)),
            facing: heading(random.random_range(0.0..360.0)),
            half: vec2(random.random_range(50.0..900.0), 100.0),
        };
        let (mut index, mut all) = (Index::new(vec2(10e3, 5e3), 150), Set::empty(150));
        let mut rects: Vec<Rect> = (0..150).map(|_| any()).collect();
        for _ in 0..3 {
            for (member, rect) in rects.iter_mut().enumerate() {
                *rect = any();
                index.place(member, rect);
                all.put(member, true);
            }
            let mut visits = 0;
            for probe in (0..100).map(|_| any()) {
                let mut found = Vec::new();
                index.near(&probe, 0.0, &all, |member| found.push(member));
                assert!(
                    (0..150)
                        .all(|member| found.contains(&member) || !rects[member].overlaps(&probe))
                );
                visits += found.len();
            }
            assert!(visits < 100 * 150 / 20);
        }
    }
}
