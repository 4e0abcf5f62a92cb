//! A `robustness` study.

use chart::{Chart, Panel, Plot, ScaleKind, Series, Spread, percent};
use engine::input::{plural, slug};
use engine::stats::{Estimate, Influence, evenly, quantile};
use indexmap::IndexMap;

use super::keys::Robustness;
use super::play::{CARE, Draws, Question, RobustnessResult};
use crate::effects::{Tweak, tweak_label, tweak_phrase};
use crate::experiment::tell_apart;
use crate::findings::phrases::{
    bracketed, given, interval, listed, number, points, quoted, tenths,
};
use crate::findings::sentence;
use crate::study::Parameter;
use crate::study::report::{CellResults, MISSING, Report, headings, rows, scale, share};
use crate::study::table::{Record, Table};

const MOST_PANELS: usize = 4;
const MOST_ROWS: usize = 12;
/// Of the changes that the user did not name.
const MOST_SPOKEN_OF: usize = 6;

fn whole(share: f64) -> String {
    percent(share, 0)
}

impl Question {
    /// As the tables name it.
    fn name(&self) -> String {
        match self {
            Self::Score(None) => "red_score".into(),
            Self::Score(Some(change)) => change.name.clone(),
            Self::Effect(tweak) => tweak.name(),
            Self::Balance(parameter, _) => parameter.path.clone(),
        }
    }

    fn write(&self, value: f64) -> String {
        match self {
            Self::Score(_) => tenths(value.clamp(1e-9, 1.0 - 1e-9)),
            Self::Effect(_) => points(value),
            Self::Balance(..) => number(value) + ["", " or less", " or more"][self.beyond(value)],
        }
    }

    /// 1 or 2 if a balance lies past the low or the high end of its range, and otherwise 0.
    fn beyond(&self, value: f64) -> usize {
        let Self::Balance(parameter, _) = self else { return 0 };
        let ends = [parameter.values.first(), parameter.values.last()].map(|end| end?.as_number());
        ends.iter().position(|&end| end == Some(value)).map_or(0, |end| end + 1)
    }

    fn write_swing(&self, change: f64) -> String {
        if matches!(self, Self::Balance(..)) { format!("{change:+.2}") } else { points(change) }
    }
}

impl Draws {
    /// The share of draws that agree with the present answer: in who is ahead, in the effect's
    /// sign, or in having a balance within the range.
    fn holds(&self) -> Estimate {
        let side = |value: f64| match &self.question {
            Question::Score(_) => value.total_cmp(&0.5),
            Question::Effect(_) => (value + 0.0).total_cmp(&0.0),
            Question::Balance(..) => self.question.beyond(value).cmp(&0),
        };
        let wanted = if matches!(self.question, Question::Balance(..)) {
            std::cmp::Ordering::Equal
        } else {
            side(self.present)
        };
        let agreeing = self.draws.iter().filter(|&&value| side(value) == wanted).count();
        Estimate::share(agreeing as u64, self.draws.len() as u64)
    }

    /// The most influential first.
    fn ranked<'a>(&'a self, parameters: &'a [Parameter]) -> Vec<(&'a Parameter, &'a Influence)> {
        let mut all: Vec<_> = parameters.iter().zip(&self.influences).collect();
        all.sort_by(|a, b| b.1.index.value.total_cmp(&a.1.index.value));
        all
    }
}

/// A swing is from the first value to the last, which means nothing among three words or more.
fn swing(parameter: &Parameter, own: &Influence) -> Option<Estimate> {
    (parameter.values.len() == 2 || parameter.numbers().is_some()).then_some(own.swing)
}

fn range(parameter: &Parameter) -> String {
    match &parameter.values[..] {
        [first, .., last] if parameter.numbers().is_some() => format!("{first} to {last}"),
        all => all.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or "),
    }
}

