//! Paths and their values, as an experiment, a unit or an officer has them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::letter_case::{lower_keys, lower_path};
use super::toml::parse_as_typed;
use super::typography::{in_curly_quotes, without_direction_marks};
use super::{Fault, Item, Member, Parsed, Place, Source, Value, Word, unknown};

/// One path's value.
#[derive(Clone, Debug)]
pub struct Setting {
    pub key_place: Place,
    /// `None` when there is only an offset, which then applies to the default.
    pub item: Option<Item>,
    /// From `{ add = … }`: a number, or units or terrain to join a list.
    pub offset: Option<Item>,
}

impl Setting {
    pub fn new(key_place: &Place, item: Item) -> Parsed<Self> {
        let key_place = key_place.clone();
        match item.get("add") {
            None => Ok(Self { key_place, item: Some(item), offset: None }),
            Some(offset) if item.table()?.len() == 1 => {
                if offset.list().iter().any(|added| added.table().is_err()) {
                    offset.number("`add`", -1e6..=1e6)?;
                }
                Ok(Self { key_place, item: None, offset: Some(offset.clone()) })
            }
            Some(_) => Err(item.fault("`add` must stand alone").help("write { add = 2 }")),
        }
    }

    /// Reads `PATH=VALUE`.
    pub fn argument(text: &str) -> Parsed<(String, Self)> {
        // Windows' command prompt leaves single quotes on.
        let in_single = || text.strip_prefix('\'')?.strip_suffix('\'');
        let text =
            &without_direction_marks(in_curly_quotes(text).or_else(in_single).unwrap_or(text));
        let source = Source::new("command line", text);
        let Some((path, value)) = text.split_once('=') else {
            return Err(Fault::new(format!("`{text}` has no value"))
                .at(&source.whole())
                .help("write PATH=VALUE, such as red.stands=12"));
        };
        let (key_place, place) = (source.at(0..path.len()), source.at(path.len() + 1..text.len()));
        let mut keys = lower_path(path.trim());
        let path = keys.join(".");
        if value.split_once('\u{a0}').is_some_and(|(_, rest)| rest.contains('='))
            && !value.starts_with(['[', '{'])
        {
            return Err(Fault::new("a no-break space has joined two arguments")
                .at(&place)
                .help("type the spaces again"));
        }
        if value.starts_with('+')
            && path.starts_with(['r', 'b'])
            && !path.starts_with("rulebook")
            && !path.ends_with("leadership")
        {
            let help = format!(
                "to add, write '{path}={{ add = {} }}'; to set, leave the + out",
                &value[1..]
            );
            return Err(Fault::new(format!("`{value}` could be a value or a change"))
                .at(&place)
                .help(help));
        }
        // Lists and tables are written as in a file.
        let mut item = if value.starts_with(['[', '{']) {
            let file = parse_as_typed(&Source::new("command line", format!("value = {value}")))?;
            file.get("value").unwrap_or(&file).clone()
        } else {
            let quoted = value.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            let quoted = quoted.or_else(|| in_curly_quotes(value.trim()));
            Item { value: Value::Text(quoted.unwrap_or(value.trim()).to_owned()), place }
        };
        lower_keys(&mut item, &mut keys)?;
        Ok((path, Self::new(&key_place, item)?))
    }

    /// Where a message about the value should point.
    pub fn place(&self) -> &Place {
        self.offset.as_ref().or(self.item.as_ref()).map_or(&self.key_place, |item| &item.place)
    }

    pub fn added(&self) -> f64 {
        self.offset.as_ref().and_then(Item::as_number).unwrap_or(0.0)
    }

    /// The units or pieces of terrain that it adds to a list.
    pub fn additions(&self) -> &[Item] {
        self.offset.as_ref().map_or(&[], Item::list)
    }

    /// Whether it only adds nothing.
    pub fn is_idle(&self) -> bool {
        self.item.is_none() && self.additions().iter().all(|added| added.as_number() == Some(0.0))
    }

