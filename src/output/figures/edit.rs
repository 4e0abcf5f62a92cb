//! Changes to a chart that is already made: its wording, its panels and its rows.

use chart::{Axis, Chart, Panel, Plot, Series};
use studies::experiment::{Filter, Sweep};

use super::Figure;

impl Figure {
    /// Its chart, under the headings that its style gives.
    pub(in crate::output) fn worded(&self) -> Chart {
        let (mut chart, style) = (self.chart.clone(), &self.style);
        let (across, up) = match &mut chart.plot {
            Plot::Lines { x, y, .. } | Plot::Crossing { x, y, .. } => {
                (Some(&mut x.label), Some(&mut y.label))
            }
            Plot::Heatmap { x, y, .. } => (Some(&mut x.label), Some(&mut y.label)),
            Plot::Bars { rows, value, .. }
            | Plot::Tornado { rows, value, .. }
            | Plot::Dots { rows, value, .. } => (Some(&mut value.label), Some(&mut rows.label)),
            Plot::Stacked { rows, .. } => (None, Some(&mut rows.label)),
            Plot::Histogram { x, count_label, .. } => (Some(&mut x.label), Some(count_label)),
            Plot::Scatter { x, y, .. } => (Some(&mut x.label), Some(&mut y.label)),
            Plot::Distribution { x, .. } => (Some(&mut x.label), None),
        };
        for (place, text) in [
            (Some(&mut chart.title), &style.title),
            (Some(&mut chart.subtitle), &style.subtitle),
            (Some(&mut chart.footnote), &style.note),
            (across, &style.x_label),
            (up, &style.y_label),
        ] {
            place.into_iter().zip(text).for_each(|(place, text)| place.clone_from(text));
        }
        chart
    }

    /// Keeps the first `count` rows. Says whether it has rows.
    pub(in crate::output) fn keep_top(&mut self, count: usize) -> bool {
        let rows = match &mut self.chart.plot {
            Plot::Bars { rows, panels, .. } | Plot::Dots { rows, panels, .. } => {
                let all = panels.iter_mut().flat_map(|panel| &mut panel.data);
                all.for_each(|series| series.points.truncate(count));
                rows
            }
            Plot::Tornado { rows, panels, .. } => {
                panels.iter_mut().for_each(|panel| panel.data.truncate(count));
                rows
            }
            Plot::Stacked { rows, shares, .. } => {
                shares.truncate(count);
                rows
            }
            _ => return false,
        };
        let Axis { ticks, positions, .. } = rows;
        if ticks.len() > count {
            self.chart.footnote += &format!(" Only the first {count} rows are shown.");
        }
        ticks.truncate(count);
        positions.iter_mut().for_each(|positions| positions.truncate(count));
        if let Plot::Dots { wanted, .. } = &mut self.chart.plot {
            wanted.truncate(count);
        }
        true
    }

    /// Keeps the panels or series whose captions pass the filter. Says whether it could, and some
    /// are left.
    pub(in crate::output) fn keep_only(&mut self, sweep: &Sweep, only: &Filter) -> bool {
        only.iter().all(|(axis, points)| {
            let captions: Vec<String> = points.iter().map(|&at| sweep.caption(*axis, at)).collect();
            let passes = |title: &str| {
                captions.iter().any(|own| format!("; {title}; ").contains(&format!("; {own}; ")))
            };
            let axis = &sweep.axes[*axis];
            let is_kept = |own: &Series| points.iter().any(|&at| axis.points[at].label == own.name);
            match &mut self.chart.plot {
                Plot::Distribution { series_label, panels, .. } if *series_label == axis.label => {
                    panels.iter_mut().for_each(|panel| panel.data.retain(is_kept));
                    panels.iter().any(|panel| !panel.data.is_empty())
                }
                Plot::Lines { panels, .. }
                | Plot::Bars { panels, .. }
                | Plot::Dots { panels, .. }
                | Plot::Distribution { panels, .. } => keep(panels, passes),
                Plot::Heatmap { panels, .. } => keep(panels, passes),
                Plot::Tornado { panels, .. } => keep(panels, passes),
                Plot::Histogram { panels, .. } => keep(panels, passes),
                Plot::Stacked { .. } | Plot::Crossing { .. } | Plot::Scatter { .. } => false,
            }
        })
    }
}

fn keep<T>(panels: &mut Vec<Panel<T>>, passes: impl Fn(&str) -> bool) -> bool {
    panels.retain(|panel| passes(&panel.title));
    !panels.is_empty()
}
