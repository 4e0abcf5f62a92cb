//! x
mod dice; mod engine; mod input; mod stats;
pub use dice::{Dice, Dist, Key};
pub use engine::{Flow, Game, Odds, Outcome, Step, TooBig, sample, solve};
pub use input::Error;
pub use stats::Estimate;
