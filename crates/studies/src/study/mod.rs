//! What a study is, and the parts that studies share. Each kind has a folder of its own.

mod parameter;
pub mod reader;
mod repeats;
pub mod report;
pub mod table;

use engine::input::{Error, Parsed};
pub use parameter::Parameter;
pub use repeats::{over_draws, repeat};
pub use report::{CellResults, Report};

use crate::experiment::{Plan, Setup};
use crate::play::Player;

/// A question that is put to each cell of an experiment.
pub trait Study: Send + Sync {
    /// The fights that the user has spelt out in a cell, to be checked before any is played.
    fn setups(&self, plan: &Plan, cell: usize) -> Parsed<Vec<Setup>>;

    fn workload(&self, plan: &Plan) -> Result<Workload, Error>;

    /// The files that it may write, which are checked before it plays.
    fn outputs(&self) -> Outputs;

    /// Answers the question in these cells.
    fn play<'a>(&'a self, plan: &'a Plan, cells: &[usize], player: &Player) -> StudyOutcome<'a>;

    /// The fights that it takes from other files.
    fn others(&self) -> Vec<&Setup> {
        Vec::new()
    }

    fn trials(&self) -> Trials {
        Trials::EachFight
    }

    /// Whether it can do without a winner.
    fn takes_rolls(&self) -> bool {
        false
    }

    /// How long a cell takes on this machine, if its `setups` would be no guide.
    fn seconds(&self, _plan: &Plan) -> Result<Option<f64>, Error> {
        Ok(None)
    }
}

/// What a study found, or why it could not be played.
pub type StudyOutcome<'a> = Result<Box<dyn Report + 'a>, Error>;

/// What `trials` counts in a study.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trials {
    /// As in a sweep. Under `precision` the study is played again with more until it has enough.
    EachFight,
    /// Thousands of fights are compared, so all have the same few: by default, these.
    EachOfThousands { engagement: u64, battle: u64 },
    /// Battles between armies that the study draws: by default, this many in all.
    InAll(u64),
}

/// About how much a study plays in a cell.
pub struct Workload {
    /// Or the trials, where those are counted [`Trials::InAll`].
    pub fights: usize,
    /// The share of `trials` that each fight has.
    pub share: f64,
}

impl Workload {
    pub fn of(fights: usize) -> Self {
        Self { fights, share: 1.0 }
    }
}

/// The names of a study's files, besides `results` and the report.
pub struct Outputs {
    /// Each is written as CSV and as Parquet.
    pub tables: &'static [&'static str],
    /// Under a sweep each cell has its own, with its number before the ending.
    pub files: &'static [&'static str],
    /// A name that ends in a hyphen is the start of several.
    pub charts: &'static [&'static str],
}
