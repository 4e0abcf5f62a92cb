//! Looks a spreadsheet over before it is opened, for its format and its size.
//!
//! Calamine lays an ods or xls sheet out in full, so one stray cell far from the list could take
//! gigabytes. Nor does it tell of merged cells in an ods file.

use std::collections::BTreeSet;
use std::io::{Cursor, Read};

use calamine::Dimensions;
use engine::input::Fault;
use quick_xml::events::{BytesStart, Event};

/// The bytes of a file's sheets, once unpacked.
pub(super) const MOST_UNPACKED: u64 = 64 << 20;
/// The cells, blank or not, of all the rectangles from A1 that hold the sheets.
const MOST_AREA: u64 = 2_000_000;

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// The kinds of spreadsheet, told by their contents.
#[derive(Clone, Copy)]
pub(super) enum Format {
    Xlsx,
    Ods,
    Xls,
}

/// What calamine does not tell of a file.
pub(super) struct WorkbookInfo {
    pub format: Format,
    /// For an ods file, each with the number of its sheet.
    pub merged: Vec<(usize, Dimensions)>,
    /// Whether the program that saved it works formulas out.
    pub is_calculated: bool,
    /// The formulas of an ods file that have no text to show.
    pub never_shown: BTreeSet<(usize, (u32, u32))>,
}

/// Why a spreadsheet cannot be opened.
pub(super) enum WorkbookFault {
    Damaged(String),
    Locked,
    TooLarge,
}

