//! One value of a rulebook, and how it is written in a file.

use engine::input::{Fault, Item, Member, Parsed, Place, Value, Word, unknown, words};
use serde::Serialize;

words! {
    /// Where a value comes from.
    Origin, "source" {
        Printed = "printed",
        /// Our choice between readings of the text.
        Reading = "reading",
        /// Ours, where the text is silent or lost.
        Assumed = "assumed",
        User = "user",
    }
}

impl Serialize for Origin {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.word())
    }
}

/// One value of a rulebook, with where it comes from.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    #[serde(rename = "value")]
    pub item: Item,
    pub source: Origin,
    /// The two ends of a number's plausible values, or the plausible choices of anything else.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Item>,
    /// A modifier's condition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<Item>,
    /// What a modifier is multiplied by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per: Option<Item>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<Item>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cite: Option<Item>,
    /// Whether it plays as the rule set ships it. This tells our guesses from a user's own.
    #[serde(skip)]
    pub is_built_in: bool,
}

impl Entry {
    /// "2 to 5", or "line or column".
    pub fn plausible(&self) -> Option<String> {
        Some(match self.range.as_ref()?.list() {
            [least, most] if least.as_number().and(most.as_number()).is_some() => {
                format!("{least} to {most}")
            }
            choices => choices.iter().map(Item::to_string).collect::<Vec<_>>().join(" or "),
        })
    }
}

const ENTRY_KEYS: [&str; 7] = ["value", "when", "per", "source", "range", "about", "cite"];
/// A heading hands these down to the values under it.
const HANDED_DOWN: [&str; 2] = ["source", "cite"];

/// An entry as a file has it, with any part left out.
pub(super) struct Written {
    pub path: String,
    pub place: Place,
    parts: Vec<Member>,
}

impl Written {
    pub fn part(&self, key: &str) -> Option<Item> {
        self.parts.iter().find(|part| part.key == key).map(|part| part.item.clone())
    }

    pub fn source(&self) -> Parsed<Option<Origin>> {
        self.part("source").map(|item| item.word()).transpose()
    }

    /// Only a study reads a `range`, and the slip should not wait for one.
    pub fn check_range(&self) -> Parsed<()> {
        self.part("range").map_or(Ok(()), |range| range.ends().map(drop))
    }

    /// The entry, with nothing under it to fill the gaps.
    pub fn alone(&self) -> Parsed<Entry> {
        let item = self.part("value").ok_or_else(|| {
            Fault::new(format!("`{}` has no `value`", self.path)).at(&self.place).help("add one")
        })?;
        Ok(Entry {
            item,
            source: self.source()?.unwrap_or(Origin::User),
            range: self.part("range"),
            when: self.part("when"),
            per: self.part("per"),
            about: self.part("about"),
            cite: self.part("cite"),
            is_built_in: true,
        })
    }
}

/// Every entry in a file, apart from the top-level keys in `heading`.
pub(super) fn written_in(file: &Item, heading: &[&str]) -> Parsed<Vec<Written>> {
    let members: Vec<Member> =
        file.table()?.iter().filter(|m| !heading.contains(&m.key.as_str())).cloned().collect();
    let mut found = Vec::new();
    gather(&members, "", &[], &mut found)?;
    Ok(found)
}

fn gather(
    members: &[Member],
    prefix: &str,
    from_above: &[Member],
    found: &mut Vec<Written>,
) -> Parsed<()> {
    let (mut handed, members): (Vec<Member>, Vec<Member>) =
        members.iter().cloned().partition(|member| HANDED_DOWN.contains(&member.key.as_str()));
    handed.extend_from_slice(from_above);
    for member in members {
        let key =
            if prefix.is_empty() { member.key.trim_start_matches("rulebook") } else { &member.key };
        let path = [prefix, key].join(".").trim_matches('.').to_owned();
        let mut parts = match &member.item.value {
            Value::Table(inner) if is_entry(prefix, &path, inner) => inner.clone(),
            Value::Table(inner) => {
                gather(inner, &path, &handed, found)?;
                continue;
            }
            _ => vec![Member { key: "value".into(), ..member.clone() }],
        };
        if let Some(odd) = parts.iter().find(|part| !ENTRY_KEYS.contains(&part.key.as_str())) {
            return Err(unknown("key", &odd.key, ENTRY_KEYS).at(&odd.key_place));
        }
        parts.extend_from_slice(&handed);
        found.push(Written { path, place: member.key_place, parts });
    }
    Ok(())
}

/// A weapon or a unit may have a `range` or a `value` of its own.
fn is_entry(prefix: &str, path: &str, members: &[Member]) -> bool {
    let is_part = |member: &Member| match member.key.as_str() {
        "range" => matches!(member.item.value, Value::List(_) | Value::Text(_)),
        key => key == "value",
    };
    let has_fields =
        prefix == "types" || ["fields", "marks", "commander", "situation"].contains(&path);
    prefix.ends_with("modifiers") || !has_fields && members.iter().any(is_part)
}
