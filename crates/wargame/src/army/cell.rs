//! One cell of a list, from a text file or a spreadsheet alike, and the marks that it may hold.

use engine::input::{Item, Parsed, Value, Word, slug, without_direction_marks};
use unicode_normalization::UnicodeNormalization;

use super::Rank;
use super::csv::text_of;

const TOTALS: [&str; 5] = ["total", "totals", "subtotal", "subtotals", "sum"];
const DITTOS: [&str; 12] =
    ["\"", "”", "“", "„", "″", "''", "〃", "-\"-", "ditto", "do.", "same", "as above"];
/// What a subtotal may say that it counts.
pub(super) const MEASURES: [&str; 7] =
    ["stands", "bases", "units", "figures", "men", "points", "pts"];

/// Why a cell does not hold what was meant. It matters only in a column that is used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CellFault {
    Error,
    Date,
    /// A formula that was saved without its result.
    Uncalculated,
}

/// What a sign at the start of a cell means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Comment,
    /// As in `#1 Battery`.
    Number,
    /// It may be meant to leave the row out.
    Doubtful,
}

/// A cell's text, tidied, with its place.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub item: Item,
    pub flaw: Option<CellFault>,
    /// Whether it is a line of Markdown that stands outside the tables.
    pub is_prose: bool,
}

/// The cells of one line.
pub(super) type Line = Vec<Cell>;

impl Cell {
    pub fn new(item: Item, flaw: Option<CellFault>) -> Self {
        // Names that look the same must be the same command, however their accents were typed.
        let text = without_direction_marks(&item.to_string());
        let text = one_line(&text.nfc().map(narrow).collect::<String>());
        // Both guards keep a spreadsheet from changing the text.
        let guarded =
            text.strip_prefix('\'').filter(|t| t.trim_start().starts_with(['=', '+', '-', '@']));
        let quoted = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
        let plain = guarded.or(quoted.filter(|inner| !inner.contains('"'))).unwrap_or(&text).trim();
        let flaw = flaw.or(is_error(plain).then_some(CellFault::Error));
        Self { item: Item { value: Value::Text(plain.into()), ..item }, flaw, is_prose: false }
    }

    pub fn text(&self) -> &str {
        text_of(&self.item)
    }

    pub fn is_blank(&self) -> bool {
        self.text().is_empty()
    }

    /// What it gives `field`.
    pub fn value(&self, field: &str) -> Parsed<Item> {
        let (item, is_command) = (&self.item, Rank::from_word(field).is_some());
        let is_name = field == "name" || is_command;
        let is_formula = self.text().starts_with('=')
            && (!is_name || is_command && has_cell_reference(self.text()));
        if let Some(flaw) = self.flaw.or(is_formula.then_some(CellFault::Uncalculated)) {
            let (what, help) = match flaw {
                CellFault::Error => ("the error", "mend the formula, or type the value"),
                CellFault::Date => (
                    "the date or time",
                    "the spreadsheet may have changed what you typed; format the cell as text and \
                     type it again",
                ),
                CellFault::Uncalculated => (
                    "no result for the formula",
                    "type the value; or open the file in a spreadsheet program, recalculate it \
                     all and save it",
                ),
            };
            return Err(item.fault(format!("`{field}` holds {what} `{item}`")).help(help));
        }
        let is_comment = |(_, rest): (&str, &str)| rest.starts_with(char::is_alphabetic);
        if is_command && self.text().split_once(" # ").is_some_and(is_comment) {
            let fault = item.fault(format!("this comment would be part of the {field}'s name"));
            return Err(fault.help("put it on a line of its own, or in a `notes` column"));
        }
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

    /// "Total:", "Total points", "First Brigade total".
    pub fn says_total(&self) -> bool {
        let words = words(self.text());
        [words.first(), words.last()].into_iter().flatten().any(|word| is_total(word))
    }

    /// Whether it could be a sum: `24`, `24 stands`, or a formula that gives no number.
    pub fn is_figure(&self) -> bool {
        let unit = self.text().trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
        self.is_unknown()
            || unit.is_empty()
            || MEASURES.contains(&&*unit) && self.figure().is_some()
    }

    /// Whether it is a formula or an error, and so has no value to go by.
    pub fn is_unknown(&self) -> bool {
        self.flaw.is_some() || self.text().starts_with('=')
    }

    /// The first whole number in it.
    pub fn figure(&self) -> Option<f64> {
        self.text().split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok())
    }

    pub fn mark(&self) -> Option<Mark> {
        let text = self.text();
        let starts_with = |signs: &[&str]| signs.iter().any(|sign| text.starts_with(sign));
        if let Some(rest) = text.strip_prefix('#').filter(|_| self.flaw.is_none()) {
            let word = rest.split([' ', '.', ':', ',']).next().unwrap_or_default();
            let is_ordinal = ["st", "nd", "rd", "th"]
                .iter()
                .any(|end| word.strip_suffix(end).is_some_and(is_digits));
            Some(match word.starts_with(|c: char| c.is_ascii_digit()) && !is_ordinal {
                true if is_digits(word) => Mark::Number,
                true => Mark::Doubtful,
                false => Mark::Comment,
            })
        } else if starts_with(&["//", "```"]) {
            // A list copied from a web page may keep its fence.
            Some(Mark::Comment)
        } else {
            starts_with(&["~~", "/*", "<!--", "-- ", ";", "%"]).then_some(Mark::Doubtful)
        }
    }
}

pub fn is_ditto(text: &str) -> bool {
    DITTOS.iter().any(|ditto| ditto.eq_ignore_ascii_case(text))
}

/// Whether a spreadsheet wrote this for an error, in any language: `#REF!`, `#NOM?`, `#N/A`.
pub fn is_error(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|name| {
        let is_capitals = !name.contains(|c: char| c.is_lowercase() || c == ' ');
        is_capitals && (name.ends_with(['!', '?']) || name.starts_with("N/") || name == "NV")
    })
}

pub(super) fn is_total(word: &str) -> bool {
    TOTALS.contains(&word)
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// In lower case.
pub(super) fn words(text: &str) -> Vec<String> {
    slug(text).split_terminator('-').map(String::from).collect()
}

/// Such as `D2` or `$D$2`.
fn has_cell_reference(formula: &str) -> bool {
    words(&formula.replace('$', "")).iter().any(|word| {
        let row = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        row.len() < word.len() && is_digits(row)
    })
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
