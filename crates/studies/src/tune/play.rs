//! Finds rulebook values that meet several targets at once.

use engine::input::{Error, Fault, Item, words};
use engine::stats::{Estimate, SeededRandom};
use rayon::prelude::*;

use super::keys::{Target, TargetMeasure, Tune};
use super::search::Search;
use super::space::Space;
use crate::experiment::{Change, Plan, Setup};
use crate::play::{Answer, Player};
use crate::study::Parameter;

/// The check on fresh dice has this many times the trials of the search.
const CHECK: u64 = 4;

words! {
    /// Whether a target was met.
    Verdict, "verdict" {
        Met = "met",
        /// Its interval lies across an end of the range.
        Borderline = "borderline",
        Missed = "missed",
    }
}

/// The values chosen in one cell, and how each target fared.
pub struct TuneResult {
    /// Each parameter, and the value chosen for it.
    pub values: Vec<(Parameter, Item)>,
    pub checks: Vec<TargetCheck>,
    /// Sets of targets that no values met together, though any fewer were.
    pub conflicts: Vec<Vec<usize>>,
    /// Whether every combination of the values was open to the search.
    pub is_exhaustive: bool,
    pub house_rules: String,
}

/// One target, on dice that the search never saw.
pub struct TargetCheck {
    pub column: String,
    pub is_share: bool,
    pub before: Estimate,
    pub after: Estimate,
    /// None if it was solved.
    pub trials: u64,
    pub verdict: Verdict,
}

/// A target made ready to be measured.
struct Aim<'a> {
    target: &'a Target,
    setup: Setup,
    measure: TargetMeasure,
    player: Player<'a>,
}

impl Aim<'_> {
    fn read(&self, change: &Change, player: &Player) -> Result<(Estimate, u64), Error> {
        let sure = |value: f64| (Estimate::new(value, value, value), 0);
        Ok(match (player.answer(&self.setup.with(change))?, &self.measure) {
            (Answer::Fight(fought), TargetMeasure::Fight(measure)) => {
                (fought.estimate(*measure), fought.trials())
            }
            (Answer::Roll(throws), TargetMeasure::Chance(values)) => {
                let wanted = throws.chances.iter().filter(|(value, _)| values.contains(value));
                sure(wanted.map(|(_, chance)| chance).sum::<f64>() + 0.0)
            }
            (Answer::Roll(throws), _) => sure(throws.mean()),
            (Answer::Fight(_), _) => unreachable!("a fight's gauge is one of its columns"),
        })
    }

    /// How far `found` is below its range and above it; below zero where it is inside. The search
    /// keeps a little way in from the ends, so that other dice will not put it outside.
    fn overshoot(&self, found: Estimate) -> [f64; 2] {
        let (least, most) = self.target.wanted;
        let margin = found.half_width().min((most - least) / 4.0);
        let is_share = self.measure.is_share();
        let below = if is_share && least <= 0.0 { -1.0 } else { least + margin - found.value };
        let above = if is_share && most >= 1.0 { -1.0 } else { found.value - most + margin };
        let scale = if is_share { 1.0 } else { 2.0 * least.abs().max(most.abs()).max(1.0) };
        [below / scale, above / scale]
    }

    fn check(&self, tuned: &Change) -> Result<TargetCheck, Error> {
        let seed = SeededRandom::new(self.player.seed, 1).seed();
        let fresh = Player { seed, trials: self.player.trials * CHECK, ..self.player };
        let ((before, _), (after, trials)) =
            (self.read(&Change::default(), &fresh)?, self.read(tuned, &fresh)?);
        let (least, most) = (self.target.wanted.0 - 1e-9, self.target.wanted.1 + 1e-9);
        let verdict = match after {
            Estimate { low, high, .. } if least <= low && high <= most => Verdict::Met,
            Estimate { low, high, .. } if high < least || most < low => Verdict::Missed,
            _ => Verdict::Borderline,
        };
        let (column, is_share) = (self.target.column(&self.setup), self.measure.is_share());
        Ok(TargetCheck { column, is_share, before, after, trials, verdict })
    }
}

pub fn tune<'a>(
    study: &'a Tune,
    plan: &Plan,
    cell: usize,
    player: &Player<'a>,
) -> Result<TuneResult, Error> {
    let aim = |target: &'a Target| {
        let setup = target.setup(plan, cell);
        Ok(Aim {
            target,
            measure: target.measure(&setup)?,
            player: player.suited_to(&setup)?,
            setup,
        })
    };
    let aims = study.targets.iter().map(aim).collect::<Result<Vec<_>, Error>>()?;
    let parameters = study.parameters(plan, cell)?;
    let judge = |values: &[usize]| {
        let change = Parameter::all_at(&parameters, values);
        let overshoot = |aim: &Aim| Some(aim.overshoot(aim.read(&change, &aim.player).ok()?.0));
        aims.iter().map(overshoot).collect()
    };
    let mut search = Search::new(Space::of(&parameters), &judge, player.seed);
    let all: Vec<usize> = (0..aims.len()).collect();
    let (best, is_met) = search.best(&all).ok_or_else(|| {
        Fault::new("the rules refuse every set of values that was tried")
            .help("narrow the ranges under `vary`, so that they do not clash")
    })?;
    let change = Parameter::all_at(&parameters, &best);
    Ok(TuneResult {
        checks: aims.par_iter().map(|aim| aim.check(&change)).collect::<Result<_, _>>()?,
        conflicts: if is_met { Vec::new() } else { search.conflicts(&all) },
        is_exhaustive: search.is_exhaustive(),
        house_rules: plan.setup(cell).fitted_rules(&change, "tune")?,
        values: parameters
            .iter()
            .zip(best)
            .map(|(parameter, at)| (parameter.clone(), parameter.values[at].clone()))
            .collect(),
    })
}
