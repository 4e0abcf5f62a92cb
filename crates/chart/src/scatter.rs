//! One measure against another.

use super::canvas::{Align, Canvas, MarkShape};
use super::horizontal_scale::HorizontalScale;
use super::plot_area::{PageRect, PlotArea};
use super::scale_range::{self, ScaleRange, drawable};
use super::spec::{Point, Scale, ScaleKind};
use super::text_block::TextBlock;
use super::theme::{self, APART, NEAR};
use super::{axis, colour, lines, panels, vertical_scale};

/// The whiskers of any more dots would be a thicket.
const FEW: usize = 40;

pub(super) fn draw(
    canvas: &mut Canvas,
    top: f64,
    x: &Scale,
    y: &Scale,
    diagonal: bool,
    points: &[(f64, Point)],
) -> f64 {
    let placed = points.iter().filter(|(x, _)| drawable(*x));
    let points: Vec<_> =
        placed.filter_map(|(x, p)| Some((*x, scale_range::tidy(p, y.kind)?))).collect();
    let few = points.len() <= FEW;
    let xs = || points.iter().map(|(x, _)| *x);
    let ys = points.iter().flat_map(|(_, p)| if few { [p.low, p.high] } else { [p.value; 2] });
    let page = canvas.page;
    // The square is of the scale alone, without the room for the outermost ticks' names.
    let rim = APART + NEAR;
    let size = |gutter: f64| {
        let room = page.content() - gutter;
        let side = (room - 2.0 * rim).min(theme::SQUARE_SIDE.max(0.7 * room));
        if diagonal { (side + 2.0 * rim, side) } else { (room, 1.15 * panels::height(room)) }
    };
    let round = |kind, range, length: f64| {
        ScaleRange::around(
            kind,
            scale_range::with_neutral(kind, range),
            scale_range::steps_across(length) + 1.0,
        )
    };
    let range = scale_range::extent(ys.chain(xs().filter(|_| diagonal)));
    let up = round(y.kind, range, size(vertical_scale::USUAL_GUTTER).1);
    let (left, (width, height)) =
        (page.left + vertical_scale::gutter(&up), size(vertical_scale::gutter(&up)));
    let across = if diagonal {
        ScaleRange { kind: x.kind, ..up }
    } else {
        round(x.kind, scale_range::extent(xs()), width)
    };
    let scale = HorizontalScale::new(canvas, across, width, (rim, rim));

    let top = axis::title_above(canvas, &y.label, top, page.right)
        + scale.headroom().max(if diagonal { rim } else { NEAR });
    let area = PlotArea { up: (up.low, up.high), ..scale.area(left, top, height) };
    let rect = area.rect;
    scale.gridlines(canvas, area);
    vertical_scale::gridlines(canvas, area, &up, true);
    scale.neutral_line(canvas, area);
    let colour = colour::lone(page, y.kind);
    for (x, point) in points.iter().filter(|(_, point)| few && point.high > point.low) {
        let ends = vec![(*x, point.low), (*x, point.high)];
        canvas.plot(area, MarkShape::Line(ends, theme::RULE), colour::bar_tint(colour));
    }
    // The more dots, the smaller and fainter, so that crowds show as depth of colour.
    let (radius, opacity) = match points.len() {
        0..=FEW => (4.0, 0.8),
        count if count <= 250 => (3.2, 0.5),
        _ => (2.6, 0.35),
    };
    for (x, point) in &points {
        canvas.plot(area, MarkShape::Disc { at: (*x, point.value), radius, opacity }, colour);
    }
    if diagonal {
        let ends = vec![(up.low, up.low), (up.high, up.high)];
        canvas.plot(area, MarkShape::Line(ends, theme::RULE), theme::INK);
        let name = TextBlock::wrap(&canvas.say("Equal"), theme::EVEN_ODDS, width / 3.0, 1);
        let top = rect.top - name.height() - theme::SEAM;
        canvas.write_if_clear(&name, rect.right(), top, Align::Right);
    }
    let free = |place: PageRect| {
        !points.iter().any(|(x, point)| {
            let (low, high) =
                if few { (point.low, point.high) } else { (point.value, point.value) };
            let (top, bottom) = (area.y(high) - radius, area.y(low) + radius);
            place.overlaps(PageRect {
                left: area.x(*x) - radius,
                top,
                width: 2.0 * radius,
                height: bottom - top,
            })
        })
    };
    // If both scales are of scores, one name serves for both lines.
    if x.kind != ScaleKind::Score && !vertical_scale::name_even_odds(canvas, area, &up, free) {
        lines::explain_even_odds(canvas, &up);
    }
    let bottom = scale.ticks.write(canvas, left, rect.bottom());
    scale.title(canvas, &x.label, bottom, left, rect.right())
}
