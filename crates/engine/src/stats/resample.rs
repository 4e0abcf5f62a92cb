//! Random choices outside play: for the bootstrap, and for a study's own choices.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Estimate;

/// Enough for the ends of a 95% interval to settle.
pub const RESAMPLES: usize = 400;

/// Only the raw stream is taken from `rand`, whose ways of using it may change between releases.
pub struct SeededRandom(Xoshiro256PlusPlus);

impl SeededRandom {
    /// Each `purpose` has a stream of its own.
    pub fn new(seed: u64, purpose: u64) -> Self {
        let root = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(root ^ purpose.wrapping_mul(0x9e37_79b9_7f4a_7c15)))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 0 up to but not including `count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// As many places as `count`, each drawn afresh from all of them.
    pub fn resample(&mut self, count: usize) -> Vec<usize> {
        (0..count).map(|_| self.below(count)).collect()
    }
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, n), x| (sum + x, n + 1.0));
    sum / f64::max(count, 1.0)
}

/// The value that this share of `values` lies below.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let Some(last) = sorted.len().checked_sub(1) else { return f64::NAN };
    let place = share * last as f64;
    let (below, above) = (sorted[place as usize], sorted[place.ceil() as usize]);
    if below == above { below } else { below + (above - below) * place.fract() }
}

/// At most `most` of `count` places, evenly spread, the first and last among them.
pub fn evenly(count: usize, most: usize) -> Vec<usize> {
    if count <= most {
        return (0..count).collect();
    }
    (0..most).map(|index| (index * (count - 1) + (most - 1) / 2) / (most - 1).max(1)).collect()
}

impl Estimate {
    /// `value`, with the middle 95% of what it came to in resamples of the data.
    pub fn resampled(value: f64, again: &[f64]) -> Self {
        Self::new(value, quantile(again, 0.025), quantile(again, 0.975))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_both_ends() {
        assert_eq!(evenly(3, 5), [0, 1, 2]);
        assert_eq!(evenly(11, 3), [0, 5, 10]);
        assert_eq!(evenly(100, 4), [0, 33, 66, 99]);
    }

    #[test]
    fn quantiles_lie_between_the_sorted_values() {
        let found = [0.0, 0.25, 0.5, 1.0].map(|share| quantile(&[30.0, 10.0, 20.0], share));
        assert_eq!(found, [10.0, 15.0, 20.0, 30.0]);
    }
}
