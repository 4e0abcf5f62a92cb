//! Level bars with interval whiskers.

use super::canvas::{Align, Canvas};
use super::colour;
use super::horizontal_scale::HorizontalScale;
use super::legend::{self, LegendSample};
use super::panels::{self, PanelGrid};
use super::row_plot::{self, RowPlot};
use super::rows::NamedRows;
use super::scale_range::{self, ScaleRange};
use super::series_styles::SeriesStyles;
use super::spec::{Axis, Panel, Point, Scale, ScaleKind, Series};
use super::subrow::{self, Subrow};
use super::symbol::{Symbol, SymbolShape};
use super::text_block::{TextBlock, largest};
use super::theme::{self, NEAR, SEAM};

pub(super) fn draw(
    canvas: &mut Canvas,
    top: f64,
    axis: &Axis,
    measure: &Scale,
    series_label: &str,
    panels: &[Panel<Vec<Series>>],
) -> f64 {
    let (page, kind) = (canvas.page, measure.kind);
    let styles = SeriesStyles::new(canvas, panels, kind);
    let group = row_plot::group(panels);
    let crowded = group > 1 || panels.len() > 2 || page.is_narrow();
    let thickness = if crowded { theme::GROUPED_BAR } else { theme::LONE_BAR };
    let pitch = thickness + SEAM;
    let points = row_plot::points(axis, panels, kind);
    let missing = subrow::missing(canvas, points.contains(&None));
    let points: Vec<_> = points.into_iter().flatten().collect();

    // Bars that go both ways have labels on both sides, and need wider panels.
    let both_ways = points.iter().any(|point| point.value < 0.0);
    let least = if both_ways { theme::WIDE_PANEL } else { theme::NARROW_PANEL };
    let rows = NamedRows::new(page, axis, panels::name_width(page, panels, least), |_| {
        group as f64 * pitch - SEAM
    })
    .even();
    let grid = PanelGrid::beside(&rows, page.right, panels, least);
    let span = shared_span(&points, kind, grid.width);
    let room = label_room(&points, &span);
    let room = (room.0, room.1.max(missing.width() + NEAR));
    let row_plot =
        RowPlot::new(rows, grid, HorizontalScale::new(canvas, span, grid.width, room), false);
    // With no series to tell apart, colour is free to say which side gains.
    let names = styles.named();
    let by_side = kind == ScaleKind::Change && group <= 1 && names.is_empty();

    let entries = names.into_iter().map(|name| (name, LegendSample::Swatch(styles.bar(name))));
    let top = legend::draw(canvas, top, series_label, entries);
    row_plot.draw(canvas, top, axis, &measure.label, panels, |canvas, area, (row, middle), all| {
        for (subrow, series) in Subrow::stack(area, kind, middle, group, pitch).zip(all) {
            let Some(point) = row_plot::point(series, row, kind) else {
                subrow.label(canvas, &missing, area.x(0.0), Align::Left);
                continue;
            };
            let sided = Symbol::new(SymbolShape::Bar, colour::side_bar(page, point.value));
            let symbol = if by_side { sided } else { styles.bar(&series.name) };
            subrow.bar(canvas, point.value, thickness, symbol);
            subrow.whisker(canvas, point, theme::INK);
            let (end, side) = if point.value < 0.0 {
                (point.low, Align::Right)
            } else {
                (point.high, Align::Left)
            };
            let label = TextBlock::line(&span.label(point.value), theme::VALUE);
            if !(point.value > 0.0 && label_inside(canvas, subrow, point, &label, symbol)) {
                subrow.label(canvas, &label, area.x(end), side);
            }
        }
    })
}

/// A label that the neutral line would part from its bar goes inside the bar, if it can. Says
/// whether it did.
fn label_inside(
    canvas: &mut Canvas,
    subrow: Subrow,
    point: Point,
    label: &TextBlock,
    bar: Symbol,
) -> bool {
    let [zero, low, high] = [0.0, point.low, point.high].map(|value| subrow.area.x(value));
    let (width, gap) = (label.width(), NEAR / 2.0);
    let parted = subrow.line_through(high + gap, width).is_some();
    let inside = parted && !bar.is_hatched() && width + 2.0 * gap <= low - zero;
    if inside {
        let style = label.style.coloured(colour::ink_on(bar.colour));
        canvas.write_at(&TextBlock { style, ..label.clone() }, low - gap, subrow.y, Align::Right);
    }
    inside
}

/// Bars are read by their length, so they start at zero.
fn shared_span(points: &[Point], kind: ScaleKind, width: f64) -> ScaleRange {
    let ends = points.iter().flat_map(|point| [point.low, point.high]);
    let whole = (kind == ScaleKind::Score).then_some(1.0);
    let range = scale_range::extent(ends.chain([0.0]).chain(whole));
    // Rounding outwards on both sides of zero would leave little for the bars.
    let fit = if range.0 < 0.0 { ScaleRange::exactly } else { ScaleRange::around };
    fit(kind, range, scale_range::steps_across(width))
}

/// The room beyond each end of the span for the labels that reach there.
fn label_room(points: &[Point], span: &ScaleRange) -> (f64, f64) {
    let room = |negative: bool| {
        let side = points.iter().filter(|point| (point.value < 0.0) == negative);
        largest(side.map(|point| theme::VALUE.width(&span.label(point.value)) + NEAR))
    };
    (room(true), room(false))
}
