//! What a run found.

use std::sync::Arc;

use crate::army::Side;
use crate::engine::{Odds, Outcome};
use crate::experiment::{Measure, Plan};
use crate::field::Deed;
use crate::input::{Fault, Word};
use crate::mechanics::{LOSS_SCALE, Throws};
use crate::stats::Estimate;

/// What an [`Experiment`](crate::Experiment) found, cell by cell.
pub struct Results {
    pub(crate) plan: Arc<Plan>,
    pub(crate) seed: u64,
    /// Empty under a study, which has an `inquiry` in its place.
    pub(crate) answers: Vec<Answer>,
    pub(crate) inquiry: Option<super::Inquiry>,
    /// Spent playing, and nothing else.
    pub(crate) seconds: f64,
    /// What only playing could show.
    pub(crate) warnings: Vec<Fault>,
}

/// One cell's.
pub(crate) enum Answer {
    Fight(Box<Fought>),
    Roll(Throws),
}

pub(crate) struct Fought {
    pub odds: Odds,
    /// Trials count once each, though swapping sides plays them twice.
    pub playings: u8,
    pub unit_turns: u64,
    /// The states that the solver went through; 0 if it was sampled.
    pub states: usize,
    /// In a battle: each unit's side, name, type and command.
    pub units: Vec<(Side, [String; 3])>,
}

impl Fought {
    pub fn estimate(&self, measure: Measure) -> Estimate {
        let lost = |side: Side| self.odds.measures()[side as usize].over(LOSS_SCALE as f64);
        match measure {
            Measure::RedScore => self.odds.red_score(),
            Measure::RedLost => lost(Side::Red),
            Measure::BlueLost => lost(Side::Blue),
            Measure::Turns => self.odds.turns(),
            share => self.odds.of(Outcome::ALL[share as usize]),
        }
    }

    /// In a battle: each unit, with its mean of each [`Deed`].
    pub fn deeds(&self) -> impl Iterator<Item = (&(Side, [String; 3]), &[Estimate])> {
        self.units.iter().zip(self.odds.measures()[Side::ALL.len()..].chunks(Deed::ALL.len()))
    }

    pub fn method(&self) -> &'static str {
        if self.odds.trials().is_some() { "sample" } else { "exact" }
    }

    pub fn trials(&self) -> u64 {
        self.odds.trials().unwrap_or(0)
    }
}

impl Results {
    /// Each cell's odds, in the order of the `cell` column. A `roll` or a study has none.
    pub fn odds(&self) -> impl Iterator<Item = &Odds> {
        self.fights().map(|fight| &fight.odds)
    }

    /// Each swept path and its value in a cell.
    pub fn swept(&self, cell: usize) -> Vec<(String, String)> {
        let pairs = self
            .plan
            .sweep
            .points(cell)
            .flat_map(|(axis, point)| axis.columns.iter().zip(&point.values));
        pairs.map(|(path, value)| (path.clone(), value.to_string())).collect()
    }

    /// The units in play, summed over all turns of all sampled trials: a count of the work done.
    pub fn unit_turns(&self) -> u64 {
        let swept: u64 = self.fights().map(|fight| fight.unit_turns).sum();
        self.inquiry.as_ref().map_or(swept, |inquiry| inquiry.unit_turns)
    }

    pub(crate) fn fights(&self) -> impl Iterator<Item = &Fought> {
        self.answers.iter().filter_map(|answer| match answer {
            Answer::Fight(fight) => Some(&**fight),
            Answer::Roll(_) => None,
        })
    }

    pub(crate) fn rolls(&self) -> impl Iterator<Item = &Throws> {
        self.answers.iter().filter_map(|answer| match answer {
            Answer::Roll(throws) => Some(throws),
            Answer::Fight(_) => None,
        })
    }

    pub(crate) fn trials(&self) -> u64 {
        let swept: u64 = self.fights().map(Fought::trials).sum();
        self.inquiry.as_ref().map_or(swept, |inquiry| inquiry.trials)
    }
}
