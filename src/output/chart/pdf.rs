//! Writing a sheet as a PDF of one page.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};
use plotters::style::RGBColor;

use super::page::POINTS_PER_MM;
use super::sheet::{Mark, Shape, Sheet, Xy};
use super::subset::{Subset, deflate};
use super::{DrawError, pdf_text, theme};

/// Readers need not open a page with a longer side, in points.
const LONGEST_SIDE: f32 = 14_400.0;
/// How far along its tangents a quarter circle's control points lie, in radii.
const KAPPA: f32 = 0.552_284_8;

pub(super) fn write(sheet: &Sheet) -> Result<Vec<u8>, DrawError> {
    let scale = (sheet.page.unit * POINTS_PER_MM) as f32;
    let (width, height) = (sheet.page.width as f32 * scale, sheet.height as f32 * scale);
    let subsets = Subset::all(sheet)?;
    // An outsize page is described in larger units.
    let user_unit = (height / LONGEST_SIDE).ceil().max(1.0);
    let [scale, width, height] = [scale, width, height].map(|length| length / user_unit);

    let mut content = Content::new();
    content.transform([scale, 0.0, 0.0, -scale, 0.0, height]);
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    set_fill(&mut content, theme::PAPER);
    content.rect(0.0, 0.0, sheet.page.width as f32, sheet.height as f32).fill_nonzero();
    let mut opacities = Vec::new();
    for mark in &sheet.marks {
        paint(&mut content, mark, &mut opacities);
    }
    for label in &sheet.labels {
        set_fill(&mut content, label.style.colour);
        if let Some(subset) = subsets.iter().find(|subset| subset.bold == label.style.bold) {
            pdf_text::show(&mut content, label, subset);
        }
    }

    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    // The first version with `UserUnit`.
    pdf.set_version(1, 6);
    let [catalog, pages, page, stream, info] = std::array::from_fn(|_| next.bump());
    let fonts: Vec<_> = subsets.iter().map(|s| pdf_text::embed(&mut pdf, &mut next, s)).collect();
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    pdf.document_info(info).title(TextStr(&sheet.title)).creator(TextStr("Sandtable"));
    pdf.stream(stream, &deflate(&content.finish())).filter(Filter::FlateDecode);
    let mut page = pdf.page(page);
    page.parent(pages).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
    page.user_unit(user_unit);
    let mut resources = page.resources();
    resources.fonts().pairs(subsets.iter().map(pdf_text::key).zip(fonts));
    let mut states = resources.ext_g_states();
    for (index, &opacity) in opacities.iter().enumerate() {
        let mut state = states.insert(Name(state_name(index).as_bytes())).dict();
        state.pair(Name(b"ca"), opacity as f32);
    }
    states.finish();
    resources.finish();
    page.finish();
    Ok(pdf.finish())
}

fn state_name(index: usize) -> String {
    format!("Tint{index}")
}

/// `opacities` gathers those that the page must declare.
fn paint(content: &mut Content, mark: &Mark, opacities: &mut Vec<f64>) {
    let place = |&(x, y): &Xy| {
        let (x, y) = mark.window.map_or((x, y), |window| (window.x(x), window.y(y)));
        (x as f32, y as f32)
    };
    let trace = |content: &mut Content, points: &[Xy]| {
        for (index, (x, y)) in points.iter().map(place).enumerate() {
            if index == 0 {
                content.move_to(x, y)
            } else {
                content.line_to(x, y)
            };
        }
    };
    content.save_state();
    let opacity = mark.shape.opacity();
    if opacity < 1.0 {
        if !opacities.contains(&opacity) {
            opacities.push(opacity);
        }
        let index = opacities.iter().take_while(|&&other| other != opacity).count();
        content.set_parameters(Name(state_name(index).as_bytes()));
    }
    if let Shape::Line(_, width) | Shape::Dashed(_, width, _) = mark.shape {
        set_stroke(content, mark.colour);
        content.set_line_width(width as f32);
    } else {
        set_fill(content, mark.colour);
    }
    match &mark.shape {
        Shape::Line(points, _) => {
            trace(content, points);
            content.stroke();
        }
        Shape::Dashed(points, _, dashes) => {
            content.set_dash_pattern(dashes.iter().map(|&length| length as f32), 0.0);
            trace(content, points);
            content.stroke();
        }
        Shape::Box(from, to) => {
            let (from, to) = (place(from), place(to));
            content.rect(from.0, from.1, to.0 - from.0, to.1 - from.1).fill_nonzero();
        }
        Shape::Band(points) | Shape::Solid(points) => {
            trace(content, points);
            content.fill_nonzero();
        }
        Shape::Disc { at, radius, .. } => disc(content, place(at), *radius as f32),
    }
    content.restore_state();
}

fn disc(content: &mut Content, (x, y): (f32, f32), radius: f32) {
    let (mut u, mut v) = (radius, 0.0);
    content.move_to(x + u, y);
    for _ in 0..4 {
        let (p, q) = (-v, u);
        let (first, second) = ((u + KAPPA * p, v + KAPPA * q), (p + KAPPA * u, q + KAPPA * v));
        content.cubic_to(x + first.0, y + first.1, x + second.0, y + second.1, x + p, y + q);
        (u, v) = (p, q);
    }
    content.fill_nonzero();
}

fn set_fill(content: &mut Content, colour: RGBColor) {
    match channels(colour) {
        Ink::Grey(grey) => content.set_fill_gray(grey),
        Ink::Mixed([red, green, blue]) => content.set_fill_rgb(red, green, blue),
    };
}

fn set_stroke(content: &mut Content, colour: RGBColor) {
    match channels(colour) {
        Ink::Grey(grey) => content.set_stroke_gray(grey),
        Ink::Mixed([red, green, blue]) => content.set_stroke_rgb(red, green, blue),
    };
}

/// A grey that is declared as one prints from the black plate alone, so small type stays sharp.
enum Ink {
    Grey(f32),
    Mixed([f32; 3]),
}

fn channels(RGBColor(red, green, blue): RGBColor) -> Ink {
    let all = [red, green, blue].map(|channel| f32::from(channel) / 255.0);
    if red == green && green == blue { Ink::Grey(all[0]) } else { Ink::Mixed(all) }
}
