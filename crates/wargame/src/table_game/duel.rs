//! A volley or a charge, played by the game's own turn for a commander who wants to know its odds.

use std::sync::Arc;

use engine::dice::Scripted;
use engine::input::Settings;
use language::{Halt, Kind, Position};

use super::arena::{ByStance, LANE};
use super::battle::Armies;
use super::board::{Board, Unit};
use super::book::Book;
use super::forces::{Forces, Shared};
use super::play::Play;
use crate::army::{Side, Stance};
use crate::doctrine::{Attack, Duel, Duels, Exchange, Left};
use crate::field::{Field, InLane};

/// A melee that lasts longer than this counts as drawn.
const MOST_TURNS: usize = 3;
/// A unit with one of these marks is the worse for it, and is rested if that can be done. With the
/// first it is taken to be unable to move.
const SHAKEN: [&str; 3] = ["pinned", "shaken", "disordered"];

/// The bits of a profile's marks that are kept when looking ahead.
const ROUGH_BITS: u8 = 4;

/// How much of a mark commanders see.
#[derive(Clone, Copy)]
enum Seen {
    /// Whether it is true; or for a word, not the first. A word is then taken to be this one.
    Whether(u8),
    /// How far a number has risen.
    Rise,
    Word,
}

/// A mark that commanders take note of.
struct SeenMark {
    field: usize,
    seen: Seen,
    lowest_bit: u8,
    most: u8,
}

/// As many marks as fit a byte.
pub struct SeenMarks {
    all: Vec<SeenMark>,
    /// Each with its place among the [`SHAKEN`].
    shaken: Vec<(usize, usize)>,
}

impl SeenMarks {
    pub fn new(book: &Book) -> Self {
        let marks = || book.fields.iter().enumerate().filter(|own| own.1.is_mark);
        let rough = marks().map(|(field, own)| match &own.kind {
            Kind::Truth => (field, Seen::Whether(1), 1),
            Kind::Words(words) => (field, Seen::Whether((words.len() / 2) as u8), 1),
            _ => (field, Seen::Rise, 2),
        });
        let details = marks().filter_map(|(field, own)| match &own.kind {
            Kind::Words(words) if words.len() > 2 => {
                Some((field, Seen::Word, words.len().next_power_of_two().ilog2() as u8))
            }
            _ => None,
        });
        let (mut all, mut used) = (Vec::new(), 0);
        for (field, seen, width) in rough.take(ROUGH_BITS.into()).chain(details) {
            used = if let Seen::Word = seen { used.max(ROUGH_BITS) } else { used };
            if used + width <= 8 {
                all.push(SeenMark { field, seen, lowest_bit: used, most: u8::MAX >> (8 - width) });
                used += width;
            }
        }
        let shaken = marks().filter_map(|(field, own)| {
            Some((field, SHAKEN.iter().position(|&name| name == own.name)?))
        });
        Self { all, shaken: shaken.collect() }
    }

    /// A unit's marks, whether it is pinned, and whether it is shaken in any way.
    pub fn seen(&self, forces: &Forces, unit: usize, marks: &[u64]) -> (u8, bool, bool) {
        let value = |field| forces.held(unit, field).get(marks);
        let bits = |own: &SeenMark| {
            let first = match own.seen {
                Seen::Rise => forces.troops[unit].values[own.field].middling(),
                _ => 0.0,
            };
            ((value(own.field) - first) as u8).min(own.most) << own.lowest_bit
        };
        let worst = self.shaken.iter().filter(|own| value(own.0) > 0.0).map(|own| own.1).min();
        (self.all.iter().map(bits).sum(), worst == Some(0), worst.is_some())
    }

    fn unpack(&self, forces: &Forces, (unit, seen): (usize, u8), marks: &mut [u64]) {
        for own in &self.all {
            let value = match (own.seen, seen >> own.lowest_bit & own.most) {
                (Seen::Word, 0) => continue,
                (Seen::Word, word) => word.into(),
                (Seen::Whether(usual), whether) => (usual * whether).into(),
                (Seen::Rise, rise) => {
                    forces.troops[unit].values[own.field].middling() + f64::from(rise)
                }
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
        let none = &Settings::default();
        let commanders = Shared::read(book, [none; 2], none).unwrap_or(shared.clone()).commanders;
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
                let shaken = self.marks.seen(&forces, unit, &board.marks).2;
                Left { stands: board.units[unit].stands, shaken }
            })
        })
    }
}
