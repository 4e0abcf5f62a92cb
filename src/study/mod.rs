//! Plays an experiment and gathers what it found.

mod find;
#[cfg(test)]
mod laws;
mod results;
mod sweep;

pub(crate) use find::{Sought, find_trial};
pub use results::Results;
pub(crate) use results::{Answer, Fought};
pub(crate) use sweep::{estimate_seconds, run};
