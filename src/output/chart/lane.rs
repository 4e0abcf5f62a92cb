//! One level line of a plot, and what is drawn along it: a bar, a whisker, a label.

use plotters::style::RGBColor;

use super::glyph::Glyph;
use super::percent::MISSING;
use super::sheet::{Align, Sheet};
use super::text::Block;
use super::theme::{self, DOT_RADIUS, NEAR, SEAM, WHISKER_CAP};
use super::window::{Rect, Window};
use super::{Point, ScaleKind, span};

#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub window: Window,
    /// What is measured along it.
    pub kind: ScaleKind,
    /// Its height on the page.
    pub y: f64,
}

impl Lane {
    /// So many lanes, from the top down, centred on `middle`.
    pub fn stack(
        window: Window,
        kind: ScaleKind,
        middle: f64,
        count: usize,
        pitch: f64,
    ) -> impl Iterator<Item = Self> {
        let first = middle - (count as f64 - 1.0) / 2.0 * pitch;
        (0..count).map(move |rank| Self { window, kind, y: first + rank as f64 * pitch })
    }

    /// A bar from zero.
    pub fn bar(&self, sheet: &mut Sheet, value: f64, thickness: f64, glyph: Glyph) {
        let (zero, end) = (self.window.x(0.0), self.window.x(value));
        let (left, width) = (zero.min(end), (end - zero).abs());
        glyph.fill(sheet, Rect { left, top: self.y - thickness / 2.0, width, height: thickness });
    }

    /// Draws the interval, if it has any width.
    pub fn whisker(&self, sheet: &mut Sheet, point: Point, colour: RGBColor) {
        if point.high > point.low {
            let (left, right, y) = (self.window.x(point.low), self.window.x(point.high), self.y);
            sheet.rule((left, y), (right, y), theme::RULE, colour);
            for x in [left, right] {
                sheet.rule(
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
    pub fn marker(&self, sheet: &mut Sheet, point: Point, glyph: Glyph, whisker: RGBColor) {
        let [low, x, high] = [point.low, point.value, point.high].map(|value| self.window.x(value));
        if (high - x).max(x - low) > DOT_RADIUS + theme::HAIRLINE {
            self.whisker(sheet, point, whisker);
        }
        glyph.put(sheet, (x, self.y));
    }

    /// Where the neutral line is, if it would run through words that begin at `left`.
    pub fn line_through(&self, left: f64, width: f64) -> Option<f64> {
        let line = self.window.x(span::neutral(self.kind)?);
        (left - SEAM..left + width + SEAM).contains(&line).then_some(line)
    }

    /// Writes beside the place `x` on the page. Words that would lie across the neutral line close
    /// up or else step over it, since it is the one line that shouldn't be broken.
    pub fn label(&self, sheet: &mut Sheet, block: &Block, x: f64, align: Align) {
        let width = block.width();
        let beside = |x, gap| if align == Align::Left { x + gap } else { x - gap - width };
        let (usual, close) = (beside(x, NEAR), beside(x, NEAR / 2.0));
        let left = match self.line_through(usual, width) {
            None => usual,
            Some(_) if self.line_through(close, width).is_none() => close,
            Some(line) => beside(line, 2.0 * SEAM),
        };
        let height = theme::GROUPED_BAR;
        sheet.patch(Rect { left, top: self.y - height / 2.0, width, height });
        sheet.write_at(block, left, self.y, Align::Left);
    }
}

/// What is written for a value that isn't a number. It is empty unless it is `needed`.
pub(super) fn missing(sheet: &Sheet, needed: bool) -> Block {
    let words = if needed { sheet.say(MISSING) } else { String::new() };
    Block::wrap(&words, theme::TICK, theme::NOTE_WIDTH, 1)
}
