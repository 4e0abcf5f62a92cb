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
        let notes = if self.game.is_some() { "" } else { notes };
        let procedures: Vec<&str> = self.procedures.iter().map(|own| own.text.as_str()).collect();
        notes.to_owned() + &self.written(rule_set, &procedures.join("\n"), |_| true)
    }

    /// The user's procedures, and the values whose paths are `wanted`. A game in files has no rule
    /// set to extend, and so is written whole.
    pub fn export_some(&self, rule_set: &str, wanted: impl Fn(&str) -> bool) -> String {
        let procedures = self.own_procedures().plain();
        self.written(rule_set, &procedures, |path| self.game.is_some() || wanted(path))
    }

    fn written(&self, rule_set: &str, procedures: &str, wanted: impl Fn(&str) -> bool) -> String {
        let mut sections = IndexMap::from([("", String::new())]);
        for (path, entry) in self.entries().filter(|(path, _)| wanted(path)) {
            let (section, key) = path.rsplit_once('.').unwrap_or(("", path));
            let line = format!("{} = {}\n", toml_edit::Key::new(key), inline(entry));
            sections.entry(section).or_default().push_str(&line);
        }
        let mut text = match &self.game {
            Some(title) => {
                format!("format = {FORMAT}\ntitle = {}\n", toml_edit::Value::from(&**title))
            }
            None => format!("format = {FORMAT}\nextends = \"{rule_set}\"\n"),
        };
        text += &sections.shift_remove("").unwrap_or_default();
        if !procedures.is_empty() {
            text += &format!("\nprocedures = {}\n", toml_edit::Value::from(procedures));
        }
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
