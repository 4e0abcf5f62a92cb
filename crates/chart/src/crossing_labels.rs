//! Naming the places where curves meet a target, without writing over any curve.

use super::canvas::{Align, Canvas, MarkShape};
use super::colour::legible;
use super::end_labels::spread;
use super::plot_area::{PageRect, PlotArea};
use super::rgb::Rgb;
use super::series_line::SeriesLine;
use super::spec::Point;
use super::text_block::{TextBlock, largest};
use super::theme::{self, APART, NEAR, SEAM};

/// A place where a curve meets the target.
pub(super) struct CurveCrossing<'a> {
    pub at: Point,
    pub name: &'a str,
    pub colour: Rgb,
}

/// The names of all crossings: each beside its own, if all can be, or else above the plot on
/// leaders.
pub(super) struct CrossingLabels {
    names: Vec<CrossingLabel>,
    level: f64,
    raised: bool,
}

/// The name of one crossing, and where it is written.
struct CrossingLabel {
    block: TextBlock,
    colour: Rgb,
    /// Where its crossing is, across the page.
    x: f64,
    /// Its top is measured from the top of the plot.
    rect: PageRect,
}

impl CrossingLabels {
    /// The crossings run from left to right, and the plot area's top is at zero.
    pub fn fit(
        crossings: &[CurveCrossing],
        series_lines: &[SeriesLine],
        area: PlotArea,
        level: f64,
    ) -> Self {
        let name = |crossing: &CurveCrossing| {
            let style = theme::END_LABEL.coloured(legible(crossing.colour));
            let block = TextBlock::wrap(crossing.name, style, area.rect.width / 3.0, 1);
            let rect =
                PageRect { left: 0.0, top: 0.0, width: block.width(), height: block.height() };
            CrossingLabel { block, colour: crossing.colour, x: area.x(crossing.at.value), rect }
        };
        let mut names: Vec<_> = crossings.iter().map(name).filter(|n| n.rect.width > 0.0).collect();
        let raised = place_beside(&mut names, series_lines, area, area.y(level)).is_none();
        if raised {
            place_above(&mut names, area.rect);
        }
        Self { names, level, raised }
    }

    /// The room that they need above the plot.
    pub fn headroom(&self) -> f64 {
        largest(self.names.iter().map(|name| -name.rect.top))
    }

    /// Whether a leader runs through this part of the plot.
    pub fn cuts(&self, area: PlotArea, rect: PageRect) -> bool {
        let through = |name: &CrossingLabel| (rect.left..rect.right()).contains(&name.x);
        self.raised && rect.top < area.y(self.level) && self.names.iter().any(through)
    }

    pub fn write(&self, canvas: &mut Canvas, area: PlotArea) {
        let top = area.rect.top;
        let placed = |name: &CrossingLabel| PageRect { top: top + name.rect.top, ..name.rect };
        for name in self.names.iter().filter(|_| self.raised) {
            let rect = placed(name);
            let end = (rect.left + rect.width / 2.0, rect.bottom());
            let leader = vec![(name.x, area.y(self.level)), (name.x, top), end];
            canvas.add(MarkShape::Line(leader, theme::HAIRLINE), name.colour);
        }
        for name in &self.names {
            let rect = placed(name);
            if self.raised {
                canvas.patch(rect);
            }
            canvas.write(&name.block, rect.left, rect.top, Align::Left);
        }
    }
}

/// Puts each name in a free corner of its crossing. It fails if one has none, or if a name would be
/// as near another crossing as its own.
fn place_beside(
    names: &mut [CrossingLabel],
    series_lines: &[SeriesLine],
    area: PlotArea,
    y: f64,
) -> Option<()> {
    for rank in 0..names.len() {
        let CrossingLabel { x, rect, .. } = names[rank];
        let (before, after) = (x - NEAR - rect.width, x + NEAR);
        let (above, below) = (y - NEAR - rect.height, y + NEAR);
        let corners = [(before, above), (after, below), (after, above), (before, below)];
        let free = |rect: &PageRect| {
            let air = rect.widened(SEAM);
            let middle = rect.left + rect.width / 2.0;
            let mut others = names.iter().enumerate().filter(|(other, _)| *other != rank);
            area.rect.holds(*rect)
                && others.all(|(_, other)| (other.x - middle).abs() > (x - middle).abs())
                && !names[..rank].iter().any(|other| other.rect.overlaps(air))
                && !series_lines.iter().any(|series_line| series_line.enters(area, air))
        };
        names[rank].rect =
            corners.into_iter().map(|(left, top)| PageRect { left, top, ..rect }).find(free)?;
    }
    Some(())
}

/// Spreads the names along the top of the plot, dealt into as few tiers as will hold them.
fn place_above(names: &mut [CrossingLabel], plot: PageRect) {
    let room = |name: &CrossingLabel| name.rect.width + APART;
    let holds = |&tiers: &usize| {
        let length = |tier| names.iter().skip(tier).step_by(tiers).map(room).sum::<f64>();
        (0..tiers).all(|tier| length(tier) <= plot.width)
    };
    let tiers = (1..names.len()).find(holds).unwrap_or(names.len());
    for tier in 0..tiers {
        let intents: Vec<_> =
            names.iter().skip(tier).step_by(tiers).map(|n| (n.x, room(n))).collect();
        let lefts = spread(&intents, plot.left, plot.right());
        for (name, left) in names.iter_mut().skip(tier).step_by(tiers).zip(lefts) {
            name.rect.left = left + APART / 2.0;
            name.rect.top = -APART - (tier + 1) as f64 * name.rect.height;
        }
    }
}
