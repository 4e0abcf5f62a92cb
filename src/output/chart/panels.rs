//! Small multiples: where each panel goes.

use super::Panel;
use super::sheet::{Align, Sheet};
use super::text::{Block, largest};
use super::theme::{self, NEAR, RIGHT, SECTION};

/// Columns of equal width, from `left` to the right margin unless told otherwise.
pub(super) struct Grid {
    left: f64,
    pub columns: usize,
    pub width: f64,
}

/// The room for one panel, under its title.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub left: f64,
    pub top: f64,
    pub row: usize,
    pub column: usize,
}

/// How many panels go across. Four make a square, not a row and an orphan.
pub(super) fn columns(panels: usize) -> usize {
    if panels == 4 { 2 } else { panels.clamp(1, 3) }
}

impl Grid {
    pub fn new(left: f64, columns: usize) -> Self {
        Self::between(left, RIGHT, columns)
    }

    pub fn between(left: f64, right: f64, columns: usize) -> Self {
        Self { left, columns, width: (right - left + SECTION) / columns as f64 - SECTION }
    }

    /// Titles each panel and has `draw` fill it. Like `draw`, it returns where it ends.
    pub fn fill<T>(
        &self,
        sheet: &mut Sheet,
        top: f64,
        panels: &[Panel<T>],
        title_width: f64,
        mut draw: impl FnMut(&mut Sheet, Slot, &T) -> f64,
    ) -> f64 {
        let mut bottom = top;
        for (row, panels) in panels.chunks(self.columns).enumerate() {
            let title =
                |panel: &Panel<T>| Block::wrap(&panel.title, theme::PANEL_TITLE, title_width, 3);
            let titles: Vec<_> = panels.iter().map(title).collect();
            let tallest = largest(titles.iter().map(Block::height));
            let under_titles = tallest + if row == 0 { top } else { bottom + SECTION };
            let top = under_titles + if tallest > 0.0 { NEAR } else { 0.0 };
            for (column, (panel, title)) in panels.iter().zip(&titles).enumerate() {
                let left = self.left + column as f64 * (self.width + SECTION);
                sheet.write(title, left, under_titles - title.height(), Align::Left);
                bottom = bottom.max(draw(sheet, Slot { left, top, row, column }, &panel.data));
            }
        }
        bottom
    }
}
