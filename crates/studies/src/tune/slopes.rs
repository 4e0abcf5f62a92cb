//! Long steps for the search: where the targets would be met if every slope kept straight on.

use std::collections::BTreeMap;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::space::{GridPoint, Overshoots, Space};

/// A miss of one point outweighs moving a value across its whole range.
const MISS: f64 = 1_000.0;
/// Rounding a step can take it out of a narrow valley, but whole steps are slow to find for many
/// parameters.
const FEW: usize = 8;

/// For each parameter, a point a little below `at` and one a little above, to take its slope
/// between.
pub fn probes(space: &Space, at: &GridPoint) -> Vec<[GridPoint; 2]> {
    let either_side = |parameter: usize| {
        let step = if space.is_ordered[parameter] {
            1 + space.distances[parameter].len() as isize / 20
        } else {
            0
        };
        [-step, step]
            .map(|step| space.moved(at, &[(parameter, step)]).unwrap_or_else(|| at.clone()))
    };
    (0..at.len()).map(either_side).collect()
}

/// A step for each of three lengths, since slopes hold only so far. The probes must have been
/// tried.
pub fn leaps(
    space: &Space,
    at: &GridPoint,
    tried: &BTreeMap<GridPoint, Overshoots>,
    targets: &[usize],
) -> Vec<GridPoint> {
    let (probes, present) = (probes(space, at), space.present());
    let slope = |parameter: usize, target: usize, end: usize| {
        let [low, high] = &probes[parameter];
        let rise = tried[high].as_ref()?[target][end] - tried[low].as_ref()?[target][end];
        (high != low).then(|| rise / (high[parameter] - low[parameter]) as f64)
    };
    let leap = |share: f64| {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let mut steps = Vec::new();
        for (parameter, own) in space.distances.iter().enumerate() {
            let (last, here) = ((own.len() - 1) as f64, at[parameter] as f64);
            let reach = if space.is_ordered[parameter] { (last * share).ceil() } else { 0.0 };
            let (down, up) = (-reach.min(here), reach.min(last - here));
            let step = match at.len() {
                ..=FEW => problem.add_integer_var(0.0, (down, up)),
                _ => problem.add_var(0.0, (down, up)),
            };
            let distance = problem.add_var(1.0 / last.max(1.0), (0.0, f64::INFINITY));
            for sign in [-1.0, 1.0] {
                let already = sign * (here - present[parameter] as f64);
                problem.add_constraint([(step, -sign), (distance, 1.0)], ComparisonOp::Ge, already);
            }
            steps.push(step);
        }
        for (target, end) in targets.iter().flat_map(|&target| [(target, 0), (target, 1)]) {
            let miss = problem.add_var(MISS, (0.0, f64::INFINITY));
            let terms = steps
                .iter()
                .enumerate()
                .filter_map(|(k, &step)| Some((step, slope(k, target, end)?)));
            let now = tried[at].as_ref()?[target][end];
            problem.add_constraint(terms.chain([(miss, -1.0)]), ComparisonOp::Le, -now);
        }
        let solution = problem.solve().ok()?.into_solution().ok()?;
        let moves = steps.iter().map(|&step| solution.var_value(step).round() as isize).enumerate();
        space.moved(at, &moves.collect::<Vec<_>>())
    };
    [1.0, 0.25, 0.06].into_iter().filter_map(leap).collect()
}
