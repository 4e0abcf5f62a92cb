//! How the units and the table stand at one moment of a replay.

use glam::Vec2;

use crate::army::{Arm, Side};
use crate::field::{Piece, Presence, Rect};

/// Where every unit, officer and objective is.
#[derive(Debug, Default)]
pub struct Snapshot {
    pub figures: Vec<UnitSnapshot>,
    pub officers: Vec<Marker>,
    pub objectives: Vec<Marker>,
}

/// One unit.
#[derive(Debug)]
pub struct UnitSnapshot {
    /// As the narration has it.
    pub name: String,
    /// Shorter, for a map.
    pub label: String,
    pub side: Side,
    pub arm: Arm,
    pub stands: u8,
    pub start: u8,
    /// What those two count.
    pub counts: &'static str,
    pub presence: Presence,
    /// Its formation, and anything else worth knowing, in the rule set's words.
    pub condition: String,
    /// Where it is, on a table.
    pub rect: Option<Rect>,
    /// Where it was last, if it has gone from the table.
    pub lost_at: Option<Vec2>,
}

/// Something at a point on the table.
#[derive(Debug)]
pub struct Marker {
    pub name: String,
    pub side: Option<Side>,
    pub at: Vec2,
    pub radius: f32,
}

/// The table's size and its terrain.
#[derive(Debug)]
pub struct Scenery {
    /// How far the table reaches each way from its middle.
    pub half: Vec2,
    /// Each with the user's name for it, if any.
    pub pieces: Vec<(Piece, Option<String>)>,
    /// How lengths are written.
    pub unit: String,
}
