//! How an answer falls over many draws.

use super::bins::{Bin, Bins};
use super::colour::{bar_tint, side_bar};
use super::panels::{self, Grid};
use super::ruler::Ruler;
use super::sheet::{Shape, Sheet};
use super::span::{self, Span, drawable};
use super::text::{Block, largest};
use super::theme::{self, APART, NARROW_PANEL, NEAR, SEAM};
use super::window::Window;
use super::{Panel, Scale, ScaleKind, Spread, axis, upright};

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    x: &Scale,
    count_label: &str,
    mark_label: &str,
    panels: &[Panel<Spread>],
) -> f64 {
    let (page, kind) = (sheet.page, x.kind);
    let across = Grid::new(page.left + upright::USUAL_GUTTER, page.right, panels, NARROW_PANEL);
    let height = 0.78 * panels::height(across.width);
    let draws = |spread: &Spread| -> Vec<f64> {
        spread.values.iter().copied().filter(|&v| drawable(v)).collect()
    };
    let sets: Vec<_> = panels.iter().map(|panel| draws(&panel.data)).collect();
    let sets: Vec<_> = sets.iter().map(Vec::as_slice).collect();
    let marks = || panels.iter().map(|panel| panel.data.mark).filter(|&mark| drawable(mark));
    let range = span::extent(sets.iter().copied().flatten().copied().chain(marks()));
    let most_bins = across.width / theme::NARROWEST_BIN;
    let bins = Bins::new(kind, &sets, span::with_neutral(kind, range), most_bins);

    let tallest = largest(sets.iter().flat_map(|set| bins.count(set)).map(|bin| bin.share));
    let shares = Span::around(ScaleKind::Share, (0.0, tallest), height / theme::STEP_HEIGHT + 1.0);
    let left = page.left + upright::gutter(&shares);
    let grid = Grid::of_columns(left, page.right, across.columns);
    let span = Span::exactly(kind, bins.range(), grid.width / theme::STEP_WIDTH);
    let span = if bins.whole { span.whole() } else { span };
    let ruler = Ruler::new(sheet, span, grid.width, (APART + NEAR, APART + NEAR));

    let mark_name = |mark: f64| {
        let colon = if mark_label.is_empty() { "" } else { ": " };
        let text = format!("{mark_label}{colon}{}", span.label(mark));
        Block::wrap(&text, theme::VALUE, grid.width, 5)
    };
    let headroom = largest(marks().map(|mark| mark_name(mark).height())) + APART;

    let top = axis::title_above(sheet, count_label, top, page.right);
    let bottom = grid.fill(sheet, top, panels, grid.width, |sheet, slot, spread| {
        let level = ruler.window(slot.left, slot.top + headroom, height);
        let window = Window { up: (shares.low, shares.high), ..level };
        let rect = window.rect;
        upright::gridlines(sheet, window, &shares, slot.column == 0);
        ruler.ticks.mark(sheet, rect.left, rect.bottom());
        for bin in bins.count(&draws(spread)) {
            bar(sheet, window, &bin, kind);
        }
        ruler.neutral_line(sheet, window);
        if drawable(spread.mark) {
            let (x, name) = (window.x(spread.mark), mark_name(spread.mark));
            let end = sheet.write_within(&name, x, rect.top - APART - name.height(), rect) + SEAM;
            sheet.rule((x, end), (x, rect.bottom()), theme::LINE, theme::INK);
        }
        let bottom = ruler.ticks.write(sheet, rect.left, rect.bottom());
        // Below the plot, it can't meet the mark's label.
        span::neutral(kind).map_or(bottom, |value| {
            let name =
                sheet.say(if kind == ScaleKind::Score { span::EVEN_ODDS } else { "No change" });
            let name = Block::wrap(&name, theme::EVEN_ODDS, rect.width, 3);
            sheet.write_within(&name, window.x(value), bottom, rect.widened(APART - SEAM / 2.0))
        })
    });
    ruler.title(sheet, &x.label, bottom, left, page.right)
}

fn bar(sheet: &mut Sheet, window: Window, bin: &Bin, kind: ScaleKind) {
    let middle = (bin.low + bin.high) / 2.0;
    let (page, neutral) = (sheet.page, span::neutral(kind));
    let colour = neutral.map_or(bar_tint(page.inks().neutral), |at| side_bar(page, middle - at));
    let width = window.x(bin.high) - window.x(bin.low);
    // A bar for one value must be wide enough to show behind a line at that value.
    let half = if bin.high > bin.low { (width - theme::HAIRLINE).max(1.0) / 2.0 } else { NEAR };
    let (x, bottom) = (window.x(middle), window.rect.bottom());
    // One draw in thousands still leaves a trace.
    let top = window.y(bin.share).min(bottom - theme::RULE);
    sheet.add(Shape::Box((x - half, top), (x + half, bottom)), colour);
}
