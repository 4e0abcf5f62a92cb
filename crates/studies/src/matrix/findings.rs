//! A `matrix` study.

use chart::{Chart, Plot, ScaleKind, Series, percent};
use engine::input::{Word, title_case};
use engine::stats::Estimate;
use wargame::army::Side;

use super::keys::Matrix;
use super::play::MatrixResult;
use crate::findings::phrases::{bracketed, full_score, listed, quoted, score, undecided};
use crate::findings::{caption, sentence};
use crate::study::report::{CellResults, Report, point, rows, scale, share};
use crate::study::table::{Record, Table};

const MOST_PANELS: usize = 6;

fn whole(share: f64) -> String {
    percent(share, 0)
}

impl CellResults<'_, Matrix, MatrixResult> {
    fn label(&self, side: Side, option: usize) -> String {
        self.plan.labels.name(&self.study.options[side][option].name)
    }

    fn labels(&self, side: Side) -> impl Iterator<Item = String> {
        (0..self.study.options[side].len()).map(move |option| self.label(side, option))
    }

    fn best_play(&self, cell: &MatrixResult, side: Side) -> String {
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
                let parts = used.iter().map(|&(option, &own)| {
                    format!("{} in {}{}", name(option), whole(own.value), bracketed(own, whole))
                });
                format!("should vary from game to game, taking {} of them", listed(parts, 40))
            }
        }
    }

    /// A sentence for each option that has no place in a side's mix.
    fn unused(&self, cell: &MatrixResult, side: Side) -> Vec<String> {
        let name = |option: usize| quoted(&self.label(side, option));
        let reason = |option: usize| match cell.bettered[side][option].as_deref() {
            Some(&[one]) => {
                format!("should never take {}, since {} is better.", name(option), name(one))
            }
            Some(several) => format!(
                "should never take {}, since a mix of {} is better.",
                name(option),
                listed(several.iter().map(|&other| name(other)), 3)
            ),
            None => format!(
                "should leave {} out, unless the opponent strays from his best mix.",
                name(option)
            ),
        };
        let options = 0..cell.mixes[side].len();
        options.filter(|&option| cell.mixes[side][option].value <= 0.0).map(reason).collect()
    }

    fn cycle(&self, cell: &MatrixResult) -> Option<String> {
        let name = |side, option: usize| quoted(&self.label(side, option));
        let used = |ring: &[usize; 3]| {
            ring.iter().map(|&option| cell.mixes[Side::Red][option].value).sum::<f64>()
        };
        if let Some(ring) = cell.rings.iter().rev().max_by(|a, b| used(a).total_cmp(&used(b))) {
            let [a, b, c] = ring.map(|option| name(Side::Red, option));
            let more = match cell.rings.len() {
                1 => String::new(),
                count => format!(" There are {count} such cycles."),
            };
            return Some(format!(
                "There is a rock-paper-scissors cycle: {a} beats {b}, {b} beats {c}, and {c} \
                 beats {a}.{more}"
            ));
        }
        let steps = cell.chase.as_ref()?.iter().chain(cell.chase.as_ref()?.first());
        let mut steps: Vec<String> = steps
            .flat_map(|&(own, reply)| {
                [(Side::Red, own), (Side::Blue, reply)].map(|(side, option)| {
                    format!("{} {}", self.names().owner(side), name(side, option))
                })
            })
            .collect();
        steps.pop();
        Some(format!(
            "The best replies go round in a cycle, like rock-paper-scissors: {} again.",
            steps.join(", then ")
        ))
    }
}

impl Report for CellResults<'_, Matrix, MatrixResult> {
    fn tables(&self) -> Vec<Table> {
        let [reds, blues] = &self.study.options;
        let records = |cell: &MatrixResult| {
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
        let grid = |cell: &MatrixResult| {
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
                    points: cell.mixes.concat().into_iter().map(point).collect(),
                }]
            }),
        };
        let (scored, whiskers) =
            (caption::score(self.plan), self.if_sampled("Whiskers are 95% intervals."));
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

    fn estimates(&self) -> Vec<Estimate> {
        self.cells.iter().flat_map(|cell| cell.scores.concat()).collect()
    }

    fn findings(&self, cell: usize) -> Vec<String> {
        let (cell, names) = (&self.cells[cell], self.names());
        // What holds for both sides is said once.
        let advice = |[red, blue]: [Vec<String>; 2]| -> Vec<String> {
            let of_red = red.iter().map(|own| match blue.contains(own) {
                true => format!("Each side {own}"),
                false => sentence(format!("{} {own}", names.red())),
            });
            let of_blue = blue.iter().filter(|own| !red.contains(own));
            of_red.chain(of_blue.map(|own| sentence(format!("{} {own}", names.blue())))).collect()
        };
        let first = format!(
            "{} {} is then {}{}.",
            advice(Side::BOTH.map(|side| vec![self.best_play(cell, side) + "."])).join(" "),
            sentence(names.score()),
            full_score(cell.value),
            undecided(cell.ties, names.fight()),
        );
        let unused = advice(Side::BOTH.map(|side| self.unused(cell, side)));
        [first].into_iter().chain(self.cycle(cell)).chain(unused).collect()
    }
}
