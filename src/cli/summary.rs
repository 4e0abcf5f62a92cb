//! The short table that a run prints.

use super::table::table;
use crate::experiment::{Measure, Sweep};
use crate::input::Word;
use crate::output::{percent, words};
use crate::stats::{Estimate, evenly};
use crate::study::{Fought, Results};

const MOST_ROWS: usize = 16;
const MOST_COLUMNS: usize = 8;
const MOST_BLOCKS: usize = 3;
pub(super) const THINNED: &str = "Some values are left out here; results.csv has them all.\n";

pub(super) fn summary(results: &Results) -> String {
    let (plan, fights) = (&results.plan, results.fights().collect::<Vec<_>>());
    let body = match (plan.procedure, plan.sweep.axes.len()) {
        _ if let Some(report) = results.report() => super::findings::tables(results, &*report),
        (Some(procedure), _) => super::roll::sweep_table(results, procedure),
        (None, 0) => one_fight(fights[0]),
        (None, 1) => list(&plan.sweep, &fights),
        (None, _) => grid(&plan.sweep, &fights) + &trends(&plan.sweep, &fights),
    };
    let score = if plan.procedure.is_none() { words::score(plan) } else { "" };
    format!(
        "{body}\n{}. {} {score}\n{}",
        plan.rules.title(),
        words::method(results),
        assumptions(results)
    )
    .replace(" \n", "\n")
}

fn assumptions(results: &Results) -> String {
    let plan = &results.plan;
    let more = if plan.assumed.is_empty() {
        String::new()
    } else {
        format!(" See `sandtable rules {} --assumed`.", plan.rules.name)
    };
    words::assumptions(plan) + &more
}

fn shown(measure: Measure, value: f64, decimals: usize) -> String {
    if measure == Measure::Turns { format!("{value:.decimals$}") } else { percent(value, decimals) }
}

/// That no trial went one way does not make it impossible, so it is not given as 0%.
fn estimate(measure: Measure, estimate: Estimate, decimals: usize) -> String {
    let doubtful = measure != Measure::Turns && estimate.low < estimate.high;
    match estimate.value {
        0.0 if doubtful => "none".into(),
        1.0 if doubtful => "all".into(),
        value => shown(measure, value, decimals),
    }
}

fn interval(measure: Measure, own: Estimate, decimals: usize) -> String {
    format!("{} to {}", shown(measure, own.low, decimals), shown(measure, own.high, decimals))
}

fn one_fight(fight: &Fought) -> String {
    let sampled = fight.trials() > 0;
    let row = |&measure: &Measure| {
        let own = fight.estimate(measure);
        let mut row = vec![words::measure_label(measure).to_owned(), estimate(measure, own, 2)];
        row.extend(sampled.then(|| interval(measure, own, 2)));
        row
    };
    let header = sampled.then(|| vec![String::new(), String::new(), "95% interval".into()]);
    let mut text =
        table(&header.into_iter().chain(Measure::ALL.iter().map(row)).collect::<Vec<_>>(), 1);
    if !sampled && fight.odds.precision() > 0.0 {
        text += &format!(
            "\nStates too rare to follow could move a share by {:.0e} at most.\n",
            2.0 * fight.odds.precision()
        );
    }
    text
}

fn list(sweep: &Sweep, fights: &[&Fought]) -> String {
    let (axis, sampled) = (&sweep.axes[0], fights.iter().any(|fight| fight.trials() > 0));
    let others = [
        Measure::RedWin,
        Measure::BlueWin,
        Measure::Timeout,
        Measure::RedLost,
        Measure::BlueLost,
        Measure::Turns,
    ];
    let mut header = vec![axis.label.clone(), words::measure_label(Measure::RedScore).into()];
    header.extend(
        sampled
            .then(|| "95% interval".into())
            .into_iter()
            .chain(others.map(|m| words::measure_label(m).into())),
    );
    let row = |cell: usize| {
        let (fight, score) = (fights[cell], fights[cell].estimate(Measure::RedScore));
        let mut row = vec![axis.points[cell].label.clone(), estimate(Measure::RedScore, score, 1)];
        row.extend(sampled.then(|| {
            if fight.trials() > 0 { interval(Measure::RedScore, score, 1) } else { "exact".into() }
        }));
        row.extend(others.map(|measure| estimate(measure, fight.estimate(measure), 1)));
        row
    };
    let rows: Vec<Vec<String>> = [header]
        .into_iter()
        .chain(evenly(fights.len(), 2 * MOST_ROWS).into_iter().map(row))
        .collect();
    table(&rows, 1) + if fights.len() > 2 * MOST_ROWS { THINNED } else { "" }
}

