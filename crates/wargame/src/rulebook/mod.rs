//! A rule set's numbers, each with its source, and the house rules laid over them.

mod clause_index;
mod condition;
mod entry;
mod export;
mod facts;
mod fields;
mod house_rules;
mod look_up_files;
mod modifiers;
mod warnings;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use engine::dice::{Dist, Expression};
use engine::input::{Fault, Item, Parsed, Source, Word, parse_toml, slug, unknown};
pub use entry::{Entry, Origin};
pub use facts::{Fact, Facts, Situation, Tags, Vocabulary, first_bit, when};
pub use fields::{Field, FieldValues, Fields, MarkChanges, Marks};
pub use house_rules::is_modifier;
use indexmap::{IndexMap, IndexSet};
use language::{Meaning, Procedures};
pub use modifiers::{Modifiers, signed};
use rustc_hash::FxHashSet;

pub use crate::declare_facts as facts;

/// The longest chain of `like`.
const MOST_ANCESTORS: usize = 16;
/// Of formations, or of terrain.
const MOST_KINDS: usize = 64;

/// Every value, by its path without the leading `rulebook.`.
#[derive(Clone, Debug)]
pub struct Rulebook {
    /// What to type to name it, for a message that suggests a command.
    pub name: Arc<str>,
    entries: IndexMap<Arc<str>, Arc<Entry>>,
    /// The start of each path but its last name: `types.fanatics`. It makes inheriting quick.
    headings: Arc<FxHashSet<String>>,
    pub procedures: Procedures,
    /// Those that the rule set comes with.
    pub shipped: Procedures,
    /// Its title, if it is a user's game in files and extends no rule set.
    pub game: Option<Arc<str>>,
}

impl Rulebook {
    /// Reads the rulebook that a rule set ships, and adds the values that all of them have.
    pub fn built_in(name: &str, text: &str, procedures: &str) -> Parsed<Self> {
        let file = parse_toml(&Source::new(format!("the {name} rulebook"), text))?;
        let mut book = Self::shipped(name, &file, procedures)?;
        book.add_shared()?;
        Ok(book)
    }

    pub(crate) fn shipped(name: &str, file: &Item, procedures: &str) -> Parsed<Self> {
        let source = Source::new(format!("the {name} procedures"), procedures);
        let book = Self::of_file(name, file, Procedures::parse(&source.whole())?)?;
        Ok(Self { shipped: book.procedures.clone(), ..book })
    }

    pub(crate) fn add_shared(&mut self) -> Parsed<()> {
        let shared = parse_toml(&Source::new("the shared rulebook", include_str!("shared.toml")))?;
        for written in entry::written_in(&shared, &[])? {
            let mut entry = written.alone()?;
            if let Some(own) = self.entries.get(written.path.as_str()) {
                entry.item = own.item.clone();
                entry.source = if self.game.is_some() { own.source } else { entry.source };
            }
            self.insert(&written.path, entry);
        }
        Ok(())
    }

    /// Adds the values of a file that are `wanted`.
    pub(crate) fn add_missing(
        &mut self,
        source: &Arc<Source>,
        wanted: impl Fn(&str) -> bool,
    ) -> Parsed<()> {
        for written in entry::written_in(&parse_toml(source)?, &[])? {
            if wanted(&written.path) {
                self.insert(&written.path, written.alone()?);
            }
        }
        Ok(())
    }

    /// The same with no values.
    pub(crate) fn emptied(&self) -> Self {
        Self { entries: IndexMap::new(), headings: Arc::default(), ..self.clone() }
    }

    /// Whether it is a game in files that has lengths, and so a table.
    pub fn has_own_table(&self) -> bool {
        self.game.is_some() && self.find("scale.unit").is_some()
    }

    /// The values of a file that extends nothing.
    pub(crate) fn of_file(name: &str, file: &Item, procedures: Procedures) -> Parsed<Self> {
        let (entries, headings, shipped) = Default::default();
        let mut book =
            Self { name: name.into(), entries, headings, procedures, shipped, game: None };
        for written in entry::written_in(file, &["format", "title", "credit", "procedures"])? {
            book.add(&written, written.alone()?)?;
        }
        Ok(book)
    }

    /// The procedures that are not word for word the rule set's.
    pub fn own_procedures(&self) -> Procedures {
        self.procedures.besides(&self.shipped)
    }

    /// With the procedure of this name from `other`, all that it calls, and the values that those
    /// name and this rulebook lacks.
    pub fn with_procedure(&self, name: &str, other: &Self) -> Self {
        let (mut book, used) = (self.clone(), other.procedures.only(name));
        book.procedures.lay(&used);
        let is_named = |path: &str| {
            let mut names = used.iter().flat_map(|own| &own.mentions);
            Field::is_path(path) || names.any(|name| path.starts_with(name.as_str()))
        };
        for (path, entry) in
            other.entries().filter(|own| self.find(own.0).is_none() && is_named(own.0))
        {
            book.insert(path, entry.clone());
        }
        book
    }

