//! Curves, and where they meet a target.

use super::colour::{SeriesColours, legible};
use super::crossing_labels::{Crossing, CrossingLabels};
use super::end_labels::{End, EndLabels};
use super::glyph::{Form, Glyph};
use super::lane::Lane;
use super::ruler::Ruler;
use super::sheet::{Align, Sheet};
use super::span::{self, Span, drawable};
use super::text::Block;
use super::theme::{self, APART, MARGIN, NEAR, RIGHT, SECTION};
use super::track::Track;
use super::window::{Rect, Window};
use super::{Curve, Point, Scale, ScaleKind, axis, legend, percent, upright};

const HEIGHT: f64 = theme::LINE_PANEL_HEIGHTS[0];

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    x_label: &str,
    y: &Scale,
    series_label: &str,
    target: f64,
    curves: &[Curve],
) -> f64 {
    let colours = SeriesColours::of_names(curves.iter().map(|curve| curve.name.as_str()), y.kind);
    let track = |curve: &Curve| {
        let placed = curve.points.iter().filter(|(x, _)| drawable(*x));
        let points = placed.map(|(x, point)| Some((*x, span::tidy(point, y.kind)?)));
        Track::through(points, colours.of(&curve.name))
    };
    let tracks: Vec<_> = curves.iter().map(track).collect();
    let target = Some(target).filter(|&target| drawable(target));
    let crossings = target.map_or(Vec::new(), |_| crossings(curves, &colours));

    let ends = tracks.iter().flat_map(Track::points).flat_map(|(_, p)| [p.low, p.high]);
    let span = upright::span(y.kind, ends.chain(target), HEIGHT);
    let target_name = target_name(target, &span);
    let left = MARGIN + upright::gutter(&span).max(target_name.width() + NEAR);

    // Curves that share a name can't be told apart by it.
    let names: Vec<_> = colours.named().into_iter().map(|(name, _)| name).collect();
    let end_labels = EndLabels::fit(series_label, &names, RIGHT - left, HEIGHT)
        .filter(|_| curves.len() <= names.len());
    let (ceiling, right) = match &end_labels {
        Some(labels) => (top, RIGHT - labels.width()),
        None => (legend::draw(sheet, top, series_label, &colours.named()), RIGHT),
    };
    let top = axis::title_above(sheet, &y.label, ceiling, right) + NEAR;

    let ruler = ruler(curves, &crossings, right - left);
    let window_at = |top| Window { up: (span.low, span.high), ..ruler.window(left, top, HEIGHT) };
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
    for track in &tracks {
        // Markers would compete with the crossings, except on a lone curve.
        let xs: Vec<_> = track.points().map(|(x, _)| window.x(x)).collect();
        let sparse = xs.windows(2).all(|pair| pair[1] - pair[0] >= theme::MARKER_SPACING);
        track.line(sheet, window, sparse && tracks.len() == 1);
    }
    mark(sheet, lane, &crossings, &ruler.span);
    if let Some(column) = &end_labels {
        let free = |place: Rect| {
            rect.holds(place)
                && !(place.top - NEAR..place.bottom() + NEAR).contains(&lane.y)
                && !labels.cuts(window, place.widened(NEAR))
                && !tracks.iter().any(|track| track.enters(window, place))
        };
        let ends = curves.iter().zip(&tracks).filter_map(|(curve, track)| {
            Some(End { name: &curve.name, at: track.end(window)?, colour: track.colour })
        });
        // A curve that stops short is named where it stops, or else led on to the column.
        let short = |end: &End| end.at.0 < right - 2.0 * SECTION;
        let ends: Vec<_> =
            ends.filter(|end| !(short(end) && name_in_place(sheet, end, free))).collect();
        for end in &ends {
            sheet.dashes(end.at.0 + NEAR, right - NEAR, end.at.1, end.colour);
        }
        column.write(sheet, rect, ends, Some(ceiling));
    }
    let bottom = ruler.ticks.write(sheet, left, rect.bottom());
    ruler.title(sheet, x_label, bottom, left, right)
}

/// Names a curve at its own end, if a place there is `free`, and says whether it did.
fn name_in_place(sheet: &mut Sheet, end: &End, free: impl Fn(Rect) -> bool) -> bool {
    let block = Block::line(end.name, theme::END_LABEL.coloured(legible(end.colour)));
    let ((x, y), width, height) = (end.at, block.width(), block.height());
    let places =
        [(x + NEAR, y - height / 2.0), (x - width, y - NEAR - height), (x - width, y + NEAR)];
    places.into_iter().any(|(left, top)| {
        free(Rect { left, top, width, height })
            && sheet.write_if_clear(&block, left, top, Align::Left)
    })
}

/// Those of all the curves, from left to right.
fn crossings<'a>(curves: &'a [Curve], colours: &SeriesColours) -> Vec<Crossing<'a>> {
    let mut all = Vec::new();
    for curve in curves {
        let colour = colours.of(&curve.name);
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
        format!(
            "target {}",
            if share { percent(target, tenths.into()) } else { span.label(target) }
        )
    });
    Block::line(&name.unwrap_or_default(), theme::VALUE)
}

fn ruler(curves: &[Curve], crossings: &[Crossing], width: f64) -> Ruler {
    let xs = || curves.iter().flat_map(|curve| &curve.points).map(|p| p.0).filter(|&x| drawable(x));
    let range = span::extent(xs().chain(crossings.iter().map(|crossing| crossing.at.value)));
    let span = Span::exactly(ScaleKind::Number, range, width / theme::STEP_WIDTH);
    let whole = xs().all(|x| x.fract() == 0.0);
    Ruler::new(if whole { span.whole() } else { span }, width, (APART, APART))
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
