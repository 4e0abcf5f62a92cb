//! A table held as typed columns, and its form as CSV.

use std::io::Write;

use studies::findings::export::for_spreadsheet;

/// One column of a table.
pub(super) struct Column {
    pub name: String,
    pub values: Values,
}

/// A column's cells. `None` is an empty one.
pub(super) enum Values {
    Wholes(Vec<i64>),
    Numbers(Vec<Option<f64>>),
    Flags(Vec<bool>),
    Texts(Vec<Option<String>>),
}

impl Column {
    pub fn wholes(name: &str, cells: impl IntoIterator<Item = i64>) -> Self {
        Self { name: name.into(), values: Values::Wholes(Vec::from_iter(cells)) }
    }

    pub fn numbers(name: &str, cells: impl IntoIterator<Item: Into<Option<f64>>>) -> Self {
        let cells = cells.into_iter().map(Into::into).collect();
        Self { name: name.into(), values: Values::Numbers(cells) }
    }

    pub fn flags(name: &str, cells: impl IntoIterator<Item = bool>) -> Self {
        Self { name: name.into(), values: Values::Flags(Vec::from_iter(cells)) }
    }

    pub fn texts(name: &str, cells: impl IntoIterator<Item: ToString>) -> Self {
        let cells = cells.into_iter().map(|text| Some(text.to_string())).collect();
        Self { name: name.into(), values: Values::Texts(cells) }
    }

    /// Makes `change` to every cell that is text.
    pub fn reword(&mut self, change: impl Fn(&str) -> String) {
        if let Values::Texts(cells) = &mut self.values {
            cells.iter_mut().flatten().for_each(|text| *text = change(text));
        }
    }
}

impl Values {
    pub fn len(&self) -> usize {
        match self {
            Self::Wholes(cells) => cells.len(),
            Self::Numbers(cells) => cells.len(),
            Self::Flags(cells) => cells.len(),
            Self::Texts(cells) => cells.len(),
        }
    }
}

pub(super) fn write_csv(file: impl Write, columns: &[Column]) -> csv::Result<()> {
    let mut writer = csv::Writer::from_writer(file);
    writer.write_record(columns.iter().map(|column| &column.name))?;
    let mut digits = zmij::Buffer::new();
    for row in 0..columns.first().map_or(0, |first| first.values.len()) {
        for column in columns {
            match &column.values {
                Values::Wholes(cells) => writer.write_field(cells[row].to_string()),
                Values::Numbers(cells) => {
                    writer.write_field(cells[row].map_or("", |number| digits.format(number)))
                }
                Values::Flags(cells) => writer.write_field(cells[row].to_string()),
                Values::Texts(cells) => {
                    writer.write_field(for_spreadsheet(cells[row].as_deref().unwrap_or_default()))
                }
            }?;
        }
        writer.write_record(None::<&str>)?;
    }
    Ok(writer.flush()?)
}