    pub fn same(&self, other: &Self) -> bool {
        let added = |own: &Self| {
            own.offset.as_ref().filter(|added| added.as_number() != Some(0.0)).map(Item::to_string)
        };
        let items = self.item.as_ref().zip(other.item.as_ref());
        items.map_or(self.item.is_none() && other.item.is_none(), |(a, b)| a.same(b))
            && added(self) == added(other)
    }

    /// The value as a number would have it, with the offset added to it or to `default`.
    pub fn summed(&self, name: &str, default: Option<f64>) -> Parsed<Item> {
        let Some(offset) = &self.offset else { return self.plain().cloned() };
        offset.number("`add`", f64::MIN..=f64::MAX)?;
        let base = self.item.as_ref().map_or(default, Item::as_number);
        let base = base.ok_or_else(|| offset.fault(format!("{name} is not a number to add to")))?;
        // Rounding keeps 0.1 + 0.2 from showing its binary tail.
        Ok(offset.with(Value::Number(((base + self.added()) * 1e9).round() / 1e9)))
    }

    /// The value of a path that is not a number.
    pub fn plain(&self) -> Parsed<&Item> {
        self.item.as_ref().filter(|_| self.offset.is_none()).ok_or_else(|| {
            Fault::new("only a number can be added to").at(self.place()).help("list the values")
        })
    }
}

/// Settings in the order given. Reading one that is absent gives the caller's default.
#[derive(Clone, Debug, Default)]
pub struct Settings(IndexMap<String, Layered>);

/// A path's setting, and when it was given.
#[derive(Clone, Debug)]
struct Layered {
    setting: Setting,
    layer: Layer,
    /// If it is a sum: the earlier settings, and each addition to them, as they were given.
    parts: Vec<(Layer, Setting)>,
}

impl Layered {
    fn parts(&self) -> impl Iterator<Item = (Layer, &Setting)> {
        let whole = self.parts.is_empty().then_some((self.layer, &self.setting));
        self.parts.iter().map(|(layer, part)| (*layer, part)).chain(whole)
    }
}

/// Settings that were written in one table share a layer, and their order means nothing. A later
/// layer overrides an earlier.
pub type Layer = u32;

impl Settings {
    /// The values of a table, nested keys joined by dots.
    pub fn of_table(table: &Item) -> Parsed<Self> {
        table.table()?;
        Self::of_members(table.leaves(&|item| item.get("add").is_some()))
    }

    pub fn of_members(members: impl IntoIterator<Item = Member>) -> Parsed<Self> {
        let mut settings = Self::default();
        for Member { key, key_place, item } in members {
            if settings.0.contains_key(&key) {
                return Err(Fault::new(format!("`{key}` is given twice")).at(&key_place));
            }
            settings.set_in(0, &key, Setting::new(&key_place, item)?);
        }
        Ok(settings)
    }

