//! What charts and tables call a sweep's axes and their values.

use super::{HouseRules, Sweep};
use crate::input::{Item, Parsed, Value, title_case, unknown};

/// Terms that rule books write with a capital.
const PROPER: [&str; 3] = ["resolve", "generalship", "leadership"];

/// Labels every axis and point. `[labels]` may rename an axis, by its path, or any value.
pub(super) fn apply(
    file: &Item,
    sweep: &mut Sweep,
    unpinned: &Sweep,
    rules: &HouseRules,
) -> Parsed<()> {
    let table = file.get("labels");
    table.map(Item::table).transpose()?;
    let given = table.map(|table| table.leaves(&|_| false)).unwrap_or_default();
    let renamed =
        |key: &str| given.iter().find(|label| label.key == key).map(|label| label.item.to_string());
    let unit = rules.book.section("scale").item("unit")?.text()?.replace('"', "inches");
    for axis in &mut sweep.axes {
        let names: Vec<String> = axis.columns.iter().map(|path| path_label(path, &unit)).collect();
        let own = if axis.is_offset {
            format!("{}, change", names.join(" and "))
        } else {
            names.join(" and ")
        };
        axis.label = axis.columns.iter().find_map(|path| renamed(path)).unwrap_or(own);
        for point in &mut axis.points {
            let label = |value: &Item| {
                renamed(&value.to_string()).unwrap_or_else(|| value_label(value, axis.is_offset))
            };
            let mut labels: Vec<String> = point.values.iter().map(label).collect();
            labels.dedup();
            point.label = renamed(&joined(&point.values)).unwrap_or_else(|| labels.join(", "));
        }
    }
    let mut known = Vec::new();
    for axis in unpinned.axes.iter().filter(|_| !given.is_empty()) {
        known.extend(
            axis.columns
                .iter()
                .cloned()
                .chain(axis.points.iter().flat_map(|point| &point.values).map(Item::to_string)),
        );
        known.extend(
            axis.points
                .iter()
                .filter(|point| point.values.len() > 1)
                .map(|point| joined(&point.values)),
        );
    }
    for label in given {
        label.item.text()?;
        if !known.contains(&label.key) {
            return Err(unknown("swept path or value", &label.key, &known).at(&label.key_place));
        }
    }
    Ok(())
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
        // An id becomes words; anything else is the user's own text, or dice.
        (Value::Text(text), None)
            if text.starts_with(|c: char| c.is_lowercase()) && !text.contains(['.', '+']) =>
        {
            title_case(text)
        }
        _ => value.to_string(),
    }
}

fn path_label(path: &str, unit: &str) -> String {
    let term = |word: &str| {
        if PROPER.contains(&word) { title_case(word) } else { word.replace(['-', '_'], " ") }
    };
    let words = |parts: &[&str]| parts.iter().map(|part| term(part)).collect::<Vec<_>>().join(" ");
    let parts: Vec<&str> = path.split('.').collect();
    let side = title_case(parts[0]).replace('2', " 2").replace('3', " 3");
    match parts[..] {
        ["range"] => format!("Range ({unit})"),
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
