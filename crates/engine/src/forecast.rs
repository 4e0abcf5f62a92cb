//! Tells a hopeless game from a large one before the solver has filled memory with it.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::play::play_on;
use super::{Game, Outcome, TooBig, Trial};
use crate::dice::{Dist, Random, ThrowValues, draw, luck_of};

/// A fixed seed: the choice of method must not change with the user's.
const SEED: u64 = 0;
/// The solver meets at least this many states for each that the forecast counts, since it also
/// holds states within turns, and ones too rare to sample.
const STATES_PER_FORECAST: f64 = 20.0;

/// Samples a few trials, and judges from how seldom their states recur how many there are.
pub(super) fn forecast<G: Game<State: Eq + Hash>>(
    game: &G,
    starts: &[(G::State, f64)],
    most_states: usize,
) -> Result<(), TooBig> {
    let trials = (most_states as u64 / 50).clamp(1_000, 100_000);
    let mut visits = FxHashMap::<u64, u32>::default();
    let mut dice = Random::default();
    let chances = Dist::weighted((0..).zip(starts.iter().map(|start| start.1)));
    let mut visit = |state: &_| *visits.entry(FxBuildHasher.hash_one(state)).or_default() += 1;
    for luck in luck_of(SEED, 0..trials) {
        let state = starts[chances.find(draw(luck)) as usize].0.clone();
        visit(&state);
        let mut trial = Trial { outcome: Outcome::Timeout, turns: 0, unit_turns: 0, state };
        play_on(game, &mut trial, luck, None, &mut dice, |_, state, _| visit(state));
    }
    let seen = |times| visits.values().filter(|&&count| count == times).count() as f64;
    // Chao's estimate of the number of species, which errs low.
    let states = visits.len() as f64 + seen(1) * (seen(1) - 1.0) / (2.0 * (seen(2) + 1.0));
    if states * STATES_PER_FORECAST > most_states as f64 { Err(TooBig) } else { Ok(()) }
}
