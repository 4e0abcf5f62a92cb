//! Everything that a run leaves behind. Only this folder knows polars and resvg.

mod article;
mod chart;
mod digest;
mod export;
mod figures;
mod findings;
mod folder;
mod frames;
mod planned;
mod played;
mod raw;
mod record;
pub(crate) mod replay;
pub(crate) mod report;
pub(crate) mod shards;
mod slices;
mod stored;
mod studies;
pub(crate) mod summary;
mod verbatim;
pub(crate) mod words;

use std::path::Path;

use crate::experiment::Plan;
use crate::input::{Error, Fault, Word};
use crate::stats::Estimate;
use crate::study::Results;
pub(crate) use article::Article;
pub(crate) use chart::percent;
pub(crate) use digest::Digest;
pub(crate) use export::Markup;
pub(crate) use figures::{Drawn, Figure, draw_all};
use folder::{CHARTS, Staging};
pub(crate) use folder::{
    Checkpoint, Clash, Folder, Shelf, Written, check_file, is_stdout, is_stream, sealed,
    write_files,
};
use played::Redaction;
pub(crate) use stored::Stored;
use studies::Report;

impl Folder {
    /// Claims `path` for the results of the experiment `identity`, before it is played.
    pub(crate) fn for_results(
        path: &Path,
        plan: &Plan,
        identity: String,
        raw: bool,
        clash: Clash,
    ) -> Result<Self, Error> {
        let may_write = |name: &str| planned::may_write(plan, raw, name);
        Self::claim(path, identity, clash, may_write, &plan.recipe.inputs())
    }
}

impl Results {
    /// An estimate for each row of the results, by the name of its column, such as `red_lost` or
    /// a study's `effect`. What a study leaves empty is NaN.
    pub fn column(&self, name: &str) -> Option<Vec<Estimate>> {
        if let Some(report) = self.report() {
            return report.tables().first()?.estimates(name);
        }
        let measure = Word::from_word(name)?;
        Some(self.fights().map(|fight| fight.estimate(measure)).collect())
    }

    /// What was found, in plain sentences. A study under a sweep has one for each cell. The
    /// wording may change between releases.
    pub fn findings(&self) -> Vec<String> {
        let (Some(report), sweep) = (self.report(), &self.plan.sweep) else {
            return findings::findings(self);
        };
        if sweep.axes.is_empty() {
            return report.findings(0);
        }
        let first =
            |cell| Some(format!("{}. {}", sweep.captions(cell), report.findings(cell).first()?));
        (0..sweep.cells()).filter_map(first).collect()
    }

    /// Writes `results.parquet`, `results.csv`, `run.json`, the charts and the report into
    /// `folder`; and for battles, `units.parquet` and `units.csv`. A study adds files of its own.
    ///
    /// # Errors
    /// If they cannot all be written, or would replace a different experiment's results, a file
    /// that no run wrote or one that has been edited. The folder is then left as it was.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let identity = self.plan.identity(self.seed);
        let folder =
            Folder::for_results(folder.as_ref(), &self.plan, identity, false, Clash::Refuse)?;
        self.write_all(&folder, false).map(drop)
    }

    /// With `raw`, every trial is played again for `trials.parquet`. Also returns the charts' warnings.
    pub(crate) fn write_all(
        &self,
        folder: &Folder,
        raw: bool,
    ) -> Result<(Written, Vec<Fault>), Error> {
        let (mut staging, redaction) = (folder.staging()?, self.plan.redaction());
        self.write_tables(&mut staging, &redaction)?;
        let digest = Digest::of(self, raw, &redaction)?;
        let Drawn { files: charts, warnings, .. } = draw_all(&digest.figures)?;
        for (name, bytes) in charts {
            staging.write(&format!("{CHARTS}/{name}"), &sealed(bytes))?;
        }
        let page = report::Document::new(None, std::slice::from_ref(&digest)).html()?;
        staging.write("report.html", &sealed(page))?;
        // With no line ending for version control to change, it keeps its checksum.
        staging.write(digest::FILE, serde_json::json!(digest).to_string().as_bytes())?;
        if raw {
            raw::write(&mut staging, self, &redaction)?;
        }
        let written = folder.publish(staging, record::record(self, &redaction)?)?;
        let is_planned = |name: &&String| planned::may_write(&self.plan, raw, name);
        debug_assert!(
            written.files.iter().filter(|name| !is_planned(name)).eq([folder::RECORD]),
            "planned.rs lacks one of {:?}",
            written.files
        );
        Ok((written, warnings))
    }

    fn write_tables(&self, staging: &mut Staging, redaction: &Redaction) -> Result<(), Error> {
        let mut write = |stem, columns| frames::write(staging, stem, columns, redaction);
        let Some(report) = self.report() else {
            write("results", frames::main_table(self))?;
            let has_units = self.fights().any(|fight| !fight.units.is_empty());
            return if has_units { write("units", frames::unit_table(self)) } else { Ok(()) };
        };
        for table in report.tables() {
            write(table.name, table.columns(&self.plan.sweep))?;
        }
        for (name, text) in report.files() {
            let text = if name.ends_with(".toml") { played::without_notes(text) } else { text };
            staging.write(&name, text.as_bytes())?;
        }
        Ok(())
    }

    /// Those about what was played. How a list's file is laid out concerns only its owner.
    fn shared_warnings(&self) -> Vec<String> {
        let all = self.plan.warnings.iter().chain(&self.warnings).map(|own| own.message.clone());
        let shared = all.filter(|message| !self.plan.recipe.dossier.remarks.contains(message));
        Vec::from_iter(shared.collect::<indexmap::IndexSet<_>>())
    }
}
