//! One cell of a heatmap, and the value written in it.

use std::collections::BTreeSet;

use super::canvas::{Align, Canvas, MarkShape};
use super::colour::ink_on;
use super::page::Page;
use super::plot_area::PlotArea;
use super::rgb::Rgb;
use super::text_block::TextBlock;
use super::text_style::TextStyle;
use super::theme::{self, SEAM};

/// How values are written in their cells.
#[derive(Clone, Copy)]
pub(super) struct CellText {
    style: TextStyle,
    /// The key says that they are percentages, so a tight cell needn't.
    bare: bool,
}

impl CellText {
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

    fn block(self, text: &str) -> TextBlock {
        TextBlock::line(if self.bare { text.trim_end_matches('%') } else { text }, self.style)
    }
}

/// A cell with no value is blank, and struck through if it can't say so.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: PlotArea,
    (x, y): (f64, f64),
    colour: Option<Rgb>,
    words: Option<(CellText, String)>,
) {
    let ground = colour.unwrap_or(theme::PAPER);
    // Each cell runs on under the next, or smoothing would let paper show between them.
    let far = ((x + 1.5).min(area.across.1), (y + 1.5).min(area.up.1));
    canvas.plot(area, MarkShape::Box((x, y), far), ground);
    if let Some((cell_text, text)) = words {
        let mut label = cell_text.block(&text);
        label.style.colour = ink_on(ground);
        canvas.write_at(&label, area.x(x + 0.5), area.y(y + 0.5), Align::Centre);
    } else if colour.is_none() {
        let stroke = MarkShape::Line(vec![(x, y), (x + 1.0, y + 1.0)], theme::HAIRLINE);
        canvas.plot(area, stroke, theme::GREY);
    }
}
