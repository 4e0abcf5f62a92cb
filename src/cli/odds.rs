//! `sandtable odds`.

use serde_json::{Map, json};

use super::flags::{Odds, borrowed};
use super::{run, summary};
use crate::experiment::{Experiment, Measure};
use crate::input::{Error, Fault, Word};
use crate::study::{Journal, Results};

/// Enough for a tenth of a point.
const USUAL_TRIALS: &str = "trials=1000000";

pub(super) fn odds(flags: &Odds) -> Result<String, Error> {
    let first = [format!("rules={}", flags.rules), USUAL_TRIALS.into()];
    let changes =
        [&first[..], &flags.settings, &flags.effort.apply()?, &["kind=engagement".into()]].concat();
    let experiment = Experiment::of_arguments(&borrowed(&changes))?;
    if experiment.0.study.is_some() {
        return Err(Fault::new("`odds` plays one fight, and no study")
            .help("put the study in a file, and `run` it")
            .into());
    }
    let results = run::play(&experiment, experiment.0.sampling, &Journal::default())?;
    Ok(if flags.json { row(&results) } else { summary::summary(&results) })
}

fn row(results: &Results) -> String {
    let mut row = Map::new();
    for fight in results.fights() {
        row.extend([
            ("cell".into(), json!(0)),
            ("method".into(), json!(fight.method())),
            ("trials".into(), json!(fight.trials())),
        ]);
        for &measure in Measure::ALL {
            let own = fight.estimate(measure);
            let parts = [("", own.value), ("_low", own.low), ("_high", own.high)];
            row.extend(
                parts.map(|(suffix, value)| (format!("{}{suffix}", measure.word()), json!(value))),
            );
        }
        row.insert("states".into(), json!(fight.states));
    }
    row.insert("assumed".into(), json!(results.plan.assumed));
    row.insert("readings".into(), json!(results.plan.readings));
    row.insert("seconds".into(), json!(results.seconds));
    json!(row).to_string()
}
