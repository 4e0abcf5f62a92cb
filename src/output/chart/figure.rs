//! The page: headings, the plot, the footnote.

use super::sheet::{Align, Sheet};
use super::text::Block;
use super::theme::{self, APART, CONTENT, MARGIN, NEAR, SECTION};
use super::{
    Chart, Plot, Scale, ScaleKind, bars, crossing, dots, heatmap, histogram, lines, scatter,
    stacked, tornado,
};

/// Returns the sheet and its height.
pub(super) fn lay_out(chart: &Chart) -> (Sheet, f64) {
    let mut sheet = Sheet::default();
    let paragraph = |sheet: &mut Sheet, text: &str, style, top| {
        sheet.write(&Block::wrap(text, style, CONTENT, usize::MAX), MARGIN, top, Align::Left)
    };
    let y = paragraph(&mut sheet, &chart.title, theme::TITLE, SECTION);
    let y = paragraph(&mut sheet, &chart.subtitle, theme::SUBTITLE, y + NEAR / 2.0) + SECTION;
    let y = if is_empty(&chart.plot) {
        paragraph(&mut sheet, "There are no results to show.", theme::LABEL, y)
    } else {
        draw(&mut sheet, &chart.plot, y)
    };
    let y = paragraph(&mut sheet, &chart.footnote, theme::NOTE, y + APART + NEAR);
    (sheet, y + SECTION)
}

/// Each kind of plot draws downwards from `top`, and returns where it ends.
fn draw(sheet: &mut Sheet, plot: &Plot, top: f64) -> f64 {
    match plot {
        Plot::Lines { x, y, series_label, panels } => {
            lines::draw(sheet, top, x, y, series_label, panels)
        }
        Plot::Heatmap { x, y, value, panels } => heatmap::draw(sheet, top, x, y, value, panels),
        Plot::Bars { rows, value, series_label, panels } => {
            bars::draw(sheet, top, rows, value, series_label, panels)
        }
        Plot::Stacked { rows, parts, shares } => stacked::draw(sheet, top, rows, parts, shares),
        Plot::Tornado { rows, value, note_label, panels } => {
            tornado::draw(sheet, top, rows, value, note_label, panels)
        }
        Plot::Crossing { x, y, series_label, target, series } => {
            crossing::draw(sheet, top, &x.label, y, series_label, *target, series)
        }
        Plot::Dots { rows, value, series_label, wanted, panels } => {
            dots::draw(sheet, top, rows, value, series_label, wanted, panels)
        }
        Plot::Histogram { x, count_label, mark_label, panels } => {
            histogram::draw(sheet, top, x, count_label, mark_label, panels)
        }
        Plot::Distribution { x, series_label, panels } => {
            let chance = Scale { label: "Chance".into(), kind: ScaleKind::Share };
            bars::draw(sheet, top, x, &chance, series_label, panels)
        }
        Plot::Scatter { x, y, diagonal, points } => {
            scatter::draw(sheet, top, x, y, *diagonal, points)
        }
    }
}

fn is_empty(plot: &Plot) -> bool {
    match plot {
        Plot::Lines { x: axis, panels, .. }
        | Plot::Distribution { x: axis, panels, .. }
        | Plot::Bars { rows: axis, panels, .. }
        | Plot::Dots { rows: axis, panels, .. } => {
            axis.ticks.is_empty() || panels.iter().all(|panel| panel.data.is_empty())
        }
        Plot::Heatmap { x, y, panels, .. } => {
            x.ticks.is_empty() || y.ticks.is_empty() || panels.is_empty()
        }
        Plot::Stacked { rows, parts, .. } => rows.ticks.is_empty() || parts.is_empty(),
        Plot::Tornado { rows, panels, .. } => {
            rows.ticks.is_empty() || panels.iter().all(|panel| panel.data.is_empty())
        }
        Plot::Crossing { series, .. } => series.iter().all(|curve| curve.points.is_empty()),
        Plot::Histogram { panels, .. } => panels.iter().all(|panel| panel.data.values.is_empty()),
        Plot::Scatter { points, .. } => points.is_empty(),
    }
}
