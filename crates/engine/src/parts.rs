//! Solves a game in parts, such as one for each pair of starting sizes. Each then has the memory to
//! itself, and they can be solved side by side.

use std::hash::Hash;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::solve::solve_part;
use super::{Budget, Game, Graph, Monitor, Solution, TooBig};
use crate::dice::Enumerator;

/// However they are parted: more would take many minutes.
const MOST_STATES: usize = 200_000_000;
/// Parts that are solved at once hold about this many states, or a gigabyte, between them.
const STATES_AT_ONCE: usize = 4_000_000;
/// Fewer are not worth a thread.
const FEW_STATES: usize = 2_000;

/// How the ways in which a game starts are sorted into parts.
pub trait Parting<S>: Sync {
    /// What tells one part from another.
    type Part: Eq + Hash + Sync;

    /// The part that a first state is in, and a label that is the same for parts whose states can
    /// meet. To let them, it may wipe from the state what only the measures need.
    fn part(&self, first: &mut S) -> (Self::Part, u64);
    /// As [`Game::measure`], of a state in this part.
    fn measure(&self, part: &Self::Part, state: &S, out: &mut [i64]);
}

/// Some of the ways in which a game starts.
pub(super) struct Part<'a, S> {
    /// With their chances in the whole game.
    pub starts: &'a [(S, f64)],
    pub measure: &'a dyn Fn(&S, &mut [i64]),
    pub label: u64,
    /// The parts in all. What may be dropped is judged by the whole.
    pub of: usize,
    /// A part like it has been solved, so it needs no forecast.
    pub is_vouched_for: bool,
}

/// Every first state, with its chance.
pub(super) fn starts<G: Game>(game: &G, budget: Budget) -> Result<Vec<(G::State, f64)>, TooBig> {
    let (mut all, mut dice) = (Vec::new(), Enumerator::default());
    loop {
        let (state, (chance, more)) = (game.start(&mut dice), dice.advance());
        if dice.has_given_up || all.len() == budget.most_ways() {
            return Err(TooBig);
        }
        all.push((state, chance));
        if !more {
            all.retain(|start| start.1 > 0.0);
            return Ok(all);
        }
    }
}

/// `graph` is new, or is from a game that differs from this only in how it starts. The answer is
/// the same either way, and on any threads.
pub fn solve_in_parts<G: Game<State: Eq + Hash + Sync>>(
    (game, parting): (&G, &impl Parting<G::State>),
    budget: Budget,
    monitor: Monitor,
    graph: &mut Graph<G::State>,
) -> Result<Solution, TooBig> {
    let mut parts = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
    for (mut state, chance) in starts(game, budget)? {
        parts.entry(parting.part(&mut state)).or_default().push((state, chance));
    }
    // The highest throws come last, and make the biggest part: if it will not fit, none is tried.
    let parts = Vec::from_iter(parts.into_iter().rev());
    let count = parts.len();
    let most = budget.states.min(MOST_STATES);
    let budget = Budget { states: if count == 1 { budget.states } else { 2 * most / count } };
    let solve = |at: usize, graph: &mut _| {
        let ((key, label), starts) = &parts[at];
        let measure = &|state: &_, out: &mut _| parting.measure(key, state, out);
        let part = Part { starts, measure, label: *label, of: count, is_vouched_for: at > 0 };
        solve_part(game, &part, budget, monitor, graph)
    };
    let first = solve(0, graph)?;
    let threads = match first.states {
        ..FEW_STATES => 1,
        states => (STATES_AT_ONCE / states).min(rayon::current_num_threads()).min(count - 1),
    };
    let (next, solved) = (AtomicUsize::new(1), Vec::from_iter((0..count).map(|_| OnceLock::new())));
    let work = |graph: &mut _| {
        while let at = next.fetch_add(1, Ordering::Relaxed)
            && at < count
        {
            if solved[at].get_or_init(|| solve(at, graph)).is_err() {
                next.store(count, Ordering::Relaxed);
            }
        }
    };
    // Not rayon's threads: the caller may hold a lock that their other work needs.
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| drop(scope.spawn(|| work(&mut Graph::default()))));
        work(graph);
    });
    let mut whole = Solution::nothing(first.measures.len());
    let share = |at: usize| parts[at].1.iter().map(|start| start.1).sum();
    whole.add(share(0), &first);
    for (at, solved) in solved.into_iter().enumerate().skip(1) {
        whole.add(share(at), &solved.into_inner().unwrap_or(Err(TooBig))?);
    }
    Ok(whole)
}
