//! A game's states, and the chances of passing from one to another.

use std::hash::Hash;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Flow, Game, Outcome, Step};
use crate::dice::Enumerator;

/// The limit keeps a loop with no dice in it from going round for ever here.
const MOST_RUN_TOGETHER: usize = 8;

/// Where a step can lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    /// A state, later in this turn.
    Within(u32),
    /// A state, as the next turn begins.
    NextTurn(u32),
    Ending(u32),
}

/// The distinct ways in which a game has ended: an outcome and its measures.
pub(super) struct Endings {
    /// The outcome is the last number of each.
    known: IndexSet<Box<[i64]>, FxBuildHasher>,
    scratch: Vec<i64>,
}

impl Endings {
    pub fn new(game: &impl Game) -> Self {
        Self { known: IndexSet::default(), scratch: vec![0; game.measures().len() + 1] }
    }

    pub fn number<G: Game>(&mut self, game: &G, outcome: Outcome, state: &G::State) -> u32 {
        let last = self.scratch.len() - 1;
        self.scratch.fill(0);
        game.measure(state, &mut self.scratch[..last]);
        self.scratch[last] = outcome as i64;
        let known = self.known.get_index_of(self.scratch.as_slice());
        known.unwrap_or_else(|| self.known.insert_full(self.scratch.as_slice().into()).0) as u32
    }

    pub fn iter(&self) -> impl Iterator<Item = (Outcome, &[i64])> {
        let split = self.known.iter().filter_map(|numbers| numbers.split_last());
        split.map(|(&outcome, measures)| (Outcome::ALL[outcome as usize], measures))
    }

    pub fn count(&self) -> usize {
        self.known.len()
    }
}

/// Grows as the solver asks about states. Each is worked out once and its edges kept, since the
/// same states come round turn after turn.
pub(super) struct Graph<'a, G: Game> {
    game: &'a G,
    /// Numbered in the order found, so no result depends on the hashing.
    states: IndexSet<(Step, G::State), FxBuildHasher>,
    pub endings: Endings,
    pub edges: Vec<(Destination, f64)>,
    /// The steps played so far: one for each way that the dice fell.
    pub steps_played: usize,
    dice: Enumerator,
}

impl<'a, G: Game<State: Eq + Hash>> Graph<'a, G> {
    pub fn new(game: &'a G) -> Self {
        let (states, dice) = (IndexSet::default(), Enumerator::default());
        Self { game, states, endings: Endings::new(game), edges: Vec::new(), steps_played: 0, dice }
    }

    pub fn count(&self) -> usize {
        self.states.len()
    }

    pub fn step_of(&self, state: usize) -> Step {
        self.states[state].0
    }

    /// The ending if time runs out in this state.
    pub fn timeout(&mut self, state: usize) -> u32 {
        self.endings.number(self.game, Outcome::Timeout, &self.states[state].1)
    }

    /// Adds the edges out of a state, or out of the start of the game. Gives up, with `None`, when
    /// a single step falls in more than `most_ways`.
    pub fn expand(&mut self, from: Option<usize>, most_ways: usize) -> Option<Range<usize>> {
        let first = self.edges.len();
        let mut from = from.map(|state| self.states[state].clone());
        for way in 0..most_ways {
            let (flow, state) = match from.clone() {
                None => (Flow::EndTurn, self.game.start(&mut self.dice)),
                Some((at, mut state)) => (self.game.step(at, &mut state, &mut self.dice), state),
            };
            let (chance, more) = self.dice.advance();
            self.steps_played += 1;
            if self.dice.has_given_up {
                return None;
            }
            // A step that can fall only one way is run into the next, which saves keeping a state.
            if let Flow::Go(next) = flow
                && !more
                && self.edges.len() == first
                && way < MOST_RUN_TOGETHER
            {
                from = Some((next, state));
                continue;
            }
            let target = match flow {
                Flow::Go(next) => Destination::Within(self.number(next, state)),
                Flow::EndTurn => Destination::NextTurn(self.number(Step::FIRST, state)),
                Flow::Done(outcome) => {
                    Destination::Ending(self.endings.number(self.game, outcome, &state))
                }
            };
            // Ways that meet are nearly always close together.
            match self.edges[first..].iter_mut().rev().take(32).find(|edge| edge.0 == target) {
                Some(edge) => edge.1 += chance,
                None => self.edges.push((target, chance)),
            }
            if !more {
                return Some(first..self.edges.len());
            }
        }
        None
    }

    fn number(&mut self, at: Step, state: G::State) -> u32 {
        self.states.insert_full((at, state)).0 as u32
    }
}
