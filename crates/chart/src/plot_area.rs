//! Places on the page, and the data coordinates that belong to them.

/// A rectangle on the page.
#[derive(Clone, Copy, Debug)]
pub(super) struct PageRect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl PageRect {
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
pub(super) struct PlotArea {
    pub rect: PageRect,
    /// The values at the left and right edges.
    pub across: (f64, f64),
    /// The values at the bottom and top edges.
    pub up: (f64, f64),
}

impl PlotArea {
    /// A plot area with data across it and the page's own coordinates down it, as level bars need.
    pub fn level(rect: PageRect, across: (f64, f64)) -> Self {
        Self { rect, across, up: (rect.bottom(), rect.top) }
    }

    /// Where a value falls across the page.
    pub fn x(&self, value: f64) -> f64 {
        place(value, self.across, (self.rect.left, self.rect.right()))
    }

    /// Where a value falls down the page.
    pub fn y(&self, value: f64) -> f64 {
        place(value, self.up, (self.rect.bottom(), self.rect.top))
    }
}

/// Where a value falls between two edges that stand for `low` and `high`.
fn place(value: f64, (low, high): (f64, f64), (first, last): (f64, f64)) -> f64 {
    let along = (value - low) / (high - low);
    // A range of no width has only a middle.
    first + (last - first) * if along.is_finite() { along } else { 0.5 }
}
