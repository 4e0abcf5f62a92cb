//! Puts a file's public name wherever results quote the path that was typed for it.

use indexmap::IndexMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// Paths, the longest first, each with what to put for it.
pub struct Redaction(Vec<(String, String)>);

impl Redaction {
    pub(super) fn new(renamed: IndexMap<String, String>) -> Self {
        let mut all: Vec<_> =
            renamed.into_iter().filter(|own| own.0.contains(SEPARATORS)).collect();
        all.sort_by_key(|(path, _)| std::cmp::Reverse(path.len()));
        Self(all)
    }

    pub fn text(&self, text: &str) -> String {
        if !text.contains(SEPARATORS) {
            return text.into();
        }
        let (mut done, mut rest) = (String::new(), text);
        while let Some(letter) = rest.chars().next() {
            // The end of a longer path is another file's.
            let is_within = done.ends_with(|c: char| c.is_alphanumeric() || "./\\".contains(c));
            let found = self.0.iter().find(|(path, _)| !is_within && rest.starts_with(path));
            let length = found.map_or(letter.len_utf8(), |(path, _)| path.len());
            done += found.map_or(&rest[..length], |(_, name)| name);
            rest = &rest[length..];
        }
        done
    }

    /// In every key and string.
    pub fn json(&self, value: Value) -> Value {
        match value {
            Value::String(text) => self.text(&text).into(),
            Value::Array(all) => all.into_iter().map(|own| self.json(own)).collect(),
            Value::Object(all) => {
                all.into_iter().map(|(key, own)| (self.text(&key), self.json(own))).collect()
            }
            other => other,
        }
    }

    /// In all the wording of something that can be stored.
    pub fn stored<T: Serialize + DeserializeOwned>(&self, value: &T) -> serde_json::Result<T> {
        serde_json::from_value(self.json(serde_json::to_value(value)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_paths_are_replaced_and_each_only_once() {
        let pairs = [("../a.csv", "x/a.csv"), ("x/a.csv", "a-2.csv"), ("../a.csv.txt", "b.txt")];
        let redaction = Redaction::new(pairs.map(|(a, b)| (a.into(), b.into())).into());
        assert_eq!(
            redaction.text("é: ../a.csv, `x/a.csv`, box/a.csv and ../a.csv.txt."),
            "é: x/a.csv, `a-2.csv`, box/a.csv and b.txt."
        );
    }
}
