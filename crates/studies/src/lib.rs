//! Experiments: reading them, playing them, and saying what they found. It is handed the games to
//! play, and writes no files.

pub mod experiment;
pub mod findings;
pub mod laws;
pub mod play;
pub mod pricing;
pub mod run;
pub mod schema;
pub mod sharing;
pub mod study;

// A folder for each study.
mod balance;
mod effects;
mod matrix;
mod points;
mod remedies;
mod robustness;
mod self_play;
mod tune;

#[cfg(test)]
const GAMES: experiment::Games =
    experiment::Games { names: rules::names, rule_set: rules::rule_set, prices: &[] };
