//! A study's table, built a row at a time.

use engine::input::Item;
use engine::stats::Estimate;

/// After an estimate's name, in the order of its columns.
pub const ENDS: [&str; 3] = ["", "_low", "_high"];

/// One value of a row.
#[derive(Clone, Debug)]
pub enum Datum {
    Text(Option<String>),
    Whole(i64),
    Number(Option<f64>),
    Flag(bool),
}

/// One row. Every row of a table must have the same columns, in the same order.
#[derive(Clone, Debug, Default)]
pub struct Record(pub Vec<(String, Datum)>);

impl Record {
    fn with(mut self, name: &str, datum: Datum) -> Self {
        self.0.push((name.into(), datum));
        self
    }

    pub fn text(self, name: &str, text: impl Into<Option<String>>) -> Self {
        self.with(name, Datum::Text(text.into()))
    }

    pub fn whole(self, name: &str, whole: impl TryInto<i64>) -> Self {
        self.with(name, Datum::Whole(whole.try_into().unwrap_or(i64::MAX)))
    }

    /// An interval's open end is left empty.
    pub fn number(self, name: &str, number: impl Into<Option<f64>>) -> Self {
        self.with(name, Datum::Number(number.into().filter(|n| n.is_finite()).map(|n| n + 0.0)))
    }

    pub fn flag(self, name: &str, flag: bool) -> Self {
        self.with(name, Datum::Flag(flag))
    }

    /// A number if it is one. A column with any words in it is all text.
    pub fn item(self, name: &str, item: Option<&Item>) -> Self {
        match item.filter(|item| item.as_number().is_none()) {
            Some(word) => self.text(name, word.to_string()),
            None => self.number(name, item.and_then(Item::as_number)),
        }
    }

    pub fn estimate(self, name: &str, estimate: impl Into<Option<Estimate>>) -> Self {
        let estimate = estimate.into();
        self.number(name, estimate.map(|own| own.value))
            .number(&format!("{name}_low"), estimate.map(|own| own.low))
            .number(&format!("{name}_high"), estimate.map(|own| own.high))
    }

    /// `method` and `trials`. No trials means that it was solved.
    pub fn effort(self, trials: u64) -> Self {
        let method = if trials > 0 { "sample" } else { "exact" };
        self.text("method", method.to_owned()).whole("trials", trials)
    }

    fn get(&self, name: &str) -> Option<f64> {
        match self.0.iter().find(|(own, _)| own == name)?.1 {
            Datum::Number(number) => Some(number.unwrap_or(f64::NAN)),
            _ => None,
        }
    }
}

/// The rows of one of the files that a study writes.
pub struct Table {
    /// Its files' name, without the ending.
    pub name: &'static str,
    /// Each with its cell.
    pub rows: Vec<(usize, Record)>,
}

impl Table {
    pub fn estimates(&self, name: &str) -> Option<Vec<Estimate>> {
        let estimate = |(_, row): &(usize, Record)| {
            let [value, low, high] = ENDS.map(|end| row.get(&format!("{name}{end}")));
            Some(Estimate { value: value?, low: low.or(value)?, high: high.or(value)? })
        };
        self.rows.iter().map(estimate).collect()
    }
}
