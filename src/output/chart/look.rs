//! What an author chooses about a chart, apart from what it shows.

use std::ops::RangeInclusive;

/// The widths that can be drawn, in millimetres.
pub(crate) const WIDTHS_MM: RangeInclusive<f64> = 60.0..=420.0;
/// The resolutions that can be drawn, in dots to the inch.
pub(crate) const DPIS: RangeInclusive<u32> = 72..=1200;

#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub width_mm: f64,
    /// Of the PNG alone.
    pub dpi: u32,
    pub theme: Theme,
    /// Wording, and what replaces it. The pair `(".", ",")` gives decimal commas.
    pub words: Vec<(String, String)>,
}

impl Default for Look {
    fn default() -> Self {
        Self { width_mm: 190.5, dpi: 240, theme: Theme::Colour, words: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    /// Safe for colour-blind readers.
    Colour,
    /// Greys, dashes, markers and hatching, for a page in black and white.
    Print,
}
