//! Carrying out every order but a charge.

use engine::dice::Dice;
use wargame::field::{Field, Length};

use super::super::reaction::Cell;
use super::super::unit::{CHARGED, DISORDERED, FIRED, MOVED, Order, ROUTING};
use super::super::words::{Formation, Status};
use super::{FightContext, Phase, Play};

impl<F: Field, S: FightContext<F>> Play<'_, F, S> {
    #[inline]
    pub fn obey(&mut self, unit: usize, dice: &mut impl Dice) -> Phase {
        let own = self.units[unit];
        // A move is a limit, not a duty: a unit that is being charged stands to meet it.
        if !own.is(MOVED | CHARGED) && matches!(self.cell(unit), Cell::Go { .. }) {
            match own.order {
                Order::Caracole => return self.caracole(unit, dice),
                Order::Pursue => return self.press_pursuit(unit, dice),
                order => self.carry_out(unit, order, dice),
            }
        }
        let own = &mut self.units[unit];
        if own.is(DISORDERED)
            && !own.is(MOVED | CHARGED)
            && own.status >= Status::Steady
            && own.order != Order::None
        {
            own.set(DISORDERED, false);
            dice.narrate(|| format!("{} stands still and regains its order.", self.name(unit)));
        }
        // It keeps its fire for whoever is charging it.
        if self.units[unit].is(CHARGED) || !self.can_fire(unit) { Phase::Card } else { Phase::Fire }
    }

    #[inline]
    fn carry_out(&mut self, unit: usize, order: Order, dice: &mut impl Dice) {
        let troop = &self.troops[unit];
        let allowance = match order {
            Order::None | Order::Hold | Order::Charge | Order::Caracole | Order::Pursue => return,
            Order::Advance | Order::Support | Order::Retire | Order::Face | Order::Prolonge => {
                self.allowance(unit, None, dice)
            }
            Order::Deploy => return self.form(unit, troop.fighting, dice),
            Order::FormColumn => return self.form(unit, Formation::Column, dice),
            Order::FormSquare => return self.form(unit, Formation::Square, dice),
            Order::Extend => return self.form(unit, Formation::Skirmish, dice),
            Order::Unlimber => {
                let slow = troop.guns.is_some_and(|guns| !guns.fires_on_unlimbering);
                self.units[unit].set(FIRED, slow);
                return self.form(unit, Formation::Line, dice);
            }
            Order::LimberAndAdvance | Order::LimberAndRetire => {
                self.form(unit, Formation::Column, dice);
                let share = troop
                    .guns
                    .filter(|_| self.units[unit].is(MOVED))
                    .map_or(0, |guns| guns.limber_move);
                troop.pace(Formation::Column) * share / 100
            }
        };
        if allowance > 0 && self.context.manoeuvre(self.field, unit, &self.units[unit], allowance) {
            self.units[unit].flags |= MOVED;
            dice.narrate(|| {
                format!(
                    "{} moves, with {} allowed{}.",
                    self.name(unit),
                    self.book.common.measured(allowance),
                    self.whereabouts(unit)
                )
            });
        }
    }

    /// What the Reaction table lets the unit move. A `goal` is an enemy, and how far short of it
    /// the unit will halt: to the solver, all throws that get it there are one.
    #[inline(always)]
    pub(super) fn allowance(
        &self,
        unit: usize,
        goal: Option<(usize, Length)>,
        dice: &mut impl Dice,
    ) -> Length {
        let troop = &self.troops[unit];
        let ample =
            goal.filter(|_| dice.tries_every_way()).map_or(Length::MAX, |(enemy, short)| {
                self.field.ample(unit, enemy).saturating_sub(short)
            });
        self.cell(unit).distance(
            &troop.name,
            unit,
            (troop.pace(self.units[unit].formation), troop.charge_bonus, ample),
            dice,
        )
    }

    /// A change of formation takes the move, and needs room.
    pub(super) fn form(&mut self, unit: usize, formation: Formation, dice: &mut impl Dice) {
        let (troop, own) = (&self.troops[unit], &mut self.units[unit]);
        if !self.book.types[troop.kind].formations.contains(&formation) {
            return;
        }
        let fits = self.field.reshape(unit, || troop.footprint(self.book, formation, own.stands));
        if fits {
            (own.formation, own.flags) = (formation, own.flags | MOVED);
        }
        dice.narrate(|| match (fits, troop.guns, formation) {
            (false, ..) => format!("{} has no room to change formation.", troop.name),
            (true, Some(_), Formation::Line) => format!("{} unlimbers.", troop.name),
            (true, Some(_), _) => format!("{} limbers up.", troop.name),
            (true, None, _) => format!("{} forms {formation}.", troop.name),
        });
    }

    /// Rides into reach and fires. The enemy's reply and the ride back follow.
    fn caracole(&mut self, unit: usize, dice: &mut impl Dice) -> Phase {
        let target = usize::from(self.units[unit].target);
        let Some(weapon) = self.troops[unit].weapon.as_ref().filter(|_| self.field.stands(target))
        else {
            return Phase::Card;
        };
        let short = weapon.close.max(100);
        let allowance = self.allowance(unit, Some((target, short)), dice);
        self.field.charge(unit, target, allowance, short);
        self.units[unit].flags |= MOVED;
        let range = self.field.gap(unit, target);
        dice.narrate(|| {
            format!("{} rides in to {}.", self.name(unit), self.book.common.measured(range))
        });
        if range > weapon.long || !self.can_fire(unit) {
            return Phase::Card;
        }
        // Horse comes to one range from many, so the solver takes its fire as a step by itself.
        if dice.tries_every_way() {
            Phase::ChargeHome
        } else {
            self.fire_from_the_saddle(unit, dice)
        }
    }

    pub(super) fn fire_from_the_saddle(&mut self, unit: usize, dice: &mut impl Dice) -> Phase {
        let target = usize::from(self.units[unit].target);
        if let Some(weapon) = &self.troops[unit].weapon {
            self.volley(unit, target, weapon.band(self.field.gap(unit, target)), 100, dice);
        }
        Phase::Repel
    }

    pub(super) fn ride_off(&mut self, unit: usize, from: usize, dice: &mut impl Dice) {
        let distance = self.troops[unit].pace(self.units[unit].formation)
            * self.book.movement.caracole_retire
            / 100;
        dice.narrate(|| {
            format!(
                "{} wheels away and retires {}.",
                self.name(unit),
                self.book.common.measured(distance)
            )
        });
        self.field.retire(unit, Some(from), distance);
    }

    /// A pursuit that began in an earlier turn.
    fn press_pursuit(&mut self, unit: usize, dice: &mut impl Dice) -> Phase {
        let target = usize::from(self.units[unit].target);
        self.units[unit].order = Order::None;
        if self.units[target].is(ROUTING) && self.gives_chase(unit, dice) {
            self.pursue(unit, target, self.field.gap(unit, target), dice);
        }
        Phase::Card
    }

    fn whereabouts(&self, unit: usize) -> String {
        let gap = |enemy| self.book.common.measured(self.field.gap(unit, enemy));
        let enemy = self.field.nearest_enemy(unit);
        enemy.map_or(String::new(), |enemy| {
            format!(", and is {} from {}", gap(enemy), self.name(enemy))
        })
    }
}
