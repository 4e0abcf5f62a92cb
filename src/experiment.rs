//! The library's way to read an experiment and play it.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use engine::Monitor;
use engine::input::Error;
use miette::Severity;
use studies::experiment::Sampling;
use studies::play::Journal;
use studies::run::CheckedExperiment;

use crate::games::GAMES;
use crate::results::Results;

/// An experiment that has been read, and found sound in every cell.
///
/// ```
/// use sandtable::{Experiment, Outcome};
///
/// let experiment = Experiment::parse(
///     r#"
///     rules = "john-company"
///     red.type = "european-infantry"
///     blue.type = "native-infantry"
///     sweep."red.stands" = [4, 8]
///     "#,
///     &["trials=2000", "method=sample"],
/// )?;
/// let results = experiment.run()?;
/// let wins: Vec<f64> = results.odds().map(|odds| odds.of(Outcome::RedWin).value).collect();
/// assert!(wins[0] < wins[1]);
/// # Ok::<(), sandtable::Error>(())
/// ```
#[derive(Clone)]
pub struct Experiment(CheckedExperiment);

impl Experiment {
    /// Reads an experiment file. Each of `changes` is `PATH=VALUE`, as after `--set`.
    ///
    /// # Errors
    /// With every fault found in the file, its house rules and its army lists.
    pub fn load(path: impl AsRef<Path>, changes: &[&str]) -> Result<Self, Error> {
        CheckedExperiment::load(GAMES.loader(), path.as_ref(), changes).map(Self)
    }

    /// Like [`load`](Self::load), from the text of a file. Files that it names are sought from
    /// the working folder.
    ///
    /// # Errors
    /// As for `load`.
    pub fn parse(text: &str, changes: &[&str]) -> Result<Self, Error> {
        CheckedExperiment::parse(GAMES, text, changes).map(Self)
    }

    /// What looks doubtful but can be played, each with its place.
    pub fn warnings(&self) -> Vec<String> {
        let warnings = self.0.plan.warnings.iter();
        warnings.map(|warning| warning.render(Severity::Warning, false)).collect()
    }

    /// The paths of the rulebook's assumed values that the results will rest on. They are
    /// Sandtable's guesses, not the authors' rules.
    pub fn assumed(&self) -> &[String] {
        &self.0.plan.assumed
    }

    /// The paths of the readings that the results will rest on: Sandtable's choices where the
    /// authors' text is unclear.
    pub fn readings(&self) -> &[String] {
        &self.0.plan.readings
    }

    /// Plays every cell, on rayon's threads. The results do not depend on how many there are.
    ///
    /// # Errors
    /// If the method is `exact` and a cell is too big for it.
    pub fn run(&self) -> Result<Results, Error> {
        self.run_with_seed(self.0.plan.sampling.seed)
    }

    /// The same with other dice, without reading and checking the experiment again.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_seed(&self, seed: u64) -> Result<Results, Error> {
        let sampling = Sampling { seed, ..self.0.plan.sampling };
        self.0.run(sampling, &Journal::default(), Monitor::NONE).map(Results)
    }

    /// Like [`run`](Self::run), and tells `progress` about what share is done, from 0 to 1. Any
    /// thread may call it. Setting `stop` ends the run within moments.
    ///
    /// # Errors
    /// As for `run`; or, once `stop` is set, with an error that
    /// [`is_cancelled`](Error::is_cancelled).
    pub fn run_watched(
        &self,
        progress: impl Fn(f64) + Sync,
        stop: &AtomicBool,
    ) -> Result<Results, Error> {
        let sampling = self.0.plan.sampling;
        let (total, done) = (self.0.work(sampling)?.max(1), AtomicU64::new(0));
        let advance = |work: u64| {
            let done = done.fetch_add(work, Ordering::Relaxed) + work;
            progress(done.min(total) as f64 / total as f64);
        };
        self.0
            .run(
                sampling,
                &Journal::default(),
                Monitor { progress: &advance, stop, ..Monitor::NONE },
            )
            .map(Results)
    }
}
