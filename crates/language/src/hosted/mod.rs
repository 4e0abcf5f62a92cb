//! Runs a game that has a table. Its units, their marks and where they stand are the host's.
//!
//! What needs no dice is run as `quick` instructions. The dice between two calls on the host are a
//! `span`, which is solved once and then drawn from.

mod in_play;
mod quick;
mod span;

use engine::Step;
use engine::dice::{Dice, Dist, Key, Narration};
use engine::input::Parsed;
pub use in_play::InPlay;
pub(crate) use quick::SLOTS;
use quick::{Flags, Quick};
use span::{Row, Span};

use crate::account::Account;
use crate::code::{Address, DieFaces, Op, Slot};
use crate::machine::Machine;
use crate::memory::Memory;
use crate::position::Position;
use crate::program::Program;
use crate::syntax::{Pick, Verb};
use crate::table::Table;

/// The units of a fight, and their field. A word is its place among those that it can be.
pub trait Host {
    fn ask(&self, id: u32, unit: usize, enemy: impl Fn() -> usize) -> f64;
    fn mark(&mut self, id: u32, unit: usize, value: f64, account: Option<&mut Account>);
    /// `within` is below zero if no distance is given.
    fn pick(&mut self, pick: Pick, own: usize, last: Option<usize>, within: f64) -> Picked;
    /// The same for [`Pick::EveryUnit`].
    fn next_unit(&mut self, last: Option<usize>) -> Picked;
    /// Only mustering can fail, with the cause.
    fn act(
        &mut self,
        verb: Verb,
        units: [usize; 2],
        amount: f64,
        account: Option<&mut Account>,
    ) -> Result<(), String>;
    fn note_throw(&mut self);
    fn is_over(&self) -> bool;
}

/// What comes of picking a unit.
#[derive(Clone, Copy)]
pub enum Picked {
    Unit(usize),
    Nobody,
    /// This unit's commander must decide first.
    Unready(usize),
}

/// Why a program has stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    /// It is played in steps, and one has ended.
    Pause(Step),
    Unready(usize),
    NextTurn,
    /// With a procedure's result.
    End(f64),
}

/// How a program is played.
#[derive(Clone, Copy)]
pub struct Playing<'a> {
    pub names: &'a [String],
    /// Whether it stops before each throw, so that equal states can be merged there.
    pub in_steps: bool,
    /// What solving one span may cost. It must be the same whenever one program is played.
    pub most_work: usize,
}

/// What a program needs to be run on a table.
#[derive(Default)]
pub(crate) struct Hosted {
    quick: Vec<Quick>,
    /// For each instruction: the step that starts there, and its span if it is a throw that has
    /// one.
    steps: Vec<u8>,
    spans: Vec<Option<Span>>,
    /// `None` where the dice can fall in too many ways.
    tables: Memory<Option<Table<Row>>>,
    /// The slots that `start` sets, and that turns read but never change.
    lasting: Vec<Slot>,
}

impl Hosted {
    pub fn new(program: &mut Program) -> Self {
        let count = |step: &mut u8, op: &Op| {
            *step = step.saturating_add(op.throws().into());
            Some(*step)
        };
        let quick = Quick::all(program);
        let (ops, tables) = (&program.code.ops, Memory::default());
        let spans = (0..ops.len()).map(|at| Span::new(program, at)).collect();
        let mut lasting = Vec::new();
        if let Some(top) = ops.iter().position(|op| matches!(op, Op::NextTurn)) {
            let set = Vec::from_iter(ops[top..].iter().filter_map(Op::answer));
            lasting.extend(program.live[top].iter().filter(|slot| !set.contains(slot)));
        }
        Self { quick, steps: ops.iter().scan(1, count).collect(), spans, tables, lasting }
    }
}

/// Any dice, so that the machine is compiled only once for each host.
trait AnyDice {
    fn total(&mut self, why: Key, dist: &Dist) -> i32;
    fn row<'a>(&mut self, why: Key, table: &'a Table<Row>) -> &'a Row;
    fn told(&mut self) -> Option<&mut Narration>;
}

