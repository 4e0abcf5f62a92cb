//! Finds the rows of a list among the cells of a table, from a CSV file or a spreadsheet alike.

use unicode_normalization::UnicodeNormalization;

use super::fill::{Entry, Role, fill_down};
use super::header::{self, Column, is_header};
use super::{Arm, Columns, Rank, Row};
use crate::input::{Fault, Findings, Item, Member, Parsed, Place, Settings, Value, Word, slug};

/// Far above any real list.
pub(super) const MOST_CELLS: usize = 1_000_000;
pub(super) const MOST_ROWS: usize = 3_000;

const TOTALS: [&str; 5] = ["total", "totals", "subtotal", "subtotals", "sum"];
const DITTOS: [&str; 7] = ["\"", "”", "“", "''", "〃", "ditto", "do."];
/// A spreadsheet's errors, as it writes them to CSV.
const ERRORS: [&str; 7] = ["#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"];

/// Why a cell does not hold what was meant. It matters only in a column that is used.
#[derive(Clone, Copy, Debug)]
pub(super) enum Flaw {
    Error,
    Date,
    /// A formula that was saved without its result.
    Uncalculated,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub item: Item,
    flaw: Option<Flaw>,
}

pub(super) type Line = Vec<Cell>;

impl Cell {
    pub fn new(item: Item, flaw: Option<Flaw>) -> Self {
        // Names that look the same must be the same command, however their accents were typed.
        let text = one_line(&item.to_string().nfc().map(narrow).collect::<String>());
        // The apostrophe keeps a spreadsheet from taking the text for a formula.
        let guarded =
            text.strip_prefix('\'').filter(|t| t.trim_start().starts_with(['=', '+', '-', '@']));
        let text = guarded.unwrap_or(&text).trim_start();
        let flaw = flaw.or(ERRORS.contains(&text).then_some(Flaw::Error));
        Self { item: Item { value: Value::Text(text.into()), ..item }, flaw }
    }

    pub fn text(&self) -> &str {
        if let Value::Text(text) = &self.item.value { text } else { "" }
    }

    pub fn is_blank(&self) -> bool {
        self.text().is_empty()
    }

    /// What it gives `field`.
    fn value(&self, field: &str) -> Parsed<Item> {
        let item = &self.item;
        if let Some(flaw) = self.flaw {
            let (what, help) = match flaw {
                Flaw::Error => ("the error", "mend the formula, or type the value"),
                Flaw::Date => (
                    "the date or time",
                    "the spreadsheet may have changed what you typed; format the cell as text and type it again",
                ),
                Flaw::Uncalculated => (
                    "no result for the formula",
                    "open the file in a spreadsheet program and save it again",
                ),
            };
            return Err(item.fault(format!("`{field}` holds {what} `{item}`")).help(help));
        }
        let is_name = field == "name" || Rank::from_word(field).is_some();
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        match self.text().split_once(',').filter(|(whole, part)| {
            !is_name && is_digits(whole.trim_start_matches(['-', '+', '−'])) && is_digits(part)
        }) {
            Some((whole, part)) if part.len() == 3 => Err(item
                .fault(format!("the comma in `{item}` could mark decimals or thousands"))
                .help(format!("write {whole}.{part} or {whole}{part}"))),
            Some((whole, part)) => Ok(item.with(Value::Text(format!("{whole}.{part}")))),
            None => Ok(item.clone()),
        }
    }

    fn words(&self) -> Vec<String> {
        slug(self.text()).split('-').map(String::from).collect()
    }

    /// "Total:", "Total points", "First Brigade total".
    fn says_total(&self) -> bool {
        let words = self.words();
        [words.first(), words.last()].into_iter().flatten().any(|w| TOTALS.contains(&w.as_str()))
    }
}

/// A full-width letter or digit as the usual one.
fn narrow(letter: char) -> char {
    if ('！'..='～').contains(&letter) {
        char::from((letter as u32 - 0xfee0) as u8)
    } else {
        letter
    }
}

