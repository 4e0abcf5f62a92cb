//! Values written out as the TOML or CSV that reads back to them.

use engine::input::{Item, Member, Value, Word};
use indexmap::IndexSet;
use toml_edit::visit_mut::VisitMut;
use toml_edit::{DocumentMut, InlineTable};
use wargame::army::Rank;

use crate::findings::export::for_spreadsheet;

pub(super) fn inline(item: &Item) -> toml_edit::Value {
    match &item.value {
        Value::Flag(flag) => (*flag).into(),
        Value::Whole(whole) => (*whole).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(inline).collect(),
        Value::Table(members) => {
            members.iter().map(|m| (m.key.as_str(), inline(&m.item))).collect()
        }
    }
}

pub fn toml(file: &Item) -> String {
    DocumentMut::from(section(file.table().unwrap_or_default(), 0)).to_string().trim_start().into()
}

/// The order of keys can matter, so a table gets a heading only if nothing after it needs a line.
fn section(members: &[Member], depth: usize) -> toml_edit::Table {
    let table = |item: &Item| item.table().ok().map(|inner| section(inner, depth + 1));
    let headed = |item: &Item| match &item.value {
        Value::Table(inner) if depth == 0 || depth == 1 && inner.len() > 2 => {
            table(item).map(toml_edit::Item::Table)
        }
        Value::List(all) if depth < 2 && !all.is_empty() => {
            all.iter().map(table).collect::<Option<_>>().map(toml_edit::Item::ArrayOfTables)
        }
        _ => None,
    };
    let last: Vec<_> = members.iter().rev().map_while(|member| headed(&member.item)).collect();
    let first = members[..members.len() - last.len()].iter().map(|m| inline(&m.item).into());
    let items = first.chain(last.into_iter().rev());
    let mut section: toml_edit::Table = members.iter().map(|m| m.key.as_str()).zip(items).collect();
    section.set_implicit(!members.is_empty());
    section
}

/// A list's rows, which are tables, or a look-up chart's, which are lists. Procedures are text.
pub fn csv(rows: &Item) -> String {
    if let Value::Text(procedures) = &rows.value {
        return procedures.clone();
    }
    let rows = rows.list();
    let fields = rows.iter().flat_map(|row| row.table().unwrap_or_default());
    let fields: IndexSet<&str> = fields.map(|member| member.key.as_str()).collect();
    let line = |row: &Item| match &row.value {
        Value::Table(_) => fields.iter().map(|field| cell(row, field, rows)).collect(),
        _ => row.list().iter().map(Item::to_string).collect::<Vec<_>>(),
    };
    let header = (!fields.is_empty()).then(|| fields.iter().map(|&own| own.into()).collect());
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = header
        .into_iter()
        .chain(rows.iter().map(line))
        .try_for_each(|own| writer.write_record(own));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A blank command could be read as the one above, so each is spelt out, or is `-` for none.
fn cell(row: &Item, field: &str, rows: &[Item]) -> String {
    let Some(rank) = Rank::from_word(field) else {
        return row.get(field).map(|own| for_spreadsheet(&own.to_string())).unwrap_or_default();
    };
    let named = |row: &Item, rank: Rank| {
        row.get(rank.word()).map(Item::to_string).filter(|name| name != "-")
    };
    let top = Rank::ALL.iter().find_map(|&own| Some((own, named(row, own)?)));
    let by_fellows =
        top.filter(|top| top.0 > rank && row.get(field).is_none()).and_then(|(top, name)| {
            let fellows = rows.iter().filter(|other| named(other, top).as_ref() == Some(&name));
            fellows.filter_map(|other| named(other, rank)).next()
        });
    named(row, rank).or(by_fellows).map_or("-".into(), |name| for_spreadsheet(&name))
}

/// House rules that a study wrote, less what their values were said to be `about`.
pub fn without_notes(text: String) -> String {
    /// Takes the comments out of a TOML document.
    struct Notes;
    impl VisitMut for Notes {
        fn visit_inline_table_mut(&mut self, entry: &mut InlineTable) {
            if entry.remove("about").is_some() {
                entry.fmt();
            }
        }
    }
    let Ok(mut file) = text.parse::<DocumentMut>() else { return text };
    Notes.visit_document_mut(&mut file);
    file.to_string()
}
