//! A sampler that remembers what the rules did, and looks it up in place of playing it again.
//!
//! The first time that play passes through a state, each throw and what it led to is noted in a
//! tree. Later trials only make the same draws and follow the links. They get just the outcomes
//! that playing would have given, so the tree changes the speed and never the result.

mod recorder;
mod tree;

use std::hash::Hash;

use super::{Batch, Game, Tally, tally};
use crate::dice::{TURN_STRIDE, draw, luck_of};
use tree::{Link, Tree, Walker};

/// Trials in flight at once. Their look-ups overlap in the processor, and none needs a branch.
const WALKERS: usize = 128;
const LOT: u64 = 8192;
/// Two megabytes of nodes, which stay near the processor.
const MOST_NODES: u64 = 32_768;
/// A node costs about as much as a trial to record, so this bounds the loss where nothing recurs.
const TRIALS_PER_NODE: u64 = 8;
/// Too few to pay for a tree.
const FEW_TRIALS: u64 = 8_000;

/// The same tally as [`tally`], sooner.
pub(crate) fn tally_remembering<G: Game<State: Eq + Hash>>(game: &G, batch: &Batch) -> Tally {
    if batch.count() < FEW_TRIALS {
        return tally(game, batch);
    }
    let room = (batch.count() / TRIALS_PER_NODE).min(MOST_NODES) as usize;
    batch.share_out(LOT, |lots| {
        let mut tree = Tree::new(game, room);
        walk(&mut tree, game.max_turns(), lots.flat_map(|lot| luck_of(batch.seed, lot)));
        tree.into_tally()
    })
}

fn walk<G: Game<State: Eq + Hash>>(
    tree: &mut Tree<G>,
    max_turns: u32,
    lucks: impl Iterator<Item = u64>,
) {
    let mut lucks = lucks.fuse();
    let mut walking = [Walker::start(0); WALKERS];
    let mut stopped = [Walker::start(0); WALKERS];
    let mut count = 0;
    loop {
        for (place, luck) in walking[count..].iter_mut().zip(&mut lucks) {
            *place = Walker::start(luck);
            count += 1;
        }
        if count == 0 {
            return;
        }
        let (mut going, mut halted, mut unit_turns) = (0, 0, 0);
        let nodes = tree.nodes();
        for index in 0..count {
            let Walker { luck, at, turn } = walking[index];
            let node = &nodes[at.index()];
            let link: Link = node.follow(draw(luck.wrapping_add(node.address)));
            let turned = link.ends_turn();
            let walker = Walker {
                luck: luck.wrapping_add(u64::from(turned) * TURN_STRIDE),
                at: link,
                turn: turn + u32::from(turned),
            };
            unit_turns += u64::from(node.units);
            // Writing to both lists and advancing one is quicker than a branch nobody can predict.
            let stops = link.leaves() | (walker.turn > max_turns);
            walking[going % WALKERS] = walker;
            stopped[halted % WALKERS] = walker;
            going += usize::from(!stops);
            halted += usize::from(stops);
        }
        tree.count_unit_turns(unit_turns);
        for &walker in &stopped[..halted] {
            if let Some(walker) = tree.settle(walker) {
                walking[going] = walker;
                going += 1;
            }
        }
        count = going;
    }
}
