//! The army lists that an experiment names, each read once.

use std::collections::BTreeMap;
use std::path::Path;

use super::{HouseRules, Kind, Sweep, file};
use crate::army::{Roster, Row, Side, read_list, read_rows};
use crate::input::{Fault, Findings, Parsed, Setting, Settings};

/// Rows, by the name of their file or the text of their table.
#[derive(Default)]
pub(crate) struct Armies(BTreeMap<String, Parsed<Vec<Row>>>);

fn names_a_list(path: &str) -> bool {
    matches!(path, "red.army" | "blue.army" | "red.units" | "blue.units")
}

impl Armies {
    pub(super) fn read(
        kind: Kind,
        settings: &Settings,
        sweep: &Sweep,
        rules: &HouseRules,
        folder: &Path,
        findings: &mut Findings,
    ) -> Self {
        let mut armies = Self::default();
        let swept =
            sweep.axes.iter().flat_map(|axis| &axis.points).flat_map(|point| point.change.iter());
        let columns = rules.set.columns();
        for (path, setting) in settings
            .iter()
            .chain(swept)
            .filter(|(path, _)| kind == Kind::Battle && names_a_list(path))
        {
            let Some(item) = findings
                .take(setting.plain())
                .filter(|item| !armies.0.contains_key(&item.to_string()))
            else {
                continue;
            };
            let rows = if path.ends_with("units") {
                read_rows(item, &columns)
            } else {
                file::locate(item, folder).and_then(|path| read_list(&path, &columns, findings))
            };
            armies.0.insert(
                item.to_string(),
                rows.map_err(|fault| fault.at(&item.place))
                    .inspect_err(|fault| findings.error(fault.clone())),
            );
        }
        armies
    }

    /// A side's list: whichever of `army` and `units` was given last.
    pub(super) fn of(&self, side: Side, settings: &Settings) -> Parsed<&[Row]> {
        let own = |(path, _): &(&str, &Setting)| {
            names_a_list(path) && path.starts_with(&side.to_string())
        };
        let given: Vec<&Setting> =
            settings.iter().filter(own).map(|(_, setting)| setting).collect();
        if let [first, second] = given[..]
            && first.key_place.source.name == second.key_place.source.name
        {
            let fault = Fault::new(format!("{side} has both an `army` and `units`"))
                .help("keep one of them");
            return Err(fault.at(&second.key_place));
        }
        let rows = given.last().and_then(|setting| self.0.get(&setting.item.as_ref()?.to_string()));
        rows.map(|rows| rows.as_deref().map_err(Fault::clone)).unwrap_or_else(|| {
            let fault = Fault::new(format!("{side} has no army"))
                .help(format!("under [{side}], add: army = \"list.csv\""));
            Err(settings
                .iter()
                .find(|(path, _)| path.starts_with(&side.to_string()))
                .map_or(fault.clone(), |(_, s)| fault.at(&s.key_place)))
        })
    }

    /// The lists that came from files, for the record of a run.
    pub fn files(&self) -> BTreeMap<&str, Vec<&Settings>> {
        let files = self.0.iter().filter(|(name, _)| !name.starts_with(['[', '{']));
        files
            .map(|(name, rows)| {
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
    let rows = read_list(path, &rules.set.columns(), findings);
    let (rows, compiled) = (findings.take(rows)?, findings.take((rules.set.compile)(&rules.book))?);
    let scenario =
        rules.set.scenario(&*compiled, &Settings::default(), [&rows, &rows], findings)?;
    let roster = scenario.armies[0].roster.clone();
    // Places on the table can only be judged with the table.
    if !rows.iter().any(|row| row.fields.get("x").is_some()) {
        compiled.battle(scenario, findings)?;
    }
    Some(roster)
}
