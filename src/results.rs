//! The library's way to read what a run found, and to write it.

use std::path::Path;

use engine::input::Error;
use engine::stats::Estimate;
use engine::{Monitor, Odds};
use studies::run::RunResults;

use crate::output::{Clash, claim_folder, write_results};

/// What an [`Experiment`](crate::Experiment) found, cell by cell.
pub struct Results(pub(crate) RunResults);

impl Results {
    /// Each cell's odds, in the order of the `cell` column. A `roll` or a study has none.
    pub fn odds(&self) -> impl Iterator<Item = &Odds> {
        self.0.fights().map(|fight| &fight.odds)
    }

    /// Each swept path and its value in a cell.
    pub fn swept(&self, cell: usize) -> Vec<(String, String)> {
        let points = self.0.plan().sweep.points(cell);
        let pairs = points.flat_map(|(axis, point)| axis.columns.iter().zip(&point.values));
        pairs.map(|(path, value)| (path.clone(), value.to_string())).collect()
    }

    /// The units in play, summed over all turns of all sampled trials: a count of the work done.
    pub fn unit_turns(&self) -> u64 {
        self.0.unit_turns
    }

    /// An estimate for each row of the results, by the name of its column, such as `red_lost` or
    /// a study's `effect`. What a study leaves empty is NaN.
    pub fn column(&self, name: &str) -> Option<Vec<Estimate>> {
        self.0.column(name)
    }

    /// What was found, in plain sentences. A study under a sweep has one for each cell. The
    /// wording may change between releases.
    pub fn findings(&self) -> Vec<String> {
        self.0.findings.clone()
    }

    /// Writes `results.parquet`, `results.csv`, `run.json`, the charts and the report into
    /// `folder`; and for battles, `units.parquet` and `units.csv`. A study adds files of its own.
    ///
    /// # Errors
    /// If they cannot all be written, or would replace a different experiment's results, a file
    /// that no run wrote or one that has been edited. The folder is then left as it was.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let RunResults { experiment, seed, .. } = &self.0;
        let identity = experiment.plan.identity(*seed);
        let folder = claim_folder(folder.as_ref(), experiment, identity, false, Clash::Refuse)?;
        write_results(&self.0, &folder, false, Monitor::NONE).map(drop)
    }
}
