//! What each study leaves behind: its tables, its charts and its findings in words.

mod balance;
mod effects;
mod matrix;
pub(super) mod phrases;
mod points;
mod remedies;
mod robustness;
mod table;
mod tune;

use super::chart::{Axis, Chart, Panel, Plot, Point, Scale, ScaleKind};
use super::findings::Names;
use super::words::Caption;
use crate::experiment::Study;
use crate::stats::{Estimate, evenly};
use crate::study::{Found, Results};
use table::{Record, Table};

pub(crate) trait Report {
    /// The main table comes first.
    fn tables(&self) -> Vec<Table>;
    /// Each with its file's name.
    fn charts(&self) -> Vec<(String, Chart)>;
    /// One cell's table for the screen, under a row of headings.
    fn summary(&self, cell: usize) -> Vec<Vec<String>>;
    /// The first can stand alone.
    fn findings(&self, cell: usize) -> Vec<String>;
    /// Any other files: their names and their text.
    fn files(&self) -> Vec<(String, String)> {
        Vec::new()
    }
}

/// A study and what it found in each cell.
struct Of<'a, S, F> {
    results: &'a Results,
    study: &'a S,
    cells: &'a [F],
}

impl Results {
    pub(crate) fn report(&self) -> Option<Box<dyn Report + '_>> {
        let results = self;
        Some(match (self.plan.study.as_ref()?, &self.inquiry.as_ref()?.found) {
            (Study::Effects(study), Found::Effects(cells)) => {
                Box::new(Of { results, study, cells })
            }
            (Study::Balance(study), Found::Balance(cells)) => {
                Box::new(Of { results, study, cells })
            }
            (Study::Remedies(study), Found::Effects(cells)) => {
                Box::new(Of { results, study, cells })
            }
            (Study::Matrix(study), Found::Matrix(cells)) => Box::new(Of { results, study, cells }),
            (Study::Robustness(study), Found::Robustness(cells)) => {
                Box::new(Of { results, study, cells })
            }
            (Study::Tune(study), Found::Tune(cells)) => Box::new(Of { results, study, cells }),
            (Study::Points(study), Found::Points(cells)) => Box::new(Of { results, study, cells }),
            _ => return None,
        })
    }
}

impl<S, F> Of<'_, S, F> {
    fn names(&self) -> Names<'_> {
        Names::of(&self.results.plan)
    }

    /// Under a sweep only a cell's first finding is shown, so these become one.
    fn together(&self, findings: Vec<String>) -> Vec<String> {
        if self.results.plan.sweep.axes.is_empty() { findings } else { vec![findings.join(" ")] }
    }

    fn table(&self, name: &'static str, rows: impl Fn(&F) -> Vec<Record>) -> Table {
        let rows = self.cells.iter().map(rows).enumerate();
        Table {
            name,
            rows: rows
                .flat_map(|(cell, rows)| rows.into_iter().map(move |row| (cell, row)))
                .collect(),
        }
    }

    /// A panel for each cell, or for `most` spread among them.
    fn panels<T>(&self, most: usize, data: impl Fn(&F) -> T) -> Vec<Panel<T>> {
        let panel = |cell| Panel {
            title: self.results.plan.sweep.captions(cell),
            data: data(&self.cells[cell]),
        };
        evenly(self.cells.len(), most).into_iter().map(panel).collect()
    }

    /// `shown` is the most cells that the plot has room for.
    fn chart(
        &self,
        name: &str,
        what: &str,
        notes: &[&str],
        shown: usize,
        plot: Plot,
    ) -> (String, Chart) {
        let caption = Caption::of(self.results);
        let chart = Chart {
            title: caption.title.clone(),
            subtitle: format!("{what} {}", caption.sides).trim().into(),
            footnote: caption.footnote(notes, self.cells.len() > shown),
            plot,
        };
        (name.into(), chart)
    }

    fn if_sampled<'a>(&self, note: &'a str) -> &'a str {
        if self.results.trials() > 0 { note } else { "" }
    }
}

fn point(Estimate { value, low, high }: Estimate) -> Point {
    // The solver's bounds are too narrow to draw, and are no 95% interval.
    if high - low < 1e-6 {
        Point { value, low: value, high: value }
    } else {
        Point { value, low, high }
    }
}

/// What is not certain must not be labelled 0% or 100%, even if every trial went one way.
fn share(own: Estimate) -> Point {
    let value = if own.low < own.high { own.value.clamp(1e-12, 1.0 - 1e-12) } else { own.value };
    Point { value, ..point(own) }
}

const MISSING: Point = Point { value: f64::NAN, low: f64::NAN, high: f64::NAN };

fn rows(label: &str, ticks: impl IntoIterator<Item = String>) -> Axis {
    Axis { label: label.into(), ticks: ticks.into_iter().collect(), positions: None }
}

fn scale(label: &str, kind: ScaleKind) -> Scale {
    Scale { label: label.into(), kind }
}

fn headings<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(str::to_owned).into()
}
