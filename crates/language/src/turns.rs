//! Plays a game's `start` and `turn` in steps that a sampler or a solver can take.
//!
//! A stage runs from one rest to the next, and has dice in it: a procedure that the turn calls, or
//! a throw of the turn's own. It is solved once for each set of the values that it reads.

use std::sync::{Arc, OnceLock};

use engine::dice::{Addressed, Dice, Key, Moment, Random, luck_of};
use engine::input::{Fault, Parsed};
use engine::{Flow, Outcome, Step};
use rustc_hash::FxHashMap;

use crate::account::Account;
use crate::code::{Address, Note, Op, Slot};
use crate::flow::reach;
use crate::machine::Machine;
use crate::memory::Memory;
use crate::position::Position;
use crate::program::Program;
use crate::solve::{Obstacle, Packed, Trouble, packed, sortable, unpacked};
use crate::table::Table;

/// The most work for one table, and for all that a stage seems to need if it is only sampled.
const MOST_WORK: usize = 2_000_000;
const PILOT_TRIALS: u64 = 200;

/// How a stage's result is found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Always from a table.
    Solving,
    /// From a table, unless so many would be needed that the dice are quicker.
    Sampling,
}

/// Where a stage ends: the values that matter there, its address, and the modifiers on the way. A
/// value that it left alone is not a number.
type Ending = (Vec<i64>, Address, Vec<Note>);

/// A stretch of play with dice in it.
struct Stage {
    /// Its place among the stages, as far as a step can tell.
    step: Step,
    reads: Box<[Slot]>,
    /// Each with the work that it took.
    tables: Memory<Result<(Table<Ending>, usize), Obstacle>>,
}

/// A game's program, and what has been worked out of it.
pub struct Turns {
    pub program: Program,
    pub units: [String; 2],
    pub max_turns: u32,
    /// For each address, the stage that starts there.
    stages: Vec<Option<Stage>>,
    /// For each address, whether a sampler throws that stage's dice one by one.
    is_thrown: OnceLock<Vec<bool>>,
    pub trouble: Arc<Trouble>,
}

impl Turns {
    /// A fault in play is left in `trouble`, and ends the game.
    pub fn new(
        program: Program,
        units: [String; 2],
        max_turns: u32,
        trouble: Arc<Trouble>,
    ) -> Self {
        let (ops, mut count) = (&program.code.ops, 0u8);
        let stage = |start: Address| {
            let region =
                program.is_rest[start].then(|| reach(ops, start, |at| program.is_rest[at]));
            let region: Vec<&Op> = region?.ones().map(|at| &ops[at]).collect();
            region.iter().any(|op| op.throws()).then(|| {
                let all: Vec<Slot> = region.iter().flat_map(|op| op.reads()).collect();
                let reads = program.live[start].iter().copied().filter(|slot| all.contains(slot));
                count = count.saturating_add(1);
                Stage { step: Step(count), reads: reads.collect(), tables: Memory::default() }
            })
        };
        let stages = (0..ops.len()).map(stage).collect();
        Self { program, units, max_turns, stages, is_thrown: OnceLock::new(), trouble }
    }

    /// A value that the host keeps; or in a replay, any.
    pub fn value(&self, position: &Position, slot: Slot) -> f64 {
        position.value(&self.program, slot)
    }

