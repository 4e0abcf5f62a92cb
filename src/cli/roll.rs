//! `sandtable roll`.

use std::path::Path;

use serde_json::{Map, json};

use super::flags::{Roll, borrowed, typed};
use super::table::table;
use super::{run, summary};
use crate::dice::Applied;
use crate::experiment::{Experiment, HouseRules, Plan};
use crate::input::Error;
use crate::mechanics::{Procedure, Throws};
use crate::study::Journal;

pub(super) fn roll(flags: &Roll) -> Result<String, Error> {
    let Some(name) = &flags.procedure else {
        let rules = HouseRules::load(&typed(&flags.rules), Path::new(""))?;
        let rows: Vec<_> = rules
            .set
            .procedures
            .iter()
            .map(|own| vec![own.name.into(), own.about.into()])
            .collect();
        return Ok(format!(
            "{}\n`sandtable rules {} --paths` lists what each takes.",
            table(&rows, 2),
            rules.set.name
        ));
    };
    let fixed = [format!("rules={}", flags.rules), "kind=roll".into(), format!("procedure={name}")];
    let experiment = Experiment::of_arguments(&borrowed(&[&flags.settings[..], &fixed].concat()))?;
    let results = run::play(&experiment, experiment.0.sampling, &Journal::default())?;
    Ok(match (results.rolls().next(), results.plan.procedure) {
        (Some(throws), Some(procedure)) if flags.json => as_json(throws, procedure, &results.plan),
        _ => summary::summary(&results),
    })
}

fn as_json(throws: &Throws, procedure: &Procedure, plan: &Plan) -> String {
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
    });
    if procedure.words.is_empty() {
        object["mean"] = json!(throws.mean());
    }
    object.to_string()
}
