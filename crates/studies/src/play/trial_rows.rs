//! The rows of many trials, as columns.

use indexmap::IndexSet;
use wargame::mechanics::{Ending, Trials};

/// All but a row's two numbers follow from its cell and its ending.
#[derive(Default)]
pub struct TrialRows {
    pub endings: IndexSet<(usize, Ending)>,
    /// Each row's place among those.
    pub ending: Vec<u32>,
    pub turns: Vec<u32>,
    pub most_turns: u32,
    pub trial: Vec<i64>,
}

impl TrialRows {
    /// From lots of trials, each with its cell. Endings are numbered as the rows come to them, so
    /// nothing hangs on which thread played a lot.
    pub fn of(lots: &[(usize, Trials)]) -> Self {
        let count = lots.iter().map(|own| own.1.each.len()).sum();
        let mut endings = IndexSet::new();
        let [mut ending, mut turns] = [count; 2].map(Vec::with_capacity);
        let mut trial = Vec::with_capacity(count);
        for (cell, Trials { first, playings, endings: own, each }) in lots {
            let mut places = vec![u32::MAX; own.len()];
            ending.extend(each.iter().map(|ended| {
                let place = &mut places[ended.ending as usize];
                if *place == u32::MAX {
                    *place = endings.insert_full((*cell, own[ended.ending as usize])).0 as u32;
                }
                *place
            }));
            turns.extend(each.iter().map(|ended| ended.turns));
            trial
                .extend((0..each.len() as u64).map(|row| (first + (row >> (playings - 1))) as i64));
        }
        let most_turns = turns.iter().fold(0, |most, &own| own.max(most));
        Self { endings, ending, turns, most_turns, trial }
    }
}
