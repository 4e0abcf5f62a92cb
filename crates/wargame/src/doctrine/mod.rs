//! The automatic commanders.
//!
//! They see the table and the figures on it, and nothing that a player could not: no enemy orders,
//! cards or dice. They say what they want in neutral words, and each rule set turns that into its
//! own orders, so far as its command rules allow.
//!
//! All of them share `line_up`, `deploy`, `stations` and `errands`, which say where a unit belongs.
//! What it does about the enemy is then settled by the rules of thumb in `tactics`, or by the
//! `expert`. Both take their `odds` from the rules.

mod battle_plan;
mod bridgehead;
mod deploy;
mod errands;
mod expert;
mod general;
mod intent;
mod line_up;
mod luck;
mod odds;
mod posts;
mod settings;
mod stance;
mod stations;
mod tactics;
mod task;
mod unit_view;
mod view;
mod weights;

pub use battle_plan::BattlePlan;
pub use deploy::{Site, deploy, room_needed};
pub use general::General;
pub use intent::{Intent, RankedIntent};
pub use line_up::{LineUp, prowess};
pub use luck::Luck;
pub use odds::{Attack, Duel, Duellist, Duels, Exchange, Harm, Judge, Left, OddsMemory};
pub use posts::{Post, post};
pub use settings::{Doctrine, Plan};
pub use stance::{ARMS_LENGTH, by_stance};
pub use unit_view::{Detail, Posture, Postures, Profile, UnitView};
pub use view::{Objective, View};
pub use weights::{Weight, Weights};
