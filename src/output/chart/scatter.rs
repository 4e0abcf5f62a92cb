//! One measure against another.

use super::ruler::Ruler;
use super::sheet::{Align, Shape, Sheet};
use super::span::{self, Span, drawable};
use super::text::Block;
use super::theme::{self, APART, NEAR};
use super::window::{Rect, Window};
use super::{Point, Scale, ScaleKind, axis, colour, lines, panels, upright};

/// The whiskers of any more dots would be a thicket.
const FEW: usize = 40;

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    x: &Scale,
    y: &Scale,
    diagonal: bool,
    points: &[(f64, Point)],
) -> f64 {
    let placed = points.iter().filter(|(x, _)| drawable(*x));
    let points: Vec<_> = placed.filter_map(|(x, p)| Some((*x, span::tidy(p, y.kind)?))).collect();
    let few = points.len() <= FEW;
    let xs = || points.iter().map(|(x, _)| *x);
    let ys = points.iter().flat_map(|(_, p)| if few { [p.low, p.high] } else { [p.value; 2] });
    let page = sheet.page;
    // The square is of the scale alone, without the room for the outermost ticks' names.
    let rim = APART + NEAR;
    let size = |gutter: f64| {
        let room = page.content() - gutter;
        let side = (room - 2.0 * rim).min(theme::SQUARE_SIDE.max(0.7 * room));
        if diagonal { (side + 2.0 * rim, side) } else { (room, 1.15 * panels::height(room)) }
    };
    let round = |kind, range, length: f64| {
        Span::around(kind, span::with_neutral(kind, range), span::steps_across(length) + 1.0)
    };
    let range = span::extent(ys.chain(xs().filter(|_| diagonal)));
    let up = round(y.kind, range, size(upright::USUAL_GUTTER).1);
    let (left, (width, height)) = (page.left + upright::gutter(&up), size(upright::gutter(&up)));
    let across = if diagonal {
        Span { kind: x.kind, ..up }
    } else {
        round(x.kind, span::extent(xs()), width)
    };
    let ruler = Ruler::new(sheet, across, width, (rim, rim));

    let top = axis::title_above(sheet, &y.label, top, page.right)
        + ruler.headroom().max(if diagonal { rim } else { NEAR });
    let window = Window { up: (up.low, up.high), ..ruler.window(left, top, height) };
    let rect = window.rect;
    ruler.gridlines(sheet, window);
    upright::gridlines(sheet, window, &up, true);
    ruler.neutral_line(sheet, window);
    let colour = colour::lone(page, y.kind);
    for (x, point) in points.iter().filter(|(_, point)| few && point.high > point.low) {
        let ends = vec![(*x, point.low), (*x, point.high)];
        sheet.plot(window, Shape::Line(ends, theme::RULE), colour::bar_tint(colour));
    }
    // The more dots, the smaller and fainter, so that crowds show as depth of colour.
    let (radius, opacity) = match points.len() {
        0..=FEW => (4.0, 0.8),
        count if count <= 250 => (3.2, 0.5),
        _ => (2.6, 0.35),
    };
    for (x, point) in &points {
        sheet.plot(window, Shape::Disc { at: (*x, point.value), radius, opacity }, colour);
    }
    if diagonal {
        let ends = vec![(up.low, up.low), (up.high, up.high)];
        sheet.plot(window, Shape::Line(ends, theme::RULE), theme::INK);
        let name = Block::wrap(&sheet.say("Equal"), theme::EVEN_ODDS, width / 3.0, 1);
        let top = rect.top - name.height() - theme::SEAM;
        sheet.write_if_clear(&name, rect.right(), top, Align::Right);
    }
    let free = |place: Rect| {
        !points.iter().any(|(x, point)| {
            let (low, high) =
                if few { (point.low, point.high) } else { (point.value, point.value) };
            let (top, bottom) = (window.y(high) - radius, window.y(low) + radius);
            place.overlaps(Rect {
                left: window.x(*x) - radius,
                top,
                width: 2.0 * radius,
                height: bottom - top,
            })
        })
    };
    // If both scales are of scores, one name serves for both lines.
    if x.kind != ScaleKind::Score && !upright::name_even_odds(sheet, window, &up, free) {
        lines::explain_even_odds(sheet, &up);
    }
    let bottom = ruler.ticks.write(sheet, left, rect.bottom());
    ruler.title(sheet, &x.label, bottom, left, rect.right())
}
