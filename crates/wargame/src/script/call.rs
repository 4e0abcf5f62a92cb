//! What a rule set hands a procedure, and what it gets back.

use engine::dice::Key;

use crate::rulebook::{MarkChanges, Marks, Situation};

/// What a procedure is played with.
#[derive(Clone, Copy)]
pub struct Call<'a, const SIDES: usize, const GIVENS: usize> {
    pub why: Key,
    /// Of `own` and `enemy`.
    pub names: [&'a str; 2],
    /// As each side that has modifiers sees it.
    pub situations: [Situation; SIDES],
    pub givens: [i32; GIVENS],
}

/// A result, and what the procedure did to the units' marks on the way.
#[derive(Clone, Copy, Default, PartialEq)]
#[must_use]
pub struct Marked<T>(pub T, pub MarkChanges);

impl<T> Marked<T> {
    #[inline(always)]
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Marked<U> {
        Marked(change(self.0), self.1)
    }

    /// The result, once the marks have been put on the units.
    #[inline(always)]
    pub fn kept(
        self,
        units: &mut [impl AsMut<Marks>],
        own: usize,
        enemy: impl Into<Option<usize>>,
    ) -> T {
        if self.1.masks != [0; 2] {
            self.1.apply(0, units[own].as_mut());
            enemy.into().into_iter().for_each(|enemy| self.1.apply(1, units[enemy].as_mut()));
        }
        self.0
    }

    /// The result, with these earlier changes under its own.
    pub fn after(mut self, earlier: MarkChanges) -> Self {
        for unit in 0..2 {
            self.1.bits[unit] |= earlier.bits[unit] & !self.1.masks[unit];
            self.1.masks[unit] |= earlier.masks[unit];
        }
        self
    }
}

/// A [`Call`] for the paths that are seldom taken, so that they are compiled once.
#[derive(Clone, Copy)]
pub(super) struct AnyCall<'a> {
    pub names: [&'a str; 2],
    pub situations: &'a [Situation],
    pub givens: &'a [i32],
}

impl<'a, const GIVENS: usize> Call<'a, 1, GIVENS> {
    #[inline(always)]
    pub fn new(why: Key, names: [&'a str; 2], situation: Situation, givens: [i32; GIVENS]) -> Self {
        Self { why, names, situations: [situation], givens }
    }

    /// Of an officer, or of an army.
    #[inline(always)]
    pub fn without_units(why: Key, name: &'a str, givens: [i32; GIVENS]) -> Self {
        Self::new(why, [name, "the enemy"], Situation::empty(), givens)
    }
}

impl<const SIDES: usize, const GIVENS: usize> Call<'_, SIDES, GIVENS> {
    #[inline(always)]
    pub(super) fn any(&self) -> AnyCall<'_> {
        AnyCall { names: self.names, situations: &self.situations, givens: &self.givens }
    }
}
