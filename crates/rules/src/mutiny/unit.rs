//! What changes about a unit in play.

use std::hash::{Hash, Hasher};

use engine::dice::Dice;
use engine::input::Word;
use wargame::field::Cover;
use wargame::rulebook::{Facts, Marks, facts, when};

use super::troop::Troop;
use super::words::{ABILITY, Formation, Leader, Regular};

facts! {
    UNIT_FACTS {
        FORMATION = "formation": Formation,
        COVER = "cover": Cover,
        LEADER = "leader": Leader,
        REGULAR = "regular",
        PINNED = "pinned",
        MOVED = "moved",
        CHARGING = "charging",
    }
}

/// A `foe` for a unit that is not in contact.
pub(super) const NOBODY: u16 = u16::MAX;

/// What play can change about a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Unit {
    pub marks: Marks,
    pub stands: u8,
    pub start: u8,
    pub formation: Formation,
    pub leader: Leader,
    /// The ends of turns that it must sit through.
    pub pinned: u8,
    /// Hits that have not yet cost a stand, where those are carried.
    pub hits: u8,
    /// An enemy that it is in contact with.
    pub foe: u16,
    pub turn: ThisTurn,
}

/// What the end of the turn wipes out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct ThisTurn {
    pub lost: u8,
    /// Its bases pushed back in the round whose test is still to come.
    pub pushed: u8,
    pub moved: bool,
    /// Its own charge has made contact.
    pub charged_home: bool,
    /// An enemy's charge has reached it.
    pub struck: bool,
    /// Its leader, or one nearby, has fallen.
    pub leader_fell: bool,
}

/// Packed, since the solver hashes a state for every way that every step can fall.
impl Hash for Unit {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { marks, stands, start, formation, leader, pinned, hits, foe, turn } = *self;
        let ThisTurn { lost, pushed, moved, charged_home, struck, leader_fell } = turn;
        let flags = u8::from(moved)
            | u8::from(charged_home) << 1
            | u8::from(struck) << 2
            | u8::from(leader_fell) << 3
            | pinned << 4;
        let kinds = formation as u8 | (leader as u8) << 4;
        let bytes = [stands, start, kinds, flags, hits, lost, pushed, foe as u8];
        hasher.write_u64(u64::from_le_bytes(bytes) ^ u64::from(marks.0) << 28);
    }
}

impl AsMut<Marks> for Unit {
    fn as_mut(&mut self) -> &mut Marks {
        &mut self.marks
    }
}

impl Unit {
    #[inline]
    pub fn muster(number: usize, troop: &Troop, stands: u8, dice: &mut impl Dice) -> Self {
        let leader = Leader::ALL[dice.roll(ABILITY.of(number as u16), &troop.leader) as usize];
        Self::new(stands, troop.formation, leader)
    }

    #[inline]
    pub fn new(stands: u8, formation: Formation, leader: Leader) -> Self {
        Self {
            marks: Marks::default(),
            stands,
            start: stands,
            formation,
            leader,
            pinned: 0,
            hits: 0,
            foe: NOBODY,
            turn: ThisTurn::default(),
        }
    }

    #[inline(always)]
    pub fn in_contact(&self) -> bool {
        self.foe != NOBODY
    }

    /// Whether it may charge or move of its own accord.
    #[inline(always)]
    pub fn is_free(&self) -> bool {
        !self.in_contact() && self.pinned == 0 && !self.turn.moved
    }

    #[inline(always)]
    pub fn end_turn(&mut self) {
        (self.pinned, self.turn) = (self.pinned.saturating_sub(1), ThisTurn::default());
    }

    /// Its formation and state, for a replay.
    pub fn condition(&self, troop: &Troop) -> String {
        let mut words = format!("morale {}, {}", troop.morale, troop.drill.name(self.formation));
        if self.leader != Leader::None {
            words += &format!(", {} leader", self.leader);
        }
        for (holds, word) in [(self.pinned > 0, ", pinned"), (self.in_contact(), ", in contact")] {
            words += if holds { word } else { "" };
        }
        words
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
    pub fn is_led(&self) -> bool {
        self.unit.leader != Leader::None
    }

    #[inline(always)]
    pub fn is_regular(&self) -> bool {
        self.troop.regular == Regular::Yes
            || self.troop.regular == Regular::WhenLed && self.is_led()
    }

    #[inline(always)]
    pub fn facts(&self) -> Facts {
        let unit = &self.unit;
        let state = FORMATION << unit.formation as u32
            | COVER << self.cover as u32
            | LEADER << unit.leader as u32
            | when(self.is_regular(), REGULAR)
            | when(unit.pinned > 0, PINNED)
            | when(unit.turn.moved, MOVED)
            | when(unit.turn.charged_home, CHARGING);
        let (Unit { stands, start, marks, .. }, &Troop { tags, fields, .. }) =
            (self.unit, self.troop);
        Facts { state, tags, stands, start, quality: self.troop.morale as i16, fields, marks }
    }
}
