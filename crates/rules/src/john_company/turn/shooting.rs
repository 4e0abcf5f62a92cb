//! Who fires at whom.

use engine::dice::Dice;
use wargame::field::{Aspect, Field, UnitStat};
use wargame::rulebook::when;

use super::super::aim::Aim;
use super::super::unit::{CHARGING, FIRED, MOVED, Order};
use super::super::words::{Band, Status};
use super::{FightContext, Phase, Play};

impl<F: Field, S: FightContext<F>> Play<'_, F, S> {
    #[inline(always)]
    pub(super) fn can_fire(&self, unit: usize) -> bool {
        let (troop, own) = (&self.troops[unit], &self.units[unit]);
        troop.weapon.is_some()
            && !own.is(FIRED | CHARGING)
            && (troop.guns.is_none() || troop.is_unlimbered(own))
    }

    #[inline]
    pub fn fire_at_will(&mut self, unit: usize, dice: &mut impl Dice) -> Phase {
        let troop = &self.troops[unit];
        let Some(weapon) = troop.weapon.as_ref().filter(|_| !self.context.holds_fire(unit)) else {
            return Phase::Card;
        };
        match self.field.target(
            unit,
            weapon.long,
            self.book.fire.arcs[usize::from(troop.guns.is_some())],
        ) {
            Some(shot) => {
                // Guns traverse, so the whole battery bears anywhere in its arc.
                let bearing = if troop.guns.is_some() { 100 } else { shot.bearing.max(25) };
                self.volley(unit, shot.target, weapon.band(shot.range), bearing, dice);
            }
            None => self.units[unit].ranged_on = 0,
        }
        Phase::Card
    }

    /// The fire of the unit that `attacker` has charged, or has ridden up to in a caracole.
    #[inline]
    pub(super) fn repel(&mut self, attacker: usize, dice: &mut impl Dice) -> Phase {
        let own = self.units[attacker];
        let unit = usize::from(own.target);
        let range = self.field.gap(unit, attacker);
        let able = self.field.stands(unit)
            && self.can_fire(unit)
            && self.units[unit].status >= Status::Shaken;
        if let Some(weapon) = self.troops[unit].weapon.as_ref()
            && able
            && (own.is(CHARGING) || range <= weapon.long)
            && self.field.aspect(unit, attacker) == Aspect::Front
        {
            let band = match own.order {
                Order::Caracole => Band::Long,
                Order::Charge => weapon.band(0),
                _ => weapon.band(range),
            };
            self.volley(unit, attacker, band, 100, dice);
        }
        match own.order {
            _ if !self.field.stands(attacker) => {}
            Order::Caracole => self.ride_off(attacker, unit, dice),
            Order::Charge => return Phase::Confront,
            _ => {}
        }
        Phase::Card
    }

    /// `bearing` is the hundredths of the unit's front that can fire.
    #[inline]
    pub(super) fn volley(
        &mut self,
        unit: usize,
        target: usize,
        band: Band,
        bearing: i32,
        dice: &mut impl Dice,
    ) {
        let (own, enemy) = (self.fighter(unit), self.fighter_against(target, unit));
        let Some(weapon) = &own.troop.weapon else { return };
        let mark = target as u16 + 1;
        let may_bombard = self.book.bombard && own.troop.guns.is_some_and(|guns| guns.may_bombard);
        let aim = Aim {
            band,
            aspect: self.field.aspect(target, unit),
            share: self.book.formations.get(&own.troop.drill, own.unit.formation as usize).firing
                * bearing
                / 100,
            bombarding: own.unit.ranged_on == mark && band == Band::Long && !own.unit.is(MOVED),
        };
        let lost =
            self.book.fire.volley(&own, weapon, &enemy, aim, dice).kept(self.units, unit, target);
        self.units[unit].flags |= FIRED;
        self.units[unit].ranged_on = if may_bombard { mark } else { 0 };
        self.units[target].flags |= when(lost.is_some(), weapon.alarm);
        self.field.record(unit, UnitStat::Fired, 1);
        self.lose(target, lost.unwrap_or(0), unit, dice);
    }
}
