//! A value with its place, and the ways to read it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::{Fault, Parsed, Place, Word, as_typed, slug, unknown};

const SWEEPING: &str =
    "write one number, with no unit; a [sweep] takes several, as [12, 14] or \"12..18\"";

/// A value and where it was written.
#[derive(Clone, Debug)]
pub struct Item {
    pub value: Value,
    pub place: Place,
}

/// CSV cells and arguments are all `Text`: what they mean depends on who reads them.
#[derive(Clone, Debug)]
pub enum Value {
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    List(Vec<Item>),
    Table(Vec<Member>),
}

/// One key of a table.
#[derive(Clone, Debug)]
pub struct Member {
    pub key: String,
    pub key_place: Place,
    pub item: Item,
}

impl Member {
    /// Its key, as a value that a message can point at.
    pub fn name(&self) -> Item {
        Item { value: Value::Text(self.key.clone()), place: self.key_place.clone() }
    }
}

impl Item {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(message).at(&self.place)
    }

    /// Another value that stands for the same words in the file.
    pub fn with(&self, value: Value) -> Self {
        Self { value, place: self.place.clone() }
    }

    pub fn expected(&self, what: &str) -> Fault {
        self.fault(format!("expected {what}, found `{self}`"))
    }

    pub fn as_number(&self) -> Option<f64> {
        match &self.value {
            Value::Whole(whole) => Some(*whole as f64),
            Value::Number(number) => Some(*number),
            Value::Text(text) => as_typed(text).trim().replace('_', "").parse().ok(),
            _ => None,
        }
        .filter(|number| number.is_finite())
    }

    /// A number, or a percentage written with its sign.
    pub fn as_figure(&self) -> Option<f64> {
        match self.to_string().trim().strip_suffix('%') {
            Some(percent) => self.with(Value::Text(percent.into())).as_number().map(|n| n / 100.0),
            None => self.as_number(),
        }
    }

    /// `name` is what the message calls the value if it is out of range.
    pub fn number(&self, name: &str, within: RangeInclusive<f64>) -> Parsed<f64> {
        let number = self
            .as_number()
            .ok_or_else(|| self.expected(&format!("a number for {name}")).help(SWEEPING))?;
        if within.contains(&number) {
            return Ok(number);
        }
        let help = format!("give a value from {} to {}", within.start(), within.end());
        Err(self.fault(format!("{name} cannot be {number}")).help(help))
    }

    pub fn whole<T>(&self, name: &str, within: RangeInclusive<T>) -> Parsed<T>
    where
        T: Copy + Into<i128> + TryFrom<i128> + fmt::Display,
    {
        // Seeds are too long to pass through a float.
        let digits = as_typed(&self.to_string()).trim().replace('_', "").parse::<i128>().ok();
        let whole = digits
            .or_else(|| self.as_number().filter(|n| n.fract() == 0.0).map(|n| n as i128))
            .ok_or_else(|| self.expected(&format!("a whole number for {name}")).help(SWEEPING))?;
        let (least, most) = within.into_inner();
        let fits = (least.into()..=most.into()).contains(&whole);
        T::try_from(whole).ok().filter(|_| fits).ok_or_else(|| {
            self.fault(format!("{name} cannot be {self}"))
                .help(format!("give a value from {least} to {most}"))
        })
    }

    /// The two ends of `[2, 5]` or `"2..5"`, each with whether it is written as a whole number.
    pub fn ends(&self) -> Parsed<Option<[(f64, bool); 2]>> {
        let parts: Vec<Item> = match &self.value {
            Value::Text(text) => {
                as_typed(text).split("..").map(|end| self.with(Value::Text(end.into()))).collect()
            }
            _ => self.list().to_vec(),
        };
        let end = |item: &Item| {
            let is_whole =
                !matches!(item.value, Value::Number(_)) && !item.to_string().contains(['.', '%']);
            Some((item.as_figure()?, is_whole))
        };
        match parts.iter().map(end).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[low, high]) if high.0 < low.0 => Err(self
                .fault(format!("the range `{self}` runs backwards"))
                .help(format!("write [{}, {}]", high.0, low.0))),
            Some(&[low, high]) => Ok(Some([low, high])),
            _ => Ok(None),
        }
    }

    pub fn flag(&self) -> Parsed<bool> {
        match self.to_string().trim().to_lowercase().as_str() {
            "true" | "on" | "yes" => Ok(true),
            "false" | "off" | "no" => Ok(false),
            _ => Err(self.expected("`true` or `false`")),
        }
    }

    pub fn text(&self) -> Parsed<String> {
        match self.value {
            Value::List(_) | Value::Table(_) => Err(self.expected("a single value")),
            _ => Ok(self.to_string()),
        }
    }

    /// A value that names a path, in the letter case of keys.
    pub fn path(&self) -> Parsed<Self> {
        Ok(self.with(Value::Text(self.text()?.to_ascii_lowercase())))
    }

    /// Whether this is `word`, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        matches!(&self.value, Value::Text(text) if slug(text) == word)
    }

    /// Which of `known` this is. Letter case is free, and spaces may stand for hyphens.
    pub fn one_of<S: AsRef<str>>(&self, what: &str, known: &[S]) -> Parsed<usize> {
        let text = self.text()?;
        let word = slug(&text);
        let found = known.iter().position(|name| name.as_ref() == word || name.as_ref() == text);
        found.ok_or_else(|| unknown(what, &text, known).at(&self.place))
    }

    pub fn word<W: Word>(&self) -> Parsed<W> {
        self.one_of(W::KIND, W::WORDS).map(|index| W::ALL[index])
    }

    /// A lone value is a list of one.
    pub fn list(&self) -> &[Item] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn table(&self) -> Parsed<&[Member]> {
        match &self.value {
            Value::Table(members) => Ok(members),
            _ => Err(self.expected("a table of keys and values")),
        }
    }

    /// Refuses a key that this table does not have.
    pub fn allow(&self, keys: &[&str]) -> Parsed<()> {
        let odd = self.table()?.iter().find(|member| !keys.contains(&member.key.as_str()));
        odd.map_or(Ok(()), |odd| Err(unknown("key", &odd.key, keys).at(&odd.key_place)))
    }

    pub fn get(&self, key: &str) -> Option<&Item> {
        let Value::Table(members) = &self.value else { return None };
        members.iter().find(|member| member.key == key).map(|member| &member.item)
    }

    /// The values under this table, each with its dotted path. `is_value` stops the descent.
    pub fn leaves(&self, is_value: &impl Fn(&Item) -> bool) -> Vec<Member> {
        let Value::Table(members) = &self.value else { return Vec::new() };
        let mut leaves = Vec::new();
        for member in members {
            if matches!(member.item.value, Value::Table(_)) && !is_value(&member.item) {
                leaves.extend(
                    member
                        .item
                        .leaves(is_value)
                        .into_iter()
                        .map(|leaf| Member { key: format!("{}.{}", member.key, leaf.key), ..leaf }),
                );
            } else {
                leaves.push(member.clone());
            }
        }
        leaves
    }

    /// Whether both mean the same, however they were typed.
    pub fn same(&self, other: &Item) -> bool {
        match (self.as_number(), other.as_number()) {
            (Some(a), Some(b)) => a == b,
            _ => self.to_string() == other.to_string(),
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Flag(flag) => flag.fmt(f),
            Value::Whole(whole) => whole.fmt(f),
            Value::Number(number) => number.fmt(f),
            Value::Text(text) => text.fmt(f),
            Value::List(items) => {
                let items: Vec<String> = items.iter().map(Item::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Value::Table(members) => {
                let members: Vec<String> =
                    members.iter().map(|m| format!("{} = {}", m.key, m.item)).collect();
                write!(f, "{{ {} }}", members.join(", "))
            }
        }
    }
}

/// Of the value alone, wherever it was written.
impl Hash for Item {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(&self.value).hash(state);
        match &self.value {
            Value::Flag(flag) => flag.hash(state),
            Value::Whole(whole) => whole.hash(state),
            Value::Number(number) => number.to_bits().hash(state),
            Value::Text(text) => text.hash(state),
            Value::List(items) => items.hash(state),
            Value::Table(members) => {
                members.iter().map(|own| (&own.key, &own.item)).collect::<Vec<_>>().hash(state);
            }
        }
    }
}

impl Serialize for Item {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.value {
            Value::Flag(flag) => flag.serialize(out),
            Value::Whole(whole) => whole.serialize(out),
            Value::Number(number) => number.serialize(out),
            Value::Text(text) => text.serialize(out),
            Value::List(items) => items.serialize(out),
            Value::Table(members) => out.collect_map(members.iter().map(|m| (&m.key, &m.item))),
        }
    }
}
