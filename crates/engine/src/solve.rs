//! Exact odds: the chance of being in each state is pushed through the game, turn by turn.

use std::hash::Hash;

use super::chances::Chances;
use super::graph::{Edge, Graph, Queue};
use super::parts::{Part, starts};
use super::{Game, Monitor, Odds, Outcome, Solution, TooBig, forecast};

/// Up to this many states, nothing is dropped but the endless tail of a loop within a turn.
const SMALL_GAME: usize = 50_000;
/// In a larger game a new state less likely than the first of these is dropped. Past `LARGE_GAME`
/// states the bar rises towards the second.
const NEGLIGIBLE: [f64; 2] = [1e-12, 1e-10];
const LARGE_GAME: f64 = 300_000.0;
/// A state that has been played costs this share of a new one, and has a bar as much lower.
const KNOWN: f64 = 0.1;
/// A loop within a turn is followed until its chance is this small, or for this many laps.
const VANISHED: f64 = 1e-18;
const MOST_LAPS: u32 = 100_000;
const FETCHED_AT_ONCE: usize = 64;
/// The growth of a game is forecast once it has an eighth of its room, within these. A forecast
/// costs about as much as solving that many states does.
const FORECAST_AT: [usize; 2] = [20_000, 250_000];

/// Works out a game's odds exactly.
///
/// In a large game, states less likely than 10⁻¹² (at worst 10⁻¹⁰) are dropped, and each estimate's
/// `low` and `high` allow for all that was dropped.
///
/// # Errors
/// If the states would take more than 2 GB. Heap memory owned by a state is not counted.
pub fn solve<G: Game<State: Eq + Hash>>(game: &G) -> Result<Odds, TooBig> {
    let (budget, measure) = (Budget::MEMORY, |state: &_, out: &mut _| game.measure(state, out));
    let starts = starts(game, budget)?;
    let whole = Part { starts: &starts, measure: &measure, label: 0, of: 1, is_vouched_for: false };
    let solution = solve_part(game, &whole, budget, Monitor::NONE, &mut Graph::default())?;
    Ok(Odds::solved(&solution, game.max_turns(), &game.measures(), Outcome::Timeout))
}

/// How large a solution may grow. It is counted, never timed, so every machine decides alike.
#[derive(Clone, Copy)]
pub struct Budget {
    pub states: usize,
}

impl Budget {
    /// As many states as the memory limit allows.
    pub const MEMORY: Self = Self { states: usize::MAX };
    /// What is counted; tables that are growing need room above it, up to 2 GB.
    const BYTES: usize = 1_500_000_000;
    /// A game of few states is still slow if each step can fall in thousands of ways, so the
    /// states also allow only so many steps to be played.
    const STEPS_A_STATE: usize = 16;
    /// Following this many edges that are known takes about as long as playing a step.
    const EDGES_A_STEP: usize = 32;

    /// The ways in which the dice of one step, or of the start, may fall.
    pub(super) fn most_ways(self) -> usize {
        self.states.min(2_000_000)
    }
}

/// The answer is the same whatever `graph` holds already.
pub(super) fn solve_part<G: Game<State: Eq + Hash>>(
    game: &G,
    part: &Part<G::State>,
    budget: Budget,
    monitor: Monitor,
    graph: &mut Graph<G::State>,
) -> Result<Solution, TooBig> {
    graph.prepare(game, part.label);
    let mut solver = Solver {
        game,
        part,
        budget,
        monitor,
        graph,
        chances: Chances::default(),
        share: part.starts.iter().map(|start| start.1).sum(),
        negligible: 0.0,
        work: Work::default(),
        forecast_made: part.is_vouched_for,
        solution: Solution::nothing(game.measures().len()),
    };
    for (state, chance) in part.starts {
        let edges = [solver.graph.entrance(state, *chance)];
        let new_states = solver.chances.meet(&edges, solver.graph.count());
        solver.grow(new_states);
        solver.chances.spread(&edges, 1.0 / solver.share);
    }
    let mut turn = 0;
    while turn < game.max_turns() && solver.chances.is_waiting(Queue::NEXT_TURN) {
        turn += 1;
        solver.play_turn()?;
        for outcome in Outcome::ALL {
            solver.count(Queue(outcome as u16), outcome, turn);
        }
    }
    solver.count(Queue::NEXT_TURN, Outcome::Timeout, turn);
    Ok(solver.solution)
}

/// What a solution has cost, or would have with nothing known beforehand.
#[derive(Default)]
struct Work {
    states_played: usize,
    steps: usize,
    edges: usize,
    edges_followed: usize,
}

/// One solving of one part of a game.
struct Solver<'a, G: Game> {
    game: &'a G,
    part: &'a Part<'a, G::State>,
    budget: Budget,
    monitor: Monitor<'a>,
    graph: &'a mut Graph<G::State>,
    chances: Chances,
    /// The part's, of the whole game.
    share: f64,
    negligible: f64,
    work: Work,
    forecast_made: bool,
    /// So far.
    solution: Solution,
}

