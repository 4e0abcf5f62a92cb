//! Results as short tables, for the screen and the report.

mod fights;
mod rolls;
mod trends;
mod units;

use serde::{Deserialize, Serialize};

use super::Report;
use crate::experiment::Sweep;
use crate::stats::evenly;
use crate::study::Results;
pub(super) use fights::estimate;
pub(super) use trends::{Trend, trends};

const THINNED: &str = "Some values are left out here; results.csv has them all.";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Table {
    pub caption: String,
    /// The first holds the headings.
    pub rows: Vec<Vec<String>>,
    /// This many columns are words, and the rest figures.
    pub words: usize,
    pub note: String,
}

/// The most that tables may take up.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    rows: usize,
    columns: usize,
    tables: usize,
    has_units: bool,
}

impl Room {
    pub const SCREEN: Self = Self { rows: 16, columns: 8, tables: 3, has_units: false };
    pub const PAGE: Self = Self { rows: 50, columns: 16, tables: 16, has_units: true };
}

impl Table {
    pub fn new(caption: impl Into<String>, mut rows: Vec<Vec<String>>) -> Self {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        rows.iter_mut().for_each(|row| row.resize(width, String::new()));
        // A heading with nothing under it, such as the intervals of exact figures, is dropped.
        for column in (1..width).rev() {
            if rows[1..].iter().all(|row| row[column].is_empty()) {
                rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        Self { caption: caption.into(), rows, words: 1, note: String::new() }
    }

    fn thinned(self, is_thinned: bool) -> Self {
        if is_thinned { Self { note: THINNED.into(), ..self } } else { self }
    }
}

pub(crate) fn tables(results: &Results, room: Room) -> Vec<Table> {
    let (sweep, fights) = (&results.plan.sweep, results.fights().collect::<Vec<_>>());
    let mut tables = match (results.plan.procedure, sweep.axes.len()) {
        _ if let Some(report) = results.report() => of_study(sweep, &*report, room),
        (Some(procedure), _) => rolls::tables(results, procedure, room),
        (None, 0) => vec![fights::one(fights[0])],
        (None, 1) => vec![fights::list(sweep, &fights, room)],
        (None, _) => fights::grid(sweep, &fights, room),
    };
    if room.has_units {
        tables.extend(units::tables(results));
    }
    tables
}

fn of_study(sweep: &Sweep, report: &dyn Report, room: Room) -> Vec<Table> {
    let table = |cell: usize| {
        let is_last = cell + 1 == sweep.cells();
        Table::new(sweep.captions(cell), report.summary(cell))
            .thinned(is_last && cell >= room.tables)
    };
    evenly(sweep.cells(), room.tables).into_iter().map(table).collect()
}
