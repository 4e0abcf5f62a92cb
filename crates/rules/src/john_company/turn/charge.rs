//! A charge, from its declaration to the pursuit.

use engine::dice::Dice;
use wargame::army::Side;
use wargame::doctrine::ARMS_LENGTH;
use wargame::field::{Field, Length, UnitStat};

use super::super::confrontation::Meeting;
use super::super::test_facts::{CHANGED_ORDER, LOST_CONFRONTATION};
use super::super::unit::{
    CHARGED, CHARGING, COUNTERING, DISORDERED, DIVERTED, DONE, MOVED, Order, ROUTING, TESTED,
};
use super::super::words::{Setback, Why};
use super::{FightContext, Phase, Play};

impl<F: Field, S: FightContext<F>> Play<'_, F, S> {
    #[inline]
    pub(super) fn declare_charges(&mut self, dice: &mut impl Dice) -> Phase {
        let mut charging = [false; 2];
        for unit in 0..self.troops.len() {
            if self.units[unit].order == Order::Charge && self.field.stands(unit) {
                self.begin_charge(unit, usize::from(self.units[unit].target), dice);
                charging[self.troops[unit].side] = true;
            }
        }
        // The text moves them all at once; a coin keeps either side from always going first.
        let first = match charging {
            [false, false] => return Phase::Card,
            [true, true] => Side::BOTH[dice.pick(Why::FirstToCharge.key(), 2)],
            _ => Side::Red,
        };
        for side in [first, first.other()] {
            for unit in 0..self.troops.len() {
                if self.units[unit].is(CHARGING)
                    && self.troops[unit].side == side
                    && !self.units[unit].is(COUNTERING)
                {
                    self.launch(unit, dice);
                }
            }
        }
        Phase::Card
    }

    fn aim_charge(&mut self, unit: usize, target: usize) {
        let own = &mut self.units[unit];
        (own.order, own.target, own.flags) = (Order::Charge, target as u16, own.flags | CHARGING);
        self.units[target].flags |= CHARGED;
        self.units[target].charger = unit as u16;
    }

    fn begin_charge(&mut self, unit: usize, target: usize, dice: &mut impl Dice) {
        self.aim_charge(unit, target);
        self.field.record(unit, UnitStat::Charged, 1);
        dice.narrate(|| {
            let gap = self.book.common.measured(self.field.gap(unit, target));
            format!("{} declares a charge on {}, {gap} away.", self.name(unit), self.name(target))
        });
    }

    /// Its target is no longer charged, unless another is charging it too.
    #[inline]
    pub(super) fn end_charge(&mut self, unit: usize) {
        let own = &mut self.units[unit];
        if !own.is(CHARGING) {
            return;
        }
        let target = own.target;
        (own.flags, own.order, own.run) = (own.flags & !CHARGING, Order::None, 0);
        let other =
            self.units.iter().position(|other| other.is(CHARGING) && other.target == target);
        let target = &mut self.units[usize::from(target)];
        target.set(CHARGED, other.is_some());
        target.charger = other.unwrap_or(0) as u16;
    }

    /// The test, the first part of the move, and the target's answer.
    fn launch(&mut self, unit: usize, dice: &mut impl Dice) {
        self.react(unit, 0, dice);
        let (troop, own) = (&self.troops[unit], self.units[unit]);
        let target = usize::from(own.target);
        if !own.is(CHARGING) || !self.field.stands(target) {
            return;
        }
        let pace = troop.pace(own.formation);
        let allowed = pace.min(self.cell(unit).least(pace, troop.charge_bonus));
        self.units[unit].run =
            self.field.charge(unit, target, allowed, troop.charge_bonus).0 as u16;
        self.units[unit].flags |= MOVED;
        dice.narrate(|| {
            format!(
                "{} comes on to {}.",
                troop.name,
                self.book.common.measured(self.field.gap(unit, target))
            )
        });

        let answered = self.units[target].is(CHARGING | TESTED)
            || self.units[target].order == Order::FormSquare;
        let answer = if answered {
            None
        } else {
            self.context.answer_charge(self.field, self.units, target, unit, dice)
        };
        if let Some(order) = answer {
            dice.narrate(|| format!("{} changes its order to {order}.", self.name(target)));
            self.units[target].order = order;
            self.units[target].flags |= CHANGED_ORDER;
            if order == Order::Charge {
                self.begin_charge(target, unit, dice);
                self.units[target].flags |= COUNTERING;
            }
        }
    }

    /// The charger's card is drawn, so its target must test now if it has not yet.
    #[inline]
    pub(super) fn bear_down(&mut self, unit: usize, dice: &mut impl Dice) -> Phase {
        let target = usize::from(self.units[unit].target);
        if self.field.stands(target) {
            self.units[target].charger = unit as u16;
            self.react(target, 0, dice);
        }
        if self.units[unit].is(CHARGING) && self.field.stands(target) {
            return Phase::ChargeHome;
        }
        self.end_charge(unit);
        Phase::Card
    }

    #[inline]
    pub(super) fn charge_home(&mut self, unit: usize, dice: &mut impl Dice) -> Phase {
        let own = self.units[unit];
        let target = usize::from(own.target);
        let diverted = own.is(DIVERTED);
        let left = if diverted {
            ARMS_LENGTH
        } else {
            let run = Length::from(own.run);
            (self.allowance(unit, Some((target, -run)), dice) - run).max(0)
        };
        let (spent, home) = self.field.charge(unit, target, left, 0);
        (self.units[unit].flags, self.units[unit].run) = (own.flags | MOVED, 0);
        if !home
            && !diverted
            && let Some(enemy) = self.field.obstacle(unit)
        {
            dice.narrate(|| format!("{} runs into {}.", self.name(unit), self.name(enemy)));
            self.end_charge(unit);
            self.aim_charge(unit, enemy);
            self.units[unit].flags |= DIVERTED;
            return Phase::Act;
        }
        dice.narrate(|| {
            let is_blocked = spent + 10 < left;
            let [left, gap] = [left, self.field.gap(unit, target)]
                .map(|length| self.book.common.measured(length));
            let verdict = if home {
                "gets home".into()
            } else {
                format!(
                    "ends {gap} short{}",
                    if is_blocked { ", with its way blocked" } else { "" }
                )
            };
            format!("{} has {left} of its charge left, and {verdict}.", self.name(unit))
        });
        if !home {
            self.end_charge(unit);
        }
        Phase::Repel
    }

    /// One round. After a tie another follows at once, so no melee outlasts its card.
    pub(super) fn confront(&mut self, unit: usize, dice: &mut impl Dice) -> Phase {
        let target = usize::from(self.units[unit].target);
        let pair = [unit, target];
        let uphill = [self.field.is_above(unit, target), self.field.is_above(target, unit)];
        let meeting = Meeting { aspect: self.field.aspect(target, unit), uphill };
        self.units[target].flags |= DONE;
        // A unit that is caught while charging someone else has no impetus here.
        if usize::from(self.units[target].target) != unit {
            self.end_charge(target);
        }
        let rules = &self.book.confrontation;
        let verdict = rules
            .round(
                [&self.fighter_against(unit, target), &self.fighter_against(target, unit)],
                meeting,
                dice,
            )
            .kept(self.units, unit, target);
        pair.into_iter().for_each(|either| self.end_charge(either));
        self.lose(unit, verdict.stands[0], target, dice);
        self.lose(target, verdict.stands[1], unit, dice);
        if let Some(setback) = verdict.setback {
            let (winner, loser) = if verdict.grade > 0 { (unit, target) } else { (target, unit) };
            self.beat(winner, loser, setback, dice);
            return Phase::Card;
        }
        if pair.iter().all(|&either| self.field.stands(either)) {
            Phase::Confront
        } else {
            Phase::Card
        }
    }

    fn beat(&mut self, winner: usize, loser: usize, setback: Setback, dice: &mut impl Dice) {
        if !self.field.stands(loser) {
            return;
        }
        // A chart can cost the winner its last stand, and then nobody takes the guns or pursues.
        let survives = self.field.stands(winner);
        let overrun = survives
            && self.book.confrontation.guns_overrun
            && self.troops[loser].is_unlimbered(&self.units[loser]);
        let setback = if overrun { Setback::Rout } else { setback };
        let own = &mut self.units[loser];
        own.flags |= LOST_CONFRONTATION;
        if setback == Setback::Rout && survives {
            (own.flags, own.charger) = (own.flags | CHARGED, winner as u16);
        }
        self.go_back(loser, setback, survives.then_some(winner), dice);
    }

    pub(super) fn gives_chase(&mut self, unit: usize, dice: &mut impl Dice) -> bool {
        self.end_charge(unit);
        self.units[unit].flags |= DONE;
        let own = self.fighter(unit);
        own.may_pursue()
            && self.field.stands(unit)
            && !self.book.confrontation.breaks_off(&own, dice).kept(self.units, unit, None)
    }

    pub(super) fn pursue(
        &mut self,
        unit: usize,
        router: usize,
        ahead: Length,
        dice: &mut impl Dice,
    ) {
        let pair = [&self.fighter(unit), &self.fighter(router)];
        let (distance, taken) =
            self.book.confrontation.pursuit(pair, ahead, dice).kept(self.units, unit, router);
        let chases_on = F::KEEPS_ROUTERS && self.units[router].is(ROUTING);
        if chases_on {
            self.field.follow(unit, router, distance);
        }
        self.lose(router, taken, unit, dice);
        let own = &mut self.units[unit];
        (own.flags, own.target) = (own.flags | DISORDERED | MOVED, router as u16);
        own.order = if chases_on { Order::Pursue } else { Order::None };
    }
}
