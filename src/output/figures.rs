//! Turns results into the charts that were asked for.

use super::chart::{Axis, Chart, Panel, Part, Plot, Point, Scale, ScaleKind, Series, Tone};
use super::words;
use crate::experiment::{ChartKind, ChartSpec, Measure, Sweep};
use crate::input::title_case;
use crate::mechanics::{Procedure, Throws};
use crate::stats::{Estimate, evenly};
use crate::study::{Fought, Results};

const MOST_PANELS: usize = 12;
const MOST_SERIES: usize = 8;
const MOST_ROWS: usize = 30;

/// Each chart, with its file's name.
pub(super) fn figures(results: &Results) -> Vec<(String, Chart)> {
    if let Some(procedure) = results.plan.procedure {
        return vec![("distribution".into(), distribution(results, procedure))];
    }
    let fights: Vec<&Fought> = results.fights().collect();
    results
        .plan
        .charts
        .iter()
        .map(|spec| (spec.name.clone(), figure(results, &fights, spec)))
        .collect()
}

/// The points of one axis that a chart has room for.
struct Shown {
    axis: Axis,
    /// What each adds to a cell's number.
    offsets: Vec<usize>,
    thinned: bool,
}

impl Shown {
    fn new(sweep: &Sweep, index: Option<usize>, most: usize) -> Self {
        let Some(index) = index else {
            return Self {
                axis: Axis { label: String::new(), ticks: vec![String::new()], positions: None },
                offsets: vec![0],
                thinned: false,
            };
        };
        let axis = &sweep.axes[index];
        let points = evenly(axis.points.len(), most);
        Self {
            axis: Axis {
                label: axis.label.clone(),
                ticks: points.iter().map(|&point| axis.points[point].label.clone()).collect(),
                positions: axis
                    .numbers()
                    .map(|numbers| points.iter().map(|&point| numbers[point]).collect()),
            },
            offsets: points.iter().map(|point| point * sweep.stride(index)).collect(),
            thinned: points.len() < axis.points.len(),
        }
    }
}

fn figure(results: &Results, fights: &[&Fought], spec: &ChartSpec) -> Chart {
    let (plan, sweep) = (&results.plan, &results.plan.sweep);
    let (most_x, most_second) = match spec.kind {
        ChartKind::Line => (400, MOST_SERIES),
        ChartKind::Heatmap => (100, 100),
        ChartKind::Bar | ChartKind::Outcomes => (MOST_ROWS, MOST_SERIES),
    };
    let (x, second) =
        (Shown::new(sweep, spec.x, most_x), Shown::new(sweep, spec.second, most_second));
    let along: Vec<usize> = spec.x.into_iter().chain(spec.second).collect();
    let (slices, thinned) = sweep.slices(
        &along,
        &spec.only,
        if spec.kind == ChartKind::Outcomes { 4 } else { MOST_PANELS },
    );
    let row = |start: usize| -> Vec<Point> {
        x.offsets.iter().map(|offset| plotted(fights[start + offset], spec.value)).collect()
    };
    let grids = slices.iter().map(|slice| {
        (slice.title.clone(), second.offsets.iter().map(|offset| row(slice.cell + offset)))
    });
    let series = || {
        let named = |(name, points): (&String, Vec<Point>)| Series { name: name.clone(), points };
        grids
            .clone()
            .map(|(title, rows)| Panel {
                title,
                data: second.axis.ticks.iter().zip(rows).map(named).collect(),
            })
            .collect()
    };
    let label = words::measure_label(spec.value);
    let kind = match spec.value {
        Measure::RedScore => ScaleKind::Score,
        Measure::Turns => ScaleKind::Number,
        _ => ScaleKind::Share,
    };
    let (scale, series_label) = (Scale { label: label.into(), kind }, second.axis.label.clone());
    let plot = match spec.kind {
        ChartKind::Line => {
            Plot::Lines { x: x.axis.clone(), y: scale, series_label, panels: series() }
        }
        ChartKind::Bar => {
            Plot::Bars { rows: x.axis.clone(), value: scale, series_label, panels: series() }
        }
        ChartKind::Heatmap => {
            let panels =
                grids.clone().map(|(title, rows)| Panel { title, data: rows.collect() }).collect();
            Plot::Heatmap { x: x.axis.clone(), y: second.axis.clone(), value: scale, panels }
        }
        ChartKind::Outcomes => outcomes(fights, &x, &slices),
    };

    let what = if spec.kind == ChartKind::Outcomes { "How the fights end" } else { label };
    let by: Vec<&str> = along
        .iter()
        .map(|&axis| &sweep.axes[axis])
        .filter(|axis| !axis.is_variants())
        .map(|axis| axis.label.as_str())
        .collect();
    let mut subtitle =
        if by.is_empty() { what.to_owned() } else { format!("{what}, by {}", by.join(" and ")) };
    spec.only
        .iter()
        .for_each(|&(axis, point)| subtitle += &format!(". {}", sweep.caption(axis, point)));
    subtitle = [subtitle + ".", words::sides(plan)].join(" ").trim().into();
    let widest = fights.iter().map(|fight| fight.odds.precision()).fold(0.0, f64::max);
    let intervals = match spec.kind {
        _ if results.trials() == 0 => String::new(),
        ChartKind::Line => "Bands are 95% intervals.".into(),
        ChartKind::Bar => "Whiskers are 95% intervals.".into(),
        ChartKind::Heatmap => String::new(),
        ChartKind::Outcomes => {
            format!("Every 95% interval is within ±{:.1} points.", (widest * 1000.0).ceil() / 10.0)
        }
    };
    let scored = if kind == ScaleKind::Score && spec.kind != ChartKind::Outcomes {
        words::score(plan)
    } else {
        ""
    };
    let footnote = footnote(results, &[&intervals, scored], x.thinned || second.thinned || thinned);
    Chart {
        title: spec.title.clone().unwrap_or_else(|| plan.title.clone()),
        subtitle,
        footnote,
        plot,
    }
}

