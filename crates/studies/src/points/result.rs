//! What a `points` study has found.

use engine::stats::Estimate;
use wargame::doctrine::Plan as Doctrine;

use super::audit::Audit;
use super::keys::Terms;
use super::prices::FairPrice;
use super::validation::Validation;
use crate::pricing::{List, PointsValues, Surcharge};

/// The prices found in one cell.
pub struct PointsResult {
    pub terms: Terms,
    pub points_values: PointsValues,
    pub fair_prices: Vec<FairPrice>,
    /// Those that it proposes, each with its rate as it was fitted.
    pub surcharges: Vec<(Surcharge, Estimate)>,
    /// Runs of types, from the cheapest up, among whose prices the battles cannot choose.
    pub alike: Vec<Vec<usize>>,
    pub audit: Option<Audit>,
    /// Unless it has only looked for what has moved.
    pub checks: Option<Checks>,
    /// All that its rules add to the rule set's own, as a file.
    pub house_rules: Option<String>,
}

/// How well the prices held up.
pub struct Checks {
    /// The odds of winning go as the ratio of points to this power.
    pub steepness: Estimate,
    /// The score of the best list of each search that the fit learnt from.
    pub rounds: Vec<Estimate>,
    /// The best list that a fresh search found, its score in new battles, and their number.
    pub best: (List, Estimate, u64),
    pub validation: Validation,
    /// For each family's first type and each doctrine: its worth under that doctrine, over its
    /// worth under them all, with the anchor's taken as fixed.
    pub doctrines: Vec<(usize, Doctrine, Estimate)>,
}
