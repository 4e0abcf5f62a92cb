//! What charts and tables call paths and their values.

use std::collections::BTreeMap;

use engine::input::{Item, Parsed, Value, title_case, unknown};
use wargame::rulebook::Rulebook;

use super::{HouseRules, Sweep};

/// Terms that rule books write with a capital.
const PROPER: [&str; 3] = ["resolve", "generalship", "leadership"];

/// The user's own names for paths and values, and the unit of length.
#[derive(Default)]
pub struct Labels {
    /// `[labels]` may rename any path, value or change.
    given: BTreeMap<String, String>,
    /// The rule set's unit of length.
    pub unit: String,
}

impl Labels {
    /// With none of the user's.
    pub fn usual(book: &Rulebook) -> Self {
        let unit = book.section("scale").get("unit").map(Item::to_string).unwrap_or_default();
        Self { given: BTreeMap::new(), unit: unit.replace('"', "inches") }
    }

    pub fn read(file: &Item, sweep: &Sweep, rules: &HouseRules) -> Parsed<Self> {
        let mut labels = Self::usual(&rules.book);
        let Some(table) = file.get("labels") else { return Ok(labels) };
        table.table()?;
        let mut known = Vec::new();
        for axis in &sweep.axes {
            known.extend(axis.columns.iter().cloned());
            for point in &axis.points {
                known.extend(point.values.iter().map(Item::to_string));
                known.extend((point.values.len() > 1).then(|| joined(&point.values)));
            }
        }
        let study = file.get("study").map(Item::to_string);
        let in_book =
            |key: &str| key.strip_prefix("rulebook.").and_then(|path| rules.book.find(path));
        let is_studied = |key: &str| {
            study.as_ref().is_some_and(|study| study.contains(key) || in_book(key).is_some())
        };
        for label in table.leaves(&|_| false) {
            // A value is spelt as the user chose, and a path in lower case.
            let spellings = [label.key.clone(), label.key.to_ascii_lowercase()];
            let Some(key) = spellings.iter().find(|key| known.contains(key) || is_studied(key))
            else {
                return Err(unknown("swept path or value", &label.key, &known).at(&label.key_place));
            };
            labels.given.insert(key.clone(), label.item.text()?);
        }
        Ok(labels)
    }

    /// The user's own name for a path.
    pub fn given(&self, path: &str) -> Option<&String> {
        self.given.iter().find(|own| own.0.eq_ignore_ascii_case(path)).map(|own| own.1)
    }

    pub fn path(&self, path: &str) -> String {
        let each = path.split(',').map(|path| path_label(path.trim(), &self.unit));
        self.given(path).cloned().unwrap_or_else(|| each.collect::<Vec<_>>().join(" and "))
    }

    /// For the name of a change or an option.
    pub fn name(&self, name: &str) -> String {
        match self.given.get(name) {
            Some(label) => label.clone(),
            None if name.starts_with("rulebook.") => self.path(name),
            None => worded(name),
        }
    }

    /// Labels every axis and point.
    pub fn apply(&self, sweep: &mut Sweep) {
        let renamed = |key: &str| self.given.get(key).cloned();
        for axis in &mut sweep.axes {
            let names: Vec<String> = axis.columns.iter().map(|path| self.path(path)).collect();
            let own = names.join(" and ") + if axis.is_offset { ", change" } else { "" };
            axis.label = axis.columns.iter().find_map(|path| renamed(path)).unwrap_or(own);
            for point in &mut axis.points {
                let label = |value: &Item| {
                    renamed(&value.to_string())
                        .unwrap_or_else(|| value_label(value, axis.is_offset))
                };
                let mut labels: Vec<String> = point.values.iter().map(label).collect();
                labels.dedup();
                point.label = renamed(&joined(&point.values)).unwrap_or_else(|| labels.join(", "));
            }
        }
    }
}

/// An id becomes words; anything else is the user's own text, or dice.
fn worded(text: &str) -> String {
    let is_id = text.starts_with(char::is_lowercase) && !text.contains(['.', '+']);
    if is_id { title_case(text) } else { text.into() }
}

/// The values of paths that move together, as `[labels]` names them.
fn joined(values: &[Item]) -> String {
    values.iter().map(Item::to_string).collect::<Vec<_>>().join(", ")
}

fn value_label(value: &Item, is_offset: bool) -> String {
    match (&value.value, value.as_number()) {
        (_, Some(number)) if is_offset && number > 0.0 => format!("+{value}"),
        (Value::Flag(flag), _) => if *flag { "On" } else { "Off" }.into(),
        (Value::List(items), _) if items.iter().any(|item| item.table().is_ok()) => {
            format!("{} listed", items.len())
        }
        (Value::Text(text), None) => worded(text),
        _ => value.to_string(),
    }
}

/// A part of a path, as it is written within a sentence.
pub fn term(word: &str) -> String {
    if PROPER.contains(&word) { title_case(word) } else { word.replace(['-', '_'], " ") }
}

fn path_label(path: &str, unit: &str) -> String {
    let words = |parts: &[&str]| parts.iter().map(|part| term(part)).collect::<Vec<_>>().join(" ");
    let parts: Vec<&str> = path.split('.').collect();
    let side = title_case(parts[0]).replace('2', " 2").replace('3', " 3");
    match parts[..] {
        ["range"] if !unit.is_empty() => format!("Range ({unit})"),
        ["max_turns"] => "Turn limit".into(),
        ["rulebook", "switches", name] => title_case(name),
        ["rulebook", section, "modifiers", name] => {
            format!("{} modifier: {}", title_case(section), term(name))
        }
        ["rulebook", "types" | "weapons" | "classes", name, key] => {
            format!("{}: {}", title_case(name), term(key))
        }
        ["rulebook", section, ref rest @ ..] => format!("{}: {}", title_case(section), words(rest)),
        [first, ..] if !first.starts_with("red") && !first.starts_with("blue") => {
            title_case(&words(&parts))
        }
        [_, "officers", field] => format!("{side}'s {}", term(field)),
        [_, "commander", field] => format!("{side} C-in-C's {}", term(field)),
        [_, "all", field] => format!("{side}'s {}, all units", term(field)),
        [_, "doctrine", "kind"] => format!("{side}'s doctrine"),
        [_, .., selector, field] => format!("{side}'s {}: {}", term(selector), term(field)),
        _ => format!("{side}'s {}", words(&parts[1..])),
    }
}
