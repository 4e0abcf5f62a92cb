//! Curves, and where they meet a target.

use super::colour::legible;
use super::crossing_labels::{Crossing, CrossingLabels};
use super::end_labels::{End, EndLabels};
use super::glyph::{Form, Glyph};
use super::lane::Lane;
use super::legend::{self, Key};
use super::liveries::Liveries;
use super::ruler::Ruler;
use super::sheet::{Align, Sheet};
use super::span::{self, Span, drawable};
use super::text::Block;
use super::theme::{self, APART, NEAR, SECTION};
use super::track::Track;
use super::window::{Rect, Window};
use super::{Curve, Point, Scale, ScaleKind, axis, lines, panels, percent, upright};

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    x_label: &str,
    y: &Scale,
    series_label: &str,
    target: f64,
    curves: &[Curve],
) -> f64 {
    let page = sheet.page;
    let height = panels::height(page.content() - upright::USUAL_GUTTER);
    let liveries =
        Liveries::of_names(sheet, curves.iter().map(|curve| curve.name.as_str()), y.kind);
    let track = |curve: &Curve| {
        let placed = curve.points.iter().filter(|(x, _)| drawable(*x));
        let points = placed.map(|(x, point)| Some((*x, span::tidy(point, y.kind)?)));
        Track::through(points, liveries.pen(&curve.name))
    };
    let tracks: Vec<_> = curves.iter().map(track).collect();
    let target = Some(target).filter(|&target| drawable(target));
    let crossings = target.map_or(Vec::new(), |_| crossings(curves, &liveries));

    let ends = tracks.iter().flat_map(Track::points).flat_map(|(_, p)| [p.low, p.high]);
    let span = upright::span(y.kind, ends.chain(target), height);
    let target_name = target_name(target, &span);
    let left = page.left + upright::gutter(&span).max(target_name.width() + NEAR);

    // Curves that share a name can't be told apart by it.
    let pens: Vec<_> =
        liveries.named().into_iter().map(|name| (name, liveries.pen(name))).collect();
    let end_labels =
        EndLabels::fit(series_label, &pens, page.right - left, height.max(theme::TALLEST_PANEL))
            .filter(|_| curves.len() <= pens.len());
    let keys = pens.iter().map(|&(name, pen)| (name, Key::Stroke(pen)));
    let (ceiling, right, height) = match &end_labels {
        Some(labels) => (top, page.right - labels.width(), height.max(labels.height)),
        None => (legend::draw(sheet, top, series_label, keys), page.right, height),
    };
    let top = axis::title_above(sheet, &y.label, ceiling, right) + NEAR;

    let ruler = ruler(sheet, curves, &crossings, right - left);
    let window_at = |top| Window { up: (span.low, span.high), ..ruler.window(left, top, height) };
    let level = target.unwrap_or(span.low);
    let labels = CrossingLabels::fit(&crossings, &tracks, window_at(0.0), level);
    let window = window_at(top + labels.headroom());
    let rect = window.rect;
    let lane = Lane { window, kind: ScaleKind::Number, y: window.y(level) };

    sheet.write_at(&target_name, left - NEAR, lane.y, Align::Right);
    upright::gridlines(sheet, window, &span, true);
    ruler.ticks.mark(sheet, left, rect.bottom());
    tracks.iter().for_each(|track| track.band(sheet, window));
    if target.is_some() {
        sheet.rule((left, lane.y), (right, lane.y), theme::RULE, theme::INK);
    }
    labels.write(sheet, window);
    for (rank, track) in tracks.iter().enumerate() {
        // Markers would compete with the crossings, except on a lone curve.
        let xs: Vec<_> = track.points().map(|(x, _)| window.x(x)).collect();
        let sparse = xs.windows(2).all(|pair| pair[1] - pair[0] >= theme::MARKER_SPACING);
        track.line(sheet, window, sparse && tracks.len() == 1, rank);
    }
    mark(sheet, lane, &crossings, &ruler.span);
    let clear = |place: Rect| {
        !labels.cuts(window, place)
            && !tracks.iter().any(|track| track.enters(window, place))
            && !crossings
                .iter()
                .any(|c| place.left < window.x(c.at.high) && window.x(c.at.low) < place.right())
    };
    if !target_name.lines.is_empty() && !upright::name_level(sheet, window, level, "Target", clear)
    {
        sheet.remark("The black line is the target.");
    }
    if !upright::name_even_odds(sheet, window, &span, clear) {
        lines::explain_even_odds(sheet, &span);
    }
    if let Some(column) = &end_labels {
        let free = |place: Rect| {
            rect.holds(place)
                && !(place.top - NEAR..place.bottom() + NEAR).contains(&lane.y)
                && !labels.cuts(window, place.widened(NEAR))
                && !tracks.iter().any(|track| track.enters(window, place))
        };
        let ends = curves.iter().zip(&tracks).filter_map(|(curve, track)| {
            Some(End { name: &curve.name, at: track.end(window)?, pen: track.pen })
        });
        // A curve that stops short is named where it stops, or else led on to the column.
        let short = |end: &End| end.at.0 < right - 2.0 * SECTION;
        let ends: Vec<_> =
            ends.filter(|end| !(short(end) && name_in_place(sheet, end, free))).collect();
        for end in &ends {
            sheet.dashes(end.at.0 + NEAR, right - NEAR, end.at.1, end.pen.colour);
        }
        column.write(sheet, rect, ends, Some(ceiling));
    }
    let bottom = ruler.ticks.write(sheet, left, rect.bottom());
    ruler.title(sheet, x_label, bottom, left, right)
}

