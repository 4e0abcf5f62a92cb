//! Naming lines at their ends, which spares the reader a legend.

use super::canvas::{Align, Canvas, Xy};
use super::colour::legible;
use super::line_style::LineStyle;
use super::plot_area::PageRect;
use super::text_block::{TextBlock, largest, longest_word};
use super::theme::{self, APART, NEAR};

const BADGE_ROOM: f64 = 12.0;

/// The lines' names, in a column to the right of each panel.
pub(super) struct EndLabels {
    heading: TextBlock,
    name_width: f64,
    /// The room before the names, for leaders and badges.
    indent: f64,
    /// That of the heading and all the names.
    pub height: f64,
}

/// Where a line stops, on the page.
pub(super) struct LineEnd<'a> {
    pub name: &'a str,
    pub at: Xy,
    pub line_style: LineStyle,
}

impl EndLabels {
    /// Gives nothing unless every name fits, in full, beside a panel of this size.
    pub fn fit(
        heading: &str,
        names: &[(&str, LineStyle)],
        width: f64,
        height: f64,
    ) -> Option<Self> {
        let most = (width * 0.3).min(theme::NAME_WIDTH);
        let blocks: Vec<_> = names.iter().map(|(name, _)| name_block(name, most)).collect();
        let name_width = largest(blocks.iter().map(TextBlock::width));
        // The heading takes no more width than it must.
        let heading = [name_width, longest_word(heading, theme::TICK), most]
            .map(|width| {
                TextBlock::wrap(
                    heading,
                    theme::TICK,
                    width.clamp(theme::HEADING_WIDTH.min(most), most),
                    2,
                )
            })
            .into_iter()
            .find(|block| block.intact)?;
        let all = || blocks.iter().chain([&heading]);
        let needed = all().map(TextBlock::height).sum::<f64>();
        let fits = all().all(|block| block.intact) && needed <= height && name_width > 0.0;
        // Names in a crowd stray from their lines, and need longer leaders.
        let badged = names.iter().any(|(_, line_style)| line_style.badge.is_some());
        let indent = if badged { 2.0 * APART + BADGE_ROOM } else { APART };
        fits.then_some(Self { heading, name_width, indent, height: needed })
    }

    pub fn width(&self) -> f64 {
        self.indent + self.name_width.max(self.heading.width())
    }

    /// Names the lines of one panel. If there is a `ceiling`, the heading goes above the names, and
    /// no higher than that.
    pub fn write(
        &self,
        canvas: &mut Canvas,
        plot: PageRect,
        mut ends: Vec<LineEnd>,
        ceiling: Option<f64>,
    ) {
        ends.sort_by(|a, b| a.at.1.total_cmp(&b.at.1));
        let mut blocks: Vec<_> = ends.iter().map(|e| name_block(e.name, self.name_width)).collect();
        let overhang = theme::END_LABEL.line_height() / 2.0;
        let highest = (plot.top - overhang).max(ceiling.map_or(0.0, |y| y + self.heading.height()));
        let intents: Vec<_> = ends.iter().zip(&blocks).map(|(e, b)| (e.at.1, b.height())).collect();
        let tops = spread(&intents, highest, plot.bottom() + overhang);
        let left = plot.right() + self.indent;
        if let (Some(_), Some(first)) = (ceiling, tops.first()) {
            canvas.write(&self.heading, left, first - self.heading.height(), Align::Left);
        }
        for ((end, block), top) in ends.iter().zip(&mut blocks).zip(tops) {
            block.style.colour = legible(end.line_style.colour);
            canvas.write(block, left, top, Align::Left);
            let middle = top + block.height() / 2.0;
            let mut start = left;
            if let Some(badge) = end.line_style.badge {
                start -= BADGE_ROOM;
                badge.put(canvas, (start + BADGE_ROOM / 3.0, middle));
            }
            if end.line_style.badge.is_some() || (middle - end.at.1).abs() > overhang / 2.0 {
                let from = ((end.at.0 + NEAR).max(plot.right() - NEAR), end.at.1);
                canvas.rule(from, (start - NEAR / 2.0, middle), theme::HAIRLINE, theme::GREY);
            }
        }
    }
}

fn name_block(name: &str, width: f64) -> TextBlock {
    TextBlock::wrap(name, theme::END_LABEL, width, 2)
}

/// The tops of labels, in order as (wanted middle, height), moved just enough to part them.
///
/// Each label wishes the whole stack to start somewhere. Neighbours whose wishes conflict are
/// pooled, and share their mean.
pub(super) fn spread(labels: &[(f64, f64)], top: f64, bottom: f64) -> Vec<f64> {
    let mut pools: Vec<(f64, usize)> = Vec::new();
    let mut offsets = Vec::new();
    let mut stack = 0.0;
    for &(middle, height) in labels {
        let (mut start, mut count) = (middle - height / 2.0 - stack, 1);
        while let Some((above, others)) = pools.pop_if(|pool| pool.0 > start) {
            start = (above * others as f64 + start * count as f64) / (others + count) as f64;
            count += others;
        }
        pools.push((start, count));
        offsets.push(stack);
        stack += height;
    }
    let starts = pools.into_iter().flat_map(|(start, count)| std::iter::repeat_n(start, count));
    starts.zip(offsets).map(|(start, offset)| start.min(bottom - stack).max(top) + offset).collect()
}

#[cfg(test)]
mod tests {
    use super::spread;

    #[test]
    fn only_crowded_labels_move_and_none_leaves_the_panel() {
        let labels = [(0.0, 10.0), (30.0, 10.0), (60.0, 10.0), (60.0, 10.0), (100.0, 10.0)];
        assert_eq!(spread(&labels, 0.0, 100.0), [0.0, 25.0, 50.0, 60.0, 90.0]);
    }
}
