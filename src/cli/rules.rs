//! `sandtable rules`.

use engine::input::{Error, Item, PathInfo, Word, plural};
use studies::experiment::{HouseRules, Kind, listed_paths};
use wargame::Rules;
use wargame::rulebook::{Entry, Origin, Rulebook};

use super::arguments::{named_rules, typed};
use super::flags::{self};
use super::table::table;

pub(super) fn rules(flags: &flags::Rules) -> Result<String, Error> {
    let Some(name) = &flags.rules else {
        let mut text = String::new();
        for set in ::rules::rule_sets() {
            text += &format!(
                "{}\n  {} ({}).\n  {}\n\n",
                set.name,
                set.title,
                set.credit,
                census(&HouseRules::plain(set)?.book)
            );
        }
        return Ok(text + "`sandtable rules NAME` shows each value and where it comes from.");
    };
    let rules = named_rules(name)?;
    let compiled = (rules.set.compile)(&rules.book)?;
    if flags.export {
        return Ok(rules.book.export(rules.set.name));
    }
    if flags.procedures {
        return Ok(Vec::from_iter(rules.procedures_explained().map(|own| own.1)).join("\n"));
    }
    if flags.paths {
        return Ok(paths(&rules, &*compiled));
    }
    let under = flags.path.as_deref().map(|path| path.trim_start_matches("rulebook."));
    let book = rules.book.without(|path| compiled.is_replaced(path) && under != Some(path));
    let rules = HouseRules { book, ..rules };
    let is_under = |path: &str| {
        under.is_none_or(|under| {
            path.strip_prefix(under).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    };
    let mut entries: Vec<(&str, &Entry)> =
        rules.book.entries().filter(|(path, _)| is_under(path)).collect();
    if let Some(path) = under.filter(|_| entries.is_empty()) {
        entries.push((path, rules.book.require(path, &typed(path).place)?));
    }
    let asked = [(flags.assumed, Origin::Assumed), (flags.readings, Origin::Reading)];
    if flags.assumed || flags.readings {
        entries.retain(|(_, entry)| asked.contains(&(true, entry.source)));
    }
    let sections = entries.chunk_by(|a, b| a.0.split('.').next() == b.0.split('.').next());
    let tables = sections.map(|section| {
        table(&section.iter().map(|(path, entry)| row(path, entry)).collect::<Vec<_>>(), 4)
    });
    Ok(format!(
        "{}. {}\nprinted: the authors'. reading: our choice where the text is unclear. assumed: \
         our guess. user: yours.\n\n{}",
        rules.title(),
        census(&rules.book),
        tables.collect::<Vec<_>>().join("\n"),
    ))
}

fn census(book: &Rulebook) -> String {
    let counts = Origin::ALL.iter().map(|&origin| {
        (book.entries().filter(|(_, entry)| entry.source == origin).count(), origin)
    });
    let parts: Vec<String> = counts
        .filter(|(count, _)| *count > 0)
        .map(|(count, origin)| format!("{count} {origin}"))
        .collect();
    format!("{}: {}.", plural(book.entries().count() as u64, "value"), parts.join(", "))
}

/// A long value goes last, so as not to push the other columns apart.
fn row(path: &str, entry: &Entry) -> Vec<String> {
    let value = entry.item.to_string();
    let range = entry.plausible().map(|range| format!("plausibly {range}"));
    let said = |word: &str, item: &Option<Item>| item.as_ref().map(|item| format!("{word}{item}"));
    let (short, long) = if value.len() > 16 { ("…".into(), Some(value)) } else { (value, None) };
    let notes = [
        long,
        said("per ", &entry.per),
        said("when ", &entry.when),
        said("", &entry.about),
        range,
        said("see ", &entry.cite),
    ];
    vec![
        path.into(),
        short,
        entry.source.to_string(),
        notes.into_iter().flatten().collect::<Vec<_>>().join("; "),
    ]
}

fn paths(rules: &HouseRules, compiled: &dyn Rules) -> String {
    let set = rules.set;
    let row = |prefix: &str, path: &PathInfo| {
        let words = if path.words.is_empty() {
            String::new()
        } else {
            format!("{}: ", path.words.join(" | "))
        };
        vec![
            format!("{prefix}.{}", path.name).trim_start_matches('.').to_owned(),
            format!("{words}{}", path.description()),
        ]
    };
    let family_rows = |kind| {
        let families = listed_paths(set, kind, None);
        table(
            &families
                .iter()
                .flat_map(|family| family.paths.iter().map(|path| row(family.prefixes[0], path)))
                .collect::<Vec<_>>(),
            2,
        )
    };
    let wrapped = |text: String| {
        textwrap::fill(
            &text,
            textwrap::Options::new(100)
                .initial_indent("  ")
                .subsequent_indent("  ")
                .word_splitter(textwrap::WordSplitter::NoHyphenation),
        )
    };
    let supports =
        if set.has_table { ", and so do the supports red2, red3, blue2 and blue3" } else { "" };
    let mut text = format!(
        "In an engagement. What red has, blue has too{supports}.\n{}",
        family_rows(Kind::Engagement)
    );
    if set.has_table {
        text += "\nIn a battle. UNITS is `all`, an arm, a type, a brigade or a name. OFFICERS is \
                 `officers`, `commander` or a command's name.\n";
        text += &family_rows(Kind::Battle);
    }
    for procedure in set.procedures {
        let units: Vec<String> = procedure.uses.iter().map(|side| format!("{side}.*")).collect();
        let rows =
            (!units.is_empty()).then(|| vec![units.join(", "), "as in an engagement".into()]);
        let rows: Vec<_> =
            rows.into_iter().chain(procedure.paths.iter().map(|path| row("", path))).collect();
        text += &format!(
            "\nIn the roll `{}`: {}.\n{}",
            procedure.name,
            procedure.about,
            table(&rows, 2)
        );
    }
    for (heading, names) in [
        ("Troop types", compiled.troop_types().ids.join(", ")),
        ("Weapons", rules.book.members("weapons").join(", ")),
        ("What may follow `own.` and `enemy.`", compiled.unit_names().join(", ")),
        (
            "Tags, for `own is …` and `enemy is …` in a modifier's `when`",
            compiled.tags().join(", "),
        ),
    ] {
        text +=
            &if names.is_empty() { names } else { format!("\n{heading}:\n{}\n", wrapped(names)) };
    }
    for words in set.vocabularies() {
        let phrases =
            words.phrases().into_iter().filter(|(phrase, ..)| !phrase.starts_with("enemy.")).map(
                |(phrase, fact, _)| match fact.values {
                    [] => phrase,
                    values => format!("{phrase} is {}", values.join("|")),
                },
            );
        let counts = words.counts.iter().map(|count| format!("per = \"{count}\""));
        text += &format!(
            "\nWords for {}.modifiers (`enemy.` has all that `own.` has):\n{}\n",
            words.section,
            wrapped(phrases.chain(counts).collect::<Vec<_>>().join(", "))
        );
    }
    text + "\nIn the rulebook:\n"
        + &rules.book.entries().map(|(path, _)| format!("  rulebook.{path}\n")).collect::<String>()
}
