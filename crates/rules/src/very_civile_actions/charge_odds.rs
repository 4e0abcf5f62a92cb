//! A commander's rule of thumb for a charge.

use wargame::army::Arm;
use wargame::doctrine::ChargeOdds;
use wargame::field::{Aspect, Field, Table};

use super::book::Book;
use super::regiment::{Charge, Ranks};
use super::troop::Troop;
use super::unit::Unit;
use super::words::Column;

/// Foot that charges gives up its own volley or its sleeves', and a narrow win does less than those
/// would. At the usual `charge_odds` of a half, this asks for five chances in six.
const FOR_LOST_VOLLEYS: f32 = 0.65;

/// Judges a charge from the units as they stand.
pub(super) struct RuleOfThumb<'a> {
    pub book: &'a Book,
    pub troops: &'a [Troop],
    pub units: &'a [Unit],
}

impl ChargeOdds for RuleOfThumb<'_> {
    /// He counts on the target's volley doing its average, and on all its regiment joining.
    fn chance(&self, table: &Table, charger: usize, target: usize, aspect: Aspect) -> f32 {
        let ranks = Ranks { book: self.book, troops: self.troops, units: self.units, field: table };
        let (charge, own, enemy) =
            (Charge { charger, target, aspect }, ranks.fighter(charger), ranks.fighter(target));
        let [mut attack, defence] = ranks.totals(charge, &ranks.joiners(charge));
        if aspect == Aspect::Front && ranks.is_loaded(target) {
            attack -= (self.book.fire.likely_hits(&enemy, &own) * own.troop.fight as f32) as i32;
        }
        let chance =
            self.book.melee.chance([&own, &enemy], aspect, Column::of([attack.max(0), defence]));
        let has_muskets = |&unit: &usize| table.stands(unit) && self.troops[unit].weapon.is_some();
        let gives_up_fire = own.troop.arm == Arm::Infantry
            && (has_muskets(&charger) || own.troop.comrades.iter().any(has_muskets));
        if gives_up_fire { chance * FOR_LOST_VOLLEYS } else { chance }
    }
}
