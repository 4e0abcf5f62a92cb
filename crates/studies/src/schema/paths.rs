//! The paths of every rule set, as tables that take them nested or as dotted keys.

use engine::input::{PathInfo, Word};
use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value as Json, json};
use wargame::RuleSet;
use wargame::army::{Arm, Rank, Side};
use wargame::mechanics::battle::{LANDSCAPES, OBJECTIVE_KEYS, PIECE_KEYS};

use super::parts::{closed, described, named, plain, table_of};
use crate::experiment::{HouseRules, Kind, listed_paths};

/// All that the rule sets say of one key.
#[derive(Default)]
struct KeySchema {
    /// Each description, with the rule sets that give it.
    abouts: IndexMap<String, IndexSet<&'static str>>,
    words: IndexSet<String>,
}

/// The keys of all the rule sets, gathered for the schema.
#[derive(Default)]
pub(super) struct Paths {
    /// How many rule sets there are.
    games: usize,
    /// By their level and name, such as `side.stands`.
    fields: IndexMap<String, KeySchema>,
    /// Each path, and its field.
    paths: IndexMap<String, String>,
    /// Each path of a rulebook, and what is said of it.
    rulebook: IndexMap<String, String>,
}

impl Paths {
    pub fn of(sets: &'static [&'static RuleSet]) -> Self {
        let mut all = Self { games: sets.len(), ..Self::default() };
        // The built-in rulebooks are tested, so none is left out.
        for rules in sets.iter().filter_map(|set| HouseRules::plain(set).ok()) {
            let rolls = rules.set.procedures.iter().map(|procedure| (Kind::Roll, Some(procedure)));
            let kinds = [(Kind::Engagement, None), (Kind::Battle, None)].into_iter().chain(rolls);
            for family in kinds.flat_map(|(kind, own)| listed_paths(rules.set, kind, own)) {
                for prefix in family.prefixes {
                    family.paths.iter().for_each(|path| all.add(prefix, path, &rules));
                }
            }
            for (path, entry) in rules.book.entries() {
                let about = entry.about.as_ref().or(entry.when.as_ref());
                let about = about.map_or(String::new(), |about| format!(": {about}"));
                let line = format!("{} has {} ({}){about}\n", rules.name, entry.item, entry.source);
                all.rulebook.entry(path.into()).or_default().push_str(&line);
            }
        }
        all
    }

    fn add(&mut self, prefix: &str, path: &PathInfo, rules: &HouseRules) {
        let (level, selectors) = match prefix.split_once('.') {
            Some((_, "UNITS")) => ("unit", [&["all"], Arm::WORDS].concat()),
            Some(_) => ("officer", vec!["officers", "commander"]),
            None => (if prefix.is_empty() { "fight" } else { "side" }, vec![""]),
        };
        let id = format!("{level}.{}", path.name);
        for selector in selectors {
            let parts = [prefix.split('.').next().unwrap_or_default(), selector, path.name];
            let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
            self.paths.insert(parts.join("."), id.clone());
        }
        let field = self.fields.entry(id).or_default();
        field.abouts.entry(path.description()).or_default().insert(rules.set.name);
        let words = match path.name {
            "type" => rules.book.members("types"),
            "weapon" => rules.book.members("weapons"),
            _ => path.words.to_vec(),
        };
        field.words.extend(words.into_iter().map(String::from));
    }

    /// A table of paths.
    pub fn table(&self) -> Json {
        let paths: Vec<_> = self.paths.iter().map(|(path, id)| (&**path, named(id))).collect();
        let mut table = nested(&paths);
        let (sides, fields) = (Side::WORDS.join("|"), self.selectable_names());
        table["patternProperties"] =
            json!({ format!(r"^({sides})\..+\.({fields})$"): {}, r"^rulebook\.": {} });
        table["properties"]["rulebook"] = named("rulebook");
        for side in Side::WORDS {
            table["properties"][side]["patternProperties"] =
                json!({ format!(r"\.({fields})$"): {} });
            table["properties"][side]["additionalProperties"] = named("selection");
        }
        table
    }

    /// The same where dotted keys are usual, so that the rulebook's are offered too.
    pub fn dotted_table(&self) -> Json {
        let mut table = self.table();
        table["allOf"] = json!([named("rulebook-paths")]);
        table
    }

    /// A study's change may also bring other house rules.
    pub fn change(&self) -> Json {
        let mut table = self.dotted_table();
        table["properties"]["rules"] = described("other house rules, in a study", plain(&[]));
        table
    }

    /// The fields of a battle's units and officers, each with its id.
    fn selectable(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.keys().filter_map(|id| {
            Some((id.strip_prefix("unit.").or(id.strip_prefix("officer."))?, id.as_str()))
        })
    }

    fn selectable_names(&self) -> String {
        self.selectable().map(|(name, _)| name).collect::<Vec<_>>().join("|")
    }

    pub fn definitions(&self) -> Map<String, Json> {
        let fields = || self.selectable().map(|(name, id)| (name, named(id)));
        let mut selection = closed(fields());
        // As in `brigade.cavalry.stands`.
        selection["additionalProperties"] = closed(fields());
        let command = |rank: &&'static str| {
            (*rank, described(&format!("the {rank} that it is in"), plain(&["none"])))
        };
        let row = closed(fields().chain(Rank::WORDS[1..].iter().map(command)));
        let table = table_of(PIECE_KEYS, |_| None);
        let piece = json!({ "anyOf": [{ "enum": LANDSCAPES }, { "type": "string" }, table] });
        let values = self.rulebook.iter().map(|(path, about)| {
            (format!("rulebook.{path}"), json!({ "description": about.trim_end() }))
        });
        let values: Map<String, Json> = values.collect();
        let mut definitions = Map::new();
        for (id, field) in &self.fields {
            let words: Vec<&str> = field.words.iter().map(String::as_str).collect();
            let schema = match id.as_str() {
                "side.units" => listed(id, &row),
                "fight.terrain" => listed(id, &piece),
                "fight.objectives" => listed(id, &table_of(OBJECTIVE_KEYS, |_| None)),
                _ => json!({ "anyOf": [plain(&words), named("offset")] }),
            };
            definitions.insert(id.clone(), described(&field.about(self.games), schema));
        }
        let add = described("added to what was there, to the default or to dice", plain(&[]));
        definitions.insert("offset".into(), closed([("add", add)]));
        definitions.insert("selection".into(), selection);
        definitions.insert("rulebook".into(), self.rulebook_tables());
        definitions.insert("rulebook-paths".into(), json!({ "properties": values }));
        definitions
    }

    /// Open, since house rules add to a rulebook.
    fn rulebook_tables(&self) -> Json {
        let mut top = json!({ "description": "any value of the rulebook", "type": "object" });
        for (path, about) in &self.rulebook {
            let table = path.split('.').fold(&mut top, |table, key| &mut table["properties"][key]);
            table["description"] = about.trim_end().into();
        }
        top
    }
}

