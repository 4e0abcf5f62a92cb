//! The top level of an experiment file, with the command line laid over it.

use std::path::Path;
use std::sync::Arc;

use engine::input::{
    Diagnostics, Fault, Item, Member, Parsed, Setting, Settings, Value, check_format, title_case,
};
use wargame::mechanics::Procedure;

use super::plan::Compiler;
use super::{
    Armies, ChartSpec, HEADINGS, HouseRules, Kind, Labels, Loader, Method, Plan, SECTIONS,
    Sampling, Style, Sweep, paths,
};

const MOST_CHARTS: usize = 200;

/// An experiment read as far as its rules. Its study is read next, and has a say in the rest.
pub struct TopLevel<'a> {
    file: &'a Item,
    folder: &'a Path,
    pub rules: Arc<HouseRules>,
    pub question: Option<Item>,
    headings: Settings,
    settings: Settings,
    /// What was set on the command line.
    pinned: Settings,
    sweep: Sweep,
}

/// What a study asks of its experiment.
#[derive(Default)]
pub struct StudyNeeds {
    pub borrows_fights: bool,
    pub has_battles: bool,
    /// For an engagement and for a battle, if not as many as a sweep has.
    pub usual_trials: Option<[u64; 2]>,
}

/// A file that a study takes fights from, less any study of its own.
pub fn read_fight(
    file: &Item,
    path: &Path,
    loader: &mut Loader,
    diagnostics: &mut Diagnostics,
) -> Option<Plan> {
    let members = diagnostics.take(file.table())?.iter().filter(|member| member.key != "study");
    let (file, name) = (file.with(Value::Table(members.cloned().collect())), path.file_stem()?);
    let top = TopLevel::read(&file, path.parent()?, &[], loader, diagnostics)?;
    top.plan(&name.to_string_lossy(), &StudyNeeds::default(), loader, diagnostics)
}

impl<'a> TopLevel<'a> {
    pub fn read(
        file: &'a Item,
        folder: &'a Path,
        changes: &[&str],
        loader: &mut Loader,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        diagnostics.take(check_format(file).and_then(|()| count_charts(file)))?;
        let (mut settings, pinned) = diagnostics.take(merged(file, changes))?;
        let mut headings = Settings::default();
        for key in HEADINGS.into_iter().chain(Sampling::KEYS) {
            settings.remove(key).into_iter().for_each(|setting| headings.set(key, setting));
        }
        let question = diagnostics.take(question(file, &mut settings))?;
        let sweep = Sweep::read(file, diagnostics);
        let rules = Arc::new(diagnostics.take(rules(file, &headings, folder, loader))?);
        Some(Self { file, folder, rules, question, headings, settings, pinned, sweep })
    }

    /// `name` stands in for a title.
    pub fn plan(
        self,
        name: &str,
        study: &StudyNeeds,
        loader: &mut Loader,
        diagnostics: &mut Diagnostics,
    ) -> Option<Plan> {
        let Self { file, folder, rules, question, headings, settings, pinned, mut sweep } = self;
        let title = diagnostics.take(headings.text("title"));
        let kind = diagnostics.take(kind(&headings, &settings, study.has_battles))?;
        let procedure = diagnostics.take(procedure(&headings, &rules, kind))?;
        let has_battles = study.has_battles || kind == Kind::Battle;
        if has_battles && !rules.set.has_table {
            diagnostics
                .take((rules.set.compile)(&rules.book).and_then(|own| own.common().map(drop)))?;
        }
        let usual = study.usual_trials.unwrap_or([100_000, 2_000])[usize::from(has_battles)];
        let sampling = diagnostics.take(Sampling::read(&headings, usual));

        for (path, setting) in settings.iter().chain(sweep.settings()) {
            diagnostics.take(paths::check(path, &setting.key_place, &rules, kind, procedure));
            if diagnostics.is_full() {
                return None;
            }
        }
        rules.doubts().into_iter().for_each(|doubt| diagnostics.warn(doubt));
        let unpinned = sweep.clone();
        sweep.pin(&pinned);
        let labels = diagnostics.take(Labels::read(file, &unpinned, &rules)).unwrap_or_default();
        labels.apply(&mut sweep);
        let charts = ChartSpec::read_all(file, &sweep, &unpinned, kind, diagnostics);
        let look = file.get("look").and_then(|table| diagnostics.take(Style::of_look(table)));
        let swept = sweep.axes.iter().flat_map(|axis| &axis.points).flat_map(|p| p.change.iter());
        let lists = settings.iter().chain(swept).filter(|_| kind == Kind::Battle);
        let armies = Armies::read(lists, &rules, folder, loader, diagnostics);
        let sampling = sampling?;
        if has_battles && sampling.method == Method::Exact {
            let fault = Fault::new("a battle has far too many states to be solved exactly")
                .help("use `sample` or `auto`");
            diagnostics.error(headings.blame("method", fault));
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
            borrows_fights: study.borrows_fights,
            question,
            labels,
            charts,
            look: look.unwrap_or_default(),
            invocation: Default::default(),
            armies,
        })
    }
}

/// Lays `--set study.KEY=VALUE` over the study's table.
fn amend(table: &mut Item, path: &str, setting: &Setting) -> Parsed<()> {
    let place = table.place.clone();
    let Value::Table(members) = &mut table.value else {
        return Err(Fault::new(format!("this has no `{path}` in it")).at(&place));
    };
    let heading = |m: &Member| path.strip_prefix(&m.key).is_some_and(|rest| rest.starts_with('.'));
    if let Some(member) = members.iter_mut().find(|member| heading(member)) {
        return amend(&mut member.item, &path[member.key.len() + 1..], setting);
    }
    let (key_place, item) = (setting.key_place.clone(), setting.plain()?.clone());
    match members.iter_mut().find(|member| member.key == path) {
        Some(member) => member.item = item,
        None => members.push(Member { key: path.into(), key_place, item }),
    }
    Ok(())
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

fn rules(
    file: &Item,
    headings: &Settings,
    folder: &Path,
    loader: &mut Loader,
) -> Parsed<HouseRules> {
    let Some(name) = headings.item("rules")? else {
        let slip =
            file.table()?.iter().find(|m| engine::input::nearest(&m.key, ["rules"]).is_some());
        return Err(match (slip, file.get("extends")) {
            (Some(slip), _) => {
                engine::input::unknown("key", &slip.key, ["rules"]).at(&slip.key_place)
            }
            (_, Some(extends)) => extends
                .fault("this is a house-rules file, not an experiment")
                .help("name it as an experiment's `rules`"),
            _ => Fault::new("this experiment names no `rules`")
                .at(&file.place)
                .help(loader.games.suggest("rules")),
        });
    };
    HouseRules::load(name, folder, loader)
}

/// Without a `kind`, the other keys show which is meant, or else the fights of its study.
fn kind(headings: &Settings, settings: &Settings, borrows_battles: bool) -> Parsed<Kind> {
    let has_army =
        ["red.army", "red.units", "red.budget", "blue.army", "blue.units", "blue.budget"]
            .iter()
            .any(|path| settings.get(path).is_some());
    Ok(headings.word("kind")?.unwrap_or(match headings.get("procedure") {
        Some(_) => Kind::Roll,
        None if has_army => Kind::Battle,
        None if borrows_battles && settings.get("red.type").is_none() => Kind::Battle,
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
