//! The army lists that an experiment names, each read once.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use engine::input::{
    Diagnostics, Fault, InputFiles, Item, Member, Parsed, Setting, Settings, Source, Value,
};
use wargame::army::{Columns, Roster, Row, Side, read_list, read_rows};
use wargame::mechanics::MOST_TURNS;

use super::{HouseRules, Loader};

/// Rows, by the name of their file or the text of their table, and the file that names it.
#[derive(Clone, Default)]
pub struct Armies {
    lists: BTreeMap<(String, String), Arc<Parsed<Vec<Row>>>>,
    /// The points files with which lists are bought.
    points: BTreeMap<(String, String), Arc<Parsed<Item>>>,
}

fn names_a_list(path: &str) -> bool {
    matches!(path, "red.army" | "blue.army" | "red.units" | "blue.units")
}

fn key(list: &Item) -> (String, String) {
    (list.to_string(), list.place.source.name.clone())
}

/// Reads a list, and notes its rows among the input files, since its file may hold much else.
fn read_noted(
    path: &Path,
    files: &mut InputFiles,
    columns: &Columns,
    diagnostics: &mut Diagnostics,
) -> Parsed<Vec<Row>> {
    if let Some(rows) = files.packed_table(path) {
        return read_rows(&rows, columns);
    }
    let mut own = Diagnostics::default();
    let rows = read_list(path, files, columns, &mut own);
    let is_toml = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    if let Some(rows) = rows.as_ref().ok().filter(|_| !is_toml) {
        let place = Source::new(path.display().to_string(), "").whole();
        let value = Value::List(rows.iter().map(as_table).collect());
        files.note_table(path, Item { value, place }, &own.warnings);
    }
    diagnostics.absorb(own);
    rows
}

fn as_table(row: &Row) -> Item {
    let members = row.fields.iter().filter_map(|(key, own)| {
        Some(Member { key: key.into(), key_place: own.key_place.clone(), item: own.item.clone()? })
    });
    Item { value: Value::Table(members.collect()), place: row.place.clone() }
}

impl Armies {
    pub fn read<'a>(
        settings: impl Iterator<Item = (&'a str, &'a Setting)>,
        rules: &HouseRules,
        folder: &Path,
        loader: &mut Loader,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let (mut armies, columns) = (Self::default(), rules.set.columns_under(&rules.book));
        for (path, setting) in settings {
            if let Some(name) = setting
                .item
                .as_ref()
                .filter(|_| matches!(path, "points" | "red.points" | "blue.points"))
            {
                let read = || Arc::new(loader.points(name, folder, rules.set));
                armies.points.entry(key(name)).or_insert_with(read);
            }
            let Some(item) = setting
                .item
                .as_ref()
                .filter(|item| names_a_list(path) && !armies.lists.contains_key(&key(item)))
            else {
                continue;
            };
            let rows = if path.ends_with("units") {
                read_rows(item, &columns)
            } else {
                loader
                    .files
                    .locate(item, folder)
                    .and_then(|path| read_noted(&path, &mut loader.files, &columns, diagnostics))
            };
            let rows = rows.map_err(|fault| fault.at(&item.place));
            armies.lists.insert(
                key(item),
                Arc::new(rows.inspect_err(|fault| diagnostics.error(fault.clone()))),
            );
        }
        armies
    }

    /// A list that is written out.
    pub fn of_units(units: &Item, rules: &HouseRules) -> Self {
        let rows = read_rows(units, &rules.set.columns_under(&rules.book));
        Self { lists: [(key(units), Arc::new(rows))].into(), ..Self::default() }
    }

    pub fn extend(&mut self, more: &Self) {
        self.lists.extend(more.lists.clone());
        self.points.extend(more.points.clone());
    }

    pub fn points(&self, name: &Item) -> Option<Parsed<&Item>> {
        self.points.get(&key(name)).map(|file| Result::as_ref(file).map_err(Fault::clone))
    }

    /// The points files, for the record of a run.
    pub fn prices(&self) -> BTreeMap<&str, Option<Item>> {
        let untitled = |file: &Item| {
            let members = file.table().unwrap_or_default().iter();
            let played = members.filter(|member| !member.key.eq_ignore_ascii_case("title"));
            file.with(Value::Table(played.cloned().collect()))
        };
        let files = self.points.iter();
        files
            .map(|((name, _), file)| (name.as_str(), Result::as_ref(file).ok().map(untitled)))
            .collect()
    }

    /// A side's list: whichever of `army` and `units` was given last, and any units added to it.
    pub fn of(&self, side: Side, settings: &Settings, columns: &Columns) -> Parsed<Vec<Row>> {
        let of_side = || settings.iter().filter(|(path, _)| path.starts_with(&side.to_string()));
        let lists = || of_side().filter(|(path, _)| names_a_list(path)).map(|(_, setting)| setting);
        let given: Vec<&Item> = lists().filter_map(|setting| setting.item.as_ref()).collect();
        if let [first, second] = given[..]
            && first.place.source.name == second.place.source.name
        {
            let fault = second.fault(format!("{side} has both an `army` and `units`"));
            return Err(
                fault.help("keep one of them; to add to a list, write units = { add = [ … ] }")
            );
        }
        let Some(rows) = given.last().and_then(|item| self.lists.get(&key(item))) else {
            let fault = Fault::new(format!("{side} has no army"))
                .help(format!("under [{side}], add: army = \"list.csv\""));
            return Err(of_side().next().map_or(fault.clone(), |(_, s)| fault.at(&s.key_place)));
        };
        let mut rows = Parsed::clone(rows)?;
        for added in lists().flat_map(Setting::additions) {
            rows.extend(read_rows(added, columns)?);
        }
        Ok(rows)
    }

    /// What is in the list or points file that `name` names, if it names one.
    pub fn named(&self, name: &Item) -> (Vec<&Settings>, Option<&Item>) {
        let rows = self.lists.get(&key(name)).into_iter().flat_map(|rows| rows.iter().flatten());
        (rows.map(|row| &row.fields).collect(), self.points(name).and_then(Result::ok))
    }

    /// The lists that came from files, for the record of a run.
    pub fn files(&self) -> BTreeMap<&str, Vec<&Settings>> {
        let files = self.lists.iter().filter(|((name, _), _)| !name.starts_with(['[', '{']));
        files
            .map(|((name, _), rows)| {
                (name.as_str(), rows.iter().flatten().map(|row| &row.fields).collect())
            })
            .collect()
    }
}

/// Checks a list by itself, by drawing it up against its own twin.
pub fn check_list(
    path: &Path,
    rules: &HouseRules,
    diagnostics: &mut Diagnostics,
) -> Option<Roster> {
    let rows = read_list(
        path,
        &mut InputFiles::default(),
        &rules.set.columns_under(&rules.book),
        diagnostics,
    );
    muster(&diagnostics.take(rows)?, rules, diagnostics)
}

pub fn muster(rows: &[Row], rules: &HouseRules, diagnostics: &mut Diagnostics) -> Option<Roster> {
    let compiled = diagnostics.take((rules.set.compile)(&rules.book))?;
    // A list does not say how long its battle is.
    let mut settings = Settings::default();
    let (path, longest) =
        diagnostics.take(Setting::argument(&format!("max_turns={MOST_TURNS}")))?;
    settings.set(&path, longest);
    let scenario = rules.set.scenario(&*compiled, &settings, [rows, rows], diagnostics)?;
    let roster = scenario.armies[0].roster.clone();
    compiled.battle(scenario.without_places(), diagnostics)?;
    Some(roster)
}
