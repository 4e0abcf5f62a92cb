//! Solves the equations of a least-squares fit, by Cholesky's method. A library of linear algebra
//! would take longer to build than the whole of this crate.

/// A symmetric, positive definite matrix, of which only the lower triangle is read.
#[derive(Clone, Default)]
pub struct Symmetric {
    pub columns: Vec<Vec<f64>>,
}

/// The lower triangular matrix that, times its own transpose, gives a [`Symmetric`] one.
pub struct Cholesky(Vec<Vec<f64>>);

impl Symmetric {
    pub fn zeros(size: usize) -> Self {
        Self { columns: vec![vec![0.0; size]; size] }
    }

    /// `None` if it is not positive definite.
    pub fn cholesky(self) -> Option<Cholesky> {
        let mut columns = self.columns;
        for at in 0..columns.len() {
            let (done, rest) = columns.split_at_mut(at);
            let column = &mut rest[0][at..];
            done.iter().for_each(|earlier| take_away(column, earlier[at], &earlier[at..]));
            let root = Some(column[0]).filter(|square| *square > 0.0)?.sqrt();
            column.iter_mut().for_each(|cell| *cell /= root);
        }
        Some(Cholesky(columns))
    }
}

impl Cholesky {
    /// What the matrix must be multiplied by to give `sums`.
    pub fn solve(&self, mut sums: Vec<f64>) -> Vec<f64> {
        for (at, column) in self.0.iter().enumerate() {
            sums[at] /= column[at];
            let (done, rest) = sums.split_at_mut(at + 1);
            take_away(rest, done[at], &column[at + 1..]);
        }
        for (at, column) in self.0.iter().enumerate().rev() {
            let later: f64 = column.iter().zip(&sums).skip(at + 1).map(|(a, b)| a * b).sum();
            sums[at] = (sums[at] - later) / column[at];
        }
        sums
    }

    /// With both its triangles filled.
    pub fn inverse(&self) -> Symmetric {
        let places = || 0..self.0.len();
        let unit = |one: usize| places().map(|at| f64::from(at == one)).collect();
        Symmetric { columns: places().map(|one| self.solve(unit(one))).collect() }
    }
}

fn take_away(from: &mut [f64], times: f64, cells: &[f64]) {
    from.iter_mut().zip(cells).for_each(|(own, cell)| *own -= times * cell);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matrix(columns: &[&[f64]]) -> Symmetric {
        Symmetric { columns: columns.iter().map(|own| own.to_vec()).collect() }
    }

    #[test]
    fn solves_three_equations_from_the_lower_triangle() {
        // The rows are (4, 2, 2), (2, 5, 3) and (2, 3, 6).
        let lower = matrix(&[&[4.0, 2.0, 2.0], &[0.0, 5.0, 3.0], &[0.0, 0.0, 6.0]]);
        assert_eq!(lower.cholesky().unwrap().solve(vec![6.0, 1.0, 14.0]), [1.0, -2.0, 3.0]);
    }

    #[test]
    fn inverts_a_matrix_and_refuses_a_singular_one() {
        let inverse = matrix(&[&[4.0, 2.0], &[2.0, 2.0]]).cholesky().unwrap().inverse();
        assert_eq!(inverse.columns, [[0.5, -0.5], [-0.5, 1.0]]);
        assert!(matrix(&[&[1.0, 2.0], &[2.0, 4.0]]).cholesky().is_none());
    }
}
