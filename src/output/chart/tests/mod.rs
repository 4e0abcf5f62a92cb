//! Whole charts: that they fit the page, say what the data says, and come out as sound files.

mod content;
mod files;
mod fit;
mod gallery;
mod layout;
mod samples;
mod storage;
mod sweeps;
mod themes;
mod words;

use super::sheet::Sheet;
use super::window::Rect;
use super::{Chart, Look, Theme, figure};

/// One column of a magazine.
const COLUMN: f64 = 85.0;

fn look(width_mm: f64, theme: Theme) -> Look {
    Look { width_mm, theme, ..Look::default() }
}

/// Both themes, across a page and in a column.
fn looks() -> [Look; 4] {
    let (page, colour, print) = (Look::default().width_mm, Theme::Colour, Theme::Print);
    [look(page, colour), look(page, print), look(COLUMN, colour), look(COLUMN, print)]
}

fn lay_out(chart: &Chart) -> Sheet {
    figure::lay_out(chart, &Look::default())
}

fn find(sheet: &Sheet, text: &str) -> Option<Rect> {
    sheet.labels.iter().find(|label| label.text == text).map(|label| label.rect)
}

/// All the words, with a space for each line break.
fn prose(sheet: &Sheet) -> String {
    sheet.labels.iter().map(|label| label.text.as_str()).collect::<Vec<_>>().join(" ")
}
