//! The instructions that procedures are compiled to. Every value is a number in a slot: truth is 0
//! or 1, a word is its place among the program's words, and a pool its place among the machine's.

use std::sync::Arc;

use engine::Outcome;
use engine::dice::Expression;

use crate::chart::Chart;
use crate::syntax::{End, Operator, Pick, Rounding, Verb};

/// A place for one value.
pub type Slot = u16;
/// The place of an instruction.
pub(crate) type Address = usize;

/// So that 1 / 3 * 3 is 1, and rounds down to 1.
pub(crate) const TOLERANCE: f64 = 1e-9;
/// Adding this rounds a number, and leaves it in the lowest bits.
pub(crate) const ROUNDER: f64 = 6_755_399_441_055_744.0;
const LARGEST: f64 = 1e9;
/// The end of a run of faces that has none.
pub(crate) const OPEN_END: i32 = 999_999_000;

/// A value that an instruction reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operand {
    Slot(Slot),
    Constant(f64),
}

/// A modifier that counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Note {
    /// Its place among the program's.
    pub(crate) modifier: u16,
    pub(crate) unit: u16,
    pub(crate) millionths: i64,
}

/// The faces of a die that is about to be thrown.
#[derive(Clone, Debug)]
pub(crate) enum DieFaces {
    Sides(Operand),
    Listed(Arc<ListedDie>),
}

/// A die's name, whether its faces are words, and each face's weight.
type ListedDie = (String, bool, Vec<(i32, f64)>);

/// A part of a line of narration.
#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Text(String),
    Unit(Operand),
    Number(Operand),
    Word(Operand),
    Truth(Operand),
}

/// One instruction. Its first slot is where its answer goes.
#[derive(Clone, Debug)]
pub(crate) enum Op {
    Copy(Slot, Operand),
    Math(Slot, Operator, Operand, Operand),
    Round(Slot, Rounding, Operand),
    /// Counting from 1. What is off the list is read at its end.
    Item(Slot, Operand, Arc<[f64]>),
    /// Counting from 0, of a list that is sure to be long enough.
    Nth(Slot, Operand, Arc<[f64]>),
    /// By row, column and shift.
    LookUp(Slot, Arc<Chart>, [Operand; 3]),

    Jump(Address),
    JumpIf(Slot, bool, Address),
    /// Back to the start of a loop that has no set length.
    Again(Address),
    /// Takes one off the slot and jumps, unless it has run out.
    CountDown(Slot, Address),
    /// Jumps over what only a replay needs.
    UnlessTold(Address),
    NextTurn,
    /// With the outcome, if the game is over.
    End(Option<Outcome>),
    Refuse(String),

    Throw(Slot, Arc<Expression>),
    /// Of so many tries, each with this chance.
    Successes(Slot, Operand, Operand),
    /// From a deck: the slot that counts each card, the card, and whether they are words.
    Draw(Slot, Arc<[(Slot, f64)]>, bool),
    Roll(Slot, Operand, DieFaces),
    /// Faces are given as runs, each with its lowest and its highest, and may be words.
    Reroll(Slot, Vec<[Operand; 2]>, bool),
    /// All the dice of these pools.
    Join(Slot, Vec<Slot>),
    Size(Slot, Slot),
    /// With whether a replay should tell of it.
    Count(Slot, Slot, Vec<[Operand; 2]>, bool),
    /// The dice of a pool that show those faces.
    Those(Slot, Slot, Vec<[Operand; 2]>),
    Total(Slot, Slot),
    Keep(Slot, Slot, End, Operand),
    /// Takes the highest die out of a pool.
    Take(Slot, Slot),

    /// What a table's host says of a unit, with regard to another.
    Ask(Slot, u32, [Operand; 2]),
    /// Sets what that would ask of a unit.
    Mark(u32, [Operand; 2]),
    /// The unit that comes after the last, or else -1. With `own`, the last, and a distance.
    Pick(Slot, Pick, [Operand; 3]),
    /// With the unit, its enemy, and an amount.
    Act(Verb, [Operand; 3]),
    EndIfBeaten,

    /// The modifier, its unit and its value.
    Note(u16, [Operand; 2]),
    Say(Vec<Piece>),
}

impl Op {
    /// The slots whose values it needs.
    pub fn reads(&self) -> Vec<Slot> {
        let (operands, slots): (Vec<Operand>, Vec<Slot>) = match self {
            Self::Copy(_, a) | Self::Round(_, _, a) | Self::Item(_, a, _) | Self::Nth(_, a, _) => {
                (vec![*a], vec![])
            }
            Self::Math(_, _, a, b)
            | Self::Successes(_, a, b)
            | Self::Roll(_, a, DieFaces::Sides(b)) => (vec![*a, *b], vec![]),
            Self::Roll(_, count, _) => (vec![*count], vec![]),
            Self::LookUp(_, _, all) | Self::Pick(_, _, all) | Self::Act(_, all) => {
                (all.to_vec(), vec![])
            }
            Self::Ask(_, _, all) | Self::Mark(_, all) | Self::Note(_, all) => {
                (all.to_vec(), vec![])
            }
            Self::JumpIf(slot, ..)
            | Self::CountDown(slot, _)
            | Self::Size(_, slot)
            | Self::Total(_, slot)
            | Self::Take(_, slot) => (vec![], vec![*slot]),
            Self::Draw(_, cards, _) => (vec![], cards.iter().map(|card| card.0).collect()),
            Self::Reroll(pool, faces, _)
            | Self::Count(_, pool, faces, _)
            | Self::Those(_, pool, faces) => (faces.concat(), vec![*pool]),
            Self::Join(_, pools) => (vec![], pools.clone()),
            Self::Keep(_, pool, _, count) => (vec![*count], vec![*pool]),
            _ => (vec![], vec![]),
        };
        slots.into_iter().chain(operands.into_iter().filter_map(Operand::slot)).collect()
    }

