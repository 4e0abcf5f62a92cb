//! A `balance` study of listed remedies.

use super::effects::tweak_label;
use super::phrases::{full_score, given, interval, points, quoted, score, tenths};
use super::{MISSING, Of, Record, Report, Table, headings, rows, scale, share};
use crate::experiment::studies::Remedies;
use crate::output::chart::{Chart, Plot, ScaleKind, Series};
use crate::output::words;
use crate::study::effects::{Effect, Measured};

const MOST_PANELS: usize = 6;
const MOST_ROWS: usize = 30;
const UNCHANGED: &str = "As it stands";

impl Of<'_, Remedies, Measured> {
    fn label(&self, own: &Effect) -> String {
        tweak_label(&own.tweak, &self.results.plan.labels)
    }
}

impl Report for Of<'_, Remedies, Measured> {
    fn tables(&self) -> Vec<Table> {
        let record = |trials: u64, (rank, own): (usize, &Effect)| {
            (Record::default()
                .text("change", own.tweak.name())
                .whole("rank", rank)
                .effort(own.trials.max(trials)))
            .estimate("red_score", own.score)
            .estimate("effect", own.effect)
            .number("miss", own.score.value - self.study.target)
            .flag("within_noise", own.within_noise)
        };
        vec![self.table("results", |cell| {
            (1..).zip(&cell.effects).map(|row| record(cell.trials, row)).collect()
        })]
    }

    fn charts(&self) -> Vec<(String, Chart)> {
        let labels: Vec<String> =
            self.cells[0].effects.iter().take(MOST_ROWS).map(|own| self.label(own)).collect();
        let series = |cell: &Measured| {
            let of = |label: &String| cell.effects.iter().find(|own| self.label(own) == *label);
            let scores =
                labels.iter().map(|label| of(label).map_or(MISSING, |own| share(own.score)));
            vec![Series {
                name: String::new(),
                points: scores.chain([share(cell.score)]).collect(),
            }]
        };
        let plot = Plot::Bars {
            rows: rows("", labels.iter().cloned().chain([UNCHANGED.into()])),
            value: scale("Red's score", ScaleKind::Score),
            series_label: String::new(),
            panels: self.panels(MOST_PANELS, series),
        };
        let what = format!(
            "Red's score with each remedy, the nearest to {} first.",
            given(self.study.target)
        );
        let notes =
            [self.if_sampled("Whiskers are 95% intervals."), words::score(&self.results.plan)];
        vec![self.chart("remedies", &what, &notes, MOST_PANELS, plot)]
    }

    fn summary(&self, cell: usize) -> Vec<Vec<String>> {
        let cell = &self.cells[cell];
        let row = |own: &Effect| {
            let (gain, doubt) = (points(own.effect.value), interval(own.effect, points));
            vec![self.label(own), score(own.score), interval(own.score, tenths), gain, doubt]
        };
        let mut table =
            vec![headings(["", "Red's score", "95% interval", "Points gained", "95% interval"])];
        table.extend(cell.effects.iter().take(MOST_ROWS).map(row));
        table.push(vec![UNCHANGED.into(), score(cell.score), interval(cell.score, tenths)]);
        table
    }

    fn findings(&self, cell: usize) -> Vec<String> {
        let (cell, target) = (&self.cells[cell], self.study.target);
        let miss = |score: f64| (score - target).abs();
        let (best, goal) = (&cell.effects[0], given(target));
        if miss(best.score.value) >= miss(cell.score.value) {
            return vec![format!(
                "No remedy comes nearer to {goal} than Red's present score of {}.",
                full_score(cell.score)
            )];
        }
        let mut findings = vec![format!(
            "{} comes nearest to {goal}: it takes Red's score from {} to {}.",
            quoted(&self.label(best)),
            score(cell.score),
            full_score(best.score),
        )];
        let is_close = |next: &&Effect| {
            miss(next.score.value) - miss(best.score.value)
                < best.score.half_width() + next.score.half_width()
        };
        findings.extend(cell.effects.get(1).filter(is_close).map(|next| {
            format!("{} is about as near, at {}.", quoted(&self.label(next)), score(next.score))
        }));
        let is_short =
            |own: &Effect| (own.score.value - target) * (cell.score.value - target) > 0.0;
        if miss(best.score.value) > 0.05 && cell.effects.iter().all(is_short) {
            findings.push("None is enough alone: try two in one change.".into());
        }
        findings
    }
}
