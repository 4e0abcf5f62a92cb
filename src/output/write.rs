//! Puts all of a run's files into its folder.

use std::path::Path;

use engine::Monitor;
use engine::input::{Error, Fault};
use studies::run::{CheckedExperiment, RunResults};
use studies::sharing::{Redaction, played_book, redaction, without_notes};

use super::figures::{DrawnFiles, draw_all};
use super::folder::{CHARTS, Clash, Folder, RECORD, Staging, Written, sealed};
use super::planned::may_write;
use super::report::Document;
use super::stored_report::{self, StoredReport};
use super::{raw, record, tables};

/// Claims `path` for the results of the experiment `identity`, before it is played.
pub(crate) fn claim_folder(
    path: &Path,
    experiment: &CheckedExperiment,
    identity: String,
    raw: bool,
    clash: Clash,
) -> Result<Folder, Error> {
    let may_write = |name: &str| may_write(experiment, raw, name);
    Folder::claim(path, identity, clash, may_write, &experiment.plan.invocation.inputs())
}

/// With `raw`, every trial is played again for `trials.parquet`. Also returns the charts' warnings.
pub(crate) fn write_results(
    results: &RunResults,
    folder: &Folder,
    raw: bool,
    monitor: Monitor,
) -> Result<(Written, Vec<Fault>), Error> {
    let (mut staging, redaction) = (folder.staging()?, redaction(results.plan()));
    write_tables(results, &mut staging, &redaction)?;
    let book = played_book(results.plan())?;
    let stored_report = StoredReport::of(results, &book, raw, &redaction)?;
    let DrawnFiles { files: charts, warnings, .. } = draw_all(&stored_report.figures, monitor)?;
    for (name, bytes) in charts {
        staging.write(&format!("{CHARTS}/{name}"), &sealed(bytes))?;
    }
    let page = Document::new(None, std::slice::from_ref(&stored_report)).html()?;
    staging.write("report.html", &sealed(page))?;
    // With no line ending for version control to change, it keeps its checksum.
    staging.write(stored_report::FILE, serde_json::json!(stored_report).to_string().as_bytes())?;
    if raw {
        raw::write(&mut staging, results, &redaction, monitor)?;
    }
    monitor.check()?;
    let written = folder.publish(staging, record::record(results, &book, &redaction))?;
    let unplanned = written.files.iter().filter(|name| !may_write(&results.experiment, raw, name));
    debug_assert!(unplanned.eq([RECORD]), "one of {:?} was not planned", written.files);
    Ok((written, warnings))
}

fn write_tables(
    results: &RunResults,
    staging: &mut Staging,
    redaction: &Redaction,
) -> Result<(), Error> {
    let mut write = |stem, columns| tables::write(staging, stem, columns, redaction);
    let Some(study) = &results.study else {
        write("results", tables::main_table(results))?;
        let has_units = results.fights().any(|fight| !fight.units.is_empty());
        return if has_units { write("units", tables::unit_table(results)) } else { Ok(()) };
    };
    for table in &study.tables {
        write(table.name, tables::study_table(table, &results.plan().sweep))?;
    }
    for (name, text) in &study.files {
        let text = if name.ends_with(".toml") { without_notes(text.clone()) } else { text.clone() };
        staging.write(name, text.as_bytes())?;
    }
    Ok(())
}
