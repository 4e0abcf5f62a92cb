//! Dots with interval whiskers, against the ranges in which they should fall.

use super::canvas::{Align, Canvas};
use super::horizontal_scale::HorizontalScale;
use super::legend::{self, LegendSample};
use super::panels::{self, PanelGrid};
use super::plot_area::{PageRect, PlotArea};
use super::row_plot::{self, RowPlot};
use super::rows::NamedRows;
use super::scale_range::{self, ScaleRange, drawable};
use super::series_styles::SeriesStyles;
use super::spec::{Axis, Panel, Point, Scale, Series};
use super::subrow::{self, Subrow};
use super::symbol::{Symbol, SymbolShape};
use super::text_block::{TextBlock, largest};
use super::theme::{self, APART, DOT_RADIUS, NEAR, SEAM, WIDE_PANEL};

pub(super) fn draw(
    canvas: &mut Canvas,
    top: f64,
    axis: &Axis,
    measure: &Scale,
    series_label: &str,
    wanted: &[Option<(f64, f64)>],
    panels: &[Panel<Vec<Series>>],
) -> f64 {
    let (page, kind) = (canvas.page, measure.kind);
    let styles = SeriesStyles::new(canvas, panels, kind);
    let (group, pitch) = (row_plot::group(panels), theme::VALUE.line_height());
    let thickness = group as f64 * pitch;
    let rows =
        NamedRows::new(page, axis, panels::name_width(page, panels, WIDE_PANEL), |_| thickness);
    let grid = PanelGrid::beside(&rows, page.right, panels, WIDE_PANEL);

    let band = |index: usize| (*wanted.get(index)?).filter(|(a, b)| !a.is_nan() && !b.is_nan());
    let bands: Vec<_> = (0..axis.ticks.len()).filter_map(band).collect();
    let points = row_plot::points(axis, panels, kind);
    let missing = subrow::missing(canvas, points.contains(&None));
    let limits = bands.iter().flat_map(|&(low, high)| [low, high]).filter(|&end| drawable(end));
    let range =
        scale_range::extent(points.iter().flatten().flat_map(|p| [p.low, p.high]).chain(limits));
    let span = ScaleRange::exactly(
        kind,
        scale_range::with_neutral(kind, range),
        scale_range::steps_across(grid.width),
    );
    let widths = points.iter().flatten().map(|p| theme::END_LABEL.width(&span.label(p.value)));
    let room = (APART + NEAR, largest(widths) + DOT_RADIUS + NEAR);
    let row_plot =
        RowPlot::new(rows, grid, HorizontalScale::new(canvas, span, grid.width, room), true);

    let key = |name: &str| (name.to_owned(), LegendSample::Swatch(styles.dot(name)));
    let mut entries: Vec<_> = styles.named().into_iter().map(key).collect();
    let heading = if entries.is_empty() { "" } else { series_label };
    let shade = Symbol::new(SymbolShape::Band, page.colours().wanted);
    entries.extend(bands.first().map(|_| (canvas.say("Wanted"), LegendSample::Swatch(shade))));
    let top = legend::draw(canvas, top, heading, entries);

    row_plot.draw(canvas, top, axis, &measure.label, panels, |canvas, area, (row, middle), all| {
        let mut dots = Vec::new();
        for (subrow, series) in Subrow::stack(area, kind, middle, group, pitch).zip(all) {
            let Some(point) = row_plot::point(series, row, kind) else {
                subrow.label(canvas, &missing, area.x(span.low), Align::Left);
                continue;
            };
            let last = styles.place_from_last(&series.name) == 0;
            let style = if last { theme::END_LABEL } else { theme::TICK };
            label(canvas, subrow, point, &TextBlock::line(&span.label(point.value), style));
            dots.push((subrow, point, styles.dot(&series.name)));
        }
        // After the labels, or their patches of paper would show as holes in it.
        if let Some(range) = band(row) {
            shade.fill(canvas, band_rect(area, &span, range, middle, thickness + SEAM));
        }
        for (subrow, point, symbol) in dots {
            subrow.marker(canvas, point, symbol, symbol.colour);
        }
    })
}

/// On the right of the dot, unless the neutral line is in the way and there is room on the left.
fn label(canvas: &mut Canvas, subrow: Subrow, point: Point, block: &TextBlock) {
    let [low, x, high] = [point.low, point.value, point.high].map(|value| subrow.area.x(value));
    let (left, right) = (low.min(x - DOT_RADIUS), high.max(x + DOT_RADIUS));
    let room = left - NEAR - block.width() >= subrow.area.rect.left;
    if room && subrow.line_through(right, NEAR + block.width()).is_some() {
        subrow.label(canvas, block, left, Align::Right);
    } else {
        subrow.label(canvas, block, right, Align::Left);
    }
}

/// An open range runs to the end of the scale, and a single value is widened until it shows.
fn band_rect(
    area: PlotArea,
    span: &ScaleRange,
    (a, b): (f64, f64),
    middle: f64,
    height: f64,
) -> PageRect {
    let [a, b] = [a, b].map(|end| area.x(end.max(span.low).min(span.high)));
    let width = (b - a).abs().max(2.0 * SEAM);
    PageRect { left: (a + b - width) / 2.0, top: middle - height / 2.0, width, height }
}
