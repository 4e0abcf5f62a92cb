//! The named rows of a bar chart.

use super::axis;
use super::canvas::{Align, Canvas};
use super::page::Page;
use super::plot_area::PageRect;
use super::spec::Axis;
use super::text_block::{TextBlock, largest};
use super::theme::{self, APART, SEAM};

/// Rows in reading order.
pub(super) struct NamedRows {
    rows: Vec<NamedRow>,
    /// Where the bars may begin.
    pub left: f64,
    /// The names are too long to stand beside the bars, so each is written over its own.
    pub above: bool,
}

/// One row, with its name wrapped to fit.
struct NamedRow {
    /// Its place in the data.
    index: usize,
    name: TextBlock,
    height: f64,
}

impl NamedRows {
    /// Rows that are each as tall as their own name, or the `thickness` at their index, needs.
    /// Names may take `name_width` from the data.
    pub fn new(page: Page, axis: &Axis, name_width: f64, thickness: impl Fn(usize) -> f64) -> Self {
        let stops = axis::stops(axis);
        let lines = if page.is_narrow() { 2 } else { 3 };
        let beside =
            |stop: &axis::PlacedTick| TextBlock::wrap(stop.name, theme::LABEL, name_width, lines);
        let above = !stops.iter().all(|stop| beside(stop).intact);
        let row = |stop: &axis::PlacedTick| {
            let (index, thickness) = (stop.index, thickness(stop.index));
            if above {
                let name = TextBlock::wrap(stop.name, theme::LABEL, page.content(), 5);
                NamedRow { index, height: name.height() + SEAM + thickness + APART, name }
            } else {
                let name = beside(stop);
                NamedRow { index, height: name.height().max(thickness) + APART, name }
            }
        };
        let rows: Vec<_> = stops.iter().map(row).collect();
        let names = largest(rows.iter().map(|row| row.name.width())) + APART;
        Self { rows, left: page.left + if above { 0.0 } else { names }, above }
    }

    /// The same, at an even pitch, if the names are beside them.
    pub fn even(mut self) -> Self {
        let tallest = largest(self.rows.iter().map(|row| row.height));
        self.rows.iter_mut().filter(|_| !self.above).for_each(|row| row.height = tallest);
        self
    }

    pub fn height(&self) -> f64 {
        self.rows.iter().map(|row| row.height).sum()
    }

    fn tops(&self, top: f64) -> impl Iterator<Item = (&NamedRow, f64)> {
        self.rows.iter().scan(top, |bottom, row| {
            *bottom += row.height;
            Some((row, *bottom - row.height))
        })
    }

    /// Each row's index in the data, and the height of the middle of its bars.
    pub fn middles(&self, top: f64) -> impl Iterator<Item = (usize, f64)> {
        self.tops(top).map(|(row, top)| {
            let name = if self.above { row.name.height() + SEAM } else { 0.0 };
            (row.index, top + (name + row.height) / 2.0)
        })
    }

    /// Rules between the rows, to lead the eye from a name to marks that are far from it.
    pub fn part(&self, canvas: &mut Canvas, top: f64, left: f64, right: f64) {
        for (_, y) in self.tops(top).skip(1) {
            canvas.rule((left, y), (right, y), theme::HAIRLINE, theme::GRID);
        }
    }

    pub fn write_names(&self, canvas: &mut Canvas, top: f64) {
        for (NamedRow { name, height, .. }, top) in self.tops(top) {
            if self.above {
                let (left, top) = (self.left, top + APART / 2.0);
                canvas.patch(PageRect { left, top, width: name.width(), height: name.height() });
                canvas.write(name, left, top, Align::Left);
            } else {
                canvas.write_at(name, self.left - APART, top + height / 2.0, Align::Right);
            }
        }
    }
}
