//! Finds the rows of a list among the cells of a table, from a text file or a spreadsheet alike.

use std::sync::Arc;

use engine::input::{
    Diagnostics, Fault, Item, Member, Parsed, Place, Settings, Source, Word, slug,
};

use super::caption::{CommandCaption, names_army};
use super::cell::{Cell, Line, Mark, is_ditto};
use super::csv::{self, text_of};
use super::fill::{RowRole, TableRow, fill_down};
use super::header::{self, TypeHeading, type_heading};
use super::headings::{self, Heading, is_sum};
use super::markdown::{self, Block};
use super::one_army::OneArmy;
use super::row_kind::{LineKind, TableColumns, first_cell};
use super::unknown_column::ColumnUse;
use super::{Arm, Columns, ListWords, Rank, Row};

/// Far above any real list.
pub(super) const MOST_ROWS: usize = 3_000;

/// The lines of a text that are not blank.
pub(super) fn lines(
    source: &Arc<Source>,
    known: &[&'static str],
    vocabulary: &ListWords,
) -> Parsed<Vec<Line>> {
    let cells = |items: Vec<Item>| items.into_iter().map(|item| Cell::new(item, None)).collect();
    let is_row = |before: &[&str], line: &[&str]| {
        match before.iter().position(|cell| vocabulary.is_type(cell)) {
            // A heading has no type.
            Some(at) => line.get(at).is_some_and(|kind| {
                vocabulary.is_nearly_type(kind)
                    || is_ditto(kind)
                    || kind.is_empty() && line.len() > 2
            }),
            None => line.len() > 1 && line.iter().any(|cell| vocabulary.is_type(cell)),
        }
    };
    let as_header = |line: &Vec<Item>| {
        let texts = || line.iter().take(1_000).map(text_of);
        let fields = texts().filter_map(|text| header::field(text, known)).count();
        (type_heading(texts()).is_some(), fields)
    };
    let mut lines: Vec<Line> = match markdown::blocks(source)? {
        Some(blocks) => (blocks.into_iter())
            .map(|block| match block {
                Block::Row(items) => cells(items),
                Block::Prose(item) => vec![Cell { is_prose: true, ..Cell::new(item, None) }],
            })
            .collect(),
        None => {
            let lines = csv::lines(source, &is_row, |lines| lines.iter().map(as_header).max())?;
            lines.into_iter().map(cells).collect()
        }
    };
    lines.retain(|line| !line.iter().all(Cell::is_blank));
    Ok(lines)
}

/// The units and officers, each with its commands.
pub(super) fn rows(
    lines: &[Line],
    whole: &Place,
    (columns, vocabulary): (&Columns, &ListWords),
    diagnostics: &mut Diagnostics,
) -> Parsed<Vec<Row>> {
    let (known, levels) = (columns.all(), columns.lowest.levels());
    let headers = headers(lines, vocabulary);
    let Some(&top) = headers.first() else { return Err(header::missing(lines, &known, whole)) };
    let (mut reader, mut titles, mut above) = (TableReader::default(), Vec::new(), Vec::new());
    // Each brigade may have a table of its own, and the columns need not be the same.
    for (&start, &end) in headers.iter().zip(headers[1..].iter().chain([&lines.len()])) {
        let table = &lines[start + 1..end];
        let is_entry = |line: &&Line| holds_type(line, vocabulary) && !is_comment(line);
        let units: Vec<&Line> = table.iter().filter(is_entry).take(MOST_ROWS).collect();
        let columns = header::read(&lines[start], &units, &known, vocabulary, diagnostics)?;
        let layout = TableColumns { columns, vocabulary, levels };
        if start == top {
            for line in &lines[..top] {
                if layout.has_type(line) && layout.filled(line).count() > 1 && !is_comment(line) {
                    let fault = first_cell(line).item.fault("this unit stands above the header");
                    return Err(fault.help("move it down, or start it with `# `"));
                }
                titles.extend(layout.title(line));
                reader.army.note(first_cell(line));
            }
        }
        let is_field = |column: &&ColumnUse| matches!(column, ColumnUse::Field(_));
        let fields: Vec<ColumnUse> = layout.columns.iter().filter(is_field).copied().collect();
        let differs = fields.len() != above.len() || fields.iter().any(|own| !above.contains(own));
        reader.army.header(first_cell(&lines[start]), differs);
        above = fields;
        table.iter().try_for_each(|line| reader.read(line, table, &layout))?;
    }
    reader.adopt(titles);
    headings::settle(&mut reader.entries, &reader.headings, levels)?;
    Ok(fill_down(reader.entries, columns.lowest, diagnostics))
}

pub(super) fn too_many_rows(place: &Place) -> Fault {
    Fault::new(format!("this list has more than {MOST_ROWS} rows"))
        .at(place)
        .help("give like units one row, with a `count`")
}

fn is_comment(line: &Line) -> bool {
    first_cell(line).mark() == Some(Mark::Comment)
}

fn holds_type(line: &Line, vocabulary: &ListWords) -> bool {
    line.iter().any(|cell| !cell.is_prose && vocabulary.is_type(cell.text()))
}

/// The lines that head a column of types. One with a `#` or a vague heading counts only in a list
/// that has no plainer one.
fn headers(lines: &[Line], vocabulary: &ListWords) -> Vec<usize> {
    let merit = |line: &Line| {
        let heading = type_heading(line.iter().filter(|cell| !cell.is_prose).map(Cell::text))?;
        let is_live = !is_comment(line) || first_cell(line).text() == "#";
        (!holds_type(line, vocabulary)).then_some((heading > TypeHeading::Vague, is_live))
    };
    let merits: Vec<_> = lines.iter().map(merit).collect();
    let best = merits.iter().flatten().max().copied();
    (0..lines.len()).filter(|&at| best.is_some() && merits[at] == best).collect()
}

/// Gathers a list's entries, line by line.
#[derive(Default)]
struct TableReader<'a> {
    entries: Vec<TableRow>,
    headings: Vec<Heading<'a>>,
    army: OneArmy<'a>,
    /// The rows that are commented out, since the last entry.
    left_out: Vec<&'a Line>,
}

