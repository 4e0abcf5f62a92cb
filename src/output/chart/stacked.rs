//! Level bars that each divide a whole into parts.

use plotters::style::RGBColor;

use super::colour::{ink_on, palette};
use super::rows::Rows;
use super::sheet::{Align, Shape, Sheet};
use super::span::Span;
use super::text::Block;
use super::theme::{self, NEAR, RIGHT, STACKED_BAR};
use super::tick_labels::TickLabels;
use super::window::{Rect, Window};
use super::{Axis, Part, ScaleKind, Tone, axis, legend, percent};

/// `shares` is indexed `[row][part]`.
pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    axis: &Axis,
    parts: &[Part],
    shares: &[Vec<f64>],
) -> f64 {
    let entries = coloured(parts);
    let top = legend::draw(sheet, top, "", &entries);
    let top = axis::title_above(sheet, &axis.label, top, RIGHT);
    let rows = Rows::new(axis, STACKED_BAR);
    rows.write_names(sheet, top);
    let rect = Rect { left: rows.left, top, width: RIGHT - rows.left, height: rows.height() };
    let window = Window::level(rect, (0.0, 1.0));

    for (index, y) in rows.middles(top) {
        let (upper, lower) = (y - STACKED_BAR / 2.0, y + STACKED_BAR / 2.0);
        let row = shares.get(index).into_iter().flatten().zip(&entries);
        let mut start = 0.0;
        for (&share, &(_, colour)) in row.filter(|(share, _)| **share > 0.0) {
            let end = (start + share).min(1.0);
            sheet.plot(window, Shape::Box((start, upper), (end, lower)), colour);
            if start > 0.0 {
                let seam = vec![(start, upper), (start, lower)];
                sheet.plot(window, Shape::Line(seam, theme::HAIRLINE), theme::PAPER);
            }
            let label = Block::line(&percent(share, 0), theme::VALUE.coloured(ink_on(colour)));
            if label.width() + NEAR <= window.x(end) - window.x(start) {
                sheet.write_at(&label, window.x((start + end) / 2.0), y, Align::Centre);
            }
            start = end;
        }
    }

    let quarters = Span::around(ScaleKind::Share, (0.0, 1.0), 4.0);
    let ticks = TickLabels::of_span(&quarters, rect.width, |share| share * rect.width);
    ticks.mark(sheet, rect.left, rect.bottom());
    ticks.write(sheet, rect.left, rect.bottom())
}

fn coloured(parts: &[Part]) -> Vec<(&str, RGBColor)> {
    let mut used = 0;
    let mut colour = |tone| match tone {
        Tone::Red => theme::RED,
        Tone::Blue => theme::BLUE,
        Tone::Grey => theme::GREY,
        Tone::Pale => theme::PALE,
        Tone::Series => {
            used += 1;
            palette(used - 1)
        }
    };
    parts.iter().map(|part| (part.name.as_str(), colour(part.tone))).collect()
}
