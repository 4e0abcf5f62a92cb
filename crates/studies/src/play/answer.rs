//! What one cell of a sweep came to.

use engine::input::Word;
use engine::stats::Estimate;
use engine::{Odds, Outcome};
use wargame::army::Side;
use wargame::field::UnitStat;
use wargame::mechanics::{LOSS_SCALE, Throws};

use crate::experiment::Measure;

/// What was found in one cell.
pub enum Answer {
    Fight(Box<FightResult>),
    Roll(Throws),
}

/// What a fight came to, sampled or solved.
pub struct FightResult {
    pub odds: Odds,
    /// Trials count once each, though swapping sides plays them twice.
    pub playings: u8,
    pub unit_turns: u64,
    /// The states that the solver went through; 0 if it was sampled.
    pub states: usize,
    /// In a battle: each unit's side, name, type and command.
    pub units: Vec<(Side, [String; 3])>,
}

impl FightResult {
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

    /// In a battle: each unit, with its mean of each [`UnitStat`].
    pub fn unit_stats(&self) -> impl Iterator<Item = (&(Side, [String; 3]), &[Estimate])> {
        self.units.iter().zip(self.odds.measures()[Side::ALL.len()..].chunks(UnitStat::ALL.len()))
    }

    pub fn method(&self) -> &'static str {
        if self.odds.trials().is_some() { "sample" } else { "exact" }
    }

    pub fn trials(&self) -> u64 {
        self.odds.trials().unwrap_or(0)
    }
}

impl Answer {
    pub fn fight(&self) -> Option<&FightResult> {
        if let Self::Fight(fight) = self { Some(fight) } else { None }
    }

    pub fn roll(&self) -> Option<&Throws> {
        if let Self::Roll(throws) = self { Some(throws) } else { None }
    }
}
