//! Small multiples: where each panel goes.

use super::canvas::{Align, Canvas};
use super::page::Page;
use super::rows::NamedRows;
use super::spec::Panel;
use super::text_block::{TextBlock, largest, longest_word};
use super::theme::{self, APART, NARROW_PANEL, NEAR, SECTION, THUMBNAIL};

/// Where the panels go: in columns of equal width.
#[derive(Clone, Copy)]
pub(super) struct PanelGrid {
    left: f64,
    pub columns: usize,
    pub width: f64,
}

/// The room for one panel, under its title.
#[derive(Clone, Copy)]
pub(super) struct PanelSlot {
    pub left: f64,
    pub top: f64,
    pub row: usize,
    pub column: usize,
}

/// The height of a plot this wide. Small ones are squarer.
pub(super) fn height(width: f64) -> f64 {
    (width * 0.42 + 75.0).min(width * 0.85).max(THUMBNAIL)
}

/// The most room that rows' names may take from panels that need to be `least` wide. On a page
/// that could hold two such panels side by side, the names give way.
pub(super) fn name_width<T>(page: Page, panels: &[Panel<T>], least: f64) -> f64 {
    let paired = panels.len() > 1 && !page.is_narrow();
    let shared = page.name_width(2.0 * least + SECTION).max(NARROW_PANEL + APART);
    if paired { shared } else { page.name_width(least) }
}

/// The least width of panels with numbers along their feet. Those can be thinned out, so many
/// panels in one column may be as narrow as their titles allow.
pub(super) fn least_width<T>(page: Page, panels: &[Panel<T>]) -> f64 {
    let words = panels.iter().map(|panel| longest_word(&panel.title, theme::AXIS_TITLE));
    if page.is_narrow() && panels.len() > 8 {
        largest(words).clamp(THUMBNAIL, NARROW_PANEL)
    } else {
        NARROW_PANEL
    }
}

/// How many panels go across, at most.
fn columns<T>(panels: &[Panel<T>], most: usize) -> usize {
    let count = panels.len();
    // Panels for two axes are titled "A 1; B 1", "A 1; B 2" and so on. Each A should have a row.
    let stem = |index: usize| panels[index].title.rsplit_once("; ").map(|(stem, _)| stem);
    let run =
        (0..count).take_while(|&index| stem(index).is_some() && stem(index) == stem(0)).count();
    if (2..=most).contains(&run) && run < count {
        return run;
    }
    // Four make a square, not a row and an orphan.
    let best = match count {
        0..=3 => count,
        4 => 2,
        5 | 6 | 9 => 3,
        _ => 4,
    };
    let across = best.min(most).max(1);
    count.div_ceil(count.div_ceil(across).max(1)).max(1)
}

impl PanelGrid {
    /// As many columns as suit the panels, if each can be `least` wide.
    pub fn new<T>(left: f64, right: f64, panels: &[Panel<T>], least: f64) -> Self {
        let most = ((right - left + SECTION) / (least + SECTION)) as usize;
        Self::of_columns(left, right, columns(panels, most))
    }

    /// The same, to the right of these rows' names. Names above the bars need the whole width.
    pub fn beside<T>(rows: &NamedRows, right: f64, panels: &[Panel<T>], least: f64) -> Self {
        Self::new(rows.left, right, panels, if rows.above { f64::INFINITY } else { least })
    }

    pub fn of_columns(left: f64, right: f64, columns: usize) -> Self {
        Self { left, columns, width: (right - left + SECTION) / columns as f64 - SECTION }
    }

    /// Titles each panel and has `draw` fill it. Like `draw`, it returns where it ends.
    pub fn fill<T>(
        &self,
        canvas: &mut Canvas,
        top: f64,
        panels: &[Panel<T>],
        title_width: f64,
        mut draw: impl FnMut(&mut Canvas, PanelSlot, &T) -> f64,
    ) -> f64 {
        let mut bottom = top;
        for (row, panels) in panels.chunks(self.columns).enumerate() {
            let title = |panel: &Panel<T>| title(&panel.title, title_width);
            let titles: Vec<_> = panels.iter().map(title).collect();
            let tallest = largest(titles.iter().map(TextBlock::height));
            let under_titles = tallest + if row == 0 { top } else { bottom + SECTION };
            let top = under_titles + if tallest > 0.0 { NEAR } else { 0.0 };
            for (column, (panel, title)) in panels.iter().zip(&titles).enumerate() {
                let left = self.left + column as f64 * (self.width + SECTION);
                canvas.write(title, left, under_titles - title.height(), Align::Left);
                bottom =
                    bottom.max(draw(canvas, PanelSlot { left, top, row, column }, &panel.data));
            }
        }
        bottom
    }
}

/// A title of several parts that needs several lines breaks between the parts.
fn title(text: &str, width: f64) -> TextBlock {
    let (size, width) = match width {
        // A thumbnail's title may borrow a little of the gap beside it.
        ..NARROW_PANEL => (theme::NOTE.size, width + NEAR),
        ..theme::WIDE_PANEL => (theme::AXIS_TITLE.size, width),
        _ => (theme::PANEL_TITLE.size, width),
    };
    let wrap = |text| TextBlock::wrap(text, theme::PANEL_TITLE.sized(size), width, 5);
    let (whole, parts) = (wrap(text), text.split("; ").map(wrap).collect::<Vec<_>>());
    if whole.lines.len() > 1 && parts.len() <= 3 && parts.iter().all(|part| part.intact) {
        return TextBlock {
            lines: parts.into_iter().flat_map(|part| part.lines).collect(),
            intact: true,
            shortened: None,
            ..whole
        };
    }
    whole
}
