//! Finds a chart in a CSV file, among whatever titles and notes come with it.

use std::sync::Arc;

use super::heading::Span;
use crate::army::{SEPARATORS, csv_lines};
use crate::input::{Fault, Item, Parsed, Source, Value};

const MOST_BYTES: usize = 1 << 20;
/// What a column that is not part of the chart may be headed.
const NOTES: [&str; 4] = ["notes", "note", "remarks", "comments"];

/// The line of column headings and the rows under it, as a house-rules file would have them
/// inline. Each cell keeps its place in the CSV file.
pub(crate) fn read_sheet(source: &Arc<Source>) -> Parsed<Item> {
    if source.text.len() > MOST_BYTES {
        return Err(Fault::new(format!("`{}` is over 1 MB, too large to be a chart", source.name))
            .help("copy the chart to a file of its own"));
    }
    let tries = SEPARATORS.into_iter().rev().map(|separator| cleared(csv_lines(source, separator)));
    let lines = tries.max_by_key(|lines| lines.iter().filter(|line| is_row(line)).count());
    let mut lines = lines.unwrap_or_default();
    let Some(first_row) = lines.iter().position(|line| is_row(line)) else {
        return Err(Fault::new("this chart has no row that starts with a throw of the dice")
            .at(&source.whole())
            .help(
                "start each row with a heading such as 2, 3-4 or 12+, and put commas between cells",
            ));
    };
    let Some(just_above) = first_row.checked_sub(1) else {
        return Err(lines[0][0]
            .fault("this chart has no line of column headings")
            .help("add one above the rows, starting with a word: roll,1-2,3-4,5+"));
    };
    // A title seldom fills the width. Taking the first line that does means that a row with a
    // mistyped heading is refused, and not passed over as a title.
    let widest = lines[first_row..].iter().map(|line| width(line)).max().unwrap_or(0).max(2);
    let is_full =
        |line: &Vec<Item>| line.get(1..widest).is_some_and(|cells| !cells.iter().any(is_blank));
    lines.drain(..lines[..first_row].iter().position(is_full).unwrap_or(just_above));
    let notes = lines[0].iter().rposition(|heading| NOTES.iter().any(|word| heading.is(word)));
    keep_columns(&mut lines, |column| column == 0 || Some(column) != notes);
    let columns = width(&lines[0]).max(1);
    let rows = lines.into_iter().map(|mut line| {
        line.truncate(columns.max(width(&line)));
        Item { place: line[0].place.clone(), value: Value::List(line) }
    });
    Ok(Item { value: Value::List(rows.collect()), place: source.whole() })
}

/// Without blank lines, blank columns or lines of notes.
fn cleared(mut lines: Vec<Vec<Item>>) -> Vec<Vec<Item>> {
    // The space tells a note from a spreadsheet's `#NAME?`, which must not be passed over.
    let is_note = |line: &[Item]| {
        let first = line.iter().find(|cell| !is_blank(cell)).map(Item::to_string);
        first.is_none_or(|text| text.starts_with("# ") || text == "#" && width(line) == 1)
    };
    lines.retain(|line| !is_note(line));
    let mut is_filled = vec![false; lines.iter().map(Vec::len).max().unwrap_or(0)];
    for line in &lines {
        line.iter().zip(&mut is_filled).for_each(|(cell, filled)| *filled |= !is_blank(cell));
    }
    keep_columns(&mut lines, |column| is_filled[column]);
    lines
}

fn keep_columns(lines: &mut [Vec<Item>], is_kept: impl Fn(usize) -> bool) {
    for line in lines {
        let cells = line.drain(..).enumerate();
        *line = cells.filter_map(|(column, cell)| is_kept(column).then_some(cell)).collect();
    }
}

fn is_row(line: &[Item]) -> bool {
    line.len() > 1 && Span::of_numbers(&line[0]).is_ok()
}

fn is_blank(cell: &Item) -> bool {
    matches!(&cell.value, Value::Text(text) if text.is_empty())
}

/// Up to its last filled cell.
fn width(line: &[Item]) -> usize {
    line.iter().rposition(|cell| !is_blank(cell)).map_or(0, |last| last + 1)
}
