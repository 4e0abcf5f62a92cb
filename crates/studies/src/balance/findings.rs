//! A `balance` study along one path.

use chart::{Axis, Chart, Curve, Panel, Plot, ScaleKind, Series, percent};
use engine::input::Fault;
use engine::stats::{Crossing, Estimate, evenly};
use engine::{Odds, Outcome};

use super::keys::Balance;
use super::play::BalanceResult;
use crate::findings::phrases::{
    MANY_TIES, bracketed, full_score, given, interval, listed, number, score, tenths, undecided,
};
use crate::findings::{caption, sentence};
use crate::study::report::{
    CellResults, MISSING, Report, changes_nothing, headings, point, rows, scale, share,
};
use crate::study::table::{Record, Table};

const MOST_CURVES: usize = 8;
const MOST_ROWS: usize = 30;

/// The share of an outcome at a crossing.
fn between(cell: &BalanceResult, crossing: &Crossing, outcome: Outcome) -> Estimate {
    let part = |part: fn(Estimate) -> f64| cell.at(crossing, |odds| part(odds.of(outcome)));
    Estimate::new(part(|own| own.value), part(|own| own.low), part(|own| own.high))
}

impl CellResults<'_, Balance, BalanceResult> {
    fn label(&self) -> String {
        self.plan.labels.path(&self.study.vary.to_string())
    }

    /// Where the balance lies in each cell of the sweep.
    fn overview(&self) -> (String, Chart) {
        let (sweep, label) = (&self.plan.sweep, self.label());
        let cells = evenly(self.cells.len(), MOST_ROWS);
        let found = |&cell: &usize| match self.cells[cell].crossings[..] {
            [only] => point(only.at),
            _ => MISSING,
        };
        let series =
            vec![Series { name: String::new(), points: cells.iter().map(found).collect() }];
        let (panels, series_label) =
            (vec![Panel { title: String::new(), data: series }], String::new());
        let value = scale(&label, ScaleKind::Number);
        let plot = match &sweep.axes[..] {
            [axis] => {
                let ticks =
                    rows(&axis.label, cells.iter().map(|&cell| axis.points[cell].label.clone()));
                match axis
                    .numbers()
                    .map(|numbers| cells.iter().map(|&cell| numbers[cell]).collect())
                {
                    None => Plot::Bars { rows: ticks, value, series_label, panels },
                    positions => Plot::Lines {
                        x: Axis { positions, ..ticks },
                        y: value,
                        series_label,
                        panels,
                    },
                }
            }
            _ => Plot::Bars {
                rows: rows("", cells.iter().map(|&c| sweep.captions(c))),
                value,
                series_label,
                panels,
            },
        };
        let what = format!("{label} at which Red scores {}.", given(self.study.target));
        let has_gaps = self.cells.iter().any(|cell| cell.crossings.len() != 1);
        let gaps = if has_gaps {
            "A value is left out where there is no crossing, or several."
        } else {
            ""
        };
        self.chart(
            "balance",
            &what,
            &[self.if_sampled("Intervals are 95%."), gaps],
            MOST_ROWS,
            plot,
        )
    }
}

