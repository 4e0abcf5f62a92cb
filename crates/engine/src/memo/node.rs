//! What the tree is made of.

/// The results that one node can tell apart. A throw with more goes on in another node.
pub(super) const WAYS: usize = 8;

/// A node's number; from [`FIRST_ENDING`] on, an ending's; or [`UNPLAYED`].
pub(super) type Link = u16;
pub(super) const FIRST_ENDING: Link = 1 << 15;
/// A way out of a node that no trial has taken yet.
pub(super) const UNPLAYED: Link = Link::MAX;

/// One throw, in one cache line.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// The highest draw for each way, [`signed`], in rising order.
    pub tops: [i32; WAYS],
    pub links: [Link; WAYS],
    /// The throw's address; and if a turn begins here, what that adds to a trial's counts.
    pub head: [u64; 2],
}

/// In the same order as draws, since vector instructions compare only signed numbers.
#[inline(always)]
pub(super) fn signed(draw: u32) -> i32 {
    (draw ^ 1 << 31).cast_signed()
}

impl Node {
    /// A node with one way out.
    pub fn blank(gain: u64) -> Self {
        Self { tops: [i32::MAX; WAYS], links: [UNPLAYED; WAYS], head: [0, gain] }
    }

    pub fn set_throw(&mut self, address: u64, tops: &[u32]) {
        self.head[0] = address;
        self.tops.iter_mut().zip(tops).for_each(|(own, &top)| *own = signed(top));
    }

    #[inline(always)]
    pub fn way(&self, draw: u32) -> usize {
        let above =
            |way: usize, half| way + half * usize::from(signed(draw) > self.tops[way + half - 1]);
        above(above(above(0, 4), 2), 1)
    }
}
