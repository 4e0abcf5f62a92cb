//! One volley or one charge, played for a commander who wants to know its odds.

use engine::input::Word;
use wargame::army::{Side, Stance};
use wargame::doctrine::{Attack, Duel, Duels, Exchange, Left, Profile};
use wargame::field::{Field, InLane};

use super::super::troop::Troop;
use super::super::turn::Play;
use super::super::unit::Unit;
use super::super::words::{Disorder, Order};
use super::Armies;

const DISORDERED: u8 = 1;
const STATIONARY: u8 = 2;
/// Above those bits is one more than the order, where that is known.
const ORDERS: u8 = 4;

impl Unit {
    /// It leaves the order out, which the enemy cannot see.
    #[inline]
    pub fn profile(&self, class: u32) -> Profile {
        let marks =
            DISORDERED * u8::from(self.is_disordered()) + STATIONARY * u8::from(self.stationary);
        Profile::new(class, (self.start, self.stands), marks)
    }
}

/// The same duel, with the attacker under a known order.
pub(super) fn under(order: Order, mut duel: Duel) -> Duel {
    duel.pair[0].profile.marks += ORDERS * (order as u8 + 1);
    duel
}

impl Duels for Armies {
    /// An attacker is taken to have the order that suits, and a target to be assaulting unless it
    /// is seen to be stationary.
    fn play(&self, duel: &Duel) -> Exchange {
        let troops =
            Side::BOTH.map(|side| Troop { side, ..self.troops[duel.pair[side].unit].clone() });
        let charges = duel.attack == Attack::Charge;
        let start = Side::BOTH.map(|side| {
            let Profile { start, stands, marks, .. } = duel.pair[side].profile;
            let stationary = marks & STATIONARY != 0 && (side == Side::Blue || !charges);
            let stance = match side {
                Side::Red if charges => Stance::Charge,
                Side::Red if !stationary => Stance::Fire,
                Side::Blue if !stationary => Stance::Charge,
                _ => Stance::Hold,
            };
            let known = (marks / ORDERS).checked_sub(1).map(|order| Order::ALL[usize::from(order)]);
            let mut unit =
                Unit::new(stands, known.unwrap_or(Order::for_stance(stance, troops[side].arm)));
            unit.disorder = if marks & DISORDERED != 0 { Disorder::Plain } else { Disorder::None };
            (unit.start, unit.stationary) = (start, stationary);
            unit
        });
        duel.each_way(0, |field: &mut InLane<2>, dice| {
            let play =
                &mut Play { book: &self.book, troops: &troops, units: &mut { start }, field };
            let fights = |unit: usize| charges || unit == 0;
            if charges {
                play.charge(0, 1, duel.range.max(1), dice);
            }
            for side in [Side::Blue, Side::Red] {
                play.test_side((side, Side::Red), &mut [None; 2], fights, dice);
            }
            for unit in (0..2).filter(|&unit| fights(unit)) {
                if let Some(attack) =
                    play.attack(unit).filter(|_| play.field.beaten() == [false; 2])
                {
                    play.strike(unit, attack, dice);
                }
            }
            play.settle(Side::Red, dice);
            [0, 1].map(|unit| {
                let own = &play.units[unit];
                Left { stands: own.stands, shaken: own.disorder > start[unit].disorder }
            })
        })
    }
}
