//! Charts to test with.

use crate::*;

pub(super) const KINDS: [ScaleKind; 4] =
    [ScaleKind::Score, ScaleKind::Share, ScaleKind::Number, ScaleKind::Change];

pub(super) fn chart(words: &str, plot: Plot) -> Chart {
    Chart { title: words.into(), subtitle: words.into(), footnote: words.into(), plot }
}

/// The makings of one chart of each kind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample<'a> {
    /// The text of every title and the stem of every name.
    pub words: &'a str,
    pub numeric: bool,
    pub kind: ScaleKind,
    pub ticks: usize,
    /// Also the rows of the heatmap and the parts of the stacked bars.
    pub series: usize,
    pub panels: usize,
    /// Used in turn, over and over.
    pub values: &'a [f64],
}

pub(super) const PLAIN: Sample = Sample {
    words: "Resolve",
    numeric: false,
    kind: ScaleKind::Score,
    ticks: 3,
    series: 2,
    panels: 1,
    values: &[0.2, 0.45, 0.999, 0.6, 0.001, 0.5, 0.8],
};

impl Sample<'_> {
    /// Lines, heatmap, bars and stacked bars.
    pub fn charts(&self) -> [Chart; 4] {
        let label = || self.words.to_string();
        let scale = || Scale { label: label(), kind: self.kind };
        let x = || self.axis(self.ticks);
        let rows: Vec<_> = (0..self.series).map(|row| self.points(row)).collect();
        let named = rows.iter().cloned().enumerate();
        let series: Vec<_> =
            named.map(|(n, points)| Series { name: self.name(n), points }).collect();
        let parts = (0..self.series).map(|n| Part { name: self.name(n), tone: Tone::Series });
        let share = |tick: usize| rows.iter().map(|row| row[tick].value).collect();
        let shares = (0..self.ticks).map(share).collect();
        [
            Plot::Lines { x: x(), y: scale(), series_label: label(), panels: self.panels(&series) },
            Plot::Heatmap {
                x: x(),
                y: self.axis(self.series),
                value: scale(),
                panels: self.panels(&rows),
            },
            Plot::Bars {
                rows: x(),
                value: scale(),
                series_label: label(),
                panels: self.panels(&series),
            },
            Plot::Stacked { rows: x(), parts: parts.collect(), shares },
        ]
        .map(|plot| chart(self.words, plot))
    }

    /// Tornado, crossing, dots, histogram and scatter.
    pub fn studies(&self) -> [Chart; 5] {
        let label = || self.words.to_string();
        let scale = || Scale { label: label(), kind: self.kind };
        let rows = || self.axis(self.ticks);
        let series: Vec<_> = (0..self.series)
            .map(|n| Series { name: self.name(n), points: self.points(n) })
            .collect();
        // One series makes a plain tornado, and three fill every role.
        let swing = |tick: usize| {
            let effect = |n: usize| {
                Some(Effect { point: series.get(n)?.points[tick], is_noise: tick % 3 == 2 })
            };
            Swing { own: effect(0), down: effect(1), up: effect(2), note: self.name(tick) }
        };
        let swings: Vec<_> = (0..self.ticks).map(swing).collect();
        let curve = |series: &Series| Curve {
            name: series.name.clone(),
            points: series.points.iter().enumerate().map(|(n, p)| ((n * n) as f64, *p)).collect(),
            crossings: series.points.iter().take(2).map(|&at| (at, label())).collect(),
        };
        let points = || series.iter().flat_map(|series| &series.points);
        let spread = Spread { values: points().map(|p| p.value).collect(), mark: self.values[0] };
        let wanted = self.points(1).into_iter().map(|p| Some((p.low, p.high))).collect();
        let pairs = self.values.iter().rev().copied().cycle().zip(points().copied()).collect();
        [
            Plot::Tornado {
                rows: rows(),
                value: scale(),
                note_label: label(),
                panels: self.panels(&swings),
            },
            Plot::Crossing {
                x: rows(),
                y: scale(),
                series_label: label(),
                target: self.values[0],
                series: series.iter().map(curve).collect(),
            },
            Plot::Dots {
                rows: rows(),
                value: scale(),
                series_label: label(),
                wanted,
                panels: self.panels(&series),
            },
            Plot::Histogram {
                x: scale(),
                count_label: label(),
                mark_label: label(),
                panels: self.panels(&spread),
            },
            Plot::Scatter { x: scale(), y: scale(), diagonal: !self.numeric, points: pairs },
        ]
        .map(|plot| chart(self.words, plot))
    }

    pub fn every_kind(&self) -> impl Iterator<Item = Chart> + use<> {
        let [lines, ..] = self.charts();
        let Plot::Lines { x, series_label, panels, .. } = lines.plot else { unreachable!() };
        let distribution = chart(self.words, Plot::Distribution { x, series_label, panels });
        self.charts().into_iter().chain(self.studies()).chain([distribution])
    }

    fn name(&self, n: usize) -> String {
        if self.numeric { n.to_string() } else { format!("{} {n}", self.words) }
    }

    fn axis(&self, ticks: usize) -> Axis {
        Axis {
            label: self.words.into(),
            ticks: (0..ticks).map(|n| self.name(n)).collect(),
            positions: self.numeric.then(|| (0..ticks).map(|n| n as f64).collect()),
        }
    }

    fn points(&self, row: usize) -> Vec<Point> {
        let values = self.values.iter().cycle().skip(row * self.ticks).take(self.ticks);
        values.map(|&value| Point { value, low: value * 0.98, high: value * 1.02 }).collect()
    }

    fn panels<T: Clone>(&self, data: &T) -> Vec<Panel<T>> {
        let title = |n| if self.panels == 1 { String::new() } else { self.name(n) };
        (0..self.panels).map(|n| Panel { title: title(n), data: data.clone() }).collect()
    }
}