impl Report for CellResults<'_, Balance, BalanceResult> {
    fn tables(&self) -> Vec<Table> {
        let records = |cell: &BalanceResult| {
            let verdict = ["none", "one", "several"][cell.crossings.len().min(2)];
            let record = |crossing: Option<&Crossing>| {
                let sides =
                    crossing.map(|own| [own.between.0, own.between.1].map(|at| cell.curve[at]));
                (Record::default().text("path", self.study.vary.to_string()).effort(cell.trials))
                    .number("target", self.study.target)
                    .text("crossings", verdict.to_owned())
                    .estimate("value", crossing.map(|own| own.at))
                    .number("below", sides.map(|[below, _]| below.0))
                    .estimate("below_score", sides.map(|[below, _]| below.1))
                    .number("above", sides.map(|[_, above]| above.0))
                    .estimate("above_score", sides.map(|[_, above]| above.1))
                    .estimate("timeout", crossing.map(|own| between(cell, own, Outcome::Timeout)))
                    .estimate("draw", crossing.map(|own| between(cell, own, Outcome::Draw)))
            };
            match cell.crossings.as_slice() {
                [] => vec![record(None)],
                all => all.iter().map(Some).map(record).collect(),
            }
        };
        let curve = |cell: &BalanceResult| {
            let record = |(&(value, own), odds): (_, &Odds)| {
                (Record::default().number("value", value).estimate("red_score", own))
                    .estimate("timeout", odds.of(Outcome::Timeout))
                    .estimate("draw", odds.of(Outcome::Draw))
            };
            cell.curve.iter().zip(&cell.odds).map(record).collect()
        };
        vec![self.table("results", records), self.table("curve", curve)]
    }

    fn charts(&self) -> Vec<(String, Chart)> {
        let sweep = &self.plan.sweep;
        let curve = |number_of_cell: usize| {
            let cell = &self.cells[number_of_cell];
            let labels = sweep.points(number_of_cell).map(|(_, point)| point.label.as_str());
            Curve {
                name: labels.collect::<Vec<_>>().join(", "),
                points: cell.curve.iter().map(|&(value, own)| (value, share(own))).collect(),
                crossings: cell
                    .crossings
                    .iter()
                    .map(|own| (point(own.at), number(own.at.value)))
                    .collect(),
            }
        };
        let plot = Plot::Crossing {
            x: rows(&self.label(), []),
            y: scale("Red's score", ScaleKind::Score),
            series_label: sweep
                .axes
                .iter()
                .map(|axis| axis.label.as_str())
                .collect::<Vec<_>>()
                .join(", "),
            target: self.study.target,
            series: evenly(self.cells.len(), MOST_CURVES).into_iter().map(curve).collect(),
        };
        let what = format!("Where Red's score crosses {}.", given(self.study.target));
        let crossings =
            self.cells.iter().flat_map(|cell| cell.crossings.iter().map(move |own| (cell, own)));
        let ties = crossings.map(|(cell, own)| cell.at(own, Odds::ties)).fold(0.0, f64::max);
        let ties = (ties >= MANY_TIES)
            .then(|| format!("At a crossing, up to {} are undecided or drawn.", percent(ties, 0)));
        let notes = [
            self.if_sampled("Bands are 95% intervals."),
            caption::score(self.plan),
            &ties.unwrap_or_default(),
        ];
        let mut charts = vec![self.chart("crossing", &what, &notes, MOST_CURVES, plot)];
        charts.extend((self.cells.len() > 1).then(|| self.overview()));
        charts
    }

    fn summary(&self, cell: usize) -> Vec<Vec<String>> {
        let cell = &self.cells[cell];
        let mut shown = evenly(cell.curve.len(), 7);
        shown.extend(cell.crossings.iter().flat_map(|own| [own.between.0, own.between.1]));
        shown.sort_unstable();
        shown.dedup();
        let row = |at: usize| {
            let (value, own) = cell.curve[at];
            let ties = Some(cell.odds[at].ties()).filter(|&ties| ties >= 0.0005);
            vec![
                value.to_string(),
                score(own),
                interval(own, tenths),
                ties.map(tenths).unwrap_or_default(),
            ]
        };
        [headings([&self.label(), "Red's score", "95% interval", "Undecided or drawn"])]
            .into_iter()
            .chain(shown.into_iter().map(row))
            .collect()
    }

    fn estimates(&self) -> Vec<Estimate> {
        self.cells.iter().flat_map(|cell| &cell.curve).map(|point| point.1).collect()
    }

    fn warnings(&self) -> Vec<Fault> {
        let is_idle = self.cells.iter().all(BalanceResult::is_flat);
        is_idle.then(|| changes_nothing(&self.study.vary)).into_iter().collect()
    }

    fn findings(&self, cell: usize) -> Vec<String> {
        let (cell, names, goal) = (&self.cells[cell], self.names(), given(self.study.target));
        let (subject, whose) = (names.path(&self.study.vary.to_string()), sentence(names.score()));
        let at = |own: &Crossing| number(own.at.value) + &bracketed(own.at, number);
        let ties = |own: &Crossing| cell.at(own, Odds::ties);
        let but = |ties: f64| undecided(ties, names.fight());
        let (first, last) = (cell.curve[0].0, cell.curve[cell.curve.len() - 1].0);
        let mut findings = match cell.crossings.as_slice() {
            [only] if cell.is_flat() => {
                vec![format!(
                    "{whose} is {goal} whatever the value of {subject}{}.",
                    but(ties(only))
                )]
            }
            [only] => {
                let [(low, below), (high, above)] =
                    [only.between.0, only.between.1].map(|at| cell.curve[at]);
                let is_steep = (below.value - above.value).abs() > 0.02 + below.half_width();
                let verb = if is_steep && !cell.is_whole { "jumps over" } else { "reaches" };
                let mut finding = format!(
                    "{whose} {verb} {goal} with {subject} at {}{}.",
                    at(only),
                    but(ties(only))
                );
                if low != high && (cell.is_whole || is_steep) {
                    finding += &format!(
                        " It is {} at {low} and {} at {high}.",
                        score(below),
                        score(above)
                    );
                }
                vec![finding]
            }
            [] => {
                let miss = |at: &usize| (cell.curve[*at].1.value - self.study.target).abs();
                let all = 0..cell.curve.len();
                let nearest = all.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(0);
                let (value, own) = cell.curve[nearest];
                let side = if own.value > self.study.target { "above" } else { "below" };
                let mut findings = vec![format!(
                    "There is no crossing: with {subject} anywhere from {first} to {last}, {} \
                     stays {side} {goal}. It comes nearest at {value}, where it is {}{}.",
                    names.score(),
                    full_score(own),
                    but(cell.odds[nearest].ties()),
                )];
                if (own.low..=own.high).contains(&self.study.target) {
                    findings.push(
                        "That is within the noise, so more trials may find a crossing.".into(),
                    );
                } else if [first, last].contains(&value) && !cell.is_flat() {
                    findings.push("Try a wider range in `within`.".into());
                }
                findings
            }
            several => vec![format!(
                "There are several crossings, so more is not always better. {whose} reaches \
                 {goal} with {subject} at {}{}.",
                listed(several.iter().map(at), 5),
                but(several.iter().map(ties).fold(0.0, f64::max)).replace("but", "but up to"),
            )],
        };
        if let Some(worst) = cell.crossings.iter().find(|own| ties(own) >= MANY_TIES) {
            let [red, blue] = [Outcome::RedWin, Outcome::BlueWin]
                .map(|outcome| percent(cell.at(worst, |odds| odds.of(outcome).value), 0));
            findings.push(format!(
                "At {}, {red} of the {}s go to {} and {blue} to {}. For a balance between sides \
                 that fight it out, allow more turns or have one of them press home.",
                number(worst.at.value),
                names.fight(),
                names.red(),
                names.blue(),
            ));
        }
        findings
    }
}
