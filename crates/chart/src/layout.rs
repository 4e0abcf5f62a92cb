//! The page: headings, the plot, the footnote.

use super::canvas::{Align, Canvas};
use super::look::ChartLook;
use super::spec::{Chart, Panel, Plot};
use super::text_block::{self, TextBlock};
use super::theme::{self, APART, NEAR, SECTION};
use super::{
    bars, crossing, distribution, dots, heatmap, histogram, lines, scatter, stacked, tornado,
};

pub(super) fn lay_out(chart: &Chart, look: &ChartLook) -> Canvas {
    let mut canvas = Canvas::new(look);
    let (page, chart) = (canvas.page, canvas.wording.reword(chart));
    let paragraph = |canvas: &mut Canvas, text: &str, style, top| {
        let block = TextBlock::wrap(text, style, page.content(), usize::MAX);
        canvas.write(&block, page.left, top, Align::Left)
    };
    let (mut title, mut subtitle, mut gap) = (theme::TITLE, theme::SUBTITLE, SECTION);
    if page.is_narrow() {
        [title.size, subtitle.size] = theme::NARROW_HEADINGS;
        gap = APART + NEAR / 2.0;
    }
    let y = paragraph(&mut canvas, &chart.title, title, gap);
    let y = paragraph(&mut canvas, &chart.subtitle, subtitle, y + NEAR / 2.0);
    // An editor who sets the headings apart wants no gap where they were.
    let y = if canvas.labels.is_empty() { gap } else { y + gap };
    let y = if is_empty(&chart.plot) {
        let apology = canvas.say("There are no results to show.");
        paragraph(&mut canvas, &apology, theme::LABEL, y)
    } else {
        draw(&mut canvas, &chart.plot, y)
    };
    let footnote = format!("{} {}", canvas.remarks.join(" "), chart.footnote);
    let y = match footnote.trim() {
        "" => y,
        footnote => paragraph(&mut canvas, footnote, theme::NOTE, y + gap * 0.8),
    };
    canvas.height = (y + gap).ceil();
    canvas.title = canvas.wording.punctuate(&text_block::clean(&chart.title));
    canvas
}

/// Each kind of plot draws downwards from `top`, and returns where it ends.
fn draw(canvas: &mut Canvas, plot: &Plot, top: f64) -> f64 {
    match plot {
        Plot::Lines { x, y, series_label, panels } => {
            lines::draw(canvas, top, x, y, series_label, panels, lines::ALONE)
        }
        Plot::Heatmap { x, y, value, panels } => heatmap::draw(canvas, top, x, y, value, panels),
        Plot::Bars { rows, value, series_label, panels } => {
            bars::draw(canvas, top, rows, value, series_label, panels)
        }
        Plot::Stacked { rows, parts, shares } => {
            let lone = Panel { title: String::new(), data: shares.clone() };
            stacked::draw(canvas, top, rows, parts, &[lone])
        }
        Plot::Tornado { rows, value, note_label, panels } => {
            tornado::draw(canvas, top, rows, value, note_label, panels)
        }
        Plot::Crossing { x, y, series_label, target, series } => {
            crossing::draw(canvas, top, &x.label, y, series_label, *target, series)
        }
        Plot::Dots { rows, value, series_label, wanted, panels } => {
            dots::draw(canvas, top, rows, value, series_label, wanted, panels)
        }
        Plot::Histogram { x, count_label, mark_label, panels } => {
            histogram::draw(canvas, top, x, count_label, mark_label, panels)
        }
        Plot::Distribution { x, series_label, panels } => {
            distribution::draw(canvas, top, x, series_label, panels)
        }
        Plot::Scatter { x, y, diagonal, points } => {
            scatter::draw(canvas, top, x, y, *diagonal, points)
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
