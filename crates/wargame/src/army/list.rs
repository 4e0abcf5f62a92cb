//! Army lists: a row for each unit or officer, from a file or from the experiment itself.

use std::path::Path;

use engine::input::{Diagnostics, InputFiles, Item, Parsed, Settings, check_format, unknown};

use super::workbook_info::{WorkbookFault, is_spreadsheet};
use super::{Columns, Row, table, workbook};

const SPREADSHEETS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|end| own.eq_ignore_ascii_case(end)))
}

/// Parts `list.xlsx#Sheet` into its file and its sheet, either of which may have a `#` of its own.
fn file_and_sheet<'a>(path: &'a Path, files: &InputFiles) -> (&'a Path, Option<&'a str>) {
    let text = path.to_str().filter(|_| !files.has(path)).unwrap_or_default();
    let mut parts =
        text.match_indices('#').map(|(at, _)| (Path::new(&text[..at]), &text[at + 1..]));
    let found = parts.find(|(file, _)| ends_in(file, &SPREADSHEETS));
    found.map_or((path, None), |(file, sheet)| (file, Some(sheet)))
}

/// Whether the name is that of a table in text, or of a spreadsheet.
pub fn is_table(path: &Path) -> bool {
    let (file, _) = file_and_sheet(path, &InputFiles::default());
    // Excel saves tabs as `.txt`, but Notepad adds that ending to any name.
    let is_tabs = ends_in(file, &["txt"]) && !ends_in(&file.with_extension(""), &["toml"]);
    is_tabs || ends_in(file, &["csv", "tsv", "md", "markdown"]) || ends_in(file, &SPREADSHEETS)
}

/// Reads a list from CSV, TSV, Markdown, a spreadsheet or TOML.
pub fn read_list(
    path: &Path,
    files: &mut InputFiles,
    columns: &Columns,
    diagnostics: &mut Diagnostics,
) -> Parsed<Vec<Row>> {
    if ends_in(path, &["toml"]) {
        return read_toml(&files.toml(path, "army list")?, columns);
    }
    let (file, sheet) = file_and_sheet(path, files);
    let (name, bytes) = (file.display().to_string(), files.bytes(file, "army list")?);
    let vocabulary = (columns.vocabulary)()?;
    let (lines, whole) = if is_spreadsheet(&bytes) {
        workbook::open(&name, &bytes, sheet)?.table(&name).map_err(|trouble| trouble.of(&name))?
    } else if sheet.is_some() || ends_in(file, &["xlsx", "xlsm", "ods"]) {
        return Err(WorkbookFault::Damaged("it does not start as one does".into()).of(&name));
    } else {
        let source = engine::input::as_text(file, "army list", &bytes)?;
        (table::lines(&source, &columns.all(), &vocabulary)?, source.whole())
    };
    table::rows(&lines, &whole, (columns, &vocabulary), diagnostics)
}

fn read_toml(file: &Item, columns: &Columns) -> Parsed<Vec<Row>> {
    check_format(file)?;
    let keys = ["format", "title", "units"];
    if let Some(odd) = file.table()?.iter().find(|member| !keys.contains(&member.key.as_str())) {
        return Err(unknown("key", &odd.key, keys).at(&odd.key_place));
    }
    file.get("units").map_or(Ok(Vec::new()), |units| read_rows(units, columns))
}

/// Reads `[[units]]`.
pub fn read_rows(units: &Item, columns: &Columns) -> Parsed<Vec<Row>> {
    let row = |table: &Item| {
        let fields = Settings::of_table(table)?;
        fields.allow("field", &columns.all())?;
        Ok(Row { fields, place: table.place.clone() })
    };
    units.list().iter().map(row).collect()
}