impl<E: std::error::Error> From<E> for WorkbookFault {
    fn from(error: E) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl WorkbookFault {
    pub fn of(self, file: &str) -> Fault {
        let (cause, help) = match self {
            Self::Damaged(cause) => (
                format!("it is damaged, or is not a spreadsheet ({})", cause.escape_debug()),
                "open it in a spreadsheet program, and save it as xlsx, ods or CSV",
            ),
            Self::Locked => ("it has a password".into(), "save a copy without one"),
            Self::TooLarge => (
                "it is too large: over 64 MB unpacked, or over 1,000,000 cells".into(),
                "delete any stray cell far from the list, or copy the list to a file of its own",
            ),
        };
        Fault::new(format!("cannot read the army list `{file}`: {cause}")).help(help)
    }
}

/// By its first bytes, since endings mislead: many an `.xls` is text.
pub(super) fn is_spreadsheet(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub(super) fn inspect(bytes: &[u8]) -> Result<WorkbookInfo, WorkbookFault> {
    let (merged, never_shown) = Default::default();
    let mut inspect =
        WorkbookInfo { format: Format::Xlsx, merged, is_calculated: true, never_shown };
    if bytes.starts_with(COMPOUND_FILE) {
        let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
        measure_xls(&mut file)?;
        // There is no flag for this, but spreadsheet programs add a summary and libraries don't.
        let is_calculated = file.exists("\u{5}SummaryInformation");
        return Ok(WorkbookInfo { format: Format::Xls, is_calculated, ..inspect });
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut room = MOST_UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index)?;
        let is_content = part.name()?.eq_ignore_ascii_case("content.xml");
        let is_workbook = part.name()?.eq_ignore_ascii_case("xl/workbook.xml");
        // The size that the archive states may be false.
        let mut unpacked = Vec::new();
        part.take(room + 1).read_to_end(&mut unpacked)?;
        room = room.checked_sub(unpacked.len() as u64).ok_or(WorkbookFault::TooLarge)?;
        if is_content {
            inspect.format = Format::Ods;
            measure_ods(&unpacked, &mut inspect)?;
        } else if is_workbook {
            inspect.is_calculated = !asks_for_calculation(&unpacked)?;
        }
    }
    Ok(inspect)
}

/// Whether an xlsx workbook leaves its formulas to the program that opens it.
fn asks_for_calculation(workbook: &[u8]) -> Result<bool, WorkbookFault> {
    let mut reader = quick_xml::Reader::from_reader(workbook);
    loop {
        match reader.read_event()? {
            Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == "calcPr" => {
                let flag = tag.try_get_attribute("fullCalcOnLoad")?;
                return Ok(flag.is_some_and(|flag| ["1", "true"].contains(&&*flag.value)));
            }
            Event::Eof => return Ok(false),
            _ => {}
        }
    }
}

fn measure_ods(content: &[u8], inspect: &mut WorkbookInfo) -> Result<(), WorkbookFault> {
    let has = |tag: &BytesStart, key: &str| tag.try_get_attribute(key).is_ok_and(|a| a.is_some());
    let number = |tag: &BytesStart, key: &str| -> Result<u32, WorkbookFault> {
        Ok(tag.try_get_attribute(key)?.map_or(Ok(1), |found| found.value.parse())?)
    };
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut sheet, mut row, mut rows, mut column) = (0, 0u32, 1, 0u32);
    let (mut extent, mut area, mut bytes) = (Extent::default(), 0, 0u64);
    loop {
        let start = reader.buffer_position();
        match reader.read_event()? {
            Event::Start(tag) if tag.name().as_ref() == "table:table-row" => {
                (rows, column) = (number(&tag, "table:number-rows-repeated")?, 0);
            }
            Event::Start(tag) if tag.name().as_ref().ends_with("table-cell") => {
                let columns = number(&tag, "table:number-columns-repeated")?;
                let (at, spanned) = ((row, column), number(&tag, "table:number-rows-spanned")?);
                column = column.saturating_add(columns);
                reader.read_to_end(tag.name())?;
                let has_value = ["office:value-type", "office:value", "office:string-value"]
                    .iter()
                    .any(|key| has(&tag, key));
                // LibreOffice gives a formula whose result is "" no value, but an empty paragraph.
                let written = &content[start as usize..reader.buffer_position() as usize];
                if !has_value && !has(&tag, "table:formula") {
                    continue;
                }
                if has(&tag, "table:formula") && !written.windows(7).any(|part| part == b"<text:p")
                {
                    inspect.never_shown.insert((sheet, at));
                }
                if spanned > 1 {
                    let bottom = (row.saturating_add(spanned - 1), at.1);
                    inspect.merged.push((sheet, Dimensions { start: at, end: bottom }));
                }
                extent.reach(row.saturating_add(rows), column);
                let copies = u64::from(rows) * u64::from(columns);
                bytes = bytes.saturating_add(copies.saturating_mul(written.len() as u64));
                if extent.area() > MOST_AREA - area || bytes > MOST_UNPACKED {
                    return Err(WorkbookFault::TooLarge);
                }
            }
            Event::End(tag) if tag.name().as_ref() == "table:table-row" => {
                row = row.saturating_add(rows);
            }
            Event::End(tag) if tag.name().as_ref() == "table:table" => {
                area += std::mem::take(&mut extent).area();
                (sheet, row) = (sheet + 1, 0);
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn measure_xls(file: &mut cfb::CompoundFile<Cursor<&[u8]>>) -> Result<(), WorkbookFault> {
    /// The records of cells with values, which start with a row and a column.
    const CELLS: [u16; 8] = [0x06, 0xbd, 0xd6, 0xfd, 0x203, 0x204, 0x205, 0x27e];
    const END_OF_SHEET: u16 = 0x0a;
    const PASSWORD: u16 = 0x2f;

    // An xlsx file with a password is kept inside the older format.
    if file.exists("EncryptedPackage") {
        return Err(WorkbookFault::Locked);
    }
    let mut stream = Vec::new();
    let name = if file.exists("Workbook") { "Workbook" } else { "Book" };
    file.open_stream(name)?.take(MOST_UNPACKED).read_to_end(&mut stream)?;
    let word = |at: usize| Some(u16::from_le_bytes([*stream.get(at)?, *stream.get(at + 1)?]));
    let (mut at, mut extent, mut area) = (0, Extent::default(), 0);
    while let (Some(kind), Some(length)) = (word(at), word(at + 2)) {
        match (kind, word(at + 4).zip(word(at + 6))) {
            (PASSWORD, _) => return Err(WorkbookFault::Locked),
            (END_OF_SHEET, _) => area += std::mem::take(&mut extent).area(),
            (_, Some((row, column))) if CELLS.contains(&kind) => {
                extent.reach(u32::from(row) + 1, u32::from(column) + 1);
            }
            _ => {}
        }
        if area + extent.area() > MOST_AREA {
            return Err(WorkbookFault::TooLarge);
        }
        at += 4 + usize::from(length);
    }
    Ok(())
}

/// How far a sheet's cells reach.
#[derive(Default)]
struct Extent {
    rows: u32,
    columns: u32,
}

impl Extent {
    fn reach(&mut self, rows: u32, columns: u32) {
        (self.rows, self.columns) = (self.rows.max(rows), self.columns.max(columns));
    }

    fn area(&self) -> u64 {
        u64::from(self.rows) * u64::from(self.columns)
    }
}
