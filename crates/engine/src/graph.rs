//! A game's states, and the chances of passing from one to another.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;

use indexmap::IndexMap;
use indexmap::map::RawEntryApiV1;
use indexmap::map::raw_entry_v1::RawEntryMut;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Flow, Game, Outcome, Step};
use crate::dice::Enumerator;

/// The limit keeps a loop with no dice in it from going round for ever here.
const MOST_RUN_TOGETHER: usize = 8;
/// A larger graph is not kept for another solution.
const MOST_KEPT: usize = 500_000;
/// A graph of more states than this is out of the cache. Several are then fetched at once, ahead of
/// their use, which takes little longer than fetching one.
const CACHED: usize = 10_000;
const WAYS_AT_ONCE: usize = 2 * MOST_RUN_TOGETHER;

/// What a state waits for: to be counted under an outcome, the next turn, or a step of this one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Queue(pub u16);

impl Queue {
    pub const NEXT_TURN: Self = Self(Outcome::ALL.len() as u16);
    pub const FIRST_STEP: Self = Self(Self::NEXT_TURN.0 + 1);

    #[inline(always)]
    fn after(flow: Flow) -> Self {
        match flow {
            Flow::Done(outcome) => Self(outcome as u16),
            Flow::EndTurn => Self::NEXT_TURN,
            Flow::Go(Step(next)) => Self(Self::FIRST_STEP.0 + u16::from(next)),
        }
    }

    #[inline(always)]
    fn step(self) -> Step {
        Step(self.0.saturating_sub(Self::FIRST_STEP.0) as u8)
    }

    #[inline(always)]
    pub fn is_ending(self) -> bool {
        self.0 < Self::NEXT_TURN.0
    }
}

/// One place that a step can lead to.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub queue: Queue,
    pub chance: f64,
}

/// One way that a step has fallen.
struct Way<S> {
    state: (Queue, S),
    hash: u64,
    chance: f64,
}

/// A state's stretch of the edges, which is empty until it has been played.
#[derive(Clone, Copy, Default)]
pub(super) struct Exits {
    first: u32,
    count: u32,
    /// The steps that were played to find them: one for each way that the dice fell.
    pub steps: u32,
}

/// The states that the solver has met. Each is played once and its edges kept, since the same
/// states come round turn after turn, and in other games that differ only in how they start.
pub struct Graph<S> {
    /// Which states it holds, as the caller tells them apart.
    label: u64,
    /// Numbered in the order found. No result depends on those numbers.
    states: IndexMap<(Queue, S), (), FxBuildHasher>,
    /// For the measures of an ending and then its outcome: the first state that ended so.
    endings: FxHashMap<Box<[i64]>, u32>,
    measures: Vec<i64>,
    exits: Vec<Exits>,
    edges: Vec<Edge>,
    dice: Enumerator,
    /// Played over again and again, since most ways lead to a state that is known.
    ways: Vec<Way<S>>,
}

impl<S> Default for Graph<S> {
    fn default() -> Self {
        Self {
            label: 0,
            states: IndexMap::default(),
            endings: FxHashMap::default(),
            measures: Vec::new(),
            exits: Vec::new(),
            edges: Vec::new(),
            dice: Enumerator::default(),
            ways: Vec::new(),
        }
    }
}

impl<S: Clone + Eq + Hash> Graph<S> {
    /// Forgets states that are under another label, or too many.
    pub(super) fn prepare(&mut self, game: &impl Game<State = S>, label: u64) {
        if std::mem::replace(&mut self.label, label) != label || self.count() > MOST_KEPT {
            self.states.clear();
            self.endings.clear();
            self.exits.clear();
            self.edges.clear();
        }
        (self.dice, self.ways) = (Enumerator::default(), Vec::new());
        self.measures.resize(game.measures().len() + 1, 0);
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.exits.len()
    }

    #[inline]
    pub(super) fn state(&self, number: u32) -> &S {
        &self.states.as_slice().get_index(number as usize).expect("a state has this number").0.1
    }

    #[inline(always)]
    pub(super) fn edges(&self, state: u32) -> &[Edge] {
        let Exits { first, count, .. } = self.exits[state as usize];
        &self.edges[first as usize..][..count as usize]
    }

    /// Brings the edges of these states into the cache.
    #[inline]
    pub(super) fn fetch(&self, states: &[u32]) {
        if self.count() > CACHED {
            let first = |&state: &u32| self.edges.get(self.exits[state as usize].first as usize);
            black_box(states.iter().filter_map(first).fold(0, |all, edge| all ^ edge.to));
        }
    }

