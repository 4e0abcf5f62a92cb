//! The files that an experiment was read from, so that it can be read again without them.

use std::cell::RefCell;
use std::path::Path;

use indexmap::IndexMap;

/// Each file's bytes by the path that it was opened with, in the order of reading.
#[derive(Clone, Default)]
pub(crate) struct Dossier(pub IndexMap<String, Vec<u8>>);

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

    pub(super) fn fetch<E>(
        path: &Path,
        from_disk: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Vec<u8>, E> {
        let name = path.to_string_lossy().into_owned();
        if let Some(bytes) = IN_HAND.with_borrow(|own| own.as_ref()?.0.get(&name).cloned()) {
            return Ok(bytes);
        }
        let bytes = from_disk()?;
        IN_HAND.with_borrow_mut(|own| own.as_mut().map(|own| own.0.insert(name, bytes.clone())));
        Ok(bytes)
    }
}

/// Whether there is such a file, on disk or in the dossier in hand.
pub(crate) fn is_file(path: &Path) -> bool {
    let has = |own: &Dossier| own.0.contains_key(&*path.to_string_lossy());
    IN_HAND.with_borrow(|own| own.as_ref().is_some_and(has)) || path.is_file()
}
