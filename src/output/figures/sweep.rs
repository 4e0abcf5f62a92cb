//! Charts of a sweep of fights, from its results in hand or stored.

use chart::{Axis, Chart, Panel, Part, Plot, Point, Scale, ScaleKind, Series, Tone};
use engine::input::{Word, plural};
use engine::stats::{Estimate, evenly};
use studies::experiment::{ChartKind, ChartShape, Filter, Measure, Sweep, held};
use studies::findings::slices::Slice;
use studies::findings::{Caption, caption};
use studies::play::FightResult;
use studies::run::RunResults;

use crate::output::tables::CellOdds;

pub(super) const MOST_PANELS: usize = 16;
pub(super) const MOST_SERIES: usize = 20;
pub(super) const MOST_ROWS: usize = 30;

/// A sweep's axes and its columns of results, from which any of its charts can be made.
pub(crate) struct Grid {
    pub sweep: Sweep,
    pub cells: Vec<CellOdds>,
}

/// The points of one axis that a chart has room for.
pub(super) struct Shown {
    pub axis: Axis,
    /// What each adds to a cell's number.
    pub offsets: Vec<usize>,
    pub thinned: bool,
}

impl Shown {
    pub fn new(sweep: &Sweep, index: Option<usize>, most: usize) -> Self {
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
                // Variants have names of their own, and need no heading.
                label: if axis.is_variants() && axis.label == "Variant" {
                    String::new()
                } else {
                    axis.label.clone()
                },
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

impl Grid {
    pub fn of(results: &RunResults) -> Self {
        let odds = |fight: &FightResult| CellOdds {
            estimates: std::array::from_fn(|at| fight.estimate(Measure::ALL[at])),
            is_sampled: fight.trials() > 0,
        };
        Self { sweep: results.plan().sweep.clone(), cells: results.fights().map(odds).collect() }
    }

    pub fn chart(&self, shape: &ChartShape, caption: &Caption) -> Chart {
        let (mut sweep, only) = (self.sweep.clone(), &shape.only);
        for (axis, points) in only {
            let all = &self.sweep.axes[*axis].points;
            sweep.axes[*axis].points = points.iter().map(|&point| all[point].clone()).collect();
        }
        let kept = (0..self.cells.len()).filter(|&cell| self.passes(only, cell));
        chart(&sweep, &kept.map(|cell| &self.cells[cell]).collect::<Vec<_>>(), shape, caption)
    }

    fn passes(&self, only: &Filter, cell: usize) -> bool {
        only.iter().all(|(axis, points)| points.contains(&self.sweep.position(cell, *axis)))
    }
}

/// The sweep and its `fights` are those that passed the filter.
fn chart(sweep: &Sweep, fights: &[&CellOdds], spec: &ChartShape, caption: &Caption) -> Chart {
    let held: Vec<(usize, usize)> = held(&spec.only).map(|(axis, _)| (axis, 0)).collect();
    let (most_x, most_second) = match spec.kind {
        ChartKind::Line => (400, MOST_SERIES),
        ChartKind::Heatmap => (100, 100),
        ChartKind::Bar | ChartKind::Outcomes => (MOST_ROWS, MOST_SERIES),
    };
    let (x, second) =
        (Shown::new(sweep, spec.x, most_x), Shown::new(sweep, spec.second, most_second));
    let along: Vec<usize> = spec.x.into_iter().chain(spec.second).collect();
    let (slices, thinned) =
        sweep.slices(&along, &held, if spec.kind == ChartKind::Outcomes { 4 } else { MOST_PANELS });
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
    let label = caption::measure_label(spec.value);
    let kind = match spec.value {
        Measure::RedScore => ScaleKind::Score,
        // Half of the fights is evens on Red, but with draws it is not where Blue is favoured.
        Measure::RedWin if spec.kind != ChartKind::Heatmap => ScaleKind::Score,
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
    held.iter().for_each(|&(axis, point)| subtitle += &format!(". {}", sweep.caption(axis, point)));
    subtitle = format!("{subtitle}. {}", caption.sides).trim().into();
    let widest = fights.iter().flat_map(|fight| &fight.estimates[..Measure::RedScore as usize]);
    let widest = widest.map(Estimate::half_width).fold(0.0, f64::max);
    let intervals = match spec.kind {
        _ if fights.iter().all(|fight| !fight.is_sampled) => String::new(),
        ChartKind::Line => "Bands are 95% intervals.".into(),
        ChartKind::Bar => "Whiskers are 95% intervals.".into(),
        ChartKind::Heatmap => String::new(),
        ChartKind::Outcomes => {
            format!("Every 95% interval is within ±{:.1} points.", (widest * 1000.0).ceil() / 10.0)
        }
    };
    let scored = if spec.value == Measure::RedScore && spec.kind != ChartKind::Outcomes {
        &caption.score
    } else {
        ""
    };
    let shown = if spec.only.is_empty() {
        String::new()
    } else {
        format!("This shows {}.", plural(fights.len() as u64, "case"))
    };
    let footnote =
        caption.footnote(&[&shown, &intervals, scored], x.thinned || second.thinned || thinned);
    Chart { title: caption.title.clone(), subtitle, footnote, plot }
}

fn plotted(fight: &CellOdds, measure: Measure) -> Point {
    let Estimate { value, low, high } = fight.estimates[measure as usize];
    // What is not certain must not be labelled 0% or 100%, even if every trial went one way.
    let value = if measure != Measure::Turns && low < high {
        value.clamp(1e-12, 1.0 - 1e-12)
    } else {
        value
    };
    // The solver's bounds are too narrow to draw, and are no 95% interval.
    if !fight.is_sampled {
        Point { value, low: value, high: value }
    } else {
        Point { value, low, high }
    }
}

fn outcomes(fights: &[&CellOdds], x: &Shown, slices: &[Slice]) -> Plot {
    let parts = [
        (Measure::RedWin, Tone::Red),
        (Measure::Draw, Tone::Grey),
        (Measure::Timeout, Tone::Pale),
        (Measure::BlueWin, Tone::Blue),
    ];
    let happens = |part: &(Measure, Tone)| {
        matches!(part.1, Tone::Red | Tone::Blue)
            || fights.iter().any(|fight| fight.estimates[part.0 as usize].value > 0.0)
    };
    let parts: Vec<_> = parts.into_iter().filter(happens).collect();
    let (mut ticks, mut shares) = (Vec::new(), Vec::new());
    for slice in slices {
        for (tick, offset) in x.axis.ticks.iter().zip(&x.offsets) {
            ticks.push(slice.row(&x.axis.label, tick));
            shares.push(
                parts
                    .iter()
                    .map(|part| fights[slice.cell + offset].estimates[part.0 as usize].value)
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
            .into_iter()
            .map(|(measure, tone)| Part { name: caption::measure_label(measure).into(), tone })
            .collect(),
        shares,
    }
}
