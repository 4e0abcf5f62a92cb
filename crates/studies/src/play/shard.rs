//! One machine's part of a run. It only fills a journal, which a merge then plays from.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use engine::input::{Fault, Parsed};
use serde::{Deserialize, Serialize};

use crate::experiment::{Effort, Kind, Method, Plan, Sampling};

const MOST: u32 = 100_000;
/// With fewer cells than this for each shard, whole cells would load the shards unevenly.
const CELLS_EACH: usize = 8;

/// The `number`th `of` so many, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: u32,
    pub of: u32,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').map(|(a, b)| (a.trim().parse(), b.trim().parse()));
        match numbers {
            Some((Ok(number), Ok(of @ 1..=MOST))) if (1..=of).contains(&number) => {
                Ok(Self { number, of })
            }
            Some((Ok(_), Ok(of @ 1..=MOST))) => Err(format!("they run from 1/{of} to {of}/{of}")),
            Some((Ok(_), Ok(_))) => Err("there can be from 1 to 100,000 shards".into()),
            _ => Err("write which of how many, such as 3/8".into()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl Shard {
    /// Refuses what cannot be cut up.
    pub fn check(plan: &Plan, seeks_precision: bool) -> Parsed<()> {
        let (cause, help) = match &plan.question {
            None if plan.kind == Kind::Roll => {
                ("a `roll` cannot be sharded: it has no trials", "leave --shard out")
            }
            Some(_) if plan.sweep.cells() == 1 => (
                "this study cannot be sharded: its fights depend on each other, and it has no \
                 sweep",
                "leave --shard out; under a [sweep], a study is sharded by cell",
            ),
            Some(_) if seeks_precision => (
                "this study cannot be sharded: `precision` is judged over all of its cells \
                 together",
                "give `trials` in its place",
            ),
            _ => return Ok(()),
        };
        Err(Fault::new(cause).help(help))
    }

    pub fn cells(self, plan: &Plan) -> Vec<usize> {
        (self.number as usize - 1..plan.sweep.cells()).step_by(self.of as usize).collect()
    }

    /// Its trials of every cell, unless it takes whole cells.
    pub fn trials(self, plan: &Plan, sampling: Sampling) -> Option<Range<u64>> {
        let Effort::Trials(trials) = sampling.effort else { return None };
        let end =
            |number: u32| (u128::from(trials) * u128::from(number) / u128::from(self.of)) as u64;
        let is_by_cell = plan.question.is_some()
            || sampling.method == Method::Exact
            || plan.sweep.cells() >= CELLS_EACH * self.of as usize;
        (!is_by_cell).then(|| end(self.number - 1)..end(self.number))
    }
}
