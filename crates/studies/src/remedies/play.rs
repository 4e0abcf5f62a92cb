//! Ranks the remedies.

use engine::input::Error;
use engine::stats::Estimate;

use super::keys::Remedies;
use crate::effects::{EffectsResult, Tweak, measure};
use crate::experiment::Setup;
use crate::play::Player;

/// The remedies' effects, the nearest to the target first.
pub fn rank(study: &Remedies, setup: Setup, player: &Player) -> Result<EffectsResult, Error> {
    let tweaks = study.changes.iter().cloned().map(Tweak::Listed).collect();
    let mut measured = measure(&[setup], tweaks, None, player)?;
    let miss = |score: Estimate| (score.value - study.target).abs();
    measured.effects.sort_by(|a, b| miss(a.score).total_cmp(&miss(b.score)));
    Ok(measured)
}
