//! What an author chooses about a chart, apart from what it shows.

use std::ops::RangeInclusive;

use engine::input::words;
use serde::{Deserialize, Serialize};

pub const WIDTHS_MM: RangeInclusive<f64> = 60.0..=420.0;
pub const DPIS: RangeInclusive<u32> = 72..=1200;

words! {
    /// `Colour` is safe for colour-blind readers. `Print` has only greys, dashes, markers and
    /// hatching.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    Theme, "theme" { Colour = "colour", Print = "print" }
}

/// A chart's size, theme and wording.
#[derive(Clone, Debug)]
pub struct ChartLook {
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
