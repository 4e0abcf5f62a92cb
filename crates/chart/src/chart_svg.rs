//! A chart's canvas as SVG.

use super::canvas::{Align, Canvas, Label, Mark, MarkShape, Xy};
use super::svg::{Anchor, Svg, rounded};
use super::theme;

pub(super) fn write(canvas: &Canvas) -> String {
    let (width, height) = (canvas.page.width, canvas.height);
    let mut svg = Svg::default();
    svg.add(format_args!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, theme::PAPER));
    for mark in &canvas.marks {
        svg.add(element(mark));
    }
    for label in &canvas.labels {
        write_label(&mut svg, label);
    }
    let [across, down] = <[f64; 2]>::from(canvas.size_mm()).map(|mm| (mm * 1e3).round() / 1e3);
    let attributes = format!(
        r#"width="{across}mm" height="{down}mm" stroke-linejoin="round" stroke-linecap="round""#
    );
    svg.finish((width, height), &canvas.title, &attributes)
}

fn element(mark: &Mark) -> String {
    let place = |&(x, y): &Xy| {
        let (x, y) = mark.area.map_or((x, y), |area| (area.x(x), area.y(y)));
        (rounded(x), rounded(y))
    };
    let list = |points: &[Xy]| {
        points.iter().map(place).map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
    };
    let colour = mark.colour;
    let stroke = |width| format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#);
    let fill = match mark.shape.opacity() {
        1.0 => format!(r#"fill="{colour}""#),
        opacity => format!(r#"fill="{colour}" fill-opacity="{}""#, rounded(opacity)),
    };
    match &mark.shape {
        MarkShape::Line(points, width) => {
            format!(r#"<polyline points="{}" {}/>"#, list(points), stroke(width))
        }
        MarkShape::Dashed(points, width, dashes) => {
            let (points, stroke) = (list(points), stroke(width));
            let dashes = dashes.iter().map(f64::to_string).collect::<Vec<_>>().join(" ");
            format!(r#"<polyline points="{points}" {stroke} stroke-dasharray="{dashes}"/>"#)
        }
        MarkShape::Box(from, to) => {
            let (from, to) = (place(from), place(to));
            let (x, y) = (from.0.min(to.0), from.1.min(to.1));
            let [width, height] = [to.0 - from.0, to.1 - from.1].map(|side| rounded(side.abs()));
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {fill}/>"#)
        }
        MarkShape::Band(points) | MarkShape::Solid(points) => {
            format!(r#"<polygon points="{}" {fill}/>"#, list(points))
        }
        MarkShape::Disc { at, radius, .. } => {
            let (x, y) = place(at);
            format!(r#"<circle cx="{x}" cy="{y}" r="{}" {fill}/>"#, rounded(*radius))
        }
    }
}

fn write_label(svg: &mut Svg, Label { text, style, rect, align }: &Label) {
    let baseline = rect.top + style.baseline();
    let (at, anchor) = match align {
        Align::Left => ((rect.left, baseline), Anchor::Start),
        Align::Centre => ((rect.left + rect.width / 2.0, baseline), Anchor::Middle),
        Align::Right => ((rect.right(), baseline), Anchor::End),
        Align::Upright => ((rect.left + style.baseline(), rect.top), Anchor::UprightEnd),
    };
    svg.text(text, *style, at, anchor);
}
