//! A commander's rule of thumb for a charge.

use super::book::Book;
use super::regiment::{Charge, Ranks};
use super::troop::Troop;
use super::unit::Unit;
use super::words::Column;
use crate::doctrine::Judge;
use crate::field::{Aspect, Table};

pub(super) struct Odds<'a> {
    pub book: &'a Book,
    pub troops: &'a [Troop],
    pub units: &'a [Unit],
}

impl Judge for Odds<'_> {
    /// He counts on the target's volley doing its average, and on all its regiment joining.
    fn chance(&self, table: &Table, charger: usize, target: usize, aspect: Aspect) -> f32 {
        let ranks = Ranks { book: self.book, troops: self.troops, units: self.units, field: table };
        let (charge, own, enemy) =
            (Charge { charger, target, aspect }, ranks.fighter(charger), ranks.fighter(target));
        let [mut attack, defence] = ranks.totals(charge, &ranks.joiners(charge));
        if aspect == Aspect::Front && ranks.is_loaded(target) {
            attack -= (self.book.fire.likely_hits(&enemy, &own) * own.troop.fight as f32) as i32;
        }
        self.book.melee.chance([&own, &enemy], aspect, Column::of([attack.max(0), defence]))
    }
}
