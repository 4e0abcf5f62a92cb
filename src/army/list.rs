//! Army lists: a row for each unit or officer, from a file or from the experiment itself.

use std::path::Path;

use super::{Rank, csv};
use crate::input::{
    Fault, Findings, Item, Parsed, Place, Settings, Source, Word, check_format, parse_toml, unknown,
};

/// One line of a list, or one unit of an engagement.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub fields: Settings,
    pub place: Place,
}

impl Row {
    /// Its `type`, which every row must have.
    pub fn kind(&self) -> Parsed<&Item> {
        self.fields.item("type")?.ok_or_else(|| {
            Fault::new("this unit has no `type`")
                .at(&self.place)
                .help("`sandtable rules RULES --paths` lists the troop types")
        })
    }

    /// Points a fault at a field, or else at the row.
    pub fn blame(&self, field: &str, fault: Fault) -> Fault {
        self.fields.blame(field, fault).at(&self.place)
    }
}

/// The fields that a rule set's units and officers may have.
pub(crate) struct Columns {
    pub unit: Vec<&'static str>,
    pub officer: Vec<&'static str>,
}

impl Columns {
    pub(super) fn all(&self) -> Vec<&'static str> {
        [&self.unit, &self.officer, &Rank::WORDS[1..], &["count"]].concat()
    }
}

/// Reads a CSV, TSV or TOML list.
pub(crate) fn read_list(
    path: &Path,
    columns: &Columns,
    findings: &mut Findings,
) -> Parsed<Vec<Row>> {
    let source = Source::read(path, "army list")?;
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
        return csv::rows(&source, &columns.all(), findings);
    }
    let file = parse_toml(&source)?;
    check_format(&file)?;
    let keys = ["format", "title", "units"];
    if let Some(odd) = file.table()?.iter().find(|member| !keys.contains(&member.key.as_str())) {
        return Err(unknown("key", &odd.key, keys).at(&odd.key_place));
    }
    file.get("units").map_or(Ok(Vec::new()), |units| read_rows(units, columns))
}

/// Reads `[[units]]`.
pub(crate) fn read_rows(units: &Item, columns: &Columns) -> Parsed<Vec<Row>> {
    let row = |table: &Item| {
        let fields = Settings::of_table(table)?;
        fields.allow("field", &columns.all())?;
        Ok(Row { fields, place: table.place.clone() })
    };
    units.list().iter().map(row).collect()
}