    /// The way into a state in which the game starts.
    pub(super) fn entrance(&mut self, state: &S, chance: f64) -> Edge {
        let state = (Queue::NEXT_TURN, state.clone());
        let way = Way { hash: FxBuildHasher.hash_one(&state), state, chance };
        Edge { to: self.number(&way), queue: Queue::NEXT_TURN, chance }
    }

    /// Finds a state's edges, unless they are known. `None` if its step falls in too many ways.
    #[inline]
    pub(super) fn expand(
        &mut self,
        game: &impl Game<State = S>,
        state: u32,
        most_ways: usize,
    ) -> Option<Exits> {
        if self.exits[state as usize].count == 0 {
            let first = self.edges.len();
            let steps = self.play(game, state, most_ways)? as u32;
            let count = (self.edges.len() - first) as u32;
            self.exits[state as usize] = Exits { first: first as u32, count, steps };
        }
        Some(self.exits[state as usize]).filter(|exits| exits.steps as usize <= most_ways)
    }

    /// Returns the steps that it played.
    fn play(&mut self, game: &impl Game<State = S>, state: u32, most_ways: usize) -> Option<usize> {
        let mut from = self.states.keys()[state as usize].clone();
        let (first, mut ways, mut count) = (self.edges.len(), std::mem::take(&mut self.ways), 0);
        for steps in 1..=most_ways {
            match ways.get_mut(count) {
                Some(way) => way.state.1.clone_from(&from.1),
                None => ways.push(Way { state: from.clone(), hash: 0, chance: 0.0 }),
            }
            let way = &mut ways[count];
            let flow = game.step(from.0.step(), &mut way.state.1, &mut self.dice);
            let (chance, more) = self.dice.advance();
            if self.dice.has_given_up {
                return None;
            }
            (way.state.0, way.chance) = (Queue::after(flow), chance);
            // A step that can fall only one way is run into the next, which saves a state.
            if matches!(flow, Flow::Go(_)) && !more && count == 0 && steps <= MOST_RUN_TOGETHER {
                std::mem::swap(&mut from, &mut way.state);
                continue;
            }
            way.hash = FxBuildHasher.hash_one(&way.state);
            count += 1;
            if count == WAYS_AT_ONCE || !more {
                self.add_edges(game, first, &ways[..std::mem::take(&mut count)]);
            }
            if !more {
                self.ways = ways;
                return Some(steps);
            }
        }
        None
    }

    /// `first` is the first edge of the state that they lead from.
    fn add_edges(&mut self, game: &impl Game<State = S>, first: usize, ways: &[Way<S>]) {
        if self.count() > CACHED {
            let likeliest = |way: &Way<S>| self.states.raw_entry_v1().from_hash(way.hash, |_| true);
            black_box(ways.iter().filter_map(likeliest).fold(0, |all, (own, ())| all ^ own.0.0));
        }
        for way in ways {
            let Way { state: (queue, _), chance, .. } = *way;
            let to = if queue.is_ending() { self.ending(game, way) } else { self.number(way) };
            // Ways that meet are nearly always close together.
            match self.edges[first..].iter_mut().rev().take(32).find(|edge| edge.to == to) {
                Some(edge) => edge.chance += chance,
                None => self.edges.push(Edge { to, queue, chance }),
            }
        }
    }

    fn ending(&mut self, game: &impl Game<State = S>, way: &Way<S>) -> u32 {
        let (state, last) = (&way.state, self.measures.len() - 1);
        self.measures.fill(0);
        game.measure(&state.1, &mut self.measures[..last]);
        self.measures[last] = state.0.0.into();
        self.endings.get(&self.measures[..]).copied().unwrap_or_else(|| {
            let number = self.number(way);
            self.endings.insert(self.measures[..].into(), number);
            number
        })
    }

    #[inline(always)]
    fn number(&mut self, &Way { ref state, hash, .. }: &Way<S>) -> u32 {
        match self.states.raw_entry_mut_v1().from_key_hashed_nocheck(hash, state) {
            RawEntryMut::Occupied(known) => known.index() as u32,
            RawEntryMut::Vacant(new) => {
                new.insert_hashed_nocheck(hash, state.clone(), ());
                self.exits.push(Exits::default());
                self.exits.len() as u32 - 1
            }
        }
    }
}
