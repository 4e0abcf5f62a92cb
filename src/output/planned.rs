//! The names of the files that a run may write, known before it is played.

use super::folder::{CHARTS, TRIALS};
use crate::army::Arm;
use crate::experiment::{Format, Kind, Plan, Study, Style};
use crate::input::Word;

/// Whether playing `plan` may write `name` in its folder.
pub(super) fn may_write(plan: &Plan, raw: bool, name: &str) -> bool {
    let Some((stem, ending)) = name.rsplit_once('.') else { return name == CHARTS };
    if let Some(stem) = stem.strip_prefix(CHARTS).and_then(|rest| rest.strip_prefix('/')) {
        return Format::from_word(ending).is_some_and(|format| may_draw(plan, stem, format));
    }
    let is_table = ["csv", "parquet"].contains(&ending)
        && (stem == "results" || other_tables(plan).contains(&stem));
    let files: &[&str] = match plan.study {
        Some(Study::Tune(_)) => &["house-rules.toml"],
        Some(Study::Points(_)) => {
            &["points.toml", "points.md", "points-rules.toml", "proposed.toml", "best-list.csv"]
        }
        _ => &[],
    };
    is_table
        || ["report.html", super::digest::FILE].contains(&name)
        || raw && name == TRIALS
        || files.contains(&format!("{}.{ending}", less_cell(plan, stem)).as_str())
}

fn other_tables(plan: &Plan) -> &'static [&'static str] {
    match plan.study {
        None if plan.kind == Kind::Battle => &["units"],
        None | Some(Study::Remedies(_) | Study::Matrix(_)) => &[],
        Some(Study::Effects(_)) => &["fights"],
        Some(Study::Balance(_)) => &["curve"],
        Some(Study::Robustness(_)) => &["spread", "draws"],
        Some(Study::Tune(_)) => &["targets"],
        Some(Study::Points(_)) => &["checks", "doctrines", "match-ups"],
    }
}

fn may_draw(plan: &Plan, stem: &str, format: Format) -> bool {
    let asks = |style: &Style| style.formats.as_ref().is_none_or(|own| own.contains(&format));
    let is_drawn = match &plan.study {
        None if plan.procedure.is_none() => {
            return plan
                .charts
                .iter()
                .any(|own| own.name == stem && asks(&own.style.over(&plan.look)));
        }
        None => stem == "distribution",
        Some(Study::Effects(_)) => stem == "tornado",
        Some(Study::Balance(_)) => ["crossing", "balance"].contains(&stem),
        Some(Study::Remedies(_)) => stem == "remedies",
        Some(Study::Matrix(_)) => ["matrix", "mix"].contains(&stem),
        Some(Study::Tune(_)) => ["targets", "targets-numbers"].contains(&stem),
        // Around another study there is a pair of charts for each of its questions.
        Some(Study::Robustness(study)) => {
            let first =
                stem.split_once('-').filter(|_| study.of.is_some()).map_or(stem, |own| own.0);
            ["influence", "spread"].contains(&first)
        }
        Some(Study::Points(_)) => {
            ["prices", "predicted", "match-ups"].contains(&less_cell(plan, stem))
                || stem.split_once("-by-").is_some_and(|(arm, _)| Arm::from_word(arm).is_some())
        }
    };
    is_drawn && asks(&plan.look)
}

/// Under a sweep, a study's own files end in the number of their cell.
fn less_cell<'a>(plan: &Plan, stem: &'a str) -> &'a str {
    let is_cell = |number: &str| number.parse().is_ok_and(|cell: usize| cell < plan.sweep.cells());
    let numbered =
        stem.rsplit_once('-').filter(|own| !plan.sweep.axes.is_empty() && is_cell(own.1));
    numbered.map_or(stem, |own| own.0)
}
