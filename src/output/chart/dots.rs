//! Dots with interval whiskers, against the ranges in which they should fall.

use super::glyph::{Form, Glyph};
use super::lane::Lane;
use super::panels::{self, Grid};
use super::percent::MISSING;
use super::rows::Rows;
use super::ruler::Ruler;
use super::sheet::{Align, Sheet};
use super::span::{self, Span, drawable};
use super::text::{Block, largest};
use super::theme::{self, APART, DOT_RADIUS, MARGIN, NEAR, RIGHT, SEAM};
use super::window::{Rect, Window};
use super::{Axis, Panel, Point, Scale, ScaleKind, Series, axis, colour, legend};

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    axis: &Axis,
    scale: &Scale,
    series_label: &str,
    wanted: &[Option<(f64, f64)>],
    panels: &[Panel<Vec<Series>>],
) -> f64 {
    let kind = scale.kind;
    let names = colour::distinct(colour::series_names(panels));
    let seniority = |name: &str| names.iter().rev().position(|&other| other == name).unwrap_or(0);
    let group = panels.iter().map(|panel| panel.data.len()).max().unwrap_or(1);
    let pitch = theme::VALUE.line_height();
    let thickness = group as f64 * pitch;
    let rows =
        Rows::uneven(axis, theme::PHRASE_WIDTHS[usize::from(panels.len() > 1)], |_| thickness);
    let grid = Grid::new(rows.left, panels::columns(panels.len()).min(2));

    let band = |index: usize| (*wanted.get(index)?).filter(|(a, b)| !a.is_nan() && !b.is_nan());
    let bands: Vec<_> = (0..axis.ticks.len()).filter_map(band).collect();
    let all = panels.iter().flat_map(|panel| &panel.data).flat_map(|series| &series.points);
    let points: Vec<_> = all.filter_map(|point| span::tidy(point, kind)).collect();
    let limits = bands.iter().flat_map(|&(low, high)| [low, high]).filter(|&end| drawable(end));
    let range = span::extent(points.iter().flat_map(|p| [p.low, p.high]).chain(limits));
    let span = Span::exactly(kind, span::with_neutral(kind, range), grid.width / theme::STEP_WIDTH);
    let widths = points.iter().map(|point| theme::END_LABEL.width(&span.label(point.value)));
    let ruler = Ruler::new(span, grid.width, (APART + NEAR, largest(widths) + DOT_RADIUS + NEAR));

    let named = names.iter().filter(|name| !name.is_empty());
    let mut entries: Vec<_> = named.map(|&name| (name, dot(seniority(name), kind))).collect();
    let heading = if entries.is_empty() { "" } else { series_label };
    let shade = Glyph::new(Form::Band, theme::WANTED);
    entries.extend(bands.first().map(|_| ("Wanted", shade)));
    let top = legend::draw_glyphs(sheet, top, heading, &entries);
    let top = axis::title_above(sheet, &axis.label, top, RIGHT);

    let bottom = grid.fill(sheet, top, panels, grid.width, |sheet, slot, all| {
        let window = ruler.window(slot.left, slot.top + ruler.headroom(), rows.height());
        let rect = window.rect;
        if slot.column == 0 {
            rows.write_names(sheet, rect.top);
        }
        ruler.gridlines(sheet, window);
        rows.part(sheet, rect.top, if slot.column == 0 { MARGIN } else { rect.left }, rect.right());
        for (index, middle) in rows.middles(rect.top) {
            let mut dots = Vec::new();
            for (lane, series) in Lane::stack(window, kind, middle, group, pitch).zip(all) {
                let Some(point) = series.points.get(index).and_then(|p| span::tidy(p, kind)) else {
                    lane.label(
                        sheet,
                        &Block::line(MISSING, theme::TICK),
                        window.x(span.low),
                        Align::Left,
                    );
                    continue;
                };
                let seniority = seniority(&series.name);
                let style = if seniority == 0 { theme::END_LABEL } else { theme::TICK };
                label(sheet, lane, point, &Block::line(&span.label(point.value), style));
                dots.push((lane, point, dot(seniority, kind)));
            }
            // After the labels, or their patches of paper would show as holes in it.
            if let Some(range) = band(index) {
                shade.fill(sheet, band_rect(window, &span, range, middle, thickness + NEAR));
            }
            for (lane, point, glyph) in dots {
                lane.marker(sheet, point, glyph, glyph.colour);
            }
        }
        ruler.ticks.write(sheet, rect.left, rect.bottom())
    });
    ruler.title(sheet, &scale.label, bottom, rows.left, RIGHT)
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

/// The last series has the colour, and those before it fade. `seniority` counts back from the last.
fn dot(seniority: usize, kind: ScaleKind) -> Glyph {
    match seniority {
        0 => Glyph::new(Form::Dot, colour::lone(kind)),
        1 => Glyph::new(Form::Dot, theme::GREY),
        2 => Glyph::new(Form::Dot, theme::GREY).hollow(true),
        _ => Glyph::new(Form::Diamond, colour::palette(seniority - 3)),
    }
}

/// An open range runs to the end of the scale, and a single value is widened until it shows.
fn band_rect(window: Window, span: &Span, (a, b): (f64, f64), middle: f64, height: f64) -> Rect {
    let [a, b] = [a, b].map(|end| window.x(end.max(span.low).min(span.high)));
    let width = (b - a).abs().max(2.0 * SEAM);
    Rect { left: (a + b - width) / 2.0, top: middle - height / 2.0, width, height }
}