impl KeySchema {
    fn about(&self, games: usize) -> String {
        let line = |(about, sets): (&String, &IndexSet<&str>)| {
            let is_shared = sets.len() == games;
            let sets: Vec<&str> = sets.iter().copied().collect();
            if is_shared { about.to_string() } else { format!("{about} ({})", sets.join(", ")) }
        };
        self.abouts.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

/// One such item, a list of them, a sweep of lists, or more to add.
fn listed(id: &str, item: &Json) -> Json {
    let list = json!({ "type": "array", "items": named(id) });
    json!({ "anyOf": [item, list, closed([("add", named(id))])] })
}

/// Each path as a dotted key, and again under a table for its first name.
fn nested(paths: &[(&str, Json)]) -> Json {
    let mut inner = IndexMap::<&str, Vec<(&str, Json)>>::new();
    for (path, schema) in paths {
        if let Some((first, rest)) = path.split_once('.') {
            inner.entry(first).or_default().push((rest, schema.clone()));
        }
    }
    let mut table = closed(paths.iter().cloned());
    for (first, paths) in inner {
        let key = &mut table["properties"][first];
        // `doctrine` is a word, or a table of settings.
        *key =
            if key.is_null() { nested(&paths) } else { json!({ "anyOf": [key, nested(&paths)] }) };
    }
    table
}
