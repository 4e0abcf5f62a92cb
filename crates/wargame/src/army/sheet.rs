//! One sheet of a spreadsheet, written out as text so that a fault can show its row.

use std::collections::{BTreeMap, BTreeSet};

use engine::input::{Item, Place, Source, Value};

use super::cell::{Cell, CellFault, Line, one_line};
use super::csv::MOST_CELLS;
use super::header::{TypeHeading, type_heading};
use super::workbook_info::{MOST_UNPACKED, WorkbookFault};

/// Excel's own limits.
const ROWS: u32 = 1 << 20;
const COLUMNS: u32 = 1 << 14;

/// A cell's text, and anything wrong with it.
type Content = (String, Option<CellFault>);

/// The cells that hold anything, by row and column.
pub(super) struct Sheet {
    name: String,
    /// The cells that are not blank, by row and column from 0.
    rows: BTreeMap<u32, BTreeMap<u32, Content>>,
    cells: usize,
    bytes: u64,
}

impl Sheet {
    pub fn new(name: &str) -> Self {
        Self { name: one_line(name), rows: BTreeMap::new(), cells: 0, bytes: 0 }
    }

    pub fn put(
        &mut self,
        (row, column): (u32, u32),
        (text, flaw): Content,
    ) -> Result<(), WorkbookFault> {
        self.bytes += text.len() as u64;
        let text = one_line(&text);
        if text.is_empty() {
            return Ok(());
        }
        self.cells += 1;
        if self.cells > MOST_CELLS || self.bytes > MOST_UNPACKED || row >= ROWS || column >= COLUMNS
        {
            return Err(WorkbookFault::TooLarge);
        }
        self.rows.entry(row).or_default().insert(column, (text, flaw));
        Ok(())
    }

    /// A merged cell holds for each row that it covers, but makes no row of an empty one.
    pub fn spread(&mut self, (top, column): (u32, u32), bottom: u32) -> Result<(), WorkbookFault> {
        let content = self.rows.get(&top).and_then(|row| row.get(&column));
        let Some(content) = content.filter(|_| bottom > top).cloned() else { return Ok(()) };
        let covered: Vec<u32> = self.rows.range(top + 1..=bottom).map(|(&row, _)| row).collect();
        covered.into_iter().try_for_each(|row| self.put((row, column), content.clone()))
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn type_heading(&self) -> Option<TypeHeading> {
        type_heading(self.rows.values().flat_map(BTreeMap::values).map(|(text, _)| text.as_str()))
    }

    /// Its rows and columns that are not blank, and the place of the whole.
    pub fn table(self, file: &str) -> Result<(Vec<Line>, Place), WorkbookFault> {
        let columns: BTreeSet<u32> = self.rows.values().flat_map(BTreeMap::keys).copied().collect();
        if self.rows.len().saturating_mul(columns.len()) > MOST_CELLS {
            return Err(WorkbookFault::TooLarge);
        }
        let (mut text, mut lines, mut at) = (String::new(), Vec::new(), 0);
        for (row, mut cells) in self.rows {
            // Each row goes on the line of its own number.
            text.extend((at..row).map(|_| '\n'));
            at = row;
            let mut line = Vec::new();
            for column in &columns {
                let (own, flaw) = cells.remove(column).unwrap_or_default();
                text += if line.is_empty() { "" } else { " | " };
                let start = text.len();
                text += &own.replace('|', "¦");
                line.push((own, flaw, start..text.len()));
            }
            lines.push(line);
        }
        let name = format!("{file}, sheet {}", self.name);
        let source = Source::sheet(name, text, columns.into_iter().map(letters).collect());
        let cell = |(text, flaw, span)| {
            Cell::new(Item { value: Value::Text(text), place: source.at(span) }, flaw)
        };
        let lines = lines.into_iter().map(|line| line.into_iter().map(cell).collect());
        Ok((lines.collect(), source.whole()))
    }
}

/// 0 is A, and 26 is AA.
fn letters(column: u32) -> String {
    let before = (column / 26).checked_sub(1).map_or(String::new(), letters);
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

#[cfg(test)]
mod tests {
    #[test]
    fn columns_are_lettered_as_in_a_spreadsheet() {
        let named = [0, 25, 26, 701, 702, 16_383].map(super::letters);
        assert_eq!(named, ["A", "Z", "AA", "ZZ", "AAA", "XFD"]);
    }
}
