//! How an experiment's odds are to be found.

use engine::input::{Fault, Parsed, Settings, words};

const DEFAULT_SEED: u64 = 1757;
const MOST_TRIALS: u64 = 1_000_000_000_000;

words! {
    /// Whether odds are solved or sampled. `auto` solves what is small enough.
    Method, "method" { Auto = "auto", Exact = "exact", Sample = "sample" }
}

/// How long to sample each cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    Trials(u64),
    /// Until the score and every share are known to within this.
    Precision(f64),
}

/// The seed, the method and how long to go on.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    pub seed: u64,
    pub effort: Effort,
    pub method: Method,
}

impl Sampling {
    pub const KEYS: [&str; 4] = ["seed", "trials", "precision", "method"];

    pub fn read(settings: &Settings, usual_trials: u64) -> Parsed<Self> {
        let effort = match (settings.get("trials"), settings.get("precision")) {
            (Some(_), Some(precision)) => {
                let fault =
                    Fault::new("`trials` and `precision` are both given").help("keep one of them");
                return Err(fault.at(&precision.key_place));
            }
            (_, Some(_)) => Effort::Precision(settings.number("precision", 0.0, 0.00001..=0.25)?),
            _ => Effort::Trials(settings.whole("trials", usual_trials, 1..=MOST_TRIALS)?),
        };
        Ok(Self {
            seed: settings.whole("seed", DEFAULT_SEED, 0..=u64::MAX)?,
            method: settings.word("method")?.unwrap_or(Method::Auto),
            effort,
        })
    }
}

impl Effort {
    /// The trials that a cell will need at most, near enough: an even fight is the slowest to
    /// settle.
    pub fn expected_trials(self) -> u64 {
        match self {
            Self::Trials(trials) => trials,
            Self::Precision(half_width) => (0.98 / half_width).powi(2) as u64 * 3 / 2,
        }
    }
}
