//! The fields and marks that a designer gives to units. A field stays as it is; a mark is a field
//! that procedures change.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use engine::dice::Expression;
use engine::input::{Fault, Item, Parsed, PathInfo, Settings, Value, slug};
use language::{Kind, dice_in};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Rulebook;

const LARGEST: f64 = 1e6;

/// One entry under `[fields]`, `[marks]` or `[situation]`.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    /// Where its default is in the rulebook.
    pub path: String,
    pub kind: Kind,
    pub is_mark: bool,
    about: String,
    default: Item,
}

impl Field {
    pub fn is_path(path: &str) -> bool {
        matches!(path.split('.').collect::<Vec<_>>()[..], ["fields" | "marks", _])
    }

    /// A unit's fields and then its marks, none of which may have a name that is `taken`.
    pub fn all(book: &Rulebook, taken: &[&str]) -> Parsed<Vec<Self>> {
        let fields = Self::under(book, "fields", taken)?;
        let taken: Vec<&str> = fields.iter().map(|own| &*own.name).chain(taken.to_vec()).collect();
        Ok([fields.clone(), Self::under(book, "marks", &taken)?].concat())
    }

    pub fn under(book: &Rulebook, heading: &str, taken: &[&str]) -> Parsed<Vec<Self>> {
        let mut fields = Vec::new();
        for (path, entry) in book.entries() {
            let Some((_, name)) = path.split_once('.').filter(|own| own.0 == heading) else {
                continue;
            };
            if taken.contains(&name) {
                let fault = entry.item.fault(format!("`{name}` already means something"));
                return Err(fault.help("choose another name"));
            }
            if name != slug(name) && name != slug(name).replace('-', "_") {
                let fault = entry.item.fault(format!("`{name}` cannot be used in a procedure"));
                return Err(fault.help(format!("call it `{}`", slug(name))));
            }
            let is_word = |item: &Item| {
                matches!(item.value, Value::Text(_))
                    && item.as_figure().is_none()
                    && dice_in(item).is_none()
            };
            let default =
                entry.item.list().first().ok_or_else(|| entry.item.expected("a default"))?;
            let kind = match &default.value {
                Value::Flag(_) => Kind::Truth,
                _ if is_word(default) => {
                    let all =
                        entry.item.list().iter().chain(entry.range.iter().flat_map(Item::list));
                    let mut all: indexmap::IndexSet<String> =
                        all.map(|own| slug(&own.to_string())).collect();
                    if name == "weapon" {
                        let weapons = book.members("weapons").into_iter();
                        all.extend(weapons.chain(["none"]).map(str::to_owned));
                    }
                    if all.len() < 2 {
                        let fault = format!("`{name}` does not say what else it can be");
                        let list = format!("{name} = [\"{default}\", \"…\"]");
                        let help = format!("list its words, with the default first: {list}");
                        return Err(default.fault(fault).help(help));
                    }
                    Kind::Words(all.into_iter().collect())
                }
                _ if matches!(entry.item.value, Value::List(_)) => {
                    return Err(entry
                        .item
                        .expected("a number, dice, true, false or a list of words"));
                }
                Value::Number(_) => Kind::Fraction,
                _ => Kind::Whole,
            };
            fields.push(Self {
                name: name.into(),
                path: path.into(),
                kind,
                is_mark: heading == "marks",
                about: entry.about.as_ref().map(Item::to_string).unwrap_or_default(),
                default: default.clone(),
            });
        }
        Ok(fields)
    }

    /// One of its values as a number: a switch is 0 or 1, and a word its place among the field's.
    pub fn number(&self, item: &Item) -> Parsed<f64> {
        let name = format!("`{}`", self.name);
        let help = format!("for fractions, give its default as one: {} = 1.0", self.name);
        Ok(match &self.kind {
            Kind::Truth => item.flag()?.into(),
            Kind::Words(words) => item.one_of(&self.name, words)? as f64,
            Kind::Whole => item
                .whole(&name, -1_000_000..=1_000_000)
                .map_err(|fault: Fault| fault.help(help))?
                .into(),
            Kind::Fraction => item.number(&name, -LARGEST..=LARGEST)?,
        })
    }

    /// It lasts as long as the program, as the paths of the built-in rule sets do.
    pub fn path_info(&self) -> PathInfo {
        let lasting = |text: &String| &*text.clone().leak();
        let words = if let Kind::Words(words) = &self.kind { &words[..] } else { &[] };
        let words = Vec::from_iter(words.iter().map(lasting)).leak();
        let usual = lasting(&self.default.to_string());
        PathInfo { name: lasting(&self.name), about: lasting(&self.about), words, usual }
    }

    /// What is `given` for it, or else what the troop type has, or else its default; and where in
    /// the rulebook that came from.
    pub fn value(
        &self,
        book: &Rulebook,
        kind: Option<&str>,
        given: &Settings,
    ) -> Parsed<(Item, Option<String>)> {
        self.value_under(book, kind.map(|kind| format!("types.{kind}")).as_slice(), given)
    }

