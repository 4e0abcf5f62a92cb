//! A `tune` study.

use chart::{Chart, Plot, ScaleKind, Series, percent};
use engine::input::Item;
use engine::stats::Estimate;

use super::keys::{Target, Tune};
use super::play::{TargetCheck, TuneResult, Verdict};
use crate::findings::phrases::{given, interval, listed, number, quoted, score, tenths};
use crate::study::Parameter;
use crate::study::report::{CellResults, Report, headings, point, rows, scale, share};
use crate::study::table::{Record, Table};

const MOST_PANELS: usize = 4;

/// What was wanted, and the figures before and after.
fn figures(target: &Target, check: &TargetCheck) -> [String; 3] {
    let [end, bound]: [fn(f64) -> String; 2] =
        if check.is_share { [given, tenths] } else { [number, number] };
    let [before, after] = [check.before, check.after]
        .map(|own| if check.is_share { score(own) } else { number(own.value) });
    // A near miss needs more places, or it would look like a hit.
    let is_near = check.verdict == Verdict::Missed
        && [target.wanted.0, target.wanted.1].iter().any(|&own| bound(own) == after);
    let after = if is_near && check.is_share { percent(check.after.value, 4) } else { after };
    [format!("{} to {}", end(target.wanted.0), end(target.wanted.1)), before, after]
}

fn outcome((target, check): (&Target, &TargetCheck)) -> String {
    let (name, [wanted, before, after]) = (quoted(&target.name), figures(target, check));
    let moves = if before == after {
        format!("stays at {after}")
    } else {
        format!("goes from {before} to {after}")
    };
    format!("The figure for {name} {moves}, where {wanted} was wanted.")
}

impl CellResults<'_, Tune, TuneResult> {
    fn file(&self, cell: usize) -> String {
        self.file_of(cell, "house-rules", "toml")
    }

    fn targets(&self, targets: impl IntoIterator<Item = usize>) -> String {
        listed(targets.into_iter().map(|target| quoted(&self.study.targets[target].name)), 6)
    }

    /// Shares and plain numbers cannot go on one scale.
    fn dots(&self, is_share: bool) -> Option<(String, Chart)> {
        let all = 0..self.study.targets.len();
        let shown: Vec<usize> =
            all.filter(|&at| self.cells[0].checks[at].is_share == is_share).collect();
        let series = |cell: &TuneResult| {
            let of = |name: &str, part: fn(&TargetCheck) -> Estimate| {
                let points = shown.iter().map(|&at| part(&cell.checks[at]));
                Series {
                    name: name.into(),
                    points: points.map(if is_share { share } else { point }).collect(),
                }
            };
            vec![of("Before", |check| check.before), of("After", |check| check.after)]
        };
        let targets = shown.iter().map(|&at| &self.study.targets[at]);
        let plot = Plot::Dots {
            rows: rows("", targets.clone().map(|target| target.name.clone())),
            value: scale("", if is_share { ScaleKind::Share } else { ScaleKind::Number }),
            series_label: String::new(),
            wanted: targets.map(|target| Some(target.wanted)).collect(),
            panels: self.panels(MOST_PANELS, series),
        };
        let name = if is_share { "targets" } else { "targets-numbers" };
        let note = self.if_sampled(
            "Checked on fresh dice, with four times the trials. Whiskers are 95% intervals.",
        );
        (!shown.is_empty()).then(|| {
            self.chart(name, "Each target, before and after tuning.", &[note], MOST_PANELS, plot)
        })
    }
}

