//! A `balance` study of listed remedies.

use chart::{Chart, Plot, ScaleKind, Series};
use engine::stats::Estimate;

use super::keys::Remedies;
use crate::effects::{Effect, EffectsResult, tweak_label};
use crate::findings::caption;
use crate::findings::phrases::{
    full_score, given, interval, points, quoted, score, tenths, undecided,
};
use crate::study::report::{CellResults, MISSING, Report, headings, rows, scale, share};
use crate::study::table::{Record, Table};

const MOST_PANELS: usize = 6;
const MOST_ROWS: usize = 30;
const UNCHANGED: &str = "As it stands";

impl CellResults<'_, Remedies, EffectsResult> {
    fn label(&self, own: &Effect) -> String {
        tweak_label(&own.tweak, &self.plan.labels)
    }
}

impl Report for CellResults<'_, Remedies, EffectsResult> {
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
        let series = |cell: &EffectsResult| {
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
        let notes = [self.if_sampled("Whiskers are 95% intervals."), caption::score(self.plan)];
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

    fn estimates(&self) -> Vec<Estimate> {
        self.cells.iter().flat_map(|cell| &cell.effects).map(|own| own.effect).collect()
    }

    fn findings(&self, cell: usize) -> Vec<String> {
        let (cell, target, names) = (&self.cells[cell], self.study.target, self.names());
        let miss = |score: Estimate| (score.value - target).abs();
        let (best, goal, whose) = (&cell.effects[0], given(target), names.score());
        let but = |ties: f64| undecided(ties, names.fight());
        let is_short =
            |own: &Effect| (own.score.value - target) * (cell.score.value - target) > 0.0;
        let helps = miss(best.score) < miss(cell.score);
        let mut findings = vec![match helps {
            true => format!(
                "{} comes nearest to {goal}: it takes {whose} from {} to {}{}.",
                quoted(&self.label(best)),
                score(cell.score),
                full_score(best.score),
                but(best.ties),
            ),
            false => format!(
                "No remedy brings {whose} nearer to {goal} than its present {}{}.",
                full_score(cell.score),
                but(cell.ties),
            ),
        }];
        let other = |own: &Effect| {
            let noise = best.score.half_width().max(own.score.half_width());
            let verdict = match own.effect.value {
                0.0 => "changes nothing, and leaves",
                _ if helps && miss(own.score) - miss(best.score) < noise => {
                    "is about as near, with"
                }
                _ if own.within_noise => "does nothing that can be told from chance, and leaves",
                _ if !is_short(own) => "goes too far, and puts",
                _ if miss(own.score) > miss(cell.score) => "makes matters worse, and puts",
                _ => "falls short, and puts",
            };
            let (name, score) = (quoted(&self.label(own)), full_score(own.score));
            format!("{name} {verdict} the score at {score}{}.", but(own.ties))
        };
        findings.extend(cell.effects.iter().skip(usize::from(helps)).map(other));
        if helps && miss(best.score) > 0.05 && cell.effects.iter().all(is_short) {
            findings.push("None is enough alone: try two in one change.".into());
        }
        self.together(findings)
    }
}
