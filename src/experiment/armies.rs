//! The army lists that an experiment names, each read once.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::{HouseRules, file};
use crate::army::{Columns, Roster, Row, Side, read_list, read_rows};
use crate::input::{
    Dossier, Fault, Findings, Item, Member, Parsed, Setting, Settings, Source, Value,
};
use crate::mechanics::MOST_TURNS;

/// Rows, by the name of their file or the text of their table, and the file that names it.
#[derive(Clone, Default)]
pub(crate) struct Armies {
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

/// Reads a list, and notes its rows in the dossier, since its file may hold much else.
fn read_noted(path: &Path, columns: &Columns, findings: &mut Findings) -> Parsed<Vec<Row>> {
    if let Some(rows) = Dossier::packed_table(path) {
        return read_rows(&rows, columns);
    }
    let mut own = Findings::default();
    let rows = read_list(path, columns, &mut own);
    let is_toml = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    if let Some(rows) = rows.as_ref().ok().filter(|_| !is_toml) {
        let place = Source::new(path.display().to_string(), "").whole();
        let value = Value::List(rows.iter().map(as_table).collect());
        Dossier::note_table(path, Item { value, place }, &own.warnings);
    }
    findings.absorb(own);
    rows
}

fn as_table(row: &Row) -> Item {
    let members = row.fields.iter().filter_map(|(key, own)| {
        Some(Member { key: key.into(), key_place: own.key_place.clone(), item: own.item.clone()? })
    });
    Item { value: Value::Table(members.collect()), place: row.place.clone() }
}

impl Armies {
    pub(super) fn read<'a>(
        settings: impl Iterator<Item = (&'a str, &'a Setting)>,
        rules: &HouseRules,
        folder: &Path,
        findings: &mut Findings,
    ) -> Self {
        let (mut armies, columns) = (Self::default(), rules.set.columns_under(&rules.book));
        for (path, setting) in settings {
            if let Some(name) = setting
                .item
                .as_ref()
                .filter(|_| matches!(path, "points" | "red.points" | "blue.points"))
            {
                let read =
                    || super::pricing::read_points(&file::locate(name, folder)?, &name.text()?);
                armies
                    .points
                    .entry(key(name))
                    .or_insert_with(|| Arc::new(read().map_err(|fault| fault.at(&name.place))));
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
                file::locate(item, folder).and_then(|path| read_noted(&path, &columns, findings))
            };
            let rows = rows.map_err(|fault| fault.at(&item.place));
            armies.lists.insert(
                key(item),
                Arc::new(rows.inspect_err(|fault| findings.error(fault.clone()))),
            );
        }
        armies
    }

    pub(super) fn extend(&mut self, more: &Self) {
        self.lists.extend(more.lists.clone());
        self.points.extend(more.points.clone());
    }

    pub(super) fn points(&self, name: &Item) -> Option<Parsed<&Item>> {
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
    pub(super) fn of(
        &self,
        side: Side,
        settings: &Settings,
        columns: &Columns,
    ) -> Parsed<Vec<Row>> {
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
    pub(super) fn named(&self, name: &Item) -> (Vec<&Settings>, Option<&Item>) {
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
pub(crate) fn check_list(
    path: &Path,
    rules: &HouseRules,
    findings: &mut Findings,
) -> Option<Roster> {
    let rows = read_list(path, &rules.set.columns_under(&rules.book), findings);
    muster(&findings.take(rows)?, rules, findings)
}

pub(super) fn muster(rows: &[Row], rules: &HouseRules, findings: &mut Findings) -> Option<Roster> {
    let compiled = findings.take((rules.set.compile)(&rules.book))?;
    // A list does not say how long its battle is.
    let mut settings = Settings::default();
    let (path, longest) = findings.take(Setting::argument(&format!("max_turns={MOST_TURNS}")))?;
    settings.set(&path, longest);
    let scenario = rules.set.scenario(&*compiled, &settings, [rows, rows], findings)?;
    let roster = scenario.armies[0].roster.clone();
    compiled.battle(scenario.without_places(), findings)?;
    Some(roster)
}