    /// The same, from the first of these headings that has it.
    pub fn value_under(
        &self,
        book: &Rulebook,
        headings: &[String],
        given: &Settings,
    ) -> Parsed<(Item, Option<String>)> {
        let of_type = headings.iter().find_map(|own| book.find(&format!("{own}.{}", self.name)));
        let (path, usual) =
            of_type.map_or((&*self.path, &self.default), |own| (own.0, &own.1.item));
        let (name, path) = (format!("`{}`", self.name), Some(path.to_owned()));
        let (item, path) = match given.get(&self.name) {
            None => (usual.clone(), path),
            Some(setting) => {
                let (base, path) = setting.item.as_ref().map_or((usual, path), |item| (item, None));
                let item = match (dice_in(base).transpose()?, &setting.offset) {
                    (Some(dice), Some(added)) => {
                        let dice: Expression = dice.plus(added.whole("`add`", -999..=999)?);
                        added.with(Value::Text(dice.to_string()))
                    }
                    _ => setting.summed(&name, usual.as_number())?,
                };
                (item, path)
            }
        };
        let value = match &self.kind {
            Kind::Truth => Value::Flag(item.flag()?),
            Kind::Words(words)
                if let Ok(word) = item.flag().map(|yes| if yes { "yes" } else { "no" })
                    && words.iter().any(|own| own == word) =>
            {
                Value::Text(word.into())
            }
            Kind::Words(words) => Value::Text(words[item.one_of(&self.name, words)?].clone()),
            _ if dice_in(&item).transpose()?.is_some() => item.value.clone(),
            Kind::Whole if self.is_mark => Value::Whole(item.whole(&name, -1_000_000..=1_000_000)?),
            _ => match item.as_figure().filter(|number| number.abs() <= LARGEST) {
                Some(number) => Value::Number(number),
                None => Value::Number(item.number(&name, -LARGEST..=LARGEST)?),
            },
        };
        Ok((item.with(value), path))
    }
}

/// Stands for the values of all one unit's fields, and what its marks start as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FieldValues(pub(crate) u64);

/// A unit's marks under a built-in rule set: the bits in which they differ from what they were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks(pub u32);

/// What a procedure did to the marks of its two units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct MarkChanges {
    pub(crate) masks: [u32; 2],
    pub(crate) bits: [u32; 2],
}

impl MarkChanges {
    /// `unit` is 0 for the procedure's `own`, and 1 for its `enemy`.
    #[inline(always)]
    pub fn apply(&self, unit: usize, marks: &mut Marks) {
        marks.0 = marks.0 & !self.masks[unit] | self.bits[unit];
    }
}

/// The fields and marks that house rules add to a built-in rule set.
#[derive(Debug, Default)]
pub struct Fields {
    pub(crate) all: Vec<Field>,
    /// For each field, its bits among a unit's marks.
    pub(crate) masks: Vec<u32>,
    /// A switch is 0 or 1, and a word its place among the field's.
    values: Mutex<FxHashMap<u64, Vec<f64>>>,
}

impl Fields {
    pub fn read(book: &Rulebook) -> Parsed<Self> {
        let (all, mut masks, mut used) = (Field::all(book, &[])?, Vec::new(), 0);
        for field in &all {
            let width = if field.kind == Kind::Truth { 1 } else { 8 } * u32::from(field.is_mark);
            if used + width > u32::BITS {
                return Err(field.default.fault("there is no room for this mark").help(
                    "a unit has 32 places: a true-or-false mark takes one, and any other eight",
                ));
            }
            masks.push((((1u64 << width) - 1) << used) as u32);
            used += width;
        }
        let fields = Self { all, masks, values: Mutex::default() };
        let nobody = fields.numbers(book, None, &Settings::default())?;
        fields.values.lock().unwrap_or_else(PoisonError::into_inner).insert(0, nobody);
        Ok(fields)
    }

    fn numbers(&self, book: &Rulebook, kind: Option<&str>, given: &Settings) -> Parsed<Vec<f64>> {
        let number = |field: &Field| {
            let item = field.value(book, kind, given)?.0;
            match field.kind {
                Kind::Whole | Kind::Fraction if field.is_mark => {
                    item.whole(&format!("`{}`", field.name), 0..=255u8).map(f64::from)
                }
                _ => field.number(&item),
            }
        };
        self.all.iter().map(number).collect()
    }

    /// Those of a unit of this type, with what its row gives.
    pub fn of(&self, book: &Rulebook, kind: &str, given: &Settings) -> Parsed<FieldValues> {
        if self.all.is_empty() {
            return Ok(FieldValues::default());
        }
        let numbers = self.numbers(book, Some(kind), given)?;
        let bits: Vec<u64> =
            numbers.iter().map(|number| number.to_bits().rotate_left(24)).collect();
        let key = FxBuildHasher.hash_one(bits) | 1;
        self.values.lock().unwrap_or_else(PoisonError::into_inner).insert(key, numbers);
        Ok(FieldValues(key))
    }

    /// What a field is, or what a mark started as.
    pub(crate) fn first(&self, values: FieldValues, field: usize) -> f64 {
        let all = self.values.lock().unwrap_or_else(PoisonError::into_inner);
        all.get(&values.0).map_or(0.0, |numbers| numbers[field])
    }

    pub(crate) fn now(&self, (values, marks): (FieldValues, Marks), field: usize) -> f64 {
        match (self.masks[field], self.first(values, field)) {
            (0, value) => value,
            (mask, first) => (first as u32 ^ (marks.0 & mask) >> mask.trailing_zeros()).into(),
        }
    }
}
