//! Look-up charts: their headings, as people type them, and their cells.

mod axis;
mod heading;

pub use axis::{Axis, Scale};
use engine::input::{Item, Parsed, Value, plural, slug};
use heading::EVEN_ODDS;
pub use heading::{Span, odds, tidied};

use crate::code::TOLERANCE;

/// What a cell may say for no effect.
pub const NO_EFFECT: [&str; 7] = ["", "-", "--", "no effect", "ne", "none", "miss"];

/// The rows or the columns of a chart.
#[derive(Debug)]
pub(crate) enum Headings {
    Numbers(Axis),
    Odds(Axis),
    /// The compiler turns a word into its place here, counting from 0.
    Words(Vec<Item>),
}

impl Headings {
    fn read(what: &str, cells: Vec<Item>) -> Parsed<Self> {
        let is_word = |cell: &Item| {
            cell.to_string().starts_with(char::is_alphabetic) && Span::of_numbers(cell).is_err()
        };
        let is_odds = |cell: &Item| cell.to_string().contains(':');
        let is_even = |cell: &Item| Span::of_odds(cell).is_ok_and(|own| own.low == EVEN_ODDS);
        if cells.iter().all(is_word) {
            let name = |cell: &Item| slug(&cell.to_string());
            let is_twin =
                |at: &usize| cells[..*at].iter().any(|own| name(own) == name(&cells[*at]));
            return match (0..cells.len()).find(is_twin) {
                Some(at) => Err(cells[at]
                    .fault(format!("two {what}s are headed `{}`", cells[at]))
                    .help("give each its own word")),
                None => Ok(Self::Words(cells)),
            };
        }
        // `1 to 2` is odds among `1 to 1` and `2 to 1`, and else a run of numbers.
        match Axis::read(what, Scale::Numbers, cells.clone()) {
            Err(_) if cells.iter().any(is_odds) || cells.iter().any(is_even) => {
                Axis::read(what, Scale::Odds, cells).map(Self::Odds)
            }
            numbers => numbers.map(Self::Numbers),
        }
    }

    pub fn cells(&self) -> &[Item] {
        match self {
            Self::Numbers(axis) | Self::Odds(axis) => &axis.headings,
            Self::Words(cells) => cells,
        }
    }

    fn falls(&self) -> bool {
        matches!(self, Self::Numbers(axis) | Self::Odds(axis) if axis.falls)
    }

    fn find(&self, value: f64, shift: f64) -> usize {
        match self {
            Self::Numbers(axis) => axis.find(value as i64, shift as i32),
            Self::Odds(axis) => {
                axis.find(((value + TOLERANCE) * EVEN_ODDS as f64) as i64, shift as i32)
            }
            Self::Words(cells) => ((value + shift) as usize).min(cells.len() - 1),
        }
    }
}

/// A chart whose cells are all numbers, or all words.
#[derive(Debug)]
pub(crate) struct Chart {
    pub rows: Headings,
    pub columns: Headings,
    /// Row by row, from the lowest headings up, as they were typed.
    pub cells: Vec<Item>,
    /// What the compiler has made of them.
    pub values: Vec<f64>,
}

impl Chart {
    pub fn read(table: &Item) -> Parsed<Self> {
        let (header, mut body) = lines(table)?;
        let columns = match header {
            [only] => Headings::Words(vec![only.clone()]),
            _ => Headings::read("column", header.to_vec())?,
        };
        let rows = Headings::read("row", body.iter().map(|row| row[0].clone()).collect())?;
        if rows.falls() {
            body.reverse();
        }
        let mut cells: Vec<Item> = body.iter().flat_map(|row| &row[1..]).cloned().collect();
        if columns.falls() {
            cells.chunks_mut(header.len()).for_each(<[Item]>::reverse);
        }
        Ok(Self { rows, columns, cells, values: Vec::new() })
    }

    /// What is off the chart is read at its edge.
    pub fn find(&self, [row, column, shift]: [f64; 3]) -> [usize; 2] {
        [self.rows.find(row, 0.0), self.columns.find(column, shift)]
    }

    pub fn value(&self, [row, column]: [usize; 2]) -> f64 {
        self.values[row * self.columns.cells().len() + column]
    }

    pub fn in_words(&self, [row, column]: [usize; 2]) -> String {
        match self.columns.cells() {
            [_] => format!("row {}", self.rows.cells()[row]),
            columns => format!("row {}, column {}", self.rows.cells()[row], columns[column]),
        }
    }
}

/// The column headings, and the rows with their own headings first.
pub fn lines(table: &Item) -> Parsed<(&[Item], Vec<&[Item]>)> {
    let inline = "give a list of rows, headings first: [[\"roll\", \"1-4\", \"5+\"], [\"1-3\", 0, \
                  1], [\"4-6\", 1, 2]]";
    if !matches!(table.value, Value::List(_)) {
        return Err(table
            .fault(format!("expected a chart, found `{table}`"))
            .help(format!("only a house-rules file can name a CSV file; or {inline}")));
    }
    let (header, body) = match table.list() {
        [header, body @ ..] if header.list().len() > 1 && !body.is_empty() => {
            (&header.list()[1..], body)
        }
        _ => {
            return Err(table
                .fault("a chart needs column headings, and rows under them")
                .help(inline));
        }
    };
    for row in body {
        let cells = row.list().get(1..).unwrap_or_default();
        if cells.len() != header.len() {
            let count = |cells: &[Item], noun| plural(cells.len() as u64, noun);
            return Err(row
                .list()
                .get(header.len() + 1)
                .or(row.list().last())
                .unwrap_or(row)
                .fault(format!(
                    "this row has {}, and the chart has {}",
                    count(cells, "result"),
                    count(header, "column")
                ))
                .help(
                    "give each column a heading and a result, with `-` for no effect; a result \
                     with a comma in it needs quotes, and a line of notes starts with `# `",
                ));
        }
    }
    Ok((header, body.iter().map(Item::list).collect()))
}
