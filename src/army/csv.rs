//! Army lists as spreadsheets save them.

use std::sync::Arc;

use super::Row;
use crate::input::{Fault, Findings, Item, Member, Parsed, Settings, Source, Value, nearest, slug};

pub(crate) const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// The header is the first line with a `type` cell, so a title may stand above it.
pub(super) fn rows(
    source: &Arc<Source>,
    known: &[&str],
    findings: &mut Findings,
) -> Parsed<Vec<Row>> {
    let found = SEPARATORS.into_iter().find_map(|separator| {
        let lines = lines(source, separator);
        let header = lines.iter().position(|cells| cells.iter().any(|cell| cell.is("type")))?;
        Some((lines, header))
    });
    let Some((lines, header)) = found else {
        return Err(Fault::new("this army list has no `type` column")
            .at(&source.whole())
            .help("start it with a header such as: type,stands,brigade"));
    };
    let columns = columns(&lines[header], known, findings)?;
    let mut rows = Vec::new();
    for cells in &lines[header + 1..] {
        let filled: Vec<(usize, &Item)> =
            cells.iter().enumerate().filter(|(_, c)| !is_blank(c)).collect();
        let Some(&(_, first)) = filled.first() else { continue };
        if let Some((_, stray)) =
            filled.iter().find(|(at, _)| lines[header].get(*at).is_none_or(is_blank))
        {
            return Err(stray
                .fault(format!("`{stray}` is in a column with no heading"))
                .help("give the column a heading; a name with a comma in it needs quotes"));
        }
        let members = filled.iter().filter_map(|&(at, cell)| {
            let key = columns[at].clone()?;
            Some(Member { key, key_place: cell.place.clone(), item: cell.clone() })
        });
        let row = Row { fields: Settings::of_members(members)?, place: first.place.clone() };
        let is_total =
            |cell: &Item| ["total", "totals", "subtotal", "sum"].iter().any(|word| cell.is(word));
        let totals = row.kind().map_or(is_total(first), is_total);
        let repeats_header = row.kind().is_ok_and(|kind| kind.is("type"));
        if !totals && !repeats_header && !row.fields.is_empty() {
            rows.push(row);
        }
    }
    Ok(rows)
}

fn is_blank(cell: &Item) -> bool {
    matches!(&cell.value, Value::Text(text) if text.is_empty())
}

/// The field that each column holds, if any.
fn columns(
    header: &[Item],
    known: &[&str],
    findings: &mut Findings,
) -> Parsed<Vec<Option<String>>> {
    let mut columns = Vec::new();
    for cell in header {
        let name = slug(&cell.to_string());
        let field = known.contains(&name.as_str()).then(|| name.clone());
        if field.is_some() && columns.contains(&field) {
            return Err(cell.fault(format!("there are two `{name}` columns")).help("remove one"));
        }
        if field.is_none() && !name.is_empty() {
            let absent = known.iter().filter(|field| !header.iter().any(|cell| cell.is(field)));
            if let Some(near) = nearest(&name, absent.filter(|field| field.len() > 1)) {
                let help = format!("did you mean `{near}`? If not, call the column `notes`");
                return Err(cell.fault(format!("unknown column `{cell}`")).help(help));
            }
            if !["notes", "note"].contains(&name.as_str()) {
                let help = format!("the columns that count are: {}", known.join(", "));
                findings.warn(cell.fault(format!("the column `{cell}` is not used")).help(help));
            }
        }
        columns.push(field);
    }
    Ok(columns)
}

/// Every line's cells, each with its place.
pub(crate) fn lines(source: &Arc<Source>, separator: u8) -> Vec<Vec<Item>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(source.text.as_bytes());
    let line = |record: csv::StringRecord| {
        let mut at = record.position().map_or(0, |position| position.byte() as usize);
        let cell = |text: &str| {
            let text = text.trim();
            // The reader gives no places within a line, so each cell is sought after the last.
            let line = source.text.get(at..).unwrap_or_default();
            let line = &line[..line.floor_char_boundary(text.len() + 200)];
            let span = line.find(text).map_or(at..at, |start| at + start..at + start + text.len());
            at = span.end;
            // A space before an opening quote hides it from the reader.
            let text = text.strip_prefix('"').and_then(|t| t.strip_suffix('"')).unwrap_or(text);
            Item { value: Value::Text(text.to_owned()), place: source.at(span) }
        };
        record.iter().map(cell).collect()
    };
    // Reading text in memory, with rows of any length, cannot fail.
    reader.records().flatten().map(line).collect()
}
