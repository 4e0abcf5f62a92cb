//! Level bars with interval whiskers.

use super::colour::{self, SeriesColours};
use super::glyph::{Form, Glyph};
use super::lane::Lane;
use super::panels::{self, Grid};
use super::percent::MISSING;
use super::rows::Rows;
use super::ruler::Ruler;
use super::sheet::{Align, Sheet};
use super::span::{self, Span};
use super::text::{Block, largest};
use super::theme::{self, NEAR, RIGHT, SEAM};
use super::{Axis, Panel, Point, Scale, ScaleKind, Series, axis, legend};

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    axis: &Axis,
    scale: &Scale,
    series_label: &str,
    panels: &[Panel<Vec<Series>>],
) -> f64 {
    let colours = SeriesColours::new(panels, scale.kind).tinted();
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
    let ruler = Ruler::new(span, grid.width, label_room(&points, &span));
    // With no series to tell apart, colour is free to say which side gains.
    let by_side = scale.kind == ScaleKind::Change && group <= 1.0 && colours.named().is_empty();

    let top = legend::draw(sheet, top, series_label, &colours.named());
    let top = axis::title_above(sheet, &axis.label, top, RIGHT);
    let bottom = grid.fill(sheet, top, panels, grid.width, |sheet, slot, all| {
        let window = ruler.window(slot.left, slot.top + ruler.headroom(), rows.height());
        let rect = window.rect;
        if slot.column == 0 {
            rows.write_names(sheet, rect.top);
        }
        ruler.gridlines(sheet, window);
        for (index, middle) in rows.middles(rect.top) {
            let lanes = Lane::stack(window, scale.kind, middle, group as usize, pitch);
            for (lane, series) in lanes.zip(all) {
                let Some(point) = series.points.get(index).and_then(|p| span::tidy(p, scale.kind))
                else {
                    lane.label(
                        sheet,
                        &Block::line(MISSING, theme::VALUE),
                        window.x(0.0),
                        Align::Left,
                    );
                    continue;
                };
                let colour =
                    if by_side { colour::side_bar(point.value) } else { colours.of(&series.name) };
                lane.bar(sheet, point.value, thickness, Glyph::new(Form::Bar, colour));
                lane.whisker(sheet, point, theme::INK);
                let (end, side) = if point.value < 0.0 {
                    (point.low, Align::Right)
                } else {
                    (point.high, Align::Left)
                };
                lane.label(
                    sheet,
                    &Block::line(&span.label(point.value), theme::VALUE),
                    window.x(end),
                    side,
                );
            }
        }
        ruler.ticks.write(sheet, rect.left, rect.bottom())
    });
    ruler.title(sheet, &scale.label, bottom, rows.left, RIGHT)
}

/// Bars are read by their length, so they start at zero.
fn shared_span(points: &[Point], kind: ScaleKind, width: f64) -> Span {
    let ends = points.iter().flat_map(|point| [point.low, point.high]);
    let whole = (kind == ScaleKind::Score).then_some(1.0);
    Span::around(kind, span::extent(ends.chain([0.0]).chain(whole)), width / theme::STEP_WIDTH)
}

/// The room beyond each end of the span for the labels that reach there.
fn label_room(points: &[Point], span: &Span) -> (f64, f64) {
    let room = |negative: bool| {
        let side = points.iter().filter(|point| (point.value < 0.0) == negative);
        largest(side.map(|point| theme::VALUE.width(&span.label(point.value)) + NEAR))
    };
    (room(true), room(false).max(theme::VALUE.width(MISSING) + NEAR))
}
