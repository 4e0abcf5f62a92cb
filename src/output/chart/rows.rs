//! The named rows of a bar chart.

use super::Axis;
use super::axis;
use super::page::Page;
use super::sheet::{Align, Sheet};
use super::text::{Block, largest};
use super::theme::{self, APART, SEAM};
use super::window::Rect;

/// Rows in reading order.
pub(super) struct Rows {
    rows: Vec<Row>,
    /// Where the bars may begin.
    pub left: f64,
    /// The names are too long to stand beside the bars, so each is written over its own.
    pub above: bool,
}

struct Row {
    /// Its place in the data.
    index: usize,
    name: Block,
    height: f64,
}

impl Rows {
    /// Rows that are each as tall as their own name, or the `thickness` at their index, needs.
    /// Names may take `name_width` from the data.
    pub fn new(page: Page, axis: &Axis, name_width: f64, thickness: impl Fn(usize) -> f64) -> Self {
        let stops = axis::stops(axis);
        let lines = if page.is_narrow() { 2 } else { 3 };
        let beside = |stop: &axis::Stop| Block::wrap(stop.name, theme::LABEL, name_width, lines);
        let above = !stops.iter().all(|stop| beside(stop).intact);
        let row = |stop: &axis::Stop| {
            let (index, thickness) = (stop.index, thickness(stop.index));
            if above {
                let name = Block::wrap(stop.name, theme::LABEL, page.content(), 5);
                Row { index, height: name.height() + SEAM + thickness + APART, name }
            } else {
                let name = beside(stop);
                Row { index, height: name.height().max(thickness) + APART, name }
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

    fn tops(&self, top: f64) -> impl Iterator<Item = (&Row, f64)> {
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
    pub fn part(&self, sheet: &mut Sheet, top: f64, left: f64, right: f64) {
        for (_, y) in self.tops(top).skip(1) {
            sheet.rule((left, y), (right, y), theme::HAIRLINE, theme::GRID);
        }
    }

    pub fn write_names(&self, sheet: &mut Sheet, top: f64) {
        for (Row { name, height, .. }, top) in self.tops(top) {
            if self.above {
                let (left, top) = (self.left, top + APART / 2.0);
                sheet.patch(Rect { left, top, width: name.width(), height: name.height() });
                sheet.write(name, left, top, Align::Left);
            } else {
                sheet.write_at(name, self.left - APART, top + height / 2.0, Align::Right);
            }
        }
    }
}
