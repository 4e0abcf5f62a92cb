//! A rule set by name, or a house-rules file and all that it extends.

use std::path::{Path, PathBuf};

use engine::input::{Fault, Item, Parsed, check_format, unknown};
use wargame::RuleSet;
use wargame::mechanics::read_sheet;
use wargame::rulebook::Rulebook;

use super::Loader;

const LONGEST_CHAIN: usize = 16;

/// A rule set with any house rules laid over it.
#[derive(Clone)]
pub struct HouseRules {
    pub set: &'static RuleSet,
    pub book: Rulebook,
    /// The titles of the files laid over it, from the bottom up.
    pub layers: Vec<String>,
    /// What to type to name it: the rule set, or the topmost file.
    pub name: String,
}

impl HouseRules {
    /// `name` is a rule set, or a file in or relative to `folder`.
    pub fn load(name: &Item, folder: &Path, loader: &mut Loader) -> Parsed<Self> {
        Self::follow(name, folder, loader, &mut Vec::new())
    }

    pub fn plain(set: &'static RuleSet) -> Parsed<Self> {
        Ok(Self {
            set,
            book: Rulebook::built_in(set.name, set.rulebook)?,
            layers: Vec::new(),
            name: set.name.into(),
        })
    }

    fn follow(
        name: &Item,
        folder: &Path,
        loader: &mut Loader,
        seen: &mut Vec<PathBuf>,
    ) -> Parsed<Self> {
        let text = name.text()?;
        if let Some(set) = loader.games.find(&text) {
            return Self::plain(set);
        }
        let is_word = text.contains('=') || !text.contains(['.', '/', '\\']);
        if is_word && !loader.files.has(&loader.files.locate(name, folder)?) {
            let names: Vec<&str> = loader.games.rule_sets.iter().map(|set| set.name).collect();
            let all = format!("choose from: {}; or name a house-rules file", names.join(", "));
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
        let base = file.get("extends").ok_or_else(|| {
            Fault::new("a house-rules file must say what it `extends`")
                .at(&file.place)
                .help(loader.games.suggest("extends"))
        })?;
        let folder = path.parent().unwrap_or(folder);
        let mut rules = Self::follow(base, folder, loader, seen)?;
        let files = &mut loader.files;
        rules.book.extend(&file)?;
        rules.book.read_charts(|name| {
            let path = files.locate(name, folder)?;
            if let Some(rows) = files.packed_table(&path) {
                return Ok(rows);
            }
            let source = files.text(&path, "chart").map_err(|fault| fault.at(&name.place))?;
            read_sheet(&source).inspect(|rows| files.note_table(&path, rows.clone(), &[]))
        })?;
        let file_name = || Ok(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        rules.name = path.display().to_string();
        rules.book.name = rules.name.as_str().into();
        rules.layers.push(file.get("title").map_or_else(file_name, Item::text)?);
        Ok(rules)
    }

    /// What can be played in the house rules, but is unlikely to be what was meant.
    pub fn doubts(&self) -> Vec<Fault> {
        // Rules that do not compile have their own faults.
        let compiled = (!self.layers.is_empty()).then(|| (self.set.compile)(&self.book));
        let Some(Ok(rules)) = compiled else { return Vec::new() };
        let each = |words| self.book.doubts(words, rules.tags(), &rules.troop_types().tags);
        self.set.vocabularies.iter().copied().flat_map(each).collect()
    }

    /// "John Company, with house rules (lancers.toml)".
    pub fn title(&self) -> String {
        match self.layers.as_slice() {
            [] => self.set.title.to_owned(),
            layers => format!("{}, with house rules ({})", self.set.title, layers.join(", ")),
        }
    }
}
