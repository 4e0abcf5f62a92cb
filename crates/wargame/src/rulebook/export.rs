//! Writes a rulebook out as a house-rules file.

use engine::input::{FORMAT, Item, Value, Word};
use indexmap::IndexMap;

use super::{Entry, Rulebook};

impl Rulebook {
    /// Every value with its source. Laid over `rule_set`, the file gives this rulebook again.
    pub fn export(&self, rule_set: &str) -> String {
        let notes = "# Change any value, and name this file as an experiment's `rules`.\n# A line \
                     that you delete keeps the rule set's own value. To drop a modifier, set \
                     its\n# value to \"off\". When you have checked an assumed value, set its \
                     source to \"user\".\n";
        notes.to_owned() + &self.export_some(rule_set, |_| true)
    }

    /// The values whose paths are `wanted`.
    pub fn export_some(&self, rule_set: &str, wanted: impl Fn(&str) -> bool) -> String {
        let mut sections = IndexMap::<&str, String>::new();
        for (path, entry) in self.entries().filter(|(path, _)| wanted(path)) {
            let (section, key) = path.rsplit_once('.').unwrap_or(("", path));
            let line = format!("{} = {}\n", toml_edit::Key::new(key), inline(entry));
            sections.entry(section).or_default().push_str(&line);
        }
        let mut text = format!("format = {FORMAT}\nextends = \"{rule_set}\"\n");
        for (section, lines) in sections {
            let keys: Vec<String> =
                section.split('.').map(|k| toml_edit::Key::new(k).to_string()).collect();
            text += &format!("\n[{}]\n{lines}", keys.join("."));
        }
        text
    }
}

fn inline(entry: &Entry) -> toml_edit::InlineTable {
    let source = entry.item.with(Value::Text(entry.source.word().into()));
    let parts = [
        ("value", Some(&entry.item)),
        ("per", entry.per.as_ref()),
        ("when", entry.when.as_ref()),
        ("source", Some(&source)),
        ("range", entry.range.as_ref()),
        ("about", entry.about.as_ref()),
        ("cite", entry.cite.as_ref()),
    ];
    parts.into_iter().filter_map(|(key, item)| Some((key, toml(item?)))).collect()
}

fn toml(item: &Item) -> toml_edit::Value {
    match &item.value {
        Value::Flag(flag) => (*flag).into(),
        Value::Whole(whole) => (*whole).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(toml).collect(),
        Value::Table(members) => members.iter().map(|m| (m.key.as_str(), toml(&m.item))).collect(),
    }
}
