//! Level bars that each divide a whole into parts.

use super::canvas::{Align, Canvas};
use super::colour::ink_on;
use super::hatch::Hatch;
use super::horizontal_scale::HorizontalScale;
use super::legend::{self, LegendSample};
use super::look::Theme;
use super::page::Page;
use super::panels::PanelGrid;
use super::percent::percent;
use super::plot_area::PageRect;
use super::row_plot::RowPlot;
use super::rows::NamedRows;
use super::scale_range::{EVEN, ScaleRange};
use super::series_styles;
use super::spec::{Axis, Panel, Part, ScaleKind, Tone};
use super::symbol::{Symbol, SymbolShape};
use super::text_block::TextBlock;
use super::theme::{self, NEAR, SEAM};

/// Each panel's shares are indexed `[row][part]`.
pub(super) fn draw(
    canvas: &mut Canvas,
    top: f64,
    axis: &Axis,
    parts: &[Part],
    panels: &[Panel<Vec<Vec<f64>>>],
) -> f64 {
    let page = canvas.page;
    let fills = fills(page, parts);
    canvas.omissions.alike |= (1..fills.len()).any(|part| fills[..part].contains(&fills[part]));
    let entries =
        parts.iter().zip(&fills).map(|(part, &fill)| (&part.name, LegendSample::Swatch(fill)));
    let top = legend::draw(canvas, top, "", entries);
    let height = if page.is_narrow() { theme::LONE_BAR } else { theme::STACKED_BAR };
    let rows = NamedRows::new(page, axis, page.name_width(theme::WIDE_PANEL), |_| height).even();
    let grid = PanelGrid::beside(&rows, page.right, panels, theme::WIDE_PANEL);
    let quarters = ScaleRange::around(ScaleKind::Share, (0.0, 1.0), 4.0);
    let mut scale = HorizontalScale::new(canvas, quarters, grid.width, (0.0, 0.0));
    // Among names, it would be too broken to follow.
    scale.stressed = (!rows.above).then_some(EVEN);
    let row_plot = RowPlot::new(rows, grid, scale, false);

    row_plot.draw(canvas, top, axis, "", panels, |canvas, area, (row, y), shares| {
        let (top, mut start) = (y - height / 2.0, 0.0);
        let row = shares.get(row).into_iter().flatten().zip(&fills);
        for (&share, fill) in row.filter(|(share, _)| **share > 0.0) {
            let end = (start + share).min(1.0);
            let (left, width) = (area.x(start), area.x(end) - area.x(start));
            fill.fill(canvas, PageRect { left, top, width, height });
            if start > 0.0 && fill.form == SymbolShape::Bar {
                canvas.rule((left, top), (left, top + height), theme::HAIRLINE, theme::PAPER);
            }
            let label =
                TextBlock::line(&percent(share, 0), theme::VALUE.coloured(ink_on(fill.colour)));
            if label.width() + NEAR <= width {
                let (x, width, height) = (left + width / 2.0, label.width(), label.height() - SEAM);
                if fill.is_hatched() {
                    let plain =
                        PageRect { left: x - width / 2.0, top: y - height / 2.0, width, height };
                    canvas.fill(plain.widened(SEAM), fill.colour);
                }
                canvas.write_at(&label, x, y, Align::Centre);
            }
            start = end;
        }
    })
}

fn fills(page: Page, parts: &[Part]) -> Vec<Symbol> {
    let mut used = 0;
    let ruled = |hatch, colour| Symbol::new(SymbolShape::Ruled(hatch), colour);
    let fill = |part: &Part| match (part.tone, page.theme) {
        (Tone::Series, theme) => {
            used += 1;
            series_styles::fill(theme, used - 1)
        }
        (Tone::Red, Theme::Colour) => Symbol::new(SymbolShape::Bar, page.colours().red),
        (Tone::Blue, Theme::Colour) => Symbol::new(SymbolShape::Bar, page.colours().blue),
        (Tone::Grey, Theme::Colour) => Symbol::new(SymbolShape::Bar, theme::GREY),
        (Tone::Pale, Theme::Colour) => Symbol::new(SymbolShape::Bar, theme::PALE),
        (Tone::Red, Theme::Print) => ruled(Hatch::None, page.colours().red),
        (Tone::Blue, Theme::Print) => ruled(Hatch::None, page.colours().blue),
        (Tone::Grey, Theme::Print) => ruled(Hatch::Rising, theme::PAPER),
        (Tone::Pale, Theme::Print) => ruled(Hatch::None, theme::PAPER),
    };
    parts.iter().map(fill).collect()
}
