//! The named rows of a bar chart.

use super::Axis;
use super::axis;
use super::sheet::{Align, Sheet};
use super::text::{Block, largest};
use super::theme::{self, APART, MARGIN};

/// Rows in reading order.
pub(super) struct Rows {
    rows: Vec<Row>,
    /// Where the bars may begin.
    pub left: f64,
}

struct Row {
    /// Its place in the data.
    index: usize,
    name: Block,
    height: f64,
}

impl Rows {
    /// Rows of equal height that have room for their names, and for bars this thick.
    pub fn new(axis: &Axis, thickness: f64) -> Self {
        let mut all = Self::uneven(axis, theme::NAME_WIDTH, |_| thickness);
        let tallest = largest(all.rows.iter().map(|row| row.height));
        all.rows.iter_mut().for_each(|row| row.height = tallest);
        all
    }

    /// Rows that are each as tall as their own name, or the `thickness` at their index, needs.
    pub fn uneven(axis: &Axis, name_width: f64, thickness: impl Fn(usize) -> f64) -> Self {
        let row = |stop: &axis::Stop| {
            let name = Block::wrap(stop.name, theme::LABEL, name_width, 3);
            Row {
                index: stop.index,
                height: name.height().max(thickness(stop.index)) + APART,
                name,
            }
        };
        let rows: Vec<_> = axis::stops(axis).iter().map(row).collect();
        let left = MARGIN + largest(rows.iter().map(|row| row.name.width())) + APART;
        Self { rows, left }
    }

    pub fn height(&self) -> f64 {
        self.rows.iter().map(|row| row.height).sum()
    }

    /// Each row's index in the data, and the height of its middle.
    pub fn middles(&self, top: f64) -> impl Iterator<Item = (usize, f64)> {
        self.rows.iter().scan(top, |bottom, row| {
            *bottom += row.height;
            Some((row.index, *bottom - row.height / 2.0))
        })
    }

    /// Rules between the rows, to lead the eye from a name to marks that are far from it.
    pub fn part(&self, sheet: &mut Sheet, top: f64, left: f64, right: f64) {
        for (row, (_, middle)) in self.rows.iter().zip(self.middles(top)).skip(1) {
            let y = middle - row.height / 2.0;
            sheet.rule((left, y), (right, y), theme::HAIRLINE, theme::GRID);
        }
    }

    pub fn write_names(&self, sheet: &mut Sheet, top: f64) {
        for (row, (_, y)) in self.rows.iter().zip(self.middles(top)) {
            sheet.write_at(&row.name, self.left - APART, y, Align::Right);
        }
    }
}
