//! What a heatmap's colours mean.

use plotters::style::RGBColor;

use super::colour::ramp;
use super::sheet::{Align, Shape, Sheet};
use super::span::{self, EVEN, Span};
use super::text::{Block, largest};
use super::theme::{self, KEY_HEIGHT, KEY_WIDTH, MARGIN, RIGHT, SEAM, SECTION};
use super::tick_labels::TickLabels;
use super::window::{Rect, Window};
use super::{Point, ScaleKind, axis};

/// Enough slices that the strip looks continuous.
const SLICES: u32 = 100;

pub(super) struct ColourKey {
    pub span: Span,
    /// The furthest that any interval reaches from its value.
    reach: f64,
}

impl ColourKey {
    pub fn new(points: &[Point], kind: ScaleKind) -> Self {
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
        Self { span, reach }
    }

    pub fn colour(&self, value: f64) -> RGBColor {
        let along = (value - self.span.low) / (self.span.high - self.span.low);
        match self.span.kind {
            ScaleKind::Score | ScaleKind::Change => ramp(&theme::DIVERGING, along),
            _ => ramp(&theme::SEQUENTIAL, along),
        }
    }

    /// Draws the key at the left margin, and returns where it ends.
    pub fn draw(&self, sheet: &mut Sheet, top: f64, title: &str) -> f64 {
        let Span { low, high, kind, .. } = self.span;
        let mut top = axis::title_above(sheet, title, top, RIGHT);
        if kind == ScaleKind::Score {
            let side = |name, colour| Block::line(name, theme::EVEN_ODDS.coloured(colour));
            sheet.write(&side("Blue favoured", theme::BLUE), MARGIN, top, Align::Left);
            sheet.write(&side("Red favoured", theme::RED), MARGIN + KEY_WIDTH, top, Align::Right);
            let middle = MARGIN + KEY_WIDTH / 2.0;
            top = sheet.write(&span::even_odds_label(), middle, top, Align::Centre) + 2.0 * SEAM;
        }
        let rect = Rect { left: MARGIN, top, width: KEY_WIDTH, height: KEY_HEIGHT };
        let window = Window::level(rect, (low, high));
        let slice = (high - low) / f64::from(SLICES);
        for start in (0..SLICES).map(|n| low + f64::from(n) * slice) {
            // Each slice runs on under the next, or paper would show between them.
            let shape = Shape::Box((start, top), ((start + 2.0 * slice).min(high), rect.bottom()));
            sheet.plot(window, shape, self.colour(start + slice / 2.0));
        }
        let ticks = TickLabels::of_span(&self.span, KEY_WIDTH, |value| window.x(value) - MARGIN);
        ticks.mark(sheet, MARGIN, rect.bottom());
        if kind == ScaleKind::Score {
            let x = window.x(EVEN);
            sheet.rule((x, top - SEAM), (x, rect.bottom() + SEAM), theme::LINE, theme::INK);
        }
        if self.reach > 0.0 {
            let note = Block::wrap(&self.note(), theme::NOTE, RIGHT - rect.right() - SECTION, 1);
            sheet.write_at(&note, RIGHT, top + KEY_HEIGHT / 2.0, Align::Right);
        }
        ticks.write(sheet, MARGIN, rect.bottom())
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
        format!("Every 95% interval is within ±{reach}{unit}")
    }
}
