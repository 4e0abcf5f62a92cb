//! Which of the rulebook's values each procedure rests on.

use std::sync::Arc;

use language::Trouble;

use super::Script;
use crate::rulebook::Fields;

/// What one procedure reads.
#[derive(Debug)]
struct Reads {
    name: &'static str,
    /// Paths; one that ends with a dot stands for all under it.
    paths: Vec<String>,
}

impl Reads {
    fn of(script: &Script) -> Self {
        let modifiers = format!("{}.modifiers.", script.signature.words.section);
        let paths = script.program.reads().iter().cloned();
        let paths = paths.chain(script.adds_modifiers().then_some(modifiers));
        Self { name: script.signature.name, paths: paths.collect() }
    }

    fn has(&self, path: &str) -> bool {
        self.paths.iter().any(|own| own == path || own.ends_with('.') && path.starts_with(own))
    }
}

/// What is known of all the procedures of one rulebook.
#[derive(Debug)]
pub struct ScriptIndex {
    pub fields: Arc<Fields>,
    pub trouble: Arc<Trouble>,
    played: Vec<Reads>,
    /// Ours, where house rules have their own.
    replaced: Vec<Reads>,
}

impl ScriptIndex {
    pub(crate) fn new(fields: Arc<Fields>, trouble: Arc<Trouble>) -> Self {
        Self { fields, trouble, played: Vec::new(), replaced: Vec::new() }
    }

    /// Returns its bit.
    pub(super) fn add(&mut self, script: &Script) -> u32 {
        self.played.push(Reads::of(script));
        1 << (self.played.len() - 1)
    }

    pub(super) fn note_replaced(&mut self, script: &Script) {
        self.replaced.push(Reads::of(script));
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.played.iter().map(|own| own.name)
    }

    /// Whether any of these procedures, each by its bit, reads the value at `path`.
    pub fn reads(&self, procedures: u32, path: &str) -> bool {
        self.played.iter().zip(0..).any(|(own, bit)| procedures >> bit & 1 == 1 && own.has(path))
    }

    /// Whether only a procedure that house rules have replaced read it.
    pub fn is_idle(&self, path: &str) -> bool {
        self.replaced.iter().any(|own| own.has(path)) && !self.reads(u32::MAX, path)
    }
}
