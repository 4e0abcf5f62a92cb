//! Red's options against blue's.

use engine::input::Error;
use engine::stats::{Estimate, Payoffs, RESAMPLES, SeededRandom, best_mix, best_reply_cycle, mean};
use rayon::prelude::*;
use wargame::army::Side;

use super::keys::Matrix;
use crate::experiment::Setup;
use crate::play::Player;

/// Runs of trials are resampled together in every pairing, which keeps their shared luck.
const BLOCKS: usize = 100;
/// With fewer trials, resampling them tells nothing.
const FEW: u64 = 30;
/// Scores this near are equal.
const TIED: f64 = 1e-7;

/// The score of each pair of options in one cell, and each side's best mix.
pub struct MatrixResult {
    /// By red's option, then blue's.
    pub scores: Vec<Vec<Estimate>>,
    /// For each pairing in that order; none if it was solved.
    pub trials: Vec<u64>,
    /// Red's score when both play their best mixes.
    pub value: Estimate,
    /// The share of those games that neither side wins.
    pub ties: f64,
    pub mixes: [Vec<Estimate>; 2],
    /// For each option that is never worth taking, the one that is better, or the several to mix.
    pub bettered: [Vec<Option<Vec<usize>>>; 2],
    /// Where both have the same options: threes in which each beats the next.
    pub rings: Vec<[usize; 3]>,
    /// Red's options, each with blue's best reply, to which red's next is the best reply.
    pub chase: Option<Vec<(usize, usize)>>,
}

/// The payoffs as found, and as other dice might have had them.
struct ResampledPayoffs {
    found: Payoffs,
    again: Vec<Payoffs>,
}

impl ResampledPayoffs {
    /// As blue sees them: his options down the side, and his scores.
    fn turned(&self) -> Self {
        let turn = |table: &Payoffs| -> Payoffs {
            (0..table[0].len())
                .map(|own| table.iter().map(|row| 1.0 - row[own]).collect())
                .collect()
        };
        Self { found: turn(&self.found), again: self.again.iter().map(turn).collect() }
    }

    fn surely(&self, holds: impl Fn(&Payoffs) -> bool) -> bool {
        holds(&self.found)
            && 40 * self.again.iter().filter(|t| !holds(t)).count() <= self.again.len()
    }

    /// The best mix, and then its score.
    fn best(&self) -> Result<Vec<Estimate>, Error> {
        let solve = |table| best_mix(table).map(|(mix, score)| [mix, vec![score]].concat());
        let found = solve(&self.found)
            .ok_or_else(|| Error::failure("find the best mix", "its equations have no solution"))?;
        let again: Vec<_> = self.again.par_iter().filter_map(solve).collect();
        let estimate = |(part, &value): (usize, &f64)| match again.as_slice() {
            [] => Estimate::new(value, value, value),
            _ => Estimate::resampled(value, &again.iter().map(|a| a[part]).collect::<Vec<_>>()),
        };
        Ok(found.iter().enumerate().map(estimate).collect())
    }

    /// What does at least as well as `own` against every reply, and better against some.
    fn better_than(&self, own: usize) -> Option<Vec<usize>> {
        let others: Vec<usize> = (0..self.found.len()).filter(|&other| other != own).collect();
        let lead =
            |table: &Payoffs, other: usize, reply: usize| table[other][reply] - table[own][reply];
        let replies = 0..self.found[0].len();
        let leads = |&other: &usize| replies.clone().map(|r| lead(&self.found, other, r)).collect();
        let blend = best_mix(&others.iter().map(leads).collect()).map(|(mix, _)| {
            others.iter().copied().zip(mix).filter(|(_, share)| *share > 0.0).collect::<Vec<_>>()
        });
        let is_better = |mix: &Vec<(usize, f64)>| {
            self.surely(|table| {
                let mixed = |r| {
                    mix.iter().map(|&(other, share)| share * lead(table, other, r)).sum::<f64>()
                };
                replies.clone().all(|r| mixed(r) > -TIED)
                    && replies.clone().any(|r| mixed(r) > TIED)
            })
        };
        let mix = others.iter().map(|&other| vec![(other, 1.0)]).chain(blend).find(is_better)?;
        Some(mix.into_iter().map(|(other, _)| other).collect())
    }

