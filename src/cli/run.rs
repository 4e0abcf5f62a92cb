//! `sandtable run` and `sandtable merge`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::flags::{Merge, Run, borrowed};
use super::keeper::keeping;
use super::progress::Progress;
use super::{summary, terminal};
use crate::experiment::{Experiment, Kind, Method, Plan, Sampling};
use crate::input::{Error, Fault, Parsed, plural};
use crate::output::shards::{self, Job, Merged};
use crate::output::{Checkpoint, Clash, Folder, Shelf, Written, words};
use crate::study::{self, Journal, Results};

pub(super) fn run(flags: &Run) -> Result<String, Error> {
    let changes = [flags.set.clone(), flags.effort.apply()?].concat();
    let experiment = Experiment::load(&flags.experiment, &borrowed(&changes))?;
    let plan = &*experiment.0;
    let sampling = sampling(plan, flags.raw)?;
    let clash = match (flags.replace, &flags.out) {
        (true, _) => Clash::Replace,
        // Editing a file and running it again is the usual way to work.
        (_, None) => Clash::Shelve,
        _ => Clash::Refuse,
    };
    let path = flags.out.clone().unwrap_or_else(|| usual_folder(flags));
    if let Some(shard) = flags.shard {
        let job = Job::new(plan, shard, flags.raw)?;
        let folder = job.claim(&path, plan, clash)?;
        terminal::warn(&plan.warnings);
        return play_shard(job, sampling, &folder);
    }
    let folder = Folder::for_results(&path, plan, plan.identity(sampling.seed), flags.raw, clash)?;
    let checkpoint = folder.open_checkpoint(None)?;
    tell_of_resuming(&checkpoint);
    keeping(&folder, &checkpoint, || {
        finish(&play(&experiment, sampling, &checkpoint.journal)?, &folder, flags.raw)
    })
}

fn play_shard(job: Job, sampling: Sampling, folder: &Folder) -> Result<String, Error> {
    let (shard, played) = (job.shard, job.played(folder));
    let checkpoint = folder.open_checkpoint(played.as_deref())?;
    match played {
        Some(_) => terminal::note(&format!("Shard {shard} is played already.")),
        None => tell_of_resuming(&checkpoint),
    }
    keeping(folder, &checkpoint, || {
        let (plan, journal) = (&*job.experiment.0, &checkpoint.journal);
        let progress = Progress::new(study::work(plan, sampling)? / u64::from(shard.of));
        study::run_shard(plan, sampling, shard, journal, &|work| progress.advance(work))?;
        drop(progress);
        tell_of_shelf(&job.write(folder, &checkpoint)?);
        Ok(format!(
            "Shard {shard} is in {}. When all are done: sandtable merge FOLDER... --out FOLDER",
            folder.path().display()
        ))
    })
}

fn tell_of_resuming(Checkpoint { journal, .. }: &Checkpoint) {
    if !journal.is_blank() {
        let seconds = journal.seconds;
        terminal::note(&format!("Resuming from a checkpoint, with {seconds:.0} s already played."));
    }
}

pub(super) fn merge(flags: &Merge) -> Result<String, Error> {
    let Merged { experiment, identity, journal, raw } = shards::merge(&flags.shards)?;
    let clash = if flags.replace { Clash::Replace } else { Clash::Refuse };
    let folder = Folder::for_results(&flags.out, &experiment.0, identity, raw, clash)?;
    finish(&play(&experiment, sampling(&experiment.0, raw)?, &journal)?, &folder, raw)
}

fn usual_folder(flags: &Run) -> PathBuf {
    let mut name = flags.experiment.file_stem().unwrap_or_default().to_owned();
    name.push(flags.shard.map_or(String::new(), |own| format!("-shard-{}", own.number)));
    Path::new("results").join(name)
}

/// `--raw` needs trials to write.
fn sampling(plan: &Plan, raw: bool) -> Parsed<Sampling> {
    if !raw {
        Ok(plan.sampling)
    } else if plan.study.is_some() {
        Err(Fault::new("a study plays too many fights for --raw to write")
            .help("leave --raw out, or put the changes that interest you under [variants]"))
    } else if plan.sampling.method == Method::Exact || plan.kind == Kind::Roll {
        Err(Fault::new("exact odds have no trials for --raw to write")
            .help("leave --raw out, or sample a fight"))
    } else {
        Ok(Sampling { method: Method::Sample, ..plan.sampling })
    }
}

/// Runs it with a progress bar, and passes on every warning.
pub(super) fn play(
    Experiment(plan): &Experiment,
    sampling: Sampling,
    journal: &Journal,
) -> Result<Results, Error> {
    terminal::warn(&plan.warnings);
    let progress = Progress::new(study::work(plan, sampling)?);
    let results = study::run(plan, sampling, journal, &|work| progress.advance(work))?;
    drop(progress);
    terminal::warn(&results.warnings);
    Ok(results)
}

/// Writes the results, and returns what to print.
fn finish(results: &Results, folder: &Folder, raw: bool) -> Result<String, Error> {
    let (written, warnings) = results.write_all(folder, raw)?;
    terminal::warn(&warnings);
    tell_of_shelf(&written);
    let (charts, others): (Vec<&str>, Vec<&str>) =
        written.files.iter().map(String::as_str).partition(|name| name.starts_with("charts/"));
    let charts: BTreeSet<_> = charts.iter().map(|name| Path::new(name).file_stem()).collect();
    Ok(format!(
        "{}\n\n{}\n\nPlayed in {:.1} s. In {}: {} and {}.\n\n{}",
        [results.plan.title.as_str(), &words::sides(&results.plan)].join("\n").trim(),
        summary::summary(results),
        results.seconds,
        folder.path().display(),
        others.join(", "),
        plural(charts.len() as u64, "chart"),
        summary::findings(results)
    ))
}

fn tell_of_shelf(written: &Written) {
    let Some(Shelf { path, edited }) = &written.shelf else { return };
    let path = path.display();
    terminal::note(&match edited {
        Some(names) => format!("What you had edited is now in {path}: {}.", names.join(", ")),
        None => format!(
            "The results that the folder held are now in {path}. \
             --replace would drop all that you have not edited."
        ),
    });
}
