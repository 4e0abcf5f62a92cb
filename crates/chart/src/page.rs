//! The page that a chart is laid out on.

use super::look::{ChartLook, Theme};
use super::theme::{self, ThemeColours};

pub(super) const POINTS_PER_MM: f64 = 72.0 / 25.4;
/// Printers refuse smaller type.
const SMALLEST_POINTS: f64 = 6.5;

/// A chart's width, margins and theme. Lengths are in the page's own units, which at the default
/// width are CSS pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    pub width: f64,
    pub left: f64,
    pub right: f64,
    /// The length of a unit, in millimetres.
    pub unit: f64,
    pub theme: Theme,
}

impl Page {
    /// Type grows far more slowly than the page: labels are 7.5 points in a narrow column, 9.4
    /// across a page, and 13.7 on a poster.
    pub fn new(look: &ChartLook) -> Self {
        let points = (0.75 + (look.width_mm - 190.5) * 0.0015).max(0.6);
        let width = (look.width_mm * POINTS_PER_MM / points).round();
        let margin = (width / 30.0).round();
        let unit = look.width_mm / width;
        Self { width, left: margin, right: width - margin, unit, theme: look.theme }
    }

    /// The width between the margins.
    pub fn content(self) -> f64 {
        self.right - self.left
    }

    /// One column of a magazine.
    pub fn is_narrow(self) -> bool {
        self.width < 520.0
    }

    /// The most room that names may take, if the data beside them needs `least`.
    pub fn name_width(self, least: f64) -> f64 {
        let spare = (self.content() - least - theme::APART).min(self.content() * 0.4);
        spare.clamp(theme::NOTE_WIDTH, theme::NAME_WIDTH)
    }

    pub fn smallest_type(self) -> f64 {
        SMALLEST_POINTS / (self.unit * POINTS_PER_MM)
    }

    pub fn colours(self) -> &'static ThemeColours {
        match self.theme {
            Theme::Colour => &theme::COLOURS,
            Theme::Print => &theme::GREYS,
        }
    }
}
