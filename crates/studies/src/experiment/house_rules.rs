//! A rule set by name, a game in files, or a house-rules file and all that it extends.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use engine::input::{Fault, InputFiles, Item, Parsed, Value, check_format, unknown};
use language::Procedures;
use wargame::mechanics::read_sheet;
use wargame::rulebook::Rulebook;
use wargame::script::{Given, Signature};
use wargame::{RuleSet, file_game, table_game};
use xxhash_rust::xxh3::Xxh3Default;

use super::Loader;

const LONGEST_CHAIN: usize = 16;
/// The file that a game's folder stands for.
pub const GAME_FILE: &str = "game.toml";

/// A rule set with any house rules laid over it.
#[derive(Clone)]
pub struct HouseRules {
    pub set: &'static RuleSet,
    pub book: Rulebook,
    /// The rulebook with no house rules.
    pub base: Rulebook,
    /// The titles of the files laid over it, from the bottom up.
    pub layers: Vec<String>,
    /// What to type to name it: the rule set, or the topmost file.
    pub name: String,
}

/// The procedures that a file has written in it, or names.
fn procedures(file: &Item, folder: &Path, files: &mut InputFiles) -> Parsed<Procedures> {
    let Some(given) = file.get("procedures") else { return Ok(Procedures::default()) };
    if given.text()?.contains('\n') {
        return Procedures::parse_quoted(given);
    }
    let path = files.locate(given, folder)?;
    if let Some(text) = files.packed_table(&path) {
        return Procedures::parse_quoted(&text);
    }
    let source = files.text(&path, "procedures").map_err(|fault| fault.at(&given.place))?;
    let procedures = Procedures::parse(&source.whole())?;
    files.note_table(&path, given.with(Value::Text(procedures.plain())), &[]);
    Ok(procedures)
}

fn read_charts(book: &mut Rulebook, folder: &Path, files: &mut InputFiles) -> Parsed<()> {
    book.read_charts(|name, has_words| {
        let path = files.locate(name, folder)?;
        if let Some(rows) = files.packed_table(&path) {
            return Ok(rows);
        }
        let source = files.text(&path, "chart").map_err(|fault| fault.at(&name.place))?;
        read_sheet(&source, has_words).inspect(|rows| files.note_table(&path, rows.clone(), &[]))
    })
}

/// A rule set lasts as long as the program, so the same files must not make another each time that
/// they are read: a page reads them at every move of a slider.
fn made_once(
    under: Option<&'static RuleSet>,
    file: &Item,
    book: &Rulebook,
    make: impl FnOnce() -> Parsed<&'static RuleSet>,
) -> Parsed<&'static RuleSet> {
    static MADE: Mutex<BTreeMap<u128, &RuleSet>> = Mutex::new(BTreeMap::new());
    let mut hasher = Xxh3Default::new();
    (under.map(std::ptr::from_ref), &book.name, file).hash(&mut hasher);
    book.entries().for_each(|(_, entry)| entry.item.hash(&mut hasher));
    // Its faults point into these texts.
    let values = book.entries().map(|(_, entry)| &entry.item.place);
    let places = values.chain(book.procedures.iter().map(|own| &own.name.place));
    let mut sources = Vec::from_iter(places.chain([&file.place]).map(|place| &place.source));
    sources.dedup_by_key(|source| Arc::as_ptr(source));
    sources.iter().for_each(|source| (&source.name, &source.text).hash(&mut hasher));
    let made = || MADE.lock().unwrap_or_else(PoisonError::into_inner);
    let known = made().get(&hasher.digest128()).copied();
    let set = known.map_or_else(make, Ok)?;
    made().insert(hasher.digest128(), set);
    Ok(set)
}

impl HouseRules {
    /// `name` is a rule set, or a file in or relative to `folder`.
    pub fn load(name: &Item, folder: &Path, loader: &mut Loader) -> Parsed<Self> {
        Self::follow(name, folder, loader, &mut Vec::new())
    }

    pub fn plain(set: &'static RuleSet) -> Parsed<Self> {
        let read = || Rulebook::built_in(set.name, set.rulebook, set.procedures_text);
        let book = set.own_book.cloned().map_or_else(read, Ok)?;
        Ok(Self { set, base: book.clone(), book, layers: Vec::new(), name: set.name.into() })
    }

    fn game(name: String, file: &Item, folder: &Path, files: &mut InputFiles) -> Parsed<Self> {
        let mut book = file_game::rulebook(&name, file, procedures(file, folder, files)?)?;
        read_charts(&mut book, folder, files)?;
        let set = made_once(None, file, &book, || file_game::rule_set(&book))?;
        Ok(Self { set, base: book.clone(), book, layers: Vec::new(), name })
    }

