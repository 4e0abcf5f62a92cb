//! The odds of a volley or a charge, worked out by playing the rules in force, and remembered.

mod duel;
mod memory;

pub use duel::{Attack, Duel, Duellist, Duels, Exchange, Harm, Left};
pub use memory::OddsMemory;

use super::{Detail, Posture, UnitView};
use crate::army::Side;
use crate::field::{Aspect, Cover, Field, Length, Table};

/// Answers a commander's questions about the units as they now are.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub rules: &'a dyn Duels,
    pub memory: &'a OddsMemory,
    pub units: &'a [UnitView],
}

impl Judge<'_> {
    #[inline(always)]
    pub fn odds(&self, duel: &Duel) -> Exchange {
        Exchange(self.memory.recall(duel.key(), || self.rules.play(duel).0))
    }

    /// A unit as it is, near enough for looking ahead.
    #[inline(always)]
    pub fn duellist(&self, unit: usize) -> Duellist {
        let UnitView { profile, posture, .. } = self.units[unit];
        Duellist { unit, profile: profile.rough(), posture }
    }

    /// Guns are taken to have unlimbered.
    #[inline(always)]
    pub fn volley(&self, [firer, target]: [Duellist; 2], range: Length, cover: Cover) -> Harm {
        let posture =
            if self.units[firer.unit].limbers { Posture::Fighting } else { firer.posture };
        let pair = [Duellist { posture, ..firer }.attacking(), target.attacking()];
        let (attack, aspect, higher) = (Attack::Volley, Aspect::Front, None);
        self.odds(&Duel { attack, range, pair, aspect, cover, higher, is_rough: true }).harm(1)
    }

    /// From half the distance at which it could be declared, on level ground.
    #[inline(always)]
    pub fn charge(&self, [charger, target]: [Duellist; 2], aspect: Aspect, cover: Cover) -> Duel {
        let (pair, range) = ([charger.attacking(), target], self.units[charger.unit].charge / 2);
        Duel { attack: Attack::Charge, range, pair, aspect, cover, higher: None, is_rough: true }
    }

    /// From where the two stand.
    #[inline]
    pub fn charge_on(&self, table: &Table, charger: usize, target: usize) -> Duel {
        let is_rough = self.units[charger].profile.detail != Detail::Fine;
        let pair = [charger, target].map(|unit| match self.duellist(unit) {
            rough if is_rough => rough,
            rough => Duellist { profile: self.units[unit].profile, ..rough },
        });
        let duel =
            self.charge(pair, table.aspect(target, charger), table.cover_from(target, charger));
        let (range, higher) = self.approach(table, charger, target);
        Duel { range, higher, is_rough, ..duel }
    }

    /// A charge's range, which is long or middling, and the side that is higher.
    #[inline]
    fn approach(&self, table: &Table, charger: usize, target: usize) -> (Length, Option<Side>) {
        let most = self.units[charger].charge;
        let is_long = table.gap(charger, target) >= most * 3 / 4;
        let higher = [(Side::Red, charger, target), (Side::Blue, target, charger)]
            .into_iter()
            .find_map(|(side, own, other)| table.is_above(own, other).then_some(side));
        (if is_long { most * 7 / 8 } else { most / 2 }, higher)
    }

    /// Roughly the chance that a charge wins, draws aside: from here, or else once it is within
    /// reach.
    pub fn chance(&self, table: &Table, charger: usize, target: usize) -> f32 {
        let pair = [self.duellist(charger), self.duellist(target)];
        let mut duel =
            self.charge(pair, table.aspect(target, charger), table.cover_from(target, charger));
        if table.gap(charger, target) <= self.units[charger].charge {
            (duel.range, duel.higher) = self.approach(table, charger, target);
        }
        self.odds(&duel).chance()
    }

    /// Whether a unit that is being charged would come off better in square.
    pub fn is_safer_in_square(&self, table: &Table, charger: usize, target: usize) -> bool {
        let duel = self.charge_on(table, charger, target);
        let in_square = Duellist { posture: Posture::Square, ..duel.pair[1] };
        let squared = Duel { pair: [duel.pair[0], in_square], aspect: Aspect::Front, ..duel };
        let [as_it_is, squared] = [duel, squared].map(|duel| self.odds(&duel).chance());
        // A square is slow and has few muskets, so it must do a good deal better.
        squared < as_it_is - 0.25
    }
}
