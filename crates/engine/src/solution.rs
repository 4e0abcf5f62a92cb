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

impl fmt::Display for TooBig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("its states would outgrow the solver's 2 GB of memory")
    }
}

impl std::error::Error for TooBig {}
