//! All the results of a procedure, from which one is drawn with a single throw.

use engine::dice::{Dice, Key, ThrowValues};

/// Results in rising order, so that a high draw is a high result whatever the modifiers.
#[derive(Debug)]
pub struct Table<R> {
    /// Each with the highest draw that gives it, and its chance. There is at least one.
    rows: Box<[(u32, f64, R)]>,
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
        let row = |(result, chance): (R, f64)| {
            below += chance / total;
            ((below * 4_294_967_296.0 - 0.5) as u32, chance / total, result)
        };
        let mut rows: Box<[_]> = results.into_iter().map(row).collect();
        rows.last_mut()?.0 = u32::MAX;
        Some(Self { rows })
    }
}

impl<R> Table<R> {
    pub fn chances(&self) -> impl ExactSizeIterator<Item = (&R, f64)> {
        self.rows.iter().map(|row| (&row.2, row.1))
    }

    /// Draws a result, and reads it. Play may depend on the reading alone, as with any throw.
    #[inline(always)]
    pub fn throw<'a, T: PartialEq>(
        &'a self,
        why: Key,
        dice: &mut impl Dice,
        read: impl Fn(&'a R) -> T,
    ) -> (&'a R, T) {
        if let [(_, _, only)] = &*self.rows {
            return (only, read(only));
        }
        let (row, reading) = dice.look_up(why, self, |row| read(&self.rows[row as usize].2));
        (&self.rows[row as usize].2, reading)
    }
}

impl<R> ThrowValues for Table<R> {
    #[inline]
    fn count(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    fn value(&self, index: usize) -> i32 {
        index as i32
    }

    #[inline]
    fn chance(&self, index: usize) -> f64 {
        self.rows[index].1
    }

    #[inline]
    fn top(&self, index: usize) -> u32 {
        self.rows[index].0
    }

    #[inline(always)]
    fn find(&self, draw: u32) -> i32 {
        match self.rows.len() {
            ..=16 => self.rows.iter().take_while(|row| row.0 < draw).count() as i32,
            _ => self.rows.partition_point(|row| row.0 < draw) as i32,
        }
    }
}
