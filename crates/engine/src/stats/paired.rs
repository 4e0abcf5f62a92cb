//! Scores kept trial by trial, so that a difference between two sheds the luck that they share.

use super::interval::Z;
use super::{Estimate, mean};

/// Smaller than this is the rounding of a sum.
const NIL: f64 = 1e-12;

/// A solved part, plus the mean of a sampled one. Trials with the same number had the same dice.
#[derive(Clone, Debug, Default)]
pub struct Paired {
    solved: f64,
    /// How far the states that the solver dropped could move it.
    slack: f64,
    trials: Vec<f32>,
    /// The least and the most that one trial could give.
    bounds: (f64, f64),
    /// The share of the games that neither side won.
    pub ties: f64,
}

impl Paired {
    pub fn solved(score: Estimate) -> Self {
        Self { solved: score.value, slack: score.high - score.low, ..Self::default() }
    }

    /// Each score is from 0 to 1.
    pub fn sampled(scores: Vec<f32>) -> Self {
        Self { trials: scores, bounds: (0.0, 1.0), ..Self::default() }
    }

    pub fn with_ties(self, ties: f64) -> Self {
        Self { ties, ..self }
    }

    pub fn trials(&self) -> u64 {
        self.trials.len() as u64
    }

    pub fn is_sampled(&self) -> bool {
        !self.trials.is_empty()
    }

    /// Adds `weight` times `other`.
    pub fn plus(mut self, weight: f64, other: &Self) -> Self {
        let (own, theirs) = (self.trials.len(), other.trials.len());
        if (1..theirs).contains(&own) {
            return self.stretched(theirs).plus(weight, other);
        } else if (1..own).contains(&theirs) {
            return self.plus(weight, &other.clone().stretched(own));
        }
        self.trials.resize(self.trials.len().max(other.trials.len()), 0.0);
        self.trials.iter_mut().zip(&other.trials).for_each(|(own, &x)| *own += weight as f32 * x);
        let ends = [other.bounds.0 * weight, other.bounds.1 * weight];
        Self {
            solved: self.solved + weight * other.solved,
            slack: self.slack + weight.abs() * other.slack,
            bounds: (self.bounds.0 + ends[0].min(ends[1]), self.bounds.1 + ends[0].max(ends[1])),
            ties: self.ties + weight * other.ties,
            trials: self.trials,
        }
    }

    /// The same mean and error from `count` trials, of which the new say nothing: each real one's
    /// distance from the mean weighs so much more.
    fn stretched(mut self, count: usize) -> Self {
        let (centre, weight) = (self.sampled_mean(), count as f64 / self.trials.len() as f64);
        let moved = |value: f64| centre + (value - centre) * weight;
        self.trials.iter_mut().for_each(|own| *own = moved(f64::from(*own)) as f32);
        self.trials.resize(count, centre as f32);
        Self { bounds: (moved(self.bounds.0), moved(self.bounds.1)), ..self }
    }

    /// Its first so many trials.
    pub fn first(&self, count: u64) -> Self {
        let trials = self.trials[..self.trials.len().min(count as usize)].to_vec();
        Self { trials, ..*self }
    }

    /// With the trials that follow its own.
    pub fn then(mut self, later: &Self) -> Self {
        let (own, more) = (self.trials() as f64, later.trials() as f64);
        self.trials.extend(&later.trials);
        Self { ties: (self.ties * own + later.ties * more) / (own + more), ..self }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.clone().plus(-1.0, other)
    }

    pub fn average(parts: &[Self]) -> Self {
        let weight = 1.0 / parts.len() as f64;
        parts.iter().fold(Self::default(), |sum, part| sum.plus(weight, part))
    }

    /// For a sum that is known to be a score, whatever its parts.
    pub fn into_score(self) -> Self {
        Self { bounds: (-self.solved, 1.0 - self.solved), ..self }
    }

    pub fn value(&self) -> f64 {
        let value = self.solved + self.sampled_mean();
        if value.abs() < NIL { 0.0 } else { value }
    }

    fn sampled_mean(&self) -> f64 {
        mean(self.trials.iter().map(|&x| f64::from(x)))
    }

    /// The variance of one trial.
    pub fn variance(&self) -> f64 {
        let centre = self.sampled_mean();
        mean(self.trials.iter().map(|&x| (f64::from(x) - centre).powi(2)))
    }

