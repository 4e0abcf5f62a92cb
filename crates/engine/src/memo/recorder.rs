//! Random dice that note each throw that could have gone another way.

use std::ops::Range;

use crate::dice::{Key, Random, Throw, ThrowValues, runs};

/// A throw with more than one result.
pub(super) struct Fork {
    pub address: u64,
    pub draw: u32,
    /// Its stretch of the recorder's `tops`.
    pub tops: Range<usize>,
}

/// Dice that list the throws of a step, so that they can be added to the tree.
pub(super) struct Recorder {
    pub dice: Random,
    pub forks: Vec<Fork>,
    /// The highest draw for each result of each fork.
    pub tops: Vec<u32>,
}

impl Throw for Recorder {
    fn look_up<T: PartialEq>(
        &mut self,
        why: Key,
        shape: &impl ThrowValues,
        read: impl Fn(i32) -> T,
    ) -> (i32, T) {
        let (address, draw) = self.dice.next(why);
        let first = self.tops.len();
        runs(shape, &read, |run| self.tops.push(run.top));
        if self.tops.len() > first + 1 {
            self.forks.push(Fork { address, draw, tops: first..self.tops.len() });
        }
        let value = shape.find(draw);
        (value, read(value))
    }
}
