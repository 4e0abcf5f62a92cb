//! A measured scale that runs across the page.

use super::sheet::Sheet;
use super::span::{self, Span};
use super::text::Block;
use super::theme::{self, NEAR, SEAM};
use super::tick_labels::TickLabels;
use super::window::{Rect, Window};
use super::{ScaleKind, axis};

/// One scale for every panel of a given width.
pub(super) struct Ruler {
    pub span: Span,
    pub ticks: TickLabels,
    /// The ticks are named above the plot as well as below.
    pub repeated: bool,
    /// A value whose gridline is heavy, though it isn't neutral.
    pub stressed: Option<f64>,
    /// Empty unless the scale is of scores.
    even_odds: Block,
    width: f64,
    across: (f64, f64),
}

impl Ruler {
    /// `room` is the pixels to leave beyond each end of the span.
    pub fn new(sheet: &mut Sheet, span: Span, width: f64, room: (f64, f64)) -> Self {
        let across = span::padded((span.low, span.high), width, room);
        let window = Window::level(Rect { left: 0.0, top: 0.0, width, height: 1.0 }, across);
        let ticks = TickLabels::of_span(sheet, &span, width, |value| window.x(value));
        let name =
            if span.kind == ScaleKind::Score { sheet.say(span::EVEN_ODDS) } else { String::new() };
        let even_odds = Block::wrap(&name, theme::EVEN_ODDS, width, 3);
        Self { span, ticks, repeated: false, stressed: None, even_odds, width, across }
    }

    /// A window with the page's own coordinates down it.
    pub fn window(&self, left: f64, top: f64, height: f64) -> Window {
        Window::level(Rect { left, top, width: self.width, height }, self.across)
    }

    /// The room that the gridlines need above them.
    pub fn headroom(&self) -> f64 {
        let ticks = if self.repeated { theme::TICK.line_height() } else { 0.0 };
        let words = ticks + self.even_odds.height();
        if words > 0.0 { words + SEAM } else { 0.0 }
    }

    pub fn gridlines(&self, sheet: &mut Sheet, window: Window) {
        let rect = window.rect;
        for (value, _) in self.span.ticks() {
            let stressed = (self.stressed == Some(value)).then_some((theme::RULE, theme::MUTED));
            let (x, (width, colour)) =
                (window.x(value), stressed.unwrap_or(self.span.gridline(value)));
            sheet.rule((x, rect.top), (x, rect.bottom()), width, colour);
            if self.span.is_even_odds(value) {
                sheet.write_within(&self.even_odds, x, rect.top - self.headroom(), rect);
            }
        }
        if self.repeated {
            self.ticks.write(sheet, rect.left, rect.top - SEAM - theme::TICK.line_height() - NEAR);
        }
    }

    /// Draws the neutral line again, over marks that have hidden it.
    pub fn neutral_line(&self, sheet: &mut Sheet, window: Window) {
        if let Some(x) = span::neutral(self.span.kind).map(|value| window.x(value)) {
            sheet.rule((x, window.rect.top), (x, window.rect.bottom()), theme::RULE, theme::MUTED);
        }
    }

    /// Writes the title under panels that run from `left` to `right`, and returns where it ends.
    pub fn title(&self, sheet: &mut Sheet, title: &str, top: f64, left: f64, right: f64) -> f64 {
        let first = self.window(left, 0.0, 1.0).x(self.span.low);
        let last = self.window(right - self.width, 0.0, 1.0).x(self.span.high);
        axis::title_below(sheet, title, top, first, last)
    }
}
