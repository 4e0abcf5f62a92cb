//! What changes in a fight, but for where its units are.

use std::hash::{Hash, Hasher};

use engine::dice::{Dice, Key};
use language::Kind;
use smallvec::SmallVec;

use super::book::Formation;
use super::forces::{Forces, Marks};
use crate::army::Side;
use crate::field::Length;

/// The language numbers its own throws below these.
const DICED_FIELD: Key = Key::new(240);
const FIRST: Key = Key::new(241);

/// What play can change about a unit, besides its marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub stands: u8,
    pub start: u8,
    pub formation: Formation,
    /// An enemy that it is in contact with.
    pub foe: Option<u16>,
    pub turn: ThisTurn,
}

/// What the end of the turn wipes out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThisTurn {
    pub travelled: Length,
    pub lost: u8,
    pub moved: bool,
    /// Its own charge has made contact, and an enemy's has reached it.
    pub charging: bool,
    pub charged: bool,
    pub has_had_go: bool,
    /// A bit for each statistic that has been counted, since none may be counted twice in a turn.
    pub counted: u8,
}

impl Unit {
    pub fn new(stands: u8, formation: Formation) -> Self {
        Self { stands, start: stands, formation, foe: None, turn: ThisTurn::default() }
    }
}

/// Every unit, and every mark.
#[derive(Debug, PartialEq, Eq)]
pub struct Board {
    pub units: SmallVec<[Unit; 2]>,
    pub marks: Marks,
    pub first: Side,
    /// The sides that a procedure has said have lost.
    pub conceded: [bool; 2],
}

/// The solver copies and hashes a board for every way that every step can fall.
impl Clone for Board {
    #[inline(always)]
    fn clone(&self) -> Self {
        let (units, marks) = (SmallVec::from_slice(&self.units), Marks::from_slice(&self.marks));
        Self { units, marks, ..*self }
    }

    /// Both are of one fight.
    #[inline(always)]
    fn clone_from(&mut self, other: &Self) {
        self.units.iter_mut().zip(&other.units).for_each(|(own, other)| *own = *other);
        self.marks.iter_mut().zip(&other.marks).for_each(|(own, other)| *own = *other);
        (self.first, self.conceded) = (other.first, other.conceded);
    }
}

impl Hash for Board {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for Unit { stands, start, turn, .. } in &self.units {
            let flags = [turn.moved, turn.charging, turn.charged, turn.has_had_go].map(u8::from);
            let bytes = [*stands, *start, turn.lost, self.first as u8];
            let all = u32::from_le_bytes(bytes) ^ u32::from_le_bytes(flags) << 7;
            hasher.write_u64(u64::from(all) | (turn.travelled as u64) << 32);
        }
        self.marks.iter().for_each(|word| hasher.write_u64(word ^ word >> 32));
    }
}

impl Board {
    /// With each throw middling.
    pub fn new(forces: &Forces, units: impl Iterator<Item = Unit>) -> Self {
        let marks = forces.marks.clone();
        Self { units: units.collect(), marks, first: Side::Red, conceded: [false; 2] }
    }

    pub fn thrown(mut self, forces: &Forces, dice: &mut impl Dice) -> Self {
        for (number, (held, dist)) in (0..).zip(&forces.diced) {
            held.set(&mut self.marks, dice.roll(DICED_FIELD.of(number), dist).into());
        }
        self.first = Side::BOTH[dice.pick(FIRST, 1 + usize::from(forces.book.tosses))];
        self
    }

    #[inline]
    pub fn end_turn(&mut self) {
        self.units.iter_mut().for_each(|unit| unit.turn = ThisTurn::default());
    }

    /// A unit's formation and marks, for a replay.
    pub fn condition(&self, forces: &Forces, unit: usize) -> String {
        let marks = forces.book.fields.iter().enumerate().filter(|own| own.1.is_mark);
        let marks = marks.filter_map(|(at, field)| {
            let (value, name) =
                (forces.held(unit, at).get(&self.marks), field.name.replace('-', " "));
            match &field.kind {
                _ if value == 0.0 => None,
                Kind::Words(words) => Some(format!("{name} {}", words[value as usize])),
                Kind::Truth => Some(name),
                _ => Some(format!("{name} {value}")),
            }
        });
        let Unit { formation, foe, .. } = self.units[unit];
        let all = [forces.troops[unit].drill.name(formation)].into_iter().chain(marks);
        Vec::from_iter(all.chain(foe.map(|_| "in contact".into()))).join(", ")
    }
}
