//! One measure against another.

use super::ruler::Ruler;
use super::sheet::{Align, Shape, Sheet};
use super::span::{self, Span, drawable};
use super::text::Block;
use super::theme::{self, APART, MARGIN, NEAR, RIGHT};
use super::window::Window;
use super::{Point, Scale, axis, colour, upright};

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
    let height = if diagonal { theme::SQUARE_SIDE } else { theme::SCATTER_HEIGHT };
    let round = |kind, range, length: f64| {
        Span::around(kind, span::with_neutral(kind, range), length / theme::STEP_WIDTH + 1.0)
    };
    let up = round(y.kind, span::extent(ys.chain(xs().filter(|_| diagonal))), height);
    let left = MARGIN + upright::gutter(&up);
    // The square is of the scale alone, without the room for the outermost ticks' names.
    let rim = APART + NEAR;
    let width = (RIGHT - left).min(if diagonal { height + 2.0 * rim } else { f64::MAX });
    let across = if diagonal {
        Span { kind: x.kind, ..up }
    } else {
        round(x.kind, span::extent(xs()), width)
    };
    let ruler = Ruler::new(across, width, (rim, rim));

    let top = axis::title_above(sheet, &y.label, top, RIGHT)
        + ruler.headroom().max(if diagonal { rim } else { NEAR });
    let window = Window { up: (up.low, up.high), ..ruler.window(left, top, height) };
    let rect = window.rect;
    ruler.gridlines(sheet, window);
    upright::gridlines(sheet, window, &up, true);
    ruler.neutral_line(sheet, window);
    let colour = colour::lone(y.kind);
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
        let name = Block::line("equal", theme::EVEN_ODDS);
        let top = rect.top - name.height() - theme::SEAM;
        sheet.write_if_clear(&name, window.x(up.high), top, Align::Centre);
    }
    let bottom = ruler.ticks.write(sheet, left, rect.bottom());
    ruler.title(sheet, &x.label, bottom, left, rect.right())
}
