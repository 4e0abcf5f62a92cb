//! A measured scale that runs across the page.

use super::axis;
use super::canvas::Canvas;
use super::plot_area::{PageRect, PlotArea};
use super::scale_range::{self, ScaleRange};
use super::spec::ScaleKind;
use super::text_block::TextBlock;
use super::theme::{self, NEAR, SEAM};
use super::tick_labels::TickLabels;

/// One scale for every panel of a given width.
pub(super) struct HorizontalScale {
    pub span: ScaleRange,
    pub ticks: TickLabels,
    /// The ticks are named above the plot as well as below.
    pub repeated: bool,
    /// A value whose gridline is heavy, though it isn't neutral.
    pub stressed: Option<f64>,
    /// Empty unless the scale is of scores.
    even_odds: TextBlock,
    width: f64,
    across: (f64, f64),
}

impl HorizontalScale {
    /// `room` is the pixels to leave beyond each end of the span.
    pub fn new(canvas: &mut Canvas, span: ScaleRange, width: f64, room: (f64, f64)) -> Self {
        let across = scale_range::padded((span.low, span.high), width, room);
        let area = PlotArea::level(PageRect { left: 0.0, top: 0.0, width, height: 1.0 }, across);
        let ticks = TickLabels::of_span(canvas, &span, width, |value| area.x(value));
        let name = if span.kind == ScaleKind::Score {
            canvas.say(scale_range::EVEN_ODDS)
        } else {
            String::new()
        };
        let even_odds = TextBlock::wrap(&name, theme::EVEN_ODDS, width, 3);
        Self { span, ticks, repeated: false, stressed: None, even_odds, width, across }
    }

    /// A plot area with the page's own coordinates down it.
    pub fn area(&self, left: f64, top: f64, height: f64) -> PlotArea {
        PlotArea::level(PageRect { left, top, width: self.width, height }, self.across)
    }

    /// The room that the gridlines need above them.
    pub fn headroom(&self) -> f64 {
        let ticks = if self.repeated { theme::TICK.line_height() } else { 0.0 };
        let words = ticks + self.even_odds.height();
        if words > 0.0 { words + SEAM } else { 0.0 }
    }

    pub fn gridlines(&self, canvas: &mut Canvas, area: PlotArea) {
        let rect = area.rect;
        for (value, _) in self.span.ticks() {
            let stressed = (self.stressed == Some(value)).then_some((theme::RULE, theme::MUTED));
            let (x, (width, colour)) =
                (area.x(value), stressed.unwrap_or(self.span.gridline(value)));
            canvas.rule((x, rect.top), (x, rect.bottom()), width, colour);
            if self.span.is_even_odds(value) {
                canvas.write_within(&self.even_odds, x, rect.top - self.headroom(), rect);
            }
        }
        if self.repeated {
            self.ticks.write(canvas, rect.left, rect.top - SEAM - theme::TICK.line_height() - NEAR);
        }
    }

    /// Draws the neutral line again, over marks that have hidden it.
    pub fn neutral_line(&self, canvas: &mut Canvas, area: PlotArea) {
        if let Some(x) = scale_range::neutral(self.span.kind).map(|value| area.x(value)) {
            canvas.rule((x, area.rect.top), (x, area.rect.bottom()), theme::RULE, theme::MUTED);
        }
    }

    /// Writes the title under panels that run from `left` to `right`, and returns where it ends.
    pub fn title(&self, canvas: &mut Canvas, title: &str, top: f64, left: f64, right: f64) -> f64 {
        let first = self.area(left, 0.0, 1.0).x(self.span.low);
        let last = self.area(right - self.width, 0.0, 1.0).x(self.span.high);
        axis::title_below(canvas, title, top, first, last)
    }
}