impl<'a> TableReader<'a> {
    fn read(&mut self, line: &'a Line, table: &[Line], layout: &TableColumns) -> Parsed<()> {
        let (kind, first) = (layout.kind(line, table)?, first_cell(line));
        let label = if let LineKind::Heading { caption: Some((cell, _)), .. } = kind {
            Some(cell)
        } else {
            None
        };
        if !matches!(kind, LineKind::LeftOut | LineKind::Total(_))
            && !is_comment(line)
            && !first.is_prose
        {
            let is_label = |cell| label.is_some_and(|label| std::ptr::eq(label, cell));
            let side =
                layout.filled(line).find(|&(own, cell)| own == ColumnUse::Side && !is_label(cell));
            side.into_iter().for_each(|(_, cell)| self.army.side(cell));
        }
        match kind {
            LineKind::Note(note) => note.into_iter().for_each(|note| self.army.note(note)),
            LineKind::LeftOut => self.left_out.push(line),
            LineKind::Total(figures) => {
                let since = self.headings.last().map_or(0, |heading| heading.at);
                // One row above would make a sum of any unit of the same size.
                let adds_up = |above: &[TableRow]| {
                    above.iter().filter(|entry| entry.is_unit()).count() > 1
                        && figures.iter().all(|figure| is_sum(above, figure))
                };
                if !figures.is_empty()
                    && !adds_up(&self.entries)
                    && !adds_up(&self.entries[since..])
                {
                    // The roster refuses it as a unit, and says where the types are listed.
                    return self.enter(line, layout, false);
                }
                self.army.total();
            }
            LineKind::Heading { caption, subtotals } => {
                self.headings.push(Heading { at: self.entries.len(), caption, subtotals });
                let is_army = |text| names_army(text) && slug(text).contains("army");
                if is_army(first.text()) {
                    self.army.note(first);
                }
                self.army.heading();
                self.enter(line, layout, true)?;
            }
            LineKind::Entry => self.enter(line, layout, false)?,
        }

        Ok(())
    }

