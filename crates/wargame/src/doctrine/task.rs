//! What a general tells a brigade to do, and whom a unit is to watch.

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

/// The enemy that a unit has its eye on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub enemy: usize,
    pub gap: Length,
}
