//! One level line of a plot, and what is drawn along it: a bar, a whisker, a label.

use super::canvas::{Align, Canvas};
use super::percent::MISSING;
use super::plot_area::{PageRect, PlotArea};
use super::rgb::Rgb;
use super::scale_range;
use super::spec::{Point, ScaleKind};
use super::symbol::Symbol;
use super::text_block::TextBlock;
use super::theme::{self, DOT_RADIUS, NEAR, SEAM, WHISKER_CAP};

/// The part of a row that holds one bar or marker. A row has one for each series.
#[derive(Clone, Copy)]
pub(super) struct Subrow {
    pub area: PlotArea,
    /// What is measured along it.
    pub kind: ScaleKind,
    /// Its height on the page.
    pub y: f64,
}

impl Subrow {
    /// So many subrows, from the top down, centred on `middle`.
    pub fn stack(
        area: PlotArea,
        kind: ScaleKind,
        middle: f64,
        count: usize,
        pitch: f64,
    ) -> impl Iterator<Item = Self> {
        let first = middle - (count as f64 - 1.0) / 2.0 * pitch;
        (0..count).map(move |rank| Self { area, kind, y: first + rank as f64 * pitch })
    }

    /// A bar from zero.
    pub fn bar(&self, canvas: &mut Canvas, value: f64, thickness: f64, symbol: Symbol) {
        let (zero, end) = (self.area.x(0.0), self.area.x(value));
        let (left, width) = (zero.min(end), (end - zero).abs());
        symbol.fill(
            canvas,
            PageRect { left, top: self.y - thickness / 2.0, width, height: thickness },
        );
    }

    /// Draws the interval, if it has any width.
    pub fn whisker(&self, canvas: &mut Canvas, point: Point, colour: Rgb) {
        if point.high > point.low {
            let (left, right, y) = (self.area.x(point.low), self.area.x(point.high), self.y);
            canvas.rule((left, y), (right, y), theme::RULE, colour);
            for x in [left, right] {
                canvas.rule(
                    (x, y - WHISKER_CAP / 2.0),
                    (x, y + WHISKER_CAP / 2.0),
                    theme::RULE,
                    colour,
                );
            }
        }
    }

    /// A marker on its whisker. A whisker that the marker would all but hide is left out, since its
    /// caps would only spoil the marker's shape.
    pub fn marker(&self, canvas: &mut Canvas, point: Point, symbol: Symbol, whisker: Rgb) {
        let [low, x, high] = [point.low, point.value, point.high].map(|value| self.area.x(value));
        if (high - x).max(x - low) > DOT_RADIUS + theme::HAIRLINE {
            self.whisker(canvas, point, whisker);
        }
        symbol.put(canvas, (x, self.y));
    }

    /// Where the neutral line is, if it would run through words that begin at `left`.
    pub fn line_through(&self, left: f64, width: f64) -> Option<f64> {
        let line = self.area.x(scale_range::neutral(self.kind)?);
        (left - SEAM..left + width + SEAM).contains(&line).then_some(line)
    }

    /// Writes beside the place `x` on the page. Words that would lie across the neutral line close
    /// up or else step over it, since it is the one line that shouldn't be broken.
    pub fn label(&self, canvas: &mut Canvas, block: &TextBlock, x: f64, align: Align) {
        let width = block.width();
        let beside = |x, gap| if align == Align::Left { x + gap } else { x - gap - width };
        let (usual, close) = (beside(x, NEAR), beside(x, NEAR / 2.0));
        let left = match self.line_through(usual, width) {
            None => usual,
            Some(_) if self.line_through(close, width).is_none() => close,
            Some(line) => beside(line, 2.0 * SEAM),
        };
        let height = theme::GROUPED_BAR;
        canvas.patch(PageRect { left, top: self.y - height / 2.0, width, height });
        canvas.write_at(block, left, self.y, Align::Left);
    }
}

/// What is written for a value that isn't a number. It is empty unless it is `needed`.
pub(super) fn missing(canvas: &Canvas, needed: bool) -> TextBlock {
    let words = if needed { canvas.say(MISSING) } else { String::new() };
    TextBlock::wrap(&words, theme::TICK, theme::NOTE_WIDTH, 1)
}
