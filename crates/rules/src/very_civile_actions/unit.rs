//! What changes about a company in play.

use engine::input::plural;
use wargame::doctrine::{ARMS_LENGTH, UnitView};
use wargame::field::Cover;
use wargame::rulebook::{Facts, Marks, facts, when};

use super::troop::Troop;
use super::words::Counter;

facts! {
    UNIT_FACTS {
        CAPTAIN = "captain": Counter,
        COVER = "cover": Cover,
        SHAKEN = "shaken",
    }
}

/// What play can change about a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Unit {
    pub marks: Marks,
    pub stands: u8,
    pub start: u8,
    pub terror: u8,
    /// Its own, who gives way while the colonel has the company.
    pub captain: Counter,
    /// This turn.
    pub fired: bool,
    /// It has had its action this turn, or forfeited it by retiring.
    pub acted: bool,
    /// It has fired in support against the charge that is being fought.
    pub fired_in_support: bool,
}

impl AsMut<Marks> for Unit {
    fn as_mut(&mut self) -> &mut Marks {
        &mut self.marks
    }
}

impl Unit {
    #[inline(always)]
    pub fn new(stands: u8) -> Self {
        Self {
            marks: Marks::default(),
            stands,
            start: stands,
            terror: 0,
            captain: Counter::Average,
            fired: false,
            acted: false,
            fired_in_support: false,
        }
    }

    /// The stands that fight and fire: each terror marker stops one.
    #[inline(always)]
    pub fn steady(&self) -> u8 {
        self.stands.saturating_sub(self.terror)
    }

    /// Half its stands are in terror, and it would sooner rally than do anything else.
    #[inline(always)]
    pub fn is_shaken(&self) -> bool {
        self.terror >= self.steady()
    }

    #[inline(always)]
    pub fn end_turn(&mut self) {
        (self.fired, self.acted) = (false, false);
    }

    /// What stances and doctrines know of it.
    #[inline(always)]
    pub fn seen(&self, troop: &Troop) -> UnitView {
        let (effective, reach) =
            troop.weapon.as_ref().map_or((0, 0), |own| (own.short_range, own.reach));
        UnitView {
            arm: troop.arm,
            stance: troop.stance,
            pace: troop.pace,
            charge: troop.charge,
            stand_off: (troop.charge - ARMS_LENGTH).max(ARMS_LENGTH),
            effective: effective.max(ARMS_LENGTH.min(reach)),
            reach,
            disordered: self.is_shaken(),
            shaken: self.is_shaken(),
            ..UnitView::NOTHING
        }
    }

    /// Its officer and state, for a replay.
    pub fn condition(&self, number: usize, troop: &Troop) -> String {
        let rank = if troop.colonel == Some(number) { "colonel" } else { "captain" };
        match self.terror {
            0 => format!("{} {rank}", self.captain),
            terror => format!("{} {rank}, {}", self.captain, plural(terror, "terror marker")),
        }
    }
}

/// A company as a procedure sees it.
#[derive(Clone, Copy)]
pub(super) struct Fighter<'a> {
    pub number: u16,
    pub troop: &'a Troop,
    pub unit: Unit,
    /// Whoever has it now: its own captain, or the colonel.
    pub captain: Counter,
    pub cover: Cover,
}

impl Fighter<'_> {
    #[inline(always)]
    pub fn facts(&self) -> Facts {
        let state = CAPTAIN << self.captain as u32
            | COVER << self.cover as u32
            | when(self.unit.is_shaken(), SHAKEN);
        let (Unit { stands, start, marks, .. }, &Troop { tags, fields, .. }) =
            (self.unit, self.troop);
        Facts { state, tags, stands, start, quality: self.troop.nerve as i16, fields, marks }
    }
}
