//! Trials on their way through the tree, side by side.

use super::node::{FIRST_ENDING, Link, Node};
use crate::dice::{TURN_STRIDE, draw};

pub(super) const LANES: usize = 64;

/// A column for each thing that is known of them, as vector instructions want.
#[derive(Clone, Debug, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Lanes {
    pub luck: [u64; LANES],
    /// The turns begun, in the low half; and the unit-turns, in the high.
    pub counts: [u64; LANES],
    /// The node of the next throw, and that of the last.
    pub at: [Link; LANES],
    pub from: [Link; LANES],
}

/// What beginning a turn adds to a trial's counts.
pub(super) fn gain(units: u32) -> u64 {
    1 | u64::from(units) << 32
}

/// A trial's luck, with a stride added for each turn begun.
#[inline(always)]
pub(super) fn turn_luck(luck: u64, counts: u64) -> u64 {
    luck.wrapping_add(u64::from(counts as u32).wrapping_mul(TURN_STRIDE))
}

impl Lanes {
    pub const IDLE: Self =
        Self { luck: [0; LANES], counts: [0; LANES], at: [0; LANES], from: [0; LANES] };

    /// Takes each trial one throw on, and returns a bit for each that has left the tree or run out
    /// of turns. The number of `nodes` is a power of two, so that any link leads to one of them.
    #[inline]
    pub fn advance(&mut self, nodes: &[Node], max_turns: u32) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has both, and the function is safe but for needing them. It
            // samples twice as fast.
            #[allow(unsafe_code)]
            return unsafe { super::avx2::advance(self, nodes, max_turns) };
        }
        self.advance_plainly(nodes, max_turns)
    }

    fn advance_plainly(&mut self, nodes: &[Node], max_turns: u32) -> u64 {
        let node = |link: Link| &nodes[usize::from(link) & (nodes.len() - 1)];
        self.from = self.at;
        let draws: [u32; LANES] = std::array::from_fn(|lane| {
            let [address, gain] = node(self.from[lane]).head;
            self.counts[lane] = self.counts[lane].wrapping_add(gain);
            draw(turn_luck(self.luck[lane], self.counts[lane]).wrapping_add(address))
        });
        (0..LANES).rev().fold(0, |stopped, lane| {
            let node = node(self.from[lane]);
            self.at[lane] = node.links[node.way(draws[lane])];
            let stops = (self.at[lane] >= FIRST_ENDING) | (self.counts[lane] as u32 > max_turns);
            stopped << 1 | u64::from(stops)
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn every_instruction_set_takes_the_same_ways() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut node = |number: usize| {
            let mut node = Node::blank(gain(number as u32) * (number as u64 % 2));
            let mut tops: [u32; 7] = random.random();
            tops.sort_unstable();
            node.set_throw(random.random(), &tops[..number % 8]);
            Node { links: random.random(), ..node }
        };
        let nodes = Vec::from_iter((0..256).map(&mut node));
        let mut quick = Lanes { luck: std::array::from_fn(|_| random.random()), ..Lanes::IDLE };
        let mut plain = quick.clone();
        for _ in 0..200 {
            assert_eq!(quick.advance(&nodes, 50), plain.advance_plainly(&nodes, 50));
            assert_eq!(quick, plain);
        }
    }
}
