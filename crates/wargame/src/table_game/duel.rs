//! A volley or a charge, played by the game's own turn for a commander who wants to know its odds.

use std::sync::Arc;

use engine::dice::Scripted;
use language::{Halt, Kind, Position};

use super::Book;
use super::arena::{ByStance, LANE};
use super::battle::Armies;
use super::play::{Board, Play, Unit};
use super::troop::{Forces, Held, Troop, kept};
use crate::army::{Side, Stance};
use crate::doctrine::{Attack, Duel, Duels, Exchange, Left};
use crate::field::{Field, InLane};

/// A melee that lasts longer than this counts as drawn.
const MOST_TURNS: usize = 3;
/// A unit with one of these marks is the worse for it, and is rested if that can be done.
const SHAKEN: [&str; 3] = ["shaken", "disordered", "pinned"];

/// The marks that commanders take note of: as many as fit a byte, at one bit for a switch and two
/// for how far a number has risen.
pub struct SeenMarks {
    /// Each one's field, its lowest bit, and the most that it can show.
    all: Vec<(usize, u8, u8)>,
    shaken: Vec<usize>,
}

impl SeenMarks {
    pub fn new(book: &Book) -> Self {
        let (mut all, mut shaken, mut used) = (Vec::new(), Vec::new(), 0);
        for (at, field) in book.fields.iter().enumerate().filter(|own| own.1.is_mark) {
            let width = if field.kind == Kind::Truth { 1 } else { 2 };
            if used + width <= 8 {
                all.push((at, used, (1 << width) - 1));
                used += width;
            }
            shaken.extend(SHAKEN.contains(&&*field.name).then_some(at));
        }
        Self { all, shaken }
    }

    /// What a field is counted from, and its place among the kept values.
    fn base(troop: &Troop, field: usize, most: u8) -> (f64, usize) {
        let Held::Kept(at) = troop.values.held[field] else { return (0.0, 0) };
        let (first, dice) = &troop.values.firsts[at];
        (
            if most == 1 {
                0.0
            } else {
                first + dice.as_ref().map_or(0.0, |own| own.least().into())
            },
            at,
        )
    }

    pub fn packed(&self, troop: &Troop, unit: &Unit) -> u8 {
        let bits = |&(field, bit, most): &(usize, u8, u8)| {
            ((troop.values.get(field, &unit.kept) - Self::base(troop, field, most).0) as u8)
                .min(most)
                << bit
        };
        self.all.iter().map(bits).sum()
    }

    fn unpack(&self, troop: &Troop, marks: u8, unit: &mut Unit) {
        for &(field, bit, most) in &self.all {
            let (base, at) = Self::base(troop, field, most);
            unit.kept[at] = kept(base + f64::from(marks >> bit & most));
        }
    }

    pub fn is_shaken(&self, troop: &Troop, unit: &Unit) -> bool {
        self.shaken.iter().any(|&field| troop.values.get(field, &unit.kept) > 0.0)
    }
}

impl Duels for Armies {
    fn play(&self, duel: &Duel) -> Exchange {
        let is_charge = duel.attack == Attack::Charge;
        let troops = Side::BOTH.map(|side| {
            let stance = if is_charge && side == Side::Red { Stance::Charge } else { Stance::Hold };
            Troop { stance: Some(stance), ..self.forces.troops[duel.pair[side].unit].clone() }
        });
        let forces = Forces {
            game: Arc::clone(&self.forces.game),
            names: vec![String::new(); 2],
            troops: troops.into(),
            reds: 1,
            situation: self.forces.situation.clone(),
            is_battle: true,
        };
        let unit = |side: Side| {
            let (troop, own) = (&forces.troops[side as usize], duel.pair[side]);
            let unit = Unit::new(
                own.profile.stands,
                troop.formation_for(own.posture),
                troop.values.middling(),
            );
            Unit { start: own.profile.start, ..unit }
        };
        let units = Side::BOTH.map(unit).into_iter().collect();
        let board = Board {
            units,
            situation: forces.situation.middling(),
            first: Side::Red,
            conceded: [false; 2],
        };
        let (turn, mut started) = (&forces.game.turn, None);
        let silent = (!is_charge || duel.pair[1].profile.defence > 0).then_some(Side::Blue);
        duel.each_way(0, |field: &mut InLane<LANE>, dice| {
            // `start` is played once, with middling dice, and what it does to the lane is undone.
            let (mut board, mut position) = Clone::clone(started.get_or_insert_with(|| {
                let (mut board, mut position) = (board.clone(), Position::default());
                let field = &mut InLane { lane: &mut { *field.lane }, plan: field.plan };
                let play = &mut Play::new(&forces, &mut board, ByStance { field, silent });
                play.run(turn, &mut position, false, &mut Scripted::new(&[]));
                for (side, unit) in board.units.iter_mut().enumerate() {
                    self.marks.unpack(&forces.troops[side], duel.pair[side].profile.marks, unit);
                    unit.foe = None;
                }
                board.first = Side::Red;
                (board, position)
            }));
            for _ in 0..if is_charge { MOST_TURNS } else { 1 } {
                board.end_turn();
                let play = &mut Play::new(&forces, &mut board, ByStance { field, silent });
                let halt = play.run(turn, &mut position, false, dice);
                if halt != Halt::NextTurn || board.units[0].foe.is_none() {
                    break;
                }
            }
            [0, 1].map(|unit| {
                let (own, troop) = (&board.units[unit], &forces.troops[unit]);
                if board.conceded[unit] {
                    field.remove(unit);
                }
                Left { stands: own.stands, shaken: self.marks.is_shaken(troop, own) }
            })
        })
    }
}
