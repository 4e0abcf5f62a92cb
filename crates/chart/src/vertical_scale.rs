//! A measured scale that runs up the page.

use super::canvas::{Align, Canvas};
use super::plot_area::{PageRect, PlotArea};
use super::scale_range::{self, EVEN, ScaleRange};
use super::spec::ScaleKind;
use super::text_block::{TextBlock, largest};
use super::theme::{self, NEAR, SEAM};

/// What [`gutter`] gives for percentages, for those who must know before they have a scale.
pub(super) const USUAL_GUTTER: f64 = 37.0;
/// Scores that differ by less are a flat line, and should look like one.
const FLAT: f64 = 0.01;
/// Closer in than this, a trifle would look like a landslide.
const CLOSEST: f64 = 0.05;

/// A scale shows its neutral value, or else starts at zero, unless that would flatten the lines.
pub(super) fn span(kind: ScaleKind, values: impl Iterator<Item = f64>, height: f64) -> ScaleRange {
    let (low, high) = scale_range::extent(values);
    let whole = scale_range::with_neutral(kind, (low, high));
    let one_sided = low > EVEN || high < EVEN;
    let flattened = high - low >= FLAT && (high - low) * 3.0 < whole.1 - whole.0;
    let range = match kind {
        ScaleKind::Score if one_sided && flattened => {
            let short = (CLOSEST - (high - low)).max(0.0);
            if low > EVEN {
                ((low - short).max(EVEN), high)
            } else {
                (low, (high + short).min(EVEN))
            }
        }
        ScaleKind::Share | ScaleKind::Number if low < high * 0.6 || high - low < 1e-6 => {
            (low.min(0.0), high)
        }
        _ => whole,
    };
    ScaleRange::around(kind, range, (height / theme::STEP_HEIGHT).max(4.0))
}

/// The width of the labels to the left of the first panel.
pub(super) fn gutter(span: &ScaleRange) -> f64 {
    largest(span.ticks().iter().map(|(_, name)| theme::TICK.width(name))) + NEAR
}

/// A tick's name gives way to any words that are already in the margin.
pub(super) fn gridlines(canvas: &mut Canvas, area: PlotArea, span: &ScaleRange, labelled: bool) {
    let rect = area.rect;
    for (value, name) in span.ticks() {
        let y = area.y(value);
        let (width, colour) = span.gridline(value);
        canvas.rule((rect.left, y), (rect.right(), y), width, colour);
        if labelled {
            let neutral =
                scale_range::neutral(span.kind).is_some_and(|at| (value - at).abs() < 1e-12);
            let name = TextBlock::line(&name, if neutral { theme::VALUE } else { theme::TICK });
            canvas.write_if_clear(&name, rect.left - NEAR, y - name.height() / 2.0, Align::Right);
        }
    }
}

/// Names the line at even odds, if there is one with a `free` place, and says whether it did.
pub(super) fn name_even_odds(
    canvas: &mut Canvas,
    area: PlotArea,
    span: &ScaleRange,
    free: impl Fn(PageRect) -> bool,
) -> bool {
    span.ticks().iter().any(|(value, _)| span.is_even_odds(*value))
        && name_level(canvas, area, EVEN, scale_range::EVEN_ODDS, free)
}

/// Writes one of our own names along a level line, at an end of it if it can.
pub(super) fn name_level(
    canvas: &mut Canvas,
    area: PlotArea,
    level: f64,
    name: &str,
    free: impl Fn(PageRect) -> bool,
) -> bool {
    let block = TextBlock::line(&canvas.say(name), theme::EVEN_ODDS);
    let (plot, y, width, height) = (area.rect, area.y(level), block.width(), block.height());
    let places =
        [0.0, 1.0, 0.125, 0.875, 0.25, 0.75, 0.375, 0.625, 0.5].into_iter().flat_map(|along| {
            let left = plot.left + SEAM + along * (plot.width - width - 2.0 * SEAM);
            [y - SEAM / 2.0 - height, y + SEAM].map(|top| PageRect { left, top, width, height })
        });
    let air = |at: PageRect| PageRect {
        top: at.top - SEAM,
        height: height + 2.0 * SEAM,
        ..at.widened(NEAR)
    };
    places
        .filter(|&place| plot.holds(place) && free(air(place)))
        .any(|place| canvas.write_if_clear(&block, place.left, place.top, Align::Left))
}
