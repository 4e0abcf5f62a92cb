//! The remembered throws, and how they are added to.

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::recorder::Recorder;
use crate::dice::{Addressed, Moment, Random, TURN_STRIDE};
use crate::engine::graph::Endings;
use crate::engine::play::play_on;
use crate::engine::{Flow, Game, Outcome, Step, Tally, Trial, play};

/// The results that one node can tell apart. A throw with more goes on in another node.
const WAYS: usize = 7;

/// One throw, in one cache line.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Node {
    pub address: u64,
    tops: [u32; WAYS - 1],
    links: [Link; WAYS],
    /// The units in play, if a turn begins here.
    pub units: u32,
}

impl Node {
    #[inline(always)]
    fn way(&self, draw: u32) -> usize {
        self.tops.iter().map(|&top| usize::from(draw > top)).sum()
    }

    #[inline(always)]
    pub fn follow(&self, draw: u32) -> Link {
        self.links[self.way(draw)]
    }
}

/// A node, an ending, or a way out of a node that has not been played yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link(u32);

impl Link {
    const ENDING: u32 = 1 << 31;
    const UNPLAYED: u32 = 1 << 30;
    const ENDS_TURN: u32 = 1 << 29;

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 % Self::ENDS_TURN) as usize
    }

    #[inline(always)]
    pub fn ends_turn(self) -> bool {
        self.0 & Self::ENDS_TURN != 0
    }

    #[inline(always)]
    pub fn leaves(self) -> bool {
        self.0 >= Self::UNPLAYED
    }
}

/// A trial on its way through the tree.
#[derive(Clone, Copy)]
pub(super) struct Walker {
    /// With a stride added for each turn begun.
    pub luck: u64,
    pub at: Link,
    pub turn: u32,
}

impl Walker {
    #[inline(always)]
    pub fn start(luck: u64) -> Self {
        Self { luck, at: Link(0), turn: 0 }
    }
}

pub(super) struct Tree<'a, G: Game> {
    game: &'a G,
    room: usize,
    nodes: Vec<Node>,
    /// For each node, the state from which its throw is reached; `None` is the start of the game.
    origins: Vec<Option<u32>>,
    /// The states where paths meet, each with its first node.
    states: IndexMap<(Moment, G::State), u32, FxBuildHasher>,
    endings: Endings,
    /// Trials that reached each ending. They join the tally last.
    arrivals: Vec<u64>,
    tally: Tally,
    recorder: Recorder,
    measures: Vec<i64>,
}

