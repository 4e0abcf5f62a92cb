//! Estimates and their intervals.

mod crossing;
mod influence;
mod interval;
mod minimax;
mod paired;
mod resample;
mod sums;
mod symmetric;

pub use crossing::{Crossing, crossings};
pub use influence::{Influence, Reading, SensitivityDesign, influences};
pub use interval::Estimate;
pub use minimax::{Payoffs, best_mix, best_reply_cycle};
pub use paired::{Paired, within_noise};
pub use resample::{RESAMPLES, SeededRandom, evenly, mean, quantile};
pub use sums::Sums;
pub use symmetric::Symmetric;
