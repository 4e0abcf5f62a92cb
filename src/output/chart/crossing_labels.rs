//! Naming the places where curves meet a target, without writing over any curve.

use plotters::style::RGBColor;

use super::Point;
use super::colour::legible;
use super::end_labels::spread;
use super::sheet::{Align, Shape, Sheet};
use super::text::{Block, largest};
use super::theme::{self, APART, NEAR, SEAM};
use super::track::Track;
use super::window::{Rect, Window};

pub(super) struct Crossing<'a> {
    pub at: Point,
    pub name: &'a str,
    pub colour: RGBColor,
}

/// Each name beside its crossing, if all can be. Otherwise they all go above the plot, on leaders.
pub(super) struct CrossingLabels {
    names: Vec<Name>,
    level: f64,
    raised: bool,
}

struct Name {
    block: Block,
    colour: RGBColor,
    /// Where its crossing is, across the page.
    x: f64,
    /// Its top is measured from the top of the plot.
    rect: Rect,
}

impl CrossingLabels {
    /// The crossings run from left to right, and the window's top is at zero.
    pub fn fit(crossings: &[Crossing], tracks: &[Track], window: Window, level: f64) -> Self {
        let name = |crossing: &Crossing| {
            let style = theme::END_LABEL.coloured(legible(crossing.colour));
            let block = Block::wrap(crossing.name, style, window.rect.width / 3.0, 1);
            let rect = Rect { left: 0.0, top: 0.0, width: block.width(), height: block.height() };
            Name { block, colour: crossing.colour, x: window.x(crossing.at.value), rect }
        };
        let mut names: Vec<_> = crossings.iter().map(name).filter(|n| n.rect.width > 0.0).collect();
        let raised = place_beside(&mut names, tracks, window, window.y(level)).is_none();
        if raised {
            place_above(&mut names, window.rect);
        }
        Self { names, level, raised }
    }

    /// The room that they need above the plot.
    pub fn headroom(&self) -> f64 {
        largest(self.names.iter().map(|name| -name.rect.top))
    }

    /// Whether a leader runs through this part of the plot.
    pub fn cuts(&self, window: Window, rect: Rect) -> bool {
        let through = |name: &Name| (rect.left..rect.right()).contains(&name.x);
        self.raised && rect.top < window.y(self.level) && self.names.iter().any(through)
    }

    pub fn write(&self, sheet: &mut Sheet, window: Window) {
        let top = window.rect.top;
        let placed = |name: &Name| Rect { top: top + name.rect.top, ..name.rect };
        for name in self.names.iter().filter(|_| self.raised) {
            let rect = placed(name);
            let end = (rect.left + rect.width / 2.0, rect.bottom());
            let leader = vec![(name.x, window.y(self.level)), (name.x, top), end];
            sheet.add(Shape::Line(leader, theme::HAIRLINE), name.colour);
        }
        for name in &self.names {
            let rect = placed(name);
            if self.raised {
                sheet.patch(rect);
            }
            sheet.write(&name.block, rect.left, rect.top, Align::Left);
        }
    }
}

/// Puts each name in a free corner of its crossing. It fails if one has none, or if a name would be
/// as near another crossing as its own.
fn place_beside(names: &mut [Name], tracks: &[Track], window: Window, y: f64) -> Option<()> {
    for rank in 0..names.len() {
        let Name { x, rect, .. } = names[rank];
        let (before, after) = (x - NEAR - rect.width, x + NEAR);
        let (above, below) = (y - NEAR - rect.height, y + NEAR);
        let corners = [(before, above), (after, below), (after, above), (before, below)];
        let free = |rect: &Rect| {
            let air = rect.widened(SEAM);
            let middle = rect.left + rect.width / 2.0;
            let mut others = names.iter().enumerate().filter(|(other, _)| *other != rank);
            window.rect.holds(*rect)
                && others.all(|(_, other)| (other.x - middle).abs() > (x - middle).abs())
                && !names[..rank].iter().any(|other| other.rect.overlaps(air))
                && !tracks.iter().any(|track| track.enters(window, air))
        };
        names[rank].rect =
            corners.into_iter().map(|(left, top)| Rect { left, top, ..rect }).find(free)?;
    }
    Some(())
}

/// Spreads the names along the top of the plot, dealt into as few tiers as will hold them.
fn place_above(names: &mut [Name], plot: Rect) {
    let room = |name: &Name| name.rect.width + APART;
    let holds = |&tiers: &usize| {
        let length = |tier| names.iter().skip(tier).step_by(tiers).map(room).sum::<f64>();
        (0..tiers).all(|tier| length(tier) <= plot.width)
    };
    let tiers = (1..names.len()).find(holds).unwrap_or(names.len());
    for tier in 0..tiers {
        let wishes: Vec<_> =
            names.iter().skip(tier).step_by(tiers).map(|n| (n.x, room(n))).collect();
        let lefts = spread(&wishes, plot.left, plot.right());
        for (name, left) in names.iter_mut().skip(tier).step_by(tiers).zip(lefts) {
            name.rect.left = left + APART / 2.0;
            name.rect.top = -APART - (tier + 1) as f64 * name.rect.height;
        }
    }
}
