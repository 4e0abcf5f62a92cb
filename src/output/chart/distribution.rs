//! The chance of each result of a throw, and of at least each.

use super::lines::{self, Manner};
use super::sheet::Sheet;
use super::span::drawable;
use super::theme::SECTION;
use super::{
    Axis, Panel, Part, Point, Scale, ScaleKind, Series, Tone, axis, bars, ladder, stacked,
};

pub(super) fn draw(
    sheet: &mut Sheet,
    top: f64,
    x: &Axis,
    series_label: &str,
    panels: &[Panel<Vec<Series>>],
) -> f64 {
    let chance = |sheet: &Sheet, label| Scale { label: sheet.say(label), kind: ScaleKind::Share };
    let lone = ladder::group(panels) == 1;
    let Some(positions) = axis::positions(x) else {
        return if lone {
            bars::draw(sheet, top, x, &chance(sheet, "Chance"), series_label, panels)
        } else {
            stack(sheet, top, x, series_label, panels)
        };
    };
    let first = Manner { columns: lone, squat: true, legend: true };
    let exactly = chance(sheet, "Chance of exactly so many");
    let top = lines::draw(sheet, top, x, &exactly, series_label, panels, first) + SECTION;

    let summed = |series: &Series| Series {
        name: series.name.clone(),
        points: positions.iter().map(|&least| at_least(least, positions, &series.points)).collect(),
    };
    let panels = map(panels, |all| all.iter().map(summed).collect());
    let second = Manner { columns: false, legend: false, ..first };
    let y = chance(sheet, "Chance of at least so many");
    lines::draw(sheet, top, x, &y, series_label, &panels, second)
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
    sheet: &mut Sheet,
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
    stacked::draw(sheet, top, &rows, &x.ticks.iter().map(part).collect::<Vec<_>>(), &panels)
}

fn map<T>(panels: &[Panel<Vec<Series>>], change: impl Fn(&[Series]) -> T) -> Vec<Panel<T>> {
    panels.iter().map(|p| Panel { title: p.title.clone(), data: change(&p.data) }).collect()
}
