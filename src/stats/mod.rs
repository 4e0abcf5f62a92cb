//! Estimates and their intervals.

mod crossing;
mod influence;
mod interval;
mod minimax;
mod paired;
mod resample;
mod sums;

pub(crate) use crossing::{Crossing, crossings};
pub(crate) use influence::{Influence, Reading, Survey, influences};
pub use interval::Estimate;
pub(crate) use minimax::{Payoffs, best_mix, best_reply_cycle};
pub(crate) use paired::{Paired, within_noise};
pub(crate) use resample::{Lots, RESAMPLES, evenly, mean, quantile};
pub(crate) use sums::Sums;
