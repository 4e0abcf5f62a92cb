//! A text that the user wrote, and places in it.

use std::ops::Range;
use std::sync::Arc;

/// A file, or one argument of the command line.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// The letters of a sheet's columns; none for a text file.
    columns: Vec<String>,
}

/// A stretch of a source.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::sheet(name.into(), text.into(), Vec::new())
    }

    /// A spreadsheet's sheet, written with a line for each row and `|` between its `columns`.
    pub fn sheet(name: String, text: String, columns: Vec<String>) -> Arc<Self> {
        Arc::new(Self { name, text, columns })
    }

    pub fn at(self: &Arc<Self>, span: Range<usize>) -> Place {
        Place { source: Arc::clone(self), span }
    }

    pub fn whole(self: &Arc<Self>) -> Place {
        self.at(0..self.text.len())
    }
}

impl Place {
    /// Its line and its column, from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = self.source.text.get(..self.span.start).unwrap_or_default();
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }

    /// Its cell, such as `B4`, if it is in a spreadsheet.
    pub fn cell(&self) -> Option<String> {
        let before = self.source.text.get(..self.span.start)?;
        let column = self.source.columns.get(before.rsplit('\n').next()?.matches('|').count())?;
        Some(format!("{column}{}", before.matches('\n').count() + 1))
    }
}
