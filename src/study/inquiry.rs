//! Puts a study's question to every cell.

use rayon::prelude::*;

use super::player::{Player, Work};
use super::sweep::{FIRST_LOOK, Watch};
use super::{Journal, balance, effects, forecast, matrix, points, robustness, tune};
use crate::experiment::{Effort, Plan, Sampling, Study};
use crate::input::{Error, Fault, plural};

/// Scores are kept trial by trial, so memory grows with their number.
const MOST_TRIALS: u64 = FIRST_LOOK << 14;

/// What a study found, for each cell.
pub(crate) enum Found {
    /// Of an `effects` study, or of remedies.
    Effects(Vec<effects::Measured>),
    Balance(Vec<balance::Balanced>),
    Matrix(Vec<matrix::Solved>),
    Robustness(Vec<robustness::Shaken>),
    Tune(Vec<tune::Tuned>),
    Points(Vec<points::Priced>),
}

pub(crate) struct Inquiry {
    pub found: Found,
    /// Over all the fights that were sampled.
    pub trials: u64,
    pub unit_turns: u64,
    /// The fights that were solved.
    pub solved: u64,
    /// The most trials that one fight was given.
    pub each: u64,
}

pub(super) fn inquire(
    plan: &Plan,
    study: &Study,
    cells: &[usize],
    Sampling { seed, effort, method }: Sampling,
    journal: &Journal,
    watch: Watch,
) -> Result<(Inquiry, Vec<Fault>), Error> {
    if effort.expected_trials() > MOST_TRIALS {
        let message =
            format!("a study can give each fight {} at most", plural(MOST_TRIALS, "trial"));
        return Err(Fault::new(message).help("ask for fewer `trials`, or less `precision`").into());
    }
    let work = Work::new(journal, watch);
    let mut player = Player {
        seed,
        method,
        trials: effort.expected_trials(),
        budget: forecast::budget(plan)?,
        work: &work,
    };
    let found = match effort {
        Effort::Precision(wanted) if seeks_precision(study, effort) => {
            player.trials = FIRST_LOOK;
            loop {
                let found = ask(plan, study, cells, &player)?;
                let shortfall = (found.precision() / wanted).powi(2);
                if shortfall <= 1.0 || player.trials == MOST_TRIALS {
                    break found;
                }
                let factor = (shortfall.min(1e6).ceil() as u64).next_power_of_two();
                player.trials = MOST_TRIALS.min(player.trials * factor);
            }
        }
        _ => ask(plan, study, cells, &player)?,
    };
    let (each, mut doubts) = (player.trials, found.doubts(study));
    if matches!(study, Study::Points(_)) && each < points::FEWEST {
        let message = format!(
            "prices cannot be fitted to so few trials, so {} were played",
            plural(points::FEWEST, "trial")
        );
        doubts.push(
            Fault::new(message)
                .help("here `trials` is for the whole fit; leave it out for sound prices"),
        );
    }
    let [trials, unit_turns, solved] =
        [work.trials, work.unit_turns, work.solved].map(|n| n.into_inner());
    Ok((Inquiry { found, trials, unit_turns, solved, each }, doubts))
}

/// Whether it is asked again with more trials until it is precise enough.
pub(super) fn seeks_precision(study: &Study, effort: Effort) -> bool {
    // These compare thousands of fights, which must all have the same trials.
    let is_fixed = matches!(study, Study::Robustness(_) | Study::Tune(_) | Study::Points(_));
    matches!(effort, Effort::Precision(_)) && !is_fixed
}

fn ask(plan: &Plan, study: &Study, cells: &[usize], player: &Player) -> Result<Found, Error> {
    fn each<T: Send>(
        cells: &[usize],
        ask: impl Fn(usize) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        // Gathered first, so that the same fault is reported whichever thread meets one.
        let found: Vec<_> = cells.par_iter().copied().map(&ask).collect();
        found.into_iter().collect()
    }
    Ok(match study {
        Study::Effects(study) => Found::Effects(effects::marked(each(cells, |cell| {
            let fights = plan.fights(&study.fights, cell);
            effects::measure(&fights, study.tweaks(&fights)?, Some(study), player)
        })?)),
        Study::Remedies(study) => Found::Effects(effects::marked(each(cells, |cell| {
            balance::rank(study, plan.setup(cell), player)
        })?)),
        Study::Balance(study) => {
            Found::Balance(each(cells, |cell| balance::seek(study, &plan.setup(cell), player))?)
        }
        Study::Matrix(study) => {
            Found::Matrix(each(cells, |cell| matrix::solve(study, &plan.setup(cell), player))?)
        }
        Study::Robustness(study) => {
            Found::Robustness(each(cells, |cell| robustness::shake(study, plan, cell, player))?)
        }
        Study::Points(study) => {
            Found::Points(each(cells, |cell| points::price(study, plan, cell, player))?)
        }
        Study::Tune(study) => {
            Found::Tune(each(cells, |cell| tune::tune(study, plan, cell, player))?)
        }
    })
}

impl Found {
    /// The widest half-interval among the scores or effects that it is asked for.
    fn precision(&self) -> f64 {
        let estimates: Vec<_> = match self {
            Self::Effects(cells) => {
                cells.iter().flat_map(|cell| &cell.effects).map(|own| own.effect).collect()
            }
            Self::Balance(cells) => {
                cells.iter().flat_map(|cell| &cell.curve).map(|p| p.1).collect()
            }
            Self::Matrix(cells) => cells.iter().flat_map(|cell| cell.scores.concat()).collect(),
            Self::Robustness(_) | Self::Tune(_) | Self::Points(_) => Vec::new(),
        };
        estimates.iter().map(|estimate| estimate.half_width()).fold(0.0, f64::max)
    }

    fn doubts(&self, study: &Study) -> Vec<Fault> {
        let idle = match (self, study) {
            (Self::Effects(cells), Study::Effects(study)) => {
                study.currency.as_ref().filter(|_| cells.iter().all(|cell| cell.priced.is_none()))
            }
            (Self::Balance(cells), Study::Balance(study)) => {
                Some(&study.vary).filter(|_| cells.iter().all(balance::Balanced::is_flat))
            }
            _ => None,
        };
        let doubt = |path: &crate::input::Item| {
            path.fault(format!("`{path}` changes nothing: every value gave the same score"))
                .help("check that the rule can come up")
        };
        idle.map(doubt).into_iter().collect()
    }
}
