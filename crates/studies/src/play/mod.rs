//! Plays fights for a sweep or a study, and notes the work in a journal.

mod answer;
mod families;
mod find;
mod journal;
mod journalled;
mod player;
mod shard;
mod sweep;
mod trial_rows;

pub use answer::{Answer, FightResult};
pub use find::{WantedTrial, find_trial};
pub use journal::{Journal, key};
pub use player::{Player, WorkDone};
pub use shard::Shard;
pub use sweep::{AUTO_BUDGET, FIRST_LOOK, SweepPlayer};
pub use trial_rows::TrialRows;
