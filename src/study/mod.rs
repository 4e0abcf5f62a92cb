//! Plays an experiment and gathers what it found.

pub(crate) mod balance;
pub(crate) mod effects;
mod find;
mod forecast;
mod inquiry;
mod journal;
#[cfg(test)]
mod laws;
mod logged;
pub(crate) mod matrix;
mod player;
pub(crate) mod points;
mod results;
#[cfg(test)]
mod resuming;
pub(crate) mod robustness;
mod shard;
mod sweep;
pub(crate) mod tune;

pub(crate) use find::{Sought, find_trial};
pub(crate) use forecast::{estimate_seconds, work};
pub(crate) use inquiry::{Found, Inquiry};
pub(crate) use journal::Journal;
pub use results::Results;
pub(crate) use results::{Answer, Fought};
pub(crate) use shard::Shard;
pub(crate) use sweep::{run, run_shard};