    /// Paths with plain values, as if written in one table.
    pub fn of_values<'a>(values: impl IntoIterator<Item = (&'a str, &'a Item)>) -> Self {
        let mut settings = Self::default();
        for (path, item) in values {
            let (key_place, item) = (item.place.clone(), Some(item.clone()));
            settings.set_in(0, path, Setting { key_place, item, offset: None });
        }
        settings
    }

    /// A value replaces what was there; an offset adds to it. Either way the path moves last.
    pub fn set(&mut self, path: &str, setting: Setting) {
        self.set_in(self.next_layer(), path, setting);
    }

    fn next_layer(&self) -> Layer {
        self.0.last().map_or(0, |(_, own)| own.layer + 1)
    }

    fn set_in(&mut self, layer: Layer, path: &str, mut setting: Setting) {
        let mut parts = Vec::new();
        if let Some(earlier) = self.0.shift_remove(path)
            && let Some(offset) = &setting.offset
            && setting.item.is_none()
        {
            parts.extend(earlier.parts().map(|(layer, part)| (layer, part.clone())));
            parts.push((layer, setting.clone()));
            let old = earlier.setting;
            let both = [old.additions(), setting.additions()].concat();
            let is_sum = both.iter().all(|added| added.as_number().is_some());
            let sum = if is_sum {
                Value::Number(old.added() + setting.added())
            } else {
                Value::List(both)
            };
            setting.offset = Some(offset.with(sum));
            setting.item = old.item;
        }
        self.0.insert(path.to_owned(), Layered { setting, layer, parts });
    }

    pub fn lay(&mut self, over: &Self) {
        let first = self.next_layer();
        over.layered().for_each(|(layer, path, own)| self.set_in(first + layer, path, own.clone()));
    }

    pub fn remove(&mut self, path: &str) -> Option<Setting> {
        self.0.shift_remove(path).map(|own| own.setting)
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|path, _| keep(path));
    }

    pub fn get(&self, path: &str) -> Option<&Setting> {
        self.0.get(path).map(|own| &own.setting)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Setting)> {
        self.0.iter().map(|(path, own)| (path.as_str(), &own.setting))
    }

    /// Layer by layer, with each addition apart from what it adds to: other paths may have changed
    /// the same units in between.
    pub fn layered(&self) -> impl Iterator<Item = (Layer, &str, &Setting)> {
        let mut all = Vec::with_capacity(self.0.len());
        for (path, own) in &self.0 {
            all.extend(own.parts().map(|(layer, part)| (layer, path.as_str(), part)));
        }
        all.sort_by_key(|own| own.0);
        all.into_iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The settings under `prefix.`, without it.
    pub fn under(&self, prefix: &str) -> Self {
        let inner = self.0.iter().filter_map(|(path, setting)| {
            Some((path.strip_prefix(prefix)?.strip_prefix('.')?.to_owned(), setting.clone()))
        });
        Self(inner.collect())
    }

    /// The same, taken out.
    pub fn take_under(&mut self, prefix: &str) -> Self {
        let inner = self.under(prefix);
        inner.iter().for_each(|(path, _)| drop(self.remove(&format!("{prefix}.{path}"))));
        inner
    }

    /// Refuses the first key that is none of `known`.
    pub fn allow(&self, what: &str, known: &[&str]) -> Parsed<()> {
        match self.iter().find(|(key, _)| !known.contains(key)) {
            Some((key, setting)) => Err(unknown(what, key, known).at(&setting.key_place)),
            None => Ok(()),
        }
    }

    /// Points `fault` at the value of `path`, if it was given.
    pub fn blame(&self, path: &str, fault: Fault) -> Fault {
        match self.get(path) {
            Some(setting) => fault.at(setting.place()),
            None => fault,
        }
    }

    pub fn item(&self, path: &str) -> Parsed<Option<&Item>> {
        self.get(path).map(Setting::plain).transpose()
    }

    pub fn text(&self, path: &str) -> Parsed<Option<String>> {
        self.item(path)?.map(Item::text).transpose()
    }

    pub fn word<W: Word>(&self, path: &str) -> Parsed<Option<W>> {
        self.item(path)?.map(Item::word).transpose()
    }

    pub fn flag(&self, path: &str, default: bool) -> Parsed<bool> {
        self.item(path)?.map_or(Ok(default), Item::flag)
    }

    pub fn number(&self, path: &str, default: f64, within: RangeInclusive<f64>) -> Parsed<f64> {
        let Some(setting) = self.get(path) else { return Ok(default) };
        let name = format!("`{path}`");
        setting.summed(&name, Some(default))?.number(&name, within)
    }

    pub fn whole<T>(&self, path: &str, default: T, within: RangeInclusive<T>) -> Parsed<T>
    where
        T: Copy + Into<i128> + TryFrom<i128> + fmt::Display,
    {
        let Some(setting) = self.get(path) else { return Ok(default) };
        let name = format!("`{path}`");
        setting.summed(&name, Some(default.into() as f64))?.whole(&name, within)
    }
}

impl Hash for Settings {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.len().hash(state);
        self.layered()
            .for_each(|(layer, path, own)| (layer, path, &own.item, &own.offset).hash(state));
    }
}

impl serde::Serialize for Settings {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.iter().map(|(path, setting)| {
            let value = match (&setting.item, &setting.offset) {
                (item, None) => serde_json::json!(item),
                (None, Some(offset)) => serde_json::json!({ "add": offset }),
                (Some(item), Some(offset)) => serde_json::json!({ "value": item, "add": offset }),
            };
            (path, value)
        }))
    }
}
