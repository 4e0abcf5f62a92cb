//! How far a game's program has got, and the values that it will need again.

use std::hash::{Hash, Hasher};

use crate::account::Account;
use crate::code::{Address, Op};
use crate::machine::Machine;
use crate::solve::{Packed, packed, unpacked};

/// All that a program keeps between two steps. The default is its beginning.
#[derive(Clone, Debug, Default)]
pub struct Position {
    pub(crate) at: u32,
    /// Of loops, in this turn. It only catches those that do not end, so it is no part of a state.
    laps: u32,
    /// In a replay every slot, and else only those that still matter.
    pub(crate) values: Packed,
    /// In a replay, the dice that no line has told of yet.
    pub(crate) account: Option<Box<Account>>,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at && self.values == other.values
    }
}

impl Eq for Position {}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.at);
        self.values.iter().for_each(|bits| hasher.write_u64(*bits));
    }
}

impl Machine<'_> {
    /// Takes up a position, and returns its address.
    #[inline]
    pub(crate) fn resume(&mut self, position: &Position) -> Address {
        self.laps = position.laps;
        if self.account.is_some() {
            let values = position.values.iter().map(|&bits| unpacked(bits));
            self.slots.iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
        } else {
            self.unpack(position.at as usize, &position.values);
        }
        position.at as usize
    }

    #[inline]
    pub(crate) fn position(&self, at: Address) -> Position {
        let values = match self.account {
            None => self.pack(at),
            // The extra value tells it from a position in which every slot matters.
            Some(_) => self.slots.iter().map(|&value| packed(value)).chain([0]).collect(),
        };
        let laps = if matches!(self.program.code.ops[at], Op::NextTurn) { 0 } else { self.laps };
        Position { at: at as u32, laps, values, account: None }
    }
}
