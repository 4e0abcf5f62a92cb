//! Everything that a run leaves behind. Only this folder knows polars and plotters.

mod chart;
mod figures;
mod folder;
mod frames;
mod raw;
mod record;
pub(crate) mod replay;
mod slices;
pub(crate) mod words;

use std::path::Path;

use crate::input::Error;
use crate::study::Results;
pub(crate) use chart::percent;
pub(crate) use folder::{Staging, write_file};
pub(crate) use slices::evenly;

impl Results {
    /// Writes `results.parquet`, `results.csv`, `run.json` and the charts into `folder`; and for
    /// battles, `units.parquet` and `units.csv`.
    ///
    /// # Errors
    /// If they cannot all be written, in which case the folder is left as it was.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.write_all(folder.as_ref(), false).map(drop)
    }

    /// With `raw`, every trial is played again for `trials.parquet`. Returns the files' names.
    pub(crate) fn write_all(&self, folder: &Path, raw: bool) -> Result<Vec<String>, Error> {
        let mut staging = Staging::new(folder)?;
        frames::write(&mut staging, "results", frames::main_table(self))?;
        if self.fights().any(|fight| !fight.units.is_empty()) {
            frames::write(&mut staging, "units", frames::unit_table(self))?;
        }
        if raw {
            raw::write(&mut staging, self)?;
        }
        for (name, figure) in figures::figures(self) {
            let failed = |cause| Error::failure(format!("draw the chart `{name}`"), cause);
            let svg = chart::svg(&figure).map_err(failed)?;
            staging.write(&format!("charts/{name}.png"), &chart::png(&svg).map_err(failed)?)?;
            staging.write(&format!("charts/{name}.svg"), svg.as_bytes())?;
        }
        let record = record::record(self, staging.files())?;
        staging.write(folder::RECORD, record.as_bytes())?;
        staging.publish()
    }
}
