//! The declaration of a path, for checking it and for listing it.

use super::Word;

/// One thing that users can set.
#[derive(Clone, Copy, Debug)]
pub struct PathInfo {
    pub name: &'static str,
    pub about: &'static str,
    /// Its words, in their natural order, if it takes words.
    pub words: &'static [&'static str],
    /// Its value when none is given. Empty if that depends on other things.
    pub usual: &'static str,
}

impl PathInfo {
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about, words: &[], usual: "" }
    }

    pub const fn of<W: Word>(name: &'static str, about: &'static str) -> Self {
        Self::new(name, about).among(W::WORDS)
    }

    pub const fn among(self, words: &'static [&'static str]) -> Self {
        Self { words, ..self }
    }

    pub const fn by_default(self, usual: &'static str) -> Self {
        Self { usual, ..self }
    }

    pub fn description(&self) -> String {
        match (self.about, self.usual) {
            (about, "") => about.into(),
            ("", usual) => format!("{usual} by default"),
            (about, usual) => format!("{about} ({usual} by default)"),
        }
    }

    pub fn names(lists: &[&[Self]]) -> Vec<&'static str> {
        lists.iter().flat_map(|list| list.iter().map(|path| path.name)).collect()
    }
}
