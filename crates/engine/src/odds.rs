//! The answer, however it was reached.

use std::ops::RangeInclusive;

use super::{Outcome, Solution, Tally};
use crate::stats::Estimate;

/// The chances of a game's outcomes and the means of its measures.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    shares: [Estimate; 4],
    red_score: Estimate,
    turns: Estimate,
    measures: Vec<Estimate>,
    trials: Option<u64>,
    timeout_as: Outcome,
}

impl Odds {
    /// The chance of an outcome. The four sum to 1.
    pub fn of(&self, outcome: Outcome) -> Estimate {
        self.shares[outcome as usize]
    }

    /// Red's mean score: 1 for a win, and a half for a draw or a timeout.
    pub fn red_score(&self) -> Estimate {
        self.red_score
    }

    /// The mean number of turns begun.
    pub fn turns(&self) -> Estimate {
        self.turns
    }

    /// The mean of each of the game's [`measures`](crate::Game::measures).
    pub fn measures(&self) -> &[Estimate] {
        &self.measures
    }

    /// How many trials were sampled, or `None` if the odds are exact.
    pub fn trials(&self) -> Option<u64> {
        self.trials
    }

    /// `timeout_as` is the outcome that a timeout is scored as.
    #[doc(hidden)]
    pub fn sampled(
        tally: &Tally,
        max_turns: u32,
        measures: &[RangeInclusive<i64>],
        timeout_as: Outcome,
    ) -> Self {
        let (count, playings) = (tally.observations(), f64::from(tally.playings));
        let share = |outcome: Outcome| match tally.playings {
            1 => Estimate::share(tally.outcomes[outcome as usize][outcome as usize], count),
            _ => Estimate::score(&tally.sums(|other| i64::from(other == outcome)), count, 2.0),
        };
        let mean = |sums, least: i64, most: i64| {
            Estimate::mean(sums, count, least as f64 * playings, most as f64 * playings)
                .over(playings)
        };
        Self {
            shares: Outcome::ALL.map(share),
            red_score: Estimate::score(&tally.sums(|o| o.red_halves(timeout_as)), count, 4.0),
            turns: mean(&tally.turns, i64::from(max_turns.min(1)), i64::from(max_turns)),
            measures: (tally.measures.iter().zip(measures))
                .map(|(sums, range)| mean(sums, *range.start(), *range.end()))
                .collect(),
            trials: Some(count),
            timeout_as,
        }
    }

    #[doc(hidden)]
    pub fn solved(
        solution: &Solution,
        max_turns: u32,
        measures: &[RangeInclusive<i64>],
        timeout_as: Outcome,
    ) -> Self {
        let (kept, dropped) = (solution.outcomes.iter().sum::<f64>(), solution.dropped);
        // What was dropped might have ended anywhere from `least` to `most`.
        let is_sure = solution.outcomes.iter().filter(|&&chance| chance > 0.0).count() == 1;
        let bounded = |total: f64, least: f64, most: f64| {
            let value = total / kept;
            // Rounding must not make a near thing certain.
            let value = if value == 1.0 && most == 1.0 && least == 0.0 && !is_sure {
                most.next_down()
            } else {
                value
            };
            Estimate::new(
                value,
                value - dropped * (value - least),
                value + dropped * (most - value),
            )
        };
        let halves = Outcome::ALL.map(|outcome| {
            solution.outcomes[outcome as usize] * outcome.red_halves(timeout_as) as f64
        });
        Self {
            shares: solution.outcomes.map(|chance| bounded(chance, 0.0, 1.0)),
            red_score: bounded(halves.iter().sum::<f64>() / 2.0, 0.0, 1.0),
            turns: bounded(solution.turns, f64::from(max_turns.min(1)), f64::from(max_turns)),
            measures: (solution.measures.iter().zip(measures))
                .map(|(&total, range)| bounded(total, *range.start() as f64, *range.end() as f64))
                .collect(),
            trials: None,
            timeout_as,
        }
    }

    /// The share that is scored as a half: draws, and timeouts that go to neither side.
    #[doc(hidden)]
    pub fn ties(&self) -> f64 {
        let timeouts =
            if self.timeout_as == Outcome::Timeout { self.of(Outcome::Timeout).value } else { 0.0 };
        self.of(Outcome::Draw).value + timeouts
    }

    /// The widest half-interval among the score and the four shares.
    #[doc(hidden)]
    pub fn precision(&self) -> f64 {
        self.shares.iter().map(Estimate::half_width).fold(self.red_score.half_width(), f64::max)
    }
}
