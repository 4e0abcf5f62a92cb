//! All the results of a procedure, from which one is drawn with a single throw.

use std::collections::BTreeSet;
use std::sync::Arc;

use engine::dice::{Dice, Key, ThrowValues};

const AT_HAND: usize = 8;

/// Results in rising order, so that a high draw is a high result whatever the modifiers.
#[derive(Clone, Debug)]
pub struct Table<R> {
    /// The highest draws for the first few, which are all that most throws need look at.
    first_tops: [u32; AT_HAND],
    /// There is at least one.
    results: Arc<[R]>,
    /// For each, the highest draw that gives it, and its chance.
    odds: Arc<[(u32, f64)]>,
}

impl<R: Ord> Table<R> {
    /// `None` if there are no results. A result may be given more than once.
    pub fn new(mut results: Vec<(R, f64)>) -> Option<Self> {
        results.sort_by(|a, b| a.0.cmp(&b.0));
        results.dedup_by(|later, first| {
            first.1 += if later.0 == first.0 { later.1 } else { 0.0 };
            later.0 == first.0
        });
        let (total, mut below) = (results.iter().map(|own| own.1).sum::<f64>(), 0.0);
        let last = results.len().checked_sub(1)?;
        let odds = |(row, (_, chance)): (usize, &(R, f64))| {
            below += chance / total;
            let top = if row == last { u32::MAX } else { (below * 4_294_967_296.0 - 0.5) as u32 };
            (top, chance / total)
        };
        let odds: Arc<[_]> = results.iter().enumerate().map(odds).collect();
        let first_tops = std::array::from_fn(|row| odds[row.min(last)].0);
        Some(Self { first_tops, results: results.into_iter().map(|own| own.0).collect(), odds })
    }

    /// Tables that differ only in their chances keep one list of results, which stays in the cache.
    pub fn share_results(&mut self, lists: &mut BTreeSet<Arc<[R]>>) {
        match lists.get(&self.results) {
            Some(known) => self.results = Arc::clone(known),
            None => _ = lists.insert(Arc::clone(&self.results)),
        }
    }
}

impl<R> Table<R> {
    pub fn chances(&self) -> impl ExactSizeIterator<Item = (&R, f64)> {
        self.results.iter().zip(self.odds.iter().map(|own| own.1))
    }

    /// Draws a result, and reads it. Play may depend on the reading alone, as with any throw.
    #[inline(always)]
    pub fn throw<'a, T: PartialEq>(
        &'a self,
        why: Key,
        dice: &mut impl Dice,
        read: impl Fn(&'a R) -> T,
    ) -> (&'a R, T) {
        if let [only] = &*self.results {
            return (only, read(only));
        }
        let (row, reading) = dice.look_up(why, self, |row| read(&self.results[row as usize]));
        (&self.results[row as usize], reading)
    }
}

impl<R> ThrowValues for Table<R> {
    #[inline]
    fn count(&self) -> usize {
        self.odds.len()
    }

    #[inline]
    fn value(&self, index: usize) -> i32 {
        index as i32
    }

    #[inline]
    fn chance(&self, index: usize) -> f64 {
        self.odds[index].1
    }

    #[inline]
    fn top(&self, index: usize) -> u32 {
        self.odds[index].0
    }

    #[inline(always)]
    fn find(&self, draw: u32) -> i32 {
        if draw > self.first_tops[AT_HAND - 1] {
            return self.odds.partition_point(|row| row.0 < draw) as i32;
        }
        self.first_tops.iter().map(|&top| i32::from(top < draw)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_result_has_its_share_of_the_draws_however_many_there_are() {
        for count in 1..=20u64 {
            let table = Table::new(Vec::from_iter((0..count).map(|own| (own, 1.0)))).unwrap();
            for row in 0..count {
                let [first, last] = [(row << 32) / count + 1, ((row + 1) << 32) / count - 1];
                assert_eq!([first, last].map(|draw| table.find(draw as u32)), [row as i32; 2]);
            }
        }
    }
}
