//! Every command and flag.

mod showing;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use engine::input::Error;
use showing::Look;
pub(super) use showing::{Chart, Report, Table};
use studies::play::Shard;

/// A Monte Carlo balance laboratory for historical miniatures rules.
#[derive(Parser)]
#[command(
    name = "sandtable",
    version,
    after_help = "To begin: `sandtable serve` opens a page, and `sandtable new` lists examples to start from."
)]
// The whole command line. Clap would show a doc comment as help.
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

/// The commands. Each one's comment is its line of help.
#[derive(Subcommand)]
pub(super) enum Command {
    /// Open a page in the browser, with sliders, on the files of a folder
    Serve(Serve),
    /// Play an experiment, and write its tables, charts and report
    Run(Run),
    /// Draw stored results again: other axes, a filter, another theme or size
    #[command(after_help = "Example: sandtable chart results/volleys --theme print --width 85")]
    Chart(Box<Chart>),
    /// Join stored results into one report, as HTML or Markdown
    Report(Report),
    /// Print a run's tables as Markdown, CSV, LaTeX or BBCode
    Table(Table),
    /// Join the shards of a run into its results
    Merge(Merge),
    /// The odds of one engagement, with no file needed
    #[command(after_help = "Example: sandtable odds john-company red.type=european-infantry \
                            blue.type=native-infantry")]
    Odds(Odds),
    /// One procedure's exact chances, and the modifiers that apply
    #[command(after_help = "Example: sandtable roll john-company volley red.type=sepoy-infantry \
                            blue.type=native-infantry range=3")]
    Roll(Roll),
    /// What army lists cost, and whether they are legal
    Price(Price),
    /// Follow one trial, throw by throw
    Replay(Replay),
    /// Find every fault in an experiment, house rules or army list, without running it
    Check(Check),
    /// List the rule sets, or one's values and where each comes from
    Rules(Rules),
    /// List the example experiments, or write one out
    New(New),
    /// Print a JSON Schema, with which editors complete experiment files
    Schema,
    /// Print a script that makes a shell complete these commands
    Completions { shell: clap_complete::Shell },
}

/// The arguments of `serve`.
#[derive(Args)]
pub(super) struct Serve {
    /// The folder whose files the page may read and write
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// 0 is any that is free [default: 1757, if that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Print the address, and leave the browser alone
    #[arg(long)]
    pub no_open: bool,
}

/// The arguments of `run`.
#[derive(Args)]
pub(super) struct Run {
    pub experiment: PathBuf,
    /// The folder for the results [default: results/NAME]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Change a path in every cell; may be repeated
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Also write trials.parquet, with a row for each trial
    #[arg(long)]
    pub raw: bool,
    /// Play only the Ith of N parts, counting from 1, for `merge` to join
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Write over a different experiment's results; files that you edited go to DIR.1
    #[arg(long, alias = "force")]
    pub replace: bool,
    #[command(flatten)]
    pub effort: Effort,
}

/// The arguments of `merge`.
#[derive(Args)]
pub(super) struct Merge {
    /// The folder of every shard
    #[arg(value_name = "DIR", required = true)]
    pub shards: Vec<PathBuf>,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Write over a different experiment's results; files that you edited go to DIR.1
    #[arg(long, alias = "force")]
    pub replace: bool,
}

/// The arguments of `odds`.
#[derive(Args)]
pub(super) struct Odds {
    /// A rule set's name, a game's folder, or a house-rules file
    pub rules: String,
    #[arg(value_name = "PATH=VALUE")]
    pub settings: Vec<String>,
    /// Print one row of results as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub effort: Effort,
}

/// The flags for how long to sample, which several commands share.
#[derive(Args)]
pub(super) struct Effort {
    /// Trials for each cell
    #[arg(long, value_name = "N", conflicts_with = "precision", allow_hyphen_values = true)]
    trials: Option<String>,
    /// Sample until each share is known to within this, such as 0.002
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    precision: Option<String>,
    /// The same seed gives the same results
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// auto (exact where that is quick), exact or sample
    #[arg(long)]
    method: Option<String>,
    #[command(flatten)]
    threads: Threads,
}

/// How many cores to use.
#[derive(Args)]
pub(super) struct Threads {
    /// [default: one for each core]
    #[arg(long, value_name = "N", overrides_with = "threads")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn start(&self) -> Result<(), Error> {
        if let Some(threads) = self.threads {
            // The caller is one of the workers, so that one thread means one thread.
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(usize::from(threads))
                .use_current_thread();
            pool.build_global().map_err(|cause| Error::failure("start the threads", cause))?;
        }
        Ok(())
    }
}

