//! A sampler that remembers what the rules did, and looks it up in place of playing it again.
//!
//! The first time that play passes through a state, each throw and what it led to is noted in a
//! tree. Later trials only make the same draws and follow the links. They get just the outcomes
//! that playing would have given, so the tree changes the speed and never the result.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod lanes;
mod node;
mod recorder;
mod tree;

use std::hash::Hash;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

pub use tree::Ended;
use tree::{Endings, Tree};

use super::{Batch, Game, Tally};

const LOT: u64 = 8192;

/// What has been learnt of one game, whose states are `S`. Of the state that a trial ends in, only
/// a `Note` is kept.
pub struct Memo<S, Note> {
    /// One for each thread that has played at the same time.
    trees: Mutex<Vec<Tree<S, Note>>>,
    trials_asked: AtomicU64,
}

impl<S, Note> Default for Memo<S, Note> {
    fn default() -> Self {
        Self { trees: Mutex::default(), trials_asked: AtomicU64::new(0) }
    }
}

impl<S: Clone + Eq + Hash + Send, Note: Eq + Hash + Send> Memo<S, Note> {
    /// The nodes that a tree may have, now that so many more trials are wanted. One for each trial
    /// bounds the loss where nothing recurs.
    fn room(&self, trials: u64) -> u64 {
        self.trials_asked.fetch_add(trials, Ordering::Relaxed) + trials
    }

    fn with_tree<T>(&self, room: u64, work: impl FnOnce(&mut Tree<S, Note>) -> T) -> T {
        let trees = || self.trees.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = trees().pop();
        let mut tree = spare.unwrap_or_else(Tree::new);
        tree.allow(room);
        let result = work(&mut tree);
        trees().push(tree);
        result
    }

    /// Plays on this thread, and has `read` read how each trial ended.
    pub fn play<G: Game<State = S>, T>(
        &self,
        (game, note): (&G, &dyn Fn(&S) -> Note),
        seed: u64,
        trials: Range<u64>,
        read: impl FnOnce(&Endings<Note>, Vec<Ended>) -> T,
    ) -> T {
        self.with_tree(self.room(trials.end - trials.start), |tree| {
            let mut each = Vec::new();
            tree.play((game, note), seed, trials, &mut each);
            read(&tree.endings, each)
        })
    }

    /// The same as [`tally`](crate::tally), sooner. `measure` does for a note what the game's does
    /// for a state.
    pub fn tally<G: Game<State = S>>(
        &self,
        (game, note): (&G, &(dyn Fn(&S) -> Note + Sync)),
        measure: fn(&Note, &mut [i64]),
        batch: &Batch,
    ) -> Tally {
        let (room, width) = (self.room(batch.count()), game.measures().len());
        let worker = |tree: &mut Tree<S, Note>, lots: &mut dyn Iterator<Item = Range<u64>>| {
            let (mut tally, mut measures) = (Tally::new(width, 1), vec![0; width]);
            let (mut each, mut by_ending) = (Vec::new(), Vec::new());
            let mut by_turns = vec![0u64; game.max_turns() as usize + 1];
            for lot in lots {
                tree.play((game, note), batch.seed, lot, &mut each);
                by_ending.resize(tree.endings.len(), 0u64);
                tally.unit_turns += count(&each, &mut by_ending, &mut by_turns);
            }
            (0..).zip(by_turns).for_each(|(turns, times)| tally.turns.add_times(turns, times));
            for ((outcome, note), times) in tree.endings.iter().zip(by_ending) {
                tally.outcomes[*outcome as usize][*outcome as usize] += times;
                measure(note, &mut measures);
                let totals = tally.measures.iter_mut().zip(&measures);
                totals.for_each(|(sums, &value)| sums.add_times(value, times));
            }
            tally
        };
        batch.share_out(LOT, |lots| self.with_tree(room, |tree| worker(tree, lots)))
    }
}

/// Returns their unit-turns.
fn count(each: &[Ended], by_ending: &mut [u64], by_turns: &mut [u64]) -> u64 {
    let one = |ended: &Ended| {
        by_ending[ended.ending as usize] += 1;
        by_turns[ended.turns as usize] += 1;
        u64::from(ended.unit_turns)
    };
    each.iter().map(one).sum()
}
