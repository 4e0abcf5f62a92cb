//! A short table of text, for the screen and the report.

use serde::{Deserialize, Serialize};

const THINNED: &str = "Some values are left out here; results.csv has them all.";

/// Figures as they are shown, under a caption.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    pub caption: String,
    /// The first holds the headings.
    pub rows: Vec<Vec<String>>,
    /// This many columns are words, and the rest figures.
    pub words: usize,
    pub note: String,
}

/// The most that tables may take up.
#[derive(Clone, Copy)]
pub struct TableLimits {
    pub rows: usize,
    pub columns: usize,
    pub tables: usize,
    pub has_units: bool,
}

impl TableLimits {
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

    pub fn thinned(self, is_thinned: bool) -> Self {
        if is_thinned { Self { note: THINNED.into(), ..self } } else { self }
    }
}
