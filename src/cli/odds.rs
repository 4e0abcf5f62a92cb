//! `sandtable odds`.

use engine::input::{Error, Fault, Word};
use serde_json::{Map, json};
use studies::experiment::Measure;
use studies::run::{CheckedExperiment, RunResults};
use studies::study::table::ENDS;

use super::arguments::borrowed;
use super::flags::Odds;
use super::{run, summary};
use crate::games::GAMES;

/// Enough for a tenth of a point.
const USUAL_TRIALS: &str = "trials=1000000";

pub(super) fn odds(flags: &Odds) -> Result<String, Error> {
    let first = [format!("rules={}", flags.rules), USUAL_TRIALS.into()];
    let changes =
        [&first[..], &flags.settings, &flags.effort.apply()?, &["kind=engagement".into()]].concat();
    let experiment = CheckedExperiment::of_arguments(GAMES, &borrowed(&changes))?;
    if experiment.study.is_some() {
        return Err(Fault::new("`odds` plays one fight, and no study")
            .help("put the study in a file, and `run` it")
            .into());
    }
    let results = run::play_unsaved(&experiment)?;
    Ok(if flags.json { row(&results) } else { summary::summary(&results) })
}

fn row(results: &RunResults) -> String {
    let mut row = Map::new();
    for fight in results.fights() {
        row.extend([
            ("cell".into(), json!(0)),
            ("method".into(), json!(fight.method())),
            ("trials".into(), json!(fight.trials())),
        ]);
        for &measure in Measure::ALL {
            let own = fight.estimate(measure);
            let parts = ENDS.into_iter().zip([own.value, own.low, own.high]);
            row.extend(
                parts.map(|(suffix, value)| (format!("{}{suffix}", measure.word()), json!(value))),
            );
        }
        row.insert("states".into(), json!(fight.states));
    }
    row.insert("assumed".into(), json!(results.plan().assumed));
    row.insert("readings".into(), json!(results.plan().readings));
    row.insert("seconds".into(), json!(results.seconds));
    json!(row).to_string()
}
