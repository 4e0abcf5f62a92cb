//! Solves a game in parts that never meet, such as one for each pair of starting sizes. Each then
//! has the memory to itself, and they can be solved side by side.

use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::solve::{Portion, solve_portion};
use super::{Budget, Flow, Game, Monitor, Solution, Step, TooBig};
use crate::dice::{Dice, Dist, Enumerator, Key};

const MOST_STARTS: usize = 200_000;
/// However they are parted: more would take many minutes.
const MOST_STATES: usize = 200_000_000;
/// Parts that are solved at once hold about this many states, or a gigabyte, between them.
const STATES_AT_ONCE: usize = 4_000_000;
/// Fewer are not worth a thread.
const FEW_STATES: usize = 2_000;

/// A game that starts in only some of its ways.
struct Part<'a, G: Game> {
    game: &'a G,
    starts: Vec<G::State>,
    chances: Dist,
    /// Of the whole game.
    share: f64,
}

impl<G: Game<State: Sync>> Game for Part<'_, G> {
    type State = G::State;

    fn start(&self, dice: &mut impl Dice) -> G::State {
        self.starts[dice.roll(Key::new(0), &self.chances) as usize].clone()
    }

    #[inline]
    fn step(&self, at: Step, state: &mut G::State, dice: &mut impl Dice) -> Flow {
        self.game.step(at, state, dice)
    }

    fn max_turns(&self) -> u32 {
        self.game.max_turns()
    }

    fn measures(&self) -> Vec<RangeInclusive<i64>> {
        self.game.measures()
    }

    #[inline]
    fn measure(&self, state: &G::State, out: &mut [i64]) {
        self.game.measure(state, out);
    }
}

fn parts<G: Game, K: Eq + Hash>(
    game: &G,
    part_of: impl Fn(&G::State) -> K,
) -> Result<Vec<Part<'_, G>>, TooBig> {
    let mut all = IndexMap::<K, (Vec<G::State>, Vec<f64>), FxBuildHasher>::default();
    let mut dice = Enumerator::default();
    for way in 0.. {
        let (state, (chance, more)) = (game.start(&mut dice), dice.advance());
        if dice.has_given_up || way == MOST_STARTS {
            return Err(TooBig);
        }
        if chance > 0.0 {
            let (starts, chances) = all.entry(part_of(&state)).or_default();
            starts.push(state);
            chances.push(chance);
        }
        if !more {
            break;
        }
    }
    let part = |(starts, chances): (_, Vec<f64>)| {
        let share = chances.iter().sum();
        Part { game, starts, chances: Dist::weighted((0..).zip(chances)), share }
    };
    Ok(all.into_values().map(part).collect())
}

/// `part_of` tells of a first state which part it is in. The answer is the same on any threads.
pub fn solve_in_parts<G: Game<State: Eq + Hash + Sync>, K: Eq + Hash>(
    game: &G,
    part_of: impl Fn(&G::State) -> K,
    budget: Budget,
    monitor: Monitor,
) -> Result<Solution, TooBig> {
    // The highest throws come last, and make the biggest part: if it will not fit, none is tried.
    let mut parts = parts(game, part_of)?;
    parts.reverse();
    let count = parts.len();
    let most = budget.states.min(MOST_STATES);
    let budget = Budget { states: if count == 1 { budget.states } else { 2 * most / count } };
    let solve = |at: usize| {
        let portion = Portion { parts: count, share: parts[at].share, is_vouched_for: at > 0 };
        solve_portion(&parts[at], budget, portion, monitor)
    };
    let first = solve(0)?;
    let threads = match first.states {
        ..FEW_STATES => 1,
        states => (STATES_AT_ONCE / states).min(rayon::current_num_threads()).min(count - 1),
    };
    let (next, solved) = (AtomicUsize::new(1), Vec::from_iter((0..count).map(|_| OnceLock::new())));
    let work = || {
        while let at = next.fetch_add(1, Ordering::Relaxed)
            && at < count
        {
            if solved[at].get_or_init(|| solve(at)).is_err() {
                next.store(count, Ordering::Relaxed);
            }
        }
    };
    // Not rayon's threads: the caller may hold a lock that their other work needs.
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| drop(scope.spawn(work)));
        work();
    });
    let mut whole = Solution::nothing(first.measures.len());
    whole.add(parts[0].share, &first);
    for (part, solved) in parts.iter().zip(solved).skip(1) {
        whole.add(part.share, &solved.into_inner().unwrap_or(Err(TooBig))?);
    }
    Ok(whole)
}
