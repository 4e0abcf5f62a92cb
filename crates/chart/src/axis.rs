//! A swept axis: the order of its ticks, which to name when they crowd, and its title.

use super::canvas::{Align, Canvas};
use super::plot_area::PageRect;
use super::scale_range::drawable;
use super::spec::Axis;
use super::text_block::TextBlock;
use super::theme::{self, NEAR};

/// A tick, in its place.
pub(super) struct PlacedTick<'a> {
    /// Which point of a series belongs to it.
    pub index: usize,
    pub value: f64,
    pub name: &'a str,
}

/// The positions, if every tick has one that can be drawn.
pub(super) fn positions(axis: &Axis) -> Option<&[f64]> {
    let complete = |all: &&[f64]| all.len() == axis.ticks.len() && all.iter().all(|&p| drawable(p));
    axis.positions.as_deref().filter(complete)
}

/// The ticks in rising order.
pub(super) fn stops(axis: &Axis) -> Vec<PlacedTick<'_>> {
    let positions = positions(axis);
    let value = |index: usize| positions.map_or(index as f64, |all| all[index]);
    let ticks = axis.ticks.iter().enumerate();
    let mut stops: Vec<_> =
        ticks.map(|(index, name)| PlacedTick { index, value: value(index), name }).collect();
    stops.sort_by(|a, b| a.value.total_cmp(&b.value));
    stops
}

/// Which stops to name, given where each name would begin and end. Evenly spaced stops keep a
/// regular beat that falls on round numbers.
pub(super) fn thin(stops: &[PlacedTick], extents: &[(f64, f64)]) -> Vec<usize> {
    let clear = |a: usize, b: usize| extents[a].1 <= extents[b].0 + 1e-6;
    if let [first, second, ..] = stops {
        let step = second.value - first.value;
        let even = |pair: &[PlacedTick]| (pair[1].value - pair[0].value - step).abs() < step * 1e-6;
        if stops.windows(2).all(even) {
            let start = (first.value / step).round();
            for stride in [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0] {
                let on_beat = |&rank: &usize| (start + rank as f64) % stride == 0.0;
                let kept: Vec<_> = (0..stops.len()).filter(on_beat).collect();
                if kept.len() > 1 && kept.windows(2).all(|pair| clear(pair[0], pair[1])) {
                    return kept;
                }
            }
        }
    }
    let mut kept = Vec::new();
    for rank in 0..stops.len() {
        if kept.last().is_none_or(|&last| clear(last, rank)) {
            kept.push(rank);
        }
    }
    kept
}

/// Writes an upright axis's title level, above it, where it is easiest to read.
pub(super) fn title_above(canvas: &mut Canvas, title: &str, top: f64, right: f64) -> f64 {
    let left = canvas.page.left;
    let block = TextBlock::wrap(title, theme::AXIS_TITLE, right - left, 5);
    if block.lines.is_empty() { top } else { canvas.write(&block, left, top, Align::Left) + NEAR }
}

/// Writes a level axis's title under plots that run from `left` to `right`.
pub(super) fn title_below(
    canvas: &mut Canvas,
    title: &str,
    top: f64,
    left: f64,
    right: f64,
) -> f64 {
    let page = canvas.page;
    let block = TextBlock::wrap(title, theme::AXIS_TITLE, page.content(), 5);
    let margins = PageRect { left: page.left, top, width: page.content(), height: 0.0 };
    if block.lines.is_empty() {
        top
    } else {
        canvas.write_within(&block, (left + right) / 2.0, top + NEAR, margins)
    }
}
