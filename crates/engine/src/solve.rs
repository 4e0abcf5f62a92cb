//! Exact odds: the chance of being in each state is pushed through the game, turn by turn.

use std::hash::Hash;

use super::graph::{Arrival, Destination, Graph};
use super::{Game, Monitor, Odds, Outcome, Solution, TooBig, forecast};

/// Up to this many states, nothing is dropped but the endless tail of a loop within a turn.
const SMALL_GAME: usize = 50_000;
/// In a larger game a new state less likely than the first of these is dropped. Past `LARGE_GAME`
/// states the bar rises towards the second.
const NEGLIGIBLE: [f64; 2] = [1e-12, 1e-10];
const LARGE_GAME: f64 = 300_000.0;
/// A loop within a turn is followed until its chance is this small, or for this many laps.
const VANISHED: f64 = 1e-18;
const MOST_LAPS: u32 = 100_000;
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
    let whole = Portion { parts: 1, share: 1.0, is_vouched_for: false };
    let solution = solve_portion(game, Budget::MEMORY, whole, Monitor::NONE)?;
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
}

/// How much of a whole game is being solved. What may be dropped is judged by the whole.
#[derive(Clone, Copy)]
pub(super) struct Portion {
    pub parts: usize,
    pub share: f64,
    /// A part like it has been solved, so it needs no forecast.
    pub is_vouched_for: bool,
}

pub(super) fn solve_portion<G: Game<State: Eq + Hash>>(
    game: &G,
    budget: Budget,
    portion: Portion,
    monitor: Monitor,
) -> Result<Solution, TooBig> {
    let mut solver = Solver::new(game, budget, portion, monitor);
    let start = solver.graph.expand(None, solver.most_ways()).ok_or(TooBig)?;
    solver.make_room();
    solver.spread(start, 1.0);
    while solver.turn < game.max_turns() && !solver.next_turn.is_empty() {
        solver.play_turn()?;
    }
    Ok(solver.finish())
}

/// What the solver knows of one state.
#[derive(Clone, Default)]
struct StateInfo {
    /// Its stretch of the graph's edges: empty until it has been expanded.
    first_edge: u32,
    edges: u32,
    step: u8,
}

/// The chance of being in each state this turn and the next, and what has ended so far.
struct Solver<'a, G: Game> {
    game: &'a G,
    portion: Portion,
    monitor: Monitor<'a>,
    graph: Graph<'a, G>,
    most_states: usize,
    most_steps: usize,
    states_expanded: usize,
    edges_followed: usize,
    forecast_made: bool,
    nodes: Vec<StateInfo>,
    /// The chance waiting at each [`Destination`].
    held: Vec<f64>,
    /// For each step, the states with a chance waiting in this turn.
    waiting: Vec<Vec<u32>>,
    next_turn: Vec<u32>,
    /// The endings that have been reached in this turn.
    ended: Vec<u32>,
    endings: Vec<f64>,
    turn: u32,
    turns: f64,
    dropped: f64,
}

impl<'a, G: Game<State: Eq + Hash>> Solver<'a, G> {
    /// The state, its hash and its slot in the index, and its node.
    const STATE_BYTES: usize = size_of::<(u64, u8, G::State)>() + 44 + size_of::<StateInfo>();
    const EDGE_BYTES: usize = size_of::<(Destination, f64)>();

    fn new(game: &'a G, budget: Budget, portion: Portion, monitor: Monitor<'a>) -> Self {
        Self {
            game,
            portion,
            monitor,
            graph: Graph::new(game),
            most_states: budget.states.min(Budget::BYTES / Self::STATE_BYTES),
            most_steps: budget.states.saturating_mul(Budget::STEPS_A_STATE),
            states_expanded: 0,
            edges_followed: 0,
            forecast_made: portion.is_vouched_for,
            nodes: Vec::new(),
            held: Vec::new(),
            ended: Vec::new(),
            waiting: vec![Vec::new()],
            next_turn: Vec::new(),
            endings: Vec::new(),
            turn: 0,
            turns: 0.0,
            dropped: 0.0,
        }
    }

    fn most_ways(&self) -> usize {
        self.most_states.min(2_000_000)
    }

    fn play_turn(&mut self) -> Result<(), TooBig> {
        self.turn += 1;
        std::mem::swap(&mut self.waiting[0], &mut self.next_turn);
        for &state in &self.waiting[0] {
            let [now, next] = [Arrival::Within, Arrival::NextTurn].map(|own| own.at(state).0);
            self.held.swap(now as usize, next as usize);
        }
        let mut states = Vec::new();
        let mut lap = 0;
        while self.waiting.iter().any(|states| !states.is_empty()) {
            let floor = match lap {
                0..64 => 0.0,
                64..MOST_LAPS => VANISHED,
                _ => f64::INFINITY,
            };
            let mut step = 0;
            while step < self.waiting.len() {
                std::mem::swap(&mut states, &mut self.waiting[step]);
                for state in states.drain(..) {
                    self.play_state(state as usize, floor)?;
                }
                step += 1;
            }
            lap += 1;
        }
        self.count_endings();
        Ok(())
    }

