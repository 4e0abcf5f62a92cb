//! One volley or one charge, played for a commander who wants to know its odds.

use wargame::doctrine::{Attack, Duel, Duels, Exchange, Left, Profile};
use wargame::field::{Field, InLane};

use super::battle::Armies;
use super::turn::Play;
use super::unit::Unit;

impl Unit {
    /// `supported` is whether a friend is beside it.
    #[inline]
    pub fn profile(&self, class: u32, supported: bool) -> Profile {
        Profile { defence: supported.into(), ..Profile::new(class, (self.start, self.figures), 0) }
    }
}

impl Duels for Armies {
    /// A target's neighbour is taken to be like it, and an attacker's to be there if the target's
    /// is.
    fn play(&self, duel: &Duel) -> Exchange {
        let ([own, target], helpers) = (duel.pair, usize::from(duel.pair[1].profile.defence));
        let troops = [own, target, target].map(|own| self.troops[own.unit].clone());
        let start = [own, target, target].map(|own| {
            let (troop, Profile { start, stands, .. }) = (&self.troops[own.unit], own.profile);
            let formation = troop.formation_for(own.posture);
            let bases = start / troop.figures;
            Unit { start, figures: stands, formation, ..Unit::muster(troop, bases) }
        });
        duel.each_way(helpers, |field: &mut InLane<3>, dice| {
            let play =
                &mut Play { book: &self.book, troops: &troops, units: &mut { start }, field };
            match duel.attack {
                Attack::Volley => {
                    play.shot(0).into_iter().for_each(|shot| play.fire(0, shot, dice))
                }
                Attack::Charge => {
                    play.declare(0, 1, dice);
                    play.units[0].turn.supported = helpers > 0;
                }
            }
            while play.units[0].turn.attacks.is_some() && play.field.stands(0) {
                play.press(0, 1, dice);
            }
            [0, 1].map(|unit| Left {
                stands: play.units[unit].figures,
                shaken: play.units[unit].beaten,
            })
        })
    }
}
