//! Opens a spreadsheet, and chooses the sheet that holds the list.

use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetVisible, Sheets, Xls, Xlsx};
use engine::input::{Fault, Parsed, slug, unknown};

use super::cell::CellFault;
use super::sheet::Sheet;
use super::workbook_info::{Format, WorkbookFault, WorkbookInfo, inspect};

/// A spreadsheet of any format, open in memory.
type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// The sheet that is `wanted`, or else the one with a header.
pub(super) fn open(file: &str, bytes: &[u8], wanted: Option<&str>) -> Parsed<Sheet> {
    // Calamine indexes with numbers from the file, so some damage could make it panic.
    std::panic::catch_unwind(|| choose(file, bytes, wanted))
        .unwrap_or_else(|_| Err(WorkbookFault::Damaged("its cells cannot be read".into()).of(file)))
}

fn choose(file: &str, bytes: &[u8], wanted: Option<&str>) -> Parsed<Sheet> {
    let inspect = inspect(bytes).map_err(|trouble| trouble.of(file))?;
    let mut book = load(bytes, inspect.format).map_err(|trouble| trouble.of(file))?;
    let all = book.sheets_metadata().to_vec();
    let mut read = |index: usize| {
        read(&mut book, &all[index].name, index, &inspect).map_err(|trouble| trouble.of(file))
    };
    if let Some(wanted) = wanted {
        let names = || all.iter().map(|sheet| &sheet.name);
        let index = (names().position(|name| name == wanted))
            .or_else(|| names().position(|name| slug(name) == slug(wanted)));
        return read(index.ok_or_else(|| unknown("sheet", wanted, names()))?);
    }
    let shown: Vec<usize> = (0..all.len())
        .filter(|&index| all[index].visible == SheetVisible::Visible)
        .filter(|&index| all[index].typ == calamine::SheetType::WorkSheet)
        .collect();
    let (mut headed, mut filled) = (Vec::new(), Vec::new());
    for &index in &shown {
        let sheet = read(index)?;
        headed.extend(sheet.type_heading().map(|heading| (heading, index)));
        filled.extend((!sheet.is_empty()).then_some(index));
    }
    let best = headed.iter().map(|own| own.0).max();
    let lists: Vec<usize> =
        headed.iter().filter(|own| Some(own.0) == best).map(|own| own.1).collect();
    let names = |sheets: &[usize]| {
        let names: Vec<String> = sheets.iter().map(|&at| format!("`{}`", all[at].name)).collect();
        names.join(", ")
    };
    match (&lists[..], &filled[..]) {
        // A lone sheet is read even with no header, so that the fault can point to a cell.
        (&[only], _) | ([], &[only]) => read(only),
        ([], []) => Err(Fault::new(format!("`{file}` is empty"))),
        ([], _) => Err(Fault::new(format!("no sheet of `{file}` has a `type` column")).help(
            format!("its sheets are {}; head one with: type, stands, brigade", names(&shown)),
        )),
        (&[first, ..], _) => {
            Err(Fault::new(format!("`{file}` has a list on several sheets: {}", names(&lists)))
                .help(format!("choose one, as in `{file}#{}`", all[first].name)))
        }
    }
}

fn load(bytes: &[u8], format: Format) -> Result<Workbook<'_>, WorkbookFault> {
    let bytes = Cursor::new(bytes);
    Ok(match format {
        Format::Xlsx => Sheets::Xlsx(Xlsx::new(bytes)?),
        Format::Ods => Sheets::Ods(Ods::new(bytes).map_err(|error| match error {
            calamine::OdsError::Password => WorkbookFault::Locked,
            error => error.into(),
        })?),
        Format::Xls => Sheets::Xls(Xls::new(bytes).map_err(|error| match error {
            calamine::XlsError::Password => WorkbookFault::Locked,
            error => error.into(),
        })?),
    })
}

fn read(
    book: &mut Workbook,
    name: &str,
    index: usize,
    inspect: &WorkbookInfo,
) -> Result<Sheet, WorkbookFault> {
    let mut sheet = Sheet::new(name);
    let uncalculated = |formula: &str| {
        (format!("={}", formula.trim_start_matches("of:=")), Some(CellFault::Uncalculated))
    };
    // Programs that write formulas without working them out leave 0 or "" for the result.
    let is_placeholder = |value: &Data, at| {
        ["", "0"].contains(&value.to_string().as_str())
            && (!inspect.is_calculated || inspect.never_shown.contains(&(index, at)))
    };
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, since a range would be as large as its furthest stray cell.
        let mut cells = book.worksheet_cells_reader(name)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata()? {
            let value = Data::from(cell.value);
            let has_no_result = |_: &_| value == Data::Empty || is_placeholder(&value, cell.pos);
            let content = match cell.formula.filter(has_no_result) {
                Some(calamine::XlsxFormulaMetadata::Normal { formula }) => uncalculated(&formula),
                Some(_) => uncalculated("…"),
                None => content(&value),
            };
            sheet.put(cell.pos, content)?;
        }
    } else {
        let (values, formulas) = (book.worksheet_range(name)?, book.worksheet_formula(name)?);
        let place = |start: Option<(u32, u32)>, row: usize, column: usize| {
            let (top, left) = start.unwrap_or_default();
            (top + row as u32, left + column as u32)
        };
        for (row, column, value) in values.used_cells() {
            sheet.put(place(values.start(), row, column), content(value))?;
        }
        for (row, column, formula) in formulas.used_cells() {
            let at = place(formulas.start(), row, column);
            if is_placeholder(values.get_value(at).unwrap_or(&Data::Empty), at) {
                sheet.put(at, uncalculated(formula))?;
            }
        }
    }
    let merged = match book {
        Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(name)?,
        Sheets::Xls(book) => book.merge_cells_by_sheet_name(name)?,
        _ => inspect.merged.iter().filter(|own| own.0 == index).map(|own| own.1).collect(),
    };
    for region in merged {
        sheet.spread(region.start, region.end.0)?;
    }
    Ok(sheet)
}

fn content(value: &Data) -> (String, Option<CellFault>) {
    match value {
        // A formula's 14 can be 13.999999999999998.
        Data::Float(number) => (((number * 1e9).round() / 1e9 + 0.0).to_string(), None),
        Data::DateTime(date) => {
            let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
            let text = match date.as_f64() {
                ..1.0 => format!("{hour}:{minute:02}"),
                _ => format!("{year}-{month:02}-{day:02}"),
            };
            (text, Some(CellFault::Date))
        }
        Data::DateTimeIso(text) | Data::DurationIso(text) => (text.clone(), Some(CellFault::Date)),
        Data::Error(error) => (error.to_string(), Some(CellFault::Error)),
        _ => (value.to_string(), None),
    }
}