impl<D: Dice> AnyDice for D {
    fn total(&mut self, why: Key, dist: &Dist) -> i32 {
        self.roll(why, dist)
    }

    fn row<'a>(&mut self, why: Key, table: &'a Table<Row>) -> &'a Row {
        table.throw(why, self, std::ptr::from_ref).0
    }

    fn told(&mut self) -> Option<&mut Narration> {
        self.narration()
    }
}

impl Program {
    /// Plays on from a position.
    #[inline]
    pub fn run(
        &self,
        position: &mut Position,
        host: &mut impl Host,
        playing: Playing,
        dice: &mut impl Dice,
    ) -> Parsed<Halt> {
        let mut machine = Machine::new(self);
        if dice.narration().is_some_and(|narration| !narration.is_silent) {
            let new = || Some(Box::new(Account::new(playing.names)));
            machine.account = position.account.take().or_else(new);
        }
        machine.resume(position);
        let merges = playing.in_steps && dice.tries_every_way();
        let halt = machine.run_hosted(position, host, (playing, merges), dice)?;
        machine.pause(position);
        if let Some(narration) = dice.narration() {
            self.report(&machine.notes, playing.names, narration);
        }
        if let Some(mut account) = machine.account {
            account.tell_lines(dice);
            if matches!(halt, Halt::NextTurn | Halt::End(_)) {
                account.tell_throws(dice);
            }
            position.account = Some(account);
        }
        Ok(halt)
    }

    /// The bits of what `start` has settled for good, such as the weather.
    pub fn settled(&self, position: &Position) -> Vec<u64> {
        self.hosted.lasting.iter().map(|&slot| position.value(self, slot).to_bits()).collect()
    }

    /// The result of one from [`Self::of_field`].
    pub fn work_out(&self, ask: impl Fn(u32) -> f64) -> Parsed<f64> {
        let (mut machine, mut at) = (Machine::new(self), 0);
        loop {
            at = match self.code.ops[at] {
                Op::End(_) => return Ok(self.result().map_or(0.0, |own| machine.get(own.0))),
                Op::Ask(to, id, _) => {
                    machine.set(to, ask(id));
                    at + 1
                }
                _ => machine.execute(at, &mut |_| 0)?,
            };
        }
    }
}