impl Effort {
    /// Starts the threads, and returns the other flags as changes to an experiment.
    pub fn apply(&self) -> Result<Vec<String>, Error> {
        self.threads.start()?;
        let flags = [
            ("trials", &self.trials),
            ("precision", &self.precision),
            ("seed", &self.seed),
            ("method", &self.method),
        ];
        Ok(flags
            .into_iter()
            .filter_map(|(key, value)| Some(format!("{key}={}", value.as_ref()?)))
            .collect())
    }
}

/// The arguments of `roll`.
#[derive(Args)]
pub(super) struct Roll {
    /// A rule set's name, a game's folder, or a house-rules file
    pub rules: String,
    /// Leave it out to list them
    pub procedure: Option<String>,
    #[arg(value_name = "PATH=VALUE")]
    pub settings: Vec<String>,
    /// Print the distribution as JSON
    #[arg(long)]
    pub json: bool,
}

/// The arguments of `price`.
#[derive(Args)]
pub(super) struct Price {
    #[arg(value_name = "LIST", required = true)]
    pub lists: Vec<PathBuf>,
    /// A points file, as a `points` study writes
    #[arg(long, value_name = "FILE")]
    pub points: PathBuf,
    /// The most that a list may cost
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub budget: Option<String>,
    /// Print an object for each list
    #[arg(long)]
    pub json: bool,
}

/// The arguments of `replay`.
#[derive(Args)]
pub(super) struct Replay {
    pub experiment: PathBuf,
    /// The cell of the sweep, as in the results
    #[arg(long, value_name = "K", default_value_t = 0)]
    pub cell: usize,
    /// The trial, as in trials.parquet
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u64).range(..u64::MAX))]
    pub trial: u64,
    /// Pick the trial: typical (the default), red_win, blue_win, draw or timeout
    #[arg(long, value_name = "OUTCOME", num_args = 0..=1, default_missing_value = "typical")]
    #[arg(conflicts_with_all = ["trial", "swapped"])]
    pub find: Option<String>,
    /// With swap_sides, the playing from the other end
    #[arg(long)]
    pub swapped: bool,
    /// Write a page with the map, a turn slider and every throw
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write one turn of a battle as a map, to a .svg, .png or .pdf file, or to one of each
    /// --formats
    #[arg(long, value_name = "FILE", visible_alias = "map")]
    pub svg: Option<PathBuf>,
    /// The turn to map; 0 is the deployment [default: the last]
    #[arg(long, value_name = "T", requires = "svg")]
    pub turn: Option<usize>,
    /// As given to `run`
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// As given to `run`
    #[arg(long, value_name = "S")]
    pub seed: Option<String>,
    #[command(flatten)]
    pub look: Look,
}

/// The arguments of `check`.
#[derive(Args)]
pub(super) struct Check {
    pub file: PathBuf,
    /// As given to `run`
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// For an army list: its rule set or house rules [default: whichever fits]
    #[arg(long)]
    pub rules: Option<String>,
    /// For a game or house rules: play them, to see that mirrors are even, battles end, losses add
    /// up and more is never worse
    #[arg(long, conflicts_with_all = ["set", "rules"])]
    pub laws: bool,
    #[command(flatten)]
    pub threads: Threads,
}

/// The arguments of `rules`.
#[derive(Args)]
pub(super) struct Rules {
    /// A rule set's name, a game's folder, or a house-rules file
    pub rules: Option<String>,
    /// Show only the values under this path, such as confrontation.modifiers
    #[arg(conflicts_with_all = ["paths", "export"])]
    pub path: Option<String>,
    /// List every path that an experiment can set or sweep
    #[arg(long, requires = "rules", conflicts_with_all = ["assumed", "readings", "export"])]
    pub paths: bool,
    /// Show only the values that are Sandtable's guesses
    #[arg(long, requires = "rules", conflicts_with = "export")]
    pub assumed: bool,
    /// Show only Sandtable's readings of unclear text; with --assumed, both
    #[arg(long, requires = "rules", conflicts_with = "export")]
    pub readings: bool,
    /// Print the procedures alone, each with what it is given and what it gives
    #[arg(long, requires = "rules", conflicts_with = "export")]
    pub procedures: bool,
    /// Print the whole rulebook, and its procedures, as a house-rules file
    #[arg(long, requires = "rules")]
    pub export: bool,
}

/// The arguments of `new`.
#[derive(Args)]
pub(super) struct New {
    pub example: Option<String>,
    /// Where to write it: by default here, or for a game a folder with its name
    pub dir: Option<PathBuf>,
}
