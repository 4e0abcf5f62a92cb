//! Which inputs move an answer most: Sobol's total indices, by Jansen's estimator.
//!
//! Each draw sets every input at random, and then redraws each input alone. Half the mean square
//! of the change that this makes, over the variance of the answer, is that input's index.

use rayon::prelude::*;

use super::{Estimate, RESAMPLES, SeededRandom, mean};

/// After the first draws, only so many inputs for each answer are still redrawn alone.
const MOST_FOLLOWED: usize = 20;
/// The rules may refuse a draw, as when a close range comes out beyond the long one.
const MOST_REFUSALS: usize = 200;

/// An answer found twice, with different dice. The product of two independent readings has the
/// dice's noise taken out, where a square would have it in.
pub type Reading = [f64; 2];

/// Which sets of inputs to try, so that each one's influence can be told apart.
pub struct SensitivityDesign<'a> {
    /// How many values each input has.
    pub levels: &'a [usize],
    pub draws: usize,
    pub seed: u64,
}

/// How much of an answer's spread one input accounts for.
#[derive(Clone, Debug)]
pub struct Influence {
    /// The share of the answer's variance that knowing every other input would still leave.
    pub index: Estimate,
    /// The change in the answer from the input's first value to its last, on a straight line.
    pub swing: Estimate,
    pub draws: usize,
}

/// The draws that were made, and each input's influence, for one answer.
pub type SensitivityResult = (Vec<f64>, Vec<Influence>);

/// One set of inputs, and how the answer moves when each is drawn again.
struct Draw {
    values: Vec<usize>,
    seed: u64,
    rough: Vec<Reading>,
    careful: Vec<Reading>,
    /// For each input that was redrawn: how far along its values it moved, and the answers.
    moves: Vec<Option<(f64, Vec<Reading>)>>,
}

impl SensitivityDesign<'_> {
    /// Every input is redrawn in these first draws.
    fn screening(&self) -> usize {
        (self.draws / 8).max(16).min(self.draws)
    }

    /// About how many times `answer` is called.
    pub fn calls(&self) -> usize {
        let (all, followed) = (self.levels.len(), self.levels.len().min(MOST_FOLLOWED));
        self.screening() * (all - followed) + self.draws * (followed + 2)
    }
}