impl<'a, G: Game<State: Eq + Hash>> Tree<'a, G> {
    pub fn new(game: &'a G, room: usize) -> Self {
        let measures = vec![0; game.measures().len()];
        let mut tree = Self {
            game,
            room,
            nodes: Vec::new(),
            origins: Vec::new(),
            states: IndexMap::default(),
            endings: Endings::new(game),
            arrivals: Vec::new(),
            tally: Tally::new(measures.len(), 1),
            recorder: Recorder { dice: Random::new(), forks: Vec::new(), tops: Vec::new() },
            measures,
        };
        tree.add_node(None, 0);
        tree
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn count_unit_turns(&mut self, unit_turns: u64) {
        self.tally.unit_turns += unit_turns;
    }

    /// Counts a walker that has stopped, or returns it if it has further to go.
    #[inline(always)]
    pub fn settle(&mut self, walker: Walker) -> Option<Walker> {
        if walker.at.0 & Link::ENDING == 0 {
            return self.settle_slowly(walker);
        }
        self.arrivals[walker.at.index()] += 1;
        self.tally.turns.add(i64::from(walker.turn));
        None
    }

    pub fn into_tally(mut self) -> Tally {
        for ((outcome, measures), &count) in self.endings.iter().zip(&self.arrivals) {
            self.tally.outcomes[outcome as usize][outcome as usize] += count;
            let totals = self.tally.measures.iter_mut().zip(measures);
            totals.for_each(|(sums, &value)| sums.add_times(value, count));
        }
        self.tally
    }

    #[inline(never)]
    fn settle_slowly(&mut self, walker: Walker) -> Option<Walker> {
        let origin = self.origins[walker.at.index()];
        if walker.turn > self.game.max_turns() {
            let (_, state) = self.state(origin?);
            let at = self.ending(Outcome::Timeout, &state);
            return self.settle(Walker { at, turn: walker.turn - 1, ..walker });
        }
        if self.nodes.len() >= self.room {
            self.play_out(origin, walker);
            return None;
        }
        let at = self.record(origin, walker.luck);
        let turned = at.ends_turn();
        let luck = walker.luck.wrapping_add(u64::from(turned) * TURN_STRIDE);
        let walker = Walker { luck, at, turn: walker.turn + u32::from(turned) };
        if at.leaves() || walker.turn > self.game.max_turns() {
            self.settle(walker)
        } else {
            Some(walker)
        }
    }

    /// Finishes a trial by the rules themselves.
    fn play_out(&mut self, origin: Option<u32>, Walker { luck, turn, .. }: Walker) {
        let from = origin.map(|origin| self.state(origin));
        let dice = &mut self.recorder.dice;
        let trial = match from {
            None => play(self.game, luck, dice),
            Some((moment, state)) => {
                let outcome = Outcome::Timeout;
                let mut trial = Trial { outcome, turns: turn, unit_turns: 0, state };
                play_on(self.game, &mut trial, luck, Some(moment), dice, |_, _, _| {});
                trial
            }
        };
        self.measures.fill(0);
        self.game.measure(&trial.state, &mut self.measures);
        self.tally.add([trial.outcome; 2], trial.turns, &self.measures);
        self.tally.unit_turns += trial.unit_turns;
    }

    /// Plays on from `origin` to the next state where paths meet, and adds the way to the tree.
    fn record(&mut self, origin: Option<u32>, luck: u64) -> Link {
        self.recorder.forks.clear();
        self.recorder.tops.clear();
        let (root, end) = match origin {
            Some(origin) => (self.states[origin as usize], self.play_to_next_fork(origin, luck)),
            None => {
                self.recorder.dice.begin(luck, Moment::default());
                let state = self.game.start(&mut self.recorder);
                (0, self.link_to(Moment::default(), state))
            }
        };
        let (mut node, mut way) = (root as usize, None);
        for index in 0..self.recorder.forks.len() {
            let fork = &self.recorder.forks[index];
            let (address, draw, mut tops) = (fork.address, fork.draw, fork.tops.clone());
            loop {
                if let Some(way) = way {
                    node = self.child(node, way, origin);
                }
                let shown = (tops.len() - 1).min(WAYS - 1);
                let here = &mut self.nodes[node];
                here.address = address;
                here.tops[..shown].copy_from_slice(&self.recorder.tops[tops.start..][..shown]);
                way = Some(here.way(draw));
                tops.start += shown;
                if way != Some(shown) || tops.len() == 1 {
                    break;
                }
            }
        }
        self.nodes[node].links[way.unwrap_or(0)] = end;
        end
    }

    /// Steps without a fork cost nothing to remember, so they join the one before or after.
    fn play_to_next_fork(&mut self, origin: u32, luck: u64) -> Link {
        let (mut moment, mut state) = self.state(origin);
        loop {
            let (before, forks) = (state.clone(), self.recorder.forks.len());
            self.recorder.dice.begin(luck, moment);
            let flow = self.game.step(Step(moment.step), &mut state, &mut self.recorder);
            if forks > 0 && self.recorder.forks.len() > forks {
                self.recorder.forks.truncate(forks);
                return self.link_to(moment, before);
            }
            match flow {
                Flow::Go(Step(next)) => moment = moment.then(next),
                Flow::EndTurn => return self.link_to(Moment::default(), state),
                Flow::Done(outcome) => return self.ending(outcome, &state),
            }
        }
    }

    fn state(&self, origin: u32) -> (Moment, G::State) {
        self.states.keys()[origin as usize].clone()
    }

    fn link_to(&mut self, moment: Moment, state: G::State) -> Link {
        let new_turn = moment == Moment::default();
        let units = if new_turn { self.game.units(&state) } else { 0 };
        let (origin, next_node) = (self.states.len() as u32, self.nodes.len() as u32);
        let node = *self.states.entry((moment, state)).or_insert(next_node);
        if node == next_node {
            self.add_node(Some(origin), units);
        }
        Link(node | if new_turn { Link::ENDS_TURN } else { 0 })
    }

    fn ending(&mut self, outcome: Outcome, state: &G::State) -> Link {
        let ending = self.endings.number(self.game, outcome, state);
        self.arrivals.resize(self.endings.count(), 0);
        Link(Link::ENDING | ending)
    }

    fn child(&mut self, node: usize, way: usize, origin: Option<u32>) -> usize {
        if self.nodes[node].links[way].leaves() {
            self.nodes[node].links[way] = Link(self.nodes.len() as u32);
            self.add_node(origin, 0);
        }
        self.nodes[node].links[way].index()
    }

    fn add_node(&mut self, origin: Option<u32>, units: u32) {
        let links = [Link(Link::UNPLAYED | self.nodes.len() as u32); WAYS];
        self.nodes.push(Node { address: 0, tops: [u32::MAX; WAYS - 1], links, units });
        self.origins.push(origin);
    }
}
