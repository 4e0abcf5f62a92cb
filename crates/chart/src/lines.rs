//! Lines with interval bands.

use super::axis::{self, PlacedTick};
use super::canvas::Canvas;
use super::end_labels::{EndLabels, LineEnd};
use super::legend::{self, LegendSample};
use super::panels::{self, PanelGrid};
use super::plot_area::{PageRect, PlotArea};
use super::scale_range::{self, ScaleRange};
use super::series_line::SeriesLine;
use super::series_styles::SeriesStyles;
use super::spec::{Axis, Panel, Scale, ScaleKind, Series};
use super::text_block::{TextBlock, largest};
use super::theme::{self, APART, NARROW_PANEL, NEAR};
use super::tick_labels::TickLabels;
use super::{columns, row_plot, vertical_scale};

/// How a plot departs from the usual, when it is one of a pair.
#[derive(Clone, Copy)]
pub(super) struct LineOptions {
    /// Columns stand in place of the lines.
    pub columns: bool,
    /// It is lower and starts at zero, and its lines end too close together to be named there.
    pub short: bool,
    /// Lines that can't be named at their ends get a legend.
    pub legend: bool,
}

pub(super) const ALONE: LineOptions = LineOptions { columns: false, short: false, legend: true };

pub(super) fn draw(
    canvas: &mut Canvas,
    top: f64,
    x: &Axis,
    y: &Scale,
    series_label: &str,
    panels: &[Panel<Vec<Series>>],
    options: LineOptions,
) -> f64 {
    let (page, stops) = (canvas.page, axis::stops(x));
    let styles = SeriesStyles::new(canvas, panels, y.kind);
    let numeric = axis::positions(x).is_some();
    let least = if numeric { panels::least_width(page, panels) } else { NARROW_PANEL };
    let across =
        PanelGrid::new(page.left + vertical_scale::USUAL_GUTTER, page.right, panels, least);
    let height = panels::height(across.width) * if options.short { 0.62 } else { 1.0 };
    let height = height.max(theme::THUMBNAIL);
    let points = row_plot::points(x, panels, y.kind);
    let ends = points.iter().flatten().flat_map(|point| [point.low, point.high]);
    let span = vertical_scale::span(y.kind, ends.chain(options.short.then_some(0.0)), height);
    let left = page.left + vertical_scale::gutter(&span);
    let grid = PanelGrid::of_columns(left, page.right, across.columns);

    // Small panels leave no room for names, and series that share a name can't be told apart by it.
    let names = styles.named();
    let direct =
        grid.width >= theme::WIDE_PANEL && row_plot::group(panels) <= names.len() && !options.short;
    let line_styles: Vec<_> = names.iter().map(|&name| (name, styles.line_style(name))).collect();
    // A lone panel may grow to hold them.
    let most_height = if panels.len() == 1 { height.max(theme::TALLEST_PANEL) } else { height };
    // A name in the margin says little of a line that stops far short of it.
    let reaches_margin = |series: &Series| {
        let is_drawn = |stop: &PlacedTick| {
            series.points.get(stop.index).is_some_and(|own| scale_range::drawable(own.value))
        };
        stops.last().is_some_and(is_drawn) || !stops.iter().any(is_drawn)
    };
    let direct = direct && panels.iter().flat_map(|panel| &panel.data).all(reaches_margin);
    let end_labels =
        EndLabels::fit(series_label, &line_styles, grid.width, most_height).filter(|_| direct);
    let (ceiling, name_room, height) = match &end_labels {
        Some(labels) => (top, labels.width(), height.max(labels.height)),
        None => {
            let key = |name, line_style| match options.columns {
                true => LegendSample::Swatch(styles.bar(name)),
                false => LegendSample::Stroke(line_style),
            };
            let keys = line_styles.iter().map(|&(name, line_style)| (name, key(name, line_style)));
            (legend::draw(canvas, top, series_label, keys.filter(|_| options.legend)), 0.0, height)
        }
    };
    let width = grid.width - name_room;
    let title_right = if end_labels.is_some() { left + width } else { page.right };
    let top = axis::title_above(canvas, &y.label, ceiling, title_right);

    let across = padded_range(&stops, width, options.short);
    let up = (span.low, span.high);
    let window_at =
        |left, top| PlotArea { rect: PageRect { left, top, width, height }, across, up };
    let places: Vec<_> = stops.iter().map(|stop| window_at(0.0, 0.0).x(stop.value)).collect();
    let ticks = TickLabels::fit(canvas, &stops, &places, width, numeric, theme::TICK);
    let pitch = places.windows(2).map(|pair| pair[1] - pair[0]).fold(width, f64::min);
    let headroom = if options.columns { columns::headroom() } else { NEAR };

    // Plain dots would break up the dashes by which lines are told apart.
    let dashed = line_styles
        .iter()
        .any(|(_, line_style)| line_style.badge.is_none() && !line_style.dashes.is_empty());
    let sparse = pitch >= theme::MARKER_SPACING && !dashed;

    let mut named = false;
    let bottom = grid.fill(canvas, top, panels, width, |canvas, slot, all| {
        let area = window_at(slot.left, slot.top + headroom);
        let rect = area.rect;
        vertical_scale::gridlines(canvas, area, &span, slot.column == 0);
        ticks.mark(canvas, rect.left, rect.bottom());
        let series_lines: Vec<_> = all
            .iter()
            .map(|s| SeriesLine::new(s, &stops, y.kind, styles.line_style(&s.name)))
            .collect();
        if options.columns {
            for (series, series_line) in all.iter().zip(&series_lines) {
                columns::draw(canvas, area, series_line, pitch, styles.bar(&series.name));
            }
        } else {
            // All the bands go down first, so that none veils a line.
            series_lines.iter().for_each(|series_line| series_line.band(canvas, area));
            for (rank, series_line) in series_lines.iter().enumerate() {
                series_line.line(canvas, area, sparse, rank);
            }
        }
        let free = |place| !series_lines.iter().any(|series_line| series_line.enters(area, place));
        named = named || slot.row == 0 && vertical_scale::name_even_odds(canvas, area, &span, free);
        if let Some(labels) = &end_labels {
            let ends = all.iter().zip(&series_lines).filter_map(|(series, series_line)| {
                Some(LineEnd {
                    name: &series.name,
                    at: series_line.end(area)?,
                    line_style: series_line.line_style,
                })
            });
            // One heading is enough, at the top right, where it crowds no panel's title.
            let headed = slot.row == 0 && slot.column + 1 == grid.columns;
            labels.write(canvas, rect, ends.collect(), headed.then_some(ceiling));
        }
        ticks.write(canvas, rect.left, rect.bottom())
    });
    if !named {
        explain_even_odds(canvas, &span);
    }
    axis::title_below(canvas, &x.label, bottom, left, page.right - name_room)
}

