//! All that a list may take under some rules.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use engine::input::{Item, Member, Parsed, Settings, Value, Word, slug, unknown};
use wargame::army::{Arm, MOST_STANDS};
use wargame::rulebook::{Rulebook, Section};
use wargame::{Pricing, RuleSet, Rules};

/// The troop types that a list may take, and the choices for each.
pub struct Catalogue {
    pub set: &'static RuleSet,
    /// Every troop type, in the rulebook's order.
    pub kinds: Vec<Kind>,
    /// The units in a brigade, batteries aside, if the rules say.
    pub brigade: Option<RangeInclusive<i32>>,
}

/// One troop type as a list can buy it.
pub struct Kind {
    pub id: String,
    pub arm: Arm,
    /// What a limit may call it: its id, its arm, its tags and all that it is `like`.
    pub names: Vec<String>,
    /// The mean of its usual size.
    pub stands: f64,
    pub is_diced: bool,
    pub sizes: RangeInclusive<i32>,
    pub choices: Vec<Choice>,
    /// Types that play alike at the same size and quality share this number.
    pub family: usize,
    /// The values that decide its play, its size and quality aside.
    traits: BTreeMap<String, String>,
}

/// A field of a unit that costs points.
#[derive(Clone)]
pub struct Choice {
    pub field: &'static str,
    /// The legal ones.
    pub values: Vec<String>,
    pub usual: usize,
    /// From this value on, each is at least as good as the one before.
    pub rises_from: usize,
}

impl Choice {
    pub fn usual(&self) -> &str {
        &self.values[self.usual]
    }
}

/// One number, or the least and the most.
fn span(item: &Item) -> Parsed<RangeInclusive<i32>> {
    let end = |end: Option<&Item>| end.unwrap_or(item).whole("this", -1_000..=1_000);
    let least = end(item.list().first())?;
    Ok(least..=end(item.list().last())?.max(least))
}

/// A value that the rules fix is let vary as `organisation.KEY` says, or else nothing could price
/// it.
fn widened(own: RangeInclusive<i32>, book: &Rulebook, key: &str) -> Parsed<RangeInclusive<i32>> {
    let leeway = book.section("organisation").get(key).map(span).transpose()?;
    Ok(match leeway.filter(|_| own.start() == own.end()) {
        Some(leeway) => {
            (own.start() + leeway.start().min(&0)).max(1).min(*own.start())
                ..=own.end() + leeway.end().max(&0)
        }
        None => own,
    })
}

impl Catalogue {
    pub fn new(
        set: &'static RuleSet,
        book: &Rulebook,
        rules: &dyn Rules,
        settings: &Settings,
    ) -> Parsed<Self> {
        rules.common()?;
        let conditions = book.entries().filter_map(|(_, entry)| entry.when.as_ref());
        let own =
            if set.own_book.is_some() { book.procedures.clone() } else { book.own_procedures() };
        let procedures = own.plain().replace(['\n', ':', ','], " ");
        let organisation = book.section("organisation");
        let weakest = organisation.get("under-strength");
        let weakest =
            weakest.map_or(Ok(1.0), |_| organisation.number("under-strength", 0.0..=1.0))?;
        let asked: String = (conditions.map(ToString::to_string).chain([procedures]))
            .map(|when| format!(" {when} ").to_lowercase().replace(['(', ')'], " "))
            .collect();
        let (types, mut kinds) = (rules.troop_types(), Vec::<Kind>::new());
        for (index, (id, &arm)) in types.ids.iter().zip(&types.arms).enumerate() {
            let section = book.section("types").section(id);
            let (usual, sizes) = rules.sizes(index, settings)?;
            let sizes = widened(sizes, book, "stands")?;
            let least = (f64::from(*sizes.start()) * weakest).ceil().max(1.0) as i32;
            let mut names = [section.tags()?, vec![arm.word().into()]].concat();
            names.extend(Vec::from_iter(
                types.tags[index].iter().filter(|own| !names.contains(own)).cloned(),
            ));
            let mut traits = traits(book, id, &set.pricing)?;
            traits.extend(
                names
                    .iter()
                    .filter(|tag| asked.contains(&format!(" {tag} ")))
                    .map(|tag| (format!("is {tag}"), String::new())),
            );
            kinds.push(Kind {
                id: id.clone(),
                stands: (usual.dist.chances().map(|(n, p)| f64::from(n) * p).sum::<f64>() * 1e6)
                    .round()
                    / 1e6,
                is_diced: !usual.is_fixed(),
                sizes: least..=*sizes.end().min(&i32::from(MOST_STANDS)),
                choices: choices(book, &section, id, &set.pricing)?,
                family: kinds.iter().position(|other| other.traits == traits).unwrap_or(index),
                arm,
                names,
                traits,
            });
        }
        Ok(Self {
            set,
            kinds,
            brigade: book.section("organisation").get("brigade").map(span).transpose()?,
        })
    }

