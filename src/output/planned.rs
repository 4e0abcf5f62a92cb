//! The names of the files that a run may write, known before it is played.

use engine::input::Word;
use studies::experiment::{Format, Kind, Plan};
use studies::run::CheckedExperiment;
use studies::study::Outputs;

use super::folder::{CHARTS, TRIALS};
use super::stored_report;

/// Whether playing `experiment` may write `name` in its folder.
pub(super) fn may_write(experiment: &CheckedExperiment, raw: bool, name: &str) -> bool {
    let Some((stem, ending)) = name.rsplit_once('.') else { return name == CHARTS };
    let (plan, outputs) = (&*experiment.plan, outputs(experiment));
    if let Some(stem) = stem.strip_prefix(CHARTS).and_then(|rest| rest.strip_prefix('/')) {
        let Some(format) = Format::from_word(ending) else { return false };
        if experiment.study.is_none() && plan.procedure.is_none() {
            let mut named = plan.charts.iter().filter(|own| own.name == stem);
            return named.any(|own| own.style.over(&plan.look).wants(format));
        }
        let is_it = |own: &&str| {
            *own == less_cell(plan, stem) || own.ends_with('-') && stem.starts_with(own)
        };
        return outputs.charts.iter().any(is_it) && plan.look.wants(format);
    }
    let is_table = stem == "results" || outputs.tables.contains(&stem);
    is_table && ["csv", "parquet"].contains(&ending)
        || ["report.html", stored_report::FILE].contains(&name)
        || raw && name == TRIALS
        || outputs.files.contains(&format!("{}.{ending}", less_cell(plan, stem)).as_str())
}

fn outputs(experiment: &CheckedExperiment) -> Outputs {
    match (&experiment.study, experiment.plan.kind) {
        (Some(study), _) => study.outputs(),
        (None, Kind::Battle) => Outputs { tables: &["units"], files: &[], charts: &[] },
        (None, _) => Outputs { tables: &[], files: &[], charts: &["distribution"] },
    }
}

/// Under a sweep, a study's own files end in the number of their cell.
fn less_cell<'a>(plan: &Plan, stem: &'a str) -> &'a str {
    let is_cell = |number: &str| number.parse().is_ok_and(|cell: usize| cell < plan.sweep.cells());
    let numbered =
        stem.rsplit_once('-').filter(|own| !plan.sweep.axes.is_empty() && is_cell(own.1));
    numbered.map_or(stem, |own| own.0)
}
