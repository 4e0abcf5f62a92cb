//! `report.json`: all that a run has to say, so that it can be shown again without playing.

use engine::input::{Error, FORMAT};
use serde::{Deserialize, Serialize};
use studies::experiment::Invocation;
use studies::findings::caption::shortened;
use studies::findings::{Caption, Table, TableLimits};
use studies::run::RunResults;
use studies::sharing::{PlayedFiles, Redaction, Sheets};
use wargame::rulebook::Rulebook;

use super::figures::{Figure, figures};

pub(super) const FILE: &str = "report.json";
const MOST_FINDINGS: usize = 40;

/// The findings, tables and charts of a run, and what plays it again.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredReport {
    pub format: u32,
    pub version: String,
    pub seed: u64,
    pub caption: Caption,
    pub findings: Vec<String>,
    pub warnings: Vec<String>,
    pub tables: Vec<Table>,
    /// The assumed values in play.
    pub assumed: Table,
    /// And our readings of unclear text.
    #[serde(default)]
    pub readings: Table,
    /// What plays it again, unless a program did so with no file.
    pub command: Option<String>,
    /// Whether `sources` holds only what was played, and not the files word for word.
    #[serde(default)]
    pub is_cleaned: bool,
    /// The name and text of each file that it read.
    pub sources: Vec<(String, String)>,
    pub figures: Vec<Figure>,
}

impl StoredReport {
    pub(super) fn of(
        results: &RunResults,
        book: &Rulebook,
        raw: bool,
        redaction: &Redaction,
    ) -> Result<Self, Error> {
        let (plan, caption) = (results.plan(), results.caption.clone());
        let findings = shortened(results.findings.clone(), plan, MOST_FINDINGS);
        let seed = (results.seed != plan.sampling.seed).then(|| format!("seed={}", results.seed));
        let stored_report = Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            seed: results.seed,
            findings,
            warnings: results.shared_warnings(),
            tables: results.tables(TableLimits::PAGE),
            assumed: values(book, &plan.assumed),
            readings: values(book, &plan.readings),
            command: None,
            is_cleaned: false,
            sources: Vec::new(),
            figures: figures(results, &caption),
            caption,
        };
        let stored_report = redaction
            .stored(&stored_report)
            .map_err(|cause| Error::failure("write the report", cause))?;
        let changes = plan.invocation.changes.iter().cloned().chain(seed).collect();
        Ok(stored_report.with_files(&Invocation { changes, ..plan.invocation.clone() }, raw))
    }

    /// With the command and the files that play it again.
    pub(super) fn with_files(self, invocation: &Invocation, raw: bool) -> Self {
        let played = PlayedFiles::of(invocation, Sheets::AsCsv);
        Self { command: command(&played, raw), sources: played.texts(), is_cleaned: true, ..self }
    }
}

/// The rulebook's values at these paths.
fn values(book: &Rulebook, paths: &[String]) -> Table {
    let row = |path: &String| {
        let entry = book.find(path.strip_prefix("rulebook.").unwrap_or(path)).map(|own| own.1);
        let parts = entry.map(|entry| {
            let about = entry.about.as_ref().map(ToString::to_string);
            [
                entry.item.to_string(),
                entry.plausible().unwrap_or_default(),
                about.unwrap_or_default(),
            ]
        });
        [path.clone()].into_iter().chain(parts.into_iter().flatten()).collect()
    };
    let header = ["Path", "Value", "Plausibly", "About"].map(String::from).to_vec();
    let rows = [header].into_iter().chain(paths.iter().map(row)).collect();
    Table { words: 4, ..Table::new("", rows) }
}

fn command(played: &PlayedFiles, raw: bool) -> Option<String> {
    let file = played.experiment.as_ref()?;
    // Else it would be taken for a flag.
    let here = if file.starts_with('-') { "./" } else { "" };
    let mut words = vec!["sandtable run".into(), quoted(&format!("{here}{file}"))];
    for change in &played.changes {
        words.push(match change.split_once('=') {
            Some((flag @ ("trials" | "precision" | "seed" | "method"), value))
                if played.changes.iter().filter(|own| is_rival(flag, own)).count() == 1 =>
            {
                format!("--{flag} {}", quoted(value))
            }
            _ => format!("--set {}", quoted(change)),
        });
    }
    words.extend(raw.then(|| "--raw".into()));
    Some(words.join(" "))
}

/// A flag can be given only once, and `--trials` not with `--precision`.
fn is_rival(flag: &str, change: &str) -> bool {
    let (key, efforts) = (change.split('=').next().unwrap_or(""), ["trials", "precision"]);
    key == flag || efforts.contains(&key) && efforts.contains(&flag)
}

/// One word to a POSIX shell.
fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "-_./=+,:".contains(c)) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', "'\\''"))
}