/// With each line break, and each run of spaces, as one space.
pub(super) fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The header is the first line with a `type` cell, so a title may stand above it.
pub(super) fn rows(
    lines: &[Line],
    whole: &Place,
    columns: &Columns,
    findings: &mut Findings,
) -> Parsed<Vec<Row>> {
    let known = columns.all();
    let has_type = |line: &Line| is_header(line.iter().map(|cell| &cell.item));
    let Some(top) = lines.iter().position(has_type) else {
        return Err(header::missing(lines, &known, whole));
    };
    let mut reader = Reader {
        columns: header::read(&lines[top], &known, findings)?,
        troop_types: (columns.troop_types)()?,
        levels: columns.lowest.levels(),
        entries: Vec::new(),
    };
    let mut has_banners = false;
    for line in &lines[top + 1..] {
        // Each brigade may have a table of its own, and the columns need not be the same.
        if has_type(line) && reader.troop_type(line).is_none() {
            let own = header::read(line, &known, findings)?;
            if own != reader.columns && !reader.entries.is_empty() {
                let fault =
                    Fault::new("this header differs from the one above; its rows join the army");
                let help = "if they are not units, move them to another sheet or file";
                findings.warn(fault.at(&line[0].item.place).help(help));
            }
            reader.columns = own;
        } else if let Some(heading) = reader.banner(line)? {
            has_banners = true;
            reader.entries.push(heading);
        } else if !reader.is_aside(line) {
            let entry = reader.entry(line)?;
            reader.entries.push(entry);
        }
        if reader.entries.len() > MOST_ROWS {
            return Err(too_many_rows(&line[0].item.place));
        }
    }
    // Where the other brigades have banners, the line over the first header is one too.
    if let Some(title) = lines[..top].last().filter(|_| has_banners)
        && !matches!(reader.entries[0].role, Role::Heading)
        && let Some(heading) = reader.banner(title)?
    {
        reader.entries.insert(0, heading);
    }
    Ok(fill_down(reader.entries, columns.lowest, findings))
}

pub(super) fn too_many_rows(place: &Place) -> Fault {
    Fault::new(format!("this list has more than {MOST_ROWS} rows"))
        .at(place)
        .help("give like units one row, with a `count`")
}

struct Reader {
    columns: Vec<Column>,
    troop_types: Vec<(String, Arm)>,
    levels: &'static [Rank],
    entries: Vec<Entry>,
}

