//! Which instructions can be reached, and which values still matter at each.

use fixedbitset::FixedBitSet;

use crate::code::{Address, Op, Slot};
use crate::program::Code;

/// The instructions that play can reach from `start`, without passing one that `stops` it.
pub(crate) fn reach(ops: &[Op], start: Address, stops: impl Fn(Address) -> bool) -> FixedBitSet {
    let (mut reached, mut waiting) = (FixedBitSet::with_capacity(ops.len()), vec![start]);
    while let Some(at) = waiting.pop() {
        if !reached.put(at) {
            waiting.extend(ops[at].next(at).into_iter().flatten().filter(|&next| !stops(next)));
        }
    }
    reached
}

/// Before each instruction, the slots that may yet be read. The host reads those that are `kept`
/// when a turn or the program ends.
pub(crate) fn live_slots(code: &Code, kept: &[Slot]) -> Vec<Box<[Slot]>> {
    let (ops, slots) = (&code.ops, code.slots.len());
    let reads = |at: Address| match &ops[at] {
        Op::End(_) | Op::NextTurn => kept.into(),
        op => op.reads().into_iter().chain(code.lines[at].luck.map(|own| own.1)).collect(),
    };
    let reads: Vec<Vec<Slot>> = (0..ops.len()).map(reads).collect();
    let mut live = vec![FixedBitSet::with_capacity(slots); ops.len()];
    let (mut now, mut has_grown) = (FixedBitSet::with_capacity(slots), true);
    while std::mem::take(&mut has_grown) {
        for (at, op) in ops.iter().enumerate().rev() {
            now.clear();
            op.next(at).into_iter().flatten().for_each(|next| now.union_with(&live[next]));
            op.answer().into_iter().for_each(|slot| now.remove(slot.into()));
            now.extend(reads[at].iter().map(|&slot| usize::from(slot)));
            if now != live[at] {
                live[at].clone_from(&now);
                has_grown = true;
            }
        }
    }
    live.iter().map(|live| live.ones().map(|slot| slot as Slot).collect()).collect()
}
