//! The files that an experiment was read from, so that it can be read again without them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::disk::{as_text, check_within, normalised, read_bytes};
use super::{Fault, Item, Parsed, Source, parse_toml};

/// What was read, by the path that it was opened with, in the order of reading.
#[derive(Clone, Default)]
pub struct InputFiles {
    pub files: IndexMap<PathBuf, Vec<u8>>,
    /// The rows that were found in each list or look-up chart, less all else that its file holds.
    pub tables: IndexMap<PathBuf, Item>,
    /// Warnings about how those files are laid out, which may quote what was passed over.
    pub remarks: Vec<String>,
    /// Whether it came from elsewhere, so that its paths are not those of this disk.
    pub is_packed: bool,
    /// Files that are not saved yet, by their normalised paths. They come before the disk's.
    pub drafts: HashMap<PathBuf, Vec<u8>>,
    /// The working folder, if nothing outside it may be read.
    pub only_within: Option<PathBuf>,
}

impl InputFiles {
    /// The file that is held under this path, or else the one on disk, which is then held.
    pub fn bytes(&mut self, path: &Path, what: &str) -> Parsed<Vec<u8>> {
        if let Some(held) = self.files.get(&self.key(path)) {
            return Ok(held.clone());
        }
        let bytes = match self.drafts.get(&normalised(path)) {
            Some(draft) => draft.clone(),
            None => self.check_allowed(path).and_then(|()| read_bytes(path, what))?,
        };
        self.files.insert(self.key(path), bytes.clone());
        Ok(bytes)
    }

    fn check_allowed(&self, path: &Path) -> Parsed<()> {
        self.only_within.as_ref().map_or(Ok(()), |root| check_within(root, path))
    }

    /// The same as text. `what` names the kind of file, for the message if it cannot be read.
    pub fn text(&mut self, path: &Path, what: &str) -> Parsed<Arc<Source>> {
        as_text(path, what, &self.bytes(path, what)?)
    }

    pub fn toml(&mut self, path: &Path, what: &str) -> Parsed<Item> {
        parse_toml(&self.text(path, what)?)
    }

    /// Whether there is such a file, here or on disk.
    pub fn has(&self, path: &Path) -> bool {
        self.files.contains_key(&self.key(path))
            || self.drafts.contains_key(&normalised(path))
            || self.check_allowed(path).is_ok() && path.is_file()
    }

    pub fn has_folder(&self, path: &Path) -> bool {
        self.check_allowed(path).is_ok() && path.is_dir()
    }

    /// A file named in a file is relative to that file's `folder`, and one on the command line to
    /// the working folder.
    pub fn locate(&self, name: &Item, folder: &Path) -> Parsed<PathBuf> {
        let text = name.text()?;
        // A list written on Windows should still open elsewhere.
        let path = PathBuf::from(if cfg!(windows) { text } else { text.replace('\\', "/") });
        let is_typed_here = name.place.source.name == "command line" && self.has(&path);
        Ok(if is_typed_here { path } else { folder.join(path) })
    }

    /// On a disk `a/../b` need not be `b`, since `a` may be a link.
    fn key(&self, path: &Path) -> PathBuf {
        if self.is_packed { normalised(path) } else { path.into() }
    }

    /// The rows that were packed in place of a list's or a chart's file.
    pub fn packed_table(&self, path: &Path) -> Option<Item> {
        self.tables.get(&self.key(path)).filter(|_| self.is_packed).cloned()
    }

    pub fn note_table(&mut self, path: &Path, rows: Item, warnings: &[Fault]) {
        self.remarks.extend(warnings.iter().map(|warning| warning.message.clone()));
        self.tables.insert(self.key(path), rows);
    }
}
