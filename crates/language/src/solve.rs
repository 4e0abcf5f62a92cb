//! Every way that a procedure can fall, with equal states merged as it goes.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use engine::dice::{Dice, Dist, Enumerator, Key};
use engine::input::{Fault, Parsed};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::code::{Address, Note, Op};
use crate::machine::{MOST_LAPS, Machine};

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
/// laps to come, so that all who are bound for a place meet there.
#[derive(Default)]
struct Waiting {
    states: BTreeMap<(Address, Reverse<i64>), States>,
    notes: IndexSet<Vec<Note>, FxBuildHasher>,
}

impl Waiting {
    #[inline]
    fn add(&mut self, machine: &Machine, at: Address, chance: f64) {
        let laps = match machine.program.code.ops[at] {
            Op::CountDown(slot, _) => machine.get(slot) as i64,
            _ => 0,
        };
        let mut packed = machine.pack(at);
        packed.push(match &machine.notes[..] {
            [] => 0,
            notes if let Some(known) = self.notes.get_index_of(notes) => known,
            notes => self.notes.insert_full(notes.to_vec()).0,
        } as u64);
        // A rest may lie behind, and nothing goes on from it.
        let place = if machine.program.is_rest[at] { !at } else { at };
        *self.states.entry((place, Reverse(laps))).or_default().entry(packed).or_default() +=
            chance;
    }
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
        let program = self.program;
        let mut machine = Self { slots: self.slots.clone(), ..Self::new(program) };
        let (mut waiting, mut dice) = (Waiting::default(), Enumerator::default());
        let (mut work, mut laps) = (0, 0);
        waiting.notes.insert(Vec::new());
        let first = machine.pack(start).into_iter().chain([0]).collect();
        waiting.states.insert((start, Reverse(0)), States::from_iter([(first, 1.0)]));
        while let Some(((place, _), states)) = waiting.states.pop_first() {
            let (at, is_over) = (place.min(!place), place > !place);
            let is_endless = matches!(program.code.ops[at], Op::Again(_)) && !is_over;
            laps += u32::from(is_endless);
            if laps > MOST_LAPS {
                return Err(Obstacle::Fault(program.endless(at)));
            }
            for (packed, chance) in states {
                let mut has_more = !(is_endless && chance < VANISHED);
                while has_more {
                    machine.unpack(at, &packed);
                    match packed[packed.len() - 1] as usize {
                        0 => machine.notes.clear(),
                        notes => machine.notes.clone_from(&waiting.notes[notes]),
                    }
                    if is_over {
                        each(&machine, at, chance);
                        break;
                    }
                    machine.laps = 0;
                    let throw = &mut |dist: &Dist| dice.roll(Key::new(0), dist);
                    let mut next = machine.execute(at, throw).map_err(Obstacle::Fault)?;
                    while !program.is_meeting[next] {
                        next = machine.execute(next, throw).map_err(Obstacle::Fault)?;
                    }
                    let share;
                    (share, has_more) = dice.advance();
                    if chance * share > 0.0 {
                        waiting.add(&machine, next, chance * share);
                    }
                    work +=
                        1 + machine.pools.as_mut().map_or(0, |own| std::mem::take(&mut own.work));
                    if work > most_work {
                        let message = "these dice can fall in too many ways to work out exactly";
                        let help = "they are sampled; fewer dice, or fewer things asked of them, \
                                    would be exact";
                        return Err(Obstacle::TooBig(program.fault(at, message).help(help)));
                    }
                }
            }
        }
        Ok(work)
    }
}
