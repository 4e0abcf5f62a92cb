//! What the solver finds, or why it cannot.

use std::fmt;

/// A game has too many states to solve. Sample it instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooBig;

/// Totals weighted by chance. The outcomes and `dropped` sum to 1.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Solution {
    pub outcomes: [f64; 4],
    pub turns: f64,
    pub measures: Vec<f64>,
    pub dropped: f64,
    pub states: usize,
}

impl Solution {
    pub(crate) fn nothing(measures: usize) -> Self {
        Self {
            outcomes: [0.0; 4],
            turns: 0.0,
            measures: vec![0.0; measures],
            dropped: 0.0,
            states: 0,
        }
    }

    /// Adds a part of the game that has this chance.
    pub(crate) fn add(&mut self, share: f64, part: &Self) {
        let totals = self.outcomes.iter_mut().chain(&mut self.measures);
        let more = part.outcomes.iter().chain(&part.measures);
        totals.zip(more).for_each(|(total, more)| *total += share * more);
        self.turns += share * part.turns;
        self.dropped += share * part.dropped;
        self.states += part.states;
    }
}

impl fmt::Display for TooBig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("its states would outgrow the solver's 2 GB of memory")
    }
}

impl std::error::Error for TooBig {}
