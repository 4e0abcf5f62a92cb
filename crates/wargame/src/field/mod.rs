//! Where units stand: in a lane, which knows only distances, or on a table.
//!
//! A rule set plays its turn against [`Field`], so its engagements and battles share their code.

mod four;
mod index;
mod lane;
mod record;
mod rect;
mod table;
mod terrain;

use engine::input::words;
pub(crate) use four::{Four, keep_least, lanes};
pub use lane::{InLane, Lane, LanePlan};
pub use record::{BattleRecord, UnitStat};
pub(crate) use rect::HEAD_ON;
pub use rect::{Rect, bearing, heading};
pub use table::{Presence, Table};
pub use terrain::{Feature, Footing, Going, Piece, Terrain};

/// A distance, in hundredths of the rule set's unit. Whole numbers keep states few and hashable.
pub type Length = i32;

/// A length as its rule set writes it: `4.5"`, `12 cm`.
pub fn measured(length: Length, unit: &str) -> String {
    let space = if unit.starts_with(char::is_alphabetic) { " " } else { "" };
    format!("{}{space}{unit}", (f64::from(length) / 10.0).round() / 10.0)
}

words! {
    /// The side of a unit that is fired on or charged.
    Aspect, "aspect" { Front = "front", Flank = "flank", Rear = "rear" }
}

words! {
    /// The protection that a unit has.
    Cover, "cover" { Open = "open", Soft = "soft", Hard = "hard" }
}

words! {
    /// What an engagement is fought over.
    Ground, "ground" { Open = "open", Bad = "bad", Street = "street" }
}

/// The space that a unit takes, and how it gets about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    pub width: f32,
    pub depth: f32,
    /// It may move at a slant without wheeling.
    pub oblique: bool,
    /// It has no flank or rear, and fires every way.
    pub all_round: bool,
    pub mounted: bool,
    /// It gains from a road.
    pub marching: bool,
    /// The distance that an about-face costs.
    pub about_face: f32,
}

/// A target that can be fired on.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub target: usize,
    pub range: Length,
    /// The hundredths of the firer's front that bear.
    pub bearing: i32,
}

/// Who is close to a unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Neighbours {
    pub enemy_near: bool,
    pub enemy_on_flank: bool,
    pub enemy_in_rear: bool,
    pub friends_routing: bool,
    pub supported: bool,
}

/// How close each kind of [`Neighbours`] must be.
#[derive(Clone, Copy, Debug)]
pub struct Nearness {
    pub enemy: Length,
    pub routing: Length,
    pub support: Length,
}

/// What rules ask of the ground. Units are numbered, red's first. An `allowance` is a move in the
/// open; the field charges for the going.
pub trait Field {
    /// Whether routed units stay to be chased and rallied.
    const KEEPS_ROUTERS: bool;

    /// Whether the unit is there and not routing.
    fn stands(&self, unit: usize) -> bool;
    fn gap(&self, unit: usize, other: usize) -> Length;
    /// The side of `unit` on which `other` is.
    fn aspect(&self, unit: usize, other: usize) -> Aspect;
    /// The best cover that it has on any side.
    fn cover(&self, unit: usize) -> Cover;
    /// The cover that it has against one enemy.
    #[inline(always)]
    fn cover_from(&self, unit: usize, _enemy: usize) -> Cover {
        self.cover(unit)
    }
    fn ground(&self, unit: usize) -> Ground;
    /// Whether `unit` is on a hill and `other` is not.
    fn is_above(&self, unit: usize, other: usize) -> bool;
    fn nearest_enemy(&self, unit: usize) -> Option<usize>;
    fn company(&self, unit: usize, within: &Nearness) -> Neighbours;
    /// Visits each standing friend that is side by side with the unit, and `within` of it.
    fn beside(&self, unit: usize, within: Length, visit: impl FnMut(usize));

    /// An enemy in reach, in sight, and in an arc whose half-angle has this tangent: the one that
    /// its commander has picked, or else the nearest.
    fn target(&self, unit: usize, reach: Length, arc: f32) -> Option<Shot>;
    /// Whether a charge with this allowance could get home.
    fn can_charge(&self, unit: usize, target: usize, allowance: Length) -> bool;
    /// The cosine of the angle between a unit's front and its charge at `target`.
    fn slant(&self, _unit: usize, _target: usize) -> f32 {
        1.0
    }

    /// An allowance beyond which more would take a charge no further. It spares the solver
    /// telling such throws apart.
    fn ample(&self, _unit: usize, _target: usize) -> Length {
        Length::MAX
    }

    /// Goes straight for `target`, halting `short` of it. Returns the allowance spent, and whether
    /// it got that far.
    fn charge(
        &mut self,
        unit: usize,
        target: usize,
        allowance: Length,
        short: Length,
    ) -> (Length, bool);
    /// The enemy that the unit's front is up against, if any.
    fn obstacle(&self, _unit: usize) -> Option<usize> {
        None
    }
    /// Gives ground before an enemy.
    fn retire(&mut self, unit: usize, from: Option<usize>, allowance: Length);
    /// Is pushed back, whatever the going.
    fn recoil(&mut self, unit: usize, from: usize, distance: Length) {
        self.retire(unit, Some(from), distance);
    }
    /// Routs, or goes on routing. Returns whether it is still on the field.
    fn flee(&mut self, unit: usize, from: Option<usize>, allowance: Length) -> bool;
    /// Goes after a router.
    fn follow(&mut self, _unit: usize, _router: usize, _allowance: Length) {}
    /// Turns to face an enemy, as far as the allowance goes.
    fn face(&mut self, unit: usize, enemy: usize, allowance: Length);
    /// Turns on the spot to fight an enemy on its flank or rear.
    fn turn_on(&mut self, unit: usize, enemy: usize);
    /// Takes up a new shape, if there is room. A shape within the old one always fits.
    fn reshape(&mut self, unit: usize, footprint: impl FnOnce() -> Footprint) -> bool;
    fn remove(&mut self, unit: usize);
    /// Counts a unit as lost for good. On a table it stays, to be marched off or attacked.
    fn write_off(&mut self, unit: usize) {
        self.remove(unit);
    }

    /// The hundredths of the way that a unit's army has gone to its break point.
    fn strain(&self, _unit: usize) -> i32 {
        0
    }
    /// Whether each side has lost.
    fn beaten(&self) -> [bool; 2];
    fn record(&mut self, unit: usize, unit_stat: UnitStat, count: u32);
}
