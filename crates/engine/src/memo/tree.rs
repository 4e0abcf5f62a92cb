//! The remembered throws: how trials follow them, and how they are added to.

use std::hash::Hash;
use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::lanes::{LANES, Lanes, gain, turn_luck};
use super::node::{FIRST_ENDING, Link, Node, UNPLAYED, WAYS};
use super::recorder::Recorder;
use crate::dice::{Addressed, Moment, Random, fill_with_luck};
use crate::play::play_on;
use crate::{Flow, Game, Outcome, Step, Trial, play};

/// One way through a step may add this many nodes, so a tree stops so far short of the links' end.
const LONGEST_WAY: usize = 2_000;
const MOST_NODES: usize = FIRST_ENDING as usize - LONGEST_WAY - 2;

/// The distinct ways in which a game has ended.
pub type Endings<Note> = IndexSet<(Outcome, Note), FxBuildHasher>;

/// How one trial ended.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Ended {
    pub turns: u32,
    pub unit_turns: u32,
    /// Its place among the endings.
    pub ending: u32,
}

/// A game, and what to keep of its last state.
type Rules<'a, G, Note> = (&'a G, &'a dyn Fn(&<G as Game>::State) -> Note);

/// The throws that one thread has seen a game make, and where each result led.
pub(super) struct Tree<S, Note> {
    room: usize,
    /// With blanks after them, up to a power of two.
    nodes: Vec<Node>,
    /// Where trials begin: past the first node, if the game starts without dice.
    entrance: Link,
    /// For each node, the state from which its throw is reached; `None` is the start of the game.
    origins: Vec<Option<u32>>,
    /// The states where paths meet, each with its first node.
    states: IndexMap<(Moment, S), Link, FxBuildHasher>,
    pub endings: Endings<Note>,
    recorder: Recorder,
    lucks: Vec<u64>,
}

fn ended(ending: u32, counts: u64) -> Ended {
    Ended { turns: counts as u32, unit_turns: (counts >> 32) as u32, ending }
}

impl<S: Clone + Eq + Hash, Note: Eq + Hash> Tree<S, Note> {
    pub fn new() -> Self {
        Self {
            room: 0,
            nodes: vec![Node::blank(0)],
            entrance: 0,
            origins: vec![None],
            states: IndexMap::default(),
            endings: IndexSet::default(),
            recorder: Recorder { dice: Random::default(), forks: Vec::new(), tops: Vec::new() },
            lucks: Vec::new(),
        }
    }

    pub fn allow(&mut self, nodes: u64) {
        self.room = nodes.min(MOST_NODES as u64) as usize;
    }

    /// Puts how each trial ended in `each`. A lane takes the next trial as soon as it is free.
    pub fn play<G: Game<State = S>>(
        &mut self,
        rules: Rules<G, Note>,
        seed: u64,
        trials: Range<u64>,
        each: &mut Vec<Ended>,
    ) {
        let (mut lucks, max_turns) = (std::mem::take(&mut self.lucks), rules.0.max_turns());
        lucks.resize((trials.end - trials.start) as usize, 0);
        fill_with_luck(seed, trials.start, &mut lucks);
        each.resize(lucks.len(), Ended::default());
        let (each, mut next) = (&mut each[..lucks.len()], lucks.len().min(LANES));
        let mut lanes = Lanes { at: [self.entrance; LANES], ..Lanes::IDLE };
        lanes.luck[..next].copy_from_slice(&lucks[..next]);
        let mut trial_in: [usize; LANES] = std::array::from_fn(|lane| lane);
        let mut busy = u64::MAX.unbounded_shr((LANES - next) as u32);
        while busy != 0 {
            let mut stopped = lanes.advance(&self.nodes, max_turns) & busy;
            while stopped != 0 {
                let lane = stopped.trailing_zeros() as usize;
                stopped &= stopped - 1;
                let (link, counts) = (lanes.at[lane], lanes.counts[lane]);
                each[trial_in[lane]] = if link != UNPLAYED && counts as u32 <= max_turns {
                    ended((link - FIRST_ENDING).into(), counts)
                } else if let Some(ended) = self.go_on(rules, &mut lanes, lane) {
                    ended
                } else {
                    continue;
                };
                let Some(&luck) = lucks.get(next) else {
                    busy ^= 1 << lane;
                    continue;
                };
                (lanes.luck[lane], lanes.counts[lane], lanes.at[lane]) = (luck, 0, self.entrance);
                (trial_in[lane], next) = (next, next + 1);
            }
        }
        self.lucks = lucks;
    }

    /// For a trial that is out of turns, or on a way that is new. `None` if it is back in the tree.
    #[inline(never)]
    fn go_on<G: Game<State = S>>(
        &mut self,
        rules: Rules<G, Note>,
        lanes: &mut Lanes,
        lane: usize,
    ) -> Option<Ended> {
        let (from, counts) = (usize::from(lanes.from[lane]), lanes.counts[lane]);
        let (origin, luck) = (self.origins[from], turn_luck(lanes.luck[lane], counts));
        if let Some(origin) = origin.filter(|_| counts as u32 > rules.0.max_turns()) {
            let note = rules.1(&self.states.keys()[origin as usize].1);
            let ending = self.ending(Outcome::Timeout, note);
            return Some(ended(ending, counts - self.nodes[from].head[1]));
        }
        let has_room = self.origins.len() < self.room;
        match has_room.then(|| self.record(rules, origin, luck)).flatten() {
            None => Some(self.play_out(rules, origin, luck, counts)),
            Some(link @ FIRST_ENDING..) => Some(ended((link - FIRST_ENDING).into(), counts)),
            Some(link) => {
                lanes.at[lane] = link;
                None
            }
        }
    }

