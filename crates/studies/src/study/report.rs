//! What a study leaves behind: its tables, its charts and its findings in words.

use std::sync::atomic::Ordering::Relaxed;

use chart::{Axis, Chart, Panel, Plot, Point, Scale, ScaleKind};
use engine::input::{Error, Fault, Item};
use engine::stats::{Estimate, evenly};
use rayon::prelude::*;

use super::table::{Record, Table};
use crate::experiment::Plan;
use crate::findings::phrases::uncertain;
use crate::findings::{Caption, Names};
use crate::play::Player;

/// What a study found, in each of the forms that it is shown in.
pub trait Report {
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
    /// The estimates that `precision` applies to.
    fn estimates(&self) -> Vec<Estimate> {
        Vec::new()
    }
    /// What only playing could show.
    fn warnings(&self) -> Vec<Fault> {
        Vec::new()
    }
}

/// A study and what it found in each cell.
pub struct CellResults<'a, S, F> {
    pub plan: &'a Plan,
    pub study: &'a S,
    pub cells: Vec<F>,
    /// Asked for each fight.
    pub trials: u64,
    is_sampled: bool,
    caption: Caption,
}

impl<'a, S, F: Send> CellResults<'a, S, F> {
    /// Has `play` answer each of the cells, on all threads.
    pub fn play(
        (study, plan): (&'a S, &'a Plan),
        cells: &[usize],
        player: &Player,
        play: impl Fn(usize) -> Result<F, Error> + Sync,
    ) -> Result<Box<Self>, Error> {
        // Gathered first, so that the same fault is reported whichever thread meets one.
        let found: Vec<_> = cells.par_iter().copied().map(&play).collect();
        let cells = found.into_iter().collect::<Result<_, _>>()?;
        let is_sampled = player.work.trials.load(Relaxed) > 0;
        let caption = Caption::new(plan, player.method_in_words());
        Ok(Box::new(Self { plan, study, cells, trials: player.trials, is_sampled, caption }))
    }
}

impl<S, F> CellResults<'_, S, F> {
    pub fn names(&self) -> Names<'_> {
        Names::of(self.plan)
    }

    /// Under a sweep only a cell's first finding is shown, so these become one.
    pub fn together(&self, findings: Vec<String>) -> Vec<String> {
        if self.plan.sweep.axes.is_empty() { findings } else { vec![findings.join(" ")] }
    }

    /// Under a sweep each cell has its own.
    pub fn file_of(&self, cell: usize, name: &str, ending: &str) -> String {
        let number =
            if self.plan.sweep.axes.is_empty() { String::new() } else { format!("-{cell}") };
        format!("{name}{number}.{ending}")
    }

    pub fn table(&self, name: &'static str, rows: impl Fn(&F) -> Vec<Record>) -> Table {
        let rows = self.cells.iter().map(rows).enumerate();
        Table {
            name,
            rows: rows
                .flat_map(|(cell, rows)| rows.into_iter().map(move |row| (cell, row)))
                .collect(),
        }
    }

    /// A panel for each cell, or for `most` spread among them.
    pub fn panels<T>(&self, most: usize, data: impl Fn(&F) -> T) -> Vec<Panel<T>> {
        let panel =
            |cell| Panel { title: self.plan.sweep.captions(cell), data: data(&self.cells[cell]) };
        evenly(self.cells.len(), most).into_iter().map(panel).collect()
    }

    /// `shown` is the most cells that the plot has room for.
    pub fn chart(
        &self,
        name: &str,
        what: &str,
        notes: &[&str],
        shown: usize,
        plot: Plot,
    ) -> (String, Chart) {
        let caption = &self.caption;
        let chart = Chart {
            title: caption.title.clone(),
            subtitle: format!("{what} {}", caption.sides).trim().into(),
            footnote: caption.footnote(notes, self.cells.len() > shown),
            plot,
        };
        (name.into(), chart)
    }

    pub fn if_sampled<'a>(&self, note: &'a str) -> &'a str {
        if self.is_sampled { note } else { "" }
    }
}

pub fn point(Estimate { value, low, high }: Estimate) -> Point {
    // The solver's bounds are too narrow to draw, and are no 95% interval.
    if high - low < 1e-6 {
        Point { value, low: value, high: value }
    } else {
        Point { value, low, high }
    }
}

pub fn share(own: Estimate) -> Point {
    Point { value: uncertain(own), ..point(own) }
}

/// The warning for a path that a study varied in vain.
pub fn changes_nothing(path: &Item) -> Fault {
    path.fault(format!("`{path}` changes nothing: every value gave the same score"))
        .help("check that the rule can come up")
}

pub const MISSING: Point = Point { value: f64::NAN, low: f64::NAN, high: f64::NAN };

pub fn rows(label: &str, ticks: impl IntoIterator<Item = String>) -> Axis {
    Axis { label: label.into(), ticks: ticks.into_iter().collect(), positions: None }
}

pub fn scale(label: &str, kind: ScaleKind) -> Scale {
    Scale { label: label.into(), kind }
}

pub fn headings<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(str::to_owned).into()
}
