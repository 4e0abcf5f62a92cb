//! How an answer falls over many draws.

use super::bins::{Bin, Bins};
use super::canvas::{Canvas, MarkShape};
use super::colour::{bar_tint, side_bar};
use super::horizontal_scale::HorizontalScale;
use super::panels::{self, PanelGrid};
use super::plot_area::PlotArea;
use super::scale_range::{self, ScaleRange, drawable};
use super::spec::{Panel, Scale, ScaleKind, Spread};
use super::text_block::{TextBlock, largest};
use super::theme::{self, APART, NARROW_PANEL, NEAR, SEAM};
use super::{axis, vertical_scale};

pub(super) fn draw(
    canvas: &mut Canvas,
    top: f64,
    x: &Scale,
    count_label: &str,
    mark_label: &str,
    panels: &[Panel<Spread>],
) -> f64 {
    let (page, kind) = (canvas.page, x.kind);
    let across =
        PanelGrid::new(page.left + vertical_scale::USUAL_GUTTER, page.right, panels, NARROW_PANEL);
    let height = 0.78 * panels::height(across.width);
    let draws = |spread: &Spread| -> Vec<f64> {
        spread.values.iter().copied().filter(|&v| drawable(v)).collect()
    };
    let sets: Vec<_> = panels.iter().map(|panel| draws(&panel.data)).collect();
    let sets: Vec<_> = sets.iter().map(Vec::as_slice).collect();
    let marks = || panels.iter().map(|panel| panel.data.mark).filter(|&mark| drawable(mark));
    let range = scale_range::extent(sets.iter().copied().flatten().copied().chain(marks()));
    let most_bins = across.width / theme::NARROWEST_BIN;
    let bins = Bins::new(kind, &sets, scale_range::with_neutral(kind, range), most_bins);

    let tallest = largest(sets.iter().flat_map(|set| bins.count(set)).map(|bin| bin.share));
    let shares =
        ScaleRange::around(ScaleKind::Share, (0.0, tallest), height / theme::STEP_HEIGHT + 1.0);
    let left = page.left + vertical_scale::gutter(&shares);
    let grid = PanelGrid::of_columns(left, page.right, across.columns);
    let span = ScaleRange::exactly(kind, bins.range(), grid.width / theme::STEP_WIDTH);
    let span = if bins.whole { span.whole() } else { span };
    let scale = HorizontalScale::new(canvas, span, grid.width, (APART + NEAR, APART + NEAR));

    let mark_name = |mark: f64| {
        let colon = if mark_label.is_empty() { "" } else { ": " };
        let text = format!("{mark_label}{colon}{}", span.label(mark));
        TextBlock::wrap(&text, theme::VALUE, grid.width, 5)
    };
    let headroom = largest(marks().map(|mark| mark_name(mark).height())) + APART;

    let top = axis::title_above(canvas, count_label, top, page.right);
    let bottom = grid.fill(canvas, top, panels, grid.width, |canvas, slot, spread| {
        let level = scale.area(slot.left, slot.top + headroom, height);
        let area = PlotArea { up: (shares.low, shares.high), ..level };
        let rect = area.rect;
        vertical_scale::gridlines(canvas, area, &shares, slot.column == 0);
        scale.ticks.mark(canvas, rect.left, rect.bottom());
        for bin in bins.count(&draws(spread)) {
            bar(canvas, area, &bin, kind);
        }
        scale.neutral_line(canvas, area);
        if drawable(spread.mark) {
            let (x, name) = (area.x(spread.mark), mark_name(spread.mark));
            let end = canvas.write_within(&name, x, rect.top - APART - name.height(), rect) + SEAM;
            canvas.rule((x, end), (x, rect.bottom()), theme::LINE, theme::INK);
        }
        let bottom = scale.ticks.write(canvas, rect.left, rect.bottom());
        // Below the plot, it can't meet the mark's label.
        scale_range::neutral(kind).map_or(bottom, |value| {
            let name = canvas.say(if kind == ScaleKind::Score {
                scale_range::EVEN_ODDS
            } else {
                "No change"
            });
            let name = TextBlock::wrap(&name, theme::EVEN_ODDS, rect.width, 3);
            canvas.write_within(&name, area.x(value), bottom, rect.widened(APART - SEAM / 2.0))
        })
    });
    scale.title(canvas, &x.label, bottom, left, page.right)
}

fn bar(canvas: &mut Canvas, area: PlotArea, bin: &Bin, kind: ScaleKind) {
    let middle = (bin.low + bin.high) / 2.0;
    let (page, neutral) = (canvas.page, scale_range::neutral(kind));
    let colour = neutral.map_or(bar_tint(page.colours().neutral), |at| side_bar(page, middle - at));
    let width = area.x(bin.high) - area.x(bin.low);
    // A bar for one value must be wide enough to show behind a line at that value.
    let half = if bin.high > bin.low { (width - theme::HAIRLINE).max(1.0) / 2.0 } else { NEAR };
    let (x, bottom) = (area.x(middle), area.rect.bottom());
    // One draw in thousands still leaves a trace.
    let top = area.y(bin.share).min(bottom - theme::RULE);
    canvas.add(MarkShape::Box((x - half, top), (x + half, bottom)), colour);
}
