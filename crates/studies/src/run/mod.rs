//! An experiment from end to end: read and checked, then played, with or without a study.

mod check;
mod first_estimate;
mod forecast;
mod kinds;
#[cfg(test)]
mod law_tests;
mod load;
mod play;
#[cfg(test)]
mod properties;
mod results;
#[cfg(test)]
mod resume_tests;

pub use first_estimate::ModifierMet;
pub use kinds::{STUDY_KINDS, study_names};
pub use load::CheckedExperiment;
pub use results::RunResults;
