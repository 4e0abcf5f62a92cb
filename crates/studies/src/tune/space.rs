//! The grid of values that the search moves in.

use crate::study::Parameter;

/// The place of each parameter's value in its list.
pub type GridPoint = Vec<usize>;
/// For each target, how far it falls below its range and above it. `None` if the rules refuse.
pub type Overshoots = Option<Vec<[f64; 2]>>;

/// The values that each parameter may take.
pub struct Space {
    /// For each value of each parameter, its distance from the present one as a share of the
    /// range.
    pub distances: Vec<Vec<f64>>,
    /// Whether each parameter's values are numbers.
    pub is_ordered: Vec<bool>,
}

impl Space {
    pub fn of(parameters: &[Parameter]) -> Self {
        let distances = |parameter: &Parameter| {
            let now = parameter.present.as_ref();
            match parameter.numbers() {
                Some(numbers) => {
                    let width = (numbers[numbers.len() - 1] - numbers[0]).max(1e-9);
                    let now = now.and_then(|now| now.as_number()).unwrap_or(0.0);
                    numbers.iter().map(|number| (number - now).abs() / width).collect()
                }
                None => parameter
                    .values
                    .iter()
                    .map(|v| f64::from(!now.is_some_and(|now| now.same(v))))
                    .collect(),
            }
        };
        Self {
            distances: parameters.iter().map(distances).collect(),
            is_ordered: parameters.iter().map(|parameter| parameter.numbers().is_some()).collect(),
        }
    }

    /// The sum favours changing few values; the squares settle ties in favour of small changes.
    pub fn distance(&self, point: &[usize]) -> f64 {
        self.distances.iter().zip(point).map(|(own, &at)| own[at] + 0.001 * own[at] * own[at]).sum()
    }

    pub fn present(&self) -> GridPoint {
        let nearest = |own: &Vec<f64>| (0..own.len()).min_by(|&a, &b| own[a].total_cmp(&own[b]));
        self.distances.iter().filter_map(nearest).collect()
    }

    pub fn size(&self) -> usize {
        self.distances.iter().fold(1, |size, own| size.saturating_mul(own.len()))
    }

    pub fn all(&self) -> Vec<GridPoint> {
        let point = |mut number: usize| {
            let digit = |own: &Vec<f64>| (number % own.len(), number /= own.len()).0;
            self.distances.iter().map(digit).collect()
        };
        (0..self.size()).map(point).collect()
    }

    pub fn moved(&self, from: &[usize], moves: &[(usize, isize)]) -> Option<GridPoint> {
        let mut point = from.to_vec();
        for &(parameter, step) in moves {
            point[parameter] = from[parameter]
                .checked_add_signed(step)
                .filter(|&at| at < self.distances[parameter].len())?;
        }
        Some(point)
    }

    /// One parameter moved: by 1, 2, 4… places, back to its present value, or to any other choice.
    pub fn singles(&self, from: &[usize]) -> Vec<GridPoint> {
        let present = self.present();
        let of_parameter = |parameter: usize| {
            let steps = (1..self.distances[parameter].len() as isize)
                .filter(move |step| step.count_ones() == 1 || !self.is_ordered[parameter]);
            let steps = steps
                .flat_map(|step| [-step, step])
                .chain([present[parameter] as isize - from[parameter] as isize]);
            steps.filter_map(move |step| self.moved(from, &[(parameter, step)]))
        };
        (0..from.len()).flat_map(of_parameter).collect()
    }

    pub fn pairs(&self, from: &[usize]) -> Vec<GridPoint> {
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
