//! The roster, which never changes in play: units, officers and the chain of command.

mod caption;
mod cell;
mod command;
mod csv;
mod fill;
mod header;
mod headings;
mod list;
mod list_words;
mod markdown;
mod multiplier;
mod one_army;
mod rank;
mod roster;
mod row;
mod row_kind;
mod select;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod unknown_column;
mod workbook;
mod workbook_info;

use std::ops::{Index, IndexMut};

pub use cell::{is_ditto, is_error};
pub use command::Command;
pub use csv::lines as csv_lines;
use engine::input::words;
pub use header::NO_LIST;
pub use list::{is_table, read_list, read_rows};
pub use list_words::{Columns, ListWords};
pub use markdown::{Block, blocks as markdown_blocks};
pub use rank::{LowestCommand, Rank};
pub use roster::{Roster, Unit};
pub use row::Row;

/// The most stands in a unit.
pub const MOST_STANDS: u8 = 200;

words! {
    /// One of the two armies.
    Side, "side" { Red = "red", Blue = "blue" }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    #[inline(always)]
    pub fn other(self) -> Self {
        if self == Self::Red { Self::Blue } else { Self::Red }
    }

    /// 1 for red, which advances up the table, and -1 for blue.
    #[inline(always)]
    pub fn sign(self) -> i32 {
        1 - 2 * self as i32
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

words! {
    /// Foot, horse or guns.
    Arm, "arm" { Infantry = "infantry", Cavalry = "cavalry", Artillery = "artillery" }
}

words! {
    /// What a unit does when nobody plays it.
    Stance, "stance" { Charge = "charge", Fire = "fire", Hold = "hold" }
}
