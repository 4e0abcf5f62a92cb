//! The named rows of a bar chart.

use super::Axis;
use super::axis;
use super::sheet::{Align, Sheet};
use super::text::{Block, largest};
use super::theme::{self, APART, MARGIN};

/// Rows of equal height, in reading order.
pub(super) struct Rows {
    /// Each row's index in the data, and its name.
    names: Vec<(usize, Block)>,
    pitch: f64,
    /// Where the bars may begin.
    pub left: f64,
}

impl Rows {
    /// Rows that have room for their names, and for bars this thick.
    pub fn new(axis: &Axis, thickness: f64) -> Self {
        let name = |name| Block::wrap(name, theme::LABEL, theme::NAME_WIDTH, 3);
        let names: Vec<_> = axis::stops(axis).iter().map(|s| (s.index, name(s.name))).collect();
        let pitch = largest(names.iter().map(|(_, name)| name.height())).max(thickness) + APART;
        let left = MARGIN + largest(names.iter().map(|(_, name)| name.width())) + APART;
        Self { names, pitch, left }
    }

    pub fn height(&self) -> f64 {
        self.pitch * self.names.len() as f64
    }

    /// Each row's index in the data, and the height of its middle.
    pub fn middles(&self, top: f64) -> impl Iterator<Item = (usize, f64)> {
        let ranked = self.names.iter().enumerate();
        ranked.map(move |(rank, (index, _))| (*index, top + (rank as f64 + 0.5) * self.pitch))
    }

    pub fn write_names(&self, sheet: &mut Sheet, top: f64) {
        for ((_, name), (_, y)) in self.names.iter().zip(self.middles(top)) {
            sheet.write_at(name, self.left - APART, y, Align::Right);
        }
    }
}
