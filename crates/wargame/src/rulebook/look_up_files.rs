//! The keys by which house rules put a look-up chart in place of a procedure's own method.

use std::sync::Arc;

use engine::input::{Fault, Item, Parsed, Value};

use super::entry::Written;
use super::{Entry, Origin, Rulebook};

/// House rules may add these to any section that has a `method`.
pub(super) const CHART_KEYS: [&str; 5] = ["table", "dice", "columns", "modifiers_shift", "replace"];

/// The section and key of a path such as `fire.table`.
pub(super) fn chart_key(path: &str) -> Option<(&str, &str)> {
    path.split_once('.').filter(|(_, key)| CHART_KEYS.contains(key))
}

impl Rulebook {
    pub(super) fn takes_chart(&self, section: &str) -> bool {
        self.entries.contains_key(format!("{section}.method").as_str())
    }

    /// A section's first chart must come with all that is needed to play it, so that it is never
    /// left unused, or thrown on with the dice of our own method.
    pub(super) fn prepare_for_charts(&mut self, file: &[Written]) -> Parsed<()> {
        for table in file {
            let Some((section, "table")) = chart_key(&table.path) else { continue };
            if !self.takes_chart(section) || self.entries.contains_key(table.path.as_str()) {
                continue;
            }
            for (key, help) in [
                ("method", "add method = \"table\""),
                ("dice", "add the dice that pick the row, such as dice = \"2d6\""),
                ("columns", "add `columns`, to say what the column headings measure"),
            ] {
                let path = format!("{section}.{key}");
                if !file.iter().any(|written| written.path == path) {
                    let fault = Fault::new(format!("`{section}` has a chart, but no `{key}`"));
                    return Err(fault.at(&table.place).help(help));
                }
            }
            // What we said of our dice does not hold for the chart's.
            if let Some(dice) = self.entries.get_mut(format!("{section}.dice").as_str()) {
                *dice = Arc::new(Entry { range: None, about: None, ..Entry::clone(dice) });
            }
        }
        Ok(())
    }

    /// Moves the newest entry up to the other values of its section, to be listed with them.
    pub(super) fn move_last_into(&mut self, section: &str) {
        let last = self.entries.len() - 1;
        let is_sibling =
            |path: &Arc<str>| path.rsplit_once('.').is_some_and(|(own, _)| own == section);
        if let Some(sibling) = self.entries.keys().take(last).rposition(is_sibling) {
            self.entries.move_index(last, sibling + 1);
        }
    }

    /// Puts the chart in place of each file's name, so that the rulebook stands by itself.
    /// `read` is told whether it is for a procedure to look up.
    pub fn read_charts(&mut self, mut read: impl FnMut(&Item, bool) -> Parsed<Item>) -> Parsed<()> {
        for (path, entry) in &mut self.entries {
            let is_for_procedure = path.starts_with("charts.");
            let is_chart = is_for_procedure || matches!(chart_key(path), Some((_, "table")));
            if is_chart && matches!(entry.item.value, Value::Text(_)) {
                *entry = Arc::new(Entry {
                    item: read(&entry.item, is_for_procedure)?,
                    ..Entry::clone(entry)
                });
            }
        }
        Ok(())
    }

    /// Whether the section's `method` is `table`, and not `own`, the rule set's name for its own.
    pub fn uses_chart(&self, section: &str, own: &str) -> Parsed<bool> {
        let values = self.section(section);
        let method = values.item("method")?;
        let by_chart = method.one_of("method", &[own, "table"])? == 1;
        if by_chart && values.get("table").is_none() {
            return Err(method
                .fault(format!("`{section}` has no `table` to look up"))
                .help(format!("name one in a house-rules file: table = \"{section}.csv\"")));
        }
        Ok(by_chart)
    }

    /// The paths of the modifiers that we assumed, in each section that says `replace = true`.
    pub fn dropped_modifiers(&self) -> Parsed<Vec<String>> {
        let mut dropped = Vec::new();
        for (path, entry) in self.entries() {
            if let Some((section, "replace")) = chart_key(path)
                && entry.item.flag()?
            {
                let prefix = format!("{section}.modifiers.");
                let ours = self.entries().filter(|(path, entry)| {
                    path.starts_with(&prefix)
                        && entry.is_built_in
                        && entry.source == Origin::Assumed
                });
                dropped.extend(ours.map(|(path, _)| path.to_owned()));
            }
        }
        Ok(dropped)
    }

    pub fn without(&self, unwanted: impl Fn(&str) -> bool) -> Self {
        let mut book = self.clone();
        book.entries.retain(|path, _| !unwanted(path));
        book
    }
}
