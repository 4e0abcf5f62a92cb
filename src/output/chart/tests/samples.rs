//! Charts to test with.

use crate::output::chart::*;

pub(super) const KINDS: [ScaleKind; 3] = [ScaleKind::Score, ScaleKind::Share, ScaleKind::Number];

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
