//! What a rule set's lists may hold, and the words by which a table's rows and columns are known.

use std::collections::BTreeMap;

use engine::input::{Parsed, Word, slug};

use super::{Arm, LowestCommand, Rank};

/// What a rule set's lists may hold: the fields of its units and officers, and its commands.
pub struct Columns {
    pub unit: Vec<&'static str>,
    pub officer: Vec<&'static str>,
    pub lowest: LowestCommand,
    /// It compiles a rulebook, so it waits until it is needed.
    pub vocabulary: Box<dyn Fn() -> Parsed<ListWords> + Send + Sync>,
}

impl Columns {
    pub fn all(&self) -> Vec<&'static str> {
        [&self.unit, &self.officer, &Rank::WORDS[1..], &["count"]].concat()
    }
}

/// The words that a rulebook gives a meaning in a list.
pub struct ListWords {
    arms: BTreeMap<String, Arm>,
    fields: BTreeMap<String, &'static str>,
}

impl ListWords {
    /// From each troop type with its arm, and each word with the field that takes it.
    pub fn new(
        types: impl IntoIterator<Item = (impl AsRef<str>, Arm)>,
        words: impl IntoIterator<Item = (impl AsRef<str>, &'static str)>,
    ) -> Self {
        Self {
            arms: types.into_iter().map(|(id, arm)| (slug(id.as_ref()), arm)).collect(),
            fields: words.into_iter().map(|(word, field)| (slug(word.as_ref()), field)).collect(),
        }
    }

    pub(super) fn arm(&self, kind: &str) -> Option<Arm> {
        self.arms.get(&slug(kind)).copied()
    }

    /// Whether it is a troop type, or `officer`.
    pub(super) fn is_type(&self, text: &str) -> bool {
        let word = slug(text);
        word == "officer" || self.arms.contains_key(&word)
    }

    /// The same, or a slip for one.
    pub(super) fn is_nearly_type(&self, text: &str) -> bool {
        let word = slug(text);
        self.is_type(text)
            || word.len() < 100
                && self.arms.keys().any(|id| strsim::damerau_levenshtein(id, &word) <= 2)
    }

    /// A field that takes this word.
    pub(super) fn field(&self, text: &str) -> Option<&'static str> {
        let word = slug(text);
        let field = self.fields.get(&word).copied().filter(|_| word != "none");
        field.or(self.arms.contains_key(&word).then_some("type"))
    }
}
