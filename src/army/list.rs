//! Army lists: a row for each unit or officer, from a file or from the experiment itself.

use std::path::Path;

use super::survey::{Trouble, is_spreadsheet};
use super::{Columns, table, workbook};
use crate::input::{
    Fault, Findings, Item, Parsed, Place, Settings, Source, check_format, parse_toml, unknown,
};

const SPREADSHEETS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];

/// One line of a list, or one unit of an engagement.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub fields: Settings,
    pub place: Place,
}

impl Row {
    /// Its `type`, which every row must have.
    pub fn kind(&self) -> Parsed<&Item> {
        self.fields
            .item("type")?
            .ok_or_else(|| Fault::new("this unit has no `type`").at(&self.place))
    }

    /// Points a fault at a field, or else at the row.
    pub fn blame(&self, field: &str, fault: Fault) -> Fault {
        self.fields.blame(field, fault).at(&self.place)
    }
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|end| own.eq_ignore_ascii_case(end)))
}

/// Parts `list.xlsx#Sheet` into its file and its sheet, either of which may have a `#` of its own.
fn file_and_sheet(path: &Path) -> (&Path, Option<&str>) {
    let text = path.to_str().filter(|_| !crate::input::is_file(path)).unwrap_or_default();
    let mut parts =
        text.match_indices('#').map(|(at, _)| (Path::new(&text[..at]), &text[at + 1..]));
    let found = parts.find(|(file, _)| ends_in(file, &SPREADSHEETS));
    found.map_or((path, None), |(file, sheet)| (file, Some(sheet)))
}

/// Whether the name is that of a table in text, or of a spreadsheet.
pub(crate) fn is_table(path: &Path) -> bool {
    let (file, _) = file_and_sheet(path);
    // Excel saves tabs as `.txt`, but Notepad adds that ending to any name.
    let is_tabs = ends_in(file, &["txt"]) && !ends_in(&file.with_extension(""), &["toml"]);
    is_tabs || ends_in(file, &["csv", "tsv", "md", "markdown"]) || ends_in(file, &SPREADSHEETS)
}

/// Reads a list from CSV, TSV, Markdown, a spreadsheet or TOML.
pub(crate) fn read_list(
    path: &Path,
    columns: &Columns,
    findings: &mut Findings,
) -> Parsed<Vec<Row>> {
    if ends_in(path, &["toml"]) {
        return read_toml(path, columns);
    }
    let (file, sheet) = file_and_sheet(path);
    let (name, bytes) = (file.display().to_string(), Source::bytes(file, "army list")?);
    let vocabulary = (columns.vocabulary)()?;
    let (lines, whole) = if is_spreadsheet(&bytes) {
        workbook::open(&name, &bytes, sheet)?.table(&name).map_err(|trouble| trouble.of(&name))?
    } else if sheet.is_some() || ends_in(file, &["xlsx", "xlsm", "ods"]) {
        return Err(Trouble::Damaged("it does not start as one does".into()).of(&name));
    } else {
        let source = Source::of_bytes(file, "army list", &bytes)?;
        (table::lines(&source, &columns.all(), &vocabulary)?, source.whole())
    };
    table::rows(&lines, &whole, (columns, &vocabulary), findings)
}

fn read_toml(path: &Path, columns: &Columns) -> Parsed<Vec<Row>> {
    let file = parse_toml(&Source::read(path, "army list")?)?;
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
