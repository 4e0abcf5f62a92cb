//! Whole charts: that they fit the page, say what the data says, and come out as sound files.

mod content;
mod files;
mod fit;
mod gallery;
mod layout;
mod samples;
mod scripts;
mod storage;
mod sweeps;
mod themes;
mod words;

use super::canvas::Canvas;
use super::look::Theme;
use super::plot_area::PageRect;
use super::{Chart, ChartLook};

/// One column of a magazine.
const COLUMN: f64 = 85.0;

fn look(width_mm: f64, theme: Theme) -> ChartLook {
    ChartLook { width_mm, theme, ..ChartLook::default() }
}

/// Both themes, across a page and in a column.
fn looks() -> [ChartLook; 4] {
    let (page, colour, print) = (ChartLook::default().width_mm, Theme::Colour, Theme::Print);
    [look(page, colour), look(page, print), look(COLUMN, colour), look(COLUMN, print)]
}

fn lay_out(chart: &Chart) -> Canvas {
    super::layout::lay_out(chart, &ChartLook::default())
}

fn find(canvas: &Canvas, text: &str) -> Option<PageRect> {
    canvas.labels.iter().find(|label| label.text == text).map(|label| label.rect)
}

/// All the words, with a space for each line break.
fn prose(canvas: &Canvas) -> String {
    canvas.labels.iter().map(|label| label.text.as_str()).collect::<Vec<_>>().join(" ")
}
