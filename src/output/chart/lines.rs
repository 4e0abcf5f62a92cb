//! Lines with interval bands.

use super::axis::{self, Stop};
use super::colour::SeriesColours;
use super::end_labels::{End, EndLabels};
use super::panels::{self, Grid};
use super::sheet::Sheet;
use super::text::{Block, largest};
use super::theme::{self, APART, MARGIN, NEAR, RIGHT};
use super::tick_labels::TickLabels;
use super::track::Track;
use super::window::{Rect, Window};
use super::{Axis, Panel, Scale, Series, legend, span, upright};

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    x: &Axis,
    y: &Scale,
    series_label: &str,
    panels: &[Panel<Vec<Series>>],
) -> f64 {
    let stops = axis::stops(x);
    let colours = SeriesColours::new(panels, y.kind);
    let columns = panels::columns(panels.len());
    let height = theme::LINE_PANEL_HEIGHTS[columns - 1];
    let points = panels.iter().flat_map(|panel| &panel.data).flat_map(|series| &series.points);
    let ends = points.filter_map(|point| span::tidy(point, y.kind)).flat_map(|p| [p.low, p.high]);
    let span = upright::span(y.kind, ends, height);
    let left = MARGIN + upright::gutter(&span);
    let grid = Grid::new(left, columns);

    // Three across leave no room for names, and series that share a name can't be told apart by it.
    let names: Vec<_> = colours.named().into_iter().map(|(name, _)| name).collect();
    let direct = columns < 3 && panels.iter().all(|panel| panel.data.len() <= names.len());
    let end_labels = EndLabels::fit(series_label, &names, grid.width, height).filter(|_| direct);
    let (ceiling, name_room) = match &end_labels {
        Some(labels) => (top, labels.width()),
        None => (legend::draw(sheet, top, series_label, &colours.named()), 0.0),
    };
    let width = grid.width - name_room;
    let title_right = if end_labels.is_some() { left + width } else { RIGHT };
    let top = axis::title_above(sheet, &y.label, ceiling, title_right);

    let across = padded_range(&stops, width);
    let window_at = |left, top| Window {
        rect: Rect { left, top, width, height },
        across,
        up: (span.low, span.high),
    };
    let places: Vec<_> = stops.iter().map(|stop| window_at(0.0, 0.0).x(stop.value)).collect();
    let ticks = TickLabels::fit(&stops, &places, width, axis::positions(x).is_some(), theme::TICK);
    let sparse = stops.len() as f64 * theme::MARKER_SPACING <= width;

    let bottom = grid.fill(sheet, top, panels, width, |sheet, slot, all| {
        let window = window_at(slot.left, slot.top + NEAR);
        let rect = window.rect;
        upright::gridlines(sheet, window, &span, slot.column == 0);
        ticks.mark(sheet, rect.left, rect.bottom());
        let tracks: Vec<_> =
            all.iter().map(|s| Track::new(s, &stops, y.kind, colours.of(&s.name))).collect();
        // All the bands go down first, so that none veils a line.
        for track in &tracks {
            track.band(sheet, window);
        }
        for track in &tracks {
            track.line(sheet, window, sparse && all.len() <= theme::PALETTE.len());
        }
        if let Some(labels) = &end_labels {
            let ends = all.iter().zip(&tracks).filter_map(|(series, track)| {
                Some(End { name: &series.name, at: track.end(window)?, colour: track.colour })
            });
            // One heading is enough, at the top right, where it crowds no panel's title.
            let headed = slot.row == 0 && slot.column + 1 == columns;
            labels.write(sheet, rect, ends.collect(), headed.then_some(ceiling));
        }
        ticks.write(sheet, rect.left, rect.bottom())
    });
    axis::title_below(sheet, &x.label, bottom, left, RIGHT - name_room)
}

/// The range of x, with room at both ends for half a name.
fn padded_range(stops: &[Stop], width: f64) -> (f64, f64) {
    let (first, last) = span::extent(stops.iter().map(|stop| stop.value));
    let size = first.abs().max(last.abs());
    if last - first <= size * 1e-12 {
        return (first - size.max(1.0), last + size.max(1.0));
    }
    let outermost = [stops.first(), stops.last()].into_iter().flatten();
    let name = largest(outermost.map(|stop| Block::line(stop.name, theme::TICK).width()));
    let pad = (name.min(width / stops.len() as f64) / 2.0).max(APART);
    let extra = (last - first) * pad / (width - 2.0 * pad);
    (first - extra, last + extra)
}
