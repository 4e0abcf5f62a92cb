//! Where red's score meets a target along one path.

use std::collections::BTreeMap;

use engine::Odds;
use engine::input::Error;
use engine::stats::{Crossing, Estimate, crossings, evenly};
use rayon::prelude::*;

use super::keys::Balance;
use crate::experiment::Setup;
use crate::play::Player;
use crate::study::Parameter;

/// The values tried before closing in. A dip through the target between two of them is missed.
pub const SCAN: usize = 33;

/// Red's score along the path in one cell, and where it meets the target.
pub struct BalanceResult {
    /// Red's score at each value tried, in rising order of the value.
    pub curve: Vec<(f64, Estimate)>,
    /// The odds at each of those.
    pub odds: Vec<Odds>,
    pub crossings: Vec<Crossing>,
    /// Only whole numbers were tried, so a value between two cannot be played.
    pub is_whole: bool,
    /// None if all was solved.
    pub trials: u64,
}

impl BalanceResult {
    /// Something of the odds at a crossing, on a straight line between its neighbours.
    pub fn at(&self, crossing: &Crossing, of: impl Fn(&Odds) -> f64) -> f64 {
        let (below, above) = crossing.between;
        let (from, to) = (self.curve[below].0, self.curve[above].0);
        let share = if below == above { 0.0 } else { (crossing.at.value - from) / (to - from) };
        (1.0 - share) * of(&self.odds[below]) + share * of(&self.odds[above])
    }

    pub fn is_flat(&self) -> bool {
        self.curve.iter().all(|(_, score)| score.value == self.curve[0].1.value)
    }
}

pub fn seek(study: &Balance, setup: &Setup, player: &Player) -> Result<BalanceResult, Error> {
    let parameter = study.parameter(setup)?;
    // All values are played alike, or the curve would have a step where the method changes.
    let ends =
        [0, parameter.values.len() - 1].map(|end| player.odds(&setup.with(&parameter.at(end))));
    let [first, last] = ends.map(|odds| odds.map(|odds| odds.trials().is_some()));
    trace(&parameter, setup, study.target, SCAN, &player.after(first? || last?))
}

/// Tries `scan` values, and then halves the gap at each crossing until no value is left in it.
pub fn trace(
    parameter: &Parameter,
    setup: &Setup,
    target: f64,
    scan: usize,
    player: &Player,
) -> Result<BalanceResult, Error> {
    let numbers = parameter.numbers().unwrap_or_default();
    let (mut tried, mut next) = (BTreeMap::new(), evenly(numbers.len(), scan));
    loop {
        let play = |at: usize| Ok((at, player.odds(&setup.with(&parameter.at(at)))?));
        tried.extend(next.into_par_iter().map(play).collect::<Result<Vec<_>, Error>>()?);
        let places: Vec<usize> = tried.keys().copied().collect();
        let curve: Vec<_> =
            tried.iter().map(|(&at, odds)| (numbers[at], odds.red_score())).collect();
        let crossings = crossings(&curve, target);
        let gaps = crossings.iter().map(|c| (places[c.between.0], places[c.between.1]));
        next = gaps.filter(|(low, high)| high - low > 1).map(|(l, h)| l.midpoint(h)).collect();
        if next.is_empty() {
            let trials = tried.values().filter_map(|odds| odds.trials()).max().unwrap_or(0);
            let is_whole = numbers.iter().all(|number| number.fract() == 0.0);
            let odds = tried.into_values().collect();
            return Ok(BalanceResult { curve, odds, crossings, is_whole, trials });
        }
    }
}
