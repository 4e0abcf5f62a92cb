//! The chance that waits in each state of a graph, and the order in which they are taken up.

use super::graph::{Edge, Queue};

/// How far one solving has got with a state.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Unmet,
    Met,
    Played,
}

/// The first `len` of its `states` are waiting. There is room for all that could be, and one more.
struct Waiting {
    states: Vec<u32>,
    len: usize,
}

/// States wait in the order in which a chance first came to them, whatever their numbers.
#[derive(Default)]
pub(super) struct Chances {
    held: Vec<f64>,
    progress: Vec<Progress>,
    queues: Vec<Waiting>,
}

impl Chances {
    /// Makes room for the states at the ends of these edges, in a graph of so many. Returns how
    /// many of them are new, endings apart.
    #[inline]
    pub fn meet(&mut self, edges: &[Edge], states: usize) -> usize {
        if self.held.len() < states {
            self.held.resize(states + states / 8, 0.0);
            self.progress.resize(self.held.len(), Progress::Unmet);
        }
        let mut new = 0;
        for &Edge { to, queue, .. } in edges {
            if self.progress[to as usize] == Progress::Unmet {
                self.progress[to as usize] = Progress::Met;
                while self.queues.len() <= usize::from(queue.0) {
                    self.queues.push(Waiting { states: vec![0], len: 0 });
                }
                self.queues[usize::from(queue.0)].states.push(0);
                new += usize::from(!queue.is_ending());
            }
        }
        new
    }

    #[inline(always)]
    pub fn is_played(&self, state: u32) -> bool {
        self.progress[state as usize] == Progress::Played
    }

    #[inline]
    pub fn note_played(&mut self, state: u32) {
        self.progress[state as usize] = Progress::Played;
    }

    /// With no branch on whether a state is waiting yet, the processor fetches many at once.
    #[inline(always)]
    pub fn spread(&mut self, edges: &[Edge], chance: f64) {
        let (all, queues) = (&mut self.held[..], &mut self.queues[..]);
        for edge in edges {
            let (held, chance) = (&mut all[edge.to as usize], chance * edge.chance);
            let waiting = &mut queues[usize::from(edge.queue.0)];
            waiting.states[waiting.len] = edge.to;
            waiting.len += usize::from((held.to_bits() == 0) & (chance.to_bits() != 0));
            *held += chance;
        }
    }

    #[inline]
    pub fn is_waiting(&self, queue: Queue) -> bool {
        self.queues.get(usize::from(queue.0)).is_some_and(|waiting| waiting.len > 0)
    }

    /// Empties into `states` the first queue, from this one on, that has any. Each goes on
    /// gathering chance until it is taken.
    pub fn call(&mut self, from: Queue, states: &mut Vec<u32>) -> Option<Queue> {
        let mut later = (from.0..self.queues.len() as u16).map(Queue);
        let queue = later.find(|&queue| self.is_waiting(queue))?;
        let waiting = &mut self.queues[usize::from(queue.0)];
        waiting.states[..std::mem::take(&mut waiting.len)].clone_into(states);
        Some(queue)
    }

    #[inline(always)]
    pub fn take(&mut self, state: u32) -> f64 {
        std::mem::take(&mut self.held[state as usize])
    }

    /// Empties a queue, and takes the chance of each that was in it.
    pub fn take_all(&mut self, queue: Queue) -> (Vec<u32>, Vec<f64>) {
        let mut states = Vec::new();
        if self.is_waiting(queue) {
            self.call(queue, &mut states);
        }
        let chances = states.iter().map(|&state| self.take(state)).collect();
        (states, chances)
    }
}
