//! One series of a line chart: its band, its line and its markers.

use super::axis::Stop;
use super::glyph::{Form, Glyph};
use super::pen::Pen;
use super::sheet::{Shape, Sheet, Xy};
use super::window::{Rect, Window};
use super::{Point, ScaleKind, Series, Theme, span, theme};

pub(super) struct Track {
    /// Unbroken stretches of points from left to right, each point with its x.
    runs: Vec<Vec<(f64, Point)>>,
    pub pen: Pen,
}

impl Track {
    /// A missing value breaks the line, since bridging it would invent a result.
    pub fn new(series: &Series, stops: &[Stop], kind: ScaleKind, pen: Pen) -> Self {
        let point = |stop: &Stop| span::tidy(series.points.get(stop.index)?, kind);
        Self::through(stops.iter().map(|stop| Some((stop.value, point(stop)?))), pen)
    }

    /// A track through tidy points, broken wherever one is missing.
    pub fn through(points: impl Iterator<Item = Option<(f64, Point)>>, pen: Pen) -> Self {
        let points: Vec<_> = points.collect();
        let runs = points.split(Option::is_none).filter(|run| !run.is_empty());
        Self { runs: runs.map(|run| run.iter().flatten().copied().collect()).collect(), pen }
    }

    pub fn points(&self) -> impl Iterator<Item = (f64, Point)> {
        self.runs.iter().flatten().copied()
    }

    /// Whether the line, or a point that stands alone, is in this part of the page.
    pub fn enters(&self, window: Window, rect: Rect) -> bool {
        self.runs.iter().flat_map(|run| run.windows(run.len().min(2))).any(|pair| {
            let [a, b] = [pair[0], pair[pair.len() - 1]]
                .map(|(x, point)| (window.x(x), window.y(point.value)));
            let (from, to) = (a.0.max(rect.left), b.0.min(rect.right()));
            let height = |x: f64| a.1 + (b.1 - a.1) * (x - a.0) / (b.0 - a.0);
            let (p, q) = if b.0 > a.0 { (height(from), height(to)) } else { (a.1, b.1) };
            from <= to && p.max(q) >= rect.top && p.min(q) <= rect.bottom()
        })
    }

    pub fn band(&self, sheet: &mut Sheet, window: Window) {
        for run in self.runs.iter().filter(|run| run.iter().any(|(_, p)| p.high > p.low)) {
            let upper = run.iter().map(|(x, point)| (*x, point.high));
            let lower = run.iter().rev().map(|(x, point)| (*x, point.low));
            let outline = upper.chain(lower).collect();
            // A band round a lone point would have no width.
            let lone = run.len() == 1;
            let shape = if lone { Shape::Line(outline, theme::RULE) } else { Shape::Band(outline) };
            // Black lines would cast bands as dark as the grey lines.
            let grey = sheet.page.theme == Theme::Print && !lone;
            sheet.plot(window, shape, if grey { theme::GREY } else { self.pen.colour });
        }
    }

    /// A `sparse` line has a marker at every point. Any other has only the badges that it needs,
    /// which its `rank` among the lines keeps out of step with its neighbours'.
    pub fn line(&self, sheet: &mut Sheet, window: Window, sparse: bool, rank: usize) {
        let Pen { colour, badge, .. } = self.pen;
        let marker = badge.unwrap_or(Glyph::new(Form::Dot, colour).sized(theme::MARKER_RADIUS));
        let mut due = window.rect.left + theme::BADGE_SPACING * (rank * 2 % 5) as f64 / 5.0;
        for run in &self.runs {
            let points: Vec<_> = run.iter().map(|(x, point)| (*x, point.value)).collect();
            sheet.plot(window, self.pen.line(points), colour);
            for (index, (x, point)) in run.iter().enumerate() {
                let x = window.x(*x);
                let badged = badge.is_some() && (x >= due || index + 1 == run.len());
                if sparse || badged || run.len() == 1 {
                    marker.put(sheet, (x, window.y(point.value)));
                    due = x + theme::BADGE_SPACING;
                }
            }
        }
    }

    /// Where on the page the line stops.
    pub fn end(&self, window: Window) -> Option<Xy> {
        let (x, point) = self.runs.last()?.last()?;
        Some((window.x(*x), window.y(point.value)))
    }
}