/// For a plot of scores that has no place to name them.
pub(super) fn explain_even_odds(canvas: &mut Canvas, span: &ScaleRange) {
    match span.kind {
        ScaleKind::Score if span.low > scale_range::EVEN => {
            canvas.remark("Even odds lie below this scale.")
        }
        ScaleKind::Score if span.high < scale_range::EVEN => {
            canvas.remark("Even odds lie above this scale.")
        }
        ScaleKind::Score => canvas.remark("Even odds are marked at 50%."),
        _ => {}
    }
}

/// The range of x, with room at both ends for half a name, or for half a column.
fn padded_range(stops: &[PlacedTick], width: f64, columns: bool) -> (f64, f64) {
    let (first, last) = scale_range::extent(stops.iter().map(|stop| stop.value));
    let size = first.abs().max(last.abs());
    if last - first <= size * 1e-12 {
        return (first - size.max(1.0), last + size.max(1.0));
    }
    let outermost = [stops.first(), stops.last()].into_iter().flatten();
    let name = largest(outermost.map(|stop| TextBlock::line(stop.name, theme::TICK).width()));
    let slot = width / stops.len() as f64;
    let pad = (if columns { slot } else { name.min(slot) } / 2.0).max(APART);
    let extra = (last - first) * pad / (width - 2.0 * pad);
    (first - extra, last + extra)
}