impl Report for CellResults<'_, Tune, TuneResult> {
    fn tables(&self) -> Vec<Table> {
        let value = |(parameter, value): &(Parameter, Item)| {
            Record::default()
                .text("path", parameter.path.clone())
                .item("was", parameter.present.as_ref())
                .item("value", Some(value))
        };
        let targets = |cell: &TuneResult| {
            let record = |(at, (target, check)): (usize, (&Target, &TargetCheck))| {
                (Record::default()
                    .text("target", target.name.clone())
                    .text("column", check.column.clone()))
                .effort(check.trials)
                .number("least", target.wanted.0)
                .number("most", target.wanted.1)
                .estimate("before", check.before)
                .estimate("after", check.after)
                .text("verdict", check.verdict.to_string())
                .flag("conflicts", cell.conflicts.iter().any(|set| set.contains(&at)))
            };
            self.study.targets.iter().zip(&cell.checks).enumerate().map(record).collect()
        };
        vec![
            self.table("results", |cell| cell.values.iter().map(value).collect()),
            self.table("targets", targets),
        ]
    }

    fn charts(&self) -> Vec<(String, Chart)> {
        [true, false].into_iter().filter_map(|is_share| self.dots(is_share)).collect()
    }

    fn summary(&self, cell: usize) -> Vec<Vec<String>> {
        let row = |(target, check): (&Target, &TargetCheck)| {
            let [wanted, before, after] = figures(target, check);
            let bound = if check.is_share { tenths } else { number };
            vec![
                target.name.clone(),
                wanted,
                before,
                after,
                interval(check.after, bound),
                check.verdict.to_string(),
            ]
        };
        let mut table =
            vec![headings(["", "Wanted", "Before", "After", "95% interval", "Verdict"])];
        table.extend(self.study.targets.iter().zip(&self.cells[cell].checks).map(row));
        table
    }

    fn findings(&self, number: usize) -> Vec<String> {
        let (cell, names) = (&self.cells[number], self.names());
        let changed = cell.values.iter().filter_map(|(parameter, value)| {
            let was = parameter.present.as_ref().filter(|was| !was.same(value))?;
            Some(format!("{} from {was} to {value}", names.path(&parameter.path)))
        });
        let changes = Some(listed(changed, 8)).filter(|list| !list.is_empty());
        let has_changes = changes.is_some();
        let changes = changes.map_or("change nothing".into(), |list| format!("change {list}"));
        let with = |verdict| -> Vec<usize> {
            (0..cell.checks.len()).filter(|&at| cell.checks[at].verdict == verdict).collect()
        };
        let (missed, borderline) = (with(Verdict::Missed), with(Verdict::Borderline));
        let mut findings = vec![match (missed.is_empty(), borderline.is_empty()) {
            (true, true) => format!("To meet every target, {changes}."),
            (true, false) => {
                format!("To meet every target, or come within the noise of it, {changes}.")
            }
            _ => format!(
                "Not every target is met. To come nearest, {changes}; that misses {}.",
                self.targets(missed.clone())
            ),
        }];
        findings.extend(self.study.targets.iter().zip(&cell.checks).map(outcome));
        let none = if cell.is_exhaustive {
            "No values in the ranges meet"
        } else {
            "The search found no values that meet"
        };
        for set in cell.conflicts.iter().filter(|_| !missed.is_empty()) {
            let names = self.targets(set.iter().copied());
            findings.push(match set.len() {
                1 => format!("{none} {names}, even alone."),
                _ => format!("{names} conflict. {none} them together."),
            });
        }
        if !borderline.is_empty() {
            findings.push(format!(
                "More trials would be needed to be sure of {}.",
                self.targets(borderline)
            ));
        }
        let is_met = |(target, check): (&Target, &TargetCheck)| {
            (target.wanted.0..=target.wanted.1).contains(&check.before.value)
        };
        if has_changes && self.study.targets.iter().zip(&cell.checks).all(is_met) {
            findings.push(
                "The present values meet every target too, but narrowly, or from outside the \
                 ranges under `vary`."
                    .into(),
            );
        }
        findings.extend(has_changes.then(|| {
            format!(
                "The values are in {}, ready to name as an experiment's `rules`.",
                self.file(number)
            )
        }));
        findings
    }

    fn files(&self) -> Vec<(String, String)> {
        self.cells
            .iter()
            .enumerate()
            .map(|(at, cell)| (self.file(at), cell.house_rules.clone()))
            .collect()
    }
}
