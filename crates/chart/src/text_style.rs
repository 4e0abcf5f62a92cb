//! How text looks, and how much room it takes.

use super::font::Font;
use super::rgb::Rgb;
use super::text_runs::{self, TextRun};

/// From one baseline to the next, in ems.
const LEADING: f64 = 1.3;
/// The height of capitals and digits, in ems.
const CAP_HEIGHT: f64 = 0.714;
/// Kerning mostly tightens, and this covers the few pairs that it loosens.
const KERNING_ROOM: f64 = 1.01;

/// The size, weight and colour of some text.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub size: f64,
    pub bold: bool,
    pub colour: Rgb,
}

impl TextStyle {
    pub fn coloured(self, colour: Rgb) -> Self {
        Self { colour, ..self }
    }

    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub fn line_height(self) -> f64 {
        self.size * LEADING
    }

    /// How far the baseline is below the top of a line, so that digits sit in its middle.
    pub fn baseline(self) -> f64 {
        (self.line_height() + self.size * CAP_HEIGHT) / 2.0
    }

    pub fn width(self, text: &str) -> f64 {
        let unshaped = |text: &str| Font::built_in(self.bold).unshaped_width(text);
        let of_run = |run: &TextRun| unshaped(&run.text).unwrap_or_else(|| run.width());
        let of_runs = || text_runs::split(text, self.bold).iter().map(of_run).sum();
        let ems = unshaped(text).unwrap_or_else(of_runs);
        self.size * ems * KERNING_ROOM
    }
}
