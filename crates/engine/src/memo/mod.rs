//! A sampler that remembers what the rules did, and looks it up in place of playing it again.
//!
//! The first time that play passes through a state, each throw and what it led to is noted in a
//! tree. Later trials only make the same draws and follow the links. They get just the outcomes
//! that playing would have given, so the tree changes the speed and never the result.

mod node;
mod recorder;
mod tree;

use std::hash::Hash;

use node::Cursor;
use tree::Tree;

use super::{Batch, Game, Tally, tally};
use crate::dice::luck_of;

const LOT: u64 = 8192;
/// Two megabytes of nodes, which stay near the processor.
const MOST_NODES: u64 = 32_768;
/// A node costs about as much as a trial to record, so this bounds the loss where nothing recurs.
const TRIALS_PER_NODE: u64 = 8;
/// Too few to pay for a tree.
const FEW_TRIALS: u64 = 8_000;

/// The same tally as [`tally`], sooner.
pub fn tally_remembering<G: Game<State: Eq + Hash>>(game: &G, batch: &Batch) -> Tally {
    if batch.count() < FEW_TRIALS {
        return tally(game, batch);
    }
    let room = (batch.count() / TRIALS_PER_NODE).min(MOST_NODES) as usize;
    batch.share_out(LOT, |lots| {
        let mut tree = Tree::new(game, room);
        walk(&mut tree, lots.flat_map(|lot| luck_of(batch.seed, lot)));
        tree.into_tally()
    })
}

fn walk<G: Game<State: Eq + Hash>>(tree: &mut Tree<G>, lucks: impl Iterator<Item = u64>) {
    let mut lucks = lucks.fuse();
    let mut cursors = [Cursor::start(0); 64];
    // A bit for each place that holds a trial, and each whose trial has left the tree.
    let (mut busy, mut stopped) = (0u64, u64::MAX);
    loop {
        while stopped != 0 {
            let (place, bit) =
                (stopped.trailing_zeros() as usize, stopped & stopped.wrapping_neg());
            stopped ^= bit;
            let going_on = if busy & bit == 0 { None } else { tree.settle(cursors[place]) };
            let next = going_on.or_else(|| lucks.next().map(|luck| tree.enter(luck)));
            busy = if next.is_some() { busy | bit } else { busy & !bit };
            // Once the trials run out, an empty place walks a dummy that is never counted.
            cursors[place] = next.unwrap_or(Cursor::start(0));
        }
        if busy == 0 {
            return;
        }
        stopped = tree.advance(&mut cursors);
    }
}