    fn enter(&mut self, line: &'a Line, layout: &TableColumns, is_heading: bool) -> Parsed<()> {
        if self.entries.len() == MOST_ROWS {
            return Err(too_many_rows(&first_cell(line).item.place));
        }
        let stray = layout.filled(line).find(|cell| cell.0 == ColumnUse::Unheaded);
        if let Some((_, stray)) = stray.filter(|_| !is_heading) {
            return Err(Fault::new(format!("`{}` is in a column with no heading", stray.item))
                .at(&stray.item.place)
                .help("give the column a heading; a name with a comma in it needs quotes"));
        }
        let mut members = Vec::new();
        for (field, cell) in layout.fields(line).filter(|(_, cell)| !cell.is_prose) {
            if !is_heading || Rank::from_word(field).is_some() {
                let item = self.value(field, cell, layout)?;
                members.push(Member { key: field.into(), key_place: item.place.clone(), item });
            }
        }
        let row = Row {
            fields: Settings::of_members(members)?,
            place: first_cell(line).item.place.clone(),
        };
        let role = match row.fields.item("type")? {
            None if is_heading => RowRole::Heading,
            None => RowRole::Unit(None),
            Some(kind) if kind.is("officer") => RowRole::Officer,
            Some(kind) => RowRole::Unit(layout.vocabulary.arm(&kind.to_string())),
        };
        let cells = layout.columns.iter().zip(line).filter_map(|(column, cell)| match column {
            ColumnUse::Field(field) => Some((Rank::from_word(field)?, cell.item.place.clone())),
            _ => None,
        });
        let entry = TableRow { row, role, cells: cells.collect() };
        if entry.is_unit() {
            self.refuse_lost_command(&entry, layout)?;
            let commands: Vec<_> =
                layout.levels.iter().filter_map(|&rank| entry.key(rank)).collect();
            self.army.unit(commands.concat())?;
        }
        if !is_heading {
            self.army.refuse_second_side()?;
        }
        self.left_out.clear();
        self.entries.push(entry);
        Ok(())
    }

    /// A ditto repeats what stands above it, though that row be commented out.
    fn value(&self, field: &str, cell: &Cell, layout: &TableColumns) -> Parsed<Item> {
        if !is_ditto(cell.text()) {
            return cell.value(field);
        }
        let left_out = self.left_out.iter().rev().filter_map(|line| layout.field(line, field));
        let above = self.entries.iter().rev().find_map(|e| e.row.fields.item(field).ok()?);
        let above = above.ok_or_else(|| cell.item.fault("this ditto has nothing above it"))?;
        match left_out.into_iter().find(|own| !is_ditto(own.text())) {
            Some(other) if slug(other.text()) != slug(&above.to_string()) => Err(cell
                .item
                .fault(format!("this ditto could mean `{above}`, or the row that is commented out"))
                .help("write the value")),
            _ => Ok(cell.item.with(above.value.clone())),
        }
    }

    /// A row that is commented out may have named the command for the blanks under it.
    fn refuse_lost_command(&self, unit: &TableRow, layout: &TableColumns) -> Parsed<()> {
        let may_be_blank = unit.role == RowRole::Unit(Some(Arm::Artillery))
            && self
                .entries
                .iter()
                .all(|above| !above.is_unit() || above.command(layout.levels).is_some());
        for &rank in
            layout.levels.iter().filter(|&&rank| unit.name(rank).is_none() && !may_be_blank)
        {
            let lost = self.left_out.iter().rev().find_map(|line| layout.field(line, rank.word()));
            let last = || self.entries.iter().rev().find_map(|above| above.key(rank));
            if let Some(lost) =
                lost.filter(|own| !is_ditto(own.text()) && Some(slug(own.text())) != last())
            {
                let message = format!("the row that names this {rank} is commented out");
                let help = format!("name the {rank} on the next row, or write `-` there for none");
                return Err(lost.item.fault(message).help(help));
            }
        }
        Ok(())
    }

    /// Where other commands have captions, those over the first header are headings too.
    fn adopt(&mut self, titles: Vec<LineKind<'a>>) {
        let captions: Vec<CommandCaption> =
            self.headings.iter().filter_map(|own| Some(own.caption?.1)).collect();
        for title in titles.into_iter().rev().take(Rank::ALL.len()).filter(|_| !captions.is_empty())
        {
            let LineKind::Heading { caption: Some((cell, caption)), subtotals } = title else {
                continue;
            };
            let first = self.headings.first().filter(|first| first.at == 0);
            let is_above = |first: &Heading| match (caption, first.caption) {
                (CommandCaption::Ranked(own), Some((_, CommandCaption::Ranked(next)))) => {
                    own < next
                }
                _ => true,
            };
            if first.is_none_or(|first| is_above(first) && captions.contains(&caption)) {
                let row = Row { fields: Settings::default(), place: cell.item.place.clone() };
                self.entries.insert(0, TableRow { row, role: RowRole::Heading, cells: Vec::new() });
                self.headings.iter_mut().for_each(|heading| heading.at += 1);
                self.headings
                    .insert(0, Heading { at: 0, caption: Some((cell, caption)), subtotals });
            }
        }
    }
}
