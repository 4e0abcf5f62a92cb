//! The top level of an experiment file, with the command line laid over it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::studies::{Reader, amend};
use super::{
    Armies, ChartSpec, Compiler, HouseRules, Kind, Labels, Method, Plan, Sampling, Study, Sweep,
    paths,
};
use crate::input::{
    Fault, Findings, Item, Member, Parsed, Setting, Settings, Value, check_format, title_case,
};
use crate::mechanics::Procedure;
use crate::rules::RULE_SETS;

/// Tables that are not paths.
pub(super) const SECTIONS: [&str; 7] =
    ["format", "study", "sweep", "variants", "chart", "labels", "look"];
/// Keys that hold for the whole experiment.
pub(super) const HEADINGS: [&str; 4] = ["title", "rules", "kind", "procedure"];

const MOST_CHARTS: usize = 200;

pub(super) fn is_heading(key: &str) -> bool {
    key != "kind" && (HEADINGS.contains(&key) || Sampling::KEYS.contains(&key))
}

/// A file named in a file is relative to that file, and one on the command line to the working folder.
pub(crate) fn locate(name: &Item, folder: &Path) -> Parsed<PathBuf> {
    let text = name.text()?;
    // A list written on Windows should still open elsewhere.
    let path = PathBuf::from(if cfg!(windows) { text } else { text.replace('\\', "/") });
    let typed_here = name.place.source.name == "command line" && crate::input::is_file(&path);
    Ok(if typed_here { path } else { folder.join(path) })
}

/// A file that a study takes fights from, less any study of its own.
pub(super) fn read_fight(file: &Item, path: &Path, findings: &mut Findings) -> Option<Plan> {
    let members = findings.take(file.table())?.iter().filter(|member| member.key != "study");
    let (file, name) = (file.with(Value::Table(members.cloned().collect())), path.file_stem()?);
    read(&file, path.parent()?, &name.to_string_lossy(), &[], findings)
}

pub(super) fn read(
    file: &Item,
    folder: &Path,
    name: &str,
    changes: &[&str],
    findings: &mut Findings,
) -> Option<Plan> {
    findings.take(check_format(file).and_then(|()| count_charts(file)))?;
    let (mut settings, pinned) = findings.take(merged(file, changes))?;
    let mut headings = Settings::default();
    for key in HEADINGS.into_iter().chain(Sampling::KEYS) {
        settings.remove(key).into_iter().for_each(|setting| headings.set(key, setting));
    }
    let question = findings.take(question(file, &mut settings))?;
    let mut sweep = Sweep::read(file, findings);
    let title = findings.take(headings.text("title"));
    let rules = Arc::new(findings.take(rules(file, &headings, folder))?);
    let study = question.as_ref().map(|table| {
        Study::read(table, &mut Reader { rules: &rules, folder, findings: &mut *findings })
    });
    let study = findings.take(study.transpose())?;
    let others = study.as_ref().map(Study::others).unwrap_or_default();
    let prices = matches!(study, Some(Study::Points(_))).then_some(Kind::Battle);
    let kinds: Vec<Kind> = others.iter().map(|fight| fight.kind).chain(prices).collect();
    let kind = findings.take(kind(&headings, &settings, &kinds))?;
    let procedure = findings.take(procedure(&headings, &rules, kind))?;
    let slowest = if kinds.contains(&Kind::Battle) { Kind::Battle } else { kind };
    let usual = study.as_ref().and_then(|study| study.usual_trials(slowest));
    let usual = usual.unwrap_or(if slowest == Kind::Battle { 2_000 } else { 100_000 });
    let sampling = findings.take(Sampling::read(&headings, usual));

    for (path, setting) in settings.iter().chain(sweep.settings()) {
        findings.take(paths::check(path, &setting.key_place, &rules, kind, procedure));
        if findings.is_full() {
            return None;
        }
    }
    rules.doubts().into_iter().for_each(|doubt| findings.warn(doubt));
    let unpinned = sweep.clone();
    sweep.pin(&pinned);
    let labels = findings.take(Labels::read(file, &unpinned, &rules)).unwrap_or_default();
    labels.apply(&mut sweep);
    let charts = ChartSpec::read_all(file, &sweep, &unpinned, kind, findings);
    let look = file.get("look").and_then(|table| findings.take(super::Style::of_look(table)));
    let swept = sweep.axes.iter().flat_map(|axis| &axis.points).flat_map(|p| p.change.iter());
    let lists = settings.iter().chain(swept).filter(|_| kind == Kind::Battle);
    let armies = Armies::read(lists, &rules, folder, findings);
    let sampling = sampling?;
    if slowest == Kind::Battle && sampling.method == Method::Exact {
        let fault = Fault::new("a battle has far too many states to be solved exactly")
            .help("use `sample` or `auto`");
        findings.error(headings.blame("method", fault));
    }
    Some(Plan {
        title: title?.unwrap_or_else(|| title_case(name)),
        compiler: Compiler::new(&sweep),
        assumed: Vec::new(),
        readings: Vec::new(),
        warnings: Vec::new(),
        rules,
        kind,
        procedure,
        sampling,
        settings,
        sweep,
        study,
        question,
        labels,
        charts,
        look: look.unwrap_or_default(),
        recipe: Default::default(),
        armies,
    })
}

fn count_charts(file: &Item) -> Parsed<()> {
    match file.get("chart").and_then(|charts| charts.list().get(MOST_CHARTS)) {
        Some(chart) => Err(chart.fault(format!("there are more than {MOST_CHARTS} charts"))),
        None => Ok(()),
    }
}

/// The `[study]` table, with any `study.` paths from the command line moved into it.
fn question(file: &Item, settings: &mut Settings) -> Parsed<Option<Item>> {
    let mut table = file.get("study").cloned();
    for (path, setting) in settings.under("study").iter() {
        let empty = || Item { value: Value::Table(Vec::new()), place: setting.key_place.clone() };
        amend(table.get_or_insert_with(empty), path, setting)?;
        settings.remove(&format!("study.{path}"));
    }
    Ok(table)
}

/// The file's paths and then the command line's; and the command line's alone.
fn merged(file: &Item, changes: &[&str]) -> Parsed<(Settings, Settings)> {
    let members: Vec<Member> =
        file.table()?.iter().filter(|m| !SECTIONS.contains(&m.key.as_str())).cloned().collect();
    let mut settings = Settings::of_table(&file.with(Value::Table(members)))?;
    let mut typed = Settings::default();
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

/// Without a `kind`, the other keys show which is meant, or else the fights of its study.
fn kind(headings: &Settings, settings: &Settings, borrowed: &[Kind]) -> Parsed<Kind> {
    let has_army =
        ["red.army", "red.units", "red.budget", "blue.army", "blue.units", "blue.budget"]
            .iter()
            .any(|path| settings.get(path).is_some());
    Ok(headings.word("kind")?.unwrap_or(match headings.get("procedure") {
        Some(_) => Kind::Roll,
        None if has_army => Kind::Battle,
        None if borrowed.contains(&Kind::Battle) && settings.get("red.type").is_none() => {
            Kind::Battle
        }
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
