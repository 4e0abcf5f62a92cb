//! How an answer falls over many draws.

use super::bins::{Bin, Bins};
use super::colour::{bar_tint, side_bar};
use super::panels::{self, Grid};
use super::ruler::Ruler;
use super::sheet::{Shape, Sheet};
use super::span::{self, Span, drawable};
use super::text::{Block, largest};
use super::theme::{self, APART, CONTENT, MARGIN, NEAR, RIGHT, SEAM};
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
    let kind = x.kind;
    let columns = panels::columns(panels.len());
    let height = theme::HISTOGRAM_HEIGHTS[columns - 1];
    let draws = |spread: &Spread| -> Vec<f64> {
        spread.values.iter().copied().filter(|&v| drawable(v)).collect()
    };
    let sets: Vec<_> = panels.iter().map(|panel| draws(&panel.data)).collect();
    let sets: Vec<_> = sets.iter().map(Vec::as_slice).collect();
    let marks = || panels.iter().map(|panel| panel.data.mark).filter(|&mark| drawable(mark));
    let range = span::extent(sets.iter().copied().flatten().copied().chain(marks()));
    let most_bins = CONTENT / columns as f64 / theme::NARROWEST_BIN;
    let bins = Bins::new(kind, &sets, span::with_neutral(kind, range), most_bins);

    let tallest = largest(sets.iter().flat_map(|set| bins.count(set)).map(|bin| bin.share));
    let shares = Span::around(ScaleKind::Share, (0.0, tallest), height / theme::STEP_HEIGHT + 1.0);
    let left = MARGIN + upright::gutter(&shares);
    let grid = Grid::new(left, columns);
    let span = Span::exactly(kind, bins.range(), grid.width / theme::STEP_WIDTH);
    let span = if bins.whole { span.whole() } else { span };
    let ruler = Ruler::new(span, grid.width, (APART + NEAR, APART + NEAR));

    let mark_name = |mark: f64| {
        let colon = if mark_label.is_empty() { "" } else { ": " };
        let text = format!("{mark_label}{colon}{}", span.label(mark));
        Block::wrap(&text, theme::VALUE, grid.width, 3)
    };
    let headroom = largest(marks().map(|mark| mark_name(mark).height())) + APART;

    let top = axis::title_above(sheet, count_label, top, RIGHT);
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
            let change = Block::line("no change", theme::EVEN_ODDS);
            let name = if kind == ScaleKind::Score { span::even_odds_label() } else { change };
            sheet.write_within(&name, window.x(value), bottom, rect.widened(APART - SEAM / 2.0))
        })
    });
    ruler.title(sheet, &x.label, bottom, left, RIGHT)
}

fn bar(sheet: &mut Sheet, window: Window, bin: &Bin, kind: ScaleKind) {
    let middle = (bin.low + bin.high) / 2.0;
    let colour = span::neutral(kind).map_or(bar_tint(theme::NEUTRAL), |at| side_bar(middle - at));
    let width = window.x(bin.high) - window.x(bin.low);
    // A bar for one value must be wide enough to show behind a line at that value.
    let half = if bin.high > bin.low { (width - theme::HAIRLINE).max(1.0) / 2.0 } else { NEAR };
    let (x, bottom) = (window.x(middle), window.rect.bottom());
    // One draw in thousands still leaves a trace.
    let top = window.y(bin.share).min(bottom - theme::RULE);
    sheet.add(Shape::Box((x - half, top), (x + half, bottom)), colour);
}
