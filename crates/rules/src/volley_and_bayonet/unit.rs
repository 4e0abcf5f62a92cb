//! What changes about a unit in play.

use wargame::field::{Cover, Length};
use wargame::rulebook::{Facts, Marks, facts, when};

use super::troop::Troop;
use super::words::{Disorder, Order};

facts! {
    UNIT_FACTS {
        ORDER = "order": Order,
        COVER = "cover": Cover,
        DISORDERED = "disordered",
        STATIONARY = "stationary",
    }
}

/// What play can change about a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Unit {
    pub marks: Marks,
    pub stands: u8,
    pub start: u8,
    pub order: Order,
    pub disorder: Disorder,
    pub stationary: bool,
    /// Under Hold Ground, it has moved, pivoted or fought since the end of its side's last turn.
    busy: bool,
    /// Hits that it has taken in this combat phase.
    pub hits: u8,
    /// The enemy that it is in contact with. No contact outlasts a combat phase.
    pub foe: Option<u16>,
    /// How far it has counter-attacked in a lane.
    pub gone: Length,
}

impl AsMut<Marks> for Unit {
    fn as_mut(&mut self) -> &mut Marks {
        &mut self.marks
    }
}

impl Unit {
    #[inline]
    pub fn new(stands: u8, order: Order) -> Self {
        Self {
            marks: Marks::default(),
            stands,
            start: stands,
            order,
            disorder: Disorder::None,
            stationary: false,
            busy: false,
            hits: 0,
            foe: None,
            gone: 0,
        }
    }

    #[inline(always)]
    pub fn foe(&self) -> Option<usize> {
        self.foe.map(usize::from)
    }

    #[inline(always)]
    pub fn is_disordered(&self) -> bool {
        self.disorder != Disorder::None
    }

    #[inline(always)]
    pub fn fall_into_disorder(&mut self) {
        self.disorder = self.disorder.max(Disorder::Plain);
    }

    pub fn obey(&mut self, order: Order) {
        (self.order, self.stationary, self.busy) = (order, false, false);
    }

    /// It has moved or pivoted.
    #[inline(always)]
    pub fn stir(&mut self) {
        self.stationary = false;
        self.fight();
    }

    /// Noted only where it matters, to spare the solver states.
    #[inline(always)]
    pub fn fight(&mut self) {
        self.busy = self.order == Order::HoldGround && !self.stationary;
    }

    /// Ends its side's turn. Returns whether it has had a quiet one under Hold Ground.
    #[inline(always)]
    pub fn rest(&mut self) -> bool {
        !std::mem::take(&mut self.busy) && self.order == Order::HoldGround
    }

    /// Its order and state, for a replay.
    pub fn condition(&self, troop: &Troop) -> String {
        let disorder = ["", ", disordered", ", in lasting disorder"][self.disorder as usize];
        let stationary = if self.stationary { ", stationary" } else { "" };
        format!("morale {}, {}{stationary}{disorder}", troop.morale, self.order)
    }
}

/// A unit as a procedure sees it.
#[derive(Clone, Copy)]
pub(super) struct Fighter<'a> {
    pub number: u16,
    pub troop: &'a Troop,
    pub unit: Unit,
    pub cover: Cover,
}

impl Fighter<'_> {
    #[inline(always)]
    pub fn facts(&self) -> Facts {
        let state = ORDER << self.unit.order as u32
            | COVER << self.cover as u32
            | when(self.unit.is_disordered(), DISORDERED)
            | when(self.unit.stationary, STATIONARY);
        let (Unit { stands, start, marks, .. }, &Troop { tags, fields, .. }) =
            (self.unit, self.troop);
        Facts { state, tags, stands, start, quality: self.troop.morale as i16, fields, marks }
    }
}
