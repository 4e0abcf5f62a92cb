//! What sampling and solving an engagement learn, and keep.

use std::any::Any;
use std::hash::Hash;
use std::ops::Range;

use engine::{Batch, Graph, Memo, Tally};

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

/// What solving one engagement has learnt of its states, for another that differs from it only in
/// its range or its two main units' sizes.
#[derive(Default)]
pub struct KnownStates(Option<Box<dyn Any + Send>>);

impl KnownStates {
    pub(crate) fn graph<S: Send + 'static>(&mut self) -> &mut Graph<S> {
        self.0.take_if(|known| !known.is::<Graph<S>>());
        let known = self.0.get_or_insert_with(|| Box::new(Graph::<S>::default()));
        known.downcast_mut().expect("any other kind of graph has just been dropped")
    }
}
