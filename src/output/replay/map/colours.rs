//! The sides' colours on a map.

use chart::{Rgb, hex};
use wargame::army::Side;

/// The colours of one side's counters.
#[derive(Clone, Copy)]
pub(super) struct SideColours {
    pub fill: Rgb,
    /// For what is drawn on a counter.
    pub mark: Rgb,
    /// For its edge, its trail and its name.
    pub edge: Rgb,
}

/// Red is dark and Blue pale, so that they can be told apart in black and white.
pub(super) fn of(side: Side) -> SideColours {
    match side {
        Side::Red => SideColours { fill: hex(0xc0392b), mark: hex(0xffffff), edge: hex(0x7b1d13) },
        Side::Blue => SideColours { fill: hex(0xbcd7f2), mark: hex(0x1b4f8a), edge: hex(0x1b4f8a) },
    }
}

/// An objective takes the colour of the side that holds it.
pub(super) fn of_objective(holder: Option<Side>) -> Rgb {
    holder.map_or(hex(0x444444), |side| of(side).edge)
}
