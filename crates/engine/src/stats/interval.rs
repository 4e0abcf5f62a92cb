//! 95% intervals.

use super::Sums;

/// The normal distribution's 97.5% point.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A number and what is known of its error.
///
/// When sampled, `low` to `high` is a 95% interval. When solved, the truth certainly lies between
/// them, and they equal `value` unless the solver dropped negligible states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The best estimate.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// The ends are moved, if need be, to hold the value.
    #[doc(hidden)]
    pub fn new(value: f64, low: f64, high: f64) -> Self {
        Self { value, low: low.min(value), high: high.max(value) }
    }

    /// From a standard error.
    #[doc(hidden)]
    pub fn around(value: f64, error: f64) -> Self {
        Self::new(value, value - Z * error, value + Z * error)
    }

    /// Wilson's interval for `hits` out of `count`.
    #[doc(hidden)]
    pub fn share(hits: u64, count: u64) -> Self {
        let (hits, count) = (hits as f64, count as f64);
        let centre = (hits + Z * Z / 2.0) / (count + Z * Z);
        let half = Z * (hits * (count - hits) / count + Z * Z / 4.0).sqrt() / (count + Z * Z);
        Self::new(hits / count, (centre - half).max(0.0), (centre + half).min(1.0))
    }

    /// The mean of scores from 0 to `full`, as a share of `full`.
    ///
    /// About two made-up trials at each end (as Agresti and Coull add to a share) keep the interval
    /// honest when nearly every trial scores alike.
    #[doc(hidden)]
    pub fn score(sums: &Sums, count: u64, full: f64) -> Self {
        let (n, extra) = (count as f64, Z * Z);
        let mean = sums.mean(count) / full;
        let centre = (mean * n + extra / 2.0) / (n + extra);
        let scatter = sums.scatter(count) / (full * full)
            + n * (mean - centre) * (mean - centre)
            + extra / 2.0 * (centre * centre + (1.0 - centre) * (1.0 - centre));
        let half = Z * scatter.sqrt() / (n + extra);
        Self::new(mean, (centre - half).max(0.0), (centre + half).min(1.0))
    }

    /// Student's interval for the mean of numbers that lie from `least` to `most`.
    #[doc(hidden)]
    pub fn mean(sums: &Sums, count: u64, least: f64, most: f64) -> Self {
        let (n, mean, scatter) = (count as f64, sums.mean(count), sums.scatter(count));
        if scatter == 0.0 {
            // Every trial agreed, but a rare one might still lie anywhere.
            let unseen = Self::share(0, count).high;
            return Self::new(mean, mean - unseen * (mean - least), mean + unseen * (most - mean));
        }
        let half = student(n - 1.0) * (scatter / (n - 1.0) / n).sqrt();
        Self::new(mean, (mean - half).max(least), (mean + half).min(most))
    }

    #[doc(hidden)]
    pub fn over(self, divisor: f64) -> Self {
        Self::new(self.value / divisor, self.low / divisor, self.high / divisor)
    }

    /// By Newcombe's square-and-add. It errs wide where the two shared their dice.
    #[doc(hidden)]
    pub fn minus(self, other: Self) -> Self {
        let (gap, both) = (self.value - other.value, |a: f64, b: f64| (a * a + b * b).sqrt());
        let below = both(self.value - self.low, other.high - other.value);
        Self::new(gap, gap - below, gap + both(self.high - self.value, other.value - other.low))
    }

    #[doc(hidden)]
    pub fn half_width(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

/// Student's 97.5% point, within 0.1%: Fisher's series, in arithmetic that every platform shares.
fn student(freedom: f64) -> f64 {
    match freedom as u64 {
        ..=1 => 12.706,
        2 => 4.303,
        3 => 3.182,
        _ => {
            let terms = [1.589_535, 2.555_850, 2.822_499, 2.372_271];
            Z + terms.iter().fold(0.0, |sum, term| (sum + term) / freedom)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(values: &[i64]) -> Sums {
        let mut sums = Sums::default();
        values.iter().for_each(|&value| sums.add(value));
        sums
    }

    /// Newcombe, "Two-sided confidence intervals for the single proportion" (1998), method 3.
    #[test]
    fn shares_match_published_wilson_intervals() {
        for (hits, count, low, high) in [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611)] {
            let share = Estimate::share(hits, count);
            assert!((share.low - low).abs() < 5e-5 && (share.high - high).abs() < 5e-5);
        }
    }

    /// Newcombe, "Interval estimation for the difference between independent proportions" (1998),
    /// method 10.
    #[test]
    fn a_difference_matches_the_published_interval() {
        let gap = Estimate::share(56, 70).minus(Estimate::share(48, 80));
        assert!((gap.low - 0.0524).abs() < 5e-5 && (gap.high - 0.3339).abs() < 5e-5);
    }

    #[test]
    fn students_points_match_the_tables() {
        for (freedom, point) in [(4.0, 2.776), (10.0, 2.228), (30.0, 2.042), (1e6, 1.960)] {
            assert!((student(freedom) / point - 1.0).abs() < 1e-3, "{freedom}");
        }
    }

    /// The standard deviation of 2, 4, 6, 8, 10 is √10, so the error of their mean is √2.
    #[test]
    fn a_mean_has_students_interval() {
        let mean = Estimate::mean(&sums(&[2, 4, 6, 8, 10]), 5, 0.0, 20.0);
        assert_eq!(mean.value, 6.0);
        assert!((mean.half_width() - 2.776 * 2f64.sqrt()).abs() < 0.005);
    }

    #[test]
    fn trials_that_all_agree_still_leave_doubt() {
        let score = Estimate::score(&sums(&[2; 100]), 100, 2.0);
        assert!(score.value == 1.0 && (0.95..0.98).contains(&score.low));
        let turns = Estimate::mean(&sums(&[3; 100]), 100, 1.0, 20.0);
        assert!(turns.low < 3.0 && turns.high > 3.0);
        assert!(Estimate::mean(&sums(&[3]), 1, 1.0, 20.0).half_width() > 5.0);
    }
}