fn plotted(fight: &Fought, measure: Measure) -> Point {
    let Estimate { value, low, high } = fight.estimate(measure);
    // What is not certain must not be labelled 0% or 100%, even if every trial went one way.
    let value = if measure != Measure::Turns && low < high {
        value.clamp(1e-12, 1.0 - 1e-12)
    } else {
        value
    };
    // The solver's bounds are too narrow to draw, and are no 95% interval.
    if fight.trials() == 0 {
        Point { value, low: value, high: value }
    } else {
        Point { value, low, high }
    }
}

fn outcomes(fights: &[&Fought], x: &Shown, slices: &[super::slices::Slice]) -> Plot {
    let parts = [
        (Measure::RedWin, Tone::Red),
        (Measure::Draw, Tone::Grey),
        (Measure::Timeout, Tone::Pale),
        (Measure::BlueWin, Tone::Blue),
    ];
    let (mut ticks, mut shares) = (Vec::new(), Vec::new());
    for slice in slices {
        for (tick, offset) in x.axis.ticks.iter().zip(&x.offsets) {
            ticks.push(slice.row(&x.axis.label, tick));
            shares.push(
                parts
                    .iter()
                    .map(|part| fights[slice.cell + offset].estimate(part.0).value)
                    .collect(),
            );
        }
    }
    Plot::Stacked {
        rows: Axis {
            label: if slices.len() > 1 { String::new() } else { x.axis.label.clone() },
            ticks,
            positions: None,
        },
        parts: parts
            .map(|(measure, tone)| Part { name: words::measure_label(measure).into(), tone })
            .into(),
        shares,
    }
}