    /// The value at `path`, as a procedure has it.
    pub(crate) fn meaning(&self, path: &str) -> Option<Meaning> {
        let (path, entry) = self.find(path).filter(|_| !is_modifier(path))?;
        let choices =
            entry.range.iter().flat_map(Item::list).filter(|own| own.as_number().is_none());
        let choices = choices.map(|choice| slug(&choice.to_string())).collect();
        Some(Meaning::Value { item: entry.item.clone(), path: Some(path.into()), choices })
    }

    /// The same, or else the modifiers under a heading.
    pub(crate) fn value_or_modifiers(&self, name: &str) -> Parsed<Option<Meaning>> {
        let (path, against) =
            name.strip_suffix(".against").map_or((name, false), |own| (own, true));
        let each =
            path.strip_suffix(".modifiers").map(|section| self.modifiers(section)).transpose()?;
        Ok(match each.filter(|each| !each.is_empty()) {
            Some(each) => Some(Meaning::Modifiers { others: None, each, against }),
            None => self.meaning(name),
        })
    }

    /// The paths that a procedure may name.
    pub(crate) fn nameable(&self) -> Vec<String> {
        let paths = self.entries().map(|(path, _)| match path.split_once(".modifiers.") {
            Some((section, _)) => format!("{section}.modifiers"),
            None => path.to_owned(),
        });
        paths.collect::<IndexSet<_>>().into_iter().collect()
    }

    pub fn insert(&mut self, path: &str, entry: Entry) {
        if let Some((heading, _)) =
            path.rsplit_once('.').filter(|(heading, _)| !self.headings.contains(*heading))
        {
            Arc::make_mut(&mut self.headings).insert(heading.to_owned());
        }
        self.entries.insert(path.into(), Arc::new(entry));
    }

    /// The member of `group` that `name` names.
    fn member(&self, group: &str, name: &Item) -> Parsed<String> {
        let member = format!("{group}.{}", slug(&name.text()?));
        if self.headings.contains(&member) {
            return Ok(member);
        }
        Err(unknown("name", &name.text()?, self.members(group)).at(&name.place))
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.entries.iter().map(|(path, entry)| (&**path, &**entry))
    }

    /// The names directly under `group`, such as the troop types under `types`.
    pub fn members(&self, group: &str) -> Vec<&str> {
        let under =
            self.entries.keys().filter_map(|path| path.strip_prefix(group)?.strip_prefix('.'));
        let names: IndexSet<&str> = under.filter_map(|rest| rest.split('.').next()).collect();
        names.into_iter().collect()
    }

    /// A troop type or weapon, then what it is `like`, and so on, and last its `class`.
    pub fn lineage(&self, member: &str) -> Parsed<Vec<String>> {
        let group = member.split('.').next().unwrap_or_default();
        let own = |of: &str, key: &str| self.entries.get(format!("{of}.{key}").as_str());
        let mut line = vec![member.to_owned()];
        while let Some(like) = own(&line[line.len() - 1], "like") {
            let parent = self.member(group, &like.item)?;
            if line.contains(&parent) || line.len() > MOST_ANCESTORS {
                let message = if line.contains(&parent) {
                    format!("`like` goes round in a circle from `{member}`")
                } else {
                    format!("the chain of `like` from `{member}` is over {MOST_ANCESTORS} long")
                };
                return Err(like
                    .item
                    .fault(message)
                    .help("end the chain at one of the rule set's own"));
            }
            line.push(parent);
        }
        if let Some(class) = line.iter().find_map(|of| own(of, "class")) {
            line.push(self.member("classes", &class.item)?);
        }
        Ok(line)
    }

    /// The `built_in` members of a group, and then the new. Each has the place of the built-in one
    /// that it is like, and its name with those that it descends from, as far as that one.
    pub fn kinds(&self, group: &str, built_in: &[&str]) -> Parsed<Vec<(usize, Vec<String>)>> {
        let new = self.members(group).into_iter().filter(|name| !built_in.contains(name));
        let kind = |name: &str| {
            let line = self.lineage(&format!("{group}.{name}"))?;
            let mut names: Vec<String> =
                line.iter().map(|own| own[group.len() + 1..].into()).collect();
            let base = |(at, name): (usize, &String)| {
                Some((at, built_in.iter().position(|own| own == name)?))
            };
            let (at, base) = names.iter().enumerate().find_map(base).unwrap_or_default();
            names.truncate(at + 1);
            Ok((base, names))
        };
        let kinds = built_in.iter().copied().chain(new).map(kind).collect::<Parsed<Vec<_>>>()?;
        if kinds.len() > MOST_KINDS {
            return Err(Fault::new(format!("there are more than {MOST_KINDS} kinds of `{group}`")));
        }
        Ok(kinds)
    }

    /// The entry that `path` means, inherited if need be, and where it really is.
    pub fn find(&self, path: &str) -> Option<(&str, &Entry)> {
        let found = self.entries.get_key_value(path).or_else(|| {
            let (member, key) = path.rsplit_once('.')?;
            let line = self.lineage(member).ok()?;
            line.iter().find_map(|of| self.entries.get_key_value(format!("{of}.{key}").as_str()))
        });
        found.map(|(path, entry)| (&**path, &**entry))
    }