    fn follow(
        name: &Item,
        folder: &Path,
        loader: &mut Loader,
        seen: &mut Vec<PathBuf>,
    ) -> Parsed<Self> {
        let text = name.text()?;
        let inside =
            name.with(Value::Text(format!("{}/{GAME_FILE}", text.trim_end_matches(['/', '\\']))));
        let is_folder = loader.files.has(&loader.files.locate(&inside, folder)?);
        // A designer who has written a rule set out means his own copy.
        if !is_folder && let Some(set) = loader.games.find(&text) {
            return Self::plain(set);
        }
        let name = if is_folder { &inside } else { name };
        if loader.files.has_folder(&loader.files.locate(name, folder)?) {
            return Err(name
                .fault(format!("the folder `{text}` has no {GAME_FILE} in it"))
                .help("`sandtable new` lists games to start from"));
        }
        let is_word = text.contains('=') || !text.contains(['.', '/', '\\']);
        if is_word && !loader.files.has(&loader.files.locate(name, folder)?) {
            let names = (loader.games.names)();
            let all = format!(
                "choose from: {}; or name a game's folder or a house-rules file",
                names.join(", ")
            );
            return Err(unknown("rule set", &text, names).also(all).at(&name.place));
        }
        let (file, path) = loader.toml(name, folder, "house rules")?;
        check_format(&file)?;
        let identity = path.canonicalize().unwrap_or_else(|_| path.clone());
        if seen.contains(&identity) || seen.len() >= LONGEST_CHAIN {
            let cause = if seen.len() >= LONGEST_CHAIN {
                "is over 16 files long"
            } else {
                "goes round in a circle"
            };
            return Err(name
                .fault(format!("the chain of `extends` {cause}"))
                .help("end it at a rule set's name"));
        }
        seen.push(identity);
        let folder = path.parent().unwrap_or(folder);
        let base = match (file.get("extends"), file.get("procedures")) {
            (Some(base), _) => base,
            (None, Some(_)) => {
                let shown = if is_folder { folder } else { &path };
                return Self::game(shown.display().to_string(), &file, folder, &mut loader.files);
            }
            (None, None) if path.ends_with(GAME_FILE) => {
                let fault =
                    Fault::new("a game must say where its `procedures` are").at(&file.place);
                return Err(fault.help("add a line at the top: procedures = \"procedures.txt\""));
            }
            (None, None) => {
                let fault = Fault::new("a house-rules file must say what it `extends`");
                return Err(fault.at(&file.place).help(loader.games.suggest("extends")));
            }
        };
        let mut rules = Self::follow(base, folder, loader, seen)?;
        let (files, before) = (&mut loader.files, rules.book.clone());
        rules.book.extend(&file, &procedures(&file, folder, files)?)?;
        read_charts(&mut rules.book, folder, files)?;
        let (under, book) = (rules.set, &rules.book);
        rules.set = made_once(Some(under), &file, book, || match book.game {
            Some(_) => file_game::rule_set(book),
            None if under.own_book.is_some() => table_game::under_house_rules(under, book),
            None => under.under(book, &before),
        })?;
        let file_name = || Ok(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        rules.name = path.display().to_string();
        rules.book.name = rules.name.as_str().into();
        rules.layers.push(file.get("title").map_or_else(file_name, Item::text)?);
        Ok(rules)
    }

    /// What can be played in the house rules, but is unlikely to be what was meant.
    pub fn doubts(&self) -> Vec<Fault> {
        if self.layers.is_empty() && self.book.game.is_none() {
            return Vec::new();
        }
        let idle = match (self.set.own_book, (self.set.compile)(&self.book)) {
            (Some(_), _) => file_game::doubts(&self.book),
            (None, Ok(rules)) => {
                let (tags, types) = (rules.tags(), &rules.troop_types().tags);
                let each = |words| self.book.idle_conditions(words, tags, types);
                self.set.vocabularies().flat_map(each).chain(self.book.idle_fields(&[])).collect()
            }
            // Rules that do not compile have their own faults.
            (None, Err(_)) => Vec::new(),
        };
        [self.book.twin_modifiers(), idle].concat()
    }

    /// Its procedures as a file would have them, each under a comment on what the rule set gives
    /// it and takes from it.
    pub fn procedures_explained(&self) -> impl Iterator<Item = (&str, String)> {
        let note = |signature: &Signature| {
            let line = |verb: &str, (name, is, about): &Given| {
                format!("#   {verb} {name} ({}): {about}\n", is.in_words())
            };
            let givens = signature.givens.iter().map(|given| line("given", given));
            let sets = signature.sets.iter().map(|set| line("may set", set));
            let (about, result) = (signature.about, signature.result.in_words());
            format!("# Result: {about}\n#   ({result})\n{}", String::from_iter(givens.chain(sets)))
        };
        self.book.procedures.iter().map(move |own| {
            let signature = self.set.signatures.iter().find(|it| it.name == own.name.text);
            (&*own.name.text, signature.map(|it| note(it)).unwrap_or_default() + &own.text)
        })
    }

    /// "John Company, with house rules (lancers.toml)".
    pub fn title(&self) -> String {
        match self.layers.as_slice() {
            [] => self.set.title.to_owned(),
            layers => format!("{}, with house rules ({})", self.set.title, layers.join(", ")),
        }
    }
}
