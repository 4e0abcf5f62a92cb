//! A legend that flows across the page, above the data.

use plotters::style::RGBColor;

use super::glyph::{Form, Glyph};
use super::sheet::{Align, Sheet};
use super::text::Block;
use super::theme::{self, APART, CONTENT, MARGIN, NEAR, RIGHT, SWATCH};
use super::window::Rect;

/// A legend of plain swatches.
pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    heading: &str,
    entries: &[(&str, RGBColor)],
) -> f64 {
    let swatches: Vec<_> =
        entries.iter().map(|&(name, colour)| (name, Glyph::new(Form::Bar, colour))).collect();
    draw_glyphs(sheet, top, heading, &swatches)
}

/// Returns where the plot may begin. With no entries it takes no room.
pub(super) fn draw_glyphs(
    sheet: &mut Sheet,
    top: f64,
    heading: &str,
    entries: &[(&str, Glyph)],
) -> f64 {
    if entries.is_empty() {
        return top;
    }
    let line = theme::LABEL.line_height();
    let (mut x, mut y) = (MARGIN, top + line / 2.0);
    let heading = Block::wrap(heading, theme::AXIS_TITLE, CONTENT, 1);
    if !heading.lines.is_empty() {
        sheet.write_at(&heading, x, y, Align::Left);
        x += heading.width() + APART;
    }
    for &(name, glyph) in entries {
        let name = Block::wrap(name, theme::LABEL, CONTENT - SWATCH - NEAR, 1);
        let width = SWATCH + NEAR + name.width();
        if x > MARGIN && x + width > RIGHT {
            (x, y) = (MARGIN, y + line + NEAR / 2.0);
        }
        glyph.fill(sheet, Rect { left: x, top: y - SWATCH / 2.0, width: SWATCH, height: SWATCH });
        sheet.write_at(&name, x + SWATCH + NEAR, y, Align::Left);
        x += width + APART + NEAR;
    }
    y + line / 2.0 + APART + NEAR
}