    /// Finishes a trial by the rules themselves.
    fn play_out<G: Game<State = S>>(
        &mut self,
        (game, note): Rules<G, Note>,
        origin: Option<u32>,
        luck: u64,
        counts: u64,
    ) -> Ended {
        let (from, dice) = (origin.map(|origin| self.state(origin)), &mut self.recorder.dice);
        let trial = match from {
            None => play(game, luck, dice),
            Some((moment, state)) => {
                let (outcome, turns, unit_turns) = (Outcome::Timeout, counts as u32, counts >> 32);
                let mut trial = Trial { outcome, turns, unit_turns, state };
                play_on(game, &mut trial, luck, Some(moment), dice, |_, _, _| {});
                trial
            }
        };
        let ending = self.ending(trial.outcome, note(&trial.state));
        Ended { turns: trial.turns, unit_turns: trial.unit_turns as u32, ending }
    }

    /// Plays on from `origin` to the next state where paths meet, and adds the way to the tree.
    /// `None` if a link cannot hold it.
    fn record<G: Game<State = S>>(
        &mut self,
        rules: Rules<G, Note>,
        origin: Option<u32>,
        luck: u64,
    ) -> Option<Link> {
        self.recorder.forks.clear();
        self.recorder.tops.clear();
        let (root, end) = match origin {
            Some(own) => (self.states[own as usize], self.play_to_next_fork(rules, own, luck)?),
            None => {
                self.recorder.dice.begin(luck, Moment::default());
                let state = rules.0.start(&mut self.recorder);
                (0, self.link_to(rules.0, Moment::default(), state))
            }
        };
        let length = self.recorder.forks.iter().map(|fork| fork.tops.len().div_ceil(WAYS - 1));
        if length.sum::<usize>() > LONGEST_WAY {
            return None;
        }
        let (mut node, mut way) = (usize::from(root), None);
        for index in 0..self.recorder.forks.len() {
            let fork = &self.recorder.forks[index];
            let (address, draw, mut tops) = (fork.address, fork.draw, fork.tops.clone());
            loop {
                if let Some(way) = way {
                    node = self.child(node, way, origin);
                }
                let shown = (tops.len() - 1).min(WAYS - 1);
                let here = &mut self.nodes[node];
                here.set_throw(address, &self.recorder.tops[tops.start..][..shown]);
                way = Some(here.way(draw));
                tops.start += shown;
                if way != Some(shown) || tops.len() == 1 {
                    break;
                }
            }
        }
        self.nodes[node].links[way.unwrap_or(0)] = end;
        if origin.is_none() && way.is_none() {
            self.entrance = end;
        }
        Some(end)
    }

    /// Steps without a fork cost nothing to remember, so they join the one before or after.
    fn play_to_next_fork<G: Game<State = S>>(
        &mut self,
        (game, note): Rules<G, Note>,
        origin: u32,
        luck: u64,
    ) -> Option<Link> {
        let (mut moment, mut state) = self.state(origin);
        loop {
            let (before, forks) = (state.clone(), self.recorder.forks.len());
            self.recorder.dice.begin(luck, moment);
            let flow = game.step(Step(moment.step), &mut state, &mut self.recorder);
            if forks > 0 && self.recorder.forks.len() > forks {
                self.recorder.forks.truncate(forks);
                return Some(self.link_to(game, moment, before));
            }
            match flow {
                Flow::Go(Step(next)) => moment = moment.then(next),
                Flow::EndTurn => return Some(self.link_to(game, Moment::default(), state)),
                Flow::Done(outcome) => {
                    let link = self.ending(outcome, note(&state)) + u32::from(FIRST_ENDING);
                    return Link::try_from(link).ok().filter(|&link| link != UNPLAYED);
                }
            }
        }
    }

    fn state(&self, origin: u32) -> (Moment, S) {
        self.states.keys()[origin as usize].clone()
    }

    fn link_to<G: Game<State = S>>(&mut self, game: &G, moment: Moment, state: S) -> Link {
        let gain = if moment == Moment::default() { gain(game.units(&state)) } else { 0 };
        let (origin, next_node) = (self.states.len() as u32, self.origins.len() as Link);
        let node = *self.states.entry((moment, state)).or_insert(next_node);
        if node == next_node {
            self.add_node(Some(origin), gain);
        }
        node
    }

    fn ending(&mut self, outcome: Outcome, note: Note) -> u32 {
        self.endings.insert_full((outcome, note)).0 as u32
    }

    fn child(&mut self, node: usize, way: usize, origin: Option<u32>) -> usize {
        if self.nodes[node].links[way] >= FIRST_ENDING {
            self.nodes[node].links[way] = self.origins.len() as Link;
            self.add_node(origin, 0);
        }
        self.nodes[node].links[way].into()
    }

    fn add_node(&mut self, origin: Option<u32>, gain: u64) {
        let number = self.origins.len();
        self.nodes.resize((number + 1).next_power_of_two(), Node::blank(0));
        self.nodes[number] = Node::blank(gain);
        self.origins.push(origin);
    }
}
