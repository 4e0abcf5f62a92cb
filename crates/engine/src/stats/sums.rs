//! Running totals in integers, which come out the same in any order.

/// The sum of some numbers and of their squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Sums {
    total: i128,
    squares: u128,
}

impl Sums {
    #[inline]
    pub fn add(&mut self, value: i64) {
        self.total += i128::from(value);
        self.squares = self.squares.saturating_add(u128::from(value.unsigned_abs()).pow(2));
    }

    pub fn add_times(&mut self, value: i64, times: u64) {
        let square = u128::from(value.unsigned_abs()).pow(2);
        self.total += i128::from(value) * i128::from(times);
        self.squares = self.squares.saturating_add(square.saturating_mul(u128::from(times)));
    }

    pub fn merge(&mut self, other: &Self) {
        self.total += other.total;
        self.squares = self.squares.saturating_add(other.squares);
    }

    pub fn mean(&self, count: u64) -> f64 {
        self.total as f64 / count as f64
    }

    /// The sum of squared distances from the mean.
    pub fn scatter(&self, count: u64) -> f64 {
        // Taking out the whole part of the mean in integers loses no digits.
        let count = i128::from(count);
        let (centre, left) = (self.total.div_euclid(count), self.total.rem_euclid(count));
        let centred = i128::try_from(self.squares)
            .ok()
            .and_then(|squares| squares.checked_sub(centre.checked_mul(self.total + left)?));
        centred.map_or(f64::INFINITY, |centred| {
            (centred as f64 - (left as f64) * (left as f64) / count as f64).max(0.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Sums;

    #[test]
    fn scatter_keeps_its_digits_far_from_zero() {
        for shift in [0, -1_000_000_000_000, 1_000_000_000_000] {
            let mut sums = Sums::default();
            [1, 2, 3, 4].into_iter().for_each(|value| sums.add(value + shift));
            assert_eq!(sums.mean(4), 2.5 + shift as f64);
            assert_eq!(sums.scatter(4), 5.0);
        }
    }
}
