//! What an author chooses about a chart, apart from what it shows.

pub(super) use crate::experiment::{DPIS, Theme, WIDTHS_MM};

/// A chart's size, theme and wording.
#[derive(Clone, Debug)]
pub(crate) struct ChartLook {
    pub width_mm: f64,
    /// Of the PNG alone.
    pub dpi: u32,
    pub theme: Theme,
    /// Wording, and what replaces it. The pair `(".", ",")` gives decimal commas.
    pub words: Vec<(String, String)>,
}

impl Default for ChartLook {
    fn default() -> Self {
        Self { width_mm: 190.5, dpi: 240, theme: Theme::Colour, words: Vec::new() }
    }
}
