//! Level bars with interval whiskers.

use super::glyph::{Form, Glyph};
use super::ladder::{self, Ladder};
use super::lane::{self, Lane};
use super::legend::{self, Key};
use super::liveries::Liveries;
use super::panels::{self, Grid};
use super::rows::Rows;
use super::ruler::Ruler;
use super::sheet::{Align, Sheet};
use super::span::{self, Span};
use super::text::{Block, largest};
use super::theme::{self, NEAR, SEAM};
use super::{Axis, Panel, Point, Scale, ScaleKind, Series, colour};

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    axis: &Axis,
    scale: &Scale,
    series_label: &str,
    panels: &[Panel<Vec<Series>>],
) -> f64 {
    let (page, kind) = (sheet.page, scale.kind);
    let liveries = Liveries::new(sheet, panels, kind);
    let group = ladder::group(panels);
    let crowded = group > 1 || panels.len() > 2 || page.is_narrow();
    let thickness = if crowded { theme::GROUPED_BAR } else { theme::LONE_BAR };
    let pitch = thickness + SEAM;
    let points = ladder::points(axis, panels, kind);
    let missing = lane::missing(sheet, points.contains(&None));
    let points: Vec<_> = points.into_iter().flatten().collect();

    // Bars that go both ways have labels on both sides, and need wider panels.
    let both_ways = points.iter().any(|point| point.value < 0.0);
    let least = if both_ways { theme::WIDE_PANEL } else { theme::NARROW_PANEL };
    let rows = Rows::new(page, axis, panels::name_width(page, panels, least), |_| {
        group as f64 * pitch - SEAM
    })
    .even();
    let grid = Grid::beside(&rows, page.right, panels, least);
    let span = shared_span(&points, kind, grid.width);
    let room = label_room(&points, &span);
    let room = (room.0, room.1.max(missing.width() + NEAR));
    let ladder = Ladder::new(rows, grid, Ruler::new(sheet, span, grid.width, room), false);
    // With no series to tell apart, colour is free to say which side gains.
    let names = liveries.named();
    let by_side = kind == ScaleKind::Change && group <= 1 && names.is_empty();

    let entries = names.into_iter().map(|name| (name, Key::Swatch(liveries.bar(name))));
    let top = legend::draw(sheet, top, series_label, entries);
    ladder.draw(sheet, top, axis, &scale.label, panels, |sheet, window, (row, middle), all| {
        for (lane, series) in Lane::stack(window, kind, middle, group, pitch).zip(all) {
            let Some(point) = ladder::point(series, row, kind) else {
                lane.label(sheet, &missing, window.x(0.0), Align::Left);
                continue;
            };
            let sided = Glyph::new(Form::Bar, colour::side_bar(page, point.value));
            let glyph = if by_side { sided } else { liveries.bar(&series.name) };
            lane.bar(sheet, point.value, thickness, glyph);
            lane.whisker(sheet, point, theme::INK);
            let (end, side) = if point.value < 0.0 {
                (point.low, Align::Right)
            } else {
                (point.high, Align::Left)
            };
            let label = Block::line(&span.label(point.value), theme::VALUE);
            if !(point.value > 0.0 && label_inside(sheet, lane, point, &label, glyph)) {
                lane.label(sheet, &label, window.x(end), side);
            }
        }
    })
}

/// A label that the neutral line would part from its bar goes inside the bar, if it can. Says
/// whether it did.
fn label_inside(sheet: &mut Sheet, lane: Lane, point: Point, label: &Block, bar: Glyph) -> bool {
    let [zero, low, high] = [0.0, point.low, point.high].map(|value| lane.window.x(value));
    let (width, gap) = (label.width(), NEAR / 2.0);
    let parted = lane.line_through(high + gap, width).is_some();
    let inside = parted && !bar.is_hatched() && width + 2.0 * gap <= low - zero;
    if inside {
        let style = label.style.coloured(colour::ink_on(bar.colour));
        sheet.write_at(&Block { style, ..label.clone() }, low - gap, lane.y, Align::Right);
    }
    inside
}

/// Bars are read by their length, so they start at zero.
fn shared_span(points: &[Point], kind: ScaleKind, width: f64) -> Span {
    let ends = points.iter().flat_map(|point| [point.low, point.high]);
    let whole = (kind == ScaleKind::Score).then_some(1.0);
    let range = span::extent(ends.chain([0.0]).chain(whole));
    // Rounding outwards on both sides of zero would leave little for the bars.
    let fit = if range.0 < 0.0 { Span::exactly } else { Span::around };
    fit(kind, range, span::steps_across(width))
}

/// The room beyond each end of the span for the labels that reach there.
fn label_room(points: &[Point], span: &Span) -> (f64, f64) {
    let room = |negative: bool| {
        let side = points.iter().filter(|point| (point.value < 0.0) == negative);
        largest(side.map(|point| theme::VALUE.width(&span.label(point.value)) + NEAR))
    };
    (room(true), room(false))
}
