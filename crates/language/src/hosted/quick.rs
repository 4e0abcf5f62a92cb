//! The instructions that need no dice, joined up so that there are few to run. Each has the address
//! of the first that it stands for, and knows where to go next.

use std::sync::Arc;

use super::{Host, Picked, unit};
use crate::code::{Address, Op, Operand, Slot, TOLERANCE, calculate};
use crate::program::Program;
use crate::syntax::{Operator, Pick};

/// A slot's value and a number. A constant has a slot that is always 0.
#[derive(Clone, Copy)]
pub(super) struct Term(Slot, f64);

/// Where to go if a value is between two others, and where if it is not.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    low: f64,
    high: f64,
    ways: [u32; 2],
}

/// An instruction, or several.
pub(super) enum Quick {
    /// The machine must do it.
    Plain,
    Jump(u32),
    Copy(Slot, Term, u32),
    Math(Slot, Operator, [Term; 2], u32),
    Nth(Slot, Slot, Arc<[f64]>, u32),
    /// On the first term less the second.
    Branch([Term; 2], Fork),
    Ask(Slot, u32, [Slot; 2], u32),
    /// On the answer to a question.
    Test(u32, [Slot; 2], Fork),
    /// With where to go if there is such a unit, and where if not.
    Pick(Slot, Pick, [Term; 3], [u32; 2]),
    EndIfBeaten(u32),
}

impl Fork {
    #[inline(always)]
    pub fn way(&self, value: f64) -> Address {
        self.ways[usize::from(!(self.low < value && value < self.high))] as usize
    }

    pub fn ways(&self) -> [Address; 2] {
        self.ways.map(|way| way as usize)
    }

    fn shifted(self, by: f64) -> Self {
        Self { low: self.low + by, high: self.high + by, ..self }
    }
}

impl Program {
    fn is_dead(&self, slot: Slot, fork: &Fork) -> bool {
        fork.ways().iter().all(|&way| !self.live[way].contains(&slot))
    }

    /// The jump at `at`, or the comparison there with the jump after it: the two values that it
    /// compares, its fork, and the jump's address.
    fn branch(&self, at: Address) -> Option<([Operand; 2], Fork, Address)> {
        let fork = |(low, high, holds): (f64, f64, bool), jump: Address| match self.code.ops[jump] {
            Op::JumpIf(_, wanted, to) => {
                let ways = if wanted == holds { [to, jump + 1] } else { [jump + 1, to] };
                Some(Fork { low, high, ways: ways.map(|way| way as u32) })
            }
            _ => None,
        };
        match self.code.ops[at] {
            Op::JumpIf(slot, ..) => {
                let pair = [Operand::Slot(slot), Operand::Constant(0.0)];
                Some((pair, fork((-TOLERANCE, TOLERANCE, false), at)?, at))
            }
            Op::Math(to, operator, a, b) if matches!(self.code.ops[at + 1], Op::JumpIf(slot, ..) if slot == to) =>
            {
                let between = match operator {
                    Operator::Is | Operator::IsNot => {
                        (-TOLERANCE, TOLERANCE, operator == Operator::Is)
                    }
                    Operator::Below => (f64::MIN, -TOLERANCE, true),
                    Operator::AtMost => (f64::MIN, TOLERANCE, true),
                    Operator::Above => (TOLERANCE, f64::MAX, true),
                    Operator::AtLeast => (-TOLERANCE, f64::MAX, true),
                    _ => return None,
                };
                let fork = fork(between, at + 1).filter(|fork| self.is_dead(to, fork))?;
                Some(([a, b], fork, at + 1))
            }
            _ => None,
        }
    }

    /// The same, if it compares this slot with a constant and is the last to need it.
    fn branch_on(&self, slot: Slot, at: Address) -> Option<(Fork, f64, Address)> {
        match self.branch(at)? {
            ([own, Operand::Constant(value)], fork, end) if own == Operand::Slot(slot) => {
                Some((fork, value, end))
            }
            _ => None,
        }
    }

    /// If the question at `at` only decides a jump: the fork on its answer, and the jump's address.
    pub(super) fn test(&self, at: Address) -> Option<(Fork, Address)> {
        let Op::Ask(answer, ..) = self.code.ops[at] else { return None };
        let (fork, value, end) = match self.code.ops[at + 1] {
            Op::Nth(word, place, ref words) if place == Operand::Slot(answer) => {
                let is_equality = |own: &(Fork, _, _)| own.0.high - own.0.low < 1.0;
                let (fork, value, end) = self.branch_on(word, at + 2).filter(is_equality)?;
                let place = words.iter().position(|&own| own == value).map_or(-1.0, |at| at as f64);
                self.is_dead(word, &fork).then_some((fork, place, end))?
            }
            _ => self.branch_on(answer, at + 1)?,
        };
        self.is_dead(answer, &fork).then_some((fork.shifted(value), end))
    }

