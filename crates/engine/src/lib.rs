//! Plays any [`Game`], by sampling or exactly, with the dice, statistics and reading of input that
//! go with it. It knows no wargame.

pub mod dice;
pub mod input;
pub mod packing;
pub mod stats;

mod chances;
mod forecast;
mod game;
mod graph;
mod memo;
mod monitor;
mod odds;
mod parts;
mod play;
mod sample;
mod solution;
mod solve;
mod tally;

pub use game::{Flow, Game, Outcome, Step};
pub use graph::Graph;
pub use memo::{Ended, Memo};
pub use monitor::Monitor;
pub use odds::Odds;
pub use parts::{Parting, solve_in_parts};
pub use play::{Trial, play, play_watched};
pub use sample::{Batch, sample, tally, tally_pairs};
pub use solution::{Solution, TooBig};
pub use solve::{Budget, solve};
pub use tally::Tally;
