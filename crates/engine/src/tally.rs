//! What a number of trials came to, in integers.

use super::Outcome;
use crate::stats::Sums;

/// An observation is one trial, or one trial played twice, with its numbers added.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    /// Observations by the outcome of their first playing and their last.
    pub outcomes: [[u64; 4]; 4],
    pub playings: u8,
    pub turns: Sums,
    pub measures: Vec<Sums>,
    pub unit_turns: u64,
}

impl Tally {
    pub fn new(measures: usize, playings: u8) -> Self {
        Self {
            outcomes: [[0; 4]; 4],
            playings,
            turns: Sums::default(),
            measures: vec![Sums::default(); measures],
            unit_turns: 0,
        }
    }

    #[inline]
    pub fn add(&mut self, [first, last]: [Outcome; 2], turns: u32, measures: &[i64]) {
        self.outcomes[first as usize][last as usize] += 1;
        self.turns.add(i64::from(turns));
        self.measures.iter_mut().zip(measures).for_each(|(sums, &value)| sums.add(value));
    }

    pub fn merge(mut self, other: Self) -> Self {
        let counts = self.outcomes.as_flattened_mut().iter_mut();
        counts.zip(other.outcomes.as_flattened()).for_each(|(count, more)| *count += more);
        self.turns.merge(&other.turns);
        self.measures.iter_mut().zip(&other.measures).for_each(|(sums, more)| sums.merge(more));
        self.unit_turns += other.unit_turns;
        self
    }

    pub fn observations(&self) -> u64 {
        self.outcomes.as_flattened().iter().sum()
    }

    /// Totals `worth` over both outcomes of each observation.
    pub fn sums(&self, worth: impl Fn(Outcome) -> i64) -> Sums {
        let mut sums = Sums::default();
        for (first, counts) in Outcome::ALL.into_iter().zip(self.outcomes) {
            for (last, count) in Outcome::ALL.into_iter().zip(counts) {
                sums.add_times(worth(first) + worth(last), count);
            }
        }
        sums
    }
}
