//! Level bars with interval whiskers.

use plotters::style::RGBColor;

use super::colour::SeriesColours;
use super::panels::{self, Grid};
use super::percent::MISSING;
use super::rows::Rows;
use super::sheet::{Align, Shape, Sheet};
use super::span::{self, Span};
use super::text::{Block, largest};
use super::theme::{self, NEAR, RIGHT, SEAM};
use super::tick_labels::TickLabels;
use super::window::{Rect, Window};
use super::{Axis, Panel, Point, Scale, ScaleKind, Series, axis, legend};

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    axis: &Axis,
    scale: &Scale,
    series_label: &str,
    panels: &[Panel<Vec<Series>>],
) -> f64 {
    let colours = SeriesColours::new(panels, scale.kind).tinted(theme::BAR_TINT);
    let group = largest(panels.iter().map(|panel| panel.data.len() as f64));
    let thickness = if group > 1.0 { theme::GROUPED_BAR } else { theme::LONE_BAR };
    let pitch = thickness + SEAM;
    let rows = Rows::new(axis, group * pitch - SEAM);

    let all = panels.iter().flat_map(|panel| &panel.data).flat_map(|series| &series.points);
    let points: Vec<_> = all.filter_map(|point| span::tidy(point, scale.kind)).collect();
    // Bars that go both ways have labels on both sides, and need wider panels.
    let most_columns = if points.iter().any(|point| point.value < 0.0) { 2 } else { 3 };
    let grid = Grid::new(rows.left, panels::columns(panels.len()).min(most_columns));
    let span = shared_span(&points, scale.kind, grid.width);
    let across = padded_range(&points, &span, grid.width);
    let window_at = |left, top| {
        Window::level(Rect { left, top, width: grid.width, height: rows.height() }, across)
    };
    let ticks = TickLabels::of_span(&span, grid.width, |value| window_at(0.0, 0.0).x(value));

    let top = legend::draw(sheet, top, series_label, &colours.named());
    let top = axis::title_above(sheet, &axis.label, top, RIGHT);
    let even_odds = span::even_odds_label();
    let headroom = if scale.kind == ScaleKind::Score { even_odds.height() + SEAM } else { 0.0 };
    let bottom = grid.fill(sheet, top, panels, grid.width, |sheet, slot, all| {
        let window = window_at(slot.left, slot.top + headroom);
        let rect = window.rect;
        if slot.column == 0 {
            rows.write_names(sheet, rect.top);
        }
        for (value, _) in span.ticks() {
            let (width, colour) = span.gridline(value);
            let ends = vec![(value, rect.top), (value, rect.bottom())];
            sheet.plot(window, Shape::Line(ends, width), colour);
            if span.is_even_odds(value) {
                sheet.write(&even_odds, window.x(value), slot.top, Align::Centre);
            }
        }
        for (index, middle) in rows.middles(rect.top) {
            for (rank, series) in all.iter().enumerate() {
                let y = middle + (rank as f64 - (group - 1.0) / 2.0) * pitch;
                let bar = Bar { window, y, thickness, colour: colours.of(series) };
                match series.points.get(index).and_then(|point| span::tidy(point, scale.kind)) {
                    Some(point) => bar.draw(sheet, point, &span),
                    None => bar.label(sheet, MISSING, 0.0, Align::Left),
                }
            }
        }
        ticks.write(sheet, rect.left, rect.bottom())
    });
    let (first, last) = (window_at(rows.left, 0.0), window_at(RIGHT - grid.width, 0.0));
    axis::title_below(sheet, &scale.label, bottom, first.x(span.low), last.x(span.high))
}

struct Bar {
    window: Window,
    y: f64,
    thickness: f64,
    colour: RGBColor,
}

impl Bar {
    fn draw(&self, sheet: &mut Sheet, point: Point, span: &Span) {
        let Self { window, y, thickness, colour } = *self;
        let corners = ((0.0, y - thickness / 2.0), (point.value, y + thickness / 2.0));
        sheet.plot(window, Shape::Box(corners.0, corners.1), colour);
        if point.high > point.low {
            let cap =
                |x| vec![(x, y - theme::WHISKER_CAP / 2.0), (x, y + theme::WHISKER_CAP / 2.0)];
            for stroke in [cap(point.low), vec![(point.low, y), (point.high, y)], cap(point.high)] {
                sheet.plot(window, Shape::Line(stroke, theme::RULE), theme::INK);
            }
        }
        let (end, side) =
            if point.value < 0.0 { (point.low, Align::Right) } else { (point.high, Align::Left) };
        self.label(sheet, &span.label(point.value), end, side);
    }

    /// Writes beside `end`, on a patch of paper so that no gridline strikes the words through.
    fn label(&self, sheet: &mut Sheet, text: &str, end: f64, side: Align) {
        let block = Block::line(text, theme::VALUE);
        let (end, width, height) = (self.window.x(end), block.width(), theme::GROUPED_BAR);
        let left = if side == Align::Left { end + NEAR } else { end - NEAR - width };
        let top = self.y - height / 2.0;
        sheet
            .fill(Rect { left: left - SEAM, top, width: width + 2.0 * SEAM, height }, theme::PAPER);
        sheet.write_at(&block, left, self.y, Align::Left);
    }
}

/// Bars are read by their length, so they start at zero.
fn shared_span(points: &[Point], kind: ScaleKind, width: f64) -> Span {
    let ends = points.iter().flat_map(|point| [point.low, point.high]);
    let whole = (kind == ScaleKind::Score).then_some(1.0);
    Span::around(kind, span::extent(ends.chain([0.0]).chain(whole)), width / theme::STEP_WIDTH)
}

/// The span, with room beyond its ends for the labels that reach there.
fn padded_range(points: &[Point], span: &Span, width: f64) -> (f64, f64) {
    let room = |negative: bool| {
        let side = points.iter().filter(|point| (point.value < 0.0) == negative);
        largest(side.map(|point| theme::VALUE.width(&span.label(point.value)) + NEAR))
    };
    let (left, right) = (room(true), room(false).max(theme::VALUE.width(MISSING) + NEAR));
    let per_pixel = (span.high - span.low) / (width - left - right).max(1.0);
    (span.low - left * per_pixel, span.high + right * per_pixel)
}
