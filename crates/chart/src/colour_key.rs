//! What a heatmap's colours mean.

use super::axis;
use super::canvas::{Align, Canvas, MarkShape};
use super::colour::{legible, ramp};
use super::page::Page;
use super::plot_area::{PageRect, PlotArea};
use super::rgb::Rgb;
use super::scale_range::{self, EVEN, ScaleRange};
use super::spec::{Point, ScaleKind};
use super::text_block::{TextBlock, largest};
use super::theme::{self, APART, KEY_HEIGHT, KEY_WIDTH, NEAR, SEAM, SWATCH};
use super::tick_labels::TickLabels;

/// Enough slices that the strip looks continuous.
const SLICES: u32 = 100;

/// A heatmap's range of values and their colours, and the strip that shows them.
pub(super) struct ColourKey {
    pub span: ScaleRange,
    /// The furthest that any interval reaches from its value.
    reach: f64,
    ramp: &'static [Rgb],
}

impl ColourKey {
    pub fn new(page: Page, points: &[Point], kind: ScaleKind) -> Self {
        let (low, high) = scale_range::extent(points.iter().map(|point| point.value));
        // Both sides get the same reach, so that equal odds look equally strong.
        let lead = (high - EVEN).max(EVEN - low).clamp(0.1, EVEN);
        let range = match kind {
            ScaleKind::Score => (EVEN - lead, EVEN + lead),
            ScaleKind::Change => (-high.max(-low), high.max(-low)),
            ScaleKind::Share if high - low < 1e-6 => (low.min(0.0), high),
            _ => (low, high),
        };
        let span = ScaleRange::around(kind, range, KEY_WIDTH / theme::STEP_WIDTH);
        let reach = largest(points.iter().map(|p| (p.high - p.value).max(p.value - p.low)));
        let sided = scale_range::neutral(kind).is_some();
        Self {
            span,
            reach,
            ramp: if sided { page.colours().diverging } else { page.colours().sequential },
        }
    }

    pub fn colour(&self, value: f64) -> Rgb {
        ramp(self.ramp, (value - self.span.low) / (self.span.high - self.span.low))
    }

    /// Draws the key at the left margin, and returns where it ends. If a contour is `traced`,
    /// that is explained beside it.
    pub fn draw(&self, canvas: &mut Canvas, top: f64, title: &str, traced: bool) -> f64 {
        let (ScaleRange { low, high, kind, .. }, page) = (self.span, canvas.page);
        let (left, width) = (page.left, KEY_WIDTH.min(0.68 * page.content()));
        let mut top = axis::title_above(canvas, title, top, page.right);
        if kind == ScaleKind::Score {
            let side = |name, colour| {
                let style = theme::EVEN_ODDS.coloured(legible(colour));
                TextBlock::wrap(&canvas.say(name), style, (width - APART) / 2.0, 3)
            };
            let blue = side("Blue favoured", page.colours().blue);
            let red = side("Red favoured", page.colours().red);
            let under = top + blue.height().max(red.height());
            canvas.write(&blue, left, under - blue.height(), Align::Left);
            top = canvas.write(&red, left + width, under - red.height(), Align::Right) + SEAM;
        }
        let rect = PageRect { left, top, width, height: KEY_HEIGHT };
        let area = PlotArea::level(rect, (low, high));
        let slice = (high - low) / f64::from(SLICES);
        for start in (0..SLICES).map(|n| low + f64::from(n) * slice) {
            // Each slice runs on under the next, or paper would show between them.
            let shape =
                MarkShape::Box((start, top), ((start + 2.0 * slice).min(high), rect.bottom()));
            canvas.plot(area, shape, self.colour(start + slice / 2.0));
        }
        let ticks = TickLabels::of_span(canvas, &self.span, width, |value| area.x(value) - left);
        ticks.mark(canvas, left, rect.bottom());
        if kind == ScaleKind::Score {
            let x = area.x(EVEN);
            canvas.rule((x, top - SEAM), (x, rect.bottom() + SEAM), theme::LINE, theme::INK);
        }
        if self.reach > 0.0 {
            canvas.remark(&self.note());
        }
        let bottom = ticks.write(canvas, left, rect.bottom());
        if !traced {
            return bottom;
        }
        let (from, y) = (rect.right() + APART + NEAR, top + KEY_HEIGHT / 2.0);
        canvas.rule((from, y), (from + SWATCH, y), theme::LINE, theme::INK);
        let name =
            canvas.say(if kind == ScaleKind::Score { scale_range::EVEN_ODDS } else { "No change" });
        let x = from + SWATCH + NEAR;
        let name = TextBlock::wrap(&name, theme::EVEN_ODDS, page.right - x, 5);
        canvas.write(&name, x, y - theme::EVEN_ODDS.line_height() / 2.0, Align::Left).max(bottom)
    }

    /// Cells have no room for their intervals, so the widest speaks for all. It is rounded up.
    fn note(&self) -> String {
        let (reach, unit) = match self.span.kind {
            ScaleKind::Number => (self.reach, ""),
            _ => (self.reach * 100.0, " points"),
        };
        let decimals = (-libm::log10(reach).floor()).clamp(1.0, 4.0);
        let fineness = libm::pow(10.0, decimals);
        let reach = (reach * fineness - 1e-9).ceil().max(1.0) / fineness;
        format!("Every 95% interval is within ±{reach}{unit}.")
    }
}
