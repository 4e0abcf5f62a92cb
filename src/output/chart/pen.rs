//! How a line is drawn, alike in a plot and in its legend.

use plotters::style::RGBColor;

use super::glyph::Glyph;
use super::sheet::{Shape, Sheet, Xy};
use super::theme;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pen {
    pub colour: RGBColor,
    /// The lengths of dash and gap, in turn. Empty for an unbroken line.
    pub dashes: &'static [f64],
    /// A marker that is needed to tell the line from others.
    pub badge: Option<Glyph>,
}

impl Pen {
    /// Lines with badges come in crowds, and are thinner.
    pub fn line(self, points: Vec<Xy>) -> Shape {
        let width = if self.badge.is_some() { theme::THIN_LINE } else { theme::LINE };
        match self.dashes {
            [] => Shape::Line(points, width),
            dashes => Shape::Dashed(points, width, dashes),
        }
    }

    /// A short, level piece of the line.
    pub fn sample(self, sheet: &mut Sheet, left: f64, right: f64, y: f64) {
        sheet.add(self.line(vec![(left, y), (right, y)]), self.colour);
        if let Some(badge) = self.badge {
            badge.put(sheet, ((left + right) / 2.0, y));
        }
    }
}
