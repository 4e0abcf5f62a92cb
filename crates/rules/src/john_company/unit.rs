//! What changes about a unit in play.

use std::hash::{Hash, Hasher};

use engine::input::{plural, words};
use wargame::army::Arm;
use wargame::doctrine::UnitView;
use wargame::field::{Aspect, Cover};
use wargame::rulebook::{Facts, Marks, facts};

use super::test_facts::{CHANGED_ORDER, LOST_CONFRONTATION, UNDER_FIRE, UNDER_GUNS, UNDER_ROCKETS};
use super::troop::Troop;
use super::words::{Formation, Status};

facts! {
    UNIT_FACTS {
        FORMATION = "formation": Formation,
        STATUS = "status": Status,
        COVER = "cover": Cover,
        DISORDERED = "disordered",
        ROUTING = "routing",
        CHARGING = "charging",
        CHARGED = "charged",
        MOVED = "moved",
    }
}

// A unit's flags hold the last five facts, what its next test must allow for, and these.
pub(super) const TESTED: u32 = 1 << 8;
pub(super) const FIRED: u32 = 1 << 9;
/// Its card has been drawn, or would do nothing.
pub(super) const DONE: u32 = 1 << 10;
/// Its last test left it shaken or worse.
pub(super) const SHAKEN: u32 = 1 << 11;
/// It fired last turn, and has stayed put. Only a battle keeps track.
pub(super) const WAS_FIRING: u32 = 1 << 13;
/// Its charge has run into an enemy that it did not mean.
pub(super) const DIVERTED: u32 = 1 << 14;
/// Its charge answers another, and waits for the cards.
pub(super) const COUNTERING: u32 = 1 << 12;

const FLAG_FACTS: u32 = DISORDERED | ROUTING | CHARGING | CHARGED | MOVED;
pub(super) const SINCE_LAST_TEST: u32 =
    UNDER_FIRE | UNDER_GUNS | UNDER_ROCKETS | LOST_CONFRONTATION | CHANGED_ORDER;
/// The facts that the end of a turn wipes out.
pub(super) const FLEETING: u32 = (COVER - STATUS) | MOVED;
pub(super) const LASTING: u32 = DISORDERED | ROUTING | SHAKEN | SINCE_LAST_TEST;

words! {
    /// What a unit has been told to do.
    Order, "order" {
        None = "Without Orders",
        Hold = "Hold",
        Face = "Change Facing",
        Advance = "Advance",
        Support = "Support",
        Retire = "Retire",
        Charge = "Charge",
        Caracole = "Caracole",
        Pursue = "Pursue",
        Deploy = "Deploy",
        FormColumn = "Form Column",
        FormSquare = "Form Square",
        Extend = "Form Skirmish",
        Prolonge = "Prolonge and Fire",
        LimberAndAdvance = "Limber and Advance",
        LimberAndRetire = "Limber and Retire",
        Unlimber = "Unlimber and Fire",
    }
}

/// What play can change about a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Unit {
    pub marks: Marks,
    pub flags: u32,
    pub stands: u8,
    pub start: u8,
    /// Stands lost since its last test.
    pub just_lost: u8,
    pub formation: Formation,
    pub status: Status,
    pub order: Order,
    /// The enemy that it is charging or pursuing.
    pub target: u16,
    /// An enemy that is charging it.
    pub charger: u16,
    /// How much of its charge it has already moved.
    pub run: u16,
    /// In a lane, how far from the enemy its advance halts.
    pub halt: u16,
    /// One more than the enemy that it is bombarding; 0 for none.
    pub ranged_on: u16,
}

/// Packed, since the solver hashes a state for every way that every step can fall.
impl Hash for Unit {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self {
            marks,
            flags,
            stands,
            start,
            just_lost,
            formation,
            status,
            order,
            target,
            charger,
            run,
            halt,
            ranged_on,
        } = *self;
        let kinds = formation as u8 | (status as u8) << 4;
        hasher.write_u64(u64::from_le_bytes([
            stands,
            start,
            just_lost,
            kinds,
            order as u8,
            target as u8,
            charger as u8,
            ranged_on as u8,
        ]));
        hasher.write_u64(
            u64::from(flags ^ marks.0.rotate_left(24)) << 32
                | u64::from(run) << 16
                | u64::from(halt),
        );
    }
}

