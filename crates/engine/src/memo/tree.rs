//! The remembered throws, and how they are added to.

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::node::{Cursor, Link, Node, WAYS, advance};
use super::recorder::Recorder;
use crate::dice::{Addressed, Moment, Random};
use crate::graph::Endings;
use crate::play::play_on;
use crate::{Flow, Game, Outcome, Step, Tally, Trial, play};

/// The throws that one thread has seen a game make, and where each result led.
pub(super) struct Tree<'a, G: Game> {
    game: &'a G,
    room: usize,
    nodes: Vec<Node>,
    addresses: Vec<u64>,
    /// Where trials begin: past the first node, if the game starts without dice.
    entrance: Link,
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
            addresses: Vec::new(),
            entrance: Link::node(0, false),
            origins: Vec::new(),
            states: IndexMap::default(),
            endings: Endings::new(game),
            arrivals: Vec::new(),
            tally: Tally::new(measures.len(), 1),
            recorder: Recorder { dice: Random::default(), forks: Vec::new(), tops: Vec::new() },
            measures,
        };
        tree.add_node(None, 0);
        tree
    }

    #[inline(always)]
    pub fn enter(&self, luck: u64) -> Cursor {
        let mut cursor = Cursor::start(luck);
        cursor.follow(self.entrance);
        cursor
    }

    pub fn advance(&self, cursors: &mut [Cursor; 64]) -> u64 {
        advance(&self.nodes, &self.addresses, cursors, self.game.max_turns())
    }

    /// Counts a cursor that has stopped, or returns it if it has further to go.
    #[inline(always)]
    pub fn settle(&mut self, cursor: Cursor) -> Option<Cursor> {
        if !cursor.at.is_ending() {
            return self.settle_slowly(cursor);
        }
        self.arrivals[cursor.at.index()] += 1;
        self.tally.turns.add(i64::from(cursor.turn));
        self.tally.unit_turns += cursor.unit_turns;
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
    fn settle_slowly(&mut self, mut cursor: Cursor) -> Option<Cursor> {
        let origin = self.origins[cursor.at.index()];
        if cursor.turn > self.game.max_turns() {
            let (_, state) = self.state(origin?);
            let at = self.ending(Outcome::Timeout, &state);
            (cursor.at, cursor.turn) = (at, cursor.turn - 1);
            return self.settle(cursor);
        }
        if self.nodes.len() >= self.room {
            self.play_out(origin, cursor);
            return None;
        }
        cursor.follow(self.record(origin, cursor.turn_luck()));
        if cursor.must_stop(self.game.max_turns()) { self.settle(cursor) } else { Some(cursor) }
    }

    /// Finishes a trial by the rules themselves.
    fn play_out(&mut self, origin: Option<u32>, cursor: Cursor) {
        let (luck, Cursor { turn, unit_turns, .. }) = (cursor.turn_luck(), cursor);
        let from = origin.map(|origin| self.state(origin));
        let dice = &mut self.recorder.dice;
        let trial = match from {
            None => play(self.game, luck, dice),
            Some((moment, state)) => {
                let outcome = Outcome::Timeout;
                let mut trial = Trial { outcome, turns: turn, unit_turns, state };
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
                self.addresses[node] = address;
                here.set_tops(&self.recorder.tops[tops.start..][..shown]);
                way = Some(here.way(draw));
                tops.start += shown;
                if way != Some(shown) || tops.len() == 1 {
                    break;
                }
            }
        }
        self.nodes[node].links[way.unwrap_or(0)] = end;
        if origin.is_none() && way.is_none() && self.game.max_turns() > 0 {
            self.entrance = end;
        }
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
        Link::node(node as usize, new_turn)
    }

    fn ending(&mut self, outcome: Outcome, state: &G::State) -> Link {
        let ending = self.endings.number(self.game, outcome, state);
        self.arrivals.resize(self.endings.count(), 0);
        Link::ending(ending)
    }

    fn child(&mut self, node: usize, way: usize, origin: Option<u32>) -> usize {
        if self.nodes[node].links[way].leaves() {
            self.nodes[node].links[way] = Link::node(self.nodes.len(), false);
            self.add_node(origin, 0);
        }
        self.nodes[node].links[way].index()
    }

    fn add_node(&mut self, origin: Option<u32>, units: u32) {
        self.nodes.push(Node::blank(self.nodes.len(), units));
        self.addresses.push(0);
        self.origins.push(origin);
    }
}
