//! Where a curve that is known at some points, and only so well, meets a level.

use super::Estimate;

/// This near the level is on it.
const TOUCHING: f64 = 1e-9;

/// Where a curve meets a level.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// The interval is where the curve's own interval holds the level. An end is infinite if that
    /// is still so at the end of the curve.
    pub at: Estimate,
    /// The points on either side; the same one twice if it is on the level.
    pub between: (usize, usize),
}

/// `points` are in rising order of x. Wobbles within the noise count as one crossing, or none.
pub fn crossings(points: &[(f64, Estimate)], level: f64) -> Vec<Crossing> {
    let side = |gap: f64| i32::from(gap > TOUCHING) - i32::from(gap < -TOUCHING);
    let leans = |at: usize| side(points[at].1.value - level);
    let is_clear =
        |&at: &usize| side(points[at].1.low - level) * side(points[at].1.high - level) > 0;
    let meet = |(a, b): (usize, usize), part: &dyn Fn(&Estimate) -> f64| {
        let (from, to) = (part(&points[a].1) - level, part(&points[b].1) - level);
        let share = if from == to { 0.0 } else { (from / (from - to)).clamp(0.0, 1.0) };
        points[a].0 + share * (points[b].0 - points[a].0)
    };
    let edge = |clear: usize, next: usize| {
        meet((clear, next), &|own| if leans(clear) > 0 { own.low } else { own.high })
    };
    let Some(last) = points.len().checked_sub(1) else { return Vec::new() };
    let clear = (0..=last).filter(is_clear).map(Some);
    let posts: Vec<Option<usize>> = [None].into_iter().chain(clear).chain([None]).collect();
    let within = |gap: &[Option<usize>]| {
        let (from, to) = (gap[0].unwrap_or(0), gap[1].unwrap_or(last));
        let met = |at: usize| match leans(at) {
            0 => Some((at, at)),
            own => (at < to && own * leans(at + 1) < 0).then_some((at, at + 1)),
        };
        let meetings: Vec<(usize, usize)> = (from..=to).filter_map(met).collect();
        let between = *meetings.get(meetings.len() / 2)?;
        let turns_back = gap.iter().all(Option::is_some) && leans(from) == leans(to);
        let is_sure = |at: usize| points[at].1.half_width() < TOUCHING;
        let end = |post: Option<usize>, next: usize, at: usize, open: f64| match post {
            Some(clear) => edge(clear, next),
            None if is_sure(at) => points[at].0,
            None => open,
        };
        let low = end(gap[0], last.min(from + 1), from, f64::NEG_INFINITY);
        let high = end(gap[1], to.saturating_sub(1), to, f64::INFINITY);
        let at = Estimate::new(meet(between, &|own| own.value), low, high);
        (!turns_back || is_sure(between.0)).then_some(Crossing { at, between })
    };
    posts.windows(2).filter_map(within).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(values: &[f64], doubt: f64) -> Vec<[f64; 3]> {
        let point = |(x, &y): (i32, &f64)| (f64::from(x), Estimate::new(y, y - doubt, y + doubt));
        let points: Vec<_> = (0..).zip(values).map(point).collect();
        crossings(&points, 0.0).iter().map(|c| [c.at.low, c.at.value, c.at.high]).collect()
    }

    #[test]
    fn a_straight_line_crosses_where_its_band_does() {
        assert_eq!(found(&[-3.0, -1.0, 1.0, 3.0], 0.0), [[1.5; 3]]);
        assert_eq!(found(&[3.0, 1.0, -1.0, -3.0], 2.0), [[0.5, 1.5, 2.5]]);
        assert_eq!(found(&[-1.0, 0.0, 1.0], 0.0), [[1.0; 3]]);
    }

    #[test]
    fn wobbles_in_the_noise_are_not_crossings_of_their_own() {
        assert_eq!(found(&[-4.0, 1.0, -1.0, 1.0, 4.0], 2.0).len(), 1);
        assert_eq!(found(&[-4.0, 1.0, -4.0], 2.0).len(), 0);
        assert_eq!(found(&[-4.0, 4.0, -4.0], 2.0).len(), 2);
        assert_eq!(found(&[1.0, 2.0, 3.0], 0.0).len(), 0);
    }

    #[test]
    fn a_crossing_near_the_end_leaves_that_end_open() {
        assert_eq!(found(&[-1.0, 1.0, 3.0], 2.0), [[f64::NEG_INFINITY, 0.5, 1.5]]);
    }
}