    /// Whether `member`, a troop type or weapon, takes its value for the last key of `path` from
    /// there.
    pub fn supplies(&self, path: &str, member: &str) -> bool {
        let key = path.rsplit('.').next().unwrap_or(path);
        self.find(&format!("{member}.{key}")).is_some_and(|(found, _)| found == path)
    }

    /// The values under `prefix`, to be read by their last names.
    pub fn section(&self, prefix: &str) -> Section<'_> {
        Section { book: self, prefix: prefix.to_owned() }
    }
}

/// A part of a rulebook, read into plain numbers.
pub struct Section<'a> {
    book: &'a Rulebook,
    prefix: String,
}

impl<'a> Section<'a> {
    pub fn section(&self, name: impl fmt::Display) -> Self {
        self.book.section(&format!("{}.{name}", self.prefix))
    }

    pub fn get(&self, key: &str) -> Option<&'a Item> {
        self.book.find(&format!("{}.{key}", self.prefix)).map(|(_, entry)| &entry.item)
    }

    /// The first of these keys that it has itself; or else that it has from what it is `like`.
    pub fn nearest<'k>(&self, keys: &[&'k str]) -> Option<&'k str> {
        let has =
            |of: &str, key: &str| self.book.entries.contains_key(format!("{of}.{key}").as_str());
        let line = self.book.lineage(&self.prefix).ok()?;
        line.iter().find_map(|of| keys.iter().copied().find(|key| has(of, key)))
    }

    pub fn item(&self, key: &str) -> Parsed<&'a Item> {
        self.get(key).ok_or_else(|| {
            let fault = Fault::new(format!("`{}` has no `{key}`", self.prefix))
                .help("give it one, or add `like = \"…\"` to take the rest from another");
            let start = format!("{}.", self.prefix);
            match self.book.entries().find(|(path, _)| path.starts_with(&start)) {
                Some((_, entry)) => fault.at(&entry.item.place),
                None => fault,
            }
        })
    }

    fn name(&self, key: &str) -> String {
        format!("`{}.{key}`", self.prefix)
    }

    pub fn whole(&self, key: &str, within: RangeInclusive<i32>) -> Parsed<i32> {
        self.item(key)?.whole(&self.name(key), within)
    }

    pub fn number(&self, key: &str, within: RangeInclusive<f64>) -> Parsed<f64> {
        self.item(key)?.number(&self.name(key), within)
    }

    pub fn hundredths(&self, key: &str, within: RangeInclusive<f64>) -> Parsed<i32> {
        Ok((self.number(key, within)? * 100.0).round() as i32)
    }

    /// A distance, in hundredths of the rule set's unit.
    pub fn length(&self, key: &str) -> Parsed<i32> {
        self.hundredths(key, 0.0..=300.0)
    }

    pub fn flag(&self, key: &str) -> Parsed<bool> {
        self.item(key)?.flag()
    }

    pub fn word<W: Word>(&self, key: &str) -> Parsed<W> {
        self.item(key)?.word()
    }

    /// Dice whose every result lies `within`.
    pub fn dice(&self, key: &str, within: RangeInclusive<i32>) -> Parsed<Expression> {
        let item = self.item(key)?;
        let dice = Expression::read(item)?;
        if within.contains(&dice.dist.least()) && within.contains(&dice.dist.most()) {
            return Ok(dice);
        }
        let help = format!("keep every result from {} to {}", within.start(), within.end());
        Err(item.fault(format!("{} cannot be {item}", self.name(key))).help(help))
    }

    /// A die whose faces are listed.
    pub fn faces(&self, key: &str, read: impl Fn(&Item) -> Parsed<i32>) -> Parsed<Dist> {
        let item = self.item(key)?;
        let faces =
            item.list().iter().map(|face| Ok((read(face)?, 1.0))).collect::<Parsed<Vec<_>>>()?;
        if faces.is_empty() {
            Err(item.expected("a result for each face of the die"))
        } else {
            Ok(Dist::weighted(faces))
        }
    }

    /// Reads one value for each word of `W`, in order.
    pub fn each<W: Word, T>(&self, read: impl Fn(&Self, &str) -> Parsed<T>) -> Parsed<Vec<T>> {
        W::WORDS.iter().map(|word| read(self, word)).collect()
    }

    /// The name and `tags` of this troop type or weapon, and of all that it descends from.
    pub fn tags(&self) -> Parsed<Vec<String>> {
        let mut tags = Vec::new();
        for member in self.book.lineage(&self.prefix)? {
            tags.extend(member.rsplit('.').next().map(str::to_owned));
            if let Some(entry) = self.book.entries.get(format!("{member}.tags").as_str()) {
                for tag in entry.item.list() {
                    tags.push(slug(&tag.text()?));
                }
            }
        }
        Ok(tags)
    }
}
