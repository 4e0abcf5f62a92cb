//! The folder that is served: what it has, and opening and saving its files.

use std::hash::Hash;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use engine::input::{
    Error, Fault, InputFiles, Item, Parsed, Settings, Word, as_text, check_within, parse_toml,
};
use serde::Deserialize;
use serde_json::{Value, json};
use studies::experiment::{FileKind, GAME_FILE};
use walkdir::{DirEntry, WalkDir};
use wargame::army::is_table;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::documents::Document;
use super::faults::page_name;
use crate::output::write_file;

/// Someone may serve his whole home folder.
const DEEPEST: usize = 4;
const MOST_ENTRIES: usize = 5_000;
/// The page writes nothing that another program would run.
const SAVED_AS: [&str; 3] = ["toml", "csv", "txt"];

/// The folder, which is also the working one.
pub(super) struct Folder {
    root: PathBuf,
    /// Held from looking at a file until it is written.
    saving: Mutex<()>,
}

/// Asks for a file's text.
#[derive(Deserialize)]
pub(super) struct Open {
    name: String,
}

/// Asks that these be written.
#[derive(Deserialize)]
pub(super) struct Save {
    files: Vec<Document>,
}

pub(super) fn version(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

/// What an experiment's file says of itself, for a menu.
pub(super) fn summary(name: &str, kind: Option<FileKind>, file: Option<&Item>) -> Value {
    let key = |key| file.and_then(|file| file.get(key));
    // What names no list and asks no question is one fight.
    let paths = file.map(|file| file.leaves(&|_| false)).unwrap_or_default();
    let is_more = |path: &str| {
        let (first, last) = (path.split('.').next(), path.rsplit('.').next());
        matches!(first, Some("study" | "variants"))
            || matches!(last, Some("army" | "units" | "budget"))
    };
    json!({
        "name": name,
        "kind": kind.map(Word::word),
        "title": key("title").map(Item::to_string),
        "extends": key("extends").map(Item::to_string),
        "study": key("study").and_then(|study| study.get("kind")).map(Item::to_string),
        "isFight": kind == Some(FileKind::Experiment) && !paths.iter().any(|own| is_more(&own.key)),
    })
}

impl Folder {
    pub fn new(root: PathBuf) -> Self {
        Self { root, saving: Mutex::default() }
    }

    pub fn input_files(&self) -> InputFiles {
        InputFiles { only_within: Some(self.root.clone()), ..InputFiles::default() }
    }

    /// Those that a user may have written: none that is hidden, or among a run's results.
    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let is_users = |entry: &DirEntry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let has = |name| entry.file_type().is_dir() && entry.path().join(name).exists();
            entry.depth() == 0 || !(is_hidden || has("CACHEDIR.TAG"))
        };
        let all = WalkDir::new(".").max_depth(DEEPEST).sort_by_file_name().into_iter();
        let all = all.filter_entry(is_users).flatten().take(MOST_ENTRIES).map(DirEntry::into_path);
        all.filter(|path| {
            is_toml(path) || is_table(path) && !path.with_file_name("run.json").exists()
        })
        .filter(|path| check_within(&self.root, path).is_ok() && path.is_file())
    }

    /// It changes whenever a file does.
    pub fn stamp(&self) -> Value {
        let mut hasher = Xxh3Default::new();
        for path in self.files() {
            let state = path.metadata().map(|own| (own.len(), own.modified().ok()));
            (path, state.ok()).hash(&mut hasher);
        }
        json!({ "stamp": hasher.digest().to_string(), "folder": self.root.to_string_lossy() })
    }

    pub fn listing(&self) -> Value {
        let entry = |path: PathBuf| {
            let file =
                is_toml(&path).then(|| self.input_files().toml(&path, "file").ok()).flatten();
            let kind = match &file {
                _ if path.ends_with(GAME_FILE) => Some(FileKind::Game),
                _ if path.ends_with("procedures.txt") => return None,
                _ if !is_toml(&path) => Some(FileKind::List),
                file => file.as_ref().and_then(FileKind::of),
            };
            Some(summary(&page_name(&path), kind, file.as_ref()))
        };
        json!({ "files": self.files().filter_map(entry).collect::<Value>() })
    }

    fn check_name(&self, name: &str) -> Parsed<()> {
        let path = Path::new(name);
        check_within(&self.root, path)?;
        let is_plain = |part| match part {
            Component::Normal(own) => !own.as_encoded_bytes().starts_with(b"."),
            _ => false,
        };
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if path.components().all(is_plain)
            && SAVED_AS.contains(&&*ending)
            && !name.contains(|letter: char| letter.is_control() || letter == ':')
        {
            return Ok(());
        }
        Err(Fault::new(format!("the page cannot open or save `{name}`")).help(
        "give a name inside the folder that ends in .toml, .csv or .txt, with no dot at its start",
    ))
    }

    /// With its paths and its sweep, if it is sound TOML.
    pub fn open(&self, Open { name }: Open) -> Result<Value, Error> {
        self.check_name(&name)?;
        let bytes = self.input_files().bytes(name.as_ref(), "file")?;
        let source = as_text(name.as_ref(), "file", &bytes)?;
        let file = parse_toml(&source).ok();
        Ok(json!({
            "name": name,
            "text": source.text,
            "version": version(&bytes),
            "paths": file.as_ref().and_then(|file| Settings::of_table(file).ok()),
        }))
    }

    /// Writes them all, or none if one would replace what the page has not seen.
    pub fn save(&self, Save { files }: Save) -> Result<Value, Error> {
        let _alone = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut changed, mut saved) = (Vec::new(), Vec::new());
        for file in &files {
            let (path, text) = (Path::new(&file.name), file.text()?);
            self.check_name(&file.name)?;
            saved.push(
                json!({ "name": file.name, "text": text, "version": version(text.as_bytes()) }),
            );
            match std::fs::read(path) {
                Ok(old) if old == text.as_bytes() => continue,
                Ok(old) if file.version != Some(version(&old)) => return Err(clash(file).into()),
                Err(cause) if cause.kind() != ErrorKind::NotFound => {
                    return Err(Error::failure(format!("save `{}`", file.name), cause));
                }
                _ if changed.iter().any(|(other, _)| *other == path) => {
                    return Err(
                        Fault::new(format!("`{}` would be written twice", file.name)).into()
                    );
                }
                _ => changed.push((path, text)),
            }
        }
        changed.iter().try_for_each(|(path, text)| write_file(path, text.as_bytes()))?;
        Ok(json!({ "files": saved }))
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

fn clash(file: &Document) -> Fault {
    let cause = match file.version {
        Some(_) => "has been changed since the page opened it",
        None => "is there already",
    };
    Fault::new(format!("`{}` {cause}", file.name))
        .help("nothing was written. Save under another name, or move that file")
}
