//! What is asked of any game in files, with a table or without.

use std::sync::Arc;

use engine::input::{Fault, Parsed, PathInfo, slug, unknown};
use language::{Kind, Procedures, Program};

use crate::army::{LowestCommand, Side};
use crate::mechanics::Procedure;
use crate::rulebook::{Entry, Field, Rulebook};
use crate::{Pricing, RuleSet};

/// What every experiment has.
pub const EXPERIMENT_KEYS: [&str; 16] = [
    "title",
    "rules",
    "kind",
    "procedure",
    "seed",
    "trials",
    "precision",
    "method",
    "max_turns",
    "timeout_winner",
    "rulebook",
    "red",
    "blue",
    "own",
    "enemy",
    "turn",
];

/// It lasts as long as the program, as the words of the built-in rule sets do.
pub fn lasting(text: &str) -> &'static str {
    text.to_owned().leak()
}

/// A game with nothing but its name.
pub fn blank_rule_set(book: &Rulebook) -> RuleSet {
    let title = book.game.as_deref().unwrap_or_default();
    RuleSet {
        name: lasting(&slug(title)),
        title: lasting(title),
        credit: "",
        rulebook: "",
        has_table: false,
        own_book: Some(Box::leak(Box::new(book.clone()))),
        procedures_text: "",
        signatures: &[],
        paths: &[],
        unit_paths: &[],
        engagement_unit_paths: &[],
        side_paths: &[],
        officer_paths: &[],
        lowest_command: LowestCommand::BRIGADE,
        pricing: Pricing {
            qualities: &[],
            extras: &[],
            grade: PathInfo::new("", ""),
            grades_all: false,
            better: &[],
        },
        procedures: &[],
        compile: |book| Err(Fault::new(format!("`{}` has no rules", book.name))),
    }
}

/// What `roll` needs to know of a procedure, if it can be rolled.
pub fn rolled(book: &Rulebook, name: &str, program: &Program) -> Option<Procedure> {
    let words = match &program.result()?.1 {
        Kind::Whole => Vec::new(),
        Kind::Truth => vec!["no", "yes"],
        Kind::Words(words) => words.iter().map(|word| lasting(word)).collect(),
        Kind::Fraction => return None,
    };
    let has_result = book.procedures.get(name).is_some_and(|own| own.has_result);
    let about =
        if has_result { "the result of red's" } else { "the stands that blue loses to red's" };
    let about = lasting(&format!("{about} {}", name.replace('-', " ")));
    Some(Procedure {
        uses: &Side::BOTH,
        ..Procedure::new(lasting(name), about, &[], &[], words.leak())
    })
}

/// Returns each troop type with its tags. Besides its fields, a type may have these `more` keys.
pub fn check_types(
    book: &Rulebook,
    fields: &[Field],
    more: &[&str],
) -> Parsed<Vec<(String, Vec<String>)>> {
    if let Some(mark) = book.find("marks.stands") {
        return Err(mark.1.item.fault("`stands` is not a mark").help("put it under [fields]"));
    }
    let mut keys: Vec<&str> = fields.iter().map(|own| &*own.name).collect();
    keys.extend(["stands", "like", "tags"].iter().chain(more));
    let has_keys =
        |path: &str| path.starts_with("types") || keys.contains(&"weapon") && !more.is_empty();
    for (path, entry) in book.entries() {
        match path.splitn(3, '.').collect::<Vec<_>>()[..] {
            ["types", id, _] if id != slug(id) => {
                let fault = entry.item.fault(format!("`{id}` cannot be used in a path"));
                return Err(fault.help(format!("call it `{}`", slug(id))));
            }
            ["types" | "weapons", _, key] if !keys.contains(&key) && has_keys(path) => {
                let fault = unknown("field", key, &keys).at(&entry.item.place);
                return Err(fault.also("give each field a default under [fields]".into()));
            }
            ["types", _] => return Err(entry.item.expected("a table of this type's fields")),
            _ => {}
        }
    }
    let with_tags = |id: &str| Ok((id.to_owned(), book.section("types").section(id).tags()?));
    book.members("types").into_iter().map(with_tags).collect()
}

/// Refuses a procedure that neither `start` nor any of these `roots` comes to.
pub fn uncalled<'a>(procedures: &Procedures, roots: impl Iterator<Item = &'a str>) -> Parsed<()> {
    let used: Vec<_> = roots.chain(["start"]).flat_map(|name| procedures.used_by(name)).collect();
    match procedures.iter().find(|own| !used.iter().any(|used| Arc::ptr_eq(used, own))) {
        Some(idle) => Err((idle.name.fault(format!("nothing calls `{}`", idle.name.text)))
            .help("call it; or to `roll` it, use fields in place of its brackets")),
        None => Ok(()),
    }
}

/// The values and fields that no program names, but for those that Sandtable reads for itself.
pub fn idle_values(
    book: &Rulebook,
    programs: &[&Program],
    (is_read, fields): (impl Fn(&str) -> bool, &[&str]),
) -> Vec<Fault> {
    let is_asked = |path: &str| {
        let name = path.strip_prefix("situation.");
        let terms = book.entries().flat_map(|(_, entry)| entry.when.iter().chain(&entry.per));
        name.is_some_and(|name| {
            book.procedures.iter().any(|own| own.mentions.iter().any(|own| own == name))
                || terms.map(ToString::to_string).any(|term| term.contains(name))
        })
    };
    let is_named = |path: &str| programs.iter().any(|own| own.names().any(|name| name == path));
    let is_idle = |path: &str| {
        !(is_named(path)
            || is_asked(path)
            || is_read(path)
            || Field::is_path(path)
            || path.starts_with("types."))
    };
    let doubt = |(path, entry): (&str, &Entry)| {
        let name = path.split_inclusive(".modifiers").next().unwrap_or(path);
        let help =
            format!("write `{}` in one, or delete this", name.trim_start_matches("situation."));
        entry.item.fault(format!("no procedure uses `{path}`")).help(help)
    };
    book.entries().filter(|own| is_idle(own.0)).map(doubt).chain(book.idle_fields(fields)).collect()
}
