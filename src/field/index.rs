//! Finds the rectangles near a place without looking at the rest.
//!
//! The table is cut into strips both ways. Each strip has two sets, as bits: the rectangles that
//! begin at or before it, and those that end at or after it. What meets a box is then the meet of
//! four sets, whatever the box's size, and a move changes a bit for each strip crossed.

use glam::Vec2;

use super::Rect;

const NARROWEST_STRIP: f32 = 200.0;
const MOST_STRIPS: f32 = 512.0;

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

#[derive(Clone, Debug)]
pub(super) struct Index {
    /// Words in each set.
    words: usize,
    corner: Vec2,
    strips_per_length: Vec2,
    last: Vec2,
    /// For each axis, the sets of each strip, end to end.
    begun: [Vec<u64>; 2],
    unended: [Vec<u64>; 2],
    /// For each rectangle and axis: its first strip, and one past its last.
    spans: Vec<[[u16; 2]; 2]>,
}

impl Index {
    /// For a table that reaches `half` each way from the origin. What lies off it is still found.
    pub fn new(half: Vec2, capacity: usize) -> Self {
        let strips =
            (half * 2.0 / NARROWEST_STRIP).ceil().clamp(Vec2::ONE, Vec2::splat(MOST_STRIPS));
        let counts = [strips.x as usize, strips.y as usize];
        let words = capacity.div_ceil(64);
        let sets = counts.map(|count| vec![0; count * words]);
        Self {
            words,
            corner: -half,
            strips_per_length: strips / (half * 2.0),
            last: strips - 1.0,
            begun: sets.clone(),
            unended: sets,
            spans: vec![counts.map(|count| [count as u16, 0]); capacity],
        }
    }

    #[inline(always)]
    fn strips(&self, point: Vec2) -> [usize; 2] {
        let scaled = (point - self.corner) * self.strips_per_length;
        let strip = scaled.max(Vec2::ZERO).min(self.last);
        [strip.x as i32 as usize, strip.y as i32 as usize]
    }

    /// Whether the point is on the table.
    pub fn covers(&self, point: Vec2) -> bool {
        point.abs().cmple(-self.corner).all()
    }

    #[inline]
    pub fn place(&mut self, member: usize, rect: &Rect) {
        let (low, high) =
            (self.strips(rect.centre - rect.extent()), self.strips(rect.centre + rect.extent()));
        let (word, bit) = (member / 64, 1 << (member % 64));
        for axis in 0..2 {
            let new = [low[axis] as u16, high[axis] as u16 + 1];
            let old = std::mem::replace(&mut self.spans[member][axis], new);
            for (end, sets) in
                [&mut self.begun[axis], &mut self.unended[axis]].into_iter().enumerate()
            {
                for strip in old[end].min(new[end])..old[end].max(new[end]) {
                    sets[usize::from(strip) * self.words + word] ^= bit;
                }
            }
        }
    }

    /// Visits, in order, each of `among` that may reach into the box.
    #[inline(always)]
    pub fn each(&self, low: Vec2, high: Vec2, among: &Set, mut visit: impl FnMut(usize)) {
        let ([left, bottom], [right, top]) = (self.strips(low), self.strips(high));
        for (word, &among) in among.0.iter().enumerate() {
            let mut bits = among
                & self.begun[0][right * self.words + word]
                & self.unended[0][left * self.words + word]
                & self.begun[1][top * self.words + word]
                & self.unended[1][bottom * self.words + word];
            while bits != 0 {
                visit(word * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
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
