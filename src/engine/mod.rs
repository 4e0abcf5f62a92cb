//! Plays any [`Game`]: by sampling, or exactly. It knows no wargame.

mod game;
mod graph;
mod memo;
mod odds;
mod play;
mod sample;
mod scout;
mod solve;
mod tally;

pub use game::{Flow, Game, Outcome, Step};
pub(crate) use memo::tally_remembering;
pub use odds::Odds;
pub(crate) use play::{Trial, play, play_watched};
pub use sample::sample;
pub(crate) use sample::{Batch, tally, tally_pairs};
pub(crate) use solve::{Budget, Solution, solve_within};
pub use solve::{TooBig, solve};
pub(crate) use tally::Tally;
