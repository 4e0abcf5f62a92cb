//! What a player knows of a unit, his own or the enemy's.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::army::{Arm, Stance};
use crate::field::Length;

/// What a unit's formation is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Posture {
    /// The one that it usually fights in; unlimbered, for guns.
    Fighting,
    /// Column; limbered, for guns.
    Marching,
    Square,
    Skirmish,
}

/// The postures that a unit can take up, besides `Fighting`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Postures(u8);

impl Postures {
    pub fn that(can_take: impl Fn(Posture) -> bool) -> Self {
        let others = [Posture::Marching, Posture::Square, Posture::Skirmish];
        Self(others.into_iter().map(|posture| u8::from(can_take(posture)) << posture as u8).sum())
    }

    #[inline(always)]
    pub fn has(self, posture: Posture) -> bool {
        self.0 >> posture as u8 & 1 == 1
    }
}

/// All about a unit that its odds depend on. Units that are alike in this share their odds.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// Stands for all that never changes about it.
    pub class: u32,
    pub start: u8,
    /// What is left, to the nearest eighth of a large unit.
    pub stands: u8,
    /// The rest of its state, packed as its rule set pleases. The top four bits are for details
    /// that can be left out when looking ahead.
    pub marks: u8,
    /// The same for what matters only when it is charged.
    pub defence: u8,
    pub detail: Detail,
}

/// How finely a unit's odds are worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Fine,
    /// Even a charge that is about to be made is judged roughly, since its rules are slow to play.
    Rough,
    /// The same, and they never ask what size it was at first.
    Sizeless,
}

impl Profile {
    pub fn class(troop: impl Hash) -> u32 {
        (FxBuildHasher.hash_one(troop).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }

    /// With a large unit's losses to the nearest quarter, and its size to the nearest two stands.
    #[inline]
    pub(super) fn rough(self) -> Self {
        let marks = self.marks & 0x0f;
        if self.detail == Detail::Sizeless {
            // 1, 2, 4, 6, 8, 12, 16 and so on.
            let step = if self.stands < 3 { 1 } else { (1 << self.stands.ilog2() >> 1).max(2) };
            let stands = if self.stands == 3 { 4 } else { self.stands / step * step };
            return Self { start: stands, stands, marks, ..self };
        }
        if self.start <= 5 {
            return Self { marks, ..self };
        }
        let (start, left) = (u32::from(self.start), u32::from(self.stands));
        let size = if start < 8 { start } else { start + start % 2 };
        let stands = (((8 * left + start) / (2 * start)).max(1) * size).div_ceil(4) as u8;
        Self { start: size as u8, stands, marks, ..self }
    }

    #[inline(always)]
    pub fn new(class: u32, (start, left): (u8, u8), marks: u8) -> Self {
        let stands = if start <= 8 || left == start {
            left
        } else {
            let (start, left) = (u32::from(start), u32::from(left));
            ((((16 * left + start) / (2 * start)).max(1) * start + 4) / 8) as u8
        };
        Self { class, start, stands, marks, defence: 0, detail: Detail::Fine }
    }
}

/// A unit's powers and state, in words that all rules share.
#[derive(Clone, Copy, Debug)]
pub struct UnitView {
    pub arm: Arm,
    pub profile: Profile,
    /// A unit with a stance of its own keeps to it, whatever the doctrine.
    pub stance: Option<Stance>,
    pub posture: Posture,
    pub postures: Postures,
    /// Its list gives it a formation.
    pub keeps_formation: bool,
    /// A normal move.
    pub pace: Length,
    /// How far it could get this turn, limbering first if it must.
    pub march: Length,
    /// How far off it can count on a charge: 0 if it cannot charge.
    pub charge: Length,
    /// Where an advance halts, to wait for the order to charge.
    pub stand_off: Length,
    /// Its shortest band of range, where it likes to fire from, and the furthest that it can.
    pub close: Length,
    pub effective: Length,
    pub reach: Length,
    /// The tangent of half its arc of fire.
    pub arc: f32,
    /// It cannot do both in one turn.
    pub moves_or_fires: bool,
    /// Guns that must unlimber to fire.
    pub limbers: bool,
    /// How far they can be moved by hand.
    pub prolonge: Length,
    /// It can still form square once a charge is declared.
    pub squares_late: bool,
    /// Light horse that shoots and rides off, in place of charging.
    pub harasses: bool,
    /// It fired last turn.
    pub is_firing: bool,
    /// It is locked in a melee, and can neither fire nor be fired on.
    pub in_melee: bool,
    /// Its ground dictates its formation.
    pub in_street: bool,
    pub disordered: bool,
    pub shaken: bool,
}

impl UnitView {
    /// Foot that can do nothing: a start for describing others.
    pub const NOTHING: Self = Self {
        arm: Arm::Infantry,
        profile: Profile {
            class: 0,
            start: 0,
            stands: 0,
            marks: 0,
            defence: 0,
            detail: Detail::Fine,
        },
        stance: None,
        posture: Posture::Fighting,
        postures: Postures(0),
        keeps_formation: false,
        pace: 0,
        march: 0,
        charge: 0,
        stand_off: 0,
        close: 0,
        effective: 0,
        reach: 0,
        arc: 0.0,
        moves_or_fires: false,
        limbers: false,
        prolonge: 0,
        squares_late: false,
        harasses: false,
        is_firing: false,
        in_melee: false,
        in_street: false,
        disordered: false,
        shaken: false,
    };

    /// An enemy this close is the unit's own business, whatever the line is doing.
    #[inline]
    pub(super) fn at_hand(&self) -> Length {
        self.charge.max(self.pace) + self.pace / 2
    }

    /// Whether a style sends it to its station, with its enemy so far off.
    #[inline]
    pub(super) fn keeps_station(&self, gap: Length) -> bool {
        gap > self.at_hand() && !self.disordered
    }
}
