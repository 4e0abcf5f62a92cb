//! A table of values and their chances.

use std::collections::BTreeMap;

use super::ThrowValues;

/// The chances of whole-number results: a die, a pool of dice, or a whole chart.
///
/// Build these once, before play. Asking for what a rule needs (the hits from a pool) in place of
/// single faces makes sampling one draw, and gives the solver few branches.
#[derive(Clone, Debug)]
pub struct Dist {
    /// The highest draw for each value, and the value, in rising order.
    rows: Vec<(u32, i32)>,
    chances: Vec<f64>,
    /// For each top byte of a draw, the row at which to start looking.
    guide: [u8; 256],
}

impl Dist {
    /// One die, numbered from 1.
    ///
    /// # Panics
    /// If it has no sides.
    pub fn die(sides: u16) -> Self {
        Self::weighted((1..=sides).map(|face| (i32::from(face), 1.0)))
    }

    /// Values with their weights, which need not sum to 1. A value may be given more than once.
    ///
    /// # Panics
    /// If a weight is negative or not finite, or none is above zero.
    pub fn weighted(weights: impl IntoIterator<Item = (i32, f64)>) -> Self {
        let mut merged = BTreeMap::new();
        for (value, weight) in weights {
            assert!(weight >= 0.0 && weight.is_finite(), "the weight of {value} is {weight}");
            if weight > 0.0 {
                *merged.entry(value).or_insert(0.0) += weight;
            }
        }
        assert!(!merged.is_empty(), "a distribution needs a weight above zero");
        let total: f64 = merged.values().sum();
        let chances: Vec<f64> = merged.values().map(|weight| weight / total).collect();

        let mut below = 0.0;
        let mut rows = Vec::with_capacity(merged.len());
        for (&value, chance) in merged.keys().zip(&chances) {
            below += chance;
            let last = rows.len() + 1 == merged.len();
            let top = if last { u32::MAX } else { (below * 4_294_967_296.0 - 0.5) as u32 };
            rows.push((top, value));
        }
        let mut row = 0;
        let guide = std::array::from_fn(|byte| {
            while rows[row].0 < (byte as u32) << 24 {
                row += 1;
            }
            row.min(255) as u8
        });
        Self { rows, chances, guide }
    }

    /// The values that can come up, in rising order, with their chances.
    pub fn chances(&self) -> impl Iterator<Item = (i32, f64)> + '_ {
        self.rows.iter().map(|row| row.1).zip(self.chances.iter().copied())
    }

    #[doc(hidden)]
    pub fn certain(value: i32) -> Self {
        Self::weighted([(value, 1.0)])
    }

    /// The successes among `tries`, each with this chance.
    #[doc(hidden)]
    pub fn successes(tries: u32, chance: f64) -> Self {
        // Pascal's triangle needs no powers, which differ between platforms.
        let mut row = vec![0.0; tries as usize + 1];
        row[0] = 1.0;
        for done in 1..=tries as usize {
            for hits in (1..=done).rev() {
                row[hits] = row[hits] * (1.0 - chance) + row[hits - 1] * chance;
            }
            row[0] *= 1.0 - chance;
        }
        Self::weighted((0..).zip(row))
    }

    #[doc(hidden)]
    pub fn map(&self, f: impl Fn(i32) -> i32) -> Self {
        Self::weighted(self.chances().map(|(value, chance)| (f(value), chance)))
    }

    /// A throw on this and one on `other`, combined.
    #[doc(hidden)]
    pub fn with(&self, other: &Self, f: impl Fn(i32, i32) -> i32) -> Self {
        let f = &f;
        let pairs = |(a, p): (i32, f64)| other.chances().map(move |(b, q)| (f(a, b), p * q));
        Self::weighted(self.chances().flat_map(pairs))
    }

    /// The sum of `times` throws.
    #[doc(hidden)]
    pub fn repeated(&self, times: u32) -> Self {
        (0..times).fold(Self::certain(0), |sum, _| sum.with(self, |a, b| a + b))
    }

    #[doc(hidden)]
    pub fn least(&self) -> i32 {
        self.rows[0].1
    }

    #[doc(hidden)]
    pub fn most(&self) -> i32 {
        self.rows[self.rows.len() - 1].1
    }
}

impl ThrowValues for Dist {
    #[inline]
    fn count(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    fn value(&self, index: usize) -> i32 {
        self.rows[index].1
    }

    #[inline]
    fn chance(&self, index: usize) -> f64 {
        self.chances[index]
    }

    #[inline]
    fn top(&self, index: usize) -> u32 {
        self.rows[index].0
    }

    /// The ordered table, not an alias table: a high draw must be a high result under any
    /// modifier, or neighbouring cells would not share their luck.
    #[inline(always)]
    fn find(&self, draw: u32) -> i32 {
        let mut row = usize::from(self.guide[(draw >> 24) as usize]);
        while self.rows[row].0 < draw {
            row += 1;
        }
        self.rows[row].1
    }
}

#[cfg(test)]
mod tests {
    use super::Dist;

    #[test]
    fn two_dice_make_the_familiar_triangle() {
        let ways: Vec<_> = Dist::die(6)
            .repeated(2)
            .chances()
            .map(|(v, p)| (v, (p * 36.0).round() as i32))
            .collect();
        assert_eq!(ways, (2..=12).zip([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]).collect::<Vec<_>>());
    }

    #[test]
    fn successes_are_binomial_and_may_be_certain() {
        let sixteenths: Vec<f64> = Dist::successes(4, 0.5).chances().map(|c| c.1 * 16.0).collect();
        assert_eq!(sixteenths, [1.0, 4.0, 6.0, 4.0, 1.0]);
        assert_eq!(Dist::successes(5, 0.0).chances().collect::<Vec<_>>(), [(0, 1.0)]);
        assert_eq!(Dist::successes(5, 1.0).chances().collect::<Vec<_>>(), [(5, 1.0)]);
    }
}
