//! Painting a sheet as SVG, with plotters.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::sheet::{Align, Label, Mark, Shape, Sheet};
use super::window::{FINENESS, Rect, Window, canvas_units};
use super::{DrawError, font, text, theme};

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// Plotters divides font sizes by this.
const FONT_SHRINK: f64 = 1.24;
/// Plotters puts the baseline this many ems below a top anchor. Its other anchors depend on the
/// viewer's font.
const ANCHOR_DROP: f64 = 0.76;

pub(super) fn paint(sheet: &Sheet, height: f64, title: &str) -> Result<String, DrawError> {
    let page = Rect { left: 0.0, top: 0.0, width: theme::WIDTH, height: height.ceil() };
    let size = (canvas_units(page.width) as u32, canvas_units(page.height) as u32);
    let mut painted = String::new();
    {
        let canvas = SVGBackend::with_string(&mut painted, size).into_drawing_area();
        canvas.fill(&theme::PAPER).map_err(DrawError::new)?;
        let whole = Window::level(page, (0.0, page.width));
        for mark in &sheet.marks {
            paint_mark(&canvas, mark, mark.window.unwrap_or(whole))?;
        }
        for label in &sheet.labels {
            paint_label(&canvas, label)?;
        }
        canvas.present().map_err(DrawError::new)?;
    }
    // Plotters' own opening tag gives the canvas's size, and cannot take a title.
    let (_, body) = painted.split_once('>').ok_or_else(|| DrawError::new("nothing was painted"))?;
    let title = text::clean(title).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
         viewBox=\"0 0 {} {}\" role=\"img\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
         <title>{title}</title>{body}",
        page.width, page.height, size.0, size.1
    ))
}

fn paint_mark(canvas: &Canvas, mark: &Mark, window: Window) -> Result<(), DrawError> {
    let area = canvas.apply_coord_spec(window.coordinates());
    let colour = mark.colour;
    match &mark.shape {
        Shape::Line(points, width) => {
            let stroke = colour.stroke_width(canvas_units(*width) as u32);
            area.draw(&PathElement::new(points.as_slice(), stroke))
        }
        Shape::Box(from, to) => area.draw(&Rectangle::new([*from, *to], colour.filled())),
        Shape::Band(points) => {
            area.draw(&Polygon::new(points.as_slice(), colour.mix(theme::BAND_OPACITY)))
        }
        Shape::Solid(points) => area.draw(&Polygon::new(points.as_slice(), colour.filled())),
        Shape::Disc { at, radius, opacity } => {
            area.draw(&Circle::new(*at, canvas_units(*radius), colour.mix(*opacity).filled()))
        }
        Shape::Marker(at) => {
            area.draw(&Circle::new(*at, canvas_units(theme::MARKER_RADIUS), colour.filled()))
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
