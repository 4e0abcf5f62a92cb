//! Dice that go through every way that a piece of play can fall.

use super::{Key, Throw, ThrowValues, runs};

/// Plays the same thing again and again, turning its throws over like an odometer.
#[derive(Default)]
pub struct Enumerator {
    /// The values and chances of every throw on the present path, end to end.
    options: Vec<(i32, f64)>,
    throws: Vec<ThrowOptions>,
    /// Throws made so far in this playing.
    depth: usize,
    /// Whether play has come to something that can fall in too many ways.
    pub has_given_up: bool,
}

/// One throw's stretch of `options`.
struct ThrowOptions {
    at: usize,
    end: usize,
}

impl Enumerator {
    /// Ends a playing. Returns its chance, and whether there is another way left to play.
    #[inline]
    pub fn advance(&mut self) -> (f64, bool) {
        let chance = self.throws.iter().map(|throw| self.options[throw.at].1).product();
        self.depth = 0;
        while let Some(throw) = self.throws.last_mut() {
            throw.at += 1;
            if throw.at < throw.end {
                break;
            }
            self.throws.pop();
        }
        self.options.truncate(self.throws.last().map_or(0, |throw| throw.end));
        (chance, !self.throws.is_empty())
    }
}

impl Throw for Enumerator {
    #[inline(always)]
    fn tries_every_way(&self) -> bool {
        true
    }

    fn too_many_ways(&mut self) -> bool {
        self.has_given_up = true;
        true
    }

    #[inline]
    fn look_up<T: PartialEq>(
        &mut self,
        _: Key,
        shape: &impl ThrowValues,
        read: impl Fn(i32) -> T,
    ) -> (i32, T) {
        if self.depth == self.throws.len() {
            let at = self.options.len();
            runs(shape, &read, |run| self.options.push((run.value, run.chance)));
            self.throws.push(ThrowOptions { at, end: self.options.len() });
        }
        let value = self.options[self.throws[self.depth].at].0;
        self.depth += 1;
        (value, read(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, Dist};

    #[test]
    fn visits_each_way_once_and_merges_throws_that_read_alike() {
        let (mut dice, key) = (Enumerator::default(), Key::new(0));
        let mut ways = Vec::new();
        loop {
            let six = dice.look_up(key, &Dist::die(6), |face| face == 6).1;
            let damage = if six { dice.roll(key, &Dist::die(2)) } else { 0 };
            let (chance, more) = dice.advance();
            ways.push((damage, (chance * 12.0).round()));
            if !more {
                break;
            }
        }
        assert_eq!(ways, [(0, 10.0), (1, 1.0), (2, 1.0)]);
    }
}