/// Names a curve at its own end, if a place there is `free`, and says whether it did.
fn name_in_place(sheet: &mut Sheet, end: &End, free: impl Fn(Rect) -> bool) -> bool {
    let block = Block::line(end.name, theme::END_LABEL.coloured(legible(end.pen.colour)));
    let ((x, y), width, height) = (end.at, block.width(), block.height());
    let places =
        [(x + NEAR, y - height / 2.0), (x - width, y - NEAR - height), (x - width, y + NEAR)];
    places.into_iter().any(|(left, top)| {
        free(Rect { left, top, width, height })
            && sheet.write_if_clear(&block, left, top, Align::Left)
    })
}

/// Those of all the curves, from left to right.
fn crossings<'a>(curves: &'a [Curve], liveries: &Liveries) -> Vec<Crossing<'a>> {
    let mut all = Vec::new();
    for curve in curves {
        let colour = liveries.pen(&curve.name).colour;
        all.extend(curve.crossings.iter().filter_map(|(at, name)| {
            Some(Crossing { at: span::tidy(at, ScaleKind::Number)?, name, colour })
        }));
    }
    all.sort_by(|a, b| a.at.value.total_cmp(&b.at.value));
    all
}

/// Even odds need no name here, since the scale gives them one.
fn target_name(target: Option<f64>, span: &Span) -> Block {
    let name = target.filter(|&target| !span.is_even_odds(target)).map(|target| {
        let share = matches!(span.kind, ScaleKind::Score | ScaleKind::Share) && target.abs() <= 1.0;
        // The target was chosen, not measured, so it is written as it was given.
        let tenths = (target * 1000.0).round() % 10.0 != 0.0;
        if share { percent(target, tenths.into()) } else { span.label(target) }
    });
    Block::line(&name.unwrap_or_default(), theme::VALUE)
}

fn ruler(sheet: &mut Sheet, curves: &[Curve], crossings: &[Crossing], width: f64) -> Ruler {
    let xs = || curves.iter().flat_map(|curve| &curve.points).map(|p| p.0).filter(|&x| drawable(x));
    let range = span::extent(xs().chain(crossings.iter().map(|crossing| crossing.at.value)));
    let span = Span::exactly(ScaleKind::Number, range, span::steps_across(width));
    let whole = xs().all(|x| x.fract() == 0.0);
    Ruler::new(sheet, if whole { span.whole() } else { span }, width, (APART, APART))
}

fn mark(sheet: &mut Sheet, lane: Lane, crossings: &[Crossing], across: &Span) {
    for &Crossing { at, colour, .. } in crossings {
        // An interval that outruns the curves is cut off with them.
        let at = Point { low: at.low.max(across.low), high: at.high.min(across.high), ..at };
        let [from, to] = [at.low, at.high].map(|x| (lane.window.x(x), lane.y));
        sheet.rule(from, to, theme::LINE, colour);
        lane.whisker(sheet, at, colour);
    }
    for crossing in crossings {
        let ring = Glyph::new(Form::Dot, crossing.colour).hollow(true);
        ring.put(sheet, (lane.window.x(crossing.at.value), lane.y));
    }
}
