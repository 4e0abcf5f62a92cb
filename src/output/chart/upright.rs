//! A measured scale that runs up the page.

use super::ScaleKind;
use super::sheet::{Align, Sheet};
use super::span::{self, Span};
use super::text::{Block, largest};
use super::theme::{self, NEAR};
use super::window::Window;

/// A scale with a neutral value shows it. Any other starts at zero, unless that would flatten the
/// lines.
pub(super) fn span(kind: ScaleKind, values: impl Iterator<Item = f64>, height: f64) -> Span {
    let (low, high) = span::extent(values);
    let range = match span::neutral(kind) {
        None if low < high * 0.6 || high - low < 1e-6 => (low.min(0.0), high),
        _ => span::with_neutral(kind, (low, high)),
    };
    Span::around(kind, range, height / theme::STEP_HEIGHT)
}

/// The width of the labels to the left of the first panel.
pub(super) fn gutter(span: &Span) -> f64 {
    let even_odds = (span.kind == ScaleKind::Score).then(|| span::even_odds_label().width());
    let ticks = span.ticks();
    largest(ticks.iter().map(|(_, name)| theme::TICK.width(name)).chain(even_odds)) + NEAR
}

/// A tick's name gives way to any words that are already in the margin.
pub(super) fn gridlines(sheet: &mut Sheet, window: Window, span: &Span, labelled: bool) {
    let rect = window.rect;
    for (value, name) in span.ticks() {
        let y = window.y(value);
        let (width, colour) = span.gridline(value);
        sheet.rule((rect.left, y), (rect.right(), y), width, colour);
        if !labelled {
            continue;
        }
        let neutral = span::neutral(span.kind).is_some_and(|at| (value - at).abs() < 1e-12);
        let name = Block::line(&name, if neutral { theme::VALUE } else { theme::TICK });
        let (x, half) = (rect.left - NEAR, name.height() / 2.0);
        // In the margin, no line can run through it.
        if sheet.write_if_clear(&name, x, y - half, Align::Right) && span.is_even_odds(value) {
            sheet.write_if_clear(&span::even_odds_label(), x, y + half, Align::Right);
        }
    }
}
