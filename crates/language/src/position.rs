//! How far a game's program has got, and the values that it will need again.

use std::hash::{Hash, Hasher};

use crate::account::Account;
use crate::code::{Op, ROUNDER, Slot};
use crate::machine::Machine;
use crate::program::Program;
use crate::solve::{packed, unpacked};

/// So many values may take a byte each.
const SMALL: usize = 16;
/// In place of a value that is among the large ones.
const LARGE: i8 = i8::MIN;

/// All that a program keeps between two steps. The default is its beginning.
#[derive(Clone, Debug, Default)]
pub struct Position {
    pub(crate) at: u32,
    /// Of loops, in this turn. It only catches those that do not end, so it is no part of a state.
    laps: u32,
    pub(crate) is_direct: bool,
    /// The values that still matter. A replay keeps every one among the large.
    small: [i8; SMALL],
    large: Vec<u64>,
    /// In a replay, the dice that no line has told of yet.
    pub(crate) account: Option<Box<Account>>,
}

impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.at, self.is_direct, self.small) == (other.at, other.is_direct, other.small)
            && self.large.iter().eq(&other.large)
    }
}

impl Eq for Position {}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.at);
        hasher.write_u128(u128::from_le_bytes(self.small.map(i8::cast_unsigned)));
        self.large.iter().for_each(|bits| hasher.write_u64(*bits));
    }
}

impl Position {
    /// Of one that is not a replay's.
    #[inline(always)]
    pub fn copy(&mut self, other: &Self) {
        (self.at, self.laps, self.is_direct) = (other.at, other.laps, other.is_direct);
        self.small = other.small;
        self.large.clear();
        other.large.iter().for_each(|&bits| self.large.push(bits));
    }

    /// The values that still matter, in the order of their slots.
    #[inline(always)]
    fn values(&self) -> impl Iterator<Item = f64> {
        let mut large = self.large.iter().copied().map(unpacked);
        (0..).map(move |place| match self.small.get(place) {
            Some(&small) if small != LARGE => small.into(),
            _ => large.next().unwrap_or_default(),
        })
    }

    /// A value that still matters; or in a replay, any.
    pub(crate) fn value(&self, program: &Program, slot: Slot) -> f64 {
        if self.large.len() > program.code.slots.len() {
            return unpacked(self.large[usize::from(slot)]);
        }
        let mut all = program.live[self.at as usize].iter().zip(self.values());
        all.find(|own| *own.0 == slot).map_or(0.0, |own| own.1)
    }
}

impl Machine<'_> {
    #[inline]
    pub(crate) fn resume(&mut self, position: &Position) {
        self.laps = position.laps;
        let slots = &mut self.slots[..];
        if self.account.is_some() {
            let all = slots.iter_mut().zip(&position.large);
            return all.for_each(|(slot, &bits)| *slot = unpacked(bits));
        }
        let live = self.program.live[position.at as usize].iter().map(|&slot| usize::from(slot));
        if position.large.is_empty() {
            live.zip(position.small).for_each(|(slot, small)| slots[slot] = small.into());
        } else {
            live.zip(position.values()).for_each(|(slot, value)| slots[slot] = value);
        }
    }

    /// Keeps what matters at the position's address.
    #[inline]
    pub(crate) fn pause(&self, position: &mut Position) {
        let (at, slots) = (position.at as usize, &self.slots[..]);
        let is_new_turn = matches!(self.program.code.ops[at], Op::NextTurn);
        position.laps = if is_new_turn { 0 } else { self.laps };
        position.is_direct &= !is_new_turn;
        position.small = [0; SMALL];
        position.large.clear();
        if self.account.is_some() {
            // The extra value tells it from a position in which every slot matters.
            return position.large.extend(slots.iter().copied().map(packed).chain([0]));
        }
        for (place, &slot) in self.program.live[at].iter().enumerate() {
            let value = slots[usize::from(slot)];
            let small =
                Some((value + ROUNDER).to_bits() as i8).filter(|&own| f64::from(own) == value);
            let small = small.unwrap_or(LARGE);
            if let Some(kept) = position.small.get_mut(place) {
                *kept = small;
            }
            if small == LARGE || place >= SMALL {
                position.large.push(packed(value));
            }
        }
    }
}
