//! All that a commander may look at.

use glam::Vec2;

use super::{Judge, UnitView};
use crate::army::Side;
use crate::field::Table;

/// The battle as it stands.
pub struct View<'a> {
    pub table: &'a Table,
    pub units: &'a [UnitView],
    pub judge: Judge<'a>,
    pub turn: u32,
    pub last_turn: u32,
    pub objectives: &'a [Objective],
    /// The side that would win if time ran out now.
    pub leader: Option<Side>,
}

/// A place that decides the battle at the turn limit.
#[derive(Clone, Copy, Debug)]
pub struct Objective {
    pub at: Vec2,
    pub radius: f32,
    pub holder: Option<Side>,
}