impl Reader {
    fn filled<'a>(&self, line: &'a Line) -> impl Iterator<Item = (Column, &'a Cell)> {
        let columns = self.columns.iter().copied().chain(std::iter::repeat(Column::Unheaded));
        columns.zip(line).filter(|(_, cell)| !cell.is_blank())
    }

    fn fields<'a>(&self, line: &'a Line) -> impl Iterator<Item = (&'static str, &'a Cell)> {
        self.filled(line).filter_map(|(column, cell)| match column {
            Column::Field(field) => Some((field, cell)),
            _ => None,
        })
    }

    fn kind<'a>(&self, line: &'a Line) -> Option<&'a Cell> {
        self.fields(line).find(|(field, _)| *field == "type").map(|(_, cell)| cell)
    }

    fn troop_type(&self, line: &Line) -> Option<Arm> {
        let kind = slug(self.kind(line)?.text());
        self.troop_types.iter().find(|(id, _)| slug(id) == kind).map(|(_, arm)| *arm)
    }

    /// A heading outside its command's column: "First Brigade", alone under `name` or `type`.
    fn banner(&self, line: &Line) -> Parsed<Option<Entry>> {
        let is_points = |(column, cell): &(Column, &Cell)| {
            *column == Column::Extra && cell.item.as_number().is_some()
        };
        let cells: Vec<_> = self.filled(line).filter(|cell| !is_points(cell)).collect();
        let [(column, cell)] = cells[..] else { return Ok(None) };
        let margin = self.columns.iter().take_while(|&&own| own == Column::Unheaded).count();
        let may_head = match column {
            Column::Field(field) => ["name", "type"].contains(&field),
            _ => line.iter().take(margin + 1).any(|cell| !cell.is_blank()),
        };
        let words = cell.words();
        let is_named = |rank: &&Rank| words.iter().any(|word| word == rank.word());
        // "Left Wing Brigade" is a brigade. A sentence is a note.
        let rank = self.levels.iter().rev().find(is_named).filter(|_| words.len() <= 6);
        let is_other = self.troop_type(line).is_some() || cell.says_total() || is_note(cell);
        let Some(rank) = rank.filter(|_| may_head && !is_other) else { return Ok(None) };
        let fields = Settings::of_members([member(rank.word(), cell.value(rank.word())?)])?;
        let row = Row { fields, place: cell.item.place.clone() };
        Ok(Some(Entry { row, role: Role::Heading, cells: Vec::new() }))
    }

    /// Whether the line is a total or a note, and no part of the army.
    fn is_aside(&self, line: &Line) -> bool {
        if self.troop_type(line).is_some() {
            return false;
        }
        if let Some(kind) = self.kind(line).filter(|kind| kind.says_total() || !is_note(kind)) {
            return kind.says_total();
        }
        // A formula that gives no number may still be a sum.
        let is_figure =
            |cell: &Cell| cell.flaw.is_some() || !cell.text().contains(char::is_alphabetic);
        let own = || self.fields(line).filter(|(field, _)| Rank::from_word(field).is_none());
        if self.filled(line).any(|(_, cell)| cell.says_total()) {
            return own().all(|(_, cell)| cell.says_total() || is_figure(cell));
        }
        if self.filled(line).next().is_some_and(|(_, cell)| is_note(cell)) {
            return true;
        }
        self.fields(line).all(|(field, cell)| self.is_sum(field, cell))
            && self.filled(line).all(|(column, cell)| column != Column::Unheaded || is_figure(cell))
    }

    /// Whether `cell` adds up the rows above, with or without regard to their `count`.
    fn is_sum(&self, field: &str, cell: &Cell) -> bool {
        let number = |entry: &Entry, field| entry.row.fields.item(field).ok()??.as_number();
        let above: Vec<(f64, f64)> = (self.entries.iter())
            .filter_map(|e| Some((number(e, field)?, number(e, "count").unwrap_or(1.0))))
            .collect();
        let sums = [above.iter().map(|a| a.0).sum(), above.iter().map(|a| a.0 * a.1).sum()];
        above.len() > 1
            && Rank::from_word(field).is_none()
            && cell.item.as_number().is_some_and(|number| sums.contains(&number))
    }

    fn entry(&self, line: &Line) -> Parsed<Entry> {
        if let Some((_, stray)) = self.filled(line).find(|cell| cell.0 == Column::Unheaded) {
            return Err(Fault::new(format!("`{}` is in a column with no heading", stray.item))
                .at(&stray.item.place)
                .help("give the column a heading; a name with a comma in it needs quotes"));
        }
        let mut members = Vec::new();
        for (field, cell) in self.fields(line) {
            let item = if DITTOS.contains(&cell.text().to_lowercase().as_str()) {
                let above =
                    self.entries.iter().rev().find_map(|e| e.row.fields.item(field).ok()?);
                let above = above.ok_or_else(|| cell.item.fault("this ditto has nothing above it"));
                cell.item.with(above?.value.clone())
            } else {
                cell.value(field)?
            };
            members.push(member(field, item));
        }
        let role = match self.kind(line) {
            None if members.iter().all(|m| Rank::from_word(&m.key).is_some()) => Role::Heading,
            Some(kind) if kind.item.is("officer") => Role::Officer,
            _ => Role::Unit(self.troop_type(line)),
        };
        let first = line.iter().find(|cell| !cell.is_blank()).unwrap_or(&line[0]);
        let row = Row { fields: Settings::of_members(members)?, place: first.item.place.clone() };
        let cells = self.columns.iter().zip(line).filter_map(|(column, cell)| match column {
            Column::Field(field) => Some((Rank::from_word(field)?, cell.item.place.clone())),
            _ => None,
        });
        Ok(Entry { row, role, cells: cells.collect() })
    }
}

/// The space tells a note from a spreadsheet's `#NAME?`, and from a unit called `#1`. A list
/// copied from a web page may keep its closing fence.
fn is_note(cell: &Cell) -> bool {
    cell.text().starts_with("# ") || cell.text() == "```"
}

fn member(field: &str, item: Item) -> Member {
    Member { key: field.into(), key_place: item.place.clone(), item }
}
