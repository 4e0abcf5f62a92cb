//! For studies that draw their own armies: many draws, and the mean over them.

use engine::input::Error;
use engine::stats::{Estimate, SeededRandom, mean};
use rayon::prelude::*;

/// Does something `count` times on all threads, each time with random numbers of its own.
pub fn repeat<T: Send>(
    random: &mut SeededRandom,
    count: usize,
    once: impl Fn(usize, &mut SeededRandom) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let seed = random.seed();
    let all: Vec<_> = (0..count)
        .into_par_iter()
        .map(|number| once(number, &mut SeededRandom::new(seed, number as u64)))
        .collect();
    all.into_iter().collect()
}

/// The mean of shares that each come from other armies and other dice.
pub fn over_draws(figures: &[f64]) -> Estimate {
    let (centre, count) = (mean(figures.iter().copied()), figures.len() as f64);
    // One made-up figure, far off, keeps the interval from closing when all agree.
    let scatter =
        figures.iter().map(|figure| (figure - centre).powi(2)).sum::<f64>() + 0.25 / count;
    let Estimate { low, high, .. } =
        Estimate::around(centre, (scatter / (count - 1.0).max(1.0) / count).sqrt());
    Estimate::new(centre, low.max(0.0), high.min(1.0))
}
