//! The rule for a row: it is a unit or an officer, a command's heading, a total or a note, or else
//! it is refused.

use engine::input::{Fault, Parsed, Word};

use super::caption::{self, CommandCaption, mentions_rank};
use super::cell::{Cell, Line, Mark, is_digits, is_total, words};
use super::unknown_column::ColumnUse;
use super::{ListWords, Rank};

/// The fields that a heading or a total may add up.
const SUMMED: [&str; 3] = ["stands", "count", "figures"];

/// A cell that gives a field.
pub(super) type GivenField<'a> = (&'static str, &'a Cell);

/// What a line under the header is.
pub(super) enum LineKind<'a> {
    /// A unit or an officer.
    Entry,
    /// The same, commented out.
    LeftOut,
    /// It starts a command, named in the command's own column or by a caption.
    Heading { caption: Option<(&'a Cell, CommandCaption)>, subtotals: Vec<GivenField<'a>> },
    /// With the figures that must be sums, if it does not call itself a total.
    Total(Vec<GivenField<'a>>),
    /// With its text, if that stands alone and so could be a title.
    Note(Option<&'a Cell>),
}

/// The columns of one table, and the rules that it is read under.
pub(super) struct TableColumns<'a> {
    pub columns: Vec<ColumnUse>,
    pub vocabulary: &'a ListWords,
    pub levels: &'static [Rank],
}

pub(super) fn first_cell(line: &Line) -> &Cell {
    line.iter().find(|cell| !cell.is_blank()).unwrap_or(&line[0])
}

/// The fault of a row that is none of the kinds.
pub(super) fn no_type(cell: &Cell) -> Fault {
    cell.item.fault("this row has no `type`, and is neither a command's heading nor a total").help(
        "give a unit its type, name a command as in `2nd Brigade`, or start a note with `# `; a \
         second army needs a file or a sheet of its own",
    )
}

impl TableColumns<'_> {
    pub fn filled<'a>(&self, line: &'a Line) -> impl Iterator<Item = (ColumnUse, &'a Cell)> {
        let columns = self.columns.iter().copied().chain(std::iter::repeat(ColumnUse::Unheaded));
        columns.zip(line).filter(|(_, cell)| !cell.is_blank())
    }

    pub fn fields<'a>(&self, line: &'a Line) -> impl Iterator<Item = GivenField<'a>> {
        self.filled(line).filter_map(|(column, cell)| match column {
            ColumnUse::Field(field) => Some((field, cell)),
            _ => None,
        })
    }

    pub fn field<'a>(&self, line: &'a Line, field: &str) -> Option<&'a Cell> {
        self.fields(line).find(|given| given.0 == field).map(|given| given.1)
    }

    pub fn has_type(&self, line: &Line) -> bool {
        self.field(line, "type").is_some_and(|kind| self.vocabulary.is_type(kind.text()))
    }

    /// `table` is all the lines under the same header.
    pub fn kind<'a>(&self, line: &'a Line, table: &[Line]) -> Parsed<LineKind<'a>> {
        let (first, has_type) = (first_cell(line), self.has_type(line));

        let is_alone = self.filled(line).count() == 1;
        if first.is_prose {
            return Ok(self.title(line).unwrap_or(LineKind::Note(Some(first))));
        }
        if first.mark() == Some(Mark::Comment)
            && (self.starts_in_field(line) || self.is_at_margin(line) || !has_type)
        {
            return Ok(if has_type {
                LineKind::LeftOut
            } else {
                LineKind::Note(is_alone.then_some(first))
            });
        }
        if has_type {
            return self.refuse_doubtful_entry(line, table).map(|()| LineKind::Entry);
        }

        self.kind_without_type(line)
    }

    fn kind_without_type<'a>(&self, line: &'a Line) -> Parsed<LineKind<'a>> {
        let (first, is_alone) = (first_cell(line), self.filled(line).count() == 1);
        let own: Vec<GivenField> =
            self.fields(line).filter(|(field, _)| Rank::from_word(field).is_none()).collect();
        let is_ruled = |cell: &Cell| cell.text().chars().all(|c| "-–—=_*+:.".contains(c));
        if !own.is_empty() && line.iter().all(is_ruled) {
            return Ok(LineKind::Note(None));
        }
        let is_shifted = line.iter().any(|cell| self.vocabulary.arm(cell.text()).is_some());
        if let Some(heading) = self.captioned(line, &own).filter(|_| !is_shifted || is_alone) {
            return Ok(heading);
        }
        let kind = self.field(line, "type");
        let is_totals = own.iter().all(|(_, cell)| cell.says_total() || cell.is_figure());
        if kind.is_some_and(Cell::says_total) || is_totals && line.iter().any(Cell::says_total) {
            return Ok(LineKind::Total(Vec::new()));
        }

        let is_stray =
            |(column, cell): (ColumnUse, &Cell)| column == ColumnUse::Unheaded && !cell.is_figure();
        // An unknown type or a stray cell has its own fault, later.
        if kind.is_some() && !(is_alone && mentions_rank(first.text()))
            || !self.is_at_margin(line) && self.filled(line).any(is_stray)
        {
            return Ok(LineKind::Entry);
        }
        let is_summed = |(field, cell): &GivenField| SUMMED.contains(field) && cell.is_figure();
        let may_head =
            self.is_at_margin(line) && !self.starts_in_field(line) && mentions_rank(first.text());
        if is_shifted || may_head || self.filled(line).any(is_stray) || !own.iter().all(is_summed) {
            return Err(no_type(first));
        }
        Ok(match (self.fields(line).count() > own.len(), own.is_empty()) {
            (true, _) => LineKind::Heading { caption: None, subtotals: own },
            (false, false) => LineKind::Total(own),
            (false, true) => LineKind::Note((is_alone && self.is_at_margin(line)).then_some(first)),
        })
    }

    /// The heading that a line outside the table makes, if it names a command.
    pub fn title<'a>(&self, line: &'a Line) -> Option<LineKind<'a>> {
        let first = first_cell(line);
        let is_alone = self.filled(line).skip(1).all(|(_, cell)| cell.is_figure());
        let caption = caption::read(first.text(), self.levels)?;
        (is_alone && first.mark() != Some(Mark::Comment))
            .then(|| LineKind::Heading { caption: Some((first, caption)), subtotals: Vec::new() })
    }

    fn starts_in_field(&self, line: &Line) -> bool {
        matches!(self.filled(line).next(), Some((ColumnUse::Field(_), _)))
    }

    /// Whether the line starts in the table's first column, or before it.
    fn is_at_margin(&self, line: &Line) -> bool {
        let margin = self.columns.iter().take_while(|&&own| own == ColumnUse::Unheaded).count();
        line.iter().take(margin + 1).any(|cell| !cell.is_blank())
    }

    /// A heading outside its command's column: under `name` or `type`, or at the margin.
    fn captioned<'a>(&self, line: &'a Line, own: &[GivenField<'a>]) -> Option<LineKind<'a>> {
        let is_label = |field: &str| ["name", "type"].contains(&field);
        let at_margin = (self.filled(line).next()).filter(|(column, _)| {
            !matches!(column, ColumnUse::Field(_)) && self.is_at_margin(line)
        });
        let labelled = own.iter().find(|(field, cell)| is_label(field) && !cell.is_figure());
        let label = labelled.map(|given| given.1).or(at_margin.map(|found| found.1))?;
        let caption = caption::read(label.text(), self.levels)?;
        let others = || own.iter().copied().filter(|(_, cell)| !std::ptr::eq(*cell, label));
        // What is itself in a command of its own rank is a unit, such as the Rifle Brigade.
        let top =
            if let CommandCaption::Ranked(rank) = caption { rank } else { *self.levels.last()? };
        let is_within = self.fields(line).any(|(field, _)| Rank::from_word(field) >= Some(top));
        let adds_up = others().all(|(field, cell)| {
            cell.is_figure() && (SUMMED.contains(&field) || is_label(field) && !cell.is_unknown())
        });
        let subtotals = others().filter(|(field, _)| !is_label(field)).collect();
        (adds_up && !is_within)
            .then_some(LineKind::Heading { caption: Some((label, caption)), subtotals })
    }

    /// Refuses a row with a type that its author may not have meant to be played.
    fn refuse_doubtful_entry(&self, line: &Line, table: &[Line]) -> Parsed<()> {
        let start = line.iter().position(|cell| !cell.is_blank()).unwrap_or(0);
        // Among rows that start with a bare number, `#2` may be 2, commented out.
        let is_numbered = |other: &Line| {
            let word = other.get(start).and_then(|cell| cell.text().split(' ').next());
            word.is_some_and(is_digits)
        };
        let is_doubtful = |cell: &&Cell| match cell.mark() {
            Some(Mark::Number) => {
                std::ptr::eq(*cell, &line[start]) && table.iter().any(is_numbered)
            }
            mark => mark.is_some(),
        };
        let at_margin = self.is_at_margin(line).then_some(&line[start]);
        if let Some(cell) =
            self.fields(line).map(|given| given.1).chain(at_margin).find(is_doubtful)
        {
            return Err((cell
                .item
                .fault(format!("`{}` may be meant to leave this row out", cell.item)))
            .help("to leave it out, start the row with `# `; to keep it, remove the mark"));
        }
        let is_sum = |name: &&Cell| {
            name.says_total() && words(name.text()).iter().all(|w| is_total(w) || w == "grand")
        };
        match self.field(line, "name").filter(is_sum) {
            Some(name) => Err((name.item.fault("this row has a `type`, but calls itself a total"))
                .help("clear its type, or give the unit another name")),
            None => Ok(()),
        }
    }
}
