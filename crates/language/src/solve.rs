//! Every way that a procedure can fall, with equal states merged as it goes.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::OnceLock;

use engine::dice::{Dice, Dist, Enumerator, Key};
use engine::input::{Fault, Parsed};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::code::{Address, Note, Op};
use crate::machine::{MOST_LAPS, Machine};
use crate::program::Program;

/// A loop with no set length is followed until its chance is this small.
const VANISHED: f64 = 1e-18;

/// Small whole numbers differ only in the high bits of a float, and hashes work best on the low.
const SPIN: u32 = 24;

#[inline(always)]
pub(crate) fn packed(value: f64) -> u64 {
    value.to_bits().rotate_left(SPIN)
}

#[inline(always)]
pub(crate) fn unpacked(bits: u64) -> f64 {
    f64::from_bits(bits.rotate_right(SPIN))
}

/// Bits that sort as their numbers do, and back again.
#[inline(always)]
pub(crate) fn sortable(bits: i64) -> i64 {
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

/// The bits of the values that still matter.
pub(crate) type Packed = SmallVec<[u64; 8]>;
/// States with their chances. Each ends with the number of its notes.
type States = IndexMap<Packed, f64, FxBuildHasher>;

/// Why there is no exact answer.
#[derive(Clone, Debug)]
pub enum Obstacle {
    /// The fault names the line at which the work ran out.
    TooBig(Fault),
    Fault(Fault),
}

/// The first of each kind of obstacle that play has run into.
#[derive(Debug, Default)]
pub struct Trouble {
    /// No result counts once there is one.
    pub fault: OnceLock<Fault>,
    pub too_big: OnceLock<Fault>,
}

impl Trouble {
    pub fn note(&self, obstacle: &Obstacle) {
        match obstacle {
            Obstacle::Fault(fault) => self.fault.get_or_init(|| fault.clone()),
            Obstacle::TooBig(fault) => self.too_big.get_or_init(|| fault.clone()),
        };
    }

    pub fn check(&self) -> Parsed<()> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }
}

/// The states that wait at each instruction. The earliest go first, and in a loop those with most
/// laps to come, so that all who are bound for a place meet there. Those that are over come last.
type Waiting = BTreeMap<(bool, Address, Reverse<i64>), States>;
/// Where some play can end: the address, the state and its chance.
type Endings = Vec<(Address, Packed, f64)>;

/// One solving.
struct Solver<'a> {
    machine: Machine<'a>,
    dice: Enumerator,
    notes: IndexSet<Vec<Note>, FxBuildHasher>,
    /// For a loop and a state at its foot, whatever the laps to come: what one lap makes of it.
    /// That is worked out when the state comes up a second time.
    laps: FxHashMap<(Address, Packed), Option<Rc<Endings>>>,
    open_laps: u32,
    work: usize,
    most_work: usize,
}

