//! A path that a study turns, and the values that it may take.

use engine::input::{Item, Parsed, Value};
use wargame::rulebook::Entry;

use crate::experiment::{Change, Setup, ranges};

const MOST_VALUES: usize = 100_000;

/// A path, the values that it may take, and which it has now.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Or several that move together, with commas between.
    pub path: String,
    /// Rising, if they are numbers.
    pub values: Vec<Item>,
    /// What is given for it now, if anything is.
    pub present: Option<Item>,
}

impl Parameter {
    /// Between two ends it takes whole numbers, if they and its present value are written so, and
    /// otherwise at most about `steps` round ones. Anything else is read as a sweep is.
    fn new(
        path: &str,
        range: &Item,
        present: Option<Item>,
        (steps, is_fine): (f64, bool),
    ) -> Parsed<Self> {
        if range.table().is_ok() {
            return Err(range.expected("a range or a list").help("write \"4..30\" or [4, 30]"));
        }
        let mut values = match range.ends()? {
            None => ranges::values(range)?,
            Some([(low, low_whole), (high, high_whole)]) => {
                let now = present.as_ref().and_then(Item::as_number).unwrap_or(0.0);
                let round = [0.01, 0.02, 0.05, 0.1, 0.25, 0.5];
                let step = match low_whole && high_whole && now.fract() == 0.0 && !is_fine {
                    true => 1.0,
                    false => {
                        round.into_iter().find(|step| high - low <= step * steps).unwrap_or(1.0)
                    }
                };
                let text = format!("{low}..{high} step {step}");
                ranges::values(&range.with(Value::Text(text)))?
            }
        };
        if values.is_empty() || values.len() > MOST_VALUES {
            return Err(range
                .expected("from 1 to 100,000 values")
                .help("narrow it, or give a step"));
        }
        if values.iter().all(|value| value.as_number().is_some()) {
            values.sort_by(|a, b| {
                a.as_number().unwrap_or(0.0).total_cmp(&b.as_number().unwrap_or(0.0))
            });
        }
        values.dedup_by(|a, b| a.same(b));
        Ok(Self { path: path.into(), values, present })
    }

    /// A path outside the rulebook takes fractions if the rules let it.
    pub fn on(setup: &Setup, path: &str, range: &Item, steps: f64) -> Parsed<Self> {
        let takes_half = |[(low, _), _]: [(f64, bool); 2]| {
            let parameter = Self {
                path: path.into(),
                values: vec![range.with(Value::Number(low + 0.5))],
                present: None,
            };
            setup.with(&parameter.at(0)).cell().is_ok()
        };
        let is_fine = !path.starts_with("rulebook.") && range.ends()?.is_some_and(takes_half);
        Self::new(path, range, setup.value(path), (steps, is_fine))
    }

    /// Over the range that the rulebook gives it. A switch needs none.
    pub fn of_entry(path: &str, entry: &Entry, steps: f64) -> Option<Parsed<Self>> {
        let both = [false, true].map(|on| entry.item.with(Value::Flag(on)));
        let flip = path.starts_with("switches.").then(|| entry.item.with(Value::List(both.into())));
        let range = entry.range.clone().or(flip)?;
        Some(Self::new(
            &format!("rulebook.{path}"),
            &range,
            Some(entry.item.clone()),
            (steps, false),
        ))
    }

    /// `vary`: paths with their ranges, or a list of the rulebook's paths and headings.
    pub fn read_all(vary: &Item, setup: &Setup, steps: f64) -> Parsed<Vec<Self>> {
        let (book, mut parameters) = (setup.book()?, Vec::<Self>::new());
        for leaf in vary.leaves(&|_| false) {
            if let Some(inner) = leaf.key.strip_prefix("rulebook.") {
                book.require(inner, &leaf.key_place)?;
            }
            parameters.push(Self::on(setup, &leaf.key, &leaf.item, steps)?);
        }
        for name in vary.list().iter().filter(|_| vary.table().is_err()) {
            let text = name.path()?.to_string();
            let path = text.strip_prefix("rulebook.").unwrap_or(&text);
            let heading = format!("{path}.");
            let is_under = |path: &str| path.starts_with(&heading) && !setup.is_replaced(path);
            let mut entries: Vec<_> = book.entries().filter(|own| is_under(own.0)).collect();
            if entries.is_empty() {
                entries.push((path, book.require(path, &name.place)?));
            }
            let mut found =
                entries.iter().filter_map(|(p, e)| Self::of_entry(p, e, steps)).peekable();
            found.peek().ok_or_else(|| {
                let help = format!(
                    "give one yourself: vary = {{ \"rulebook.{}\" = [1, 4] }}",
                    entries[0].0
                );
                name.fault(format!("`{text}` has no range in the rulebook")).help(help)
            })?;
            for parameter in found {
                let parameter = parameter?;
                parameters.extend(
                    parameters
                        .iter()
                        .all(|other| other.path != parameter.path)
                        .then_some(parameter),
                );
            }
        }
        if parameters.is_empty() {
            return Err(vary.expected("at least one path to vary"));
        }
        Ok(parameters)
    }

    pub fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(Item::as_number).collect()
    }

    pub fn at(&self, value: usize) -> Change {
        Change::of(self.path.split(',').map(|path| (path.trim(), &self.values[value])))
    }

    /// Each of `parameters` at the value with that place in its list.
    pub fn all_at(parameters: &[Self], values: &[usize]) -> Change {
        Change::of(parameters.iter().zip(values).map(|(k, &at)| (k.path.as_str(), &k.values[at])))
    }

    pub fn ends(&self, setup: &Setup) -> [Setup; 2] {
        [0, self.values.len() - 1].map(|value| setup.with(&self.at(value)))
    }
}
