//! What the tree is made of, and a trial's place in it.

use crate::dice::{TURN_STRIDE, draw};

/// The results that one node can tell apart. A throw with more goes on in another node.
pub(super) const WAYS: usize = 8;

/// One throw, in one cache line. Its address is kept beside it.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Node {
    /// The highest draw for each way but the last, as a binary tree rooted at 1. The spare place,
    /// 0, has the units in play if a turn begins here.
    tops: [u32; WAYS],
    pub links: [Link; WAYS],
}

impl Node {
    /// A node with one way out, which has not been played.
    pub fn blank(number: usize, units: u32) -> Self {
        let mut tops = [u32::MAX; WAYS];
        tops[0] = units;
        Self { tops, links: [Link(Link::UNPLAYED | number as u32); WAYS] }
    }

    /// `tops` are in rising order.
    pub fn set_tops(&mut self, tops: &[u32]) {
        [4, 2, 5, 1, 6, 3, 7]
            .into_iter()
            .zip(tops)
            .for_each(|(place, &top)| self.tops[place] = top);
    }

    #[inline(always)]
    pub fn way(&self, draw: u32) -> usize {
        (0..3).fold(1, |place, _| 2 * place + usize::from(draw > self.tops[place % WAYS])) % WAYS
    }
}

/// A node, an ending, or a way out of a node that has not been played yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link(u32);

impl Link {
    const ENDS_TURN: u32 = 1 << 31;
    const ENDING: u32 = 1 << 30;
    const UNPLAYED: u32 = 1 << 29;

    pub fn node(number: usize, ends_turn: bool) -> Self {
        Self(number as u32 | if ends_turn { Self::ENDS_TURN } else { 0 })
    }

    pub fn ending(number: u32) -> Self {
        Self(Self::ENDING | number)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 % Self::UNPLAYED) as usize
    }

    #[inline(always)]
    pub fn is_ending(self) -> bool {
        self.0 & Self::ENDING != 0
    }

    #[inline(always)]
    pub fn leaves(self) -> bool {
        self.0 & (Self::ENDING | Self::UNPLAYED) != 0
    }
}

/// A trial on its way through the tree.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    luck: u64,
    pub unit_turns: u64,
    pub at: Link,
    pub turn: u32,
}

impl Cursor {
    #[inline(always)]
    pub fn start(luck: u64) -> Self {
        Self { luck, unit_turns: 0, at: Link(0), turn: 0 }
    }

    /// Its luck, with a stride added for each turn begun.
    #[inline(always)]
    pub fn turn_luck(&self) -> u64 {
        self.luck.wrapping_add(u64::from(self.turn).wrapping_mul(TURN_STRIDE))
    }

    #[inline(always)]
    pub fn follow(&mut self, link: Link) {
        self.at = link;
        self.turn += link.0 / Link::ENDS_TURN;
    }

    #[inline(always)]
    pub fn must_stop(&self, max_turns: u32) -> bool {
        self.at.leaves() | (self.turn > max_turns)
    }
}

/// Takes every cursor one throw on, and returns a bit for each that must stop. The loops are
/// short and branchless, so the processor works on many cursors at once.
#[inline(never)]
pub(super) fn advance(
    nodes: &[Node],
    addresses: &[u64],
    cursors: &mut [Cursor; 64],
    max_turns: u32,
) -> u64 {
    let mut draws = [0; 64];
    for (cursor, drawn) in cursors.iter().zip(&mut draws) {
        *drawn = draw(cursor.turn_luck().wrapping_add(addresses[cursor.at.index()]));
    }
    let mut stopped = 0;
    for (cursor, &drawn) in cursors.iter_mut().zip(&draws).rev() {
        let node = &nodes[cursor.at.index()];
        cursor.unit_turns += u64::from(node.tops[0]);
        cursor.follow(node.links[node.way(drawn)]);
        stopped = stopped << 1 | u64::from(cursor.must_stop(max_turns));
    }
    stopped
}
