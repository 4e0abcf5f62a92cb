//! The cells of a table in a text file, for lists and look-up charts alike.
//!
//! CSV libraries take every leading `"` to open a cell, however many rows that swallows, and tell
//! neither of one that is never closed nor where in its line a cell stands.

use std::sync::Arc;

use engine::input::{Fault, Item, Parsed, Source, Value};

/// Far above any real table.
pub(super) const MOST_CELLS: usize = 1_000_000;
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// Given the cells before a quote and those of a line within it, whether that line is a row of
/// the table, which no note would hold.
pub type IsRow<'a> = &'a dyn Fn(&[&str], &[&str]) -> bool;

/// The lines that are not blank, split at the separator that gives the first of them most `merit`.
pub fn lines<M: Ord>(
    source: &Arc<Source>,
    is_row: IsRow,
    merit: impl Fn(Vec<Vec<Item>>) -> M,
) -> Parsed<Vec<Vec<Item>>> {
    let split = |separator| Splitter { source, separator, is_row, at: 0, cells: 0, fault: None };
    let best =
        || SEPARATORS.into_iter().rev().max_by_key(|&s| merit(split(s).take(1_000).collect()));
    let mut splitter = split(declared(&source.text).or_else(best).unwrap_or(','));
    let lines = splitter.by_ref().collect();
    splitter.fault.map_or(Ok(lines), Err)
}

pub(super) fn too_large(source: &Source) -> Fault {
    Fault::new(format!("`{}` is too large: it has over 1,000,000 cells", source.name))
}

/// Excel takes the separator from a first line such as `sep=;`.
fn declared(text: &str) -> Option<char> {
    text.lines().next()?.trim_matches('"').to_lowercase().strip_prefix("sep=")?.parse().ok()
}

/// Gives a text's lines, as cells.
struct Splitter<'a> {
    source: &'a Arc<Source>,
    separator: char,
    is_row: IsRow<'a>,
    /// Where the next cell starts.
    at: usize,
    cells: usize,
    /// The first. Splitting goes on, so that a bad quote does not hide the right separator.
    fault: Option<Fault>,
}

impl Iterator for Splitter<'_> {
    type Item = Vec<Item>;

    fn next(&mut self) -> Option<Vec<Item>> {
        let (text, mut line) = (&self.source.text, Vec::new());
        while self.at <= text.len() {
            if self.cells + line.len() > MOST_CELLS {
                self.fault = Some(too_large(self.source));
                return None;
            }
            let (cell, end) = self.cell(&line);
            line.push(cell);
            let goes_on = text[end..].starts_with(self.separator);
            self.at = end + if goes_on { self.separator.len_utf8() } else { 1 };
            if goes_on {
                continue;
            }
            if line.iter().any(|cell| !text_of(cell).is_empty()) {
                self.cells += line.len();
                return Some(line);
            }
            line.clear();
        }
        None
    }
}

impl Splitter<'_> {
    /// The next cell, and where it ends.
    fn cell(&mut self, before: &[Item]) -> (Item, usize) {
        let (source, end) = (self.source, self.end_of_cell(self.at));
        let plain = source.text[self.at..end].trim_start();
        let start = end - plain.len();
        let item = |text: &str, span| Item {
            value: Value::Text(text.trim().to_owned()),
            place: source.at(span),
        };
        if plain.starts_with('"') {
            match self.closing_quote(start, plain.trim_end() == "\"", before) {
                Ok(Some(close)) => {
                    let end = self.end_of_cell(close + 1);
                    let inside = source.text[start + 1..close].replace("\"\"", "\"");
                    return (item(&(inside + &source.text[close + 1..end]), start + 1..close), end);
                }
                Ok(None) => {}
                Err(fault) => _ = self.fault.get_or_insert(fault),
            }
        }
        (item(plain, start..start + plain.trim_end().len()), end)
    }

    fn end_of_cell(&self, from: usize) -> usize {
        let rest = &self.source.text[from..];
        from + rest.find([self.separator, '\n']).unwrap_or(rest.len())
    }

    /// Where the quote at `open` closes. One that `is_alone` in its cell may be a ditto instead.
    fn closing_quote(&self, open: usize, is_alone: bool, before: &[Item]) -> Parsed<Option<usize>> {
        let (text, separator) = (&self.source.text, self.separator);
        let mut quotes = text[open + 1..].match_indices('"').map(|(at, _)| open + 1 + at);
        let close = loop {
            match quotes.next() {
                Some(at) if text[at + 1..].starts_with('"') => _ = quotes.next(),
                found => break found,
            }
        };
        let close = close.filter(|&close| {
            let inside = &text[open + 1..close];
            let ends_cell = text[close + 1..self.end_of_cell(close + 1)].trim().is_empty();
            let bare = inside.trim_matches(' ');
            let is_second_ditto = bare.ends_with(separator)
                || bare.ends_with('\n') && (bare.starts_with(separator) || bare == "\n");
            let opens_another = !ends_cell && inside.contains([separator, '\n']);
            !(opens_another || is_alone && is_second_ditto || self.holds_row(inside, before))
        });
        if close.is_some() || is_alone {
            return Ok(close);
        }
        Err(Fault::new("this quote is not closed, so it would take in the cells or rows after it")
            .at(&self.source.at(open..open + 1))
            .help("add a quote at the end of the cell, or remove this one"))
    }

    fn holds_row(&self, inside: &str, before: &[Item]) -> bool {
        if !inside.contains('\n') {
            return false;
        }
        let before: Vec<&str> = before.iter().take(1_000).map(text_of).collect();
        // After a whole row, the rest of its line is no second one.
        let mut lines = inside.lines().skip(usize::from((self.is_row)(&[], &before)));
        lines.any(|line| {
            let cells: Vec<&str> = line.split(self.separator).take(1_000).map(str::trim).collect();
            (self.is_row)(&before, &cells)
        })
    }
}

pub(super) fn text_of(cell: &Item) -> &str {
    if let Value::Text(text) = &cell.value { text } else { "" }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn what_a_csv_library_writes_is_read_back(
            rows in vec(vec("[aé\"][a ,;\"\n]{0,6}b", 3), 1..5),
        ) {
            let mut writer = ::csv::Writer::from_writer(Vec::new());
            rows.iter().for_each(|row| writer.write_record(row).unwrap());
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let read = lines(&Source::new("a.csv", text), &|_, _| false, |_| 0).unwrap();
            let texts = |line: &Vec<Item>| line.iter().map(Item::to_string).collect::<Vec<_>>();
            prop_assert_eq!(read.iter().map(texts).collect::<Vec<_>>(), rows);
        }
    }
}
