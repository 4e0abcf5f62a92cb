//! `sandtable roll`.

use std::time::Instant;

use engine::dice::Applied;
use engine::input::Error;
use serde_json::{Map, json};
use studies::run::{CheckedExperiment, RunResults};
use wargame::mechanics::{Procedure, Throws};

use super::arguments::{borrowed, named_rules};
use super::flags::Roll;
use super::table::table;
use super::{run, summary};
use crate::games::GAMES;

pub(super) fn roll(flags: &Roll) -> Result<String, Error> {
    let Some(name) = &flags.procedure else {
        let rules = named_rules(&flags.rules)?;
        let rows: Vec<_> = rules
            .set
            .procedures
            .iter()
            .map(|own| vec![own.name.into(), own.about.into()])
            .collect();
        return Ok(format!(
            "{}\n`sandtable rules {} --paths` lists what each takes.",
            table(&rows, 2),
            rules.name
        ));
    };
    // A roll is worked out as it is checked, so its time counts from here.
    let start = Instant::now();
    let fixed = [format!("rules={}", flags.rules), "kind=roll".into(), format!("procedure={name}")];
    let experiment =
        CheckedExperiment::of_arguments(GAMES, &borrowed(&[&flags.settings[..], &fixed].concat()))?;
    let results = run::play_unsaved(&experiment)?;
    Ok(match (results.rolls().next(), results.plan().procedure) {
        (Some(throws), Some(procedure)) if flags.json => {
            as_json(throws, procedure, &results, start)
        }
        _ => summary::summary(&results),
    })
}

fn as_json(throws: &Throws, procedure: &Procedure, results: &RunResults, start: Instant) -> String {
    let plan = results.plan();
    let distribution: Map<_, _> = throws
        .chances
        .iter()
        .map(|&(value, chance)| (procedure.word(value), json!(chance)))
        .collect();
    let modifiers = throws.modifiers.iter().map(|(Applied { name, unit, path, value }, chance)| {
        json!({ "name": name, "unit": unit, "path": path, "value": value, "chance": chance })
    });
    let mut object = json!({
        "distribution": distribution,
        "modifiers": modifiers.collect::<Vec<_>>(),
        "assumed": plan.assumed,
        "readings": plan.readings,
        "seconds": start.elapsed().as_secs_f64(),
    });
    if throws.trials > 0 {
        object["trials"] = json!(throws.trials);
    }
    if procedure.words.is_empty() {
        object["mean"] = json!(throws.mean());
    }
    object.to_string()
}
