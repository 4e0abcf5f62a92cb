//! Dice that go through every likely way that a piece of play can fall, and some of the rest.

use super::{Key, Throw, ThrowValues, runs};

/// The fractions of the square roots of the first primes. Their multiples spread evenly, and do not
/// keep step with each other.
const STRIDES: [f64; 8] =
    [0.414214, 0.732051, 0.236068, 0.645751, 0.316625, 0.605551, 0.123106, 0.358899];

/// Like an [`Enumerator`](super::Enumerator), but with a bound on the work. Neighbouring results
/// that would make a way rarer than `least` are lumped together, and one of them stands for all.
pub struct Lumped {
    least: f64,
    /// The values of every throw on the present path, end to end, each with the chance of the
    /// whole path as far as that.
    options: Vec<(i32, f64)>,
    /// For each throw: its present option, and one past its last.
    throws: Vec<(usize, usize)>,
    depth: usize,
    playings: u32,
}

impl Lumped {
    /// Plays each way, and hands what came of it to `count` with its chance.
    pub fn each_way<T>(
        least: f64,
        mut play: impl FnMut(&mut Self) -> T,
        mut count: impl FnMut(T, f64),
    ) {
        let (options, throws) = (Vec::with_capacity(64), Vec::with_capacity(16));
        let mut dice = Self { least, options, throws, depth: 0, playings: 0 };
        loop {
            count(play(&mut dice), dice.chance());
            (dice.depth, dice.playings) = (0, dice.playings + 1);
            while dice.throws.pop_if(|(at, end)| *at + 1 == *end).is_some() {}
            let Some((at, end)) = dice.throws.last_mut() else { return };
            *at += 1;
            dice.options.truncate(*end);
        }
    }

    /// A share that settles which result stands for a lump, so many playings from now.
    #[inline]
    fn spread(&self, later: usize) -> f64 {
        let spread =
            f64::from(self.playings + 1 + later as u32) * STRIDES[self.depth % STRIDES.len()];
        spread - f64::from(spread as u32)
    }

    #[inline]
    fn chance(&self) -> f64 {
        self.throws.last().map_or(1.0, |&(at, _)| self.options[at].1)
    }

    /// Lumps the options from `first` on, which have only their own chances so far.
    fn lump(&mut self, first: usize) {
        let (so_far, end) = (self.chance(), self.options.len());
        let (enough, mut left) = (self.least / so_far, 1.0);
        let (mut from, mut kept) = (first, first);
        while from < end {
            let (mut to, mut chance) = (from, 0.0);
            while to < end && (chance < enough || left - chance < enough / 2.0) {
                chance += self.options[to].1;
                to += 1;
            }
            let mut draw = self.spread(kept - first) * chance;
            let chosen = self.options[from..to - 1].iter().position(|option| {
                draw -= option.1;
                draw < 0.0
            });
            self.options[kept] =
                (self.options[chosen.map_or(to - 1, |at| from + at)].0, so_far * chance);
            (from, kept, left) = (to, kept + 1, left - chance);
        }
        self.options.truncate(kept);
        self.throws.push((first, kept));
    }
}

impl Throw for Lumped {
    #[inline]
    fn look_up<T: PartialEq>(
        &mut self,
        _: Key,
        shape: &impl ThrowValues,
        read: impl Fn(i32) -> T,
    ) -> (i32, T) {
        if self.depth == self.throws.len() {
            let first = self.options.len();
            let so_far = self.chance();
            if so_far < 1.5 * self.least {
                let draw = self.spread(0) * f64::from(u32::MAX);
                self.options.push((shape.find(draw as u32), so_far));
                self.throws.push((first, first + 1));
            } else {
                runs(shape, &read, |run| self.options.push((run.value, run.chance)));
                self.lump(first);
            }
        }
        let value = self.options[self.throws[self.depth].0].0;
        self.depth += 1;
        (value, read(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, Dist};

    /// The ways played, and the chance that so many D6 come to `total` or more.
    fn chance_of(count: usize, total: i32) -> (u32, f64) {
        let (die, mut ways, mut sums) = (Dist::die(6), 0, [0.0; 2]);
        Lumped::each_way(
            1.0 / 128.0,
            |dice| (0..count).map(|_| dice.roll(Key::new(0), &die)).sum::<i32>(),
            |sum, chance| {
                ways += 1;
                sums[usize::from(sum >= total)] += chance;
            },
        );
        assert!((sums[0] + sums[1] - 1.0).abs() < 1e-12);
        (ways, sums[1])
    }

    #[test]
    fn few_ways_are_all_played() {
        let (ways, chance) = chance_of(2, 10);
        assert!(ways == 36 && (chance - 6.0 / 36.0).abs() < 1e-12);
    }

    /// Five dice make 18 or more half the time, by symmetry.
    #[test]
    fn many_ways_take_few_playings_and_come_close() {
        let (ways, chance) = chance_of(5, 18);
        assert!(ways <= 200 && (chance - 0.5).abs() < 0.04, "{ways} {chance}");
    }
}
