//! A `matrix` study.

use super::phrases::{bracketed, full_score, listed, quoted, score};
use super::{Of, Record, Report, Table, rows, scale, share};
use crate::army::Side;
use crate::experiment::studies::Matrix;
use crate::input::{Word, title_case};
use crate::output::chart::{Chart, Plot, ScaleKind, Series};
use crate::output::{percent, words};
use crate::study::matrix::Solved;

const MOST_PANELS: usize = 6;

fn whole(share: f64) -> String {
    percent(share, 0)
}

impl Of<'_, Matrix, Solved> {
    fn label(&self, side: Side, option: usize) -> String {
        self.results.plan.labels.name(&self.study.options[side][option].name)
    }

    fn labels(&self, side: Side) -> impl Iterator<Item = String> {
        (0..self.study.options[side].len()).map(move |option| self.label(side, option))
    }

    fn play(&self, cell: &Solved, side: Side) -> String {
        let mut used: Vec<_> =
            cell.mixes[side].iter().enumerate().filter(|(_, own)| own.value > 0.0).collect();
        used.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        let name = |option| quoted(&self.label(side, option));
        match used[..] {
            [(only, own)] if own.low < 0.9 => {
                format!("should take {}, though that is within the noise", name(only))
            }
            [(only, _)] => format!("should always take {}", name(only)),
            _ => {
                let parts = used.iter().map(|&(o, &own)| {
                    format!("{} {}{}", name(o), whole(own.value), bracketed(own, whole))
                });
                format!("should mix {}", listed(parts, 6))
            }
        }
    }

    fn never(&self, cell: &Solved, side: Side) -> Option<String> {
        let name = |option: usize| quoted(&self.label(side, option));
        let reason = |(option, better): (usize, &Option<Vec<usize>>)| {
            Some(match better.as_deref()? {
                [one] => format!("{} ({} is better)", name(option), name(*one)),
                several => format!(
                    "{} (a mix of {} is better)",
                    name(option),
                    listed(several.iter().map(|&o| name(o)), 3)
                ),
            })
        };
        let all: Vec<String> = cell.bettered[side].iter().enumerate().filter_map(reason).collect();
        (!all.is_empty()).then(|| {
            format!("Never worth taking for {}: {}.", title_case(side.word()), listed(all, 5))
        })
    }

    fn cycle(&self, cell: &Solved) -> Option<String> {
        let name = |side, option: usize| quoted(&self.label(side, option));
        let used = |ring: &[usize; 3]| {
            ring.iter().map(|&option| cell.mixes[Side::Red][option].value).sum::<f64>()
        };
        if let Some(ring) = cell.rings.iter().rev().max_by(|a, b| used(a).total_cmp(&used(b))) {
            let [a, b, c] = ring.map(|option| name(Side::Red, option));
            let more = match cell.rings.len() {
                1 => String::new(),
                count => format!(" There are {count} such threes."),
            };
            return Some(format!(
                "There is a rock-paper-scissors cycle: {a} beats {b}, {b} beats {c}, and {c} beats {a}.{more}"
            ));
        }
        let steps = cell.chase.as_ref()?.iter().chain(cell.chase.as_ref()?.first());
        let mut steps: Vec<String> = steps
            .flat_map(|&(own, reply)| {
                [
                    format!("Red's {}", name(Side::Red, own)),
                    format!("Blue's {}", name(Side::Blue, reply)),
                ]
            })
            .collect();
        steps.pop();
        Some(format!(
            "The best replies go round in a cycle, like rock-paper-scissors: {} again.",
            steps.join(", then ")
        ))
    }
}

impl Report for Of<'_, Matrix, Solved> {
    fn tables(&self) -> Vec<Table> {
        let [reds, blues] = &self.study.options;
        let records = |cell: &Solved| {
            let record = |(pairing, &trials): (usize, &u64)| {
                let (red, blue) = (pairing / blues.len(), pairing % blues.len());
                (Record::default()
                    .text("red", reds[red].name.clone())
                    .text("blue", blues[blue].name.clone()))
                .effort(trials)
                .estimate("red_score", cell.scores[red][blue])
                .estimate("red_mix", cell.mixes[Side::Red][red])
                .estimate("blue_mix", cell.mixes[Side::Blue][blue])
                .flag("red_dominated", cell.bettered[Side::Red][red].is_some())
                .flag("blue_dominated", cell.bettered[Side::Blue][blue].is_some())
                .estimate("equilibrium", cell.value)
            };
            cell.trials.iter().enumerate().map(record).collect()
        };
        vec![self.table("results", records)]
    }

    fn charts(&self) -> Vec<(String, Chart)> {
        let grid = |cell: &Solved| {
            cell.scores.iter().map(|row| row.iter().copied().map(share).collect()).collect()
        };
        let payoffs = Plot::Heatmap {
            x: rows("Blue's option", self.labels(Side::Blue)),
            y: rows("Red's option", self.labels(Side::Red)),
            value: scale("Red's score", ScaleKind::Score),
            panels: self.panels(MOST_PANELS, grid),
        };
        let named = |side: Side| {
            self.labels(side).map(move |label| format!("{}: {label}", title_case(side.word())))
        };
        let mixes = Plot::Bars {
            rows: rows("", Side::BOTH.into_iter().flat_map(named)),
            value: scale("Share of games", ScaleKind::Share),
            series_label: String::new(),
            panels: self.panels(MOST_PANELS, |cell| {
                vec![Series {
                    name: String::new(),
                    points: cell.mixes.concat().into_iter().map(super::point).collect(),
                }]
            }),
        };
        let (scored, whiskers) =
            (words::score(&self.results.plan), self.if_sampled("Whiskers are 95% intervals."));
        vec![
            self.chart(
                "matrix",
                "Red's score for each pair of options.",
                &[scored],
                MOST_PANELS,
                payoffs,
            ),
            self.chart(
                "mix",
                "How often to take each option, if both sides choose in secret.",
                &[whiskers],
                MOST_PANELS,
                mixes,
            ),
        ]
    }

    fn summary(&self, cell: usize) -> Vec<Vec<String>> {
        let cell = &self.cells[cell];
        let line = |first: String, middle: Vec<String>, last: String| {
            [vec![first], middle, vec![last]].concat()
        };
        let mut table = vec![line(
            "Red down, Blue across".into(),
            self.labels(Side::Blue).collect(),
            "Red's mix".into(),
        )];
        for ((label, scores), mix) in
            self.labels(Side::Red).zip(&cell.scores).zip(&cell.mixes[Side::Red])
        {
            table.push(line(label, scores.iter().copied().map(score).collect(), whole(mix.value)));
        }
        table.push(line(
            "Blue's mix".into(),
            cell.mixes[Side::Blue].iter().map(|mix| whole(mix.value)).collect(),
            String::new(),
        ));
        table
    }

    fn findings(&self, cell: usize) -> Vec<String> {
        let cell = &self.cells[cell];
        let [red, blue] = Side::BOTH.map(|side| self.play(cell, side));
        let plays = if red == blue {
            format!("Each side {red}")
        } else {
            format!("Red {red}. Blue {blue}")
        };
        let first = format!("{plays}. Red then scores {}.", full_score(cell.value));
        let rest = [self.cycle(cell), self.never(cell, Side::Red), self.never(cell, Side::Blue)];
        [first].into_iter().chain(rest.into_iter().flatten()).collect()
    }
}
