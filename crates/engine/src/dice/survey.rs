//! Dice for finding a distribution: exactly if that can be done, and else from a sample.

use super::{Enumerator, Key, Random, Throw, ThrowValues};

/// One of the two, so that the same closure can be played with either.
pub enum Survey {
    EveryWay(Enumerator),
    Sample(Random),
}

impl Throw for Survey {
    fn look_up<T: PartialEq>(
        &mut self,
        why: Key,
        shape: &impl ThrowValues,
        read: impl Fn(i32) -> T,
    ) -> (i32, T) {
        match self {
            Self::EveryWay(dice) => dice.look_up(why, shape, read),
            Self::Sample(dice) => dice.look_up(why, shape, read),
        }
    }

    fn too_many_ways(&mut self) -> bool {
        match self {
            Self::EveryWay(dice) => dice.too_many_ways(),
            Self::Sample(_) => false,
        }
    }
}
