//! Climbs towards better weights. Each probe nudges every weight up or down at random, and plays
//! that and its opposite on the same dice; a round of probes then shows which way each should go.

use engine::input::Error;
use engine::stats::SeededRandom;

use super::keys::Span;
use crate::study::repeat;

/// The size of a nudge, as a share of each weight's range.
const NUDGE: f64 = 0.13;
/// The same for the first round's step, where the evidence is one standard error. It halves by the
/// last.
const STEP: f64 = 0.03;
/// The answer is the mean over this share of the rounds, at the end, which evens out their luck.
const AVERAGED: f64 = 1.0 / 3.0;

/// How long a search goes on.
#[derive(Clone, Copy)]
pub struct Effort {
    pub rounds: usize,
    /// In each round.
    pub probes: usize,
}

/// `gain` is given the weights so far and two nudged sets, and says by how much the first of those
/// did better than the second.
pub fn climb(
    (spans, start): (&[Span], &[f64]),
    Effort { rounds, probes }: Effort,
    random: &mut SeededRandom,
    gain: impl Fn(&[f64], [&[f64]; 2], &mut SeededRandom) -> Result<f64, Error> + Sync,
) -> Result<Vec<f64>, Error> {
    let moved = |from: &[f64], by: &dyn Fn(usize) -> f64| -> Vec<f64> {
        let each = from.iter().zip(spans).enumerate();
        each.map(|(at, (weight, Span { least, most, .. }))| {
            (weight + by(at) * (most - least)).clamp(*least, *most)
        })
        .collect()
    };
    let (mut weights, mut sums) = (start.to_vec(), vec![0.0; spans.len()]);
    let averaged = (rounds as f64 * AVERAGED).ceil();
    for round in 0..rounds {
        let found = repeat(random, probes, |_, random| {
            let signs: Vec<f64> = spans.iter().map(|_| [-1.0, 1.0][random.below(2)]).collect();
            let [up, down] = [NUDGE, -NUDGE].map(|nudge| moved(&weights, &|at| nudge * signs[at]));
            Ok((gain(&weights, [&up, &down], random)?, signs))
        })?;
        let error = found.iter().map(|(gain, _)| gain * gain).sum::<f64>().sqrt().max(1e-9);
        let step = STEP * (1.0 - 0.5 * round as f64 / rounds as f64);
        let evidence =
            |at: usize| found.iter().map(|(gain, signs)| gain * signs[at]).sum::<f64>() / error;
        weights = moved(&weights, &|at| step * evidence(at));
        if (rounds - round) as f64 <= averaged {
            sums.iter_mut().zip(&weights).for_each(|(sum, weight)| *sum += weight);
        }
    }
    Ok(sums.iter().map(|sum| (1e3 * sum / averaged).round() / 1e3).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_top_of_a_noisy_hill_or_the_nearest_end_of_the_range() {
        let spans = [(); 3].map(|()| Span { present: 0.0, least: -1.0, most: 1.0 });
        let height = |at: &[f64]| {
            -at.iter().zip([0.6, -0.3, 5.0]).map(|(x, top)| (x - top).abs()).sum::<f64>()
        };
        let gain = |_: &[f64], [up, down]: [&[f64]; 2], random: &mut SeededRandom| {
            Ok(height(up) - height(down) + random.below(5) as f64 - 2.0)
        };
        let effort = Effort { rounds: 60, probes: 50 };
        let found = climb((&spans, &[0.0; 3]), effort, &mut SeededRandom::new(1, 0), gain).unwrap();
        for (found, top) in found.iter().zip([0.6, -0.3, 1.0]) {
            assert!((found - top).abs() < 0.08, "{found} for {top}");
        }
    }
}
