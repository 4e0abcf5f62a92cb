//! What an experiment's files are called in front of others. One in or under the experiment's
//! folder has its path from there, and any other its bare name.

use std::path::{Component, Path, PathBuf};

use engine::input::{Item, normalised, slug};
use indexmap::IndexMap;

use crate::experiment::GAME_FILE;

/// The endings of lists that cannot be shown in their own format, and of all other inputs.
const NOT_CSV: &[&str] = &["xlsx", "xlsm", "xls", "ods", "md", "markdown"];
const TEXTS: &[&str] = &["toml", "csv", "tsv", "txt"];

/// How to name a list that came from a spreadsheet or from Markdown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sheets {
    AsNamed,
    /// As the CSV file that a reader will save it in.
    AsCsv,
}

/// The public name of each file that was read.
pub(super) struct PublicNames {
    /// The experiment's.
    folder: PathBuf,
    /// By the path that the file was opened with.
    names: IndexMap<PathBuf, String>,
    /// Each name that was met as it was typed, and what was put for it.
    renamed: IndexMap<String, String>,
}

impl PublicNames {
    pub fn new<'a>(
        experiment: Option<&Path>,
        documents: impl Iterator<Item = &'a Path>,
        tables: &'a IndexMap<PathBuf, Item>,
        sheets: Sheets,
    ) -> Self {
        let folder = experiment.and_then(Path::parent).unwrap_or(Path::new("")).to_owned();
        let paths = documents.chain(tables.keys().map(PathBuf::as_path));
        let mut wanted: Vec<_> = paths.map(|path| (path, within(&folder, path))).collect();
        // Those that can keep their names choose first.
        wanted.sort_by_key(|(path, name)| name.is_none() || is_converted(&bare(path)));
        let is_same = |a: &Path, b: &Path| match tables.get(a).zip(tables.get(b)) {
            Some((a, b)) => a.same(b),
            None => normalised(a) == normalised(b),
        };
        let mut names = IndexMap::<PathBuf, String>::new();
        for (path, name) in wanted {
            let name = name.unwrap_or_else(|| bare(path));
            let name = if sheets == Sheets::AsCsv { as_csv(&name) } else { name };
            let is_free = |name: &String| {
                names.iter().all(|(other, taken)| taken != name || is_same(other, path))
            };
            let free = (1..).map(|number| numbered(&name, number)).find(is_free);
            names.insert(path.into(), free.unwrap_or(name));
        }
        Self { folder, names, renamed: IndexMap::new() }
    }

    pub fn of(&self, path: &Path) -> String {
        self.names.get(path).cloned().unwrap_or_else(|| bare(path))
    }

    /// What to put for some text in `file`. It stays as it is unless it names a file.
    pub fn in_file(&mut self, typed: &str, file: &Path) -> String {
        let from = PathBuf::from(self.of(file));
        let folders = [file.parent().unwrap_or(Path::new("")).to_owned()];
        self.rename(typed, &folders, from.parent().unwrap_or(Path::new("")))
    }

    pub fn on_command_line(&mut self, typed: &str) -> String {
        self.rename(typed, &[PathBuf::new(), self.folder.clone()], Path::new(""))
    }

    /// `typed` was sought in each of `folders`, and will be sought in the public folder `from`.
    fn rename(&mut self, typed: &str, folders: &[PathBuf], from: &Path) -> String {
        let path = PathBuf::from(typed.replace('\\', "/"));
        let meant = [path.clone(), path.join(GAME_FILE)];
        let found = folders.iter().find_map(|folder| {
            meant.iter().find_map(|path| Some((path, self.names.get(&folder.join(path))?)))
        });
        let name = match found.filter(|_| !typed.is_empty()) {
            Some((path, name)) if normalised(&from.join(path)) == Path::new(name) => typed.into(),
            Some((_, name)) => "../".repeat(from.components().count()) + name,
            // A file may be named and never read, as when `--set` names another.
            None if leads_outside(&path) => bare(&path),
            None => return typed.into(),
        };
        self.renamed.entry(typed.into()).or_insert_with(|| name.clone());
        name
    }

    /// Every way in which a file was named, each with what to put for it.
    pub fn into_renamed(mut self) -> IndexMap<String, String> {
        for (path, name) in self.names {
            self.renamed.entry(path.display().to_string()).or_insert(name);
        }
        self.renamed
    }
}

fn within(folder: &Path, path: &Path) -> Option<String> {
    let path = normalised(path);
    let parts = path.strip_prefix(normalised(folder)).ok()?.components().map(|part| match part {
        Component::Normal(name) => Some(name.to_string_lossy()),
        _ => None,
    });
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

fn bare(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What stands before one of `endings`, and the name of any sheet after it.
fn around_ending<'a>(name: &'a str, endings: &[&str]) -> Option<(&'a str, &'a str)> {
    name.match_indices('.').find_map(|(dot, _)| {
        let (ending, sheet) = name[dot + 1..].split_once('#').unwrap_or((&name[dot + 1..], ""));
        endings.iter().any(|own| own.eq_ignore_ascii_case(ending)).then_some((&name[..dot], sheet))
    })
}

fn is_converted(name: &str) -> bool {
    around_ending(name, NOT_CSV).is_some()
}

fn as_csv(name: &str) -> String {
    match around_ending(name, NOT_CSV) {
        Some((stem, "")) => format!("{stem}.csv"),
        Some((stem, sheet)) => format!("{stem}-{}.csv", slug(sheet)),
        None => name.into(),
    }
}

/// `army.csv`, then `army-2.csv`.
fn numbered(name: &str, number: usize) -> String {
    let stem = around_ending(name, &[NOT_CSV, TEXTS].concat()).map_or(name, |own| own.0);
    if number == 1 { name.into() } else { format!("{stem}-{number}{}", &name[stem.len()..]) }
}

pub(super) fn has_ending(name: &str) -> bool {
    around_ending(name, &[NOT_CSV, TEXTS].concat()).is_some()
}

/// Whether it reads as a path from the root, a drive or a home, or one that climbs.
fn leads_outside(path: &Path) -> bool {
    let text = normalised(path).to_string_lossy().replace('\\', "/");
    let Some((first, rest)) = text.split_once('/') else { return false };
    let is_drive = first.len() == 2 && first.ends_with(':');
    (is_drive || ["", "..", "~"].contains(&first)) && (rest.contains('/') || has_ending(rest))
}
