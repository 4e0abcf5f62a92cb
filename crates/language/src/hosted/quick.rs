//! The instructions that need no dice, joined up so that there are few to run. Each has the address
//! of the first that it stands for, and knows where to go next.

use super::{Host, Picked};
use crate::code::{Address, Op, Operand, ROUNDER, Slot, TOLERANCE, calculate, round};
use crate::program::Program;
use crate::syntax::{Operator, Pick, Rounding, Verb};

/// A program with more slots than this is run by the machine alone.
pub(crate) const SLOTS: usize = 64;

/// A slot's value and a number. A constant has a slot that is always 0.
#[derive(Clone, Copy)]
pub(super) struct Term(u8, f64);

/// Where to go if a value is between two others, and where if it is not.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    low: f64,
    high: f64,
    ways: [u32; 2],
}

/// An instruction, or several. Its first slot is where its answer goes.
#[repr(u8)]
pub(super) enum Quick {
    /// The machine must do it.
    Plain,
    Jump(u32),
    Copy(u8, u32, Term),
    /// A slot times a number, and a term.
    Sum(u8, u8, u32, f64, Term),
    Math(u8, Operator, u32, [Term; 2]),
    Round(u8, u8, Rounding, u32),
    Nth(u8, u8, u32, Box<[f64]>),
    /// On a slot; and on one less another.
    Branch(u8, Fork),
    Compare([u8; 2], Fork),
    Ask(u8, [u8; 2], u32, u32),
    /// On the answer to a question.
    Test([u8; 2], u32, Fork),
    /// With where to go if there is such a unit, and where if not.
    EveryUnit(u8, [u32; 2]),
    Pick(u8, Pick, [u8; 2], [u32; 2], Term),
    Mark(u8, u32, u32, Term),
    Act(Verb, [u8; 2], u32, Term),
}

