//! One volley or one charge, played for a commander who wants to know its odds.

use engine::dice::Dice;
use wargame::army::Side;
use wargame::doctrine::{Attack, Duel, Duels, Exchange, Intent, Left, Profile};
use wargame::field::{Field, InLane, Length};

use super::battle::Armies;
use super::troop::Troop;
use super::turn::{FightContext, Phase, Play};
use super::unit::{DISORDERED, DONE, Order, Unit};
use super::words::Status;

impl Unit {
    /// Its marks are disorder and, as a detail, the losses that it has yet to test for.
    #[inline(always)]
    pub fn profile(&self, class: u32) -> Profile {
        let marks = u8::from(self.is(DISORDERED)) | self.just_lost.min(3) << 4;
        Profile::new(class, (self.start, self.stands), marks)
    }
}

impl Duels for Armies {
    fn play(&self, duel: &Duel) -> Exchange {
        let troops = Side::BOTH.map(|side| Troop {
            side,
            stance: None,
            ..self.troops[duel.pair[side].unit].clone()
        });
        let start = duel.pair.map(|own| {
            let (troop, Profile { start, stands, marks, .. }) =
                (&self.troops[own.unit], own.profile);
            let flags = DISORDERED * u32::from(marks & 1);
            let formation = troop.formation_for(own.posture);
            Unit {
                stands,
                just_lost: marks >> 4,
                flags,
                formation,
                order: Order::Hold,
                ..Unit::new(troop, start)
            }
        });
        duel.each_way(0, |field: &mut InLane<2>, dice| {
            let context = &mut Duelling(&troops);
            let mut play =
                Play { book: &self.book, troops: &troops, units: &mut { start }, field, context };
            let mut next = Some((Phase::Charges, 0));
            match duel.attack {
                Attack::Charge => play.give(0, Intent::Charge(1)),
                Attack::Volley => {
                    (play.units[0].flags, next) = (start[0].flags | DONE, Some((Phase::Fire, 0)))
                }
            }
            // The target tests for a volley, but its own fire is another duel.
            while let Some((phase, unit)) = next.filter(|&own| own != (Phase::Fire, 1))
                && play.field.beaten() == [false; 2]
            {
                next = play.phase(phase, unit, dice);
            }
            [0, 1].map(|unit| {
                let own = &play.units[unit];
                Left { stands: own.stands, shaken: own.status <= Status::Shaken && unit == 1 }
            })
        })
    }
}

/// The attacker's card comes first, and nobody has an officer or a new order.
struct Duelling<'a>(&'a [Troop; 2]);

impl FightContext<InLane<'_, 2>> for Duelling<'_> {
    fn draw(&mut self, units: &[Unit], _: &InLane<2>, _: &mut impl Dice) -> Option<usize> {
        units.iter().position(|unit| !unit.is(DONE))
    }

    fn leadership(&self, _: usize) -> i32 {
        0
    }

    fn manoeuvre(&mut self, _: &mut InLane<2>, _: usize, _: &Unit, _: Length) -> bool {
        false
    }

    fn answer_charge(
        &mut self,
        field: &InLane<2>,
        units: &[Unit],
        target: usize,
        charger: usize,
        _: &mut impl Dice,
    ) -> Option<Order> {
        self.0[target]
            .counter_charges(&units[target], field.aspect(target, charger))
            .then_some(Order::Charge)
    }

    fn remembers_if_shaken(&self, _: usize) -> bool {
        false
    }
}