    pub fn find(&self, name: &Item) -> Parsed<usize> {
        name.one_of("troop type", &self.kinds.iter().map(|kind| &kind.id).collect::<Vec<_>>())
    }

    /// Each arm, type and tag.
    pub fn groups(&self) -> Vec<&str> {
        let own = self.kinds.iter().flat_map(|kind| &kind.names).map(String::as_str);
        Arm::WORDS
            .iter()
            .copied()
            .chain(own)
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect()
    }

    /// The one that a key names, or one of these `more`.
    pub fn group(&self, Member { key, key_place, .. }: &Member, more: &[&str]) -> Parsed<String> {
        let known = [&self.groups(), more].concat();
        match known.contains(&slug(key).as_str()) {
            true => Ok(slug(key)),
            false => Err(unknown("arm, type or tag", key, known).at(key_place)),
        }
    }

    /// The grades of general, worst first.
    pub fn grades(&self) -> &'static [&'static str] {
        self.set.pricing.grade.words
    }

    /// Whether a usual unit of `kind` is in every way at least as good as one of `other`.
    pub fn outdoes(&self, kind: usize, other: usize) -> bool {
        let (own, theirs) = (&self.kinds[kind], &self.kinds[other]);
        let at_least =
            |a: &str, b: &str| a.parse().is_ok_and(|a: f64| b.parse().is_ok_and(|b| a >= b));
        let matches = |((key, a), (same, b)): ((&String, &String), (&String, &String))| {
            key == same
                && (a == b || self.set.pricing.better.contains(&key.as_str()) && at_least(a, b))
        };
        let qualities =
            own.choices.iter().zip(&theirs.choices).take(self.set.pricing.qualities.len());
        own.stands >= theirs.stands
            && own.traits.len() == theirs.traits.len()
            && own.traits.iter().zip(&theirs.traits).all(matches)
            && qualities.into_iter().all(|(a, b)| at_least(a.usual(), b.usual()))
    }
}

fn traits(book: &Rulebook, id: &str, pricing: &Pricing) -> Parsed<BTreeMap<String, String>> {
    let (line, section) =
        (book.lineage(&format!("types.{id}"))?, book.section("types").section(id));
    let counts = |key: &&str| {
        !["like", "tags"].contains(key)
            && !key.starts_with("stands")
            && !pricing.qualities.contains(key)
    };
    let keys = line.iter().flat_map(|member| book.members(member)).filter(counts);
    Ok(keys.filter_map(|key| Some((key.to_owned(), section.get(key)?.to_string()))).collect())
}

fn choices(book: &Rulebook, section: &Section, id: &str, pricing: &Pricing) -> Parsed<Vec<Choice>> {
    let mut choices = Vec::new();
    for &field in pricing.qualities {
        let own = section.get(field).or_else(|| book.section("fields").get(field));
        let own = span(own.map_or_else(|| section.item(field), Ok)?)?;
        let (usual, all) = (own.start().midpoint(*own.end()), widened(own, book, field)?);
        let (usual, values) =
            ((usual - all.start()) as usize, all.map(|n| n.to_string()).collect());
        choices.push(Choice { field, values, usual, rises_from: 0 });
    }
    if let Some((_, entry)) = book.find(&format!("types.{id}.weapon")) {
        let words =
            |item: &Item| item.list().iter().map(|own| slug(&own.to_string())).collect::<Vec<_>>();
        let mut values = words(&entry.item);
        let swaps = [entry.range.as_ref(), book.section("organisation").get("weapons")];
        for swaps in swaps
            .into_iter()
            .flatten()
            .filter(|swaps| matches!(swaps.value, Value::List(_)))
            .map(words)
        {
            if swaps.contains(&values[0]) {
                values.extend(
                    swaps.into_iter().filter(|weapon| !values.contains(weapon)).collect::<Vec<_>>(),
                );
            }
        }
        choices.push(Choice { field: "weapon", rises_from: values.len(), usual: 0, values });
    }
    for path in pricing.extras {
        let values = path.words.iter().map(|word| word.to_string()).collect();
        choices.push(Choice { field: path.name, values, usual: 0, rises_from: 1 });
    }
    Ok(choices)
}