    /// The slot that its answer goes to.
    pub fn answer(&self) -> Option<Slot> {
        match *self {
            Self::Copy(to, _)
            | Self::Math(to, ..)
            | Self::Round(to, ..)
            | Self::Item(to, ..)
            | Self::Nth(to, ..)
            | Self::LookUp(to, ..)
            | Self::Ask(to, ..)
            | Self::Pick(to, ..)
            | Self::Throw(to, _)
            | Self::Successes(to, ..)
            | Self::Draw(to, ..)
            | Self::Roll(to, ..)
            | Self::Reroll(to, ..)
            | Self::Join(to, _)
            | Self::Size(to, _)
            | Self::Count(to, ..)
            | Self::Those(to, ..)
            | Self::Total(to, _)
            | Self::Keep(to, ..)
            | Self::Take(to, _) => Some(to),
            _ => None,
        }
    }

    /// Whether it brings new chance into play.
    pub fn throws(&self) -> bool {
        matches!(
            self,
            Self::Round(_, Rounding::ByDice, _)
                | Self::Throw(..)
                | Self::Successes(..)
                | Self::Draw(..)
                | Self::Roll(..)
                | Self::Reroll(..)
        )
    }

    /// Whether the solver may find more than one way through it. A pool's dice are not settled
    /// until something looks at them.
    pub fn branches(&self) -> bool {
        match self {
            Self::Roll(..) | Self::Reroll(..) => false,
            Self::Join(..)
            | Self::Count(..)
            | Self::Those(..)
            | Self::Total(..)
            | Self::Keep(..)
            | Self::Take(..) => true,
            _ => self.throws(),
        }
    }

    /// Whether a table's host has any part in it.
    pub fn is_hosted(&self) -> bool {
        matches!(
            self,
            Self::Ask(..)
                | Self::Mark(..)
                | Self::Pick(..)
                | Self::Act(..)
                | Self::EndIfBeaten
                | Self::Note(..)
                | Self::NextTurn
                | Self::End(_)
        )
    }

    /// Where play can go from it, if it is at `at`.
    pub fn next(&self, at: Address) -> [Option<Address>; 2] {
        match *self {
            Self::Jump(to) | Self::Again(to) | Self::UnlessTold(to) => [Some(to), None],
            Self::JumpIf(_, _, to) | Self::CountDown(_, to) => [Some(to), Some(at + 1)],
            Self::End(_) | Self::Refuse(_) => [None, None],
            _ => [Some(at + 1), None],
        }
    }
}

impl Operand {
    pub fn slot(self) -> Option<Slot> {
        if let Self::Slot(slot) = self { Some(slot) } else { None }
    }
}

/// The answer, or why there is none.
#[inline(always)]
pub(crate) fn calculate(operator: Operator, a: f64, b: f64) -> Result<f64, &'static str> {
    let answer = match operator {
        Operator::Divide | Operator::Remainder if b.abs() < TOLERANCE => {
            return Err("this divides by zero");
        }
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::Remainder => a - b * round(Rounding::Down, a / b),
        Operator::Least => a.min(b),
        Operator::Most => a.max(b),
        Operator::Is => ((a - b).abs() < TOLERANCE).into(),
        Operator::IsNot => ((a - b).abs() >= TOLERANCE).into(),
        Operator::Below => (a < b - TOLERANCE).into(),
        Operator::AtMost => (a < b + TOLERANCE).into(),
        Operator::Above => (a > b + TOLERANCE).into(),
        Operator::AtLeast => (a > b - TOLERANCE).into(),
    };
    // Adding zero turns -0 into 0, so that equal states have equal bits.
    if answer.abs() <= LARGEST {
        Ok(answer + 0.0)
    } else {
        Err("this grows past a thousand million")
    }
}

/// Rounding by dice starts by rounding down. A half is nearest to the number above.
#[inline(always)]
pub(crate) fn round(way: Rounding, value: f64) -> f64 {
    // With only SSE2, `f64::floor` is a call to the C library.
    let floor = |value: f64| {
        let whole = value as i64;
        (whole - i64::from(whole as f64 > value)) as f64
    };
    match way {
        Rounding::Down | Rounding::ByDice => floor(value + TOLERANCE),
        Rounding::Up => 0.0 - floor(TOLERANCE - value),
        Rounding::Nearest => floor(value + 0.5 + TOLERANCE),
    }
}
