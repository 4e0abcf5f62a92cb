//! A JSON Schema of experiment files, with which editors complete keys and mark misspelt ones.
//!
//! It is made from the same declarations that files are checked against. Keys are strict, and
//! most words are only suggested: house rules add troop types, and their letter case is free.

mod parts;
mod paths;
mod sections;
#[cfg(test)]
mod tests;

use paths::Paths;
use serde_json::{Value as Json, json};
use wargame::RuleSet;

/// In draft 7, the newest that Taplo reads.
pub fn schema(sets: &'static [&'static RuleSet]) -> Json {
    let paths = Paths::of(sets);
    let (mut file, mut definitions) = (paths.table(), paths.definitions());
    definitions.insert("change".into(), paths.change());
    definitions.insert("study".into(), sections::study());
    for (key, section) in sections::headings(sets).into_iter().chain(sections::tables(&paths)) {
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
