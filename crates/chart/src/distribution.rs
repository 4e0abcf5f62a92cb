//! The chance of each result of a throw, and of at least each.

use super::canvas::Canvas;
use super::lines::{self, LineOptions};
use super::scale_range::drawable;
use super::spec::{Axis, Panel, Part, Point, Scale, ScaleKind, Series, Tone};
use super::theme::SECTION;
use super::{axis, bars, row_plot, stacked};

pub(super) fn draw(
    canvas: &mut Canvas,
    top: f64,
    x: &Axis,
    series_label: &str,
    panels: &[Panel<Vec<Series>>],
) -> f64 {
    let chance =
        |canvas: &Canvas, label| Scale { label: canvas.say(label), kind: ScaleKind::Share };
    let lone = row_plot::group(panels) == 1;
    let Some(positions) = axis::positions(x) else {
        return if lone {
            bars::draw(canvas, top, x, &chance(canvas, "Chance"), series_label, panels)
        } else {
            stack(canvas, top, x, series_label, panels)
        };
    };
    let first = LineOptions { columns: lone, short: true, legend: true };
    let exactly = chance(canvas, "Chance of exactly so many");
    let top = lines::draw(canvas, top, x, &exactly, series_label, panels, first) + SECTION;

    let summed = |series: &Series| Series {
        name: series.name.clone(),
        points: positions.iter().map(|&least| at_least(least, positions, &series.points)).collect(),
    };
    let panels = map(panels, |all| all.iter().map(summed).collect());
    let second = LineOptions { columns: false, legend: false, ..first };
    let y = chance(canvas, "Chance of at least so many");
    lines::draw(canvas, top, x, &y, series_label, &panels, second)
}

/// The ends of the intervals are summed too, which errs on the wide side.
fn at_least(least: f64, positions: &[f64], chances: &[Point]) -> Point {
    let counted = || positions.iter().zip(chances).filter(|(at, _)| **at >= least);
    let sum = |part: fn(&Point) -> f64| {
        let sum: f64 = counted().map(|(_, point)| part(point)).sum();
        if drawable(sum) { sum.min(1.0) } else { f64::NAN }
    };
    Point { value: sum(|p| p.value), low: sum(|p| p.low), high: sum(|p| p.high) }
}

/// Results that are words become the parts of a bar for each series.
fn stack(
    canvas: &mut Canvas,
    top: f64,
    x: &Axis,
    series_label: &str,
    panels: &[Panel<Vec<Series>>],
) -> f64 {
    let all = panels.iter().flat_map(|panel| &panel.data);
    let names: indexmap::IndexSet<_> = all.map(|series| series.name.clone()).collect();
    let panels = map(panels, |all| {
        let shares = |name: &String| {
            let series = all.iter().find(|series| series.name == *name);
            series.iter().flat_map(|series| &series.points).map(|point| point.value).collect()
        };
        names.iter().map(shares).collect()
    });
    let rows =
        Axis { label: series_label.into(), ticks: names.into_iter().collect(), positions: None };
    let part = |name: &String| Part { name: name.clone(), tone: Tone::Series };
    stacked::draw(canvas, top, &rows, &x.ticks.iter().map(part).collect::<Vec<_>>(), &panels)
}

fn map<T>(panels: &[Panel<Vec<Series>>], change: impl Fn(&[Series]) -> T) -> Vec<Panel<T>> {
    panels.iter().map(|p| Panel { title: p.title.clone(), data: change(&p.data) }).collect()
}
