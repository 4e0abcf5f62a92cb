//! Estimates and their intervals.

mod interval;
mod sums;

pub use interval::Estimate;
pub(crate) use sums::Sums;
