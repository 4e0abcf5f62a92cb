//! A legend above the data: one line if that will do, and otherwise columns.

use super::canvas::{Align, Canvas};
use super::line_style::LineStyle;
use super::plot_area::PageRect;
use super::symbol::Symbol;
use super::text_block::{TextBlock, largest};
use super::theme::{self, APART, NEAR, SWATCH};

const GAP: f64 = APART + NEAR;
/// Long enough to show a dash on each side of a marker.
const STROKE: f64 = 30.0;

/// What stands before a name.
#[derive(Clone, Copy)]
pub(super) enum LegendSample {
    Swatch(Symbol),
    Stroke(LineStyle),
}

impl LegendSample {
    fn width(self) -> f64 {
        match self {
            Self::Swatch(symbol) if symbol.is_hatched() => 1.5 * SWATCH,
            Self::Swatch(_) => SWATCH,
            Self::Stroke(_) => STROKE,
        }
    }

    fn draw(self, canvas: &mut Canvas, left: f64, y: f64, width: f64) {
        match self {
            Self::Swatch(symbol) => {
                symbol
                    .fill(canvas, PageRect { left, top: y - SWATCH / 2.0, width, height: SWATCH });
            }
            Self::Stroke(line_style) => {
                line_style.sample(canvas, left + 1.0, left + width - 1.0, y)
            }
        }
    }
}

/// Returns where the plot may begin. With no entries it takes no room.
pub(super) fn draw<S: AsRef<str>>(
    canvas: &mut Canvas,
    top: f64,
    heading: &str,
    entries: impl IntoIterator<Item = (S, LegendSample)>,
) -> f64 {
    let (names, keys): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    if keys.is_empty() {
        return top;
    }
    let (page, line) = (canvas.page, theme::LABEL.line_height());
    let key_width = largest(keys.iter().map(|key| key.width()));
    let indent = key_width + NEAR;
    let block = |name: &S| TextBlock::wrap(name.as_ref(), theme::LABEL, page.content() - indent, 6);
    let names: Vec<_> = names.iter().map(block).collect();
    let entry = |canvas: &mut Canvas, index: usize, left: f64, top: f64| {
        keys[index].draw(canvas, left, top + line / 2.0, key_width);
        canvas.write(&names[index], left + indent, top, Align::Left).max(top + line)
    };
    let room = |name: &TextBlock| indent + name.width() + GAP;
    let length = names.iter().map(room).sum::<f64>() - GAP;

    let heading = TextBlock::wrap(heading, theme::AXIS_TITLE, page.content(), 4);
    let lead = if heading.lines.is_empty() { 0.0 } else { heading.width() + APART };
    let beside = heading.lines.len() <= 1 && lead + length <= page.content();
    // Dropped a little, so that the smaller type stands on the names' baseline.
    let drop = theme::LABEL.baseline() - theme::AXIS_TITLE.baseline();
    let under = canvas.write(&heading, page.left, top + drop, Align::Left) + NEAR / 2.0;
    let (mut left, top) = if beside { (page.left + lead, top) } else { (page.left, under) };

    // In columns, the list reads downwards.
    let width = |column: &[TextBlock]| largest(column.iter().map(room));
    let fits = |&rows: &usize| names.chunks(rows).map(width).sum::<f64>() - GAP <= page.content();
    let rows = (1..names.len()).find(fits).unwrap_or(names.len());
    let mut bottom = top;
    for (column, blocks) in names.chunks(rows).enumerate() {
        let mut y = top;
        for row in 0..blocks.len() {
            y = entry(canvas, column * rows + row, left, y) + theme::SEAM;
        }
        bottom = bottom.max(y);
        left += width(blocks);
    }
    bottom + GAP - theme::SEAM
}
