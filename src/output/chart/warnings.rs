//! Where a chart falls short, and what its author can do about it.

use indexmap::IndexSet;

use super::sheet::Sheet;

/// The height that a magazine's page has for a figure, in millimetres.
const PAGE_HEIGHT: f64 = 270.0;
/// How many things a warning names before it counts the rest.
const NAMED: usize = 5;

/// What the layout had to give up.
#[derive(Default)]
pub(super) struct Losses {
    /// Texts, in full, that lost their middles.
    pub shortened: IndexSet<String>,
    /// Categories that had no room for a name.
    pub unnamed: IndexSet<String>,
    /// There are more series than ways to draw one.
    pub alike: bool,
}

pub(super) fn of(sheet: &Sheet) -> Vec<String> {
    let Losses { shortened, unnamed, alike } = &sheet.losses;
    let lacking = sheet.labels.iter().flat_map(|l| l.text.chars().filter(|&c| !l.style.has(c)));
    let lacking: IndexSet<_> = lacking.collect();
    let quoted = |texts: &IndexSet<String>| list(texts.iter().map(|text| format!("`{text}`")));
    let mut warnings = Vec::new();
    if !lacking.is_empty() {
        warnings.push(format!(
            "the font has no {}: the PNG and PDF show a box instead. Reword it, or use the SVG, \
             which falls back on the viewer's fonts",
            list(lacking.iter().map(|&c| format!("`{c}` (U+{:04X})", u32::from(c))))
        ));
    }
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
    let (width, height) = sheet.size_mm();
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