/// Red's score by the first two axes, in a block for each combination of the rest.
fn grid(sweep: &Sweep, fights: &[&Fought]) -> String {
    let [down, across] = [&sweep.axes[0], &sweep.axes[1]];
    let (rows, columns) =
        (evenly(down.points.len(), MOST_ROWS), evenly(across.points.len(), MOST_COLUMNS));
    let (slices, thinned) = sweep.slices(&[0, 1], &[], MOST_BLOCKS);
    let widest = fights.iter().map(|fight| fight.odds.red_score().half_width()).fold(0.0, f64::max);
    let within = if widest < 1e-6 {
        String::new()
    } else {
        format!(", each within ±{:.1} points (95%)", (widest * 1000.0).ceil() / 10.0)
    };
    let mut text =
        format!("Red's score{within}. Down: {}. Across: {}.\n", down.label, across.label);
    for slice in slices {
        let header = [slice.title]
            .into_iter()
            .chain(columns.iter().map(|&column| across.points[column].label.clone()));
        let row = |&row: &usize| {
            let cells = columns.iter().map(|column| {
                fights[slice.cell + row * sweep.stride(0) + column * sweep.stride(1)]
            });
            let scores = cells.map(|fight| estimate(Measure::RedScore, fight.odds.red_score(), 1));
            [down.points[row].label.clone()].into_iter().chain(scores).collect()
        };
        text += &format!(
            "\n{}",
            table(
                &[header.collect()].into_iter().chain(rows.iter().map(row)).collect::<Vec<_>>(),
                1
            )
        );
    }
    text + if thinned || rows.len() < down.points.len() || columns.len() < across.points.len() {
        THINNED
    } else {
        ""
    }
}

/// What each axis is worth from one end to the other, averaged over the rest.
fn trends(sweep: &Sweep, fights: &[&Fought]) -> String {
    let mut rows = Vec::new();
    for (index, axis) in sweep
        .axes
        .iter()
        .enumerate()
        .filter(|(_, axis)| axis.points.len() > 1 && !axis.is_variants())
    {
        let (last, count) = (axis.points.len() - 1, (fights.len() / axis.points.len()) as f64);
        let (mut change, mut doubt) = (0.0, 0.0);
        for cell in (0..fights.len()).filter(|&cell| sweep.position(cell, index) == 0) {
            let [from, to] =
                [cell, cell + last * sweep.stride(index)].map(|cell| fights[cell].odds.red_score());
            change += 100.0 * (to.value - from.value) / count;
            // Cells share their luck, so their errors are added outright, which can only overstate.
            doubt += 100.0 * (to.half_width() + from.half_width()) / count;
        }
        // Words have no order, so their two ends tell nothing unless the scores run one way between them.
        let total = |point: usize| {
            (0..fights.len())
                .filter(|&cell| sweep.position(cell, index) == point)
                .map(|cell| fights[cell].odds.red_score().value)
                .sum::<f64>()
        };
        if axis.numbers().is_none()
            && !(0..=last).map(|point| total(point) * change.signum()).is_sorted()
        {
            continue;
        }
        let span = axis.numbers().map(|numbers| numbers[last] - numbers[0]);
        rows.push(vec![
            format!("{}, {} to {}", axis.label, axis.points[0].label, axis.points[last].label),
            format!("{change:+.1}"),
            if doubt < 1e-4 {
                String::new()
            } else {
                format!("±{:.1} at most", (doubt * 10.0).ceil() / 10.0)
            },
            span.map_or(String::new(), |span| format!("{:+.1} for each 1", change / span)),
        ]);
    }
    if rows.is_empty() {
        return String::new();
    }
    format!("\nPoints of score gained, on average over the other axes:\n{}", table(&rows, 1))
}