    /// One option beats another if it scores more as red against it than that does in its place.
    fn rings(&self) -> Vec<[usize; 3]> {
        let all = 0..self.found.len();
        let beats = |a: usize, b: usize| self.surely(|table| table[a][b] > table[b][a] + TIED);
        let beats: Vec<Vec<bool>> =
            all.clone().map(|a| all.clone().map(|b| beats(a, b)).collect()).collect();
        let later = |first: usize| first + 1..all.end;
        let threes =
            all.clone().flat_map(|a| later(a).flat_map(move |b| later(a).map(move |c| [a, b, c])));
        threes.filter(|&[a, b, c]| beats[a][b] && beats[b][c] && beats[c][a]).collect()
    }

    fn chase(&self) -> Option<Vec<(usize, usize)>> {
        best_reply_cycle(&self.found).filter(|round| {
            round.iter().zip(round.iter().cycle().skip(1)).all(|(&(own, reply), &(next, then))| {
                self.surely(|t| t[next][reply] > t[own][reply].max(t[next][then]) + TIED)
            })
        })
    }
}

pub fn solve(study: &Matrix, setup: &Setup, player: &Player) -> Result<MatrixResult, Error> {
    let (across, count) = (study.options[Side::Blue].len(), BLOCKS.min(player.trials as usize));
    let play = |pairing: Setup| {
        let score = player.score(&pairing)?;
        Ok::<_, Error>(((score.estimate(), score.trials(), score.blocks(count)), score.ties))
    };
    let played = study.pairings(setup).into_par_iter().with_max_len(1).map(play);
    let (played, ties): (Vec<_>, Vec<f64>) = played.collect::<Result<_, _>>()?;
    let table = |scores: Vec<f64>| scores.chunks(across).map(<[f64]>::to_vec).collect::<Payoffs>();
    let mut random = SeededRandom::new(player.seed, 0);
    let resample = |_| {
        let picked = random.resample(count);
        let mut again = |(_, trials, blocks): &(Estimate, u64, Vec<f64>)| match trials {
            1..FEW => random.below(101) as f64 / 100.0,
            _ => mean(picked.iter().map(|&block| blocks[block])),
        };
        table(played.iter().map(&mut again).collect())
    };
    let resamples = if played.iter().any(|(_, trials, _)| *trials > 0) { RESAMPLES } else { 0 };
    let red = ResampledPayoffs {
        found: table(played.iter().map(|(score, ..)| score.value).collect()),
        again: (0..resamples).map(resample).collect(),
    };
    let blue = red.turned();
    let (mut red_mix, mut blue_mix) = (red.best()?, blue.best()?);
    let names = study.options.each_ref().map(|all| all.iter().map(|o| &o.name).collect::<Vec<_>>());
    blue_mix.pop();
    // Trials that all agree still leave doubt.
    let (value, doubt) = (
        red_mix.swap_remove(names[0].len()),
        if resamples > 0 { 2.0 / player.trials as f64 } else { 0.0 },
    );
    let chance = |at: usize| red_mix[at / across].value * blue_mix[at % across].value;
    Ok(MatrixResult {
        ties: ties.iter().enumerate().map(|(at, ties)| chance(at) * ties).sum(),
        scores: played.chunks(across).map(|row| row.iter().map(|own| own.0).collect()).collect(),
        trials: played.iter().map(|own| own.1).collect(),
        value: Estimate::new(
            value.value,
            value.low.min(value.value - doubt).max(0.0),
            value.high.max(value.value + doubt).min(1.0),
        ),
        mixes: [red_mix, blue_mix],
        bettered: [&red, &blue]
            .map(|side| (0..side.found.len()).map(|own| side.better_than(own)).collect()),
        rings: if names[0] == names[1] { red.rings() } else { Vec::new() },
        chase: red.chase(),
    })
}
