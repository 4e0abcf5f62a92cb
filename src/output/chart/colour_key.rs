//! What a heatmap's colours mean.

use plotters::style::RGBColor;

use super::colour::{legible, ramp};
use super::page::Page;
use super::sheet::{Align, Shape, Sheet};
use super::span::{self, EVEN, Span};
use super::text::{Block, largest};
use super::theme::{self, APART, KEY_HEIGHT, KEY_WIDTH, NEAR, SEAM, SWATCH};
use super::tick_labels::TickLabels;
use super::window::{Rect, Window};
use super::{Point, ScaleKind, axis};

/// Enough slices that the strip looks continuous.
const SLICES: u32 = 100;

pub(super) struct ColourKey {
    pub span: Span,
    /// The furthest that any interval reaches from its value.
    reach: f64,
    ramp: &'static [RGBColor],
}

impl ColourKey {
    pub fn new(page: Page, points: &[Point], kind: ScaleKind) -> Self {
        let (low, high) = span::extent(points.iter().map(|point| point.value));
        // Both sides get the same reach, so that equal odds look equally strong.
        let lead = (high - EVEN).max(EVEN - low).clamp(0.1, EVEN);
        let range = match kind {
            ScaleKind::Score => (EVEN - lead, EVEN + lead),
            ScaleKind::Change => (-high.max(-low), high.max(-low)),
            ScaleKind::Share if high - low < 1e-6 => (low.min(0.0), high),
            _ => (low, high),
        };
        let span = Span::around(kind, range, KEY_WIDTH / theme::STEP_WIDTH);
        let reach = largest(points.iter().map(|p| (p.high - p.value).max(p.value - p.low)));
        let sided = span::neutral(kind).is_some();
        Self {
            span,
            reach,
            ramp: if sided { page.inks().diverging } else { page.inks().sequential },
        }
    }

    pub fn colour(&self, value: f64) -> RGBColor {
        ramp(self.ramp, (value - self.span.low) / (self.span.high - self.span.low))
    }

    /// Draws the key at the left margin, and returns where it ends. If a contour is `traced`,
    /// that is explained beside it.
    pub fn draw(&self, sheet: &mut Sheet, top: f64, title: &str, traced: bool) -> f64 {
        let (Span { low, high, kind, .. }, page) = (self.span, sheet.page);
        let (left, width) = (page.left, KEY_WIDTH.min(0.68 * page.content()));
        let mut top = axis::title_above(sheet, title, top, page.right);
        if kind == ScaleKind::Score {
            let side = |name, colour| {
                let style = theme::EVEN_ODDS.coloured(legible(colour));
                Block::wrap(&sheet.say(name), style, (width - APART) / 2.0, 3)
            };
            let blue = side("Blue favoured", page.inks().blue);
            let red = side("Red favoured", page.inks().red);
            let under = top + blue.height().max(red.height());
            sheet.write(&blue, left, under - blue.height(), Align::Left);
            top = sheet.write(&red, left + width, under - red.height(), Align::Right) + SEAM;
        }
        let rect = Rect { left, top, width, height: KEY_HEIGHT };
        let window = Window::level(rect, (low, high));
        let slice = (high - low) / f64::from(SLICES);
        for start in (0..SLICES).map(|n| low + f64::from(n) * slice) {
            // Each slice runs on under the next, or paper would show between them.
            let shape = Shape::Box((start, top), ((start + 2.0 * slice).min(high), rect.bottom()));
            sheet.plot(window, shape, self.colour(start + slice / 2.0));
        }
        let ticks = TickLabels::of_span(sheet, &self.span, width, |value| window.x(value) - left);
        ticks.mark(sheet, left, rect.bottom());
        if kind == ScaleKind::Score {
            let x = window.x(EVEN);
            sheet.rule((x, top - SEAM), (x, rect.bottom() + SEAM), theme::LINE, theme::INK);
        }
        if self.reach > 0.0 {
            sheet.remark(&self.note());
        }
        let bottom = ticks.write(sheet, left, rect.bottom());
        if !traced {
            return bottom;
        }
        let (from, y) = (rect.right() + APART + NEAR, top + KEY_HEIGHT / 2.0);
        sheet.rule((from, y), (from + SWATCH, y), theme::LINE, theme::INK);
        let name = sheet.say(if kind == ScaleKind::Score { span::EVEN_ODDS } else { "No change" });
        let x = from + SWATCH + NEAR;
        let name = Block::wrap(&name, theme::EVEN_ODDS, page.right - x, 5);
        sheet.write(&name, x, y - theme::EVEN_ODDS.line_height() / 2.0, Align::Left).max(bottom)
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
