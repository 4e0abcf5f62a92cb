//! The turn from the declaring of charges onwards, on any field.
//!
//! Each phase is a few throws, so that the solver can take them one at a time.

mod card;
mod charge;
mod moves;
mod shooting;

use engine::dice::Dice;
use wargame::army::Stance;
use wargame::doctrine::{Intent, Posture};
use wargame::field::{Aspect, Field, Length, UnitStat};
use wargame::mechanics::loss_in_words;

use super::book::Book;
use super::troop::Troop;
use super::unit::{CHARGING, DONE, Fighter, LASTING, Order, ROUTING, SHAKEN, TESTED, Unit};
use super::words::Status;

/// What differs between an engagement and a battle, apart from the field.
pub(super) trait FightContext<F> {
    /// Whether it is one unit against one, and played in steps.
    const ENDS_AT_A_ROUT: bool = false;

    /// The next unit card, of those that can still do something.
    fn draw(&mut self, units: &[Unit], field: &F, dice: &mut impl Dice) -> Option<usize>;
    /// Of an officer in contact with the unit.
    fn leadership(&self, unit: usize) -> i32;
    /// Moves a unit where its order means it to go. Returns whether it moved.
    fn manoeuvre(&mut self, field: &mut F, unit: usize, own: &Unit, allowance: Length) -> bool;
    /// The order to which a charged unit changes, if any.
    fn answer_charge(
        &mut self,
        field: &F,
        units: &[Unit],
        target: usize,
        charger: usize,
        dice: &mut impl Dice,
    ) -> Option<Order>;
    /// The unit has lost stands, or is gone.
    fn endanger_officer(&mut self, _unit: usize, _dice: &mut impl Dice) {}
    fn rally(&mut self, _field: &mut F, _unit: usize) {}
    fn holds_fire(&self, _unit: usize) -> bool {
        false
    }
    /// Whether anything will ask next turn if a unit was shaken in this one.
    fn remembers_if_shaken(&self, unit: usize) -> bool;
}

/// In the order that they come. The unit whose card it is goes with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Charges,
    Card,
    /// A unit moves; or if it is charging, its target tests.
    Act,
    Fire,
    /// Or for the solver, a caracole fires.
    ChargeHome,
    /// The target of a charge or of a caracole fires back.
    Repel,
    Confront,
    /// Only the solver takes this as a phase.
    LastPursuit,
}

impl Phase {
    pub const ALL: [Self; 8] = [
        Self::Charges,
        Self::Card,
        Self::Act,
        Self::Fire,
        Self::ChargeHome,
        Self::Repel,
        Self::Confront,
        Self::LastPursuit,
    ];
}

/// The units and their field, while a turn is played on them.
pub(super) struct Play<'a, F, S> {
    pub book: &'a Book,
    pub troops: &'a [Troop],
    pub units: &'a mut [Unit],
    pub field: &'a mut F,
    pub context: &'a mut S,
}

impl<'a, F: Field, S: FightContext<F>> Play<'a, F, S> {
    /// Plays one phase for `unit`. Returns the next, or `None` when the cards have run out.
    #[inline(always)]
    pub fn phase(
        &mut self,
        phase: Phase,
        unit: usize,
        dice: &mut impl Dice,
    ) -> Option<(Phase, usize)> {
        let next = match phase {
            Phase::Charges => self.declare_charges(dice),
            Phase::Card => {
                let unit = self.context.draw(self.units, self.field, dice)?;
                return Some((self.card(unit, dice), unit));
            }
            Phase::Act if self.units[unit].is(CHARGING) => self.bear_down(unit, dice),
            Phase::Act => self.obey(unit, dice),
            Phase::Fire => self.fire_at_will(unit, dice),
            Phase::ChargeHome if self.units[unit].order == Order::Caracole => {
                self.fire_from_the_saddle(unit, dice)
            }
            Phase::ChargeHome => self.charge_home(unit, dice),
            Phase::Repel => self.repel(unit, dice),
            Phase::Confront => self.confront(unit, dice),
            Phase::LastPursuit => self.last_pursuit(unit, dice),
        };
        Some((next, unit))
    }

