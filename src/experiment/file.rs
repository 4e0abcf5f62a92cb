//! The top level of an experiment file, with the command line laid over it.

use std::path::{Path, PathBuf};

use super::{
    Armies, ChartSpec, Compiler, HouseRules, Kind, Method, Plan, Sampling, Sweep, labels, paths,
};
use crate::input::{
    Fault, Findings, Item, Member, Parsed, Setting, Settings, Value, check_format, title_case,
};
use crate::mechanics::Procedure;
use crate::rules::RULE_SETS;

/// Tables that are not paths.
pub(super) const SECTIONS: [&str; 5] = ["format", "sweep", "variants", "chart", "labels"];
/// Keys that hold for the whole experiment.
pub(super) const HEADINGS: [&str; 4] = ["title", "rules", "kind", "procedure"];

/// A file named in a file is relative to that file, and one on the command line to the working folder.
pub(super) fn locate(name: &Item, folder: &Path) -> Parsed<PathBuf> {
    let text = name.text()?;
    // A list written on Windows should still open elsewhere.
    let path = PathBuf::from(if cfg!(windows) { text } else { text.replace('\\', "/") });
    let typed_here = name.place.source.name == "command line" && path.exists();
    Ok(if typed_here { path } else { folder.join(path) })
}

pub(super) fn read(
    file: &Item,
    folder: &Path,
    name: &str,
    changes: &[&str],
    findings: &mut Findings,
) -> Option<Plan> {
    findings.take(check_format(file))?;
    let (mut settings, pinned) = findings.take(merged(file, changes))?;
    let mut headings = Settings::default();
    for key in HEADINGS.into_iter().chain(Sampling::KEYS) {
        settings.remove(key).into_iter().for_each(|setting| headings.set(key, setting));
    }
    let rules = findings.take(rules(file, &headings, folder));
    let kind = findings.take(kind(&headings, &settings));
    let mut sweep = Sweep::read(file, findings);
    let sampling = findings
        .take(Sampling::read(&headings, if kind == Some(Kind::Battle) { 2_000 } else { 100_000 }));
    let title = findings.take(headings.text("title"));
    let (rules, kind) = (rules?, kind?);
    let procedure = findings.take(procedure(&headings, &rules, kind))?;

    for (path, setting) in settings.iter().chain(sweep.settings()) {
        findings.take(paths::check(path, setting, &rules, kind, procedure));
    }
    let unpinned = sweep.clone();
    sweep.pin(&pinned);
    findings.take(labels::apply(file, &mut sweep, &unpinned, &rules));
    let charts = ChartSpec::read_all(file, &sweep, &unpinned, kind, findings);
    let armies = Armies::read(kind, &settings, &sweep, &rules, folder, findings);
    let sampling = sampling?;
    if kind == Kind::Battle && sampling.method == Method::Exact {
        let fault = Fault::new("a battle has far too many states to be solved exactly")
            .help("use `sample` or `auto`");
        findings.error(headings.blame("method", fault));
    }
    Some(Plan {
        title: title?.unwrap_or_else(|| title_case(name)),
        compiler: Compiler::new(&sweep),
        assumed: Vec::new(),
        warnings: Vec::new(),
        rules,
        kind,
        procedure,
        sampling,
        settings,
        sweep,
        charts,
        armies,
    })
}

/// The file's paths and then the command line's; and the command line's alone.
fn merged(file: &Item, changes: &[&str]) -> Parsed<(Settings, Settings)> {
    let members: Vec<Member> =
        file.table()?.iter().filter(|m| !SECTIONS.contains(&m.key.as_str())).cloned().collect();
    let mut leaves = file.with(Value::Table(members)).leaves(&|item| item.get("add").is_some());
    // Within the file the particular beats the general, whichever is written first.
    leaves.sort_by_key(|leaf| !leaf.key.contains(".all.") && !leaf.key.contains(".officers."));
    let (mut settings, mut typed) = (Settings::of_members(leaves)?, Settings::default());
    for change in changes {
        let (path, setting) = Setting::argument(change)?;
        for [given, replaced] in [["trials", "precision"], ["precision", "trials"]] {
            if path == given {
                settings.remove(replaced);
            }
        }
        settings.set(&path, setting.clone());
        typed.set(&path, setting);
    }
    Ok((settings, typed))
}

fn rules(file: &Item, headings: &Settings, folder: &Path) -> Parsed<HouseRules> {
    let Some(name) = headings.item("rules")? else {
        let slip =
            file.table()?.iter().find(|m| crate::input::nearest(&m.key, ["rules"]).is_some());
        return Err(match (slip, file.get("extends")) {
            (Some(slip), _) => {
                crate::input::unknown("key", &slip.key, ["rules"]).at(&slip.key_place)
            }
            (_, Some(extends)) => extends
                .fault("this is a house-rules file, not an experiment")
                .help("name it as an experiment's `rules`"),
            _ => Fault::new("this experiment names no `rules`")
                .at(&file.place)
                .help(format!("add a line at the top such as: rules = \"{}\"", RULE_SETS[0].name)),
        });
    };
    HouseRules::load(name, folder)
}

/// Without a `kind`, the other keys show which is meant.
fn kind(headings: &Settings, settings: &Settings) -> Parsed<Kind> {
    let has_army = ["red.army", "red.units", "blue.army", "blue.units"]
        .iter()
        .any(|path| settings.get(path).is_some());
    Ok(headings.word("kind")?.unwrap_or(match headings.get("procedure") {
        Some(_) => Kind::Roll,
        None if has_army => Kind::Battle,
        None => Kind::Engagement,
    }))
}

fn procedure(
    headings: &Settings,
    rules: &HouseRules,
    kind: Kind,
) -> Parsed<Option<&'static Procedure>> {
    let names: Vec<&str> = rules.set.procedures.iter().map(|procedure| procedure.name).collect();
    match (headings.item("procedure")?, kind) {
        (Some(name), Kind::Roll) => {
            Ok(Some(&rules.set.procedures[name.one_of("procedure", &names)?]))
        }
        (Some(name), _) => {
            Err(name.fault("only a `roll` has a `procedure`").help("write kind = \"roll\""))
        }
        (None, Kind::Roll) => {
            let fault = Fault::new("a `roll` needs a `procedure`")
                .help(format!("choose from: {}", names.join(", ")));
            Err(headings.blame("kind", fault))
        }
        (None, _) => Ok(None),
    }
}
