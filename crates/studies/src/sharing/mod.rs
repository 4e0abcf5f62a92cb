//! An experiment's files as others may see them: what was played, and nothing else.
//!
//! Each is written afresh from the values that were read, so comments, titles, unused columns and
//! other sheets never get in.

mod names;
mod redaction;
mod text;

use std::path::Path;

use engine::input::{Error, Item, Member, Setting, Value, as_text, parse_toml};
use indexmap::IndexMap;
use language::Procedures;
pub use names::Sheets;
use names::{PublicNames, has_ending};
pub use redaction::Redaction;
pub use text::{csv, toml, without_notes};
use wargame::rulebook::{Entry, Rulebook};

use crate::experiment::{Invocation, Plan};

/// All that is needed to play an experiment again, under names that tell nothing of the disk.
pub struct PlayedFiles {
    /// The experiment's name, unless a program gave its text.
    pub experiment: Option<String>,
    /// Each `PATH=VALUE`.
    pub changes: Vec<String>,
    /// The TOML files, the experiment's first.
    pub documents: IndexMap<String, Item>,
    /// The rows of lists and look-up charts, and the text of files of procedures.
    pub tables: IndexMap<String, Item>,
    pub redaction: Redaction,
}

impl PlayedFiles {
    pub fn of(invocation: &Invocation, sheets: Sheets) -> Self {
        let (input_files, main) =
            (&invocation.input_files, invocation.file.as_deref().map(Path::new));
        let others =
            input_files.files.iter().filter(|(path, _)| !input_files.tables.contains_key(*path));
        let parsed = others.filter_map(|(path, bytes)| {
            Some((path, parse_toml(&as_text(path, "", bytes).ok()?).ok()?))
        });
        let parsed: Vec<_> = parsed.collect();
        let documents = parsed.iter().map(|own| own.0.as_path());
        let mut names = PublicNames::new(main, documents, &input_files.tables, sheets);
        let documents = parsed.iter().map(|(path, file)| {
            let mut played = file.clone();
            // An experiment's title, and that of house rules, are shown with the results.
            let is_rules = has_key(file, "extends") || has_key(file, "procedures");
            if has_key(file, "units") || has_key(file, "types") && !is_rules {
                members(&mut played).into_iter().for_each(|all| all.retain(|m| !is(m, "title")));
            }
            for member in members(&mut played).into_iter().flatten().filter(|m| is(m, "procedures"))
            {
                if let Ok(written) = Procedures::parse_quoted(&member.item) {
                    member.item.value = Value::Text(written.plain() + "\n");
                }
            }
            clean(&mut played, is_rules, &mut |typed| names.in_file(typed, path));
            (names.of(path), played)
        });
        let documents = documents.collect();
        let changes = invocation.changes.iter().enumerate().filter(|(at, own)| {
            // A file that a later change displaces was never read.
            let path = |change: &str| change.split_once('=').map(|own| own.0.trim().to_owned());
            !has_ending(own)
                || invocation.changes[at + 1..].iter().all(|later| path(later) != path(own))
        });
        let changes = changes.map(|(_, own)| change(own, &mut names)).collect();
        let tables = input_files.tables.iter().map(|(path, rows)| (names.of(path), rows.clone()));
        Self {
            experiment: main.map(|path| names.of(path)),
            changes,
            documents,
            tables: tables.collect(),
            redaction: Redaction::new(names.into_renamed()),
        }
    }

    /// The name and text of each file, for a reader to save.
    pub fn texts(&self) -> Vec<(String, String)> {
        let documents = self.documents.iter().map(|(name, file)| (name.clone(), toml(file)));
        documents.chain(self.tables.iter().map(|(name, rows)| (name.clone(), csv(rows)))).collect()
    }
}

/// What keeps the paths that were typed for `plan` out of what is written.
pub fn redaction(plan: &Plan) -> Redaction {
    PlayedFiles::of(&plan.invocation, Sheets::AsNamed).redaction
}

/// Its rulebook, in which only the rule set says what a value is `about`.
pub fn played_book(plan: &Plan) -> Result<Rulebook, Error> {
    let (plain, book) = (&plan.rules.base, plan.rules.with(&plan.settings)?);
    let mut played = book.clone();
    for (path, entry) in book.entries().filter(|(_, entry)| entry.about.is_some()) {
        let about =
            plain.find(path).filter(|_| book.game.is_none()).and_then(|own| own.1.about.clone());
        played.insert(path, Entry { about, ..entry.clone() });
    }
    Ok(played)
}

fn is(member: &Member, key: &str) -> bool {
    member.key.eq_ignore_ascii_case(key)
}

fn has_key(file: &Item, key: &str) -> bool {
    file.table().is_ok_and(|all| all.iter().any(|member| is(member, key)))
}

fn members(item: &mut Item) -> Option<&mut Vec<Member>> {
    if let Value::Table(members) = &mut item.value { Some(members) } else { None }
}

/// Renames the files that it names. House rules also lose what their values are `about`.
fn clean(item: &mut Item, is_rules: bool, rename: &mut impl FnMut(&str) -> String) {
    match &mut item.value {
        Value::Text(text) => *text = rename(text),
        Value::List(items) => items.iter_mut().for_each(|own| clean(own, is_rules, rename)),
        Value::Table(members) => {
            members.retain(|m| !(is_rules && is(m, "about") && m.item.table().is_err()));
            for member in members {
                // `[labels]` has swept values as its keys, alone or joined.
                member.key =
                    member.key.split(", ").map(&mut *rename).collect::<Vec<_>>().join(", ");
                clean(&mut member.item, is_rules, rename);
            }
        }
        _ => {}
    }
}

fn change(typed: &str, names: &mut PublicNames) -> String {
    let Ok((path, Setting { item, offset, .. })) = Setting::argument(typed) else {
        return typed.into();
    };
    let is_offset = offset.is_some();
    let Some(mut value) = item.or(offset) else { return typed.into() };
    let before = value.to_string();
    clean(&mut value, false, &mut |typed| names.on_command_line(typed));
    match &value.value {
        Value::Text(_) if value.to_string() == before => typed.into(),
        Value::Text(name) => format!("{path}={name}"),
        _ if is_offset => format!("{path}={{ add = {} }}", text::inline(&value)),
        _ => format!("{path}={}", text::inline(&value)),
    }
}
