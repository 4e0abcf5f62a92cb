//! Lines with interval bands.

use super::axis::{self, Stop};
use super::end_labels::{End, EndLabels};
use super::legend::{self, Key};
use super::liveries::Liveries;
use super::panels::{self, Grid};
use super::sheet::Sheet;
use super::span::{self, Span};
use super::text::{Block, largest};
use super::theme::{self, APART, NARROW_PANEL, NEAR};
use super::tick_labels::TickLabels;
use super::track::Track;
use super::window::{Rect, Window};
use super::{Axis, Panel, Scale, ScaleKind, Series, columns, ladder, upright};

/// How a plot departs from the usual, when it is one of a pair.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// Columns stand in place of the lines.
    pub columns: bool,
    /// It is lower and starts at zero, and its lines end too close together to be named there.
    pub squat: bool,
    /// Lines that can't be named at their ends get a legend.
    pub legend: bool,
}

pub(super) const ALONE: Manner = Manner { columns: false, squat: false, legend: true };

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    x: &Axis,
    y: &Scale,
    series_label: &str,
    panels: &[Panel<Vec<Series>>],
    manner: Manner,
) -> f64 {
    let (page, stops) = (sheet.page, axis::stops(x));
    let liveries = Liveries::new(sheet, panels, y.kind);
    let numeric = axis::positions(x).is_some();
    let least = if numeric { panels::least_width(page, panels) } else { NARROW_PANEL };
    let across = Grid::new(page.left + upright::USUAL_GUTTER, page.right, panels, least);
    let height = panels::height(across.width) * if manner.squat { 0.62 } else { 1.0 };
    let height = height.max(theme::THUMBNAIL);
    let points = ladder::points(x, panels, y.kind);
    let ends = points.iter().flatten().flat_map(|point| [point.low, point.high]);
    let span = upright::span(y.kind, ends.chain(manner.squat.then_some(0.0)), height);
    let left = page.left + upright::gutter(&span);
    let grid = Grid::of_columns(left, page.right, across.columns);

    // Small panels leave no room for names, and series that share a name can't be told apart by it.
    let names = liveries.named();
    let direct =
        grid.width >= theme::WIDE_PANEL && ladder::group(panels) <= names.len() && !manner.squat;
    let pens: Vec<_> = names.iter().map(|&name| (name, liveries.pen(name))).collect();
    // A lone panel may grow to hold them.
    let most_height = if panels.len() == 1 { height.max(theme::TALLEST_PANEL) } else { height };
    // A name in the margin says little of a line that stops far short of it.
    let reaches_margin = |series: &Series| {
        let is_drawn = |stop: &Stop| {
            series.points.get(stop.index).is_some_and(|own| span::drawable(own.value))
        };
        stops.last().is_some_and(is_drawn) || !stops.iter().any(is_drawn)
    };
    let direct = direct && panels.iter().flat_map(|panel| &panel.data).all(reaches_margin);
    let end_labels =
        EndLabels::fit(series_label, &pens, grid.width, most_height).filter(|_| direct);
    let (ceiling, name_room, height) = match &end_labels {
        Some(labels) => (top, labels.width(), height.max(labels.height)),
        None => {
            let key = |name, pen| match manner.columns {
                true => Key::Swatch(liveries.bar(name)),
                false => Key::Stroke(pen),
            };
            let keys = pens.iter().map(|&(name, pen)| (name, key(name, pen)));
            (legend::draw(sheet, top, series_label, keys.filter(|_| manner.legend)), 0.0, height)
        }
    };
    let width = grid.width - name_room;
    let title_right = if end_labels.is_some() { left + width } else { page.right };
    let top = axis::title_above(sheet, &y.label, ceiling, title_right);

    let across = padded_range(&stops, width, manner.squat);
    let up = (span.low, span.high);
    let window_at = |left, top| Window { rect: Rect { left, top, width, height }, across, up };
    let places: Vec<_> = stops.iter().map(|stop| window_at(0.0, 0.0).x(stop.value)).collect();
    let ticks = TickLabels::fit(sheet, &stops, &places, width, numeric, theme::TICK);
    let pitch = places.windows(2).map(|pair| pair[1] - pair[0]).fold(width, f64::min);
    let headroom = if manner.columns { columns::headroom() } else { NEAR };

    // Plain dots would break up the dashes by which lines are told apart.
    let dashed = pens.iter().any(|(_, pen)| pen.badge.is_none() && !pen.dashes.is_empty());
    let sparse = pitch >= theme::MARKER_SPACING && !dashed;

    let mut named = false;
    let bottom = grid.fill(sheet, top, panels, width, |sheet, slot, all| {
        let window = window_at(slot.left, slot.top + headroom);
        let rect = window.rect;
        upright::gridlines(sheet, window, &span, slot.column == 0);
        ticks.mark(sheet, rect.left, rect.bottom());
        let tracks: Vec<_> =
            all.iter().map(|s| Track::new(s, &stops, y.kind, liveries.pen(&s.name))).collect();
        if manner.columns {
            for (series, track) in all.iter().zip(&tracks) {
                columns::draw(sheet, window, track, pitch, liveries.bar(&series.name));
            }
        } else {
            // All the bands go down first, so that none veils a line.
            tracks.iter().for_each(|track| track.band(sheet, window));
            for (rank, track) in tracks.iter().enumerate() {
                track.line(sheet, window, sparse, rank);
            }
        }
        let free = |place| !tracks.iter().any(|track| track.enters(window, place));
        named = named || slot.row == 0 && upright::name_even_odds(sheet, window, &span, free);
        if let Some(labels) = &end_labels {
            let ends = all.iter().zip(&tracks).filter_map(|(series, track)| {
                Some(End { name: &series.name, at: track.end(window)?, pen: track.pen })
            });
            // One heading is enough, at the top right, where it crowds no panel's title.
            let headed = slot.row == 0 && slot.column + 1 == grid.columns;
            labels.write(sheet, rect, ends.collect(), headed.then_some(ceiling));
        }
        ticks.write(sheet, rect.left, rect.bottom())
    });
    if !named {
        explain_even_odds(sheet, &span);
    }
    axis::title_below(sheet, &x.label, bottom, left, page.right - name_room)
}

/// For a plot of scores that has no place to name them.
pub(super) fn explain_even_odds(sheet: &mut Sheet, span: &Span) {
    match span.kind {
        ScaleKind::Score if span.low > span::EVEN => {
            sheet.remark("Even odds lie below this scale.")
        }
        ScaleKind::Score if span.high < span::EVEN => {
            sheet.remark("Even odds lie above this scale.")
        }
        ScaleKind::Score => sheet.remark("Even odds are marked at 50%."),
        _ => {}
    }
}

/// The range of x, with room at both ends for half a name, or for half a column.
fn padded_range(stops: &[Stop], width: f64, columns: bool) -> (f64, f64) {
    let (first, last) = span::extent(stops.iter().map(|stop| stop.value));
    let size = first.abs().max(last.abs());
    if last - first <= size * 1e-12 {
        return (first - size.max(1.0), last + size.max(1.0));
    }
    let outermost = [stops.first(), stops.last()].into_iter().flatten();
    let name = largest(outermost.map(|stop| Block::line(stop.name, theme::TICK).width()));
    let slot = width / stops.len() as f64;
    let pad = (if columns { slot } else { name.min(slot) } / 2.0).max(APART);
    let extra = (last - first) * pad / (width - 2.0 * pad);
    (first - extra, last + extra)
}
