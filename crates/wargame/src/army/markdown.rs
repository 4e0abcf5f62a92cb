//! The cells of Markdown tables, and the prose around them.

use std::ops::Range;
use std::sync::Arc;

use engine::input::{Item, Parsed, Source, Value};

use super::csv::{MOST_CELLS, too_large};

/// One line of a Markdown text.
pub enum Block {
    Row(Vec<Item>),
    Prose(Item),
}

/// The lines that are not blank, if the text has a Markdown table.
pub fn blocks(source: &Arc<Source>) -> Parsed<Option<Vec<Block>>> {
    if !source.text.lines().any(|line| columns_ruled(line).is_some()) {
        return Ok(None);
    }
    let (mut blocks, mut next, mut cells) = (Vec::new(), 0, 0);
    let (mut is_hidden, mut is_in_table, mut has_table) = (false, false, false);
    // A table with no outer bars has its width, which tells a blank first cell from a bar.
    let mut open_width = None;
    for line in source.text.split('\n') {
        let (start, bare) = (next, line.trim());
        next += line.len() + 1;
        if is_hidden || bare.starts_with("<!--") {
            is_hidden = !bare.contains("-->");
            continue;
        }
        cells += line.matches('|').count() + usize::from(!bare.is_empty());
        if cells > MOST_CELLS {
            return Err(too_large(source));
        }
        if let Some(width) = columns_ruled(line).filter(|_| !is_in_table || bare.contains("--")) {
            open_width = (!bare.starts_with('|')).then_some(width);
            (is_in_table, has_table) = (true, true);
        } else if bare.contains('|') || is_in_table && bare.starts_with(char::is_alphanumeric) {
            let mut row = row(source, start, line);
            if bare.starts_with('|') && open_width.is_none_or(|width| row.len() > width) {
                row.remove(0);
            }
            blocks.push(Block::Row(row));
        } else {
            is_in_table = false;
            let text = line.trim_start_matches(['#', '>', ' ']);
            let prose = cell(source, start + line.len() - text.len()..start + line.len());
            blocks.extend(bare.contains(char::is_alphanumeric).then_some(Block::Prose(prose)));
        }
    }
    Ok(has_table.then_some(blocks))
}

/// How many columns the line rules off, if it is such as `|---|:-:|`.
fn columns_ruled(line: &str) -> Option<usize> {
    let is_rule = |cell: &str| {
        let dashes = cell.trim().trim_matches(':');
        !dashes.is_empty() && dashes.chars().all(|c| "-–—+".contains(c))
    };
    let cells = line.trim().trim_matches('|').split('|');
    (line.contains('|') && cells.clone().all(is_rule)).then(|| cells.count())
}

fn row(source: &Arc<Source>, start: usize, line: &str) -> Vec<Item> {
    let bars = line.match_indices('|').map(|(at, _)| at).filter(|&at| !line[..at].ends_with('\\'));
    let mut from = 0;
    let up_to = |end| cell(source, start + std::mem::replace(&mut from, end + 1)..start + end);
    bars.chain([line.len()]).map(up_to).collect()
}

/// Without the marks of emphasis.
fn cell(source: &Arc<Source>, span: Range<usize>) -> Item {
    let written = source.text[span.clone()].trim_start();
    let start = span.end - written.len();
    let mut text = written.trim_end().replace("**", "");
    for mark in ["__", "_", "*", "`", "\""] {
        if let Some(inner) = text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark)) {
            text = inner.to_owned();
        }
    }
    for mark in ["|", "#", "*", "_", "-", "+", "<", ">", "."] {
        text = text.replace(&format!("\\{mark}"), mark);
    }
    for (written, meant) in [("<br>", " "), ("&nbsp;", " "), ("&lt;", "<"), ("&gt;", ">")] {
        text = text.replace(written, meant);
    }
    let place = source.at(start..start + written.trim_end().len());
    Item { value: Value::Text(text.trim().to_owned()), place }
}