impl Solver<'_> {
    /// Follows a state from `start` until it comes to a rest, or out of `within`.
    fn follow(
        &mut self,
        start: Address,
        first: Packed,
        within: Range<Address>,
    ) -> Result<Endings, Obstacle> {
        let (program, mut endings) = (self.machine.program, Endings::new());
        let mut waiting =
            Waiting::from([((false, start, Reverse(0)), States::from_iter([(first, 1.0)]))]);
        while let Some(((is_over, at, _), states)) = waiting.pop_first() {
            if is_over {
                endings.extend(states.into_iter().map(|(state, chance)| (at, state, chance)));
                continue;
            }
            let is_open = matches!(program.code.ops[at], Op::Again(_));
            self.open_laps += u32::from(is_open);
            if self.open_laps > MOST_LAPS {
                return Err(Obstacle::Fault(program.endless(at)));
            }
            let mut add = |next: Address, state: Packed, chance: f64| {
                let laps = counter(program, next).map_or(0, |place| unpacked(state[place]) as i64);
                let is_over = program.is_rest[next] || !within.contains(&next);
                *waiting
                    .entry((is_over, next, Reverse(laps)))
                    .or_default()
                    .entry(state)
                    .or_default() += chance;
            };
            for (state, chance) in states.into_iter().filter(|own| !is_open || own.1 >= VANISHED) {
                match self.lap(at, &state)? {
                    Some((place, lap)) => {
                        for (next, after, share) in lap.iter().filter(|own| chance * own.2 > 0.0) {
                            let mut after = Packed::from_slice(after);
                            if *next == at {
                                after[place] = packed(unpacked(state[place]) - 1.0);
                            }
                            add(*next, after, chance * share);
                        }
                        self.spend(at, lap.len())?;
                    }
                    None => self.each_way(at, &state, |next, after, share| {
                        if chance * share > 0.0 {
                            add(next, after, chance * share);
                        }
                    })?,
                }
            }
        }
        Ok(endings)
    }

    /// If a state at the foot of a counted loop has been there before: the place of its counter,
    /// and the ends of one lap.
    fn lap(
        &mut self,
        at: Address,
        state: &Packed,
    ) -> Result<Option<(usize, Rc<Endings>)>, Obstacle> {
        let program = self.machine.program;
        let (Op::CountDown(_, top), Some(place)) = (&program.code.ops[at], counter(program, at))
        else {
            return Ok(None);
        };
        if unpacked(state[place]) < 2.0 || program.is_rest[*top..=at].contains(&true) {
            return Ok(None);
        }
        let mut key = (at, Packed::from_slice(state));
        key.1[place] = packed(1.0);
        let lap = match self.laps.get(&key) {
            Some(Some(known)) => return Ok(Some((place, Rc::clone(known)))),
            Some(None) => Some(Rc::new(self.follow(at, key.1.clone(), *top..at)?)),
            None => None,
        };
        self.laps.insert(key, lap.clone());
        Ok(lap.map(|lap| (place, lap)))
    }

    /// Plays a state on to the next meeting, in each way that its dice can fall.
    #[inline]
    fn each_way(
        &mut self,
        at: Address,
        state: &Packed,
        mut found: impl FnMut(Address, Packed, f64),
    ) -> Result<(), Obstacle> {
        let (program, mut has_more) = (self.machine.program, true);
        while has_more {
            self.take_up(at, state);
            let Self { machine, dice, notes, .. } = self;
            let throw = &mut |dist: &Dist| dice.roll(Key::new(0), dist);
            let mut next = machine.execute(at, throw).map_err(Obstacle::Fault)?;
            while !program.is_meeting[next] {
                next = machine.execute(next, throw).map_err(Obstacle::Fault)?;
            }
            let (mut after, share) = (machine.pack(next), dice.advance());
            after.push(match &machine.notes[..] {
                [] => 0,
                own if let Some(known) = notes.get_index_of(own) => known,
                own => notes.insert_full(own.to_vec()).0,
            } as u64);
            found(next, after, share.0);
            has_more = share.1;
            let sums = machine.pools.as_mut().map_or(0, |own| std::mem::take(&mut own.work));
            self.spend(at, 1 + sums)?;
        }
        Ok(())
    }

    #[inline]
    fn take_up(&mut self, at: Address, state: &Packed) {
        self.machine.unpack(at, state);
        self.machine.laps = 0;
        match state[state.len() - 1] as usize {
            0 => self.machine.notes.clear(),
            notes => self.machine.notes.clone_from(&self.notes[notes]),
        }
    }

    #[inline]
    fn spend(&mut self, at: Address, work: usize) -> Result<(), Obstacle> {
        self.work += work;
        if self.work <= self.most_work {
            return Ok(());
        }
        let message = "these dice can fall in too many ways to work out exactly";
        let help = "they are sampled; fewer dice, or fewer things asked of them, would be exact";
        Err(Obstacle::TooBig(self.machine.program.fault(at, message).help(help)))
    }
}

/// At the foot of a counted loop, the place in a state of the laps to come.
#[inline]
fn counter(program: &Program, at: Address) -> Option<usize> {
    let Op::CountDown(slot, _) = program.code.ops[at] else { return None };
    program.live[at].iter().position(|&own| own == slot)
}

impl Machine<'_> {
    #[inline]
    pub(crate) fn pack(&self, at: Address) -> Packed {
        let live = &self.program.live[at];
        let mut all = Packed::from_elem(0, live.len());
        all.iter_mut().zip(live).for_each(|(bits, &slot)| *bits = packed(self.get(slot)));
        all
    }

    #[inline]
    pub(crate) fn unpack(&mut self, at: Address, packed: &[u64]) {
        for (&slot, &bits) in self.program.live[at].iter().zip(packed) {
            self.set(slot, unpacked(bits));
        }
    }

    /// Shows `each` the machine at every end that a procedure can come to, with its chance.
    /// `most_work` is counted, never timed, so that every machine decides alike.
    pub fn solve(
        &self,
        most_work: usize,
        mut each: impl FnMut(&Self, f64),
    ) -> Result<(), Obstacle> {
        self.solve_from(0, most_work, |machine, _, chance| each(machine, chance)).map(drop)
    }

    /// The same from `start` to the next rest. Returns the work that it took.
    pub(crate) fn solve_from(
        &self,
        start: Address,
        most_work: usize,
        mut each: impl FnMut(&Self, Address, f64),
    ) -> Result<usize, Obstacle> {
        let machine = self.copy();
        let first = machine.pack(start).into_iter().chain([0]).collect();
        let mut solver = Solver {
            machine,
            dice: Enumerator::default(),
            notes: IndexSet::from_iter([Vec::new()]),
            laps: FxHashMap::default(),
            open_laps: 0,
            work: 0,
            most_work,
        };
        for (at, state, chance) in solver.follow(start, first, 0..usize::MAX)? {
            solver.take_up(at, &state);
            each(&solver.machine, at, chance);
        }
        Ok(solver.work)
    }
}
