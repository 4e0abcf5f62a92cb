//! A volley or a charge, played by the game's own turn for a commander who wants to know its odds.

use std::sync::Arc;

use engine::dice::Scripted;
use engine::input::Settings;
use language::{Halt, Kind, Position};

use super::arena::{ByStance, LANE};
use super::battle::Armies;
use super::board::{Board, Unit};
use super::book::Book;
use super::forces::{Forces, Marks, Shared};
use super::play::Play;
use super::troop::Troop;
use crate::army::{Side, Stance};
use crate::doctrine::{Attack, Duel, Duels, Exchange, Left};
use crate::field::{Field, InLane};

/// A melee that lasts longer than this counts as drawn.
const MOST_TURNS: usize = 3;
/// A unit with one of these marks is the worse for it, and is rested if that can be done. With the
/// first it is taken to be unable to move.
const SHAKEN: [&str; 3] = ["pinned", "shaken", "disordered"];

/// A mark that commanders take note of.
struct SeenMark {
    field: usize,
    lowest_bit: u8,
    most: u8,
    /// A number is seen as how far it has risen.
    is_number: bool,
}

/// As many marks as fit a byte.
pub struct SeenMarks {
    all: Vec<SeenMark>,
    /// Each with its place among the [`SHAKEN`].
    shaken: Vec<(usize, usize)>,
}

impl SeenMark {
    #[inline(always)]
    fn base(&self, troop: &Troop) -> f64 {
        if self.is_number { troop.values[self.field].middling() } else { 0.0 }
    }
}

impl SeenMarks {
    pub fn new(book: &Book) -> Self {
        let (mut all, mut shaken, mut used) = (Vec::new(), Vec::new(), 0);
        for (field, own) in book.fields.iter().enumerate().filter(|own| own.1.is_mark) {
            let (width, is_number) = match &own.kind {
                Kind::Truth => (1, false),
                Kind::Words(words) => (words.len().next_power_of_two().ilog2() as u8, false),
                _ => (2, true),
            };
            if used + width <= 8 {
                all.push(SeenMark {
                    field,
                    lowest_bit: used,
                    most: u8::MAX >> (8 - width),
                    is_number,
                });
                used += width;
            }
            shaken.extend(SHAKEN.iter().position(|&name| name == own.name).map(|at| (field, at)));
        }
        Self { all, shaken }
    }

    /// A unit's marks, whether it is pinned, and whether it is shaken in any way.
    #[inline(always)]
    pub fn seen(&self, forces: &Forces, unit: usize, marks: &Marks) -> (u8, bool, bool) {
        let value = |field| forces.held(unit, field).get(marks);
        let bits = |own: &SeenMark| {
            ((value(own.field) - own.base(&forces.troops[unit])) as u8).min(own.most)
                << own.lowest_bit
        };
        let worst = self.shaken.iter().filter(|own| value(own.0) > 0.0).map(|own| own.1).min();
        (self.all.iter().map(bits).sum(), worst == Some(0), worst.is_some())
    }

    fn unpack(&self, forces: &Forces, (unit, seen): (usize, u8), marks: &mut Marks) {
        for own in &self.all {
            let value =
                own.base(&forces.troops[unit]) + f64::from(seen >> own.lowest_bit & own.most);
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