    fn machine(&self, dice: &mut impl Dice) -> Machine<'_> {
        let mut machine = Machine::new(&self.program);
        if dice.narration().is_some_and(|narration| !narration.is_silent) {
            machine.account = Some(Box::new(Account::new(&self.units)));
        }
        machine
    }

    fn leave(&self, machine: Machine, position: &mut Position, at: Address, dice: &mut impl Dice) {
        if let Some(narration) = dice.narration() {
            self.program.report(&machine.notes, &self.units, narration);
        }
        position.at = at as u32;
        machine.pause(position);
        machine.account.into_iter().for_each(|account| account.tell(dice));
    }

    pub fn start(&self, method: Method, dice: &mut impl Dice) -> Position {
        let (mut machine, mut at) = (self.machine(dice), 0);
        while !matches!(self.program.code.ops[at], Op::NextTurn | Op::End(_)) {
            at = self.advance(&mut machine, at, method, dice);
        }
        let mut position = Position::default();
        self.leave(machine, &mut position, at, dice);
        position
    }

    #[inline]
    pub fn step(&self, position: &mut Position, method: Method, dice: &mut impl Dice) -> Flow {
        let mut machine = self.machine(dice);
        machine.resume(position);
        let at = self.advance(&mut machine, position.at as usize, method, dice);
        self.leave(machine, position, at, dice);
        match (&self.program.code.ops[at], &self.stages[at]) {
            (_, Some(stage)) => Flow::Go(stage.step),
            (Op::End(outcome), _) => Flow::Done(outcome.unwrap_or(Outcome::Draw)),
            _ => Flow::EndTurn,
        }
    }

    /// Plays the stage at `at`, if there is one, and on to the next or to the end of the turn.
    fn advance(
        &self,
        machine: &mut Machine,
        at: Address,
        method: Method,
        dice: &mut impl Dice,
    ) -> Address {
        let next = match &self.stages[at] {
            Some(stage) => self.draw(machine, (at, stage), method, dice),
            None => machine.execute(at, &mut |_| 0),
        };
        next.and_then(|next| self.run_on(machine, next)).unwrap_or_else(|fault| {
            self.trouble.fault.get_or_init(|| fault);
            self.abandoned()
        })
    }

    /// The compiler ends every game's code with an end that has no outcome.
    fn abandoned(&self) -> Address {
        self.program.code.ops.len() - 1
    }

    #[inline]
    fn run_on(&self, machine: &mut Machine, mut at: Address) -> Parsed<Address> {
        let ops = &self.program.code.ops;
        while self.stages[at].is_none() && !matches!(ops[at], Op::NextTurn | Op::End(_)) {
            at = machine.execute(at, &mut |_| 0)?;
        }
        Ok(at)
    }

    fn table<'a>(
        &self,
        machine: &Machine,
        (at, stage): (Address, &'a Stage),
        spare: &'a mut Option<Result<(Table<Ending>, usize), Obstacle>>,
    ) -> &'a Result<(Table<Ending>, usize), Obstacle> {
        let key = stage.reads.iter().map(|&slot| packed(machine.get(slot)));
        let key: Packed = key.collect();
        if let Some(known) = stage.tables.get(&key) {
            return known;
        }
        let mut alone = Machine::new(&self.program);
        alone.slots.fill(f64::NAN);
        stage.reads.iter().for_each(|&slot| alone.set(slot, machine.get(slot)));
        let mut endings = Vec::new();
        let work = alone.solve_from(at, MOST_WORK, |machine, end, chance| {
            let values =
                machine.pack(end).into_iter().map(|bits| sortable(unpacked(bits).to_bits() as i64));
            endings.push(((values.collect(), end, machine.notes.clone()), chance));
        });
        let bytes = 150 * endings.len();
        let endless = || Obstacle::Fault(self.program.endless(at));
        let table = work.and_then(|work| Ok((Table::new(endings).ok_or_else(endless)?, work)));
        table.as_ref().err().into_iter().for_each(|obstacle| self.trouble.note(obstacle));
        stage.tables.keep(&key, (table, bytes), spare)
    }

    fn draw(
        &self,
        machine: &mut Machine,
        (at, stage): (Address, &Stage),
        method: Method,
        dice: &mut impl Dice,
    ) -> Parsed<Address> {
        let (why, mut spare) = (Key::new(0), None);
        if self.trouble.fault.get().is_some() {
            return Ok(self.abandoned());
        }
        if method == Method::Sampling && self.pilot()[at] {
            return machine.play_from(at, why, dice);
        }
        let table = match self.table(machine, (at, stage), &mut spare) {
            Ok((table, _)) => table,
            Err(Obstacle::Fault(fault)) => return Err(fault.clone()),
            Err(Obstacle::TooBig(_)) if dice.too_many_ways() => return Ok(self.abandoned()),
            Err(Obstacle::TooBig(_)) => return machine.play_from(at, why, dice),
        };
        let (&(ref values, end, ref notes), _) = table.throw(why, dice, std::ptr::from_ref);
        let changes = self.program.live[end].iter().zip(values);
        let changes = changes.map(|(&slot, &bits)| (slot, f64::from_bits(sortable(bits) as u64)));
        let changes = changes.filter(|change| !change.1.is_nan());
        if machine.account.is_some()
            && let Some(narration) = dice.narration()
            && let Some(told) = machine.retold_from(at, &mut narration.luck, |told, at| {
                at == end && told.notes == *notes && changes.clone().all(|c| told.get(c.0) == c.1)
            })
        {
            (machine.slots, machine.account) = (told.slots, told.account);
        }
        changes.for_each(|(slot, value)| machine.set(slot, value));
        if dice.narration().is_some() {
            machine.notes.extend(notes);
        }
        Ok(end)
    }

    /// Plays a few trials with real dice, to see how many tables each stage would need. The luck is
    /// fixed, since the choice must not change with the user's seed.
    fn pilot(&self) -> &[bool] {
        self.is_thrown.get_or_init(|| {
            let mut visits = vec![FxHashMap::<Packed, u32>::default(); self.stages.len()];
            let mut dice = Random::default();
            let played = luck_of(0, 0..PILOT_TRIALS).try_for_each(|luck| {
                dice.begin(luck, Moment::default());
                self.pilot_trial(&mut visits, &mut dice)
            });
            if let Err(fault) = played {
                self.trouble.fault.get_or_init(|| fault);
            }
            let is_thrown = |(at, visits): (Address, &FxHashMap<Packed, u32>)| {
                let (stage, mut machine) = (self.stages[at].as_ref()?, Machine::new(&self.program));
                let (usual, _) = visits.iter().max_by_key(|&(key, count)| (count, key))?;
                let values = stage.reads.iter().zip(usual);
                values.for_each(|(&slot, &bits)| machine.set(slot, unpacked(bits)));
                let work = self.table(&machine, (at, stage), &mut None).as_ref().ok()?.1;
                // What was seen only once stands for more that has not been seen yet.
                let tables: usize = visits.values().map(|&n| if n == 1 { 10 } else { 1 }).sum();
                Some(tables * work > MOST_WORK)
            };
            visits.iter().enumerate().map(|own| is_thrown(own).unwrap_or(true)).collect()
        })
    }

    fn pilot_trial(&self, visits: &mut [FxHashMap<Packed, u32>], dice: &mut Random) -> Parsed<()> {
        let (mut machine, mut at, mut turn) = (Machine::new(&self.program), 0, 0);
        loop {
            at = self.run_on(&mut machine, at)?;
            at = match (&self.stages[at], &self.program.code.ops[at]) {
                (Some(stage), _) => {
                    let key = stage.reads.iter().map(|&slot| packed(machine.get(slot))).collect();
                    *visits[at].entry(key).or_default() += 1;
                    machine.play_from(at, Key::new(0), dice)?
                }
                (_, Op::NextTurn) if turn < self.max_turns => {
                    (turn, machine.laps) = (turn + 1, 0);
                    at + 1
                }
                _ => return Ok(()),
            };
        }
    }

    /// The fault for a game that the solver could not follow to the end of a turn.
    pub fn endless(&self) -> Option<Fault> {
        let is_loop = |at: &Address| matches!(self.program.code.ops[*at], Op::Again(_));
        let mut loops = (0..self.stages.len()).filter(is_loop);
        loops.find(|&at| self.program.is_rest[at]).map(|at| self.program.endless(at))
    }
}
