//! Tables of dice pools, worked out when first thrown.

use std::sync::OnceLock;

use engine::dice::Dist;

/// One row's distributions, each worked out when first needed.
type PoolRow = Box<[OnceLock<Box<Dist>>]>;

/// A distribution for each row and column. A sweep compiles many rulebooks and throws few pools
/// from each, so none is made until it is needed; after that a look-up is two plain reads.
#[derive(Debug)]
pub struct Pools {
    rows: Vec<OnceLock<PoolRow>>,
    columns: usize,
}

impl Pools {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows: (0..rows).map(|_| OnceLock::new()).collect(), columns }
    }

    /// `make` must give the same for the same row and column.
    #[inline(always)]
    pub fn get(&self, row: usize, column: usize, make: impl FnOnce() -> Dist) -> &Dist {
        let row =
            self.rows[row].get_or_init(|| (0..self.columns).map(|_| OnceLock::new()).collect());
        row[column].get_or_init(|| Box::new(make()))
    }
}
