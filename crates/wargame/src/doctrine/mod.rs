//! The automatic commanders.
//!
//! They see the table and the figures on it, and nothing that a player could not: no enemy orders,
//! cards or dice. They say what they want in neutral words, and each rule set turns that into its
//! own orders, so far as its command rules allow.

mod battle_plan;
mod deploy;
mod general;
mod posts;
mod settings;
mod stance;
mod tactics;
mod task;

pub use battle_plan::BattlePlan;
pub use deploy::lay_out;
pub use general::General;
use glam::Vec2;
pub use posts::{Post, post};
pub use settings::{Doctrine, Plan};
pub use stance::{ARMS_LENGTH, by_stance};

use crate::army::{Arm, Side, Stance};
use crate::field::{Aspect, Length, Table};

/// What a unit's formation is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Posture {
    /// The one that it fights in; unlimbered, for guns.
    Fighting,
    /// Road column; limbered, for guns.
    Marching,
    Square,
}

/// What a player knows of a unit, his own or the enemy's.
#[derive(Clone, Copy, Debug)]
pub struct UnitView {
    pub arm: Arm,
    /// A unit with a stance of its own keeps to it, whatever the doctrine.
    pub stance: Option<Stance>,
    pub posture: Posture,
    /// A normal move.
    pub pace: Length,
    /// How far off it can count on a charge: 0 if it cannot charge.
    pub charge: Length,
    /// Where an advance halts, to wait for the order to charge.
    pub stand_off: Length,
    /// Where it likes to fire from, and the furthest that it can.
    pub effective: Length,
    pub reach: Length,
    /// It cannot do both in one turn.
    pub moves_or_fires: bool,
    /// Guns that must unlimber to fire.
    pub limbers: bool,
    /// How far they can be moved by hand.
    pub prolonge: Length,
    /// It has a column to march in.
    pub can_march: bool,
    pub can_square: bool,
    /// It can still form square once a charge is declared.
    pub squares_late: bool,
    /// Light horse that shoots and rides off, in place of charging.
    pub harasses: bool,
    /// It fired last turn.
    pub is_firing: bool,
    pub disordered: bool,
    pub shaken: bool,
}

impl UnitView {
    /// Foot that can do nothing: a start for describing others.
    pub const NOTHING: Self = Self {
        arm: Arm::Infantry,
        stance: None,
        posture: Posture::Fighting,
        pace: 0,
        charge: 0,
        stand_off: 0,
        effective: 0,
        reach: 0,
        moves_or_fires: false,
        limbers: false,
        prolonge: 0,
        can_march: false,
        can_square: false,
        squares_late: false,
        harasses: false,
        is_firing: false,
        disordered: false,
        shaken: false,
    };
}

/// What a commander wants of a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Hold,
    Face(usize),
    /// Go towards an enemy, and halt `short` of it.
    Close {
        enemy: usize,
        short: Length,
    },
    Charge(usize),
    March(Vec2),
    /// Follow a friend.
    Support(usize),
    Retire,
    Form(Posture),
}

impl Intent {
    /// Whether an order given for this will do for `wanted`. An advance needs no new order to halt
    /// nearer or further, or to follow its mark as it moves.
    #[inline]
    pub fn serves(self, wanted: Self) -> bool {
        match (self, wanted) {
            (Self::Close { enemy, .. }, Self::Close { enemy: new, .. }) => enemy == new,
            (Self::March(_), Self::March(_)) => true,
            _ => self == wanted,
        }
    }
}

/// An intent, and how much it matters when orders are scarce.
#[derive(Clone, Copy, Debug)]
pub struct RankedIntent {
    pub intent: Intent,
    pub urgency: u8,
}

impl RankedIntent {
    /// Nothing is lost if an order of this urgency is never given.
    pub const IDLE: u8 = 0;
}

/// A rule of thumb for close combat, as a player who knows the rules has.
pub trait ChargeOdds {
    /// The chance, roughly, that `charger` wins if it gets home on this side of `target`.
    fn chance(&self, table: &Table, charger: usize, target: usize, aspect: Aspect) -> f32;
}

/// All that a commander may look at.
pub struct View<'a, J> {
    pub table: &'a Table,
    pub units: &'a [UnitView],
    pub charge_odds: &'a J,
    pub turn: u32,
    pub objectives: &'a [Objective],
}

/// A place that decides the battle at the turn limit.
#[derive(Clone, Copy, Debug)]
pub struct Objective {
    pub at: Vec2,
    pub radius: f32,
    pub holder: Option<Side>,
}
