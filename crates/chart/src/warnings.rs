//! Where a chart falls short, and what its author can do about it.

use indexmap::IndexSet;
use resvg::usvg::roxmltree::Document;

use super::canvas::Canvas;
use super::omissions::Omissions;
use super::typeset::lines_in_other_fonts;

/// The height that a magazine's page has for a figure, in millimetres.
const PAGE_HEIGHT: f64 = 270.0;
/// How many things a warning names before it counts the rest.
const NAMED: usize = 5;

/// Names the letters in an SVG of ours that neither our font nor any on this machine has.
pub fn missing_letters(svg: &str) -> Option<String> {
    let document = Document::parse(svg).ok()?;
    let runs = lines_in_other_fonts(&document).flat_map(|(_, runs)| runs);
    let letters: IndexSet<_> = runs.filter(|run| run.font.is_none()).map(|run| run.text).collect();
    let named = |letter: &String| {
        let codes: Vec<_> = letter.chars().map(|c| format!("U+{:04X}", u32::from(c))).collect();
        format!("`{letter}` ({})", codes.join(" "))
    };
    (!letters.is_empty()).then(|| {
        format!(
            "no font on this machine has {}: the PNG and PDF show a box instead. Install a font \
             that has it, or use the SVG, which falls back on the viewer's fonts",
            list(letters.iter().map(named))
        )
    })
}

pub(super) fn of_layout(canvas: &Canvas) -> Vec<String> {
    let Omissions { shortened, unnamed, alike } = &canvas.omissions;
    let quoted = |texts: &IndexSet<String>| list(texts.iter().map(|text| format!("`{text}`")));
    let mut warnings = Vec::new();
    if !shortened.is_empty() {
        let names = quoted(shortened);
        warnings.push(format!("{names} had to be shortened: try fewer words or a wider chart"));
    }
    if !unnamed.is_empty() {
        let names = quoted(unnamed);
        warnings.push(format!("there is no room to name {names}: try a wider chart, or bars"));
    }
    if *alike {
        warnings.push("there are too many series to tell apart: try fewer, or a heatmap".into());
    }
    let (width, height) = canvas.size_mm();
    if height > PAGE_HEIGHT.max(width * std::f64::consts::SQRT_2) {
        warnings.push(format!(
            "the chart is {height:.0} mm tall, which is more than a page: try fewer rows or \
             panels, or a wider chart"
        ));
    }
    warnings
}

fn list(things: impl ExactSizeIterator<Item = String>) -> String {
    let more = things.len().saturating_sub(NAMED);
    let named = things.take(NAMED).collect::<Vec<_>>().join(", ");
    if more == 0 { named } else { format!("{named} and {more} more") }
}
