//! The marks that stand for a value, drawn alike in a plot and in its legend.

use super::canvas::{Canvas, MarkShape, Xy};
use super::colour::{is_dark, mix};
use super::hatch::Hatch;
use super::plot_area::PageRect;
use super::rgb::Rgb;
use super::theme::{self, DOT_RADIUS, HAIRLINE, RULE};

/// The outline of a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SymbolShape {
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

/// How a bar, a band or a marker is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Symbol {
    pub form: SymbolShape,
    pub colour: Rgb,
    pub hollow: bool,
    /// Of a marker.
    pub radius: f64,
}

impl Symbol {
    pub fn new(form: SymbolShape, colour: Rgb) -> Self {
        Self { form, colour, hollow: false, radius: DOT_RADIUS }
    }

    /// Five shapes, solid and then hollow.
    pub fn marker(index: usize, colour: Rgb) -> Self {
        const FORMS: [SymbolShape; 5] = [
            SymbolShape::Dot,
            SymbolShape::Square,
            SymbolShape::Triangle,
            SymbolShape::Diamond,
            SymbolShape::Wedge,
        ];
        Self::new(FORMS[index % 5], colour).hollow(index / 5 % 2 == 1)
    }

    pub fn hollow(self, hollow: bool) -> Self {
        Self { hollow, ..self }
    }

    pub fn sized(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    pub fn is_hatched(self) -> bool {
        matches!(self.form, SymbolShape::Ruled(hatch) if hatch != Hatch::None)
    }

    /// Bars and bands take the whole rectangle. Markers keep their size, and stand in its middle.
    pub fn fill(self, canvas: &mut Canvas, rect: PageRect) {
        if let Some(shape) = self.shape(rect, 0.0) {
            canvas.add(shape, self.colour);
        }
        if let Some(inside) = self.shape(rect, RULE).filter(|_| self.hollow) {
            canvas.add(inside, mix(self.colour, theme::PAPER, theme::HOLLOW_TINT));
        }
        if let (SymbolShape::Ruled(hatch), true) = (self.form, rect.width > 0.0) {
            let ink = if is_dark(self.colour) { theme::PAPER } else { theme::MUTED };
            for line in hatch.lines(rect) {
                canvas.add(MarkShape::Line(line, HAIRLINE), ink);
            }
            let border = rect.corners().into_iter().cycle().take(5).collect();
            canvas.add(MarkShape::Line(border, HAIRLINE), theme::MUTED);
        }
    }

    /// Draws a marker at a place on the page.
    pub fn put(self, canvas: &mut Canvas, (left, top): Xy) {
        self.fill(canvas, PageRect { left, top, width: 0.0, height: 0.0 });
    }

    /// The shape, shrunk all round by `inset`, if anything is left of it.
    fn shape(self, rect: PageRect, inset: f64) -> Option<MarkShape> {
        let (left, right) = (rect.left + inset, rect.right() - inset);
        let (top, bottom) = (rect.top + inset, rect.bottom() - inset);
        let (x, y) = ((left + right) / 2.0, (top + bottom) / 2.0);
        // Each polygon's sides are one unit from its middle. `size` makes it look as large as a
        // dot.
        let polygon = |size: f64, corners: &[Xy]| {
            let reach = self.radius * size - inset;
            MarkShape::Solid(corners.iter().map(|(u, v)| (x + u * reach, y + v * reach)).collect())
        };
        let (root_2, root_3) = (2.0_f64.sqrt(), 3.0_f64.sqrt());
        Some(match self.form {
            SymbolShape::Bar | SymbolShape::Ruled(_) | SymbolShape::Band if right <= left => {
                return None;
            }
            SymbolShape::Bar | SymbolShape::Ruled(_) => {
                MarkShape::Box((left, top), (right, bottom))
            }
            SymbolShape::Band => MarkShape::Band(rect.corners().into()),
            SymbolShape::Dot => {
                MarkShape::Disc { at: (x, y), radius: self.radius - inset, opacity: 1.0 }
            }
            SymbolShape::Square => {
                polygon(0.9, &[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])
            }
            SymbolShape::Diamond => {
                polygon(0.88, &[(-root_2, 0.0), (0.0, -root_2), (root_2, 0.0), (0.0, root_2)])
            }
            SymbolShape::Triangle => polygon(0.72, &[(0.0, -2.0), (root_3, 1.0), (-root_3, 1.0)]),
            SymbolShape::Wedge => polygon(0.72, &[(0.0, 2.0), (root_3, -1.0), (-root_3, -1.0)]),
        })
    }
}
