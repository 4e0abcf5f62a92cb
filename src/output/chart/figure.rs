//! The page: headings, the plot, the footnote.

use super::sheet::{Align, Sheet};
use super::text::Block;
use super::theme::{self, APART, CONTENT, MARGIN, NEAR, SECTION};
use super::{Chart, Plot, bars, heatmap, lines, stacked};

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
    }
}

fn is_empty(plot: &Plot) -> bool {
    match plot {
        Plot::Lines { x: axis, panels, .. } | Plot::Bars { rows: axis, panels, .. } => {
            axis.ticks.is_empty() || panels.iter().all(|panel| panel.data.is_empty())
        }
        Plot::Heatmap { x, y, panels, .. } => {
            x.ticks.is_empty() || y.ticks.is_empty() || panels.is_empty()
        }
        Plot::Stacked { rows, parts, .. } => rows.ticks.is_empty() || parts.is_empty(),
    }
}