/// `answer` is given each input's value, a seed and whether to take more care. It returns `None`
/// for values that are refused, as does this if nearly all are.
pub fn influences(
    survey: &SensitivityDesign,
    answer: &(impl Fn(&[usize], u64, bool) -> Option<Vec<Reading>> + Sync),
) -> Option<Vec<SensitivityResult>> {
    let SensitivityDesign { levels, seed, .. } = *survey;
    let draw = |number: usize| {
        let mut random = SeededRandom::new(seed, number as u64);
        let seed = random.seed();
        (0..MOST_REFUSALS).find_map(|_| {
            let values: Vec<usize> = levels.iter().map(|&count| random.below(count)).collect();
            let (rough, careful) = (answer(&values, seed, false)?, answer(&values, seed, true)?);
            Some(Draw { values, seed, rough, careful, moves: Vec::new() })
        })
    };
    let redraw = |draws: &mut [Draw], followed: &[bool]| {
        draws.par_iter_mut().with_max_len(1).for_each(|draw| {
            let moved = |input: usize| {
                let count = Some(levels[input]).filter(|&count| count > 1 && followed[input])?;
                // Drawing the same value again would teach nothing; `square` allows for this.
                let step = 1 + SeededRandom::new(draw.seed, input as u64).below(count - 1);
                let mut values = draw.values.clone();
                values[input] = (values[input] + step) % count;
                let along = (values[input] as f64 - draw.values[input] as f64) / (count - 1) as f64;
                Some((along, answer(&values, draw.seed, false)?))
            };
            draw.moves = (0..levels.len()).into_par_iter().map(moved).collect();
        });
    };
    let mut draws: Vec<Draw> =
        (0..survey.draws).into_par_iter().map(draw).collect::<Option<_>>()?;
    let answers = 0..draws.first()?.rough.len();
    let (first, rest) = draws.split_at_mut(survey.screening());
    redraw(first, &vec![true; levels.len()]);
    let mut followed = vec![false; levels.len()];
    for which in answers.clone() {
        let promise = |input: usize| {
            let squares = first.iter().filter_map(|draw| draw.square(which, input, levels[input]));
            mean(squares.map(f64::abs))
        };
        let mut ranked: Vec<(f64, usize)> = (0..levels.len()).map(|i| (promise(i), i)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.iter().take(MOST_FOLLOWED).for_each(|&(_, input)| followed[input] = true);
    }
    redraw(rest, &followed);
    Some(answers.map(|which| weigh(survey, &draws, which)).collect())
}

impl Draw {
    fn change(&self, which: usize, input: usize) -> Option<(f64, Reading)> {
        let (along, moved) = self.moves[input].as_ref()?;
        Some((*along, [0, 1].map(|half| moved[which][half] - self.rough[which][half])))
    }

    fn square(&self, which: usize, input: usize, levels: usize) -> Option<f64> {
        let (_, [a, b]) = self.change(which, input)?;
        Some(a * b / 2.0 * (1.0 - 1.0 / levels as f64))
    }
}

fn weigh(survey: &SensitivityDesign, draws: &[Draw], which: usize) -> SensitivityResult {
    let figures = |picked: &[usize]| -> Vec<[f64; 2]> {
        let picked = || picked.iter().map(|&number| &draws[number]);
        let centre = [0, 1].map(|half| mean(picked().map(|draw| draw.careful[which][half])));
        let product = |[a, b]: Reading| (a - centre[0]) * (b - centre[1]);
        let variance = mean(picked().map(|draw| product(draw.careful[which])));
        let input = |(input, &levels): (usize, &usize)| {
            let square = mean(picked().filter_map(|draw| draw.square(which, input, levels)));
            let changes = || picked().filter_map(|draw| draw.change(which, input));
            let slope = mean(changes().map(|(along, [a, b])| along * (a + b) / 2.0))
                / mean(changes().map(|(along, _)| along * along)).max(1e-12);
            [(square / variance.max(1e-18)).clamp(0.0, 1.0), slope]
        };
        survey.levels.iter().enumerate().map(input).collect()
    };
    let (mut random, first) = (SeededRandom::new(survey.seed, u64::MAX), survey.screening());
    let mut resample = || {
        let rest = random.resample(draws.len() - first).into_iter().map(|number| first + number);
        rest.chain(random.resample(first)).collect::<Vec<_>>()
    };
    let again: Vec<_> = (0..RESAMPLES).map(|_| figures(&resample())).collect();
    let influence = |(input, own): (usize, [f64; 2])| {
        let [index, swing] = [0, 1].map(|part| {
            Estimate::resampled(
                own[part],
                &again.iter().map(|a| a[input][part]).collect::<Vec<_>>(),
            )
        });
        let count = draws.iter().filter(|draw| draw.moves[input].is_some()).count();
        // Resampling alone gives too narrow an interval, so each side is made as wide as the other.
        // Nor can it show a rare large move, so the top allows for one more draw with one.
        let mirrored = 2.0 * index.value - index.low;
        let high = (index.high.max(mirrored) + 1.0 / count.max(1) as f64).min(1.0);
        let low = index.low.min(2.0 * index.value - index.high).max(index.low / 2.0);
        Influence { index: Estimate::new(index.value, low, high), swing, draws: count }
    };
    let all: Vec<usize> = (0..draws.len()).collect();
    let values = draws.iter().map(|draw| mean(draw.careful[which])).collect();
    (values, figures(&all).into_iter().enumerate().map(influence).collect())
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    /// Ishigami and Homma's function with a = 7 and b = 0.1, whose total indices are known.
    const TOTALS: [f64; 3] = [0.5576, 0.4424, 0.2437];

    fn ishigami(draws: usize, seed: u64, noise: f64) -> Vec<Influence> {
        let answer = |values: &[usize], seed: u64, _| {
            let x: Vec<f64> = values.iter().map(|&v| ((v as f64 + 0.5) / 5e3 - 1.0) * PI).collect();
            let y = x[0].sin() * (1.0 + 0.1 * x[2].powi(4)) + 7.0 * x[1].sin().powi(2);
            let mut random = SeededRandom::new(seed, values.iter().sum::<usize>() as u64);
            Some(vec![[0, 1].map(|_| y + noise * (random.below(2) as f64 * 2.0 - 1.0))])
        };
        influences(&SensitivityDesign { levels: &[10_000; 3], draws, seed }, &answer)
            .unwrap()
            .remove(0)
            .1
    }

    #[test]
    fn indices_match_the_ishigami_function_even_through_noise() {
        for noise in [0.0, 2.0] {
            let found: Vec<f64> =
                ishigami(16_000, 1, noise).iter().map(|i| i.index.value).collect();
            println!("noise {noise}: {found:.3?}");
            assert!(found.iter().zip(TOTALS).all(|(found, truth)| (found - truth).abs() < 0.03));
        }
    }

    #[test]
    fn intervals_hold_the_true_indices() {
        let holds = |(found, truth): (Influence, f64)| {
            (found.index.low..=found.index.high).contains(&truth)
        };
        let tries = (0..100).flat_map(|seed| ishigami(256, seed, 0.0).into_iter().zip(TOTALS));
        let held = tries.map(holds).filter(|&held| held).count();
        println!("{held} of 300");
        assert!((273..=297).contains(&held), "{held}");
    }

    /// In 2a + b with two switches, a has 4/5 of the variance; the other 38 inputs do nothing.
    #[test]
    fn switches_are_weighed_fairly_and_idle_inputs_get_nothing() {
        let answer = |on: &[usize], _, _| Some(vec![[(2 * on[30] + on[39]) as f64; 2]]);
        let survey = SensitivityDesign { levels: &[2; 40], draws: 2_000, seed: 1 };
        let found = influences(&survey, &answer).unwrap().remove(0).1;
        assert!((found[30].index.value - 0.8).abs() < 0.04 && found[30].swing.value == 2.0);
        assert!((found[39].index.value - 0.2).abs() < 0.01 && found[39].draws == 2_000);
        assert!(found[..30].iter().all(|idle| idle.index.value == 0.0));
    }
}
