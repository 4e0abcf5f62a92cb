//! The page: headings, the plot, the footnote.

use super::sheet::{Align, Sheet};
use super::text::{self, Block};
use super::theme::{self, APART, NEAR, SECTION};
use super::{
    Chart, Look, Panel, Plot, bars, crossing, distribution, dots, heatmap, histogram, lines,
    scatter, stacked, tornado,
};

pub(super) fn lay_out(chart: &Chart, look: &Look) -> Sheet {
    let mut sheet = Sheet::new(look);
    let (page, chart) = (sheet.page, sheet.wording.reword(chart));
    let paragraph = |sheet: &mut Sheet, text: &str, style, top| {
        let block = Block::wrap(text, style, page.content(), usize::MAX);
        sheet.write(&block, page.left, top, Align::Left)
    };
    let (mut title, mut subtitle, mut gap) = (theme::TITLE, theme::SUBTITLE, SECTION);
    if page.is_narrow() {
        [title.size, subtitle.size] = theme::NARROW_HEADINGS;
        gap = APART + NEAR / 2.0;
    }
    let y = paragraph(&mut sheet, &chart.title, title, gap);
    let y = paragraph(&mut sheet, &chart.subtitle, subtitle, y + NEAR / 2.0);
    // An editor who sets the headings apart wants no gap where they were.
    let y = if sheet.labels.is_empty() { gap } else { y + gap };
    let y = if is_empty(&chart.plot) {
        let apology = sheet.say("There are no results to show.");
        paragraph(&mut sheet, &apology, theme::LABEL, y)
    } else {
        draw(&mut sheet, &chart.plot, y)
    };
    let footnote = format!("{} {}", sheet.remarks.join(" "), chart.footnote);
    let y = match footnote.trim() {
        "" => y,
        footnote => paragraph(&mut sheet, footnote, theme::NOTE, y + gap * 0.8),
    };
    sheet.height = (y + gap).ceil();
    sheet.title = sheet.wording.punctuate(&text::clean(&chart.title));
    sheet
}

/// Each kind of plot draws downwards from `top`, and returns where it ends.
fn draw(sheet: &mut Sheet, plot: &Plot, top: f64) -> f64 {
    match plot {
        Plot::Lines { x, y, series_label, panels } => {
            lines::draw(sheet, top, x, y, series_label, panels, lines::ALONE)
        }
        Plot::Heatmap { x, y, value, panels } => heatmap::draw(sheet, top, x, y, value, panels),
        Plot::Bars { rows, value, series_label, panels } => {
            bars::draw(sheet, top, rows, value, series_label, panels)
        }
        Plot::Stacked { rows, parts, shares } => {
            let lone = Panel { title: String::new(), data: shares.clone() };
            stacked::draw(sheet, top, rows, parts, &[lone])
        }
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
            distribution::draw(sheet, top, x, series_label, panels)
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
