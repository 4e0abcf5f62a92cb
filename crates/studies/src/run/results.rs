//! All that a run found.

use std::collections::BTreeMap;

use chart::Chart;
use engine::input::{Fault, Word};
use engine::stats::{Estimate, evenly};
use wargame::mechanics::Throws;

use super::CheckedExperiment;
use crate::experiment::Plan;
use crate::findings::{Caption, Table, TableLimits, sweep_tables};
use crate::play::{Answer, FightResult};
use crate::study::{Report, table};

/// What an experiment came to, with the words for it.
pub struct RunResults {
    pub experiment: CheckedExperiment,
    pub seed: u64,
    /// For each cell. Empty under a study.
    pub answers: Vec<Answer>,
    pub study: Option<StudyResult>,
    pub caption: Caption,
    pub findings: Vec<String>,
    /// Over all the fights that were sampled.
    pub trials: u64,
    pub unit_turns: u64,
    /// Spent playing, and nothing else.
    pub seconds: f64,
    /// What only playing could show.
    pub warnings: Vec<Fault>,
}

/// What a study has to be written and shown.
pub struct StudyResult {
    /// The main table comes first.
    pub tables: Vec<table::Table>,
    /// Each with its file's name.
    pub charts: Vec<(String, Chart)>,
    /// The name and text of each other file.
    pub files: Vec<(String, String)>,
    /// The rows to show for each cell that there is room for.
    summaries: BTreeMap<usize, Vec<Vec<String>>>,
}

impl StudyResult {
    pub(super) fn of(plan: &Plan, report: &dyn Report) -> Self {
        let shown = [TableLimits::SCREEN, TableLimits::PAGE]
            .map(|room| evenly(plan.sweep.cells(), room.tables));
        let summaries =
            shown.concat().into_iter().map(|cell| (cell, report.summary(cell))).collect();
        Self { tables: report.tables(), charts: report.charts(), files: report.files(), summaries }
    }
}

impl RunResults {
    pub fn plan(&self) -> &Plan {
        &self.experiment.plan
    }

    pub fn fights(&self) -> impl Iterator<Item = &FightResult> {
        self.answers.iter().filter_map(Answer::fight)
    }

    pub fn rolls(&self) -> impl Iterator<Item = &Throws> {
        self.answers.iter().filter_map(Answer::roll)
    }

    /// An estimate for each row of the main table, by the name of its column.
    pub fn column(&self, name: &str) -> Option<Vec<Estimate>> {
        if let Some(study) = &self.study {
            return study.tables.first()?.estimates(name);
        }
        let measure = Word::from_word(name)?;
        Some(self.fights().map(|fight| fight.estimate(measure)).collect())
    }

    /// The warnings about what was played. How a list's file is laid out concerns only its owner.
    pub fn shared_warnings(&self) -> Vec<String> {
        let plan = self.plan();
        let all = plan.warnings.iter().chain(&self.warnings).map(|own| own.message.clone());
        let shared = all.filter(|message| !plan.invocation.input_files.remarks.contains(message));
        Vec::from_iter(shared.collect::<indexmap::IndexSet<_>>())
    }

    /// Short tables, for the screen or the report.
    pub fn tables(&self, room: TableLimits) -> Vec<Table> {
        let (plan, cells) = (self.plan(), self.plan().sweep.cells());
        let Some(study) = &self.study else { return sweep_tables(plan, &self.answers, room) };
        let table = |cell: usize| {
            Table::new(plan.sweep.captions(cell), study.summaries[&cell].clone())
                .thinned(cell + 1 == cells && cell >= room.tables)
        };
        evenly(cells, room.tables).into_iter().map(table).collect()
    }
}
