//! A volley or a charge, played by the game's own turn for a commander who wants to know its odds.

use std::sync::Arc;

use engine::dice::Scripted;
use language::{Halt, Kind, Position};

use super::arena::{ByStance, LANE};
use super::battle::Armies;
use super::board::{Board, Unit};
use super::book::Book;
use super::forces::{Forces, Shared};
use super::names::FIRST_FIELD;
use super::play::Play;
use crate::army::{Side, Stance};
use crate::doctrine::{Attack, Duel, Duels, Exchange, Left, Profile};
use crate::field::{Field, InLane};

/// A melee that lasts longer than this counts as drawn.
const MOST_TURNS: usize = 3;
/// A unit with one of these marks is the worse for it, and is rested if that can be done. With the
/// first it is taken to be unable to move.
const SHAKEN: [&str; 3] = ["pinned", "shaken", "disordered"];

/// The bits of a profile's marks that are kept when looking ahead.
const BITS: u8 = 4;

/// A mark that commanders take note of.
struct SeenMark {
    field: usize,
    /// They see whether it is true, or a word but the first, and then take it to be this. Of a
    /// number they see how far it has risen.
    taken_for: Option<u8>,
    lowest_bit: u8,
    most: u8,
}

/// As many marks as fit.
pub struct SeenMarks {
    all: Vec<SeenMark>,
    /// Each with its place among the [`SHAKEN`].
    shaken: Vec<(usize, usize)>,
}

impl SeenMarks {
    pub fn new(book: &Book) -> Self {
        let (mut all, mut shaken, mut used) = (Vec::new(), Vec::new(), 0);
        for (field, own) in book.fields.iter().enumerate().filter(|own| own.1.is_mark) {
            let (taken_for, width) = match &own.kind {
                Kind::Truth => (Some(1), 1),
                Kind::Words(words) => (Some((words.len() / 2) as u8), 1),
                _ => (None, 2),
            };
            if used + width <= BITS {
                all.push(SeenMark { field, taken_for, lowest_bit: used, most: 2 * width - 1 });
                used += width;
            }
            shaken.extend(SHAKEN.iter().position(|&name| name == own.name).map(|at| (field, at)));
        }
        Self { all, shaken }
    }

    /// Stands for all else that a unit's odds depend on. Types that play alike have the same.
    pub fn class(&self, forces: &Forces, unit: usize) -> u32 {
        let (troop, asked) = (&forces.troops[unit], &forces.compiled.in_play);
        let is_seen =
            |field| self.all.iter().any(|own| own.field == field && own.taken_for.is_some());
        let matters = |&at: &usize| asked.asks(FIRST_FIELD + at as u32) && !is_seen(at);
        let columns = 0..forces.book.fields.len() + troop.tags.len();
        let columns = columns.filter(|at| !forces.book.of_commanders.contains(at)).filter(matters);
        let values =
            columns.map(|at| forces.held(unit, at).get(&forces.marks).to_bits().rotate_left(24));
        let lengths = [troop.pace, troop.charge, troop.reach, troop.effective];
        Profile::class((
            troop.formation,
            &troop.formations,
            &troop.drill,
            lengths,
            Vec::from_iter(values),
        ))
    }

    pub fn packed(&self, forces: &Forces, unit: usize, marks: &[u64]) -> u8 {
        let bits = |own: &SeenMark| {
            let first = own
                .taken_for
                .map_or_else(|| forces.troops[unit].values[own.field].middling(), |_| 0.0);
            ((forces.held(unit, own.field).get(marks) - first) as u8).min(own.most)
                << own.lowest_bit
        };
        self.all.iter().map(bits).sum()
    }

    /// The place among the [`SHAKEN`] of the first that it has.
    #[inline]
    pub fn shaken(&self, forces: &Forces, unit: usize, marks: &[u64]) -> Option<usize> {
        self.shaken
            .iter()
            .filter(|own| forces.held(unit, own.0).get(marks) > 0.0)
            .map(|own| own.1)
            .min()
    }

    fn unpack(&self, forces: &Forces, (unit, seen): (usize, u8), marks: &mut [u64]) {
        for own in &self.all {
            let value = match (own.taken_for, seen >> own.lowest_bit & own.most) {
                (Some(usual), whether) => (usual * whether).into(),
                (None, rise) => forces.troops[unit].values[own.field].middling() + f64::from(rise),
            };
            forces.held(unit, own.field).set(marks, value);
        }
    }
}

impl Armies {
    /// With commanders who have the defaults, since odds are shared between sides and battles.
    fn pair(&self, duel: &Duel) -> Forces {
        let Forces { book, compiled, troops, shared, .. } = &self.forces;
        let troop = |side: Side| {
            let charges = duel.attack == Attack::Charge && side == Side::Red;
            let stance = Some(if charges { Stance::Charge } else { Stance::Hold });
            let mut troop = troops[duel.pair[side].unit].clone();
            troop.stance = stance;
            (String::new(), troop)
        };
        let commanders = [0, 1].map(|_| self.usual_commander.clone());
        let shared = Shared { commanders, situation: shared.situation.clone() };
        let rules = (Arc::clone(book), Arc::clone(compiled));
        Forces::new(rules, (Side::BOTH.map(troop).into(), 1), shared)
    }
}

impl Duels for Armies {
    fn play(&self, duel: &Duel) -> Exchange {
        let (forces, is_charge) = (self.pair(duel), duel.attack == Attack::Charge);
        let units = forces.troops.iter().zip(duel.pair).map(|(troop, own)| Unit {
            start: own.profile.start,
            ..Unit::new(own.profile.stands, troop.formation_for(own.posture))
        });
        let (board, mut started) = (Board::new(&forces, units), None);
        let silent = (!is_charge || duel.pair[1].profile.defence > 0).then_some(Side::Blue);
        duel.each_way(0, |field: &mut InLane<LANE>, dice| {
            // `start` is played once, with middling dice, and what it does to the lane is undone.
            let (mut board, mut position) = Clone::clone(started.get_or_insert_with(|| {
                let (mut board, mut position) = (board.clone(), Position::default());
                let field = &mut InLane { lane: &mut { *field.lane }, plan: field.plan };
                let play = &mut Play::new(&forces, &mut board, ByStance { field, silent });
                play.run(&mut position, false, &mut Scripted::new(&[]));
                for (unit, own) in duel.pair.iter().enumerate() {
                    self.marks.unpack(&forces, (unit, own.profile.marks), &mut board.marks);
                    board.units[unit].foe = None;
                }
                board.first = Side::Red;
                (board, position)
            }));
            for _ in 0..if is_charge { MOST_TURNS } else { 1 } {
                board.end_turn();
                let play = &mut Play::new(&forces, &mut board, ByStance { field, silent });
                let halt = play.run(&mut position, false, dice);
                if halt != Halt::NextTurn || board.units[0].foe.is_none() {
                    break;
                }
            }
            [0, 1].map(|unit| {
                if board.conceded[unit] {
                    field.remove(unit);
                }
                let shaken = self.marks.shaken(&forces, unit, &board.marks).is_some();
                Left { stands: board.units[unit].stands, shaken }
            })
        })
    }
}