impl CellResults<'_, Robustness, RobustnessResult> {
    fn label(&self, parameter: &Parameter) -> String {
        self.plan.labels.path(&parameter.path)
    }

    fn subject(&self, question: &Question) -> String {
        let labels = &self.plan.labels;
        match question {
            Question::Score(None) => "Red's score".into(),
            Question::Score(Some(change)) => {
                format!("Red's score with {}", quoted(&labels.name(&change.name)))
            }
            Question::Effect(tweak) => {
                format!("The effect of {}", quoted(&tweak_label(tweak, labels)))
            }
            Question::Balance(parameter, target) => {
                format!(
                    "The value of {} at which Red scores {}",
                    self.label(parameter),
                    given(*target)
                )
            }
        }
    }

    /// A cell's answers, the largest effect first.
    fn answers<'a>(&self, cell: &'a RobustnessResult) -> Vec<&'a Draws> {
        let mut all: Vec<&Draws> = cell.answers.iter().collect();
        let size = |own: &Draws| {
            if matches!(own.question, Question::Effect(_)) { own.present.abs() } else { 0.0 }
        };
        all.sort_by(|a, b| size(b).total_cmp(&size(a)));
        all
    }

    /// The same in a sentence, with the sides' names.
    fn phrase(&self, question: &Question) -> String {
        let (plan, names) = (self.plan, self.names());
        match question {
            Question::Score(None) => names.score(),
            Question::Score(Some(change)) => {
                format!("{} with {}", names.score(), quoted(&plan.labels.name(&change.name)))
            }
            Question::Effect(tweak) => {
                format!("the effect of {} on {}", tweak_phrase(tweak, plan), names.score())
            }
            Question::Balance(parameter, target) => {
                let (subject, target) = (names.path(&parameter.path), given(*target));
                format!("the value of {subject} at which {} is {target}", names.score())
            }
        }
    }

    fn verdict(&self, own: &Draws) -> String {
        let (write, names) = (|value| own.question.write(value), self.names());
        let (holds, count) = (own.holds(), own.draws.len());
        let what = match own.question {
            Question::Score(_) if own.present == 0.5 => "It is exactly even".into(),
            Question::Score(_) => {
                let leader = if own.present > 0.5 { names.red() } else { names.blue() };
                format!("The advantage stays with {leader}")
            }
            Question::Effect(_) if own.present == 0.0 => "It stays at nothing".into(),
            Question::Effect(_) if own.present > 0.0 => "It stays a gain".into(),
            Question::Effect(_) => "It stays a loss".into(),
            Question::Balance(..) => "There is a balance within the range".to_owned(),
        };
        let often = match holds.value {
            1.0 => "all of the rulebooks".into(),
            share => format!("{}{} of the rulebooks", whole(share), bracketed(holds, whole)),
        };
        format!(
            "{} is {}{} as the rulebook stands. With the doubtful values drawn afresh {count} \
             times, nine rulebooks in ten put it between {} and {}. {what} in {often}.",
            sentence(self.phrase(&own.question)),
            write(own.present),
            if matches!(own.question, Question::Effect(_)) { " points" } else { "" },
            write(quantile(&own.draws, 0.05)),
            write(quantile(&own.draws, 0.95)),
        )
    }

    /// The values that an answer hangs on most.
    fn culprits(&self, cell: &RobustnessResult, own: &Draws) -> String {
        let beyond = own.draws.iter().filter(|&&value| own.question.beyond(value) > 0).count();
        if beyond * 10 > own.draws.len() {
            return "Where there is no balance, the end of the range stands in for it. Widen \
                    `within` before trusting the influences."
                .into();
        }
        let is_clear = |own: &Influence| own.index.low > 0.0 && own.index.value >= 0.02;
        let clear = own.ranked(&cell.parameters).into_iter().filter(|(_, own)| is_clear(own));
        let named = |(place, (parameter, own)): (usize, (&Parameter, &Influence))| {
            let doubt = if place == 0 { " of the doubt" } else { "" };
            format!("{} ({}{doubt})", self.names().path(&parameter.path), whole(own.index.value))
        };
        let first = listed(clear.take(3).enumerate().map(named), 3);
        let is_idle = |own: &Influence| own.swing.half_width() == 0.0 && own.swing.value == 0.0;
        match first.is_empty() {
            true if own.influences.iter().all(is_idle) => "None of the values moves it.".into(),
            true => "No one value stands out from the noise: give more `trials` or `samples`, or \
                     vary fewer."
                .into(),
            false
                if cell
                    .parameters
                    .iter()
                    .all(|parameter| parameter.path.starts_with("rulebook.")) =>
            {
                format!("To settle it, first look up {first}.")
            }
            false => format!("It hangs most on {first}."),
        }
    }
}

