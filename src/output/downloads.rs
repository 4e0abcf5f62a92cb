//! The files that a run would write, each made when it is asked for and never put on a disk.

use engine::Monitor;
use engine::input::{Error, Fault, Word};
use studies::experiment::{Format, Style};
use studies::run::RunResults;
use studies::sharing::{played_book, redaction};

use super::figures::{Figure, draw_all};
use super::folder::{CHARTS, sealed};
use super::report::Document;
use super::stored_report::StoredReport;
use super::tables;
use super::write::study_files;

const REPORT: &str = "report.html";

/// A run's results, and what it has to say.
pub(crate) struct Downloads {
    pub results: RunResults,
    pub report: StoredReport,
}

impl Downloads {
    pub fn of(results: RunResults) -> Result<Self, Error> {
        let (book, redaction) = (played_book(results.plan())?, redaction(results.plan()));
        Ok(Self { report: StoredReport::of(&results, &book, false, &redaction)?, results })
    }

    /// All but the charts.
    pub fn names(&self) -> Vec<String> {
        let both = |stem| ["csv", "parquet"].map(|ending| format!("{stem}.{ending}"));
        let tables = tables::stems(&self.results).into_iter().flat_map(both);
        let others = study_files(&self.results).map(|own| own.0).chain([REPORT]);
        tables.chain(others.map(String::from)).collect()
    }

    /// `name` is as in a results folder. A chart takes the `style` over its own.
    pub fn bytes(&self, name: &str, style: &Style) -> Result<Vec<u8>, Error> {
        let (stem, ending) = name.rsplit_once('.').unwrap_or_default();
        let is_named = |own: &&Figure| stem == format!("{CHARTS}/{}", own.name);
        if let Some(figure) = self.report.figures.iter().find(is_named)
            && let Some(format) = Format::from_word(ending)
        {
            let mut figure = figure.clone();
            figure.style = Style { formats: Some(vec![format]), ..style.over(&figure.style) };
            let files = draw_all(&[figure], Monitor::NONE)?.files;
            return Ok(sealed(Vec::from_iter(files.into_iter().flat_map(|own| own.1))));
        }
        if name == REPORT {
            return Ok(sealed(Document::new(None, std::slice::from_ref(&self.report)).html()?));
        }
        if let Some((_, text)) = study_files(&self.results).find(|own| own.0 == name) {
            return Ok(text.into());
        }
        let redaction = redaction(self.results.plan());
        let table = tables::all(&self.results, &redaction).find(|own| own.0 == stem);
        let (_, columns) = table
            .filter(|_| ["csv", "parquet"].contains(&ending))
            .ok_or_else(|| Fault::new(format!("these results have no file `{name}`")))?;
        let [mut parquet, mut csv] = [Vec::new(), Vec::new()];
        tables::write([&mut parquet, &mut csv], stem, columns)?;
        Ok(if ending == "csv" { csv } else { parquet })
    }
}
