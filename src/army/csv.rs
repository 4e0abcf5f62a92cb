//! The cells of a CSV or TSV file.

use std::sync::Arc;

use super::header::is_header;
use super::table::{Cell, Line, MOST_CELLS};
use crate::input::{Fault, Item, Parsed, Source, Value, slug};

pub(crate) const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// The lines that are not blank, split at the separator that gives the most `known` headings.
pub(super) fn table(source: &Arc<Source>, known: &[&str]) -> Parsed<Vec<Line>> {
    let merit = |&separator: &u8| {
        let merits = records(source, separator).take(1_000).map(|line| {
            let line = &line[..line.len().min(1_000)];
            let fields = line.iter().filter(|cell| known.contains(&&*slug(&cell.to_string())));
            (is_header(line), fields.count())
        });
        merits.max()
    };
    let separator = declared(&source.text)
        .or_else(|| SEPARATORS.into_iter().rev().max_by_key(merit))
        .unwrap_or(b',');
    let (mut table, mut cells) = (Vec::new(), 0);
    for line in records(source, separator) {
        if line.len() > MOST_CELLS {
            return Err(too_large(source));
        }
        let line: Line = line.into_iter().map(|item| Cell::new(item, None)).collect();
        if line.iter().all(Cell::is_blank) {
            continue;
        }
        cells += line.len();
        if cells > MOST_CELLS {
            return Err(too_large(source));
        }
        table.push(line);
    }
    Ok(table)
}

fn too_large(source: &Source) -> Fault {
    let name = &source.name;
    Fault::new(format!("`{name}` is too large to be an army list: it has over 1,000,000 cells"))
}

/// Excel takes the separator from a first line such as `sep=;`.
fn declared(text: &str) -> Option<u8> {
    match text.lines().next()?.trim_matches('"').to_lowercase().strip_prefix("sep=")?.as_bytes() {
        &[separator] => Some(separator),
        _ => None,
    }
}

/// Every line's cells, each with its place.
pub(crate) fn lines(source: &Arc<Source>, separator: u8) -> Vec<Vec<Item>> {
    records(source, separator).collect()
}

fn records(source: &Arc<Source>, separator: u8) -> impl Iterator<Item = Vec<Item>> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(source.text.as_bytes());
    let rest = |at: usize| source.text.get(at..).unwrap_or_default();
    let line = move |record: csv::StringRecord| {
        let mut at = record.position().map_or(0, |position| position.byte() as usize);
        at += rest(at).bytes().take_while(|&byte| byte == b'\n').count();
        let cell = |text: &str| {
            // The reader gives no places within a line.
            let (text, written) = (text.trim(), first_cell(rest(at), separator));
            let span = match written.find(text) {
                Some(start) => at + start..at + start + text.len(),
                None => at..at + written.len(),
            };
            at = (at + written.len() + 1).min(source.text.len());
            // A space before an opening quote hides it from the reader.
            let text = text.strip_prefix('"').and_then(|t| t.strip_suffix('"')).unwrap_or(text);
            Item { value: Value::Text(text.to_owned()), place: source.at(span) }
        };
        // One cell over the limit is enough to refuse it by.
        record.iter().take(MOST_CELLS + 1).map(cell).collect()
    };
    // Reading text in memory, with rows of any length, cannot fail.
    reader.into_records().flatten().map(line)
}

/// The cell at the start of `text`, with its quotes.
fn first_cell(text: &str, separator: u8) -> &str {
    let (has_quotes, mut is_quoted) = (text.starts_with('"'), false);
    let end = text.bytes().position(|byte| {
        is_quoted ^= has_quotes && byte == b'"';
        !is_quoted && (byte == separator || byte == b'\n')
    });
    &text[..end.unwrap_or(text.len())]
}
