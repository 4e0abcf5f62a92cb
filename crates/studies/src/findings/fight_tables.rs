//! The tables of one fight, or of a sweep of them.

use chart::percent;
use engine::input::Word;
use engine::stats::{Estimate, evenly};

use super::slices::Slice;
use super::trends::{Trend, trends};
use super::{Table, TableLimits, caption};
use crate::experiment::{Measure, Sweep};
use crate::play::FightResult;

fn shown(measure: Measure, value: f64, decimals: usize) -> String {
    if measure == Measure::Turns { format!("{value:.decimals$}") } else { percent(value, decimals) }
}

/// That no trial went one way does not make it impossible, so it is not given as 0%.
pub fn estimate(measure: Measure, fight: &FightResult, decimals: usize) -> String {
    let Estimate { value, low, high } = fight.estimate(measure);
    let doubtful = measure != Measure::Turns && low < high;
    match value {
        0.0 if doubtful => "none".into(),
        1.0 if doubtful => "all".into(),
        value => shown(measure, value, decimals),
    }
}

/// Empty if it was solved.
fn interval(measure: Measure, fight: &FightResult, decimals: usize) -> String {
    let Estimate { low, high, .. } = fight.estimate(measure);
    let [low, high] = [low, high].map(|end| shown(measure, end, decimals));
    if fight.trials() > 0 { format!("{low} to {high}") } else { String::new() }
}

pub fn one(fight: &FightResult) -> Table {
    let row = |&measure: &Measure| {
        let label = caption::measure_label(measure).to_owned();
        vec![label, estimate(measure, fight, 2), interval(measure, fight, 2)]
    };
    let header = vec![String::new(), String::new(), "95% interval".into()];
    let mut table =
        Table::new("", [header].into_iter().chain(Measure::ALL.iter().map(row)).collect());
    if fight.trials() == 0 && fight.odds.precision() > 0.0 {
        let slack = 2.0 * fight.odds.precision();
        table.note =
            format!("States too rare to follow could move a share by {slack:.0e} at most.");
    }
    table
}

pub fn list(sweep: &Sweep, fights: &[&FightResult], room: TableLimits) -> Table {
    use Measure::{BlueLost, BlueWin, RedLost, RedScore, RedWin, Timeout, Turns};
    let (axis, sampled) = (&sweep.axes[0], fights.iter().any(|fight| fight.trials() > 0));
    let others = [RedWin, BlueWin, Timeout, RedLost, BlueLost, Turns];
    let header = [axis.label.as_str(), caption::measure_label(RedScore), "95% interval"];
    let header = header.into_iter().chain(others.map(caption::measure_label)).map(String::from);
    let row = |cell: usize| {
        let fight = fights[cell];
        let within = if sampled && fight.trials() == 0 {
            "exact".into()
        } else {
            interval(RedScore, fight, 1)
        };
        let first = [axis.points[cell].label.clone(), estimate(RedScore, fight, 1), within];
        first.into_iter().chain(others.map(|measure| estimate(measure, fight, 1))).collect()
    };
    let rows = evenly(fights.len(), 2 * room.rows).into_iter().map(row);
    Table::new("", [header.collect()].into_iter().chain(rows).collect())
        .thinned(fights.len() > 2 * room.rows)
}

/// Red's score by the first two axes, in a table for each combination of the rest; then the trends.
pub fn grid(sweep: &Sweep, fights: &[&FightResult], room: TableLimits) -> Vec<Table> {
    let [down, across] = [&sweep.axes[0], &sweep.axes[1]];
    let (rows, columns) =
        (evenly(down.points.len(), room.rows), evenly(across.points.len(), room.columns));
    let (slices, thinned) = sweep.slices(&[0, 1], &[], room.tables);
    let widest = fights.iter().map(|fight| fight.odds.red_score().half_width()).fold(0.0, f64::max);
    let within = if widest < 1e-6 {
        String::new()
    } else {
        format!(", each within ±{:.1} points (95%)", (widest * 1000.0).ceil() / 10.0)
    };
    let caption = format!("Red's score{within}. Down: {}. Across: {}.", down.label, across.label);
    let table = |slice: Slice| {
        let headings = columns.iter().map(|&column| across.points[column].label.clone());
        let row = |&row: &usize| {
            let cell =
                |column: &usize| slice.cell + row * sweep.stride(0) + column * sweep.stride(1);
            let scores = columns.iter().map(|at| estimate(Measure::RedScore, fights[cell(at)], 1));
            [down.points[row].label.clone()].into_iter().chain(scores).collect()
        };
        let header = [slice.title].into_iter().chain(headings).collect();
        Table::new(&caption, [header].into_iter().chain(rows.iter().map(row)).collect())
    };
    let mut tables: Vec<Table> = slices.into_iter().map(table).collect();
    let thinned = thinned || rows.len() < down.points.len() || columns.len() < across.points.len();
    let last = tables.pop().map(|last| last.thinned(thinned));
    tables.into_iter().chain(last).chain(gains(&trends(sweep, fights))).collect()
}

fn gains(trends: &[Trend]) -> Option<Table> {
    let row = |trend: &Trend| {
        let [from, to] = trend.ends().map(|point| &point.label);
        vec![
            format!("{}, {from} to {to}", trend.axis.label),
            format!("{:+.1}", trend.gain()),
            trend.margin().map_or(String::new(), |margin| format!("±{margin}")),
            trend.rate().map_or(String::new(), |rate| format!("{rate:+.2}")),
        ]
    };
    let header = ["Axis", "Gain", "95% margin", "For each +1"].map(String::from).to_vec();
    let rows = [header].into_iter().chain(trends.iter().map(row)).collect();
    let caption = "Points of score gained, on average over the other axes:";
    (!trends.is_empty()).then(|| Table::new(caption, rows))
}
