//! Reads TOML into items that remember their lines.

use std::ops::Range;
use std::sync::Arc;

use super::letter_case::lower_keys;
use super::typography::{mend_toml, without_direction_marks};
use super::{Fault, Item, Member, Parsed, Place, Source, Value};

/// The version of the file formats that this release writes.
pub const FORMAT: u32 = 1;
/// Of tables and lists inside each other. A study's deepest value is about ten down.
const MOST_DEPTH: usize = 32;

/// The file as one table. One that a word processor has spoilt is read as it was typed.
pub fn parse_toml(source: &Arc<Source>) -> Parsed<Item> {
    let mut file = parse_as_typed(source)?;
    lower_keys(&mut file, &mut Vec::new()).map(|()| file)
}

/// With its keys in the letter case that they were typed in.
pub(super) fn parse_as_typed(source: &Arc<Source>) -> Parsed<Item> {
    parse(source, &source.text).or_else(|fault| match mend_toml(&source.text) {
        mended if mended == source.text => Err(fault),
        mended => parse(&Source::new(&source.name, mended), &source.text),
    })
}

/// `saved` is the text before any mending, in which the cause of a fault may show.
fn parse(source: &Arc<Source>, saved: &str) -> Parsed<Item> {
    let document = toml_edit::Document::parse(source.text.as_str()).map_err(|error| {
        syntax_fault(&source.at(error.span().unwrap_or(0..0)), error.message(), saved)
    })?;
    table(document.as_table(), source.at(0..0), 0)
}

/// A file without `format` is taken as the first format, for ever.
pub fn check_format(file: &Item) -> Parsed<()> {
    let Some(item) = file.get("format") else { return Ok(()) };
    let format = item.whole("`format`", 1..=u32::MAX)?;
    can_read("this file", format).map_err(|fault| fault.at(&item.place))
}

/// Refuses `what` if a later release wrote it.
pub fn can_read(what: &str, format: u32) -> Parsed<()> {
    if format <= FORMAT {
        return Ok(());
    }
    let message = format!("{what} has format {format}, and this Sandtable reads format {FORMAT}");
    Err(Fault::new(message).help("install a newer Sandtable"))
}

fn syntax_fault(place: &Place, message: &str, saved: &str) -> Fault {
    if message.contains("recurs") {
        return too_deep(place);
    }
    let line = saved.lines().nth(place.line_and_column().0 - 1).unwrap_or_default();
    let help = if message.contains("duplicate") {
        "give each key once"
    } else if line.starts_with("```") {
        "remove the lines of backticks: they came from the page that this was copied from"
    } else if line.contains('\\') && (message.contains("escape") || message.contains("unicode")) {
        "a backslash is special between double quotes: in a file's name, write / in its place"
    } else if line.contains(['“', '”', '‘', '’']) {
        "a word processor has curled the quotes: use straight ones, \"like these\", and none \
         inside them"
    } else if line.contains(|letter: char| letter.is_control() && letter != '\t') {
        "this line has an invisible control character in it: type it again"
    } else if line.split('#').next().is_some_and(|own| own.trim_end().ends_with('+')) {
        "write the number alone: 4 for 4+"
    } else if message.contains("overflow") {
        "this number is too large"
    } else {
        "write one `key = value` a line, with words, dice and ranges in quotes: \"10+1d6\", \
         \"15..18\""
    };
    Fault::new(format!("this is not valid TOML: {}", message.trim())).at(place).help(help)
}

fn too_deep(place: &Place) -> Fault {
    Fault::new(format!("tables and lists are nested more than {MOST_DEPTH} deep"))
        .at(place)
        .help("look for brackets that are not closed, or a key with too many dots")
}

/// The place of something inside `outer`, which stands in if the parser kept none.
fn within(outer: &Place, span: Option<Range<usize>>) -> Place {
    span.map_or_else(|| outer.clone(), |span| outer.source.at(span))
}

fn table(table: &dyn toml_edit::TableLike, place: Place, depth: usize) -> Parsed<Item> {
    let member = |(key, item): (&str, &toml_edit::Item)| {
        let key_place = within(&place, table.key(key).and_then(toml_edit::Key::span));
        let item = any(item, within(&key_place, item.span()), depth + 1)?;
        Ok(Member { key: without_direction_marks(key), key_place, item })
    };
    Ok(Item { value: Value::Table(table.iter().map(member).collect::<Parsed<_>>()?), place })
}

fn any(item: &toml_edit::Item, place: Place, depth: usize) -> Parsed<Item> {
    match item {
        _ if depth > MOST_DEPTH => Err(too_deep(&place)),
        toml_edit::Item::Value(inner) => value(inner, place, depth),
        toml_edit::Item::Table(inner) => table(inner, place, depth),
        toml_edit::Item::ArrayOfTables(tables) => {
            let items = tables.iter().map(|own| table(own, within(&place, own.span()), depth + 1));
            Ok(Item { value: Value::List(items.collect::<Parsed<_>>()?), place })
        }
        toml_edit::Item::None => Ok(Item { value: Value::List(Vec::new()), place }),
    }
}

fn value(found: &toml_edit::Value, place: Place, depth: usize) -> Parsed<Item> {
    use toml_edit::Value as Toml;
    let value = match found {
        _ if depth > MOST_DEPTH => return Err(too_deep(&place)),
        Toml::InlineTable(inner) => return table(inner, place, depth),
        Toml::Boolean(flag) => Value::Flag(*flag.value()),
        Toml::Integer(whole) => Value::Whole(*whole.value()),
        Toml::Float(number) if !number.value().is_finite() => {
            let fault = Fault::new(format!("expected a number, found `{}`", number.value()));
            return Err(fault.at(&place).help("no value can be `nan` or `inf`"));
        }
        Toml::Float(number) => Value::Number(*number.value()),
        Toml::String(text) => Value::Text(without_direction_marks(text.value())),
        Toml::Datetime(date) => Value::Text(date.value().to_string()),
        Toml::Array(items) => {
            let items = items.iter().map(|own| value(own, within(&place, own.span()), depth + 1));
            Value::List(items.collect::<Parsed<_>>()?)
        }
    };
    Ok(Item { value, place })
}
