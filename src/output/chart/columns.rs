//! Upright bars that stand at numbers.

use super::glyph::Glyph;
use super::percent;
use super::sheet::{Align, Sheet};
use super::text::Block;
use super::theme::{self, SEAM};
use super::track::Track;
use super::window::{Rect, Window};

const WIDEST: f64 = 56.0;

/// The room that their labels need above the plot.
pub(super) fn headroom() -> f64 {
    theme::NOTE.line_height()
}

/// The points are shares. `pitch` is the least distance between two of them on the page.
pub(super) fn draw(sheet: &mut Sheet, window: Window, track: &Track, pitch: f64, glyph: Glyph) {
    let (width, bottom) = ((pitch * 0.8).min(WIDEST), window.y(0.0));
    let style = theme::NOTE.coloured(theme::INK);
    let label = |share| Block::line(&percent(share, 0), style);
    let labelled = track.points().all(|(_, point)| label(point.value).width() + SEAM <= pitch);
    for (at, point) in track.points() {
        // A rare result still leaves a trace.
        let trace = if point.value > 0.0 { theme::HAIRLINE } else { 0.0 };
        let (x, top) = (window.x(at), window.y(point.value).min(bottom - trace));
        glyph.fill(sheet, Rect { left: x - width / 2.0, top, width, height: bottom - top });
        if point.high > point.low {
            sheet.rule(
                (x, window.y(point.low)),
                (x, window.y(point.high)),
                theme::RULE,
                theme::INK,
            );
        }
        if labelled {
            let label = label(point.value);
            let (width, height) = (label.width(), label.height());
            let top = window.y(point.high).min(top) - height - SEAM / 2.0;
            sheet.fill(Rect { left: x - width / 2.0, top, width, height }, theme::PAPER);
            sheet.write(&label, x, top, Align::Centre);
        }
    }
}