    fn play_state(&mut self, state: usize, floor: f64) -> Result<(), TooBig> {
        let chance = std::mem::take(&mut self.held[Arrival::Within.at(state as u32).0 as usize]);
        let is_new = self.nodes[state].edges == 0;
        if chance < floor || is_new && chance < self.negligible() {
            self.dropped += chance;
            return Ok(());
        }
        if is_new {
            let edges = self.graph.expand(Some(state), self.most_ways()).ok_or(TooBig)?;
            self.nodes[state].first_edge = edges.start as u32;
            self.nodes[state].edges = edges.len() as u32;
            self.states_expanded += 1;
            self.make_room();
            self.check_size()?;
        }
        let StateInfo { first_edge, edges, .. } = self.nodes[state];
        self.spread(first_edge as usize..(first_edge + edges) as usize, chance);
        self.edges_followed += edges as usize;
        let steps = self.graph.steps_played + self.edges_followed / Budget::EDGES_A_STEP;
        if steps > self.most_steps || self.monitor.is_stopped() { Err(TooBig) } else { Ok(()) }
    }

    fn negligible(&self) -> f64 {
        let states = self.nodes.len() * self.portion.parts;
        let growth = states as f64 / LARGE_GAME;
        if states <= SMALL_GAME {
            return 0.0;
        }
        (NEGLIGIBLE[0] * growth * growth).clamp(NEGLIGIBLE[0], NEGLIGIBLE[1]) / self.portion.share
    }

    fn check_size(&mut self) -> Result<(), TooBig> {
        let states = self.graph.count();
        let bytes = states * Self::STATE_BYTES + self.graph.edges.len() * Self::EDGE_BYTES;
        if states > self.most_states || bytes > Budget::BYTES {
            return Err(TooBig);
        }
        // Where the states already found would take far too many steps, there is no use in going
        // on.
        let played = self.graph.steps_played;
        if played > self.most_steps / 8
            && played / self.states_expanded * states / 2 > self.most_steps
        {
            return Err(TooBig);
        }
        if states > (self.most_states / 8).clamp(FORECAST_AT[0], FORECAST_AT[1])
            && !std::mem::replace(&mut self.forecast_made, true)
        {
            return forecast::forecast(self.game, self.most_states);
        }
        Ok(())
    }

    /// For the states and endings that the graph has gained.
    fn make_room(&mut self) {
        for state in self.nodes.len()..self.graph.count() {
            let step = self.graph.step_of(state).0;
            self.nodes.push(StateInfo { step, ..StateInfo::default() });
            self.waiting.resize(self.waiting.len().max(usize::from(step) + 1), Vec::new());
        }
        let most = self.nodes.len().max(self.graph.endings.count());
        self.held.resize(Arrival::COUNT * most, 0.0);
    }

    #[inline]
    fn spread(&mut self, edges: std::ops::Range<usize>, chance: f64) {
        for &(target, share) in &self.graph.edges[edges] {
            let (held, chance) = (&mut self.held[target.0 as usize], chance * share);
            if *held == 0.0 && chance > 0.0 {
                match target.parts() {
                    (Arrival::Within, state) => {
                        self.waiting[usize::from(self.nodes[state as usize].step)].push(state);
                    }
                    (Arrival::NextTurn, state) => self.next_turn.push(state),
                    (Arrival::Ending, ending) => self.ended.push(ending),
                }
            }
            *held += chance;
        }
    }

    fn count_endings(&mut self) {
        self.endings.resize(self.graph.endings.count(), 0.0);
        for ending in self.ended.drain(..) {
            let chance = std::mem::take(&mut self.held[Arrival::Ending.at(ending).0 as usize]);
            self.endings[ending as usize] += chance;
            self.turns += chance * f64::from(self.turn);
        }
    }

    fn finish(mut self) -> Solution {
        for state in self.next_turn {
            let chance = self.held[Arrival::NextTurn.at(state).0 as usize];
            let ending = self.graph.timeout(state as usize) as usize;
            self.endings.resize(self.graph.endings.count(), 0.0);
            self.endings[ending] += chance;
            self.turns += chance * f64::from(self.turn);
        }
        let (states, nothing) = (self.graph.count(), Solution::nothing(self.game.measures().len()));
        let mut solution = Solution { turns: self.turns, dropped: self.dropped, states, ..nothing };
        for ((outcome, measures), chance) in self.graph.endings.iter().zip(self.endings) {
            solution.outcomes[outcome as usize] += chance;
            let totals = solution.measures.iter_mut().zip(measures);
            totals.for_each(|(total, &value)| *total += chance * value as f64);
        }
        solution
    }
}
