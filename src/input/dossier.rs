//! The files that an experiment was read from, so that it can be read again without them.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use indexmap::IndexMap;

use super::{Fault, Item};

/// What was read, by the path that it was opened with, in the order of reading.
#[derive(Clone, Default)]
pub(crate) struct Dossier {
    pub files: IndexMap<PathBuf, Vec<u8>>,
    /// The rows that were found in each list or look-up chart, less all else that its file holds.
    pub tables: IndexMap<PathBuf, Item>,
    /// Warnings about how those files are laid out, which may quote what was passed over.
    pub remarks: Vec<String>,
    /// Whether it came from elsewhere, so that its paths are not those of this disk.
    pub is_packed: bool,
}

thread_local! {
    /// Files name other files at any depth, so this spares every reader an argument.
    static IN_HAND: RefCell<Option<Dossier>> = const { RefCell::new(None) };
}

impl Dossier {
    /// While `read` runs, its files stand in for those on disk, and it gains any others.
    pub fn serve<T>(self, read: impl FnOnce() -> T) -> (T, Self) {
        let outer = IN_HAND.replace(Some(self));
        let value = read();
        (value, IN_HAND.replace(outer).unwrap_or_default())
    }

    /// On a disk `a/../b` need not be `b`, since `a` may be a link.
    fn key(&self, path: &Path) -> PathBuf {
        if self.is_packed { normalised(path) } else { path.into() }
    }

    pub(super) fn fetch<E>(
        path: &Path,
        from_disk: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Vec<u8>, E> {
        if let Some(bytes) = in_hand(|own| own.files.get(&own.key(path)).cloned()) {
            return Ok(bytes);
        }
        let bytes = from_disk()?;
        in_hand(|own| own.files.insert(own.key(path), bytes.clone()));
        Ok(bytes)
    }

    /// The rows that were packed in place of a list's or a chart's file.
    pub fn packed_table(path: &Path) -> Option<Item> {
        in_hand(|own| own.tables.get(&own.key(path)).filter(|_| own.is_packed).cloned())
    }

    pub fn note_table(path: &Path, rows: Item, warnings: &[Fault]) {
        in_hand(|own| {
            own.remarks.extend(warnings.iter().map(|warning| warning.message.clone()));
            own.tables.insert(own.key(path), rows)
        });
    }
}

fn in_hand<T>(act: impl FnOnce(&mut Dossier) -> Option<T>) -> Option<T> {
    IN_HAND.with_borrow_mut(|own| act(own.as_mut()?))
}

/// Whether there is such a file, on disk or in the dossier in hand.
pub(crate) fn is_file(path: &Path) -> bool {
    in_hand(|own| own.files.get_index_of(&own.key(path))).is_some() || path.is_file()
}

/// With no `.`, and `..` only at its start. The disk is not asked.
pub(crate) fn normalised(path: &Path) -> PathBuf {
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
