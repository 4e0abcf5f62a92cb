//! One volley or one charge, played for a commander who wants to know its odds.

use engine::dice::Lumped;
use engine::input::Word;
use wargame::army::Side;
use wargame::doctrine::{Attack, Duel, Duels, Exchange, Left, Profile};
use wargame::field::{Field, InLane};

use super::battle::Armies;
use super::troop::Troop;
use super::turn::Play;
use super::unit::Unit;
use super::words::Leader;

/// A melee that lasts longer than this counts as drawn.
const MOST_ROUNDS: usize = 3;
/// For each kind of leader. How good he is counts as a detail.
const LEADER_MARKS: [u8; 4] = [0, 0x11, 1, 0x21];

impl Unit {
    #[inline]
    pub fn profile(&self, class: u32) -> Profile {
        let marks = LEADER_MARKS[self.leader as usize];
        let profile = Profile::new(class, (self.start, self.stands), marks);
        Profile { defence: self.in_contact().into(), ..profile }
    }
}

impl Duels for Armies {
    fn play(&self, duel: &Duel) -> Exchange {
        let troops = Side::BOTH.map(|side| {
            let (troop, is_in_melee) =
                (&self.troops[duel.pair[side].unit], duel.pair[side].profile.defence > 0);
            Troop { side, weapon: troop.weapon.clone().filter(|_| !is_in_melee), ..troop.clone() }
        });
        let start = duel.pair.map(|own| {
            let (formation, Profile { start, stands, marks, .. }) =
                (self.troops[own.unit].formation_for(own.posture), own.profile);
            Unit {
                start,
                ..Unit::new(
                    stands,
                    formation,
                    Leader::ALL[LEADER_MARKS.iter().position(|&own| own == marks).unwrap_or(0)],
                )
            }
        });
        duel.each_way(0, |field: &mut InLane<2>, dice| {
            let play =
                &mut Play { book: &self.book, troops: &troops, units: &mut { start }, field };
            match duel.attack {
                Attack::Volley => fire(play, 0, dice),
                Attack::Charge => charge(play, dice),
            }
            [0, 1].map(|unit| Left {
                stands: play.units[unit].stands,
                shaken: play.units[unit].pinned > 0,
            })
        })
    }
}

fn fire(play: &mut Play<InLane<2>>, unit: usize, dice: &mut Lumped) {
    if let Some(shot) = play.shot(unit)
        && play.fire(unit, shot, dice)
    {
        play.test(shot.target, unit, dice);
    }
}

fn charge(play: &mut Play<InLane<2>>, dice: &mut Lumped) {
    if !play.declare(0, 1, dice) {
        return;
    }
    play.charge(0, 1, dice);
    fire(play, 1, dice);
    for _ in 0..MOST_ROUNDS {
        if play.field.stands(0) && play.units[0].in_contact() && play.melee(0, 1, dice) {
            play.test_both(0, 1, dice);
            play.units.iter_mut().for_each(|unit| unit.turn = Default::default());
        }
    }
}