impl Fork {
    #[inline(always)]
    pub fn way(&self, value: f64) -> Address {
        (if self.low < value && value < self.high { self.ways[0] } else { self.ways[1] }) as usize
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
            Op::Math(to, operator, a, b) if self.jumps_on(at + 1) == Some(to) => {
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

    /// The slot that an instruction jumps on, if it does.
    fn jumps_on(&self, at: usize) -> Option<Slot> {
        if let Op::JumpIf(slot, ..) = self.code.ops[at] { Some(slot) } else { None }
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
                Op::Note(..) | Op::EndIfBeaten => at + 1,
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

impl Program {
    /// An answer that is only copied goes straight to where it is bound. Returns that slot, and
    /// where play goes next.
    fn bound(&self, mut answer: Slot, mut next: Address) -> (u8, u32) {
        loop {
            next = self.after_jumps(next);
            match self.code.ops[next] {
                Op::Copy(to, Operand::Slot(from))
                    if from == answer && (to == from || !self.live[next + 1].contains(&from)) =>
                {
                    (answer, next) = (to, next + 1);
                }
                _ => return (answer as u8, self.thread(next)),
            }
        }
    }

    /// A sum, or a product by a constant with any sum that it is only for.
    fn sum(&self, at: Address, term: impl Fn(Operand) -> Term) -> Option<Quick> {
        let Op::Math(to, operator, a, b) = self.code.ops[at] else { return None };
        let (slot, times, plus) = match (operator, a, b) {
            (Operator::Add, Operand::Slot(slot), plus)
            | (Operator::Add, plus, Operand::Slot(slot)) => (slot, 1.0, plus),
            (Operator::Subtract, plus, Operand::Slot(slot)) => (slot, -1.0, plus),
            (Operator::Subtract, Operand::Slot(slot), Operand::Constant(less)) => {
                (slot, 1.0, Operand::Constant(-less))
            }
            (Operator::Multiply, Operand::Constant(times), Operand::Slot(slot)) => {
                let next = self.thread(at + 1) as usize;
                let Op::Math(sum, Operator::Add, plus, product) = self.code.ops[next] else {
                    return None;
                };
                let is_last = product == Operand::Slot(to)
                    && plus != product
                    && !self.live[next + 1].contains(&to);
                let (to, next) = self.bound(sum, next + 1);
                return is_last.then_some(Quick::Sum(to, slot as u8, next, times, term(plus)));
            }
            _ => return None,
        };
        let (to, next) = self.bound(to, at + 1);
        Some(Quick::Sum(to, slot as u8, next, times, term(plus)))
    }

    fn quick(&self, at: Address, zero: u8) -> Quick {
        let term = |operand| match operand {
            Operand::Slot(slot) => Term(slot as u8, 0.0),
            Operand::Constant(value) => Term(zero, value),
        };
        let slot = |operand| term(operand).0;
        let threaded = |fork: Fork| Fork { ways: fork.ways().map(|at| self.thread(at)), ..fork };
        let (op, onward) = (&self.code.ops[at], || self.thread(at + 1));
        let (to, next) = op.answer().map_or((0, 0), |answer| self.bound(answer, at + 1));
        match *op {
            _ if self.thread(at) as usize != at => Quick::Jump(self.thread(at)),
            _ if let Some(([a, b], fork, _)) = self.branch(at) => {
                let fork = threaded(fork).shifted(term(b).1 - term(a).1);
                match b {
                    Operand::Constant(_) => Quick::Branch(slot(a), fork),
                    Operand::Slot(_) => Quick::Compare([a, b].map(slot), fork),
                }
            }
            _ if let Some(sum) = self.sum(at, term) => sum,
            Op::Ask(_, id, units) => match self.test(at) {
                Some((fork, _)) => Quick::Test(units.map(slot), id, threaded(fork)),
                None => Quick::Ask(to, units.map(slot), id, next),
            },
            Op::Pick(to, pick, [own, last, within]) => {
                let fork = self.branch_on(to, at + 1).filter(|own| own.1 == -1.0);
                let ways = fork.map_or([at + 1; 2], |own| [own.0.way(1.0), own.0.way(0.0)]);
                let (ways, last) =
                    (ways.map(|at| self.thread(at)), last.slot().map(|own| own as u8));
                match pick {
                    Pick::EveryUnit => Quick::EveryUnit(to as u8, ways),
                    _ => Quick::Pick(
                        to as u8,
                        pick,
                        [slot(own), last.unwrap_or(u8::MAX)],
                        ways,
                        term(within),
                    ),
                }
            }
            Op::Copy(_, from) => Quick::Copy(to, next, term(from)),
            Op::Math(_, operator, a, b) => Quick::Math(to, operator, next, [a, b].map(term)),
            Op::Round(_, way, Operand::Slot(from)) if way != Rounding::ByDice => {
                Quick::Round(to, from as u8, way, next)
            }
            Op::Nth(_, Operand::Slot(place), ref list) => {
                Quick::Nth(to, place as u8, next, (**list).into())
            }
            Op::Mark(id, [own, value]) => Quick::Mark(slot(own), id, onward(), term(value)),
            // That is the one that can fail.
            Op::Act(verb, [own, enemy, amount]) if verb != Verb::Musters => {
                Quick::Act(verb, [own, enemy].map(slot), onward(), term(amount))
            }
            _ => Quick::Plain,
        }
    }
}

impl Quick {
    /// One for each instruction, or none if the program has too many slots. It gains those it
    /// lacks.
    pub fn all(program: &mut Program) -> Vec<Self> {
        if program.code.slots.len() >= SLOTS {
            return Vec::new();
        }
        program.code.slots.resize(SLOTS, false);
        (0..program.code.ops.len()).map(|at| program.quick(at, SLOTS as u8 - 1)).collect()
    }
}

/// What a run of quick instructions must heed, and what it changes besides slots.
pub(super) struct Flags {
    /// It stops at the next unit's go.
    pub must_pause: bool,
    pub is_direct: bool,
}

/// A whole number that is not below zero.
#[inline(always)]
fn whole(value: f64) -> usize {
    usize::from((value + ROUNDER).to_bits() as u16)
}

/// Runs on to an instruction that the machine must do. It must do all once a side is beaten.
#[inline(never)]
pub(super) fn run(
    all: &[Quick],
    mut at: Address,
    slots: &mut [f64; SLOTS],
    host: &mut impl Host,
    flags: &mut Flags,
) -> Address {
    loop {
        let get = |slot: u8| slots[usize::from(slot) % SLOTS];
        let value = |Term(slot, plus): Term| get(slot) + plus;
        let ask = |id, [own, enemy]: [u8; 2]| host.ask(id, whole(get(own)), || whole(get(enemy)));
        let (to, answer, next) = match all[at] {
            Quick::Jump(next) => (None, 0.0, next as usize),
            Quick::Branch(slot, ref fork) => (None, 0.0, fork.way(get(slot))),
            Quick::Compare([a, b], ref fork) => (None, 0.0, fork.way(get(a) - get(b))),
            Quick::Test(units, id, ref fork) => (None, 0.0, fork.way(ask(id, units))),
            Quick::Copy(to, next, from) => (Some(to), value(from), next as usize),
            Quick::Sum(to, slot, next, times, plus) => {
                (Some(to), get(slot) * times + value(plus), next as usize)
            }
            Quick::Math(to, operator, next, [a, b]) => {
                let Ok(answer) = calculate(operator, value(a), value(b)) else { return at };
                (Some(to), answer, next as usize)
            }
            Quick::Round(to, from, way, next) => (Some(to), round(way, get(from)), next as usize),
            Quick::Nth(to, place, next, ref list) => {
                (Some(to), list[whole(get(place))], next as usize)
            }
            Quick::Ask(to, units, id, next) => (Some(to), ask(id, units), next as usize),
            Quick::EveryUnit(..) | Quick::Pick(_, Pick::Unit, ..) if flags.must_pause => return at,
            Quick::EveryUnit(to, [found, none]) => {
                match host.next_unit((get(to) >= 0.0).then(|| whole(get(to)))) {
                    Picked::Unit(unit) => (Some(to), f64::from(unit as i32), found as usize),
                    Picked::Nobody => (Some(to), -1.0, none as usize),
                    Picked::Unready(_) => return at,
                }
            }
            Quick::Pick(to, pick, [own, last], [found, none], within) => {
                let last = (last != u8::MAX && get(last) >= 0.0).then(|| whole(get(last)));
                match host.pick(pick, whole(get(own)), last, value(within)) {
                    Picked::Unit(unit) => (Some(to), f64::from(unit as i32), found as usize),
                    Picked::Nobody => (Some(to), -1.0, none as usize),
                    Picked::Unready(_) => return at,
                }
            }
            Quick::Mark(own, id, next, mark) => {
                host.mark(id, whole(get(own)), value(mark), None);
                flags.is_direct = false;
                (None, 0.0, next as usize)
            }
            Quick::Act(verb, [own, enemy], next, amount) => {
                _ = host.act(verb, [whole(get(own)), whole(get(enemy))], value(amount), None);
                flags.is_direct = false;
                if host.is_over() {
                    return at + 1;
                }
                (None, 0.0, next as usize)
            }
            Quick::Plain => return at,
        };
        if let Some(to) = to {
            slots[usize::from(to) % SLOTS] = answer;
        }
        at = next;
    }
}
