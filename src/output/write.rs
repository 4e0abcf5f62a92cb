//! Puts all of a run's files into its folder.

use std::path::Path;

use engine::Monitor;
use engine::input::{Error, Fault};
use studies::run::{CheckedExperiment, RunResults};
use studies::sharing::{played_book, redaction, without_notes};

use super::figures::{DrawnFiles, draw_all};
use super::folder::{CHARTS, Clash, Folder, RECORD, Written, sealed};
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
    for (stem, columns) in tables::all(results, &redaction) {
        let mut create = |ending| staging.create(&format!("{stem}.{ending}"));
        tables::write([create("parquet")?, create("csv")?], stem, columns)?;
    }
    study_files(results).try_for_each(|(name, text)| staging.write(name, text.as_bytes()))?;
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

/// The name and text of each file that a study adds.
pub(super) fn study_files(results: &RunResults) -> impl Iterator<Item = (&str, String)> {
    results.study.iter().flat_map(|study| &study.files).map(|(name, text)| {
        (&**name, if name.ends_with(".toml") { without_notes(text.clone()) } else { text.clone() })
    })
}
