//! Cells of a sweep that differ only in how the fight starts. They pass through the same states,
//! so the solver need play those only once.

use std::sync::{Mutex, PoisonError};

use wargame::mechanics::KnownStates;

use crate::experiment::Sweep;

const SIZES: [&str; 2] = ["red.stands", "blue.stands"];
const OPENING: [&str; 2] = ["range", "max_turns"];

/// A sweep's cells, sorted into such families.
pub struct Families<'a> {
    sweep: &'a Sweep,
    /// What was lately learnt, each with its family: no more than one for each thread.
    known: Mutex<Vec<(usize, KnownStates)>>,
}

impl<'a> Families<'a> {
    pub fn new(sweep: &'a Sweep) -> Self {
        Self { sweep, known: Mutex::default() }
    }

    /// The first of the cells that differ from this one in these paths alone.
    fn first_like(&self, cell: usize, is_free: impl Fn(&str) -> bool) -> usize {
        let sweep = self.sweep;
        let free = (0..sweep.axes.len())
            .filter(|&axis| sweep.axes[axis].columns.iter().all(|path| is_free(path)));
        cell - free.map(|axis| sweep.position(cell, axis) * sweep.stride(axis)).sum::<usize>()
    }

    fn family(&self, cell: usize) -> usize {
        self.first_like(cell, |path| SIZES.contains(&path) || OPENING.contains(&path))
    }

    /// Where a cell comes in the order of play: by family, and then by size, since some rules
    /// share no states between sizes.
    pub fn place(&self, cell: usize) -> (usize, usize) {
        (self.family(cell), self.first_like(cell, |path| OPENING.contains(&path)))
    }

    pub fn with_known<T>(&self, cell: usize, solve: impl FnOnce(&mut KnownStates) -> T) -> T {
        let all = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let family = self.family(cell);
        let kept = all().extract_if(.., |own| own.0 == family).next();
        let mut known = kept.map(|own| own.1).unwrap_or_default();
        let solved = solve(&mut known);
        let mut all = all();
        all.truncate(rayon::current_num_threads() - 1);
        all.insert(0, (family, known));
        solved
    }
}
