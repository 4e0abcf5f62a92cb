//! Places on the page, and the data coordinates that belong to them.

use plotters::coord::CoordTranslate;
use plotters::coord::cartesian::Cartesian2d;
use plotters::coord::types::RangedCoordf64;

/// Canvas units to the pixel. Plotters' coordinates are integers, and lines that were snapped to
/// whole pixels would wobble.
pub(super) const FINENESS: f64 = 10.0;

pub(super) fn canvas_units(pixels: f64) -> i32 {
    (pixels * FINENESS).round() as i32
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [(f64, f64); 4] {
        let (right, bottom) = (self.right(), self.bottom());
        [(self.left, self.top), (right, self.top), (right, bottom), (self.left, bottom)]
    }

    pub fn holds(self, other: Self) -> bool {
        let across = self.left <= other.left && other.right() <= self.right();
        across && self.top <= other.top && other.bottom() <= self.bottom()
    }

    /// The same, with this much more on the left and on the right.
    pub fn widened(self, by: f64) -> Self {
        Self { left: self.left - by, width: self.width + 2.0 * by, ..self }
    }

    /// Rectangles that only share an edge don't overlap.
    pub fn overlaps(self, other: Self) -> bool {
        let across = self.right().min(other.right()) - self.left.max(other.left);
        let down = self.bottom().min(other.bottom()) - self.top.max(other.top);
        across.min(down) > 1e-6
    }
}

/// A rectangle of the page that shows a range of data.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub rect: Rect,
    /// The values at the left and right edges.
    pub across: (f64, f64),
    /// The values at the bottom and top edges.
    pub up: (f64, f64),
}

impl Window {
    /// A window with data across it and the page's own coordinates down it, as level bars need.
    pub fn level(rect: Rect, across: (f64, f64)) -> Self {
        Self { rect, across, up: (rect.bottom(), rect.top) }
    }

    pub fn coordinates(&self) -> Cartesian2d<RangedCoordf64, RangedCoordf64> {
        let Self { rect, across, up } = *self;
        let columns = canvas_units(rect.left)..canvas_units(rect.right());
        let rows = canvas_units(rect.bottom())..canvas_units(rect.top);
        Cartesian2d::new(across.0..across.1, up.0..up.1, (columns, rows))
    }

    /// Where a value falls across the page.
    pub fn x(&self, value: f64) -> f64 {
        f64::from(self.coordinates().translate(&(value, self.up.0)).0) / FINENESS
    }

    /// Where a value falls down the page.
    pub fn y(&self, value: f64) -> f64 {
        f64::from(self.coordinates().translate(&(self.across.0, value)).1) / FINENESS
    }
}
