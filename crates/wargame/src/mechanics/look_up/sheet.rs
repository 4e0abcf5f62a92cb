//! Finds a chart in a CSV or Markdown file, among whatever titles and notes come with it.

use std::sync::Arc;

use engine::input::{Fault, Item, Parsed, Source, Value};
use language::chart::Span;

use crate::army::{Block, csv_lines, is_ditto, is_error, markdown_blocks};

const MOST_BYTES: usize = 1 << 20;
/// What a column that is not part of the chart may be headed.
const NOTES: [&str; 4] = ["notes", "note", "remarks", "comments"];

/// The line of column headings and the rows under it, as a house-rules file would have them
/// inline. Each cell keeps its place in the CSV file. If it `has_words`, they may head its rows.
pub fn read_sheet(source: &Arc<Source>, has_words: bool) -> Parsed<Item> {
    if source.text.len() > MOST_BYTES {
        return Err(Fault::new(format!("`{}` is over 1 MB, too large to be a chart", source.name))
            .help("copy the chart to a file of its own"));
    }
    let mut lines = cleared(split(source, has_words)?);
    // Rows that are headed by words follow the first line that is as wide as any.
    let widest = lines.iter().map(|line| width(line)).max().filter(|_| has_words);
    let after_widest = || Some(1 + lines.iter().position(|line| Some(width(line)) == widest)?);
    let first_row = lines.iter().position(|line| is_row(line)).or_else(after_widest);
    let Some(first_row) = first_row.filter(|&row| row < lines.len()) else {
        return Err(Fault::new("this chart has no row that starts with a throw of the dice")
            .at(&source.whole())
            .help(
                "start each row with a heading such as 2, 3-4 or 12+, and put commas between cells",
            ));
    };
    let Some(just_above) = first_row.checked_sub(1) else {
        return Err(lines[0][0]
            .fault("this chart has no line of column headings")
            .help("put the throws in the first column, under a word: roll,1-2,3-4,5+"));
    };
    // A title seldom fills the width. Taking the first line that does means that a row with a
    // mistyped heading is refused, and not passed over as a title.
    let widest = lines[first_row..].iter().map(|line| width(line)).max().unwrap_or(0).max(2);
    let is_full =
        |line: &Vec<Item>| line.get(1..widest).is_some_and(|cells| !cells.iter().any(is_blank));
    lines.drain(..lines[..first_row].iter().position(is_full).unwrap_or(just_above));
    let notes = lines[0].iter().rposition(|heading| NOTES.iter().any(|word| heading.is(word)));
    keep_columns(&mut lines, |column| column == 0 || Some(column) != notes);
    repeat_dittos(&mut lines[1..]);
    let columns = width(&lines[0]).max(1);
    let rows = lines.into_iter().map(|mut line| {
        line.truncate(columns.max(width(&line)));
        Item { place: line[0].place.clone(), value: Value::List(line) }
    });
    Ok(Item { value: Value::List(rows.collect()), place: source.whole() })
}

fn split(source: &Arc<Source>, has_words: bool) -> Parsed<Vec<Vec<Item>>> {
    if let Some(blocks) = markdown_blocks(source)? {
        let row = |block| if let Block::Row(cells) = block { Some(cells) } else { None };
        return Ok(blocks.into_iter().filter_map(row).collect());
    }
    let place = source.whole();
    let is_quoted_row = |before: &[&str], line: &[&str]| {
        let first = line.iter().find(|cell| !cell.is_empty()).copied().unwrap_or_default();
        let first = Item { value: Value::Text(first.into()), place: place.clone() };
        line.len() >= before.len().max(2) && Span::of_numbers(&first).is_ok()
    };
    csv_lines(source, &is_quoted_row, |lines| {
        cleared(lines).iter().filter(|line| is_row(line) || has_words && width(line) > 1).count()
    })
}

fn repeat_dittos(rows: &mut [Vec<Item>]) {
    for row in 1..rows.len() {
        for column in 1..rows[row].len().min(rows[row - 1].len()) {
            if is_ditto(&rows[row][column].to_string()) {
                rows[row][column].value = rows[row - 1][column].value.clone();
            }
        }
    }
}

/// Without blank lines, blank columns or comments.
fn cleared(mut lines: Vec<Vec<Item>>) -> Vec<Vec<Item>> {
    lines.retain(|line| width(line) > 0);
    let filled = |line: &[Item]| -> Vec<Item> {
        line.iter().filter(|cell| !is_blank(cell)).cloned().collect()
    };
    let is_comment = |line: &[Item]| {
        let first =
            line.iter().find(|cell| !is_blank(cell)).map(Item::to_string).unwrap_or_default();
        ["#", "//", "```"].iter().any(|mark| first.starts_with(mark)) && !is_error(&first)
    };
    // The corner may be `#` or `#dice`, in a chart that has no other line of headings.
    let top = lines.iter().position(|line| !is_comment(line) && filled(line).len() > 1);
    let is_header = |line: &[Item]| {
        let corner = filled(line)[0].to_string();
        let rest = line[0].with(Value::Text(corner.trim_start_matches('#').into()));
        filled(line).len() > 1 && !corner.starts_with("# ") && Span::of_numbers(&rest).is_err()
    };
    let header = (top.filter(|&top| is_row(&filled(&lines[top]))))
        .and_then(|top| lines[..top].iter().rposition(|line| is_header(line)));
    let kept =
        lines.into_iter().enumerate().filter(|(at, line)| Some(*at) == header || !is_comment(line));
    let mut lines: Vec<Vec<Item>> = kept.map(|(_, line)| line).collect();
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
