//! Everything that a run leaves behind. Only this folder knows polars and plotters.

mod article;
mod chart;
mod digest;
mod export;
mod figures;
mod findings;
mod folder;
mod frames;
mod raw;
mod record;
pub(crate) mod replay;
pub(crate) mod report;
pub(crate) mod shards;
mod slices;
mod stored;
mod studies;
pub(crate) mod summary;
pub(crate) mod words;

use std::path::Path;

use crate::input::{Error, Fault, Word};
use crate::stats::Estimate;
use crate::study::Results;
pub(crate) use article::Article;
pub(crate) use chart::percent;
pub(crate) use digest::Digest;
pub(crate) use export::Markup;
pub(crate) use figures::{Drawn, Figure, draw_all};
use folder::Staging;
pub(crate) use folder::{Checkpoint, Clash, Folder, Written, write_file};
pub(crate) use stored::Stored;
use studies::Report;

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
    /// If they cannot all be written, or would replace a different experiment's results or a file
    /// that no run wrote. The folder is then left as it was.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let folder = Folder::claim(folder.as_ref(), self.plan.identity(self.seed), Clash::Refuse)?;
        self.write_all(&folder, false).map(drop)
    }

    /// With `raw`, every trial is played again for `trials.parquet`. Also returns the charts' warnings.
    pub(crate) fn write_all(
        &self,
        folder: &Folder,
        raw: bool,
    ) -> Result<(Written, Vec<Fault>), Error> {
        let mut staging = folder.staging()?;
        self.write_tables(&mut staging)?;
        let digest = Digest::of(self, raw)?;
        let Drawn { files: charts, warnings, .. } = draw_all(&digest.figures)?;
        for (name, bytes) in charts {
            staging.write(&format!("charts/{name}"), &bytes)?;
        }
        staging.write(
            "report.html",
            report::Document::new(None, std::slice::from_ref(&digest)).html()?.as_bytes(),
        )?;
        // With no line ending for version control to change, it keeps its checksum.
        staging.write(digest::FILE, serde_json::json!(digest).to_string().as_bytes())?;
        if raw {
            raw::write(&mut staging, self)?;
        }
        Ok((folder.publish(staging, record::record(self)?)?, warnings))
    }

    fn write_tables(&self, staging: &mut Staging) -> Result<(), Error> {
        let Some(report) = self.report() else {
            frames::write(staging, "results", frames::main_table(self))?;
            let has_units = self.fights().any(|fight| !fight.units.is_empty());
            return if has_units {
                frames::write(staging, "units", frames::unit_table(self))
            } else {
                Ok(())
            };
        };
        for table in report.tables() {
            frames::write(staging, table.name, table.columns(&self.plan.sweep))?;
        }
        report.files().iter().try_for_each(|(name, text)| staging.write(name, text.as_bytes()))
    }

    fn all_warnings(&self) -> Vec<String> {
        self.plan.warnings.iter().chain(&self.warnings).map(|own| own.message.clone()).collect()
    }
}
