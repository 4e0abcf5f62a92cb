//! Dots with interval whiskers, against the ranges in which they should fall.

use super::glyph::{Form, Glyph};
use super::ladder::{self, Ladder};
use super::lane::{self, Lane};
use super::legend::{self, Key};
use super::liveries::Liveries;
use super::panels::{self, Grid};
use super::rows::Rows;
use super::ruler::Ruler;
use super::sheet::{Align, Sheet};
use super::span::{self, Span, drawable};
use super::text::{Block, largest};
use super::theme::{self, APART, DOT_RADIUS, NEAR, SEAM, WIDE_PANEL};
use super::window::{Rect, Window};
use super::{Axis, Panel, Point, Scale, Series};

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    axis: &Axis,
    scale: &Scale,
    series_label: &str,
    wanted: &[Option<(f64, f64)>],
    panels: &[Panel<Vec<Series>>],
) -> f64 {
    let (page, kind) = (sheet.page, scale.kind);
    let liveries = Liveries::new(sheet, panels, kind);
    let (group, pitch) = (ladder::group(panels), theme::VALUE.line_height());
    let thickness = group as f64 * pitch;
    let rows = Rows::new(page, axis, panels::name_width(page, panels, WIDE_PANEL), |_| thickness);
    let grid = Grid::beside(&rows, page.right, panels, WIDE_PANEL);

    let band = |index: usize| (*wanted.get(index)?).filter(|(a, b)| !a.is_nan() && !b.is_nan());
    let bands: Vec<_> = (0..axis.ticks.len()).filter_map(band).collect();
    let points = ladder::points(axis, panels, kind);
    let missing = lane::missing(sheet, points.contains(&None));
    let limits = bands.iter().flat_map(|&(low, high)| [low, high]).filter(|&end| drawable(end));
    let range = span::extent(points.iter().flatten().flat_map(|p| [p.low, p.high]).chain(limits));
    let span = Span::exactly(kind, span::with_neutral(kind, range), span::steps_across(grid.width));
    let widths = points.iter().flatten().map(|p| theme::END_LABEL.width(&span.label(p.value)));
    let room = (APART + NEAR, largest(widths) + DOT_RADIUS + NEAR);
    let ladder = Ladder::new(rows, grid, Ruler::new(sheet, span, grid.width, room), true);

    let key = |name: &str| (name.to_owned(), Key::Swatch(liveries.dot(name)));
    let mut entries: Vec<_> = liveries.named().into_iter().map(key).collect();
    let heading = if entries.is_empty() { "" } else { series_label };
    let shade = Glyph::new(Form::Band, page.inks().wanted);
    entries.extend(bands.first().map(|_| (sheet.say("Wanted"), Key::Swatch(shade))));
    let top = legend::draw(sheet, top, heading, entries);

    ladder.draw(sheet, top, axis, &scale.label, panels, |sheet, window, (row, middle), all| {
        let mut dots = Vec::new();
        for (lane, series) in Lane::stack(window, kind, middle, group, pitch).zip(all) {
            let Some(point) = ladder::point(series, row, kind) else {
                lane.label(sheet, &missing, window.x(span.low), Align::Left);
                continue;
            };
            let last = liveries.seniority(&series.name) == 0;
            let style = if last { theme::END_LABEL } else { theme::TICK };
            label(sheet, lane, point, &Block::line(&span.label(point.value), style));
            dots.push((lane, point, liveries.dot(&series.name)));
        }
        // After the labels, or their patches of paper would show as holes in it.
        if let Some(range) = band(row) {
            shade.fill(sheet, band_rect(window, &span, range, middle, thickness + SEAM));
        }
        for (lane, point, glyph) in dots {
            lane.marker(sheet, point, glyph, glyph.colour);
        }
    })
}

/// On the right of the dot, unless the neutral line is in the way and there is room on the left.
fn label(sheet: &mut Sheet, lane: Lane, point: Point, block: &Block) {
    let [low, x, high] = [point.low, point.value, point.high].map(|value| lane.window.x(value));
    let (left, right) = (low.min(x - DOT_RADIUS), high.max(x + DOT_RADIUS));
    let room = left - NEAR - block.width() >= lane.window.rect.left;
    if room && lane.line_through(right, NEAR + block.width()).is_some() {
        lane.label(sheet, block, left, Align::Right);
    } else {
        lane.label(sheet, block, right, Align::Left);
    }
}

/// An open range runs to the end of the scale, and a single value is widened until it shows.
fn band_rect(window: Window, span: &Span, (a, b): (f64, f64), middle: f64, height: f64) -> Rect {
    let [a, b] = [a, b].map(|end| window.x(end.max(span.low).min(span.high)));
    let width = (b - a).abs().max(2.0 * SEAM);
    Rect { left: (a + b - width) / 2.0, top: middle - height / 2.0, width, height }
}
