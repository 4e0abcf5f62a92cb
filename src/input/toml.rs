//! Reads TOML into items that remember their lines.

use std::ops::Range;
use std::sync::Arc;

use super::{Fault, Item, Member, Parsed, Source, Value};

/// The version of the file formats that this release writes.
pub(crate) const FORMAT: u32 = 1;

/// The file as one table.
pub(crate) fn parse_toml(source: &Arc<Source>) -> Parsed<Item> {
    let document = toml_edit::Document::parse(source.text.as_str())
        .map_err(|error| syntax_fault(source, error.message(), error.span().unwrap_or(0..0)))?;
    Ok(table(source, document.as_table(), 0..0))
}

/// A file without `format` is taken as the first format, for ever.
pub(crate) fn check_format(file: &Item) -> Parsed<()> {
    let Some(item) = file.get("format") else { return Ok(()) };
    match item.whole("`format`", 1..=u32::MAX)? {
        ..=FORMAT => Ok(()),
        newer => Err(item
            .fault(format!(
                "this file has format {newer}, and this Sandtable reads format {FORMAT}"
            ))
            .help("install a newer Sandtable")),
    }
}

fn syntax_fault(source: &Arc<Source>, message: &str, span: Range<usize>) -> Fault {
    let before = source.text.get(..span.start).unwrap_or_default();
    let line = source.text[before.rfind('\n').map_or(0, |at| at + 1)..].lines().next();
    let help = if line.is_some_and(|line| line.contains(['“', '”', '‘', '’'])) {
        "a word processor has curled the quotes: use straight ones, \"like these\""
    } else if line.is_some_and(|line| line.contains('\u{a0}')) {
        "this line has a no-break space in it: type its spaces again"
    } else if message.contains("duplicate") {
        "give each key once"
    } else {
        "write one `key = value` a line, with words, dice and ranges in quotes: \"10+1d6\", \"15..18\""
    };
    Fault::new(format!("this is not valid TOML: {}", message.trim()))
        .at(&source.at(span))
        .help(help)
}

fn table(source: &Arc<Source>, table: &dyn toml_edit::TableLike, span: Range<usize>) -> Item {
    let members = table.iter().map(|(key, item)| {
        let key_span = table.key(key).and_then(toml_edit::Key::span).unwrap_or(span.clone());
        let item = any(source, item, item.span().unwrap_or(key_span.clone()));
        Member { key: key.to_owned(), key_place: source.at(key_span), item }
    });
    Item { value: Value::Table(members.collect()), place: source.at(span) }
}

fn any(source: &Arc<Source>, item: &toml_edit::Item, span: Range<usize>) -> Item {
    match item {
        toml_edit::Item::Value(inner) => value(source, inner, span),
        toml_edit::Item::Table(inner) => table(source, inner, span),
        toml_edit::Item::ArrayOfTables(tables) => {
            let items = tables.iter().map(|t| table(source, t, t.span().unwrap_or(span.clone())));
            Item { value: Value::List(items.collect()), place: source.at(span) }
        }
        toml_edit::Item::None => Item { value: Value::List(Vec::new()), place: source.at(span) },
    }
}

fn value(source: &Arc<Source>, found: &toml_edit::Value, span: Range<usize>) -> Item {
    use toml_edit::Value as Toml;
    let value = match found {
        Toml::InlineTable(inner) => return table(source, inner, span),
        Toml::Boolean(flag) => Value::Flag(*flag.value()),
        Toml::Integer(whole) => Value::Whole(*whole.value()),
        Toml::Float(number) => Value::Number(*number.value()),
        Toml::String(text) => Value::Text(text.value().clone()),
        Toml::Datetime(date) => Value::Text(date.value().to_string()),
        Toml::Array(items) => Value::List(
            items.iter().map(|v| value(source, v, v.span().unwrap_or(span.clone()))).collect(),
        ),
    };
    Item { value, place: source.at(span) }
}
