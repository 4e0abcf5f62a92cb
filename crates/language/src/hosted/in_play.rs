//! What part of a game's program can come into one fight.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use crate::code::Op;
use crate::program::Program;
use crate::syntax::{Pick, Verb};

/// All that play can come to.
#[derive(Default)]
pub struct InPlay {
    /// The rulebook's paths.
    pub paths: FxHashSet<String>,
    /// The id of each question, and whether it is about a unit that is firing.
    pub questions: FxHashSet<(u32, bool)>,
    pub verbs: Vec<Verb>,
    pub picks: Vec<Pick>,
}

impl InPlay {
    pub fn asks(&self, id: u32) -> bool {
        self.questions.contains(&(id, false)) || self.questions.contains(&(id, true))
    }
}

impl Program {
    /// `known` gives the answer to a question, if that is the same for every unit at all times.
    pub fn in_play(&self, known: impl Fn(u32) -> Option<f64>, found: &mut InPlay) {
        let ops = &self.code.ops;
        let (mut reached, mut waiting) = (FixedBitSet::with_capacity(ops.len()), vec![0]);
        let mut passed = reached.clone();
        while let Some(at) = waiting.pop() {
            if reached.put(at) {
                continue;
            }
            match ops[at] {
                Op::Ask(_, id, [own, _]) => {
                    let firer = self.code.lines[at].firer;
                    found.questions.insert((id, firer.is_some() && own.slot() == firer));
                    if let Some((answer, (fork, end))) = known(id).zip(self.test(at)) {
                        passed.insert_range(at..end + 1);
                        waiting.push(fork.way(answer));
                        continue;
                    }
                }
                Op::Act(verb, _) => found.verbs.push(verb),
                Op::Pick(_, pick, _) => found.picks.push(pick),
                _ => {}
            }
            waiting.extend(ops[at].next(at).into_iter().flatten());
        }
        let reads = self.code.reads.iter().filter(|read| reached[read.1] || passed[read.1]);
        found.paths.extend(reads.map(|read| read.0.clone()));
    }
}
