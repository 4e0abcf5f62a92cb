//! What each axis of a sweep does to red's score, averaged over the other axes.

use crate::experiment::{Axis, Point, Sweep};
use crate::play::FightResult;

/// The most that one axis moves the score.
pub struct Trend<'a> {
    pub axis: &'a Axis,
    /// The least number and the greatest, if it is steady; otherwise the worst point and the best.
    ends: [usize; 2],
    /// At those.
    pub scores: [f64; 2],
    /// Of the gain, in points. It errs on the wide side.
    pub error: f64,
    /// The least and greatest gain among the cases that were averaged, in points.
    pub gains: [f64; 2],
    /// Whether it is an axis of numbers along which the score runs one way, noise aside.
    pub is_steady: bool,
}

impl Trend<'_> {
    pub fn ends(&self) -> [&Point; 2] {
        self.ends.map(|end| &self.axis.points[end])
    }

    /// In points.
    pub fn gain(&self) -> f64 {
        100.0 * (self.scores[1] - self.scores[0])
    }

    /// The error as it is written, unless all was solved.
    pub fn margin(&self) -> Option<String> {
        (self.error >= 1e-4).then(|| format!("{:.1}", (self.error * 10.0).ceil() / 10.0))
    }

    /// Whether the cases differ by more than their average and by more than chance, so that the
    /// average alone would mislead.
    pub fn is_uneven(&self) -> bool {
        self.gains[1] - self.gains[0] > self.gain().abs().max(1.5 * self.error).max(1.0)
    }

    /// The gain for one more.
    pub fn rate(&self) -> Option<f64> {
        let numbers = self.axis.numbers().filter(|_| self.is_steady)?;
        Some(self.gain() / (numbers[self.ends[1]] - numbers[self.ends[0]]))
    }
}

pub fn trends<'a>(sweep: &'a Sweep, fights: &[&FightResult]) -> Vec<Trend<'a>> {
    let trend = |(index, axis): (usize, &'a Axis)| {
        let points = axis.points.len();
        let (mut scores, mut errors) = (vec![0.0; points], vec![0.0; points]);
        for (cell, fight) in fights.iter().enumerate() {
            let (score, point) = (fight.odds.red_score(), sweep.position(cell, index));
            scores[point] += score.value;
            errors[point] += score.half_width();
        }
        let cells = (fights.len() / points) as f64;
        scores.iter_mut().chain(&mut errors).for_each(|total| *total /= cells);
        let ends_of = |values: &[f64]| {
            let by_value = |a: &usize, b: &usize| values[*a].total_cmp(&values[*b]);
            [(0..points).min_by(by_value), (0..points).max_by(by_value)].map(|end| end.unwrap_or(0))
        };
        let span = |[from, to]: [usize; 2]| (scores[to] - scores[from]).abs();
        let extremes = ends_of(&scores);
        // A dip of less than a twentieth of the whole is not worth a remark.
        let slack = errors[extremes[0]].max(errors[extremes[1]]).max(span(extremes) / 20.0);
        let numbers = axis.numbers().map(|numbers| ends_of(&numbers));
        let steady = numbers.filter(|&ends| span(ends) + slack >= span(extremes));
        let ends = steady.unwrap_or(if span(extremes) > 0.0 { extremes } else { [0, points - 1] });
        let scores_at = |point: usize| {
            let cells = (0..fights.len()).filter(move |&cell| sweep.position(cell, index) == point);
            cells.map(|cell| 100.0 * fights[cell].odds.red_score().value)
        };
        let gains = || scores_at(ends[0]).zip(scores_at(ends[1])).map(|(from, to)| to - from);
        Trend {
            gains: [gains().fold(f64::MAX, f64::min), gains().fold(f64::MIN, f64::max)],
            axis,
            ends,
            scores: ends.map(|end| scores[end]),
            // Cells share their luck, so their errors are added outright, which can only overstate.
            error: 100.0 * (errors[ends[0]] + errors[ends[1]]),
            is_steady: steady.is_some(),
        }
    };
    sweep.axes.iter().enumerate().filter(|(_, axis)| axis.points.len() > 1).map(trend).collect()
}
