//! Plays many trials on all threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::{Game, Monitor, Odds, Outcome, Tally, play};
use crate::dice::{Random, luck_of};

/// Estimates a game's odds from `trials` trials (at least one), on rayon's threads.
///
/// The same game, seed and trials give the same odds on any number of threads.
pub fn sample<G: Game>(game: &G, seed: u64, trials: u64) -> Odds {
    let batch = Batch::unwatched(seed, 0..trials.max(1));
    Odds::sampled(&tally(game, &batch), game.max_turns(), &game.measures(), Outcome::Timeout)
}

/// Trials to be played.
pub struct Batch<'a> {
    pub seed: u64,
    pub trials: Range<u64>,
    /// Told of each lot of trials finished.
    pub monitor: Monitor<'a>,
}

impl Batch<'_> {
    pub fn unwatched(seed: u64, trials: Range<u64>) -> Self {
        Self { seed, trials, monitor: Monitor::NONE }
    }

    pub(super) fn count(&self) -> u64 {
        self.trials.end - self.trials.start
    }

    /// Runs one `worker` a thread. Each takes runs of trials until none is left, so it can keep
    /// what it has learnt, and a thread that comes late from another cell still finds work.
    pub(super) fn share_out(
        &self,
        largest_lot: u64,
        worker: impl Fn(&mut dyn Iterator<Item = Range<u64>>) -> Tally + Sync,
    ) -> Tally {
        let threads = rayon::current_num_threads() as u64;
        let lot = (self.count() / threads / 16).clamp(16, largest_lot);
        let next = AtomicU64::new(self.trials.start);
        let work = |_| {
            let mut in_hand = 0;
            worker(&mut std::iter::from_fn(|| {
                (self.monitor.progress)(in_hand);
                let start = next.fetch_add(lot, Ordering::Relaxed).min(self.trials.end);
                in_hand = lot.min(self.trials.end - start);
                (in_hand > 0 && !self.monitor.is_stopped()).then(|| start..start + in_hand)
            }))
        };
        let workers = threads.min(self.count().div_ceil(lot));
        (0..workers).into_par_iter().map(work).reduce_with(Tally::merge).unwrap_or_else(|| work(0))
    }
}

/// Small enough that a progress bar moves during battles.
const LOT: u64 = 1024;

pub fn tally<G: Game>(game: &G, batch: &Batch) -> Tally {
    let count = game.measures().len();
    batch.share_out(LOT, |lots| {
        let (mut tally, mut measures) = (Tally::new(count, 1), vec![0; count]);
        let mut dice = Random::default();
        for luck in lots.flat_map(|lot| luck_of(batch.seed, lot)) {
            let trial = play(game, luck, &mut dice);
            measures.fill(0);
            game.measure(&trial.state, &mut measures);
            tally.add([trial.outcome; 2], trial.turns, &measures);
            tally.unit_turns += trial.unit_turns;
        }
        tally
    })
}

/// Plays each trial in both games, and counts the pair as one observation.
pub fn tally_pairs<G: Game>(games: [&G; 2], batch: &Batch) -> Tally {
    let count = games[0].measures().len();
    batch.share_out(LOT, |lots| {
        let mut tally = Tally::new(count, 2);
        let (mut both, mut second) = (vec![0; count], vec![0; count]);
        let mut dice = Random::default();
        for luck in lots.flat_map(|lot| luck_of(batch.seed, lot)) {
            let [a, b] = games.map(|game| play(game, luck, &mut dice));
            games[0].measure(&a.state, &mut both);
            games[1].measure(&b.state, &mut second);
            both.iter_mut().zip(&second).for_each(|(sum, value)| *sum += value);
            tally.add([a.outcome, b.outcome], a.turns + b.turns, &both);
            tally.unit_turns += a.unit_turns + b.unit_turns;
        }
        tally
    })
}
