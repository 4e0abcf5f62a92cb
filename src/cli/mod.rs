//! The command line: flags in, text out.

mod arguments;
mod autosave;
mod chart;
mod check;
mod flags;
mod new;
mod odds;
mod price;
mod progress;
mod replay;
mod report;
mod roll;
mod rules;
mod run;
mod serve;
mod summary;
mod table;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use flags::{Cli, Command};

/// The `sandtable` program. It is public only so that the binary can call it.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Serve(flags) => serve::serve(&flags),
        Command::Run(flags) => run::run(&flags),
        Command::Chart(flags) => chart::chart(&flags),
        Command::Report(flags) => report::report(&flags),
        Command::Table(flags) => report::table(&flags),
        Command::Merge(flags) => run::merge(&flags),
        Command::Odds(flags) => odds::odds(&flags),
        Command::Roll(flags) => roll::roll(&flags),
        Command::Price(flags) => price::price(&flags),
        Command::Replay(flags) => replay::replay(&flags),
        Command::Check(flags) => check::check(&flags),
        Command::Rules(flags) => rules::rules(&flags),
        Command::New(flags) => new::new(&flags),
        Command::Schema => {
            Ok(format!("{:#}", studies::schema::schema(::rules::rule_sets().leak())))
        }
        Command::Completions { shell } => Ok(completions(shell)),
    };
    match result.and_then(|text| terminal::say(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::complain(&error);
            ExitCode::from(if error.is_bad_input() { 2 } else { 1 })
        }
    }
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sandtable", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
