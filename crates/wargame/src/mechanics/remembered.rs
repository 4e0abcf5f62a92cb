//! Sampling and solving, as any engagement does them.

use std::hash::Hash;
use std::ops::Range;

use engine::{Batch, Budget, Memo, Monitor, Solution, Tally, TooBig};

use super::{Ending, Fight, Strength, Trials};

/// What the trials of one engagement have learnt of its throws.
pub(crate) struct Remembered<S>(Memo<S, [Strength; 2]>);

impl<S> Default for Remembered<S> {
    fn default() -> Self {
        Self(Memo::default())
    }
}

impl<S: Clone + Eq + Hash + Send> Remembered<S> {
    pub fn tally(&self, fight: &impl Fight<State = S>, batch: &Batch) -> Tally {
        let measure = |sides: &_, out: &mut _| Strength::measure(*sides, out);
        self.0.tally((fight, &|state| fight.strengths(state)), measure, batch)
    }

    pub fn trials(&self, fight: &impl Fight<State = S>, seed: u64, trials: Range<u64>) -> Trials {
        let first = trials.start;
        self.0.play((fight, &|state| fight.strengths(state)), seed, trials, |endings, each| {
            let ending = |&(outcome, strengths): &_| Ending { swapped: false, outcome, strengths };
            Trials { first, playings: 1, endings: endings.iter().map(ending).collect(), each }
        })
    }
}

/// A unit's starting size never changes, so fights that differ in it have no state in common.
pub(crate) fn solve_by_sizes<F: Fight<State: Eq + Hash + Sync>>(
    fight: &F,
    budget: Budget,
    monitor: Monitor,
) -> Result<Solution, TooBig> {
    let sizes = |state: &_| fight.strengths(state).map(|side| side.start);
    engine::solve_in_parts(fight, sizes, budget, monitor)
}
