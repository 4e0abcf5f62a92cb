//! The pieces that schemas are made of.

use engine::input::PathInfo;
use serde_json::{Map, Value as Json, json};

pub(super) fn named(definition: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{definition}") })
}

pub(super) fn described(about: &str, mut schema: Json) -> Json {
    // Draft 7 passes over whatever stands beside a reference.
    if schema.get("$ref").is_some() {
        schema = json!({ "allOf": [schema] });
    }
    schema["description"] = about.into();
    schema
}

/// A table with these keys and no others.
pub(super) fn closed<K: Into<String>>(keys: impl IntoIterator<Item = (K, Json)>) -> Json {
    let keys: Map<String, Json> = keys.into_iter().map(|(key, own)| (key.into(), own)).collect();
    json!({ "type": "object", "properties": keys, "additionalProperties": false })
}

/// A table of declared keys. `shape` gives the schema of any that holds more than a plain value.
pub(super) fn table_of(keys: &[PathInfo], shape: impl Fn(&str) -> Option<Json>) -> Json {
    closed(keys.iter().map(|key| {
        (key.name, described(key.about, shape(key.name).unwrap_or_else(|| plain(key.words))))
    }))
}

/// Any value but a table, with these words offered for it, alone or in a list.
pub(super) fn plain(words: &[&str]) -> Json {
    let any = json!({ "type": ["string", "number", "boolean", "array"] });
    if words.is_empty() {
        return any;
    }
    let words = json!({ "enum": words });
    json!({ "anyOf": [words, { "type": "array", "items": words }, any] })
}

/// A lone value is a list of one.
pub(super) fn one_or_more(item: &Json) -> Json {
    json!({ "anyOf": [item, { "type": "array", "items": item }] })
}
