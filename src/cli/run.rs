//! `sandtable run`.

use std::path::Path;

use super::flags::{Run, borrowed};
use super::progress::Progress;
use super::{summary, terminal};
use crate::experiment::{Experiment, Kind, Method, Sampling};
use crate::input::{Error, Fault};
use crate::output::{Staging, words};
use crate::study::{self, Results};

pub(super) fn run(flags: &Run) -> Result<String, Error> {
    let changes = [flags.set.clone(), flags.effort.apply()?].concat();
    let experiment = Experiment::load(&flags.experiment, &borrowed(&changes))?;
    let mut sampling = experiment.0.sampling;
    if flags.raw {
        if experiment.0.study.is_some() {
            return Err(Fault::new("a study plays too many fights for --raw to write")
                .help("leave --raw out, or put the changes that interest you under [variants]")
                .into());
        }
        if sampling.method == Method::Exact || experiment.0.kind == Kind::Roll {
            return Err(Fault::new("exact odds have no trials for --raw to write")
                .help("leave --raw out, or sample a fight")
                .into());
        }
        sampling.method = Method::Sample;
    }
    let usual = || Path::new("results").join(flags.experiment.file_stem().unwrap_or_default());
    let folder = flags.out.clone().unwrap_or_else(usual);
    drop(Staging::new(&folder)?);

    let results = play(&experiment, sampling)?;
    let files = results.write_all(&folder, flags.raw)?;
    let charts = files.iter().filter(|name| name.ends_with(".svg")).count();
    let tables: Vec<&str> =
        files.iter().map(String::as_str).filter(|name| !name.starts_with("charts/")).collect();
    Ok(format!(
        "{}\n\n{}\n\nPlayed in {:.1} s. In {}: {} and {}.\n\n{}",
        [experiment.0.title.as_str(), &words::sides(&experiment.0)].join("\n").trim(),
        summary::summary(&results),
        results.seconds,
        folder.display(),
        tables.join(", "),
        crate::input::plural(charts as u64, "chart"),
        super::findings::findings(&results)
    ))
}

/// Runs it with a progress bar, and passes on every warning.
pub(super) fn play(Experiment(plan): &Experiment, sampling: Sampling) -> Result<Results, Error> {
    terminal::warn(&plan.warnings);
    let progress = Progress::new(study::work(plan, sampling)?);
    let results = study::run(plan, sampling, &|work| progress.advance(work))?;
    drop(progress);
    terminal::warn(&results.warnings);
    Ok(results)
}
