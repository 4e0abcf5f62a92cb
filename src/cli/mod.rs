//! The command line: flags in, text out.

mod check;
mod findings;
mod flags;
mod new;
mod odds;
mod price;
mod progress;
mod replay;
mod roll;
mod rules;
mod run;
mod schema;
mod summary;
mod table;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use flags::{Cli, Command};

/// The `sandtable` program. It is public only so that the binary can call it.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Run(flags) => run::run(&flags),
        Command::Odds(flags) => odds::odds(&flags),
        Command::Roll(flags) => roll::roll(&flags),
        Command::Price(flags) => price::price(&flags),
        Command::Replay(flags) => replay::replay(&flags),
        Command::Check(flags) => check::check(&flags),
        Command::Rules(flags) => rules::rules(&flags),
        Command::New(flags) => new::new(&flags),
        Command::Schema => Ok(schema::schema()),
    };
    match result.and_then(|text| terminal::say(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::complain(&error);
            ExitCode::from(if error.is_bad_input() { 2 } else { 1 })
        }
    }
}
