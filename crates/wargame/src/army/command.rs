//! One link in the chain of command.

use engine::input::{Place, Settings};

use super::Rank;

/// An army, or any body within it that has an officer.
#[derive(Clone, Debug)]
pub struct Command {
    pub name: String,
    pub rank: Rank,
    pub parent: Option<usize>,
    /// Empty for an officer left to the dice.
    pub officer: Settings,
    /// Where the list first names it.
    pub place: Option<Place>,
}

impl Command {
    pub(super) fn new(
        name: String,
        rank: Rank,
        parent: Option<usize>,
        place: Option<Place>,
    ) -> Self {
        Self { name, rank, parent, officer: Settings::default(), place }
    }
}
