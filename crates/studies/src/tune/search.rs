//! The search among a grid of values: first to meet the targets, and then to change the least.

use std::collections::BTreeMap;

use engine::stats::SeededRandom;
use rayon::prelude::*;

use super::slopes;
use super::space::{GridPoint, Overshoots, Space};
use crate::study::Parameter;

/// With no more combinations than this, all are tried.
const EXHAUSTIVE: usize = 500;
/// Otherwise so many are drawn, and the search walks on from the best few and from the present one.
const SCATTER: usize = 48;
const STARTS: usize = 3;
const MOST_STEPS: usize = 60;
/// Moves of two values together, tried at one step.
const MOST_PAIRS: usize = 240;

/// About how many sets of values a search of these parameters tries.
pub fn most_tries(parameters: &[Parameter]) -> usize {
    let size = Space::of(parameters).size();
    if size <= EXHAUSTIVE { size } else { SCATTER + 150 * parameters.len() }
}

/// The points of the grid that have been tried, and how each did.
pub struct Search<'a> {
    space: Space,
    judge: &'a (dyn Fn(&[usize]) -> Overshoots + Sync),
    tried: BTreeMap<GridPoint, Overshoots>,
    seed: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        space: Space,
        judge: &'a (dyn Fn(&[usize]) -> Overshoots + Sync),
        seed: u64,
    ) -> Self {
        Self { space, judge, tried: BTreeMap::new(), seed }
    }

    pub fn is_exhaustive(&self) -> bool {
        self.space.size() <= EXHAUSTIVE
    }

    /// How far a point that has been tried is from meeting `targets`, and from the present values.
    fn rank(&self, point: &[usize], targets: &[usize]) -> (f64, f64) {
        let miss = |found: &Vec<[f64; 2]>| {
            targets.iter().flat_map(|&t| found[t]).filter(|&by| by > 1e-9).map(|by| by * by).sum()
        };
        (self.tried[point].as_ref().map_or(f64::INFINITY, miss), self.space.distance(point))
    }

    /// Tries them, and puts the best first.
    fn ranked(&mut self, mut points: Vec<GridPoint>, targets: &[usize]) -> Vec<GridPoint> {
        points.sort();
        points.dedup();
        let new = points.par_iter().filter(|point| !self.tried.contains_key(*point));
        let judged: Vec<_> = new.map(|point| (point.clone(), (self.judge)(point))).collect();
        self.tried.extend(judged);
        points.sort_by(|a, b| {
            let (a, b) = (self.rank(a, targets), self.rank(b, targets));
            (a.0 + 0.0).total_cmp(&(b.0 + 0.0)).then(a.1.total_cmp(&b.1))
        });
        points
    }

    /// Once the targets are met, only points nearer the present values are worth trying.
    fn improve(
        &mut self,
        from: &GridPoint,
        mut points: Vec<GridPoint>,
        targets: &[usize],
    ) -> Option<GridPoint> {
        let now = self.rank(from, targets);
        points.retain(|point| now.0 > 0.0 || self.space.distance(point) < now.1);
        points.truncate(MOST_PAIRS.max(16 * from.len()));
        self.ranked(points, targets)
            .into_iter()
            .next()
            .filter(|best| self.rank(best, targets) < now)
    }

    fn walk(&mut self, mut at: GridPoint, targets: &[usize]) {
        for _ in 0..MOST_STEPS {
            self.ranked(slopes::probes(&self.space, &at).into_iter().flatten().collect(), targets);
            let leaps = slopes::leaps(&self.space, &at, &self.tried, targets);
            let next = self.improve(&at, leaps, targets);
            let next = next.or_else(|| self.improve(&at, self.space.singles(&at), targets));
            match next.or_else(|| self.improve(&at, self.space.pairs(&at), targets)) {
                Some(next) => at = next,
                None => return,
            }
        }
    }

    fn leader(&mut self, targets: &[usize]) -> Option<(GridPoint, bool)> {
        let best = self.ranked(self.tried.keys().cloned().collect(), targets).into_iter().next()?;
        let (miss, _) = self.rank(&best, targets);
        miss.is_finite().then_some((best, miss == 0.0))
    }

    /// The best point found, and whether it meets `targets`.
    pub fn best(&mut self, targets: &[usize]) -> Option<(GridPoint, bool)> {
        let mut starts = self.ranked(vec![self.space.present()], targets);
        if self.is_exhaustive() {
            let mut all = self.space.all();
            all.sort_by(|a, b| self.space.distance(a).total_cmp(&self.space.distance(b)));
            for nearest in all.chunks(16) {
                let best = self.ranked(nearest.to_vec(), targets).swap_remove(0);
                if self.rank(&best, targets).0 == 0.0 {
                    break;
                }
            }
        } else if self.rank(&starts[0], targets).0 > 0.0 {
            let mut random = SeededRandom::new(self.seed, 0);
            let mut draw =
                || self.space.distances.iter().map(|own| random.below(own.len())).collect();
            let scatter = (0..SCATTER).map(|_| draw()).collect();
            starts.extend(self.ranked(scatter, targets).into_iter().take(STARTS));
            starts.into_iter().for_each(|start| self.walk(start, targets));
        }
        self.leader(targets)
    }

    fn can_meet(&mut self, targets: &[usize]) -> bool {
        let is_met = |found: Option<(GridPoint, bool)>| found.is_some_and(|(_, is_met)| is_met);
        is_met(self.leader(targets)) || is_met(self.best(targets))
    }

    /// Targets that cannot be met even alone; and then, among the rest, sets that cannot be met
    /// together, each with no target to spare.
    pub fn conflicts(&mut self, targets: &[usize]) -> Vec<Vec<usize>> {
        let (mut rest, alone): (Vec<usize>, Vec<usize>) =
            targets.iter().partition(|&&t| self.can_meet(&[t]));
        let mut conflicts: Vec<Vec<usize>> = alone.into_iter().map(|target| vec![target]).collect();
        while !self.can_meet(&rest) {
            let mut set = rest.clone();
            for &spare in &rest {
                let fewer: Vec<usize> = set.iter().copied().filter(|&t| t != spare).collect();
                if !self.can_meet(&fewer) {
                    set = fewer;
                }
            }
            rest.retain(|target| set.last() != Some(target));
            conflicts.push(set);
        }
        conflicts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Parameters from 0 to 40, all at 20 now.
    fn space(parameters: usize) -> Space {
        let own: Vec<f64> = (0..=40).map(|at| f64::from(at - 20).abs() / 40.0).collect();
        Space { distances: vec![own; parameters], is_ordered: vec![true; parameters] }
    }

    fn near(found: f64, wanted: f64) -> [f64; 2] {
        [(wanted - 0.4 - found) / 100.0, (found - wanted - 0.4) / 100.0]
    }

    /// The equations have the one solution 7, 31, 12, and the other two parameters do nothing.
    #[test]
    fn finds_the_one_point_in_a_narrow_valley_and_leaves_idle_parameters_alone() {
        let judge = |point: &[usize]| {
            let [a, b, c] = [0, 1, 2].map(|parameter| point[parameter] as f64);
            Some(vec![
                near(5.0 * a + 4.0 * b, 159.0),
                near(a + b + c, 50.0),
                near(b * c / 10.0 - a, 30.2),
            ])
        };
        let found = Search::new(space(5), &judge, 1).best(&[0, 1, 2]);
        assert_eq!(found, Some((vec![7, 31, 12, 20, 20], true)));
    }

    #[test]
    fn names_only_the_targets_that_are_at_odds() {
        let judge = |point: &[usize]| {
            let [a, b] = [0, 1].map(|parameter| point[parameter] as f64);
            Some(vec![near(a, 10.0), near(b, 5.0), near(a, 30.0), near(b, 99.0)])
        };
        assert_eq!(
            Search::new(space(2), &judge, 1).conflicts(&[0, 1, 2, 3]),
            [vec![3], vec![0, 2]]
        );
    }
}
