//! The files that an experiment was read from, so that it can be read again without them.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use indexmap::map::Entry;

use super::disk::{as_text, read_bytes};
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
}

impl InputFiles {
    /// The file that is held under this path, or else the one on disk, which is then held.
    pub fn bytes(&mut self, path: &Path, what: &str) -> Parsed<Vec<u8>> {
        Ok(match self.files.entry(self.key(path)) {
            Entry::Occupied(held) => held.get().clone(),
            Entry::Vacant(room) => room.insert(read_bytes(path, what)?).clone(),
        })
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
        self.files.contains_key(&self.key(path)) || path.is_file()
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

/// With no `.`, and `..` only at its start. The disk is not asked.
pub fn normalised(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part == Component::ParentDir && plain.file_name().is_some() {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}