/// Words are shown as shares of a bar for each cell; numbers as the chance of at least each.
fn distribution(results: &Results, procedure: &Procedure) -> Chart {
    let (plan, sweep) = (&results.plan, &results.plan.sweep);
    let rolls: Vec<&Throws> = results.rolls().collect();
    let mut values: Vec<i32> = rolls
        .iter()
        .flat_map(|throws| &throws.chances)
        .filter(|(_, p)| *p >= 1e-4)
        .map(|(value, _)| *value)
        .collect();
    values.sort_unstable();
    values.dedup();
    let chance = |cell: usize, holds: &dyn Fn(i32) -> bool| {
        let chances = &rolls[cell].chances;
        if chances.iter().all(|(value, _)| holds(*value)) {
            1.0
        } else {
            chances.iter().filter(|(value, _)| holds(*value)).map(|(_, p)| p).sum()
        }
    };
    let point = |value: f64| Point { value, low: value, high: value };
    let ticks: Vec<String> = values
        .iter()
        .map(|&value| {
            procedure.words.get(value as usize).map_or(value.to_string(), |word| title_case(word))
        })
        .collect();
    let first = (!sweep.axes.is_empty()).then_some(0);
    let by =
        Shown::new(sweep, first, if procedure.words.is_empty() { MOST_SERIES } else { MOST_ROWS });
    let (slices, thinned) = sweep.slices(
        first.as_slice(),
        &[],
        if procedure.words.is_empty() { MOST_PANELS } else { 4 },
    );
    let panels = |of: &dyn Fn(usize, i32) -> f64| {
        let series = |cell: usize| {
            let line = |(name, offset): (&String, &usize)| Series {
                name: name.clone(),
                points: values.iter().map(|&v| point(of(cell + offset, v))).collect(),
            };
            by.axis.ticks.iter().zip(&by.offsets).map(line).collect()
        };
        slices
            .iter()
            .map(|slice| Panel { title: slice.title.clone(), data: series(slice.cell) })
            .collect()
    };
    let (share, series_label) = (
        |label: &str| Scale { label: label.into(), kind: ScaleKind::Share },
        by.axis.label.clone(),
    );
    let about = title_case(&procedure.about.replace("red", "Red").replace("blue", "Blue"));
    let plot = match (first, procedure.words) {
        (None, _) => {
            let rows = Axis { label: String::new(), ticks, positions: None };
            Plot::Bars {
                rows,
                value: share("Chance"),
                series_label,
                panels: panels(&|cell, value| chance(cell, &|v| v == value)),
            }
        }
        (_, []) => {
            let x = Axis {
                label: about.clone(),
                ticks,
                positions: Some(values.iter().map(|&value| f64::from(value)).collect()),
            };
            Plot::Lines {
                x,
                y: share("Chance of at least so many"),
                series_label,
                panels: panels(&|cell, value| chance(cell, &|v| v >= value)),
            }
        }
        _ => {
            let rows = slices.iter().flat_map(|slice| {
                by.axis
                    .ticks
                    .iter()
                    .zip(&by.offsets)
                    .map(move |(tick, offset)| (slice, tick, slice.cell + offset))
            });
            Plot::Stacked {
                rows: Axis {
                    label: series_label,
                    ticks: rows
                        .clone()
                        .map(|(slice, tick, _)| slice.row(&by.axis.label, tick))
                        .collect(),
                    positions: None,
                },
                parts: ticks.into_iter().map(|name| Part { name, tone: Tone::Series }).collect(),
                shares: rows
                    .map(|(.., cell)| {
                        values.iter().map(|&value| chance(cell, &|v| v == value)).collect()
                    })
                    .collect(),
            }
        }
    };
    let rare =
        rolls.iter().flat_map(|throws| &throws.chances).any(|(value, _)| !values.contains(value));
    let note = if rare { "Results rarer than 1 in 10,000 are not shown." } else { "" };
    Chart {
        title: plan.title.clone(),
        subtitle: about,
        footnote: footnote(results, &[note], by.thinned || thinned),
        plot,
    }
}

pub(super) fn footnote(results: &Results, notes: &[&str], thinned: bool) -> String {
    let plan = &results.plan;
    let (rules, method, assumed) = (
        format!("Rules: {}.", plan.rules.title()),
        words::method(results),
        words::assumptions(plan),
    );
    let left_out = if thinned { "Some swept values are left out for want of room." } else { "" };
    let sentences = [&[rules.as_str(), &method], notes, &[left_out, &assumed]].concat();
    sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
}
