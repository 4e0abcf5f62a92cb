//! The names along the foot of a plot.

use super::axis::{self, PlacedTick};
use super::canvas::{Align, Canvas};
use super::scale_range::ScaleRange;
use super::text_block::{TextBlock, largest};
use super::text_style::TextStyle;
use super::theme::{self, APART, NEAR};

/// Names that clear each other. Places are measured from the plot's left edge, so that every panel
/// can use them.
pub(super) struct TickLabels {
    names: Vec<TickLabel>,
    align: Align,
}

/// The name of one tick, and where it is written.
struct TickLabel {
    /// Which tick of the axis it names.
    index: usize,
    tick: f64,
    /// Off the tick, if it would otherwise overhang the plot.
    middle: f64,
    block: TextBlock,
}

impl TickLabels {
    /// Numbers are thinned out, since a reader can fill in the rest. Categories can't be guessed,
    /// so they are first wrapped, then shrunk, then turned upright.
    pub fn fit(
        canvas: &mut Canvas,
        stops: &[PlacedTick],
        places: &[f64],
        width: f64,
        numeric: bool,
        style: TextStyle,
    ) -> Self {
        let arrange = |align, gap: f64, block: &dyn Fn(&str) -> TextBlock| {
            let (mut names, mut extents) = (Vec::new(), Vec::new());
            for (stop, &tick) in stops.iter().zip(places) {
                let block = block(stop.name);
                let half =
                    if align == Align::Upright { block.height() } else { block.width() } / 2.0;
                let middle = tick.max(half).min(width - half);
                extents.push((middle - half, middle + half + gap));
                names.push(Some(TickLabel { index: stop.index, tick, middle, block }));
            }
            let kept = axis::thin(stops, &extents).into_iter();
            Self { names: kept.filter_map(|rank| names[rank].take()).collect(), align }
        };
        if numeric {
            return arrange(Align::Centre, APART, &|name| {
                TextBlock::wrap(name, style, width / 2.0, 1)
            });
        }
        let slot = width / stops.len() as f64;
        let small = style.sized(theme::CROWDED_SIZE.max(canvas.page.smallest_type()));
        for (style, gap) in [(style, NEAR), (small, NEAR / 2.0)] {
            let level =
                arrange(Align::Centre, gap, &|name| TextBlock::wrap(name, style, slot - gap, 3));
            let whole = level.names.iter().all(|name| name.block.intact);
            if level.names.len() == stops.len() && (whole || slot > theme::UPRIGHT_NAME_LENGTH) {
                return level;
            }
        }
        let style = if slot < style.line_height() { small } else { style };
        let lines = ((slot - NEAR) / style.line_height()).clamp(1.0, 3.0) as usize;
        let upright = |name: &str| TextBlock::wrap(name, style, theme::UPRIGHT_NAME_LENGTH, lines);
        let labels = arrange(Align::Upright, 0.0, &upright);
        let unnamed =
            stops.iter().filter(|stop| labels.names.iter().all(|n| n.index != stop.index));
        canvas.omissions.unnamed.extend(unnamed.map(|stop| stop.name.to_owned()));
        labels
    }

    /// The ticks of a measured scale, each `place`d in a plot of this width.
    pub fn of_span(
        canvas: &mut Canvas,
        span: &ScaleRange,
        width: f64,
        place: impl Fn(f64) -> f64,
    ) -> Self {
        let ticks = span.ticks();
        let numbered = ticks.iter().enumerate();
        let stops: Vec<_> = numbered
            .map(|(index, (value, name))| PlacedTick { index, value: *value, name })
            .collect();
        let places: Vec<_> = stops.iter().map(|stop| place(stop.value)).collect();
        Self::fit(canvas, &stops, &places, width, true, theme::TICK)
    }

    /// Writes the names under the edge at `top`, and returns where they end.
    pub fn write(&self, canvas: &mut Canvas, left: f64, top: f64) -> f64 {
        largest(
            self.names
                .iter()
                .map(|name| canvas.write(&name.block, left + name.middle, top + NEAR, self.align)),
        )
        .max(top)
    }

    /// Draws a short stroke down to each name.
    pub fn mark(&self, canvas: &mut Canvas, left: f64, top: f64) {
        for x in self.names.iter().map(|name| left + name.tick) {
            canvas.rule((x, top), (x, top + theme::TICK_LENGTH), theme::HAIRLINE, theme::GREY);
        }
    }
}
