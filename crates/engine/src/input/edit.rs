//! Changes values in a TOML file, and keeps its comments and its layout.

use std::sync::Arc;

use serde_json::{Map, Value as Json};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use super::toml::parse_as_typed;
use super::{Fault, Parsed, Source};

/// Gives each path its new value, or takes it out if that is null.
pub fn edit_toml(source: &Arc<Source>, edits: &Map<String, Json>) -> Parsed<String> {
    if edits.is_empty() {
        return Ok(source.text.clone());
    }
    // This text has a word processor's quotes put straight.
    let typed = parse_as_typed(source)?.place.source;
    let mut file: DocumentMut =
        typed.text.parse().map_err(|cause| Fault::new(format!("{cause}")))?;
    for (path, new) in edits {
        if path.split('.').count() > 8 {
            return Err(Fault::new(format!("`{path}` is too long to be a path")));
        }
        if !replace(file.as_table_mut(), path, new) && !new.is_null() {
            insert(file.as_table_mut(), path, item(new));
        }
    }
    Ok(file.to_string())
}

/// The rest of `path`, if it starts with `key`. A key may itself have dots, and any letter case.
fn after<'a>(key: &str, path: &'a str) -> Option<&'a str> {
    let (start, rest) = path.split_at_checked(key.len())?;
    let rest = if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') };
    rest.filter(|_| start.eq_ignore_ascii_case(key))
}

fn keys(table: &dyn TableLike) -> Vec<String> {
    table.iter().map(|(key, _)| key.to_owned()).collect()
}

/// Returns whether the path was there.
fn replace(table: &mut dyn TableLike, path: &str, new: &Json) -> bool {
    keys(table).iter().any(|key| match (after(key, path), table.get_mut(key)) {
        (Some(""), _) if new.is_null() => table.remove(key).is_some(),
        (Some(""), Some(old)) => {
            overwrite(old, new);
            true
        }
        (Some(rest), Some(inner)) => {
            inner.as_table_like_mut().is_some_and(|inner| replace(inner, rest, new))
        }
        _ => false,
    })
}

fn overwrite(old: &mut Item, new: &Json) {
    // A rulebook's entry keeps its condition and its notes, and becomes the user's.
    if let Some(entry) = old.as_table_like_mut().filter(|_| !new.is_object())
        && !entry.contains_key("add")
    {
        replace(entry, "source", &Json::Null);
        if !replace(entry, "value", new) {
            entry.insert("value", item(new));
        }
        return;
    }
    *old = match (&*old, item(new)) {
        (Item::Value(old), _) => {
            let mut new = value(new);
            new.decor_mut().clone_from(old.decor());
            new.into()
        }
        (Item::Table(old), Item::Table(mut new)) => {
            new.decor_mut().clone_from(old.decor());
            new.into()
        }
        (_, new) => new,
    };
}

fn insert(table: &mut dyn TableLike, path: &str, new: Item) {
    let Some((first, rest)) = path.split_once('.') else { return drop(table.insert(path, new)) };
    let key = keys(table).into_iter().find(|key| key.eq_ignore_ascii_case(first));
    let mut heading = Table::new();
    heading.set_implicit(true);
    if key.is_none() {
        table.insert(first, heading.into());
    }
    match table.get_mut(key.as_deref().unwrap_or(first)).and_then(Item::as_table_like_mut) {
        Some(inner) => insert(inner, rest, new),
        // As `red.doctrine.wait` beside `red.doctrine`.
        None => drop(table.insert(path, new)),
    }
}

fn item(json: &Json) -> Item {
    match json {
        Json::Object(members) => {
            Table::from_iter(members.iter().map(|(k, v)| (k, value(v)))).into()
        }
        _ => value(json).into(),
    }
}

fn value(json: &Json) -> Value {
    match json {
        Json::Null => "".into(),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Value::from)
        }
        Json::String(text) => text.into(),
        Json::Object(members) => members.iter().map(|(key, own)| (key, value(own))).collect(),
        Json::Array(items) => {
            let mut list = Array::from_iter(items.iter().map(value));
            // A unit to a line.
            if items.iter().any(Json::is_object) {
                list.iter_mut().for_each(|own| own.decor_mut().set_prefix("\n    "));
                list.set_trailing_comma(true);
                list.set_trailing("\n");
            }
            list.into()
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn edited(text: &str, edits: Json) -> String {
        edit_toml(&Source::new("a", text), edits.as_object().unwrap()).unwrap()
    }

    #[test]
    fn a_value_is_changed_where_it_stands_however_its_key_is_written() {
        let text = "# Mine.\nRange = 3  # inches\n\"red.stands\" = 4\n\n[Blue]\nstands = 5\n";
        assert_eq!(
            edited(text, json!({ "range": 6, "red.stands": "2d6", "blue.stands": null })),
            "# Mine.\nRange = 6  # inches\n\"red.stands\" = \"2d6\"\n\n[Blue]\n"
        );
    }

    #[test]
    fn a_new_path_gets_its_heading() {
        let edits = json!({ "fire.modifiers.moved": -1.5, "sweep": { "red.stands": [1, 2] } });
        assert_eq!(
            edited("title = “A”\n", edits),
            "title = \"A\"\n\n[fire.modifiers]\nmoved = -1.5\n\n[sweep]\n\"red.stands\" = [1, 2]\n"
        );
    }

    #[test]
    fn an_entry_keeps_its_condition_and_loses_its_source() {
        let text = "a = { source = \"assumed\", value = 1, when = \"x\" }\n";
        assert_eq!(edited(text, json!({ "a": 2 })), "a = { value = 2, when = \"x\" }\n");
    }
}
