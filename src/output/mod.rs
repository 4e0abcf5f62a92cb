//! Everything that a run leaves behind. Only this folder knows polars and plotters.

mod chart;
mod figures;
mod folder;
mod frames;
mod raw;
mod record;
pub(crate) mod replay;
mod slices;
mod studies;
pub(crate) mod words;

use std::path::Path;

use crate::input::{Error, Word};
use crate::stats::Estimate;
use crate::study::Results;
pub(crate) use chart::percent;
pub(crate) use folder::{Staging, write_file};
pub(crate) use studies::Report;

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

    /// Writes `results.parquet`, `results.csv`, `run.json` and the charts into `folder`; and for
    /// battles, `units.parquet` and `units.csv`. A study adds files of its own.
    ///
    /// # Errors
    /// If they cannot all be written, in which case the folder is left as it was.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write_all(folder.as_ref(), false).map(drop)
    }

    /// With `raw`, every trial is played again for `trials.parquet`. Returns the files' names.
    pub(crate) fn write_all(&self, folder: &Path, raw: bool) -> Result<Vec<String>, Error> {
        let mut staging = Staging::new(folder)?;
        let report = self.report();
        if let Some(report) = &report {
            for table in report.tables() {
                frames::write(&mut staging, table.name, table.columns(&self.plan.sweep))?;
            }
            for (name, text) in report.files() {
                staging.write(&name, text.as_bytes())?;
            }
        } else {
            frames::write(&mut staging, "results", frames::main_table(self))?;
        }
        if self.fights().any(|fight| !fight.units.is_empty()) {
            frames::write(&mut staging, "units", frames::unit_table(self))?;
        }
        if raw {
            raw::write(&mut staging, self)?;
        }
        for (name, figure) in
            report.map_or_else(|| figures::figures(self), |report| report.charts())
        {
            let failed = |cause| Error::failure(format!("draw the chart `{name}`"), cause);
            let drawing = chart::draw(&figure, &chart::Look::default()).map_err(failed)?;
            staging.write(&format!("charts/{name}.png"), &drawing.png().map_err(failed)?)?;
            staging.write(&format!("charts/{name}.svg"), drawing.svg().as_bytes())?;
        }
        let record = record::record(self, staging.files())?;
        staging.write(folder::RECORD, record.as_bytes())?;
        staging.publish()
    }
}
