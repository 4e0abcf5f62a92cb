//! Sorting draws into round bins.

use super::scale_range::{self, ScaleRange};
use super::spec::ScaleKind;
use super::text_block::largest;

/// Bins whose edges are round numbers, so that none straddles even odds or zero.
pub(super) struct Bins {
    span: ScaleRange,
    /// The draws are all whole numbers, so the edges fall halfway between them.
    pub whole: bool,
}

/// One bar of a histogram: a range, and the share of draws that fall in it.
#[derive(Debug, PartialEq)]
pub(super) struct Bin {
    /// The same as `high`, for draws that all have one value.
    pub low: f64,
    pub high: f64,
    pub share: f64,
}

impl Bins {
    /// At most `most` bins over `range`, and fewer if these sets of draws are too small to fill
    /// them.
    pub fn new(kind: ScaleKind, sets: &[&[f64]], range: (f64, f64), most: f64) -> Self {
        let (low, high) = scale_range::opened(kind, range);
        let suited = |draws: &&[f64]| {
            let (least, greatest) = scale_range::extent(draws.iter().copied());
            (greatest - least) / (2.0 * (draws.len() as f64).sqrt()).clamp(8.0, 50.0)
        };
        let count = ((high - low) / largest(sets.iter().map(suited))).min(most);
        let span = ScaleRange::around(kind, (low, high), count);
        if kind != ScaleKind::Number || sets.iter().copied().flatten().any(|v| v.fract() != 0.0) {
            return Self { span, whole: false };
        }
        // Every bin must hold equally many whole numbers, or the heights would ripple.
        let step = span.whole().step;
        let (low, high) = ((low / step).floor() * step, ((high / step).ceil() + 1.0) * step);
        Self { span: ScaleRange { kind, low, high, step }, whole: true }
    }

    pub fn range(&self) -> (f64, f64) {
        let shift = if self.whole { 0.5 } else { 0.0 };
        (self.span.low - shift, self.span.high - shift)
    }

    /// The bins that have any draws. Draws at exactly the neutral value favour neither side, so
    /// they are counted apart, as are draws that are all the same.
    pub fn count(&self, draws: &[f64]) -> Vec<Bin> {
        let (least, greatest) = scale_range::extent(draws.iter().copied());
        let apart =
            if least == greatest { Some(least) } else { scale_range::neutral(self.span.kind) };
        let ((start, end), step) = (self.range(), self.span.step);
        let mut counts = vec![0.0; (((end - start) / step).round() as usize).max(1)];
        let (last, mut exact) = (counts.len() - 1, 0.0);
        for &draw in draws {
            if apart.is_some_and(|value| (draw - value).abs() <= step * 1e-6) {
                exact += 1.0;
            } else {
                // The nudge keeps a draw on an edge in the bin above, whatever its last digit.
                counts[(((draw - start) / step + 1e-7) as usize).min(last)] += 1.0;
            }
        }
        let bin = |low, high, count: f64| Bin { low, high, share: count / draws.len() as f64 };
        let edge = |rank: usize| start + rank as f64 * step;
        let bins = counts.iter().enumerate().map(|(n, &count)| bin(edge(n), edge(n + 1), count));
        bins.chain(apart.map(|at| bin(at, at, exact))).filter(|bin| bin.share > 0.0).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(kind: ScaleKind, draws: &[f64]) -> Vec<(f64, f64, f64)> {
        let bins = Bins::new(kind, &[draws], scale_range::extent(draws.iter().copied()), 100.0);
        let round = |value: f64| (value * 1e6).round() / 1e6;
        bins.count(draws).iter().map(|bin| (round(bin.low), round(bin.high), bin.share)).collect()
    }

    #[test]
    fn ties_favour_neither_side_and_certainty_stays_on_the_scale() {
        let bins = count(ScaleKind::Score, &[0.3, 0.5, 0.6, 1.0]);
        assert_eq!(bins, [(0.3, 0.4, 0.25), (0.6, 0.7, 0.25), (0.9, 1.0, 0.25), (0.5, 0.5, 0.25)]);
    }

    #[test]
    fn whole_numbers_stand_in_the_middle_of_their_bins() {
        let bins = count(ScaleKind::Number, &[3.0, 4.0, 4.0, 5.0]);
        assert_eq!(bins, [(2.5, 3.5, 0.25), (3.5, 4.5, 0.5), (4.5, 5.5, 0.25)]);
    }

    #[test]
    fn equal_draws_are_not_smeared_over_a_bin() {
        assert_eq!(count(ScaleKind::Score, &[0.62; 16]), [(0.62, 0.62, 1.0)]);
    }
}
