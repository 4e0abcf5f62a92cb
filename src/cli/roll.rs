//! `sandtable roll`.

use std::path::Path;

use serde_json::{Map, json};

use super::flags::{Roll, borrowed, typed};
use super::table::table;
use super::{run, summary};
use crate::experiment::{Experiment, HouseRules};
use crate::input::{Error, title_case};
use crate::mechanics::{Procedure, Throws};
use crate::output::percent;
use crate::stats::evenly;
use crate::study::Results;

const BAR: f64 = 30.0;
/// The tail of a large pool is summed into one row from here on.
const RARE: f64 = 0.0005;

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
    let results = run::play(&experiment, experiment.0.sampling)?;
    Ok(match (results.rolls().next(), results.plan.procedure) {
        (Some(throws), Some(procedure)) if flags.json => {
            as_json(throws, procedure, &results.plan.assumed)
        }
        _ => summary::summary(&results),
    })
}

fn name(procedure: &Procedure, value: i32) -> String {
    procedure.words.get(value as usize).map_or(value.to_string(), |word| (*word).into())
}

fn as_json(throws: &Throws, procedure: &Procedure, assumed: &[String]) -> String {
    let distribution: Map<_, _> = throws
        .chances
        .iter()
        .map(|&(value, chance)| (name(procedure, value), json!(chance)))
        .collect();
    let modifiers = throws.modifiers.iter().map(|(own, chance)| json!({ "name": own.name, "unit": own.unit, "path": own.path, "value": own.value, "chance": chance }));
    let mut object = json!({ "distribution": distribution, "modifiers": modifiers.collect::<Vec<_>>(), "assumed": assumed });
    if procedure.words.is_empty() {
        object["mean"] = json!(throws.mean());
    }
    object.to_string()
}

/// A bar chart for one cell; a row for each of several.
pub(super) fn sweep_table(results: &Results, procedure: &Procedure) -> String {
    let (sweep, rolls) = (&results.plan.sweep, results.rolls().collect::<Vec<_>>());
    let heading = format!("{}:\n\n", title_case(procedure.about));
    if sweep.axes.is_empty() {
        return heading + &bars(rolls[0], procedure);
    }
    let mut values: Vec<i32> = rolls
        .iter()
        .flat_map(|throws| &throws.chances)
        .filter(|row| row.1 >= RARE)
        .map(|row| row.0)
        .collect();
    values.sort_unstable();
    values.dedup();
    values.truncate(12);
    let mut header: Vec<String> = sweep.axes.iter().map(|axis| axis.label.clone()).collect();
    header.extend(
        procedure
            .words
            .is_empty()
            .then(|| "Mean".into())
            .into_iter()
            .chain(values.iter().map(|&v| name(procedure, v))),
    );
    let row = |cell: usize| {
        let chance = |value: &i32| {
            percent(
                rolls[cell].chances.iter().find(|row| row.0 == *value).map_or(0.0, |row| row.1),
                1,
            )
        };
        let mean = procedure.words.is_empty().then(|| format!("{:.2}", rolls[cell].mean()));
        sweep
            .points(cell)
            .map(|(_, point)| point.label.clone())
            .chain(mean)
            .chain(values.iter().map(chance))
            .collect()
    };
    let rows: Vec<Vec<String>> =
        [header].into_iter().chain(evenly(rolls.len(), 32).into_iter().map(row)).collect();
    heading
        + &table(&rows, sweep.axes.len())
        + if rolls.len() > 32 {
            "Some cells are left out here; results.csv has them all.\n"
        } else {
            ""
        }
}

fn bars(throws: &Throws, procedure: &Procedure) -> String {
    let tallest = throws.chances.iter().map(|row| row.1).fold(0.0, f64::max);
    let mut rows = vec![["", "", "chance", "at least", "at most"].map(String::from).to_vec()];
    for (index, (value, [chance, at_least, at_most])) in throws.rows().enumerate() {
        let is_tail =
            procedure.words.is_empty() && at_least < RARE && index + 1 < throws.chances.len();
        let (label, chance, at_most) = if is_tail {
            (format!("{value}+"), at_least, 1.0)
        } else {
            (name(procedure, value), chance, at_most)
        };
        let eighths = (chance / tallest * BAR * 8.0).round() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        rows.push(
            [label, bar]
                .into_iter()
                .chain([chance, at_least, at_most].map(|share| percent(share, 1)))
                .collect(),
        );
        if is_tail {
            break;
        }
    }
    let mut text = table(&rows, 2);
    if procedure.words.is_empty() {
        text += &format!("\nMean: {:.3}\n", throws.mean());
    }
    let modifier = |(own, chance): &(crate::dice::Applied, f64)| {
        let when = if *chance < 1.0 {
            format!("{} of the time", percent(*chance, 0))
        } else {
            String::new()
        };
        vec![format!("{:+}", own.value), own.name.clone(), own.unit.clone(), when]
    };
    if !throws.modifiers.is_empty() {
        text += &format!(
            "\nModifiers:\n{}",
            table(&throws.modifiers.iter().map(modifier).collect::<Vec<_>>(), 4)
        );
    }
    text
}
