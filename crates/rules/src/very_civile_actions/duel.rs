//! One volley or one charge, played for a commander who wants to know its odds.

use engine::input::Word;
use wargame::doctrine::{Attack, Duel, Duels, Exchange, Left, Profile};
use wargame::field::{Aspect, Field, InLane, Table};

use super::battle::Armies;
use super::regiment::{Charge, Ranks};
use super::troop::Troop;
use super::turn::Play;
use super::unit::Unit;
use super::words::{Counter, Support};

/// The strength of those who would join a company is reckoned to the nearest so much.
const HELP: i32 = 4;

impl Ranks<'_, Table> {
    /// Its marks are its terror and its captain; its defence, its joiners and whether it has fired.
    #[inline]
    pub fn profile(&self, unit: usize, class: u32) -> Profile {
        let own = &self.units[unit];
        let joiners = self.joiners(Charge { charger: unit, target: unit, aspect: Aspect::Front });
        let help: i32 = joiners.iter().map(|&other| self.strength(other)).sum();
        let marks = own.terror.min(15) | (own.captain as u8 ^ Counter::Average as u8) << 4;
        let has_fired = own.fired && self.troops[unit].weapon.is_some();
        let defence = (((help + HELP / 2) / HELP).min(127) as u8) << 1 | u8::from(has_fired);
        Profile { defence, ..Profile::new(class, (own.start, own.stands), marks) }
    }
}

impl Duels for Armies {
    /// One stand of the right value stands for all who would join the target.
    fn play(&self, duel: &Duel) -> Exchange {
        let ([own, target], help) =
            (duel.pair, i32::from(duel.pair[1].profile.defence >> 1) * HELP);
        let alone = |unit: usize| Troop {
            colonel: None,
            comrades: Default::default(),
            support: Support::Join,
            ..self.troops[unit].clone()
        };
        let mut troops = [own, target, target].map(|own| alone(own.unit));
        troops[1].comrades.push(2);
        troops[2].fight = help;
        let [own, target] = [own, target].map(|own| {
            let Profile { start, stands, marks, defence, .. } = own.profile;
            let (terror, captain) = (
                (marks & 15).min(stands.saturating_sub(1)),
                Counter::ALL[usize::from(marks >> 4 ^ Counter::Average as u8)],
            );
            Unit { start, terror, captain, fired: defence & 1 == 1, ..Unit::new(stands) }
        });
        let start = [own, target, Unit::new(1)];
        duel.each_way(usize::from(help > 0), |field: &mut InLane<3>, dice| {
            let play =
                &mut Play { book: &self.book, troops: &troops, units: &mut { start }, field };
            if duel.attack == Attack::Volley {
                play.fire(0, 1, dice);
            } else if let Some(charge) = play.charge(0, 1, dice) {
                while play.field.stands(0) && play.fire_at_charger(charge, dice) {}
                play.melee(charge, dice);
            }
            [0, 1].map(|unit| {
                let own = &play.units[unit];
                // A stand in terror is out of the fight, but may yet come back.
                let terror = own.terror.saturating_sub(start[unit].terror);
                Left { stands: own.stands.saturating_sub(terror / 2), shaken: terror % 2 == 1 }
            })
        })
    }
}
