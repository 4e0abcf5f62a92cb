//! How a line is drawn, alike in a plot and in its legend.

use super::canvas::{Canvas, MarkShape, Xy};
use super::rgb::Rgb;
use super::symbol::Symbol;
use super::theme;

/// The colour, dashes and marker of one series' line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LineStyle {
    pub colour: Rgb,
    /// The lengths of dash and gap, in turn. Empty for an unbroken line.
    pub dashes: &'static [f64],
    /// A marker that is needed to tell the line from others.
    pub badge: Option<Symbol>,
}

impl LineStyle {
    /// Lines with badges come in crowds, and are thinner.
    pub fn line(self, points: Vec<Xy>) -> MarkShape {
        let width = if self.badge.is_some() { theme::THIN_LINE } else { theme::LINE };
        match self.dashes {
            [] => MarkShape::Line(points, width),
            dashes => MarkShape::Dashed(points, width, dashes),
        }
    }

    /// A short, level piece of the line.
    pub fn sample(self, canvas: &mut Canvas, left: f64, right: f64, y: f64) {
        canvas.add(self.line(vec![(left, y), (right, y)]), self.colour);
        if let Some(badge) = self.badge {
            badge.put(canvas, ((left + right) / 2.0, y));
        }
    }
}
