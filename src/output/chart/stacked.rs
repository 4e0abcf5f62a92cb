//! Level bars that each divide a whole into parts.

use super::colour::ink_on;
use super::glyph::{Form, Glyph};
use super::hatch::Hatch;
use super::ladder::Ladder;
use super::legend::{self, Key};
use super::page::Page;
use super::panels::Grid;
use super::rows::Rows;
use super::ruler::Ruler;
use super::sheet::{Align, Sheet};
use super::span::{EVEN, Span};
use super::text::Block;
use super::theme::{self, NEAR, SEAM};
use super::window::Rect;
use super::{Axis, Panel, Part, ScaleKind, Theme, Tone, liveries, percent};

/// Each panel's shares are indexed `[row][part]`.
pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    axis: &Axis,
    parts: &[Part],
    panels: &[Panel<Vec<Vec<f64>>>],
) -> f64 {
    let page = sheet.page;
    let fills = fills(page, parts);
    sheet.losses.alike |= (1..fills.len()).any(|part| fills[..part].contains(&fills[part]));
    let entries = parts.iter().zip(&fills).map(|(part, &fill)| (&part.name, Key::Swatch(fill)));
    let top = legend::draw(sheet, top, "", entries);
    let height = if page.is_narrow() { theme::LONE_BAR } else { theme::STACKED_BAR };
    let rows = Rows::new(page, axis, page.name_width(theme::WIDE_PANEL), |_| height).even();
    let grid = Grid::beside(&rows, page.right, panels, theme::WIDE_PANEL);
    let quarters = Span::around(ScaleKind::Share, (0.0, 1.0), 4.0);
    let mut ruler = Ruler::new(sheet, quarters, grid.width, (0.0, 0.0));
    // Among names, it would be too broken to follow.
    ruler.stressed = (!rows.above).then_some(EVEN);
    let ladder = Ladder::new(rows, grid, ruler, false);

    ladder.draw(sheet, top, axis, "", panels, |sheet, window, (row, y), shares| {
        let (top, mut start) = (y - height / 2.0, 0.0);
        let row = shares.get(row).into_iter().flatten().zip(&fills);
        for (&share, fill) in row.filter(|(share, _)| **share > 0.0) {
            let end = (start + share).min(1.0);
            let (left, width) = (window.x(start), window.x(end) - window.x(start));
            fill.fill(sheet, Rect { left, top, width, height });
            if start > 0.0 && fill.form == Form::Bar {
                sheet.rule((left, top), (left, top + height), theme::HAIRLINE, theme::PAPER);
            }
            let label = Block::line(&percent(share, 0), theme::VALUE.coloured(ink_on(fill.colour)));
            if label.width() + NEAR <= width {
                let (x, width, height) = (left + width / 2.0, label.width(), label.height() - SEAM);
                if fill.is_hatched() {
                    let plain =
                        Rect { left: x - width / 2.0, top: y - height / 2.0, width, height };
                    sheet.fill(plain.widened(SEAM), fill.colour);
                }
                sheet.write_at(&label, x, y, Align::Centre);
            }
            start = end;
        }
    })
}

fn fills(page: Page, parts: &[Part]) -> Vec<Glyph> {
    let mut used = 0;
    let ruled = |hatch, colour| Glyph::new(Form::Ruled(hatch), colour);
    let fill = |part: &Part| match (part.tone, page.theme) {
        (Tone::Series, theme) => {
            used += 1;
            liveries::fill(theme, used - 1)
        }
        (Tone::Red, Theme::Colour) => Glyph::new(Form::Bar, page.inks().red),
        (Tone::Blue, Theme::Colour) => Glyph::new(Form::Bar, page.inks().blue),
        (Tone::Grey, Theme::Colour) => Glyph::new(Form::Bar, theme::GREY),
        (Tone::Pale, Theme::Colour) => Glyph::new(Form::Bar, theme::PALE),
        (Tone::Red, Theme::Print) => ruled(Hatch::None, page.inks().red),
        (Tone::Blue, Theme::Print) => ruled(Hatch::None, page.inks().blue),
        (Tone::Grey, Theme::Print) => ruled(Hatch::Rising, theme::PAPER),
        (Tone::Pale, Theme::Print) => ruled(Hatch::None, theme::PAPER),
    };
    parts.iter().map(fill).collect()
}
