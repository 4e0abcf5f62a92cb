//! What rule sets share: setting a fight up, the battle loop, and single procedures.

mod any_fight;
pub mod battle;
mod common;
mod engagement;
mod engagement_game;
mod fight;
mod formations;
mod log;
mod look_up;
mod remembered;
mod roll;
mod snapshot;
mod troops;

pub(crate) use any_fight::modifiers_met;
pub use any_fight::{AnyFight, Ending, TrialRow, Trials};
pub use common::{Common, MOST_TURNS};
pub use engagement::{EngagedUnit, Engagement};
pub use engagement_game::{EngagementGame, EngagementRules};
pub(crate) use fight::ByStart;
pub use fight::{Fight, LOSS_SCALE, Strength, outcome_of};
pub use formations::{Drill, FormationShape, Formations};
pub use log::{TrialLog, TurnLog, loss_in_words};
pub use look_up::{LookUp, Query, Scale, odds, read_sheet};
pub use remembered::KnownStates;
pub(crate) use remembered::Remembered;
pub use roll::{Procedure, Throws, out_of_reach};
pub use snapshot::{Marker, Scenery, Snapshot, UnitSnapshot};
pub use troops::{TroopTypes, UNIT_PATHS, stands_of, weapon_of};
