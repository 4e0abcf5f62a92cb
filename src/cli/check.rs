//! `sandtable check`.

use std::path::Path;
use std::time::Duration;

use engine::input::{Diagnostics, Error, Fault, InputFiles, Parsed, Word, plural};
use studies::experiment::{Effort, FileKind, HouseRules, Kind, Method, PriceList, check_list};
use studies::findings::caption;
use studies::run::CheckedExperiment;
use wargame::army::{NO_LIST, Rank, Side, is_table};
use wargame::mechanics::read_sheet;
use wargame::rulebook::{Origin, Rulebook};

use super::arguments::{borrowed, named_rules};
use super::flags::Check;
use super::table::table;
use super::terminal;
use crate::games::GAMES;

pub(super) fn check(flags: &Check) -> Result<String, Error> {
    flags.threads.start()?;
    if flags.laws {
        return laws(&flags.file.to_string_lossy());
    }
    if flags.file.is_dir() {
        return game(&flags.file);
    }
    if is_table(&flags.file) {
        return army_list(flags);
    }
    let file = InputFiles::default().toml(&flags.file, "file")?;
    match FileKind::of(&file) {
        Some(FileKind::HouseRules) => house_rules(&flags.file),
        Some(FileKind::Game) => game(&flags.file),
        Some(FileKind::List) => army_list(flags),
        Some(FileKind::Points) => points(&flags.file),
        Some(FileKind::Experiment) | None => experiment(flags),
    }
}

fn experiment(flags: &Check) -> Result<String, Error> {
    let experiment = CheckedExperiment::load(GAMES.loader(), &flags.file, &borrowed(&flags.set))?;
    let plan = &experiment.plan;
    terminal::warn(&plan.warnings);
    let effort = match (plan.sampling.effort, plan.sampling.method) {
        _ if plan.kind == Kind::Roll => String::new(),
        (_, Method::Exact) => ", solved exactly".into(),
        (Effort::Trials(trials), _) => format!(" of {}", plural(trials, "trial")),
        (Effort::Precision(precision), _) => format!(", each to within {precision}"),
    };
    let study = plan.question.as_ref().and_then(|table| table.get("kind"));
    let effort = study.map_or(effort, |kind| format!(", with a study of the kind `{kind}`"));
    let seconds = experiment.estimate_seconds()?;
    let time = match seconds {
        ..1.0 => "under a second".into(),
        _ => format!(
            "about {}",
            indicatif::HumanDuration(Duration::from_secs_f64(seconds.min(1e12)))
        ),
    };
    Ok(format!(
        "{} has no faults.\n{}, {}: {}{effort}; {time} on {}.\n{}{}",
        flags.file.display(),
        plan.rules.title(),
        plan.kind,
        plural(plan.sweep.cells() as u64, "cell"),
        plural(rayon::current_num_threads() as u64, "thread"),
        caption::assumptions(plan),
        dropped(&plan.rules.with(&plan.settings)?)?,
    ))
}

fn laws(name: &str) -> Result<String, Error> {
    let rules = named_rules(name)?;
    let verdicts = studies::laws::check(GAMES, name, &rules)?;
    let row = |own: &studies::laws::Verdict| vec![own.law.into(), own.evidence.clone()];
    let rows = table(&verdicts.iter().map(row).collect::<Vec<_>>(), 2);
    let broken = verdicts.iter().filter(|own| !own.holds);
    let broken: Vec<String> = broken.map(|own| format!("{}: {}", own.law, own.evidence)).collect();
    let excuse = "the rules may mean it, as when red always goes first";
    if broken.is_empty() {
        return Ok(format!("{} keeps the laws.\n{rows}", rules.title()));
    }
    Err(Fault::new(format!("{} breaks {}", rules.title(), plural(broken.len() as u64, "law")))
        .help(format!("{}\n{excuse}", broken.join("\n")))
        .into())
}

fn points(path: &Path) -> Result<String, Error> {
    let points_values = PriceList::load(path, GAMES)?.points_values;
    let (priced, title) = (
        plural(points_values.kinds().count() as u64, "troop type"),
        points_values.catalogue.set.title,
    );
    Ok(format!("{} has no faults.\nIt prices {priced} for {title}.", path.display()))
}

/// Each roll and the fight are tried too, between units with the defaults.
fn game(path: &Path) -> Result<String, Error> {
    let name = path.to_string_lossy();
    let (rules, named) = (named_rules(&name)?, format!("rules={name}"));
    let rolls = rules
        .set
        .procedures
        .iter()
        .map(|own| (vec!["kind=roll".into(), format!("procedure={}", own.name)], own.uses));
    let has_turn = rules.book.procedures.get("turn").is_some();
    let first = rules.book.members("types").first().copied().filter(|_| rules.set.has_table);
    let mut diagnostics = Diagnostics::default();
    for (mut changes, sides) in rolls.chain(has_turn.then(|| (Vec::new(), &Side::BOTH[..]))) {
        // A table game's rolls would warn only of the units that are made up here to try them.
        let is_heard = changes.is_empty() || first.is_none();
        changes.push(named.clone());
        changes.extend(sides.iter().filter_map(|side| Some(format!("{side}.type={}", first?))));
        let tried = CheckedExperiment::of_arguments(GAMES, &borrowed(&changes))?;
        let warnings = tried.plan.warnings.iter().filter(|_| is_heard);
        warnings.cloned().for_each(|warning| diagnostics.warn(warning));
    }
    if let Some(id) = first {
        let armies = ["red", "blue"].map(|side| format!("{side}.units=[{{type=\"{id}\"}}]"));
        CheckedExperiment::of_arguments(GAMES, &[&named, &armies[0], &armies[1]])?;
    }
    terminal::warn(&diagnostics.warnings);
    let names: Vec<&str> = rules.set.procedures.iter().map(|own| own.name).collect();
    let rolls = if names.is_empty() { "nothing".into() } else { names.join(", ") };
    let turn = if rules.set.has_table {
        "It has a table, and so engagements and battles"
    } else if has_turn {
        "It has a turn, so `odds` can fight it"
    } else {
        "It has no turn, and so no fights"
    };
    Ok(format!("{name} has no faults.\n{}. To `roll`: {rolls}. {turn}.", rules.title()))
}

