//! The marks that stand for a value, drawn alike in a plot and in its legend.

use plotters::style::RGBColor;

use super::colour::{is_dark, mix};
use super::hatch::Hatch;
use super::sheet::{Shape, Sheet, Xy};
use super::theme::{self, DOT_RADIUS, HAIRLINE, RULE};
use super::window::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Bar,
    /// A bar with a border, and perhaps shading.
    Ruled(Hatch),
    /// A translucent rectangle.
    Band,
    Dot,
    Square,
    Triangle,
    Diamond,
    /// A triangle on its point.
    Wedge,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Glyph {
    pub form: Form,
    pub colour: RGBColor,
    pub hollow: bool,
    /// Of a marker.
    pub radius: f64,
}

impl Glyph {
    pub fn new(form: Form, colour: RGBColor) -> Self {
        Self { form, colour, hollow: false, radius: DOT_RADIUS }
    }

    /// Five shapes, solid and then hollow.
    pub fn marker(index: usize, colour: RGBColor) -> Self {
        const FORMS: [Form; 5] =
            [Form::Dot, Form::Square, Form::Triangle, Form::Diamond, Form::Wedge];
        Self::new(FORMS[index % 5], colour).hollow(index / 5 % 2 == 1)
    }

    pub fn hollow(self, hollow: bool) -> Self {
        Self { hollow, ..self }
    }

    pub fn sized(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    pub fn is_hatched(self) -> bool {
        matches!(self.form, Form::Ruled(hatch) if hatch != Hatch::None)
    }

    /// Bars and bands take the whole rectangle. Markers keep their size, and stand in its middle.
    pub fn fill(self, sheet: &mut Sheet, rect: Rect) {
        if let Some(shape) = self.shape(rect, 0.0) {
            sheet.add(shape, self.colour);
        }
        if let Some(inside) = self.shape(rect, RULE).filter(|_| self.hollow) {
            sheet.add(inside, mix(self.colour, theme::PAPER, theme::HOLLOW_TINT));
        }
        if let (Form::Ruled(hatch), true) = (self.form, rect.width > 0.0) {
            let ink = if is_dark(self.colour) { theme::PAPER } else { theme::MUTED };
            for line in hatch.lines(rect) {
                sheet.add(Shape::Line(line, HAIRLINE), ink);
            }
            let border = rect.corners().into_iter().cycle().take(5).collect();
            sheet.add(Shape::Line(border, HAIRLINE), theme::MUTED);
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
        // Each polygon's sides are one unit from its middle. `size` makes it look as large as a dot.
        let polygon = |size: f64, corners: &[Xy]| {
            let reach = self.radius * size - inset;
            Shape::Solid(corners.iter().map(|(u, v)| (x + u * reach, y + v * reach)).collect())
        };
        let (root_2, root_3) = (2.0_f64.sqrt(), 3.0_f64.sqrt());
        Some(match self.form {
            Form::Bar | Form::Ruled(_) | Form::Band if right <= left => return None,
            Form::Bar | Form::Ruled(_) => Shape::Box((left, top), (right, bottom)),
            Form::Band => Shape::Band(rect.corners().into()),
            Form::Dot => Shape::Disc { at: (x, y), radius: self.radius - inset, opacity: 1.0 },
            Form::Square => polygon(0.9, &[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]),
            Form::Diamond => {
                polygon(0.88, &[(-root_2, 0.0), (0.0, -root_2), (root_2, 0.0), (0.0, root_2)])
            }
            Form::Triangle => polygon(0.72, &[(0.0, -2.0), (root_3, 1.0), (-root_3, 1.0)]),
            Form::Wedge => polygon(0.72, &[(0.0, 2.0), (root_3, -1.0), (-root_3, -1.0)]),
        })
    }
}
