//! Plays any [`Game`], by sampling or exactly, with the dice, statistics and reading of input that
//! go with it. It knows no wargame.

pub mod dice;
pub mod input;
pub mod stats;

mod forecast;
mod game;
mod graph;
mod memo;
mod monitor;
mod odds;
mod play;
mod sample;
mod solution;
mod solve;
mod tally;

pub use game::{Flow, Game, Outcome, Step};
pub use memo::tally_remembering;
pub use monitor::Monitor;
pub use odds::Odds;
pub use play::{Trial, play, play_watched};
pub use sample::{Batch, sample, tally, tally_pairs};
pub use solution::{Solution, TooBig};
pub use solve::{Budget, solve, solve_within};
pub use tally::Tally;
