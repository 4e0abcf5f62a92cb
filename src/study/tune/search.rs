//! The search among a grid of values: first to meet the targets, and then to change the least.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::slopes;
use crate::experiment::studies::Knob;
use crate::stats::Lots;

/// With no more combinations than this, all are tried.
const EXHAUSTIVE: usize = 500;
/// Otherwise so many are drawn, and the search walks on from the best few and from the present one.
const SCATTER: usize = 48;
const STARTS: usize = 3;
const MOST_STEPS: usize = 60;
/// Moves of two values together, tried at one step.
const MOST_PAIRS: usize = 240;

/// The place of each knob's value in its list.
pub(super) type Point = Vec<usize>;
/// For each target, how far it falls below its range and above it. `None` if the rules refuse.
pub(super) type Overshoots = Option<Vec<[f64; 2]>>;

pub(super) struct Space {
    /// For each value of each knob, its distance from the present one as a share of the range.
    pub distances: Vec<Vec<f64>>,
    /// Whether each knob's values are numbers.
    pub is_ordered: Vec<bool>,
}

impl Space {
    pub fn of(knobs: &[Knob]) -> Self {
        let distances = |knob: &Knob| {
            let now = knob.present.as_ref();
            match knob.numbers() {
                Some(numbers) => {
                    let width = (numbers[numbers.len() - 1] - numbers[0]).max(1e-9);
                    let now = now.and_then(|now| now.as_number()).unwrap_or(0.0);
                    numbers.iter().map(|number| (number - now).abs() / width).collect()
                }
                None => knob
                    .values
                    .iter()
                    .map(|v| f64::from(!now.is_some_and(|now| now.same(v))))
                    .collect(),
            }
        };
        Self {
            distances: knobs.iter().map(distances).collect(),
            is_ordered: knobs.iter().map(|knob| knob.numbers().is_some()).collect(),
        }
    }

    /// The sum favours changing few values; the squares settle ties in favour of small changes.
    fn distance(&self, point: &[usize]) -> f64 {
        self.distances.iter().zip(point).map(|(own, &at)| own[at] + 0.001 * own[at] * own[at]).sum()
    }

    pub fn present(&self) -> Point {
        let nearest = |own: &Vec<f64>| (0..own.len()).min_by(|&a, &b| own[a].total_cmp(&own[b]));
        self.distances.iter().filter_map(nearest).collect()
    }

    fn size(&self) -> usize {
        self.distances.iter().fold(1, |size, own| size.saturating_mul(own.len()))
    }

    fn all(&self) -> Vec<Point> {
        let point = |mut number: usize| {
            let digit = |own: &Vec<f64>| (number % own.len(), number /= own.len()).0;
            self.distances.iter().map(digit).collect()
        };
        (0..self.size()).map(point).collect()
    }

    pub fn moved(&self, from: &[usize], moves: &[(usize, isize)]) -> Option<Point> {
        let mut point = from.to_vec();
        for &(knob, step) in moves {
            point[knob] = from[knob]
                .checked_add_signed(step)
                .filter(|&at| at < self.distances[knob].len())?;
        }
        Some(point)
    }

    /// One knob moved: by 1, 2, 4… places, back to its present value, or to any other choice.
    fn singles(&self, from: &[usize]) -> Vec<Point> {
        let present = self.present();
        let of_knob = |knob: usize| {
            let steps = (1..self.distances[knob].len() as isize)
                .filter(move |step| step.count_ones() == 1 || !self.is_ordered[knob]);
            let steps = steps
                .flat_map(|step| [-step, step])
                .chain([present[knob] as isize - from[knob] as isize]);
            steps.filter_map(move |step| self.moved(from, &[(knob, step)]))
        };
        (0..from.len()).flat_map(of_knob).collect()
    }

    fn pairs(&self, from: &[usize]) -> Vec<Point> {
        let mut points = Vec::new();
        for (first, second) in [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1)] {
            for (a, b) in (0..from.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
                points.extend(
                    signs.filter_map(|(s, t)| self.moved(from, &[(a, s * first), (b, t * second)])),
                );
            }
        }
        points
    }
}

/// About how many sets of values a search of these knobs tries.
pub(crate) fn most_tries(knobs: &[Knob]) -> usize {
    let size = Space::of(knobs).size();
    if size <= EXHAUSTIVE { size } else { SCATTER + 150 * knobs.len() }
}

pub(super) struct Search<'a> {
    space: Space,
    judge: &'a (dyn Fn(&[usize]) -> Overshoots + Sync),
    tried: BTreeMap<Point, Overshoots>,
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
    fn ranked(&mut self, mut points: Vec<Point>, targets: &[usize]) -> Vec<Point> {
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
        from: &Point,
        mut points: Vec<Point>,
        targets: &[usize],
    ) -> Option<Point> {
        let now = self.rank(from, targets);
        points.retain(|point| now.0 > 0.0 || self.space.distance(point) < now.1);
        points.truncate(MOST_PAIRS.max(16 * from.len()));
        self.ranked(points, targets)
            .into_iter()
            .next()
            .filter(|best| self.rank(best, targets) < now)
    }

    fn walk(&mut self, mut at: Point, targets: &[usize]) {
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

    fn leader(&mut self, targets: &[usize]) -> Option<(Point, bool)> {
        let best = self.ranked(self.tried.keys().cloned().collect(), targets).into_iter().next()?;
        let (miss, _) = self.rank(&best, targets);
        miss.is_finite().then_some((best, miss == 0.0))
    }

    /// The best point found, and whether it meets `targets`.
    pub fn best(&mut self, targets: &[usize]) -> Option<(Point, bool)> {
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
            let mut lots = Lots::new(self.seed, 0);
            let mut draw =
                || self.space.distances.iter().map(|own| lots.below(own.len())).collect();
            let scatter = (0..SCATTER).map(|_| draw()).collect();
            starts.extend(self.ranked(scatter, targets).into_iter().take(STARTS));
            starts.into_iter().for_each(|start| self.walk(start, targets));
        }
        self.leader(targets)
    }

    fn can_meet(&mut self, targets: &[usize]) -> bool {
        let is_met = |found: Option<(Point, bool)>| found.is_some_and(|(_, is_met)| is_met);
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

    /// Knobs from 0 to 40, all at 20 now.
    fn space(knobs: usize) -> Space {
        let own: Vec<f64> = (0..=40).map(|at| f64::from(at - 20).abs() / 40.0).collect();
        Space { distances: vec![own; knobs], is_ordered: vec![true; knobs] }
    }

    fn near(found: f64, wanted: f64) -> [f64; 2] {
        [(wanted - 0.4 - found) / 100.0, (found - wanted - 0.4) / 100.0]
    }

    /// The equations have the one solution 7, 31, 12, and the other two knobs do nothing.
    #[test]
    fn finds_the_one_point_in_a_narrow_valley_and_leaves_idle_knobs_alone() {
        let judge = |point: &[usize]| {
            let [a, b, c] = [0, 1, 2].map(|knob| point[knob] as f64);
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
            let [a, b] = [0, 1].map(|knob| point[knob] as f64);
            Some(vec![near(a, 10.0), near(b, 5.0), near(a, 30.0), near(b, 99.0)])
        };
        assert_eq!(
            Search::new(space(2), &judge, 1).conflicts(&[0, 1, 2, 3]),
            [vec![3], vec![0, 2]]
        );
    }
}
