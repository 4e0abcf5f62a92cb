//! Reading and checking an experiment: its rules, its paths, its sweep and its charts.

mod armies;
mod cell;
mod charts;
mod drafted;
mod file;
mod identity;
mod labels;
mod paths;
mod pricing;
#[cfg(test)]
mod properties;
mod ranges;
mod rules_file;
mod sampling;
mod schema;
mod setup;
pub(crate) mod studies;
mod style;
mod survey;
mod sweep;

use std::path::Path;
use std::sync::Arc;

use miette::Severity;

use crate::input::{Dossier, Error, Fault, Findings, Item, Settings, Source, Value, parse_toml};
use crate::mechanics::Procedure;
use armies::Armies;
pub(crate) use armies::check_list;

use cell::Compiler;
pub(crate) use charts::{
    ChartKind, ChartSpec, Filter, Measure, Shape, held, take_filter, take_name, tell_apart,
};
pub(crate) use file::locate;
pub(crate) use identity::Recipe;
pub(crate) use labels::{Labels, term};
pub(crate) use paths::{Kind, listed_paths};
pub(crate) use pricing::PriceList;
pub(crate) use rules_file::HouseRules;
pub(crate) use sampling::{Effort, Method, Sampling};
pub(crate) use schema::schema;
pub(crate) use setup::{Cell, Change, Setup};
pub(crate) use studies::Study;
pub(crate) use style::{DPIS, Format, Style, Theme, WIDTHS_MM};
pub(crate) use sweep::{Axis, Point, Sweep};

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
pub struct Experiment(pub(crate) Arc<Plan>);

/// Everything needed to make any cell.
pub(crate) struct Plan {
    pub title: String,
    pub rules: Arc<HouseRules>,
    pub kind: Kind,
    pub procedure: Option<&'static Procedure>,
    pub sampling: Sampling,
    /// What every cell starts from.
    pub settings: Settings,
    pub sweep: Sweep,
    pub study: Option<Study>,
    /// The `[study]` table, for the record.
    pub question: Option<Item>,
    pub labels: Labels,
    pub charts: Vec<ChartSpec>,
    /// What `[look]` asks of every chart.
    pub look: Style,
    pub recipe: Recipe,
    pub armies: Armies,
    /// The paths of the assumed values that can matter in some cell.
    pub assumed: Vec<String>,
    /// And those of our readings of unclear text.
    pub readings: Vec<String>,
    pub warnings: Vec<Fault>,
    compiler: Compiler,
}

impl Experiment {
    /// Reads an experiment file. Each of `changes` is `PATH=VALUE`, as after `--set`.
    ///
    /// # Errors
    /// With every fault found in the file, its house rules and its army lists.
    pub fn load(path: impl AsRef<Path>, changes: &[&str]) -> Result<Self, Error> {
        Self::load_from(Dossier::default(), path.as_ref(), changes)
    }

    /// The files in `dossier` are not sought on disk.
    pub(crate) fn load_from(
        dossier: Dossier,
        path: &Path,
        changes: &[&str],
    ) -> Result<Self, Error> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::gather(dossier, Some(path), changes, || {
            let file = parse_toml(&Source::read(path, "experiment")?)?;
            Self::read(&file, path.parent().unwrap_or(Path::new("")), &name, changes)
        })
    }

    /// Like [`load`](Self::load), from the text of a file. Files that it names are sought from
    /// the working folder.
    ///
    /// # Errors
    /// As for `load`.
    pub fn parse(text: &str, changes: &[&str]) -> Result<Self, Error> {
        let file = parse_toml(&Source::new("experiment", text))?;
        Self::gather(Dossier::default(), None, changes, || {
            Self::read(&file, Path::new(""), "experiment", changes)
        })
    }

    /// An experiment that is all arguments, as for `odds` and `roll`.
    pub(crate) fn of_arguments(changes: &[&str]) -> Result<Self, Error> {
        let file = Item {
            value: Value::Table(Vec::new()),
            place: Source::new("command line", "").whole(),
        };
        Ok(Self(Arc::new(Self::read(&file, Path::new(""), "", changes)?)))
    }

    /// Notes how it was asked for, and every file that `read` opens.
    fn gather(
        dossier: Dossier,
        file: Option<&Path>,
        changes: &[&str],
        read: impl FnOnce() -> Result<Plan, Error>,
    ) -> Result<Self, Error> {
        let (plan, dossier) = dossier.serve(read);
        let file = file.map(|path| path.to_string_lossy().into_owned());
        let changes = changes.iter().map(|&change| change.into()).collect();
        Ok(Self(Arc::new(Plan { recipe: Recipe { file, changes, dossier }, ..plan? })))
    }

    fn read(file: &Item, folder: &Path, name: &str, changes: &[&str]) -> Result<Plan, Error> {
        let mut findings = Findings::default();
        let plan = file::read(file, folder, name, changes, &mut findings);
        // Cells are tried even after a misspelt key, so that one check finds all that it can.
        let plan = plan.map(|plan| {
            let [assumed, readings] = survey::survey(&plan, &mut findings);
            Plan { assumed, readings, ..plan }
        });
        let mut plan = findings.finish(plan)?;
        plan.warnings = findings.warnings;
        Ok(plan)
    }

    /// What looks doubtful but can be played, each with its place.
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings.iter().map(|warning| warning.render(Severity::Warning, false)).collect()
    }

    /// The paths of the rulebook's assumed values that the results will rest on. They are
    /// Sandtable's guesses, not the authors' rules.
    pub fn assumed(&self) -> &[String] {
        &self.0.assumed
    }

    /// The paths of the readings that the results will rest on: Sandtable's choices where the
    /// authors' text is unclear.
    pub fn readings(&self) -> &[String] {
        &self.0.readings
    }
}
