//! Two players choose at once, and what one gains the other loses.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// What the first player scores, by his option and then the other's.
pub type Payoffs = Vec<Vec<f64>>;

/// The first player's mix that scores most against the best reply, and what it scores.
pub fn best_mix(payoffs: &Payoffs) -> Option<(Vec<f64>, f64)> {
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let shares: Vec<_> = payoffs.iter().map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
    let worth = problem.add_var(1.0, (-2.0, 2.0));
    problem.add_constraint(shares.iter().map(|&share| (share, 1.0)), ComparisonOp::Eq, 1.0);
    for reply in 0..payoffs.first()?.len() {
        let scores = shares.iter().zip(payoffs).map(|(&share, row)| (share, row[reply]));
        problem.add_constraint(scores.chain([(worth, -1.0)]), ComparisonOp::Ge, 0.0);
    }
    let solution = problem.solve().ok()?.into_solution().ok()?;
    let tidy = |share: f64| (share.clamp(0.0, 1.0) * 1e9).round() / 1e9;
    Some((shares.iter().map(|&s| tidy(solution.var_value(s))).collect(), solution.objective()))
}

/// A round of best replies that never settles: each of the first player's options in it, with the
/// other's reply.
pub fn best_reply_cycle(payoffs: &Payoffs) -> Option<Vec<(usize, usize)>> {
    let best = |count: usize, score: &dyn Fn(usize) -> f64| {
        (0..count).reduce(|a, b| if score(b) > score(a) { b } else { a }).unwrap_or(0)
    };
    let reply = |own: usize| best(payoffs[own].len(), &|other| -payoffs[own][other]);
    let next = |&own: &usize| Some(best(payoffs.len(), &|again| payoffs[again][reply(own)]));
    (0..payoffs.len()).find_map(|start| {
        let walk: Vec<usize> =
            std::iter::successors(Some(start), next).take(payoffs.len() + 1).collect();
        let length = 1 + walk[1..].iter().position(|&own| own == start)?;
        (length > 1).then(|| walk[..length].iter().map(|&own| (own, reply(own))).collect())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where rock's win counts double, the mix is a quarter, a half and a quarter.
    #[test]
    fn solves_rock_paper_scissors_with_uneven_stakes() {
        let payoffs = vec![vec![0.0, -0.5, 1.0], vec![0.5, 0.0, -0.5], vec![-1.0, 0.5, 0.0]];
        let (mix, worth) = best_mix(&payoffs).unwrap();
        assert_eq!(mix, [0.25, 0.5, 0.25]);
        assert!(worth.abs() < 1e-9);
        assert_eq!(best_reply_cycle(&payoffs).unwrap(), [(0, 1), (2, 0), (1, 2)]);
    }

    #[test]
    fn a_saddle_point_needs_no_mix() {
        let payoffs = vec![vec![0.2, 0.9], vec![0.4, 0.6]];
        let (mix, worth) = best_mix(&payoffs).unwrap();
        assert!(mix == [0.0, 1.0] && (worth - 0.4).abs() < 1e-9);
        assert_eq!(best_reply_cycle(&payoffs), None);
    }
}