impl AsMut<Marks> for Unit {
    fn as_mut(&mut self) -> &mut Marks {
        &mut self.marks
    }
}

impl Unit {
    pub fn new(troop: &Troop, stands: u8) -> Self {
        Self {
            marks: Marks::default(),
            flags: 0,
            stands,
            start: stands,
            just_lost: 0,
            formation: troop.formation,
            status: troop.status,
            order: Order::None,
            target: 0,
            charger: 0,
            run: 0,
            halt: 0,
            ranged_on: 0,
        }
    }

    #[inline(always)]
    pub fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flags: u32, on: bool) {
        self.flags = if on { self.flags | flags } else { self.flags & !flags };
    }

    /// With only what a procedure can ask, and a pursuer's order.
    pub fn as_seen_in_a_pursuit(self) -> Self {
        let (order, run) =
            if self.order == Order::Pursue { (self.order, self.run) } else { (Order::None, 0) };
        let flags = self.flags & FLAG_FACTS;
        Self {
            flags,
            order,
            run,
            just_lost: 0,
            target: 0,
            charger: 0,
            halt: 0,
            ranged_on: 0,
            ..self
        }
    }

    /// Its formation and state, for a replay.
    pub fn condition(&self, troop: &Troop) -> String {
        let mut words = match troop.guns {
            Some(_) => {
                let state =
                    if self.formation == Formation::Line { "unlimbered" } else { "limbered" };
                format!("{state}, {}", plural(troop.gun_models(self.stands), "gun model"))
            }
            None => troop.drill.name(self.formation),
        };
        for (flag, word) in [(DISORDERED, ", disordered"), (SHAKEN, ", shaken")] {
            if self.is(flag) && !self.is(ROUTING) {
                words += word;
            }
        }
        words
    }
}

/// A unit as a procedure sees it.
#[derive(Clone, Copy)]
pub(super) struct Fighter<'a> {
    pub number: usize,
    pub troop: &'a Troop,
    pub unit: Unit,
    pub cover: Cover,
}

impl Fighter<'_> {
    /// Guns, squares and regulars in cover stay where they are.
    pub fn may_pursue(&self) -> bool {
        self.troop.guns.is_none()
            && self.unit.formation != Formation::Square
            && (self.cover == Cover::Open || !self.troop.regular)
    }

    #[inline(always)]
    pub fn facts(&self) -> Facts {
        let Unit { formation, status, flags, .. } = self.unit;
        let state =
            FORMATION << formation as u32 | STATUS << status as u32 | COVER << self.cover as u32;
        let (Unit { stands, start, marks, .. }, &Troop { tags, fields, .. }) =
            (self.unit, self.troop);
        Facts {
            state: state | flags & FLAG_FACTS,
            tags,
            stands,
            start,
            quality: self.troop.resolve as i16,
            fields,
            marks,
        }
    }
}

impl Troop {
    #[inline(always)]
    pub fn is_unlimbered(&self, unit: &Unit) -> bool {
        self.guns.is_some() && unit.formation == Formation::Line
    }

    /// Whether it can meet a charge on this side at the gallop.
    #[inline]
    pub fn counter_charges(&self, unit: &Unit, aspect: Aspect) -> bool {
        self.arm == Arm::Cavalry
            && !self.caracole
            && !unit.is(DISORDERED)
            && aspect == Aspect::Front
    }

    #[inline(always)]
    pub fn seen(&self, unit: &Unit) -> UnitView {
        let look = &self.looks[unit.formation as usize];
        UnitView {
            profile: unit.profile(look.profile.class),
            disordered: unit.is(DISORDERED),
            shaken: unit.is(SHAKEN),
            is_firing: unit.is(WAS_FIRING),
            ..*look
        }
    }
}