    /// Clears what only mattered in this turn.
    #[inline]
    pub fn end_turn(&mut self, unit: usize) {
        let own = &mut self.units[unit];
        if own.is(TESTED) && self.context.remembers_if_shaken(unit) {
            own.set(SHAKEN, own.status <= Status::Shaken);
        }
        let order = if self.book.command.continues(own.order) { own.order } else { Order::None };
        let status = self.troops[unit].status;
        *own = Unit { flags: own.flags & LASTING, status, order, charger: 0, run: 0, ..*own };
    }

    /// Gives a unit the order that will do what is intended.
    #[inline]
    pub fn give(&mut self, unit: usize, intent: Intent) {
        let (troop, own) = (&self.troops[unit], &self.units[unit]);
        let unlimbered = troop.is_unlimbered(own);
        let can_prolonge = troop.guns.is_some_and(|guns| guns.prolonge > 0);
        let order = match intent {
            Intent::Hold => Order::Hold,
            Intent::Charge(enemy) => {
                let exposed =
                    self.field.aspect(enemy, unit) != Aspect::Front || self.units[enemy].is(SHAKEN);
                let skirmishes = troop.caracole && (!exposed || troop.stance == Some(Stance::Fire));
                self.units[unit].target = enemy as u16;
                if skirmishes { Order::Caracole } else { Order::Charge }
            }
            Intent::Retire(_) if unlimbered => Order::LimberAndRetire,
            Intent::Retire(_) => Order::Retire,
            Intent::Form(Posture::Skirmish) => Order::Extend,
            Intent::Form(Posture::Square) => Order::FormSquare,
            Intent::Form(Posture::Fighting) if troop.guns.is_some() => Order::Unlimber,
            Intent::Form(Posture::Fighting) => Order::Deploy,
            Intent::Form(Posture::Marching) if troop.guns.is_none() => Order::FormColumn,
            Intent::Face(_) | Intent::Close { .. } if unlimbered && can_prolonge => Order::Prolonge,
            Intent::Form(Posture::Marching) => Order::LimberAndAdvance,
            _ if unlimbered => Order::LimberAndAdvance,
            Intent::Face(_) => Order::Face,
            Intent::Support(_) => Order::Support,
            Intent::Close { .. } | Intent::Advance { .. } | Intent::March(_) => Order::Advance,
        };
        self.units[unit].order = order;
    }

    #[inline(always)]
    fn fighter(&self, number: usize) -> Fighter<'a> {
        Fighter {
            number,
            troop: &self.troops[number],
            unit: self.units[number],
            cover: self.field.cover(number),
        }
    }

    /// With the cover that it has against this enemy.
    #[inline(always)]
    fn fighter_against(&self, unit: usize, enemy: usize) -> Fighter<'a> {
        Fighter { cover: self.field.cover_from(unit, enemy), ..self.fighter(unit) }
    }

    fn name(&self, unit: usize) -> &'a str {
        &self.troops[unit].name
    }

    #[inline]
    fn lose(&mut self, unit: usize, stands: u8, by: usize, dice: &mut impl Dice) {
        let own = &mut self.units[unit];
        let stands = stands.min(own.stands);
        if stands == 0 {
            return;
        }
        own.stands -= stands;
        own.just_lost += stands;
        let Unit { stands: left, formation, .. } = *own;
        self.field.record(unit, UnitStat::Lost, u32::from(stands));
        self.field.record(by, UnitStat::Inflicted, u32::from(stands));
        dice.narrate(|| loss_in_words(self.name(unit), stands, left));
        self.context.endanger_officer(unit, dice);
        if left == 0 {
            self.remove(unit);
        } else {
            self.field.reshape(unit, || self.troops[unit].footprint(self.book, formation, left));
        }
    }

    fn remove(&mut self, unit: usize) {
        self.end_charge(unit);
        self.field.remove(unit);
        self.units[unit].flags = self.units[unit].flags & !ROUTING | DONE;
    }
}
