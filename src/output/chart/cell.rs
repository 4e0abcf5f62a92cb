//! One cell of a heatmap, and the value written in it.

use std::collections::BTreeSet;

use plotters::style::RGBColor;

use super::colour::ink_on;
use super::font::Style;
use super::page::Page;
use super::sheet::{Align, Shape, Sheet};
use super::text::Block;
use super::theme::{self, SEAM};
use super::window::Window;

/// How values are written in their cells.
#[derive(Clone, Copy)]
pub(super) struct Figures {
    style: Style,
    /// The key says that they are percentages, so a tight cell needn't.
    bare: bool,
}

impl Figures {
    /// The largest type in which every cell can show its value.
    pub fn fit(
        page: Page,
        texts: impl Iterator<Item = String>,
        width: f64,
        height: f64,
    ) -> Option<Self> {
        let texts: BTreeSet<_> = texts.collect();
        let largest = if page.is_narrow() { theme::LABEL.size } else { f64::MAX };
        let sizes = theme::CELL_SIZES.into_iter();
        let sizes = sizes.filter(|size| (page.smallest_type()..=largest).contains(size));
        let ways = sizes.flat_map(|size| {
            [false, true].map(|bare| Self { style: theme::VALUE.sized(size), bare })
        });
        // The sign is given up only once the type is small.
        ways.filter(|way| !way.bare || way.style.size < theme::VALUE.size).find(|way| {
            width >= theme::VALUED_CELL
                && way.style.line_height() <= height
                && texts.iter().all(|text| way.block(text).width() + 2.0 * SEAM <= width)
        })
    }

    fn block(self, text: &str) -> Block {
        Block::line(if self.bare { text.trim_end_matches('%') } else { text }, self.style)
    }
}

/// A cell with no value is blank, and struck through if it can't say so.
pub(super) fn draw(
    sheet: &mut Sheet,
    window: Window,
    (x, y): (f64, f64),
    colour: Option<RGBColor>,
    words: Option<(Figures, String)>,
) {
    let ground = colour.unwrap_or(theme::PAPER);
    // Each cell runs on under the next, or smoothing would let paper show between them.
    let far = ((x + 1.5).min(window.across.1), (y + 1.5).min(window.up.1));
    sheet.plot(window, Shape::Box((x, y), far), ground);
    if let Some((figures, text)) = words {
        let mut label = figures.block(&text);
        label.style.colour = ink_on(ground);
        sheet.write_at(&label, window.x(x + 0.5), window.y(y + 0.5), Align::Centre);
    } else if colour.is_none() {
        let stroke = Shape::Line(vec![(x, y), (x + 1.0, y + 1.0)], theme::HAIRLINE);
        sheet.plot(window, stroke, theme::GREY);
    }
}
