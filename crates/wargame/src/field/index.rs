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

/// Strips are changed so many at a time, with no branch on how many of them a move crosses.
const STRIDE: usize = 4;
const CROSSED: [[u64; STRIDE]; STRIDE + 1] =
    [[0; 4], [!0, 0, 0, 0], [!0, !0, 0, 0], [!0, !0, !0, 0], [!0; 4]];
const SETS: usize = 8;

/// One of the sets into which an index's owner sorts its rectangles, less any that are left out.
#[derive(Clone, Copy)]
pub(super) struct Set {
    number: usize,
    left_out: [Option<usize>; 2],
}

impl Set {
    #[inline(always)]
    pub const fn new(number: usize) -> Self {
        Self { number: number % SETS, left_out: [None; 2] }
    }

    /// Two can be left out.
    #[inline(always)]
    pub fn but(self, member: usize) -> Self {
        Self { left_out: [Some(member), self.left_out[0]], ..self }
    }
}

/// A bit for each of 64 rectangles.
#[derive(Clone, Debug)]
struct Block {
    sets: [u64; SETS],
    /// Those begun across, begun up, unended across and unended up, by strip.
    strips: [[u64; STRIPS + STRIDE]; 4],
}

/// A box's first strip across and up, and its last.
type Span = [u8; 4];

/// Rectangles, filed under the strips of the table that they cross.
#[derive(Clone, Debug)]
pub(super) struct Index {
    blocks: Vec<Block>,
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
        let empty = || Block { sets: [0; SETS], strips: [[0; STRIPS + STRIDE]; 4] };
        Self {
            blocks: std::iter::repeat_with(empty).take(capacity.div_ceil(64)).collect(),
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
        let (strips, bit) = (&mut self.blocks[member / 64].strips, 1 << (member % 64));
        for (edge, sets) in strips.iter_mut().enumerate() {
            let (mut strip, mut left) = (old[edge].min(new[edge]), old[edge].abs_diff(new[edge]));
            loop {
                let crossed = left.min(STRIDE as u8);
                let some = sets[usize::from(strip)..][..STRIDE].iter_mut();
                some.zip(CROSSED[usize::from(crossed)]).for_each(|(set, all)| *set ^= all & bit);
                (strip, left) = (strip + crossed, left - crossed);
                if left == 0 {
                    break;
                }
            }
        }
    }

    #[inline]
    pub fn put(&mut self, member: usize, set: Set, is_in: bool) {
        let word = &mut self.blocks[member / 64].sets[set.number];
        *word = *word & !(1 << (member % 64)) | u64::from(is_in) << (member % 64);
    }

    /// Hands `take` the bits of those of `among` that may reach into the box, 64 at a time, with
    /// the number of the first. It stops when that returns true.
    #[inline(always)]
    fn find(
        &self,
        (low, high): (Vec2, Vec2),
        among: Set,
        mut take: impl FnMut(usize, u64) -> bool,
    ) -> bool {
        let [left, bottom, right, top] = self.span(low, high);
        for (block, Block { sets, strips }) in self.blocks.iter().enumerate() {
            let bit = |member: Option<usize>| {
                member.map_or(0, |member| u64::from(member / 64 == block) << (member % 64))
            };
            let bits = sets[among.number]
                & !(bit(among.left_out[0]) | bit(among.left_out[1]))
                & strips[0][usize::from(right)]
                & strips[1][usize::from(top)]
                & strips[2][usize::from(left)]
                & strips[3][usize::from(bottom)];
            if take(64 * block, bits) {
                return true;
            }
        }
        false
    }

    /// Whether any of `among` that may reach into the box is `wanted`. They are tried in order.
    #[inline(always)]
    pub fn any(
        &self,
        low: Vec2,
        high: Vec2,
        among: Set,
        mut wanted: impl FnMut(usize) -> bool,
    ) -> bool {
        self.find(
            (low, high),
            among,
            #[inline(always)]
            |first, mut bits| {
                while bits != 0 {
                    if wanted(first + bits.trailing_zeros() as usize) {
                        return true;
                    }
                    bits &= bits - 1;
                }
                false
            },
        )
    }

    /// The same, for those within `reach` of `centre` each way, and four at a time: `wanted` is
    /// given the number of each four, and a bit for each of them that counts.
    #[inline(always)]
    pub fn any_four(
        &self,
        (centre, reach): (Vec2, Vec2),
        among: Set,
        mut wanted: impl FnMut(usize, u32) -> bool,
    ) -> bool {
        self.find(
            (centre - reach, centre + reach),
            among,
            #[inline(always)]
            |first, mut bits| {
                while bits != 0 {
                    let at = bits.trailing_zeros() as usize & !3;
                    if wanted((first + at) / 4, (bits >> at) as u32 & 15) {
                        return true;
                    }
                    bits &= !(15 << at);
                }
                false
            },
        )
    }

    /// Visits, in order, each of `among` that may reach into the box.
    #[inline(always)]
    pub fn each(&self, low: Vec2, high: Vec2, among: Set, mut visit: impl FnMut(usize)) {
        self.any(low, high, among, |member| {
            visit(member);
            false
        });
    }

    /// Visits each of `among` that may be within `margin` of `rect`.
    #[inline(always)]
    pub fn near(&self, rect: &Rect, margin: f32, among: Set, visit: impl FnMut(usize)) {
        let reach = rect.extent() + margin;
        self.each(rect.centre - reach, rect.centre + reach, among, visit);
    }

    /// Visits each of `among` that may be within `margin` of a straight path.
    #[inline(always)]
    pub fn along(&self, from: Vec2, to: Vec2, margin: Vec2, among: Set, visit: impl FnMut(usize)) {
        self.each(from.min(to) - margin, from.max(to) + margin, among, visit);
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::field::{heading, lanes};

    #[test]
    fn finds_all_that_a_full_search_finds_and_little_more() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut any = || Rect {
            centre: vec2(random.random_range(-11e3..11e3), random.random_range(-6e3..6e3)),
            facing: heading(random.random_range(0.0..360.0)),
            half: vec2(random.random_range(50.0..900.0), 100.0),
        };
        let (mut index, all) = (Index::new(vec2(10e3, 5e3), 150), Set::new(0));
        let mut rects: Vec<Rect> = (0..150).map(|_| any()).collect();
        for _ in 0..3 {
            for (member, rect) in rects.iter_mut().enumerate() {
                *rect = any();
                index.place(member, rect);
                index.put(member, all, true);
            }
            let mut visits = 0;
            for probe in (0..100).map(|_| any()) {
                let mut found = Vec::new();
                index.near(&probe, 0.0, all, |member| found.push(member));
                assert!(
                    (0..150)
                        .all(|member| found.contains(&member) || !rects[member].overlaps(&probe))
                );
                visits += found.len();
                let (mut in_fours, left_out) = (Vec::new(), found.pop().unwrap_or(0));
                index.any_four((probe.centre, probe.extent()), all.but(left_out), |four, bits| {
                    in_fours.extend(lanes(bits).map(|lane| 4 * four + lane));
                    false
                });
                assert_eq!(in_fours, found);
            }
            assert!(visits < 100 * 150 / 20);
        }
    }
}
