//! Loaded dice, for testing one rule at a time.

use std::collections::VecDeque;

use super::{Key, Throw, ThrowValues};

/// Gives each listed throw to the first call with its purpose. Other throws get the median.
pub struct Scripted(VecDeque<(Key, i32)>);

impl Scripted {
    pub fn new(throws: &[(Key, i32)]) -> Self {
        Self(throws.iter().copied().collect())
    }

    fn listed(&self, why: Key) -> Option<usize> {
        self.0.iter().position(|(key, _)| *key == why || *key == why.of(0))
    }
}

impl Throw for Scripted {
    fn is_loaded(&self, why: Key) -> bool {
        self.listed(why).is_some()
    }

    fn look_up<T: PartialEq>(
        &mut self,
        why: Key,
        shape: &impl ThrowValues,
        read: impl Fn(i32) -> T,
    ) -> (i32, T) {
        let value = match self.listed(why).and_then(|index| self.0.remove(index)) {
            Some((_, value)) => value,
            None => shape.find(u32::MAX / 2 - 1),
        };
        assert!((0..shape.count()).any(|i| shape.value(i) == value), "{why:?} cannot be {value}");
        (value, read(value))
    }
}
