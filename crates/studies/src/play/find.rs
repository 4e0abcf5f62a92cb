//! Picks a trial that is worth watching.

use engine::Outcome;
use engine::input::words;
use rayon::prelude::*;
use wargame::mechanics::{AnyFight, TrialRow};

/// A typical trial is chosen from this many; a rare outcome is sought among up to the second.
const SAMPLE: u64 = 1_000;
const LONGEST_SEARCH: u64 = 200_000;

words! {
    /// The kind of trial to look for.
    WantedTrial, "outcome" {
        RedWin = "red_win",
        BlueWin = "blue_win",
        Draw = "draw",
        Timeout = "timeout",
        Typical = "typical",
    }
}

/// Of the trials with the outcome sought (for `typical`, the commonest), the one nearest to their
/// mean in length and losses. Else, the number of trials searched.
pub fn find_trial(
    any_fight: &dyn AnyFight,
    seed: u64,
    trials: u64,
    sought: WantedTrial,
) -> Result<TrialRow, u64> {
    let limit = trials.min(LONGEST_SEARCH);
    for start in (0..limit).step_by(SAMPLE as usize) {
        let end = limit.min(start + SAMPLE);
        let random: Vec<u64> = (start..end).step_by(50).collect();
        let mut rows: Vec<TrialRow> = random
            .into_par_iter()
            .flat_map_iter(|lot| any_fight.rows(seed, lot..end.min(lot + 50)))
            .collect();
        let commonest = || {
            Outcome::ALL
                .into_iter()
                .max_by_key(|&outcome| rows.iter().filter(|row| row.outcome == outcome).count())
        };
        let outcome = Outcome::ALL.get(sought as usize).copied().or_else(commonest);
        rows.retain(|row| Some(row.outcome) == outcome);
        if let Some(row) = most_ordinary(&rows) {
            return Ok(row);
        }
    }
    Err(limit)
}

fn most_ordinary(rows: &[TrialRow]) -> Option<TrialRow> {
    let features =
        |row: &TrialRow| [f64::from(row.turns), row.strengths[0].lost(), row.strengths[1].lost()];
    let mean = |of: &dyn Fn(&TrialRow) -> f64| rows.iter().map(of).sum::<f64>() / rows.len() as f64;
    let centre = [0, 1, 2].map(|index| mean(&|row| features(row)[index]));
    let spread = [0, 1, 2]
        .map(|index| mean(&|row| (features(row)[index] - centre[index]).powi(2)).max(1e-12));
    let oddness = |row: &TrialRow| {
        (0..3)
            .map(|index| (features(row)[index] - centre[index]).powi(2) / spread[index])
            .sum::<f64>()
    };
    rows.iter().copied().min_by(|a, b| oddness(a).total_cmp(&oddness(b)))
}