    /// The first instruction from `at` on that does anything.
    fn thread(&self, mut at: Address) -> u32 {
        // Jumps can go round in a circle only by way of the next turn, which stops this.
        loop {
            at = match self.code.ops[at] {
                Op::Jump(to) | Op::UnlessTold(to) => to,
                Op::Note(..) => at + 1,
                Op::Copy(to, _) if !self.live[at + 1].contains(&to) => at + 1,
                Op::Copy(to, Operand::Constant(value))
                    if let Some((fork, limit, _)) =
                        self.branch_on(to, self.after_jumps(at + 1))
                        && !self.live[fork.way(value - limit)].contains(&to) =>
                {
                    fork.way(value - limit)
                }
                _ => return at as u32,
            };
        }
    }

    fn after_jumps(&self, mut at: Address) -> Address {
        while let Op::Jump(to) | Op::UnlessTold(to) = self.code.ops[at] {
            at = to;
        }
        at
    }
}

impl Quick {
    /// One for each instruction. The program gains a slot.
    pub fn all(program: &mut Program) -> Vec<Self> {
        program.code.slots.push(false);
        let (program, zero) = (&*program, (program.code.slots.len() - 1) as Slot);
        let term = |operand| match operand {
            Operand::Slot(slot) => Term(slot, 0.0),
            Operand::Constant(value) => Term(zero, value),
        };
        let threaded = |fork: Fork| Fork { ways: fork.ways().map(|at| program.thread(at)), ..fork };
        // An answer that is only copied goes straight to where it is bound.
        let bound = |answer: Slot, at: Address| match program.code.ops[at + 1] {
            Op::Copy(to, Operand::Slot(from))
                if from == answer && !program.live[at + 2].contains(&answer) =>
            {
                (to, program.thread(at + 2))
            }
            _ => (answer, program.thread(at + 1)),
        };
        let one = |(at, op): (Address, &Op)| match *op {
            _ if program.thread(at) as usize != at => Self::Jump(program.thread(at)),
            _ if let Some((pair, fork, _)) = program.branch(at) => {
                Self::Branch(pair.map(term), threaded(fork))
            }
            Op::Ask(to, id, units) => match (program.test(at), units.map(|own| term(own).0)) {
                (Some((fork, _)), units) => Self::Test(id, units, threaded(fork)),
                (None, units) => Self::Ask(bound(to, at).0, id, units, bound(to, at).1),
            },
            Op::Pick(to, pick, operands) => {
                let fork = program.branch_on(to, at + 1).filter(|own| own.1 == -1.0);
                let ways = fork.map_or([at + 1; 2], |own| [own.0.way(1.0), own.0.way(0.0)]);
                Self::Pick(to, pick, operands.map(term), ways.map(|at| program.thread(at)))
            }
            Op::Copy(to, from) => Self::Copy(to, term(from), program.thread(at + 1)),
            Op::Math(to, operator, a, b) => {
                Self::Math(bound(to, at).0, operator, [a, b].map(term), bound(to, at).1)
            }
            Op::Nth(to, Operand::Slot(place), ref list) => {
                Self::Nth(bound(to, at).0, place, Arc::clone(list), bound(to, at).1)
            }
            Op::EndIfBeaten => Self::EndIfBeaten(program.thread(at + 1)),
            _ => Self::Plain,
        };
        program.code.ops.iter().enumerate().map(one).collect()
    }
}

/// Runs on to an instruction that the machine must do; or if it `must_pause`, to the next unit's go.
#[inline]
pub(super) fn run(
    all: &[Quick],
    mut at: Address,
    slots: &mut [f64],
    host: &mut impl Host,
    must_pause: bool,
) -> Address {
    loop {
        let value = |Term(slot, plus): Term| slots[usize::from(slot)] + plus;
        let units = |[own, enemy]: [Slot; 2]| {
            [unit(slots[usize::from(own)]), unit(slots[usize::from(enemy)])]
        };
        let (to, answer, next) = match all[at] {
            Quick::Jump(next) => {
                at = next as usize;
                continue;
            }
            Quick::Branch([a, b], ref fork) => {
                at = fork.way(value(a) - value(b));
                continue;
            }
            Quick::Test(id, pair, ref fork) => {
                at = fork.way(host.ask(id, units(pair)));
                continue;
            }
            Quick::EndIfBeaten(next) if !host.is_over() => {
                at = next as usize;
                continue;
            }
            Quick::Copy(to, from, next) => (to, value(from), next),
            Quick::Math(to, operator, [a, b], next) => {
                let Ok(answer) = calculate(operator, value(a), value(b)) else { return at };
                (to, answer, next)
            }
            Quick::Nth(to, place, ref list, next) => {
                (to, list[unit(slots[usize::from(place)])], next)
            }
            Quick::Ask(to, id, pair, next) => (to, host.ask(id, units(pair)), next),
            Quick::Pick(_, Pick::Unit | Pick::EveryUnit, ..) if must_pause => return at,
            Quick::Pick(to, pick, [own, last, within], [found, none]) => {
                let last = (value(last) >= 0.0).then(|| unit(value(last)));
                match host.pick(pick, unit(value(own)), last, value(within)) {
                    Picked::Unit(unit) => (to, unit as i32 as f64, found),
                    Picked::Nobody => (to, -1.0, none),
                    Picked::Unready(_) => return at,
                }
            }
            Quick::Plain | Quick::EndIfBeaten(_) => return at,
        };
        (slots[usize::from(to)], at) = (answer, next as usize);
    }
}
