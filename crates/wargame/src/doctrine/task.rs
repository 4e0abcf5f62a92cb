//! What a general tells a brigade to do, and where and at whom that leaves each unit.

use glam::Vec2;

use crate::field::Length;

/// What a brigade has been told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Hold,
    Advance,
    /// Hold if the enemy is at hand, and else come to the help of those who have him.
    Assist,
    /// Keep behind the line.
    Follow,
    Sweep,
    Withdraw,
}

/// A group's orders.
#[derive(Clone, Copy, Debug)]
pub(super) struct Brigade {
    pub task: Task,
    /// The way that its line faces: none until it is on the table.
    pub heading: Vec2,
    /// What a stride of advance is worth to the expert.
    pub urge: f32,
}

/// The enemy that a unit has its eye on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub enemy: usize,
    pub gap: Length,
}

/// Why a unit belongs at its station.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Duty {
    /// It holds its ground, or takes cover nearby.
    #[default]
    Stay,
    Line,
    Support(usize),
    /// It has no enemy before it, and turns in on the nearest.
    Lap,
    /// It makes for a ford, or is passing one.
    Cross,
    /// It makes for an objective.
    Errand,
}

/// Where a unit belongs at the end of this turn, the enemy apart.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Station {
    pub at: Vec2,
    pub facing: Vec2,
    pub duty: Duty,
}