impl Report for CellResults<'_, Robustness, RobustnessResult> {
    fn tables(&self) -> Vec<Table> {
        let each = |name, records: &dyn Fn(&RobustnessResult, &Draws, Record) -> Vec<Record>| {
            let of = |cell: &RobustnessResult, own: &Draws| {
                records(cell, own, Record::default().text("answer", own.question.name()))
            };
            self.table(name, |cell| cell.answers.iter().flat_map(|own| of(cell, own)).collect())
        };
        let influences = each("results", &|cell, own, start| {
            let record = |(parameter, own): (&Parameter, &Influence)| {
                (start.clone().text("path", parameter.path.clone()).effort(cell.trials))
                    .whole("samples", own.draws)
                    .estimate("influence", own.index)
                    .estimate("swing", swing(parameter, own))
                    .item("present", parameter.present.as_ref())
                    .text("varied", range(parameter))
            };
            own.ranked(&cell.parameters).into_iter().map(record).collect()
        });
        let spread = each("spread", &|_, own, start| {
            let start = start.whole("samples", own.draws.len()).number("present", own.present);
            let shares = [("p05", 0.05), ("median", 0.5), ("p95", 0.95)].into_iter();
            vec![
                shares
                    .fold(start, |row, (name, at)| row.number(name, quantile(&own.draws, at)))
                    .estimate("holds", own.holds()),
            ]
        });
        let draws = each("draws", &|_, own, start| {
            own.draws
                .iter()
                .enumerate()
                .map(|(draw, &value)| {
                    start
                        .clone()
                        .whole("draw", draw)
                        .number("value", value)
                        .flag("beyond_range", own.question.beyond(value) > 0)
                })
                .collect()
        });
        vec![influences, spread, draws]
    }

    fn charts(&self) -> Vec<(String, Chart)> {
        let cells = evenly(self.cells.len(), MOST_PANELS);
        let answers = self.answers(&self.cells[0]);
        let mut charts = Vec::new();
        for Draws { question, draws, .. } in answers.iter().take(MOST_ROWS) {
            let of_cell = |&cell: &usize| {
                let own = self.cells[cell]
                    .answers
                    .iter()
                    .find(|own| own.question.name() == question.name())?;
                Some((self.plan.sweep.captions(cell), &self.cells[cell].parameters, own))
            };
            let shown: Vec<_> = cells.iter().filter_map(of_cell).collect();
            let mut totals = IndexMap::<String, f64>::new();
            for (parameter, own) in
                shown.iter().flat_map(|(_, parameters, own)| own.ranked(parameters))
            {
                *totals.entry(self.label(parameter)).or_default() += own.index.value;
            }
            totals.sort_by(|_, a, _, b| b.total_cmp(a));
            let drawn = format!(
                "{}, in which {} varied.",
                plural(draws.len() as u64, "draw"),
                plural(totals.len() as u64, "value")
            );
            totals.truncate(MOST_ROWS);
            let bars = shown.iter().map(|(title, parameters, own)| {
                let find = |label: &String| {
                    parameters.iter().position(|parameter| self.label(parameter) == *label)
                };
                let points = totals
                    .keys()
                    .map(|label| find(label).map_or(MISSING, |at| share(own.influences[at].index)));
                Panel {
                    title: title.clone(),
                    data: vec![Series { name: String::new(), points: points.collect() }],
                }
            });
            let influence = Plot::Bars {
                rows: rows("", totals.keys().cloned()),
                value: scale("Share of the doubt that it has a part in", ScaleKind::Share),
                series_label: String::new(),
                panels: bars.collect(),
            };
            let x = match question {
                Question::Score(_) => scale("Red's score", ScaleKind::Score),
                Question::Effect(_) => scale("Change in Red's score (points)", ScaleKind::Change),
                Question::Balance(parameter, _) => scale(&self.label(parameter), ScaleKind::Number),
            };
            let spreads = shown.iter().map(|(title, _, own)| Panel {
                title: title.clone(),
                data: Spread { values: own.draws.clone(), mark: own.present },
            });
            let (count_label, mark_label) =
                ("Share of draws".into(), "As the rulebook stands".into());
            let spread = Plot::Histogram { x, count_label, mark_label, panels: spreads.collect() };
            let name: String =
                slug(question.name().trim_start_matches("rulebook.")).chars().take(50).collect();
            let suffix = if answers.len() > 1 { format!("-{name}") } else { String::new() };
            let (subject, sobol) = (
                self.subject(question),
                "Shares overlap where values act together (Sobol's total indices). Whiskers are \
                 95% intervals.",
            );
            let each = format!("Here each had {}.", plural(self.cells[0].trials * CARE, "trial"));
            let what = [
                format!("{subject}: the values that move it most."),
                format!("{subject}, with the doubtful values drawn from their ranges."),
            ];
            charts.push(self.chart(
                &format!("influence{suffix}"),
                &what[0],
                &[&drawn, sobol],
                MOST_PANELS,
                influence,
            ));
            charts.push(self.chart(
                &format!("spread{suffix}"),
                &what[1],
                &[&drawn, if self.cells[0].trials > 0 { &each } else { "" }],
                MOST_PANELS,
                spread,
            ));
        }
        tell_apart(charts.iter_mut().map(|(name, _)| name));
        charts
    }

    fn summary(&self, cell: usize) -> Vec<Vec<String>> {
        let cell = &self.cells[cell];
        let Some(first) = self.answers(cell).into_iter().next() else { return Vec::new() };
        let row = |(parameter, own): (&Parameter, &Influence)| {
            let swing = swing(parameter, own)
                .map_or(String::new(), |own| first.question.write_swing(own.value));
            vec![
                self.label(parameter),
                range(parameter),
                whole(share(own.index).value),
                interval(own.index, whole),
                swing,
            ]
        };
        let mut table = vec![headings([
            &self.subject(&first.question),
            "Range",
            "Influence",
            "95% interval",
            "End to end",
        ])];
        table.extend(first.ranked(&cell.parameters).into_iter().take(MOST_ROWS).map(row));
        table
    }

    fn findings(&self, cell: usize) -> Vec<String> {
        let cell = &self.cells[cell];
        let answers = self.answers(cell);
        let is_named = |own: &&Draws| !matches!(own.question, Question::Effect(Tweak::Nudge(..)));
        let most = if answers.iter().all(is_named) { answers.len() } else { MOST_SPOKEN_OF };
        let each = answers.iter().take(most);
        let mut findings: Vec<String> =
            each.flat_map(|own| [self.verdict(own), self.culprits(cell, own)]).collect();
        if answers.len() <= most {
            return self.together(findings);
        }
        findings.push(format!("spread.csv has all {} answers.", answers.len()));
        findings
    }
}
