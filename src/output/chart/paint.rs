//! Painting a sheet as SVG, with plotters.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::sheet::{Align, Label, Mark, Shape, Sheet};
use super::window::{FINENESS, Rect, Window, canvas_units};
use super::{DrawError, font, theme, web_font};

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// Plotters divides font sizes by this.
const FONT_SHRINK: f64 = 1.24;
/// Plotters puts the baseline this many ems below a top anchor. Its other anchors depend on the
/// viewer's font.
const ANCHOR_DROP: f64 = 0.76;

pub(super) fn paint(sheet: &Sheet) -> Result<String, DrawError> {
    let page = Rect { left: 0.0, top: 0.0, width: sheet.page.width, height: sheet.height };
    let size = (canvas_units(page.width) as u32, canvas_units(page.height) as u32);
    let whole = Window::level(page, (0.0, page.width));
    let mut body = layer(size, |canvas| canvas.fill(&theme::PAPER).map_err(DrawError::new))?;
    // Plotters would draw each dash as a line of its own, so the group is dashed instead.
    for marks in sheet.marks.chunk_by(|a, b| dashes(a) == dashes(b)) {
        let painted = layer(size, |canvas| {
            marks.iter().try_for_each(|mark| paint_mark(canvas, mark, mark.window.unwrap_or(whole)))
        })?;
        let lengths = dashes(&marks[0]).iter().map(|&length| canvas_units(length).to_string());
        body += &match lengths.collect::<Vec<_>>().join(" ").as_str() {
            "" => painted,
            lengths => format!("<g stroke-dasharray=\"{lengths}\">\n{painted}</g>\n"),
        };
    }
    body += &layer(size, |canvas| sheet.labels.iter().try_for_each(|l| paint_label(canvas, l)))?;

    let title = quick_xml::escape::partial_escape(&sheet.title);
    let (width, height) = sheet.size_mm();
    let [width, height] = [width, height].map(|mm| (mm * 1000.0).round() / 1000.0);
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
         viewBox=\"0 0 {} {}\" role=\"img\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n{body}</svg>\n",
        size.0,
        size.1,
        web_font::rules(sheet)?
    ))
}

/// The elements that plotters paints, without its outer tags, which can't take a size or a title.
fn layer(
    size: (u32, u32),
    paint: impl FnOnce(&Canvas) -> Result<(), DrawError>,
) -> Result<String, DrawError> {
    let mut painted = String::new();
    {
        let canvas = SVGBackend::with_string(&mut painted, size).into_drawing_area();
        paint(&canvas)?;
        canvas.present().map_err(DrawError::new)?;
    }
    let inner = painted.split_once(">\n").and_then(|(_, rest)| rest.strip_suffix("</svg>\n"));
    // Quotes in a chart's words are escaped, so this finds only the needless attribute.
    let terse = inner.map(|inner| inner.replace(" opacity=\"1\"", ""));
    terse.ok_or_else(|| DrawError::new("nothing was painted"))
}

fn dashes(mark: &Mark) -> &[f64] {
    if let Shape::Dashed(_, _, dashes) = mark.shape { dashes } else { &[] }
}

fn paint_mark(canvas: &Canvas, mark: &Mark, window: Window) -> Result<(), DrawError> {
    let area = canvas.apply_coord_spec(window.coordinates());
    let colour = mark.colour.mix(mark.shape.opacity());
    match &mark.shape {
        Shape::Line(points, width) | Shape::Dashed(points, width, _) => {
            let stroke = colour.stroke_width(canvas_units(*width) as u32);
            area.draw(&PathElement::new(points.as_slice(), stroke))
        }
        Shape::Box(from, to) => area.draw(&Rectangle::new([*from, *to], colour.filled())),
        Shape::Band(points) | Shape::Solid(points) => {
            area.draw(&Polygon::new(points.as_slice(), colour.filled()))
        }
        Shape::Disc { at, radius, .. } => {
            area.draw(&Circle::new(*at, canvas_units(*radius), colour.filled()))
        }
    }
    .map_err(DrawError::new)
}

fn paint_label(canvas: &Canvas, label: &Label) -> Result<(), DrawError> {
    let Label { text, style, rect, align } = label;
    let drop = style.baseline() - ANCHOR_DROP * style.size;
    // Anchoring text at its aligned edge keeps it aligned in a fallback font.
    let (x, y, anchor, turn) = match align {
        Align::Left => (rect.left, rect.top + drop, HPos::Left, FontTransform::None),
        Align::Centre => {
            (rect.left + rect.width / 2.0, rect.top + drop, HPos::Center, FontTransform::None)
        }
        Align::Right => (rect.right(), rect.top + drop, HPos::Right, FontTransform::None),
        Align::Upright => (rect.left + drop, rect.top, HPos::Right, FontTransform::Rotate270),
    };
    let weight = if style.bold { FontStyle::Bold } else { FontStyle::Normal };
    let size = style.size * FINENESS * FONT_SHRINK;
    let font = FontDesc::new(FontFamily::Name(font::FAMILY), size, weight).transform(turn);
    let look = font.color(&style.colour).pos(Pos::new(anchor, VPos::Top));
    let at = (canvas_units(x), canvas_units(y));
    canvas.draw(&Text::new(text.as_str(), at, look)).map_err(DrawError::new)
}
