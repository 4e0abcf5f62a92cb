//! A game's states, and the chances of passing from one to another.

use std::hash::Hash;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Flow, Game, Outcome, Step};
use crate::dice::Enumerator;

/// The limit keeps a loop with no dice in it from going round for ever here.
const MOST_RUN_TOGETHER: usize = 8;

/// Where a step can lead. Each has its own place in a list of chances.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Destination(pub u32);

/// What a [`Destination`] is.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    /// A state, later in this turn.
    Within,
    /// A state, as the next turn begins.
    NextTurn,
    Ending,
}

impl Arrival {
    pub const COUNT: usize = 3;

    #[inline(always)]
    pub fn at(self, number: u32) -> Destination {
        Destination(Self::COUNT as u32 * number + self as u32)
    }
}

impl Destination {
    /// With the number of its state or ending.
    #[inline(always)]
    pub fn parts(self) -> (Arrival, u32) {
        let arrivals = [Arrival::Within, Arrival::NextTurn, Arrival::Ending];
        (arrivals[self.0 as usize % Arrival::COUNT], self.0 / Arrival::COUNT as u32)
    }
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
        // Most ways lead to a state that is known, so one copy serves them all.
        let mut played = None::<(Step, G::State)>;
        for way in 0..most_ways {
            let (flow, played) = match (&from, &mut played) {
                (None, _) => {
                    (Flow::EndTurn, played.insert((Step::FIRST, self.game.start(&mut self.dice))))
                }
                (Some((at, state)), Some(played)) => {
                    played.1.clone_from(state);
                    (self.game.step(*at, &mut played.1, &mut self.dice), played)
                }
                (Some(from), None) => {
                    let played = played.insert(from.clone());
                    (self.game.step(from.0, &mut played.1, &mut self.dice), played)
                }
            };
            let (chance, more) = self.dice.advance();
            self.steps_played += 1;
            if self.dice.has_given_up {
                return None;
            }
            played.0 = if let Flow::Go(next) = flow { next } else { Step::FIRST };
            let target = match flow {
                // A step that can fall only one way is run into the next, which saves a state.
                Flow::Go(_) if !more && self.edges.len() == first && way < MOST_RUN_TOGETHER => {
                    from.iter_mut().for_each(|from| std::mem::swap(from, played));
                    continue;
                }
                Flow::Go(_) => Arrival::Within.at(self.number(played)),
                Flow::EndTurn => Arrival::NextTurn.at(self.number(played)),
                Flow::Done(outcome) => {
                    Arrival::Ending.at(self.endings.number(self.game, outcome, &played.1))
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

    #[inline]
    fn number(&mut self, state: &(Step, G::State)) -> u32 {
        let known = self.states.get_index_of(state);
        known.unwrap_or_else(|| self.states.insert_full(state.clone()).0) as u32
    }
}
