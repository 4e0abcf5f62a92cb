//! What rule sets share: setting a fight up, the battle loop, and single procedures.

pub(crate) mod battle;
mod common;
mod contest;
mod engagement;
mod look_up;
mod pool;
mod referee;
mod roll;
mod story;
mod troops;

pub(crate) use common::{Common, MOST_TURNS};
pub(crate) use contest::{Contest, Fight, LOSS_SCALE, Strength, TrialRow, outcome_of};
pub(crate) use engagement::{Engagement, Recruit};
pub(crate) use look_up::{LookUp, Query, Scale, odds, read_sheet};
pub(crate) use pool::Pools;
pub(crate) use referee::Referee;
#[cfg(test)]
pub(crate) use referee::Refereed;
pub(crate) use roll::{Procedure, Throws, out_of_reach};
pub(crate) use story::{Chapter, Figure, Marker, Picture, Scenery, Story, loss_in_words};
pub(crate) use troops::{Shape, TroopTypes, UNIT_PATHS, formation_of, stands_of, weapon_of};