fn house_rules(path: &Path) -> Result<String, Error> {
    let rules = named_rules(&path.to_string_lossy())?;
    if rules.book.game.is_some() {
        return game(path);
    }
    (rules.set.compile)(&rules.book)?;
    let procedures = rules.book.own_procedures();
    let names: Vec<&str> = procedures.iter().map(|own| &*own.name.text).collect();
    let procedures = if names.is_empty() {
        String::new()
    } else {
        format!(" Your procedures: {}.", names.join(", "))
    };
    terminal::warn(&rules.doubts());
    let own = rules.book.entries().filter(|(_, entry)| entry.source == Origin::User).count();
    Ok(format!(
        "{} has no faults.\n{}, with {} of your own.{procedures}{}",
        path.display(),
        rules.set.title,
        plural(own as u64, "value"),
        dropped(&rules.book)?,
    ))
}

/// A line for each procedure in which `replace = true` has dropped modifiers.
fn dropped(book: &Rulebook) -> Parsed<String> {
    let paths = book.dropped_modifiers()?;
    let paths: Vec<_> = paths.iter().filter_map(|path| path.split_once(".modifiers.")).collect();
    let line = |same: &[(&str, &str)]| {
        let names: Vec<&str> = same.iter().map(|own| own.1).collect();
        let count = plural(names.len() as u64, "assumed modifier");
        format!("\nIn `{}`, `replace = true` drops {count}: {}.", same[0].0, names.join(", "))
    };
    Ok(paths.chunk_by(|a, b| a.0 == b.0).map(line).collect())
}

/// A chart's cells mean nothing without the house rules that say what they are for.
fn refuse_chart(path: &Path) -> Parsed<()> {
    if InputFiles::default()
        .text(path, "chart")
        .and_then(|source| read_sheet(&source, false))
        .is_err()
    {
        return Ok(());
    }
    let name = path.file_name().unwrap_or_default().display();
    Err(Fault::new(format!("`{}` looks like a look-up chart, not an army list", path.display()))
        .help(format!(
            "check the house rules that have table = \"{name}\"; an army list needs a `type` \
             column"
        )))
}

/// A list does not say what rules it is for, so each is tried, and the best fit reported.
fn army_list(flags: &Check) -> Result<String, Error> {
    let candidates = match &flags.rules {
        Some(name) => vec![named_rules(name)?],
        None => {
            ::rules::rule_sets().iter().map(|set| HouseRules::plain(set)).collect::<Parsed<_>>()?
        }
    };
    let tries = candidates.iter().map(|rules| {
        let mut diagnostics = Diagnostics::default();
        (check_list(&flags.file, rules, &mut diagnostics), rules.title(), diagnostics)
    });
    let best = tries.min_by_key(|(roster, _, diagnostics)| {
        let strangers = diagnostics
            .errors
            .iter()
            .filter(|fault| fault.message.starts_with("unknown troop type"))
            .count();
        (strangers, roster.is_none(), diagnostics.errors.len() + diagnostics.warnings.len())
    });
    let (roster, title, mut diagnostics) = best.unwrap_or_default();
    if diagnostics.errors.iter().any(|fault| fault.message == NO_LIST) {
        refuse_chart(&flags.file)?;
    }
    let roster = diagnostics.finish(roster)?;
    terminal::warn(&diagnostics.warnings);
    let given = |fields: &engine::input::Settings| {
        let own = fields.iter().filter(|(key, _)| {
            !["type", "name", "count"].contains(key) && !Rank::WORDS.contains(key)
        });
        let mut own: Vec<String> = own
            .filter_map(|(key, setting)| Some(format!("{key} {}", setting.item.as_ref()?)))
            .collect();
        own.sort();
        own.join(", ")
    };
    let mut rows = Vec::new();
    for (index, command) in roster.commands.iter().enumerate() {
        let above = command
            .parent
            .filter(|&parent| parent > 0)
            .map_or(String::new(), |parent| format!(" of {}", roster.commands[parent].name));
        rows.push(vec![
            command.name.clone(),
            format!("{}{above}", command.rank),
            given(&command.officer),
        ]);
        let units = roster.units.iter().filter(|unit| unit.command == index);
        rows.extend(units.map(|unit| {
            vec![format!("  {}", unit.name), unit.kind.clone(), given(&unit.row.fields)]
        }));
    }
    Ok(format!(
        "The list has no faults under {title}. It has {}:\n\n{}",
        plural(roster.units.len() as u64, "unit"),
        table(&rows, 3)
    ))
}
