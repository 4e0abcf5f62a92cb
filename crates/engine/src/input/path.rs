//! The declaration of a path, for checking it and for listing it.

use super::Word;

/// One thing that users can set.
#[derive(Clone, Copy, Debug)]
pub struct PathInfo {
    pub name: &'static str,
    pub about: &'static str,
    /// Its words, in their natural order, if it takes words.
    pub words: &'static [&'static str],
}

impl PathInfo {
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about, words: &[] }
    }

    pub const fn of<W: Word>(name: &'static str, about: &'static str) -> Self {
        Self { name, about, words: W::WORDS }
    }

    pub fn names(lists: &[&[Self]]) -> Vec<&'static str> {
        lists.iter().flat_map(|list| list.iter().map(|path| path.name)).collect()
    }
}
