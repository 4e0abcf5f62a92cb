//! The marks that stand for a value, drawn alike in a plot and in its legend.

use plotters::style::RGBColor;

use super::colour::mix;
use super::sheet::{Shape, Sheet, Xy};
use super::theme::{self, DOT_RADIUS, RULE};
use super::window::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Bar,
    /// A translucent rectangle.
    Band,
    Dot,
    Diamond,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph {
    pub form: Form,
    pub colour: RGBColor,
    pub hollow: bool,
}

impl Glyph {
    pub fn new(form: Form, colour: RGBColor) -> Self {
        Self { form, colour, hollow: false }
    }

    pub fn hollow(self, hollow: bool) -> Self {
        Self { hollow, ..self }
    }

    /// Bars and bands take the whole rectangle. Markers keep their size, and stand in its middle.
    pub fn fill(self, sheet: &mut Sheet, rect: Rect) {
        if let Some(shape) = self.shape(rect, 0.0) {
            sheet.add(shape, self.colour);
        }
        if let Some(inside) = self.shape(rect, RULE).filter(|_| self.hollow) {
            sheet.add(inside, mix(self.colour, theme::PAPER, theme::HOLLOW_TINT));
        }
    }

    /// Draws a marker at a place on the page.
    pub fn put(self, sheet: &mut Sheet, (left, top): Xy) {
        self.fill(sheet, Rect { left, top, width: 0.0, height: 0.0 });
    }

    /// The shape, shrunk all round by `inset`, if anything is left of it.
    fn shape(self, rect: Rect, inset: f64) -> Option<Shape> {
        let (left, right) = (rect.left + inset, rect.right() - inset);
        let (top, bottom) = (rect.top + inset, rect.bottom() - inset);
        let (x, y) = ((left + right) / 2.0, (top + bottom) / 2.0);
        Some(match self.form {
            Form::Bar | Form::Band if right <= left => return None,
            Form::Bar => Shape::Box((left, top), (right, bottom)),
            Form::Band => {
                Shape::Band(vec![(left, top), (right, top), (right, bottom), (left, bottom)])
            }
            Form::Dot => Shape::Disc { at: (x, y), radius: DOT_RADIUS - inset, opacity: 1.0 },
            Form::Diamond => {
                // It must reach further than a dot to look as large.
                let reach = (DOT_RADIUS - inset) * 1.2;
                Shape::Solid(vec![(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)])
            }
        })
    }
}
