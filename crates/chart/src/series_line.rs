//! One series of a line chart: its band, its line and its markers.

use super::axis::PlacedTick;
use super::canvas::{Canvas, MarkShape, Xy};
use super::line_style::LineStyle;
use super::look::Theme;
use super::plot_area::{PageRect, PlotArea};
use super::spec::{Point, ScaleKind, Series};
use super::symbol::{Symbol, SymbolShape};
use super::{scale_range, theme};

/// The points of one series that can be drawn, and the style of its line.
pub(super) struct SeriesLine {
    /// Unbroken stretches of points from left to right, each point with its x.
    runs: Vec<Vec<(f64, Point)>>,
    pub line_style: LineStyle,
}

impl SeriesLine {
    /// A missing value breaks the line, since bridging it would invent a result.
    pub fn new(
        series: &Series,
        stops: &[PlacedTick],
        kind: ScaleKind,
        line_style: LineStyle,
    ) -> Self {
        let point = |stop: &PlacedTick| scale_range::tidy(series.points.get(stop.index)?, kind);
        Self::through(stops.iter().map(|stop| Some((stop.value, point(stop)?))), line_style)
    }

    /// A line through tidy points, broken wherever one is missing.
    pub fn through(
        points: impl Iterator<Item = Option<(f64, Point)>>,
        line_style: LineStyle,
    ) -> Self {
        let points: Vec<_> = points.collect();
        let runs = points.split(Option::is_none).filter(|run| !run.is_empty());
        Self { runs: runs.map(|run| run.iter().flatten().copied().collect()).collect(), line_style }
    }

    pub fn points(&self) -> impl Iterator<Item = (f64, Point)> {
        self.runs.iter().flatten().copied()
    }

    /// Whether the line, or a point that stands alone, is in this part of the page.
    pub fn enters(&self, area: PlotArea, rect: PageRect) -> bool {
        self.runs.iter().flat_map(|run| run.windows(run.len().min(2))).any(|pair| {
            let [a, b] =
                [pair[0], pair[pair.len() - 1]].map(|(x, point)| (area.x(x), area.y(point.value)));
            let (from, to) = (a.0.max(rect.left), b.0.min(rect.right()));
            let height = |x: f64| a.1 + (b.1 - a.1) * (x - a.0) / (b.0 - a.0);
            let (p, q) = if b.0 > a.0 { (height(from), height(to)) } else { (a.1, b.1) };
            from <= to && p.max(q) >= rect.top && p.min(q) <= rect.bottom()
        })
    }

    pub fn band(&self, canvas: &mut Canvas, area: PlotArea) {
        for run in self.runs.iter().filter(|run| run.iter().any(|(_, p)| p.high > p.low)) {
            let upper = run.iter().map(|(x, point)| (*x, point.high));
            let lower = run.iter().rev().map(|(x, point)| (*x, point.low));
            let outline = upper.chain(lower).collect();
            // A band round a lone point would have no width.
            let lone = run.len() == 1;
            let shape =
                if lone { MarkShape::Line(outline, theme::RULE) } else { MarkShape::Band(outline) };
            // Black lines would cast bands as dark as the grey lines.
            let grey = canvas.page.theme == Theme::Print && !lone;
            canvas.plot(area, shape, if grey { theme::GREY } else { self.line_style.colour });
        }
    }

    /// A `sparse` line has a marker at every point. Any other has only the badges that it needs,
    /// which its `rank` among the lines keeps out of step with its neighbours'.
    pub fn line(&self, canvas: &mut Canvas, area: PlotArea, sparse: bool, rank: usize) {
        let LineStyle { colour, badge, .. } = self.line_style;
        let marker =
            badge.unwrap_or(Symbol::new(SymbolShape::Dot, colour).sized(theme::MARKER_RADIUS));
        let mut due = area.rect.left + theme::BADGE_SPACING * (rank * 2 % 5) as f64 / 5.0;
        for run in &self.runs {
            let points: Vec<_> = run.iter().map(|(x, point)| (*x, point.value)).collect();
            canvas.plot(area, self.line_style.line(points), colour);
            for (index, (x, point)) in run.iter().enumerate() {
                let x = area.x(*x);
                let badged = badge.is_some() && (x >= due || index + 1 == run.len());
                if sparse || badged || run.len() == 1 {
                    marker.put(canvas, (x, area.y(point.value)));
                    due = x + theme::BADGE_SPACING;
                }
            }
        }
    }

    /// Where on the page the line stops.
    pub fn end(&self, area: PlotArea) -> Option<Xy> {
        let (x, point) = self.runs.last()?.last()?;
        Some((area.x(*x), area.y(point.value)))
    }
}