    /// Made-up trials at each extreme keep the interval honest when few trials differ: about two
    /// for a score (Agresti and Coull), and one for a difference (Bonett and Price).
    pub fn estimate(&self) -> Estimate {
        let (value, slack) = (self.value(), if self.slack < NIL { 0.0 } else { self.slack });
        if !self.is_sampled() {
            return Estimate::new(value, value - slack, value + slack);
        }
        let (n, seen, (least, most)) = (self.trials.len() as f64, self.sampled_mean(), self.bounds);
        let extra = Z * Z / 2.0 / (most - least).max(1.0);
        let centre = (seen * n + extra * (least + most)) / (n + 2.0 * extra);
        let scatter = n * (self.variance() + (seen - centre).powi(2))
            + extra * ((least - centre).powi(2) + (most - centre).powi(2));
        let half = Z * scatter.sqrt() / (n + 2.0 * extra);
        let (low, high) = ((centre - half).max(least), (centre + half).min(most));
        Estimate::new(value, self.solved + low - slack, self.solved + high + slack)
    }

    /// What it comes to in each of `count` equal runs of the trials.
    pub fn blocks(&self, count: usize) -> Vec<f64> {
        let edge = |block: usize| block * self.trials.len() / count;
        let run = |block| self.trials[edge(block)..edge(block + 1)].iter().map(|&x| f64::from(x));
        (0..count).map(|block| self.solved + mean(run(block))).collect()
    }
}

/// Which of these differences cannot be told from zero, by Holm's method: there is at most one
/// chance in twenty that any which is truly zero escapes the mark. Each comes with whether it was
/// sampled.
pub fn within_noise(differences: &[(Estimate, bool)]) -> Vec<bool> {
    let mut marks: Vec<bool> =
        differences.iter().map(|(d, sampled)| *sampled || d.low <= 0.0 && 0.0 <= d.high).collect();
    let by_chance = |d: &Estimate| {
        libm::erfc(((d.low + d.high) / 2.0).abs() / (d.half_width() / Z) / std::f64::consts::SQRT_2)
    };
    let sampled = differences.iter().enumerate().filter(|(_, (_, sampled))| *sampled);
    let mut chances: Vec<(f64, usize)> = sampled.map(|(at, (d, _))| (by_chance(d), at)).collect();
    chances.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (rank, &(chance, at)) in chances.iter().enumerate() {
        if chance * (chances.len() - rank) as f64 > 0.05 {
            break;
        }
        marks[at] = false;
    }
    marks
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of 100 trials, 50 are won both ways, and 10 more with the change.
    #[test]
    fn a_difference_has_the_error_of_the_trials_that_differ() {
        let wins =
            |count| Paired::sampled((0..100).map(|trial| f32::from(trial < count)).collect());
        let gain = wins(60).minus(&wins(50)).estimate();
        assert!((gain.value - 0.1).abs() < 1e-12);
        // Bonett and Price: 11 and 1 of 102, so 0.098 ± 1.96 √((12/102 - 0.098²) / 102).
        assert!((gain.low - 0.0343).abs() < 0.001 && (gain.high - 0.1618).abs() < 0.001);
        let none = wins(50).minus(&wins(50)).estimate();
        assert!(none.value == 0.0 && none.low < 0.0 && none.high > 0.0);
    }

    /// Half of 1,000 and half of 4,000 unrelated trials: the variances are 1/4000 and 1/16000.
    #[test]
    fn a_sum_of_short_and_long_runs_has_the_error_of_each() {
        let heads = |count, run| {
            Paired::sampled((0..count).map(|trial| f32::from(trial / run % 2 == 0)).collect())
        };
        for (a, b) in [(heads(1000, 1), heads(4000, 2)), (heads(4000, 2), heads(1000, 1))] {
            let gap = a.minus(&b).estimate();
            let expected = Z * (1.0 / 4000.0 + 1.0 / 16000.0_f64).sqrt();
            assert!(gap.value == 0.0 && (gap.half_width() / expected - 1.0).abs() < 0.01);
        }
    }

    /// Chances of 0.0027, 0.021, 0.036 and 0.32 meet bars of 0.0125, 0.0167, 0.025 and 0.05.
    #[test]
    fn the_bar_for_noise_rises_with_the_number_of_comparisons() {
        let of = |z: f64| (Estimate::new(z, z - Z, z + Z), true);
        assert_eq!(within_noise(&[of(2.3)]), [false]);
        assert_eq!(within_noise(&[of(2.3), of(1.0), of(-3.0), of(2.1)]), [true, true, false, true]);
        let exact = |value| (Estimate::new(value, value, value), false);
        assert_eq!(within_noise(&[exact(0.0), exact(1e-6)]), [true, false]);
    }
}
