//! Upright bars that stand at numbers.

use super::canvas::{Align, Canvas};
use super::percent::percent;
use super::plot_area::{PageRect, PlotArea};
use super::series_line::SeriesLine;
use super::symbol::Symbol;
use super::text_block::TextBlock;
use super::theme::{self, SEAM};

const WIDEST: f64 = 56.0;

/// The room that their labels need above the plot.
pub(super) fn headroom() -> f64 {
    theme::NOTE.line_height()
}

/// The points are shares. `pitch` is the least distance between two of them on the page.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: PlotArea,
    series_line: &SeriesLine,
    pitch: f64,
    symbol: Symbol,
) {
    let (width, bottom) = ((pitch * 0.8).min(WIDEST), area.y(0.0));
    let style = theme::NOTE.coloured(theme::INK);
    let label = |share| TextBlock::line(&percent(share, 0), style);
    let labelled =
        series_line.points().all(|(_, point)| label(point.value).width() + SEAM <= pitch);
    for (at, point) in series_line.points() {
        // A rare result still leaves a trace.
        let trace = if point.value > 0.0 { theme::HAIRLINE } else { 0.0 };
        let (x, top) = (area.x(at), area.y(point.value).min(bottom - trace));
        symbol.fill(canvas, PageRect { left: x - width / 2.0, top, width, height: bottom - top });
        if point.high > point.low {
            canvas.rule((x, area.y(point.low)), (x, area.y(point.high)), theme::RULE, theme::INK);
        }
        if labelled {
            let label = label(point.value);
            let (width, height) = (label.width(), label.height());
            let top = area.y(point.high).min(top) - height - SEAM / 2.0;
            canvas.fill(PageRect { left: x - width / 2.0, top, width, height }, theme::PAPER);
            canvas.write(&label, x, top, Align::Centre);
        }
    }
}
