//! Results as the page shows them. Every figure is already in words, as the commands print it.

use engine::input::{Error, Word};
use engine::stats::Estimate;
use serde_json::{Map, Value, json};
use studies::experiment::{Control, Labels, Measure};
use studies::findings::{caption, phrases};
use studies::run::{CheckedExperiment, ModifierMet, RunResults};

use super::faults;
use crate::output::{Downloads, Figure};

/// With Red's score, if it is one fight.
pub(super) fn odds(results: &RunResults, modifiers: &Value) -> (Value, Option<Estimate>) {
    let fight = results.fights().next().filter(|_| results.experiment.is_one_case());
    let measures = fight.map(|fight| {
        let one = |&measure: &Measure| {
            let own = fight.estimate(measure);
            let turns = |turns: f64| format!("{turns:.1}");
            let (text, interval) = match measure {
                Measure::Turns => (turns(own.value), phrases::interval(own, turns)),
                _ => (phrases::score(own), phrases::interval(own, phrases::tenths)),
            };
            let (label, ends) = (caption::measure_label(measure), [own.value, own.low, own.high]);
            let figure =
                json!({ "label": label, "ends": ends, "text": text, "interval": interval });
            (measure.word().to_owned(), figure)
        };
        Map::from_iter(Measure::ALL.iter().map(one))
    });
    let view = json!({
        "measures": measures,
        "modifiers": modifiers,
        "caption": results.caption,
        "warnings": faults::listed(results.plan().warnings.iter().chain(&results.warnings)),
    });
    (view, fight.map(|fight| fight.odds.red_score()))
}

/// What `score` has gained over each of the `others`.
pub(super) fn gains(score: Estimate, others: &[[f64; 3]]) -> Value {
    let gain = |&[value, low, high]: &[f64; 3]| {
        let gap = score.minus(Estimate::new(value, low, high));
        let interval = phrases::interval(gap, phrases::points);
        json!({ "text": phrases::points(gap.value), "interval": interval })
    };
    others.iter().map(gain).collect()
}

/// Those that came up, and any other that the experiment changes.
pub(super) fn modifiers(experiment: &CheckedExperiment) -> Result<Value, Error> {
    let (plan, met) = (&experiment.plan, experiment.modifiers_met()?);
    let labels = Labels::usual(&plan.rules.book);
    let all = plan.rules.book.entries().filter(|own| wargame::rulebook::is_modifier(own.0));
    let shown = all.filter_map(|(path, entry)| {
        let is_changed = plan.settings.get(&format!("rulebook.{path}")).is_some();
        let units =
            met.iter().find(|own| own.path == path).map(|ModifierMet { units, .. }| &units[..]);
        let share = |(unit, share): &(String, Estimate)| {
            let rough = |share: f64| chart::percent(share, 0);
            let text = rough(phrases::uncertain(*share));
            json!({ "unit": unit, "text": text, "interval": phrases::interval(*share, rough) })
        };
        Some(json!({
            "units": units.or(is_changed.then_some(&[]))?.iter().map(share).collect::<Value>(),
            "control": Control::of_modifier(path, entry, &labels),
            "source": entry.source,
            "when": entry.when,
            "per": entry.per,
        }))
    });
    Ok(shown.collect())
}

pub(super) fn report(downloads: &Downloads) -> Value {
    let report = &downloads.report;
    let chart = |own: &Figure| json!({ "name": own.name, "description": own.description() });
    json!({
        "findings": report.findings,
        "tables": report.tables,
        "assumed": report.assumed,
        "readings": report.readings,
        "charts": report.figures.iter().map(chart).collect::<Value>(),
        "files": downloads.names(),
    })
}
