//! One series of a line chart: its band, its line and its markers.

use plotters::style::RGBColor;

use super::axis::Stop;
use super::sheet::{Shape, Sheet, Xy};
use super::window::{Rect, Window};
use super::{Point, ScaleKind, Series, span, theme};

pub(super) struct Track {
    /// Unbroken stretches of points from left to right, each point with its x.
    runs: Vec<Vec<(f64, Point)>>,
    pub colour: RGBColor,
}

impl Track {
    /// A missing value breaks the line, since bridging it would invent a result.
    pub fn new(series: &Series, stops: &[Stop], kind: ScaleKind, colour: RGBColor) -> Self {
        let point = |stop: &Stop| span::tidy(series.points.get(stop.index)?, kind);
        Self::through(stops.iter().map(|stop| Some((stop.value, point(stop)?))), colour)
    }

    /// A track through tidy points, broken wherever one is missing.
    pub fn through(points: impl Iterator<Item = Option<(f64, Point)>>, colour: RGBColor) -> Self {
        let points: Vec<_> = points.collect();
        let runs = points.split(Option::is_none).filter(|run| !run.is_empty());
        Self { runs: runs.map(|run| run.iter().flatten().copied().collect()).collect(), colour }
    }

    pub fn points(&self) -> impl Iterator<Item = (f64, Point)> {
        self.runs.iter().flatten().copied()
    }

    /// Whether the line passes through this part of the page.
    pub fn enters(&self, window: Window, rect: Rect) -> bool {
        self.runs.iter().flat_map(|run| run.windows(2)).any(|pair| {
            let [a, b] = [pair[0], pair[1]].map(|(x, point)| (window.x(x), window.y(point.value)));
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
            sheet.plot(window, shape, self.colour);
        }
    }

    pub fn line(&self, sheet: &mut Sheet, window: Window, markers: bool) {
        for run in &self.runs {
            let points: Vec<_> = run.iter().map(|(x, point)| (*x, point.value)).collect();
            if markers || points.len() == 1 {
                points.iter().for_each(|&at| sheet.plot(window, Shape::Marker(at), self.colour));
            }
            sheet.plot(window, Shape::Line(points, theme::LINE), self.colour);
        }
    }

    /// Where on the page the line stops.
    pub fn end(&self, window: Window) -> Option<Xy> {
        let (x, point) = self.runs.last()?.last()?;
        Some((window.x(*x), window.y(point.value)))
    }
}
