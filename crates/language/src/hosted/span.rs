//! The play from a throw up to the host's next part in it, solved once for each set of values that
//! it depends on.

use smallvec::SmallVec;

use crate::code::{Address, Op, ROUNDER, Slot};
use crate::flow::reach;
use crate::machine::Machine;
use crate::program::Program;
use crate::solve::{packed, sortable};
use crate::table::Table;

/// A span is not solved for values that are finer than a twentieth, since they seldom come again.
const GRAIN: f64 = 20.0;
const MOST_INPUTS: usize = 15;

/// The slots that a span depends on, and those that it may set.
pub(super) struct Span {
    inputs: Box<[Slot]>,
    outputs: Box<[Slot]>,
}

/// One way for a span to end: where, and with what values, in an order that is that of the numbers.
pub(super) type Row = (u32, SmallVec<[(Slot, i64); 2]>);

impl Program {
    /// Whether a pool of dice is half used here.
    pub(super) fn has_pool(&self, at: Address) -> bool {
        self.live[at].iter().any(|&slot| self.code.slots[usize::from(slot)])
    }
}

impl Span {
    /// `None` unless there is a throw here, and every pool is done with when the span ends.
    pub fn new(program: &Program, start: Address) -> Option<Self> {
        let ops = &program.code.ops;
        if !ops[start].throws() || program.has_pool(start) {
            return None;
        }
        let (mut reads, mut outputs) = (Vec::new(), Vec::new());
        for at in reach(ops, start, |at| program.is_rest[at]).ones() {
            let mut next = ops[at].next(at).into_iter().flatten();
            if next.any(|next| program.is_rest[next] && program.has_pool(next)) {
                return None;
            }
            reads.extend(ops[at].reads());
            outputs.extend(ops[at].answer());
            if matches!(ops[at], Op::CountDown(..) | Op::Draw(..)) {
                outputs.extend(ops[at].reads());
            }
        }
        let matters = |slot: &Slot| reads.contains(slot) || outputs.contains(slot);
        let inputs: Box<[_]> = program.live[start].iter().copied().filter(matters).collect();
        (inputs.len() <= MOST_INPUTS).then(|| Self { inputs, outputs: outputs.into() })
    }
}

impl<'a> Machine<'a> {
    /// The outer `None` is where no span is solved, and the inner where it has proved too big.
    #[inline]
    pub(super) fn solved<'b>(
        &self,
        at: Address,
        most_work: usize,
        spare: &'b mut Option<Option<Table<Row>>>,
    ) -> Option<&'b Option<Table<Row>>>
    where
        'a: 'b,
    {
        let (hosted, slots) = (&self.program.hosted, &self.slots[..]);
        let (inputs, mut key) = (&hosted.spans[at].as_ref()?.inputs, [at as u64; MOST_INPUTS + 1]);
        for (bits, &slot) in key.iter_mut().zip(inputs) {
            let value = slots[usize::from(slot)];
            if value * GRAIN + ROUNDER - ROUNDER != value * GRAIN {
                return None;
            }
            *bits = packed(value);
        }
        let key = &key[..=inputs.len()];
        Some(hosted.tables.get(key).unwrap_or_else(|| {
            let mut rows = Vec::new();
            let each = |end: &Self, exit, chance| rows.push((end.row(at, exit), chance));
            let is_solved = self.solve_from(at, most_work, each).is_ok();
            let bytes = rows.len() * size_of::<(u64, f64, Row)>();
            hosted.tables.keep(key, (Table::new(rows).filter(|_| is_solved), bytes), spare)
        }))
    }

    /// What has come of the span from `start`, which has ended at `exit`.
    pub(super) fn row(&self, start: Address, exit: Address) -> Row {
        let outputs = self.program.hosted.spans[start].as_ref().map_or(&[][..], |own| &own.outputs);
        let set = self.program.live[exit].iter().filter(|slot| outputs.contains(slot));
        (exit as u32, set.map(|&slot| (slot, sortable(self.get(slot).to_bits() as i64))).collect())
    }

    #[inline]
    pub(super) fn take(&mut self, (exit, values): &Row) -> Address {
        values
            .iter()
            .for_each(|&(slot, bits)| self.set(slot, f64::from_bits(sortable(bits) as u64)));
        *exit as usize
    }
}
