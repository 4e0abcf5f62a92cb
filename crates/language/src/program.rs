//! A procedure or a game, checked and compiled.

use engine::dice::{Applied, Narration};
use engine::input::{Fault, Place};
use indexmap::{IndexMap, IndexSet};

use crate::code::{Address, Note, Op, Slot};
use crate::flow::{live_slots, reach};
use crate::hosted::Hosted;
use crate::names::{Input, Kind};

/// What an instruction came from.
#[derive(Debug)]
pub(crate) struct Line {
    pub place: Place,
    pub is_in_procedure: bool,
    /// For a throw on a table: what it is for, and the slot of the unit that makes it.
    pub luck: Option<(u8, Slot)>,
    /// Under `for its target`, the slot of the unit that fires.
    pub firer: Option<Slot>,
}

/// What the compiler has made.
#[derive(Debug, Default)]
pub(crate) struct Code {
    pub ops: Vec<Op>,
    pub lines: Vec<Line>,
    pub has_table: bool,
    /// The procedures that it has in it.
    pub called: IndexSet<String>,
    /// For each slot, whether it holds a pool.
    pub slots: Vec<bool>,
    pub words: IndexSet<String>,
    pub inputs: IndexMap<u32, (Input, Slot)>,
    /// The place and the path of each modifier that it works out.
    pub modifiers: IndexSet<(u32, String)>,
    /// Each path of the rulebook, with the instruction before which it was read.
    pub reads: Vec<(String, Address)>,
}

/// What the machine runs.
pub struct Program {
    pub(crate) code: Code,
    pub(crate) live: Vec<Box<[Slot]>>,
    /// Where nothing is half done: play is in no procedure, and no pool is in use. On a table,
    /// where the host has a part.
    pub(crate) is_rest: Vec<bool>,
    /// Where the solver gathers equal states.
    pub(crate) is_meeting: Vec<bool>,
    pub(crate) hosted: Hosted,
    result: Option<(Slot, Kind)>,
    /// The paths that play can come to read.
    reads: IndexSet<String>,
}

impl Program {
    /// The host reads the result, and the slots that are `kept`. Only a game has rests before its
    /// end.
    pub(crate) fn new(code: Code, result: Option<(Slot, Kind)>, mut kept: Vec<Slot>) -> Self {
        kept.extend(result.iter().map(|result| result.0));
        let (ops, is_game) = (&code.ops, result.is_none());
        let (live, reached) = (live_slots(&code, &kept), reach(ops, 0, |_| false));
        let has_pool = |at: Address| live[at].iter().any(|&slot| code.slots[usize::from(slot)]);
        let is_rest = |at: Address| match code.has_table {
            _ if matches!(ops[at], Op::End(_)) => true,
            true => reached[at] && ops[at].is_hosted(),
            false => is_game && reached[at] && !code.lines[at].is_in_procedure && !has_pool(at),
        };
        let is_rest: Vec<bool> = (0..ops.len()).map(is_rest).collect();
        let is_meeting = |(op, is_rest): (&Op, &bool)| {
            *is_rest || op.branches() || matches!(op, Op::Again(_) | Op::CountDown(..))
        };
        let is_meeting = ops.iter().zip(&is_rest).map(is_meeting).collect();
        let reads = code.reads.iter().filter(|read| reached.contains(read.1));
        let reads = reads.map(|read| read.0.clone()).collect();
        let hosted = Hosted::default();
        let mut program = Self { code, live, is_rest, is_meeting, hosted, result, reads };
        if program.code.has_table {
            program.hosted = Hosted::new(&mut program);
        }
        program
    }

    /// Where a procedure's result is left, and what it can be.
    pub fn result(&self) -> Option<&(Slot, Kind)> {
        self.result.as_ref()
    }

    /// The paths of the rulebook's values that play can come to use.
    pub fn reads(&self) -> &IndexSet<String> {
        &self.reads
    }

    /// Those that it names anywhere, though its branch may never be taken.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.code.reads.iter().map(|read| read.0.as_str())
    }

    pub fn inputs(&self) -> impl Iterator<Item = &(Input, Slot)> {
        self.code.inputs.values()
    }

    /// The slot of the input with this id.
    pub fn slot(&self, id: u32) -> Option<Slot> {
        self.code.inputs.get(&id).map(|input| input.1)
    }

    /// Whether it has this procedure in it, though its branch may never be taken.
    pub fn calls(&self, name: &str) -> bool {
        self.code.called.contains(name)
    }

    /// Whether the value that a slot starts with can make any difference.
    pub fn needs(&self, slot: Slot) -> bool {
        self.live[0].contains(&slot)
    }

    /// Whether any instruction sets the slot.
    pub fn sets(&self, slot: Slot) -> bool {
        self.code.ops.iter().any(|op| op.answer() == Some(slot))
    }

    /// The value that stands for a word.
    pub fn value_of(&self, word: &str) -> f64 {
        self.code.words.get_index_of(word).map_or(-1.0, |index| index as f64)
    }

    /// The word that a value stands for.
    pub fn word(&self, value: f64) -> &str {
        self.code.words.get_index(value as usize).map_or("", String::as_str)
    }

    pub(crate) fn fault(&self, at: Address, message: impl Into<String>) -> Fault {
        Fault::new(message).at(&self.code.lines[at].place)
    }

    /// A modifier that counted, as a report lists it.
    pub fn applied(&self, note: Note, units: &[impl AsRef<str>]) -> Applied {
        let path = &self.code.modifiers[usize::from(note.modifier)].1;
        Applied {
            unit: units[usize::from(note.unit)].as_ref().into(),
            name: path.rsplit('.').next().unwrap_or(path).into(),
            path: format!("rulebook.{path}"),
            value: note.millionths as f64 / 1e6,
        }
    }

    /// Tells a narration which modifiers counted.
    pub fn report(&self, notes: &[Note], units: &[impl AsRef<str>], narration: &mut Narration) {
        for &note in notes {
            let place = self.code.modifiers[usize::from(note.modifier)].0;
            match &mut narration.met {
                Some(met) => Narration::meet(met, place, units[usize::from(note.unit)].as_ref()),
                None if note.millionths != 0 => narration.modifiers.push(self.applied(note, units)),
                _ => {}
            }
        }
    }
}