impl<G: Game<State: Eq + Hash>> Solver<'_, G> {
    /// The state and its hash, its slot in the index, its exits, and its chance.
    const STATE_BYTES: usize = size_of::<(u64, Queue, G::State)>() + 48;

    fn play_turn(&mut self) -> Result<(), TooBig> {
        // All are taken up first, since some may end the turn at once.
        let (mut states, chances) = self.chances.take_all(Queue::NEXT_TURN);
        for (some, chances) in states.chunks(FETCHED_AT_ONCE).zip(chances.chunks(FETCHED_AT_ONCE)) {
            self.graph.fetch(some);
            for (&state, &chance) in some.iter().zip(chances) {
                self.play_state(state, chance, 0.0)?;
            }
        }
        for lap in 0.. {
            let floor = match lap {
                0..64 => 0.0,
                64..MOST_LAPS => VANISHED,
                _ => f64::INFINITY,
            };
            let mut from = Queue::FIRST_STEP;
            while let Some(queue) = self.chances.call(from, &mut states) {
                for some in states.chunks(FETCHED_AT_ONCE) {
                    self.graph.fetch(some);
                    for &state in some {
                        let chance = self.chances.take(state);
                        self.play_state(state, chance, floor)?;
                    }
                }
                from = Queue(queue.0 + 1);
            }
            if from == Queue::FIRST_STEP {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn play_state(&mut self, state: u32, chance: f64, floor: f64) -> Result<(), TooBig> {
        let is_new = !self.chances.is_played(state);
        if chance < floor || chance < self.negligible * if is_new { 1.0 } else { KNOWN } {
            self.solution.dropped += chance;
            return Ok(());
        }
        if is_new {
            self.expand(state)?;
        }
        let edges = self.graph.edges(state);
        self.chances.spread(edges, chance);
        self.work.edges_followed += edges.len();
        let steps = self.work.steps + self.work.edges_followed / Budget::EDGES_A_STEP;
        if steps > self.most_steps() || self.monitor.is_stopped() { Err(TooBig) } else { Ok(()) }
    }

    fn most_steps(&self) -> usize {
        self.budget.states.saturating_mul(Budget::STEPS_A_STATE)
    }

    fn grow(&mut self, new_states: usize) {
        self.solution.states += new_states;
        let states = self.solution.states * self.part.of;
        if states > SMALL_GAME && new_states > 0 {
            let growth = states as f64 / LARGE_GAME;
            let bar = (NEGLIGIBLE[0] * growth * growth).clamp(NEGLIGIBLE[0], NEGLIGIBLE[1]);
            self.negligible = bar / self.share;
        }
    }

    #[inline(never)]
    fn expand(&mut self, state: u32) -> Result<(), TooBig> {
        let exits = self.graph.expand(self.game, state, self.budget.most_ways()).ok_or(TooBig)?;
        let edges = self.graph.edges(state);
        let new_states = self.chances.meet(edges, self.graph.count());
        self.chances.note_played(state);
        self.work.states_played += 1;
        self.work.steps += exits.steps as usize;
        self.work.edges += edges.len();
        self.grow(new_states);
        self.check_size()
    }

    fn check_size(&mut self) -> Result<(), TooBig> {
        let (Work { states_played, steps, edges, .. }, states) = (&self.work, self.solution.states);
        let bytes = states * Self::STATE_BYTES + edges * size_of::<Edge>();
        let most_states = self.budget.states.min(Budget::BYTES / Self::STATE_BYTES);
        if states > most_states || bytes > Budget::BYTES {
            return Err(TooBig);
        }
        // Where the states already found would take far too many steps, there is no use in going
        // on.
        if *steps > self.most_steps() / 8 && steps / states_played * states / 2 > self.most_steps()
        {
            return Err(TooBig);
        }
        if states > (most_states / 8).clamp(FORECAST_AT[0], FORECAST_AT[1])
            && !std::mem::replace(&mut self.forecast_made, true)
        {
            return forecast::forecast(self.game, self.part.starts, most_states);
        }
        Ok(())
    }

    /// Those in a queue have come to this outcome in this turn.
    fn count(&mut self, queue: Queue, outcome: Outcome, turn: u32) {
        let Solution { outcomes, turns, measures: totals, .. } = &mut self.solution;
        let mut measures = vec![0; totals.len()];
        let (states, chances) = self.chances.take_all(queue);
        for (state, chance) in states.into_iter().zip(chances) {
            measures.fill(0);
            (self.part.measure)(self.graph.state(state), &mut measures);
            outcomes[outcome as usize] += chance;
            *turns += chance * f64::from(turn);
            totals.iter_mut().zip(&measures).for_each(|(sum, &own)| *sum += chance * own as f64);
        }
    }
}