impl Machine<'_> {
    /// Where a solver `merges` states, a step that has thrown also ends before the next unit's go.
    fn run_hosted(
        &mut self,
        position: &mut Position,
        host: &mut impl Host,
        (playing, merges): (Playing, bool),
        dice: &mut dyn AnyDice,
    ) -> Parsed<Halt> {
        let (program, ops) = (self.program, &self.program.code.ops);
        let mut at = position.at as usize;
        let mut may_throw = ops[at].throws();
        let mut flags = Flags { must_pause: false, is_direct: position.is_direct };
        let is_quick = dice.told().is_none() && !program.hosted.quick.is_empty();
        at += usize::from(matches!(ops[at], Op::NextTurn));
        let halt = loop {
            if is_quick
                && !may_throw
                && !host.is_over()
                && let Some(slots) = self.slots.first_chunk_mut()
            {
                at = quick::run(&program.hosted.quick, at, slots, host, &mut flags);
            }
            let pause = || Halt::Pause(Step(program.hosted.steps[at]));
            at = match ops[at] {
                Op::Pick(_, Pick::Unit | Pick::EveryUnit, _) if flags.must_pause => break pause(),
                Op::Pick(to, pick, [own, last, within]) => {
                    let [own, last, within] = [own, last, within].map(|own| self.value(own));
                    if let (Some(account), Pick::Unit | Pick::EveryUnit | Pick::Router) =
                        (self.account.as_deref_mut().filter(|_| last >= 0.0), pick)
                    {
                        account.end_go(unit(last));
                    }
                    match host.pick(pick, unit(own), (last >= 0.0).then(|| unit(last)), within) {
                        Picked::Unit(found) => self.set(to, found as f64),
                        Picked::Nobody => self.set(to, -1.0),
                        Picked::Unready(unit) => break Halt::Unready(unit),
                    }
                    at + 1
                }
                Op::Mark(id, [own, value]) => {
                    let (own, value) = (unit(self.value(own)), self.value(value));
                    host.mark(id, own, value, self.account.as_deref_mut());
                    flags.is_direct = false;
                    at + 1
                }
                Op::Act(verb, [own, other, amount]) => {
                    let (units, amount) =
                        ([own, other].map(|own| unit(self.value(own))), self.value(amount));
                    let done = host.act(verb, units, amount, self.account.as_deref_mut());
                    done.map_err(|cause| program.fault(at, cause))?;
                    flags.is_direct = false;
                    at + 1
                }
                Op::EndIfBeaten if host.is_over() => break Halt::End(0.0),
                Op::EndIfBeaten => at + 1,
                Op::NextTurn => break Halt::NextTurn,
                Op::End(_) => break Halt::End(program.result().map_or(0.0, |own| self.get(own.0))),
                ref op if op.throws() => {
                    if playing.in_steps && !may_throw && !program.has_pool(at) {
                        break pause();
                    }
                    (may_throw, flags.must_pause) = (false, merges);
                    host.note_throw();
                    self.throw(at, (&mut flags.is_direct, playing.most_work), host, dice)?
                }
                _ => self.execute_hosted(at, host, &mut |dist| dice.total(POOL, dist))?,
            };
        };
        (position.at, position.is_direct) = (at as u32, flags.is_direct);
        Ok(halt)
    }

    /// Any instruction that changes nothing of the host's.
    fn execute_hosted(
        &mut self,
        at: Address,
        host: &impl Host,
        throw: &mut dyn FnMut(&Dist) -> i32,
    ) -> Parsed<Address> {
        let Op::Ask(to, id, units) = self.program.code.ops[at] else {
            return self.execute(at, throw);
        };
        let [own, enemy] = units.map(|own| unit(self.value(own)));
        self.set(to, host.ask(id, own, || enemy));
        Ok(at + 1)
    }

    /// After a span that is too big to solve, dice are thrown directly until something is done.
    fn throw(
        &mut self,
        at: Address,
        (is_direct, most_work): (&mut bool, usize),
        host: &impl Host,
        dice: &mut dyn AnyDice,
    ) -> Parsed<Address> {
        let (program, mut spare) = (self.program, None);
        let (purpose, own) = program.code.lines[at].luck.unwrap_or_default();
        let why = Key::new(purpose).of(self.get(own) as u16);
        let solved = if *is_direct { None } else { self.solved(at, most_work, &mut spare) };
        let Some(Some(table)) = solved else {
            *is_direct |= solved.is_some();
            if let Op::Roll(_, count, ref die) = program.code.ops[at] {
                self.show(|machine| match die {
                    DieFaces::Sides(sides) => {
                        format!("{} d{}", machine.value(count), machine.value(*sides))
                    }
                    DieFaces::Listed(listed) => format!("{} {}", machine.value(count), listed.0),
                });
            }
            return self.execute(at, &mut |dist| dice.total(why, dist));
        };
        let row = dice.row(why, table);
        if let Some(narration) = dice.told().filter(|_| self.account.is_some()) {
            self.retell(at, row, host, &mut narration.luck)?;
        }
        Ok(self.take(row))
    }

    /// Shows dice that come to a row already drawn.
    fn retell(
        &mut self,
        start: Address,
        row: &Row,
        host: &impl Host,
        luck: &mut u64,
    ) -> Parsed<()> {
        let is_wanted = |told: &Self, end| told.row(start, end) == *row;
        let Some(mut dice) = self.dice_for(start, luck, is_wanted) else { return Ok(()) };
        let (mut told, mut at) = (self.copy(), start);
        (told.account, told.is_eager) = (self.account.take(), true);
        while !self.program.is_rest[at] {
            at = told.execute_hosted(at, host, &mut |dist| dice.roll(Key::new(0), dist))?;
        }
        // What only `say` reads has its value too.
        (self.account, self.slots) = (told.account, told.slots);
        Ok(())
    }
}

/// For the dice of a pool that is thrown directly, which are settled as they are looked at.
const POOL: Key = Key::new(239);

#[inline(always)]
fn unit(value: f64) -> usize {
    value as i32 as usize
}
