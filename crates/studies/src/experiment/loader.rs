//! What an experiment's names stand for: games, and files.

use std::path::{Path, PathBuf};

use engine::input::{Fault, InputFiles, Item, Parsed, Source, parse_toml, slug};
use wargame::RuleSet;

/// The games that a program offers by name.
#[derive(Clone, Copy)]
pub struct Games {
    pub names: fn() -> Vec<&'static str>,
    pub rule_set: fn(&str) -> Option<&'static RuleSet>,
    /// The name of each rule set that comes with prices, and the text of its points file.
    pub prices: &'static [(&'static str, &'static str)],
}

/// Finds the games and files that an experiment names, and keeps the files.
pub struct Loader {
    pub games: Games,
    pub files: InputFiles,
}

impl Games {
    /// A file's path is never taken for a rule set's name.
    pub fn find(&self, name: &str) -> Option<&'static RuleSet> {
        if name.contains(['/', '\\']) { None } else { (self.rule_set)(&slug(name)) }
    }

    /// Help for a file that lacks `key`, which should name a rule set.
    pub(super) fn suggest(&self, key: &str) -> String {
        format!("add a line at the top such as: {key} = \"{}\"", (self.names)()[0])
    }

    /// With no file read yet.
    pub fn loader(self) -> Loader {
        Loader { games: self, files: InputFiles::default() }
    }
}

impl Loader {
    /// The TOML file that `name` names in a file of `folder`, and its path.
    pub fn toml(&mut self, name: &Item, folder: &Path, what: &str) -> Parsed<(Item, PathBuf)> {
        let path = self.files.locate(name, folder)?;
        let file = self.files.toml(&path, what).map_err(|fault| fault.at(&name.place))?;
        Ok((file, path))
    }

    /// The points file at `path`; or, if there is none and `name` is a rule set, its own prices.
    pub(super) fn points_at(&mut self, path: &Path, name: &str) -> Parsed<Item> {
        let Some(set) = self.games.find(name).filter(|_| !self.files.has(path)) else {
            return self.files.toml(path, "points file");
        };
        let (_, text) =
            self.games.prices.iter().find(|own| own.0 == set.name).ok_or_else(|| {
                Fault::new(format!("Sandtable has no prices of its own for {}", set.title))
                    .help("name a points file; a `points` study writes one")
            })?;
        parse_toml(&Source::new(format!("the {} prices", set.name), *text))
    }

    /// The points that `name` names in a file of `folder`. They must be for `set`.
    pub fn points(&mut self, name: &Item, folder: &Path, set: &RuleSet) -> Parsed<Item> {
        let path = self.files.locate(name, folder)?;
        let file = self.points_at(&path, &name.text()?).map_err(|fault| fault.at(&name.place))?;
        let is_other = |name: &&Item| {
            self.games.find(&name.to_string()).is_some_and(|own| own.name != set.name)
        };
        match file.get("rules").filter(is_other) {
            Some(name) => Err(name.fault(format!(
                "these points are for `{name}`, and the rules here are {}",
                set.title
            ))),
            None => Ok(file),
        }
    }
}
