//! Keys mean the same in any letter case, so they are put in lower case as they are read.

use indexmap::IndexMap;

use super::{Fault, Item, Member, Parsed, Value};

/// Whether the keys under these are the user's own names and words, which stay as typed.
fn holds_names(above: &[String]) -> bool {
    let above: Vec<&str> = above.iter().take(4).map(String::as_str).collect();
    matches!(
        above[..],
        ["variants"]
            | ["labels", ..]
            | ["look" | "chart", "words", ..]
            | ["study", "changes" | "red" | "blue"]
            | ["study", "of", "changes"]
    )
}

fn key_under(above: &[String], key: &str) -> String {
    if holds_names(above) { key.into() } else { key.to_ascii_lowercase() }
}

/// The keys of a dotted path from the top of a file.
pub(super) fn lower_path(path: &str) -> Vec<String> {
    path.split('.').fold(Vec::new(), |mut above, key| {
        above.push(key_under(&above, key));
        above
    })
}

/// `above` are the keys that lead to `item`.
pub(super) fn lower_keys(item: &mut Item, above: &mut Vec<String>) -> Parsed<()> {
    match &mut item.value {
        Value::List(items) => items.iter_mut().try_for_each(|item| lower_keys(item, above)),
        Value::Table(members) => {
            let mut lowered = IndexMap::<String, Member>::new();
            for mut member in members.drain(..) {
                member.key = key_under(above, &member.key);
                match lowered.get_mut(&member.key) {
                    Some(earlier) => join(&mut earlier.item, member)?,
                    None => drop(lowered.insert(member.key.clone(), member)),
                }
            }
            members.extend(lowered.into_values());
            members.iter_mut().try_for_each(|member| {
                above.push(member.key.clone());
                lower_keys(&mut member.item, above).map(|()| drop(above.pop()))
            })
        }
        _ => Ok(()),
    }
}

/// `Red.type` and `red.stands` make one table, and `[[Units]]` and `[[units]]` one list.
fn join(earlier: &mut Item, Member { key, key_place, item }: Member) -> Parsed<()> {
    let is_headed = |item: &Item| item.place.source.text[item.place.span.start..].starts_with("[[");
    match (&mut earlier.value, item.value) {
        (Value::Table(members), Value::Table(more)) => members.extend(more),
        (Value::List(items), Value::List(more)) if items.iter().chain(&more).all(is_headed) => {
            items.extend(more);
            items.sort_by_key(|item| item.place.span.start);
        }
        _ => {
            let fault = Fault::new(format!("`{key}` is given twice")).at(&key_place);
            return Err(fault.help("keep one: letter case does not tell keys apart"));
        }
    }
    Ok(())
}
