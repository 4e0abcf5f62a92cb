//! A JSON Schema of experiment files, with which editors complete keys and mark misspelt ones.
//!
//! It is made from the same declarations that files are checked against. Keys are strict, and
//! most words are only suggested: house rules add troop types, and their letter case is free.

mod paths;
mod sections;
#[cfg(test)]
mod tests;

use serde_json::{Map, Value as Json, json};

use crate::input::PathInfo;
use paths::Paths;

/// In draft 7, the newest that Taplo reads.
pub(crate) fn schema() -> Json {
    let paths = Paths::of_every_rule_set();
    let (mut file, mut definitions) = (paths.table(), paths.definitions());
    definitions.insert("change".into(), paths.change());
    definitions.insert("study".into(), sections::study());
    for (key, section) in sections::headings().into_iter().chain(sections::tables(&paths)) {
        file["properties"][key] = section;
    }
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Sandtable experiment",
        "required": ["rules"],
    });
    for (key, value) in file.as_object().into_iter().flatten() {
        schema[key] = value.clone();
    }
    schema["definitions"] = definitions.into();
    schema
}

fn named(definition: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{definition}") })
}

fn described(about: &str, mut schema: Json) -> Json {
    // Draft 7 passes over whatever stands beside a reference.
    if schema.get("$ref").is_some() {
        schema = json!({ "allOf": [schema] });
    }
    schema["description"] = about.into();
    schema
}

/// A table with these keys and no others.
fn closed<K: Into<String>>(keys: impl IntoIterator<Item = (K, Json)>) -> Json {
    let keys: Map<String, Json> = keys.into_iter().map(|(key, own)| (key.into(), own)).collect();
    json!({ "type": "object", "properties": keys, "additionalProperties": false })
}

/// A table of declared keys. `shape` gives the schema of any that holds more than a plain value.
fn table_of(keys: &[PathInfo], shape: impl Fn(&str) -> Option<Json>) -> Json {
    closed(keys.iter().map(|key| {
        (key.name, described(key.about, shape(key.name).unwrap_or_else(|| plain(key.words))))
    }))
}

/// Any value but a table, with these words offered for it, alone or in a list.
fn plain(words: &[&str]) -> Json {
    let any = json!({ "type": ["string", "number", "boolean", "array"] });
    if words.is_empty() {
        return any;
    }
    let words = json!({ "enum": words });
    json!({ "anyOf": [words, { "type": "array", "items": words }, any] })
}

/// A lone value is a list of one.
fn one_or_more(item: &Json) -> Json {
    json!({ "anyOf": [item, { "type": "array", "items": item }] })
}
