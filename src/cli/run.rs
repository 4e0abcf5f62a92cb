//! `sandtable run` and `sandtable merge`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use engine::Monitor;
use engine::input::{Error, Fault, Parsed, plural};
use studies::experiment::{Kind, Method, Sampling};
use studies::findings::caption;
use studies::play::Journal;
use studies::run::{CheckedExperiment, RunResults};

use super::arguments::borrowed;
use super::autosave::with_autosave;
use super::flags::{Merge, Run};
use super::progress::Progress;
use super::{summary, terminal};
use crate::games::GAMES;
use crate::output::shards::{self, Job, Merged};
use crate::output::{Backup, Checkpoint, Clash, Folder, Written, claim_folder, write_results};

pub(super) fn run(flags: &Run) -> Result<String, Error> {
    let changes = [flags.set.clone(), flags.effort.apply()?].concat();
    let experiment =
        CheckedExperiment::load(GAMES.loader(), &flags.experiment, &borrowed(&changes))?;
    let plan = &*experiment.plan;
    let sampling = sampling(&experiment, flags.raw)?;
    let clash = match (flags.replace, &flags.out) {
        (true, _) => Clash::Replace,
        // Editing a file and running it again is the usual way to work.
        (_, None) => Clash::BackUp,
        _ => Clash::Refuse,
    };
    let path = flags.out.clone().unwrap_or_else(|| usual_folder(flags));
    if let Some(shard) = flags.shard {
        let job = Job::new(&experiment, shard, flags.raw)?;
        let folder = job.claim(&path, plan, clash)?;
        terminal::warn(&plan.warnings);
        return play_shard(job, sampling, &folder);
    }
    let folder = claim_folder(&path, &experiment, plan.identity(sampling.seed), flags.raw, clash)?;
    let checkpoint = folder.open_checkpoint(None)?;
    tell_of_resuming(&checkpoint);
    with_autosave(&folder, &checkpoint, |stop| {
        finish(&play(&experiment, sampling, &checkpoint.journal, stop)?, &folder, flags.raw, stop)
    })
}

fn play_shard(job: Job, sampling: Sampling, folder: &Folder) -> Result<String, Error> {
    let (shard, played) = (job.shard, job.played(folder));
    let checkpoint = folder.open_checkpoint(played.as_deref())?;
    match played {
        Some(_) => terminal::note(&format!("Shard {shard} is played already.")),
        None => tell_of_resuming(&checkpoint),
    }
    with_autosave(folder, &checkpoint, |stop| {
        let progress = Progress::new(job.experiment.work(sampling)? / u64::from(shard.of));
        let monitor = Monitor { progress: &|work| progress.advance(work), stop, ..Monitor::NONE };
        job.experiment.run_shard(sampling, shard, &checkpoint.journal, monitor)?;
        drop(progress);
        tell_of_backup(&job.write(folder, &checkpoint)?);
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
    let folder = claim_folder(&flags.out, &experiment, identity, raw, clash)?;
    let stop = Monitor::NONE.stop;
    finish(&play(&experiment, sampling(&experiment, raw)?, &journal, stop)?, &folder, raw, stop)
}

fn usual_folder(flags: &Run) -> PathBuf {
    let mut name = flags.experiment.file_stem().unwrap_or_default().to_owned();
    name.push(flags.shard.map_or(String::new(), |own| format!("-shard-{}", own.number)));
    Path::new("results").join(name)
}

/// `--raw` needs trials to write.
fn sampling(CheckedExperiment { plan, study }: &CheckedExperiment, raw: bool) -> Parsed<Sampling> {
    if !raw {
        Ok(plan.sampling)
    } else if study.is_some() {
        Err(Fault::new("a study plays too many fights for --raw to write")
            .help("leave --raw out, or put the changes that interest you under [variants]"))
    } else if plan.sampling.method == Method::Exact || plan.kind == Kind::Roll {
        Err(Fault::new("exact odds have no trials for --raw to write")
            .help("leave --raw out, or sample a fight"))
    } else {
        Ok(Sampling { method: Method::Sample, ..plan.sampling })
    }
}

/// For a command that keeps no checkpoint.
pub(super) fn play_unsaved(experiment: &CheckedExperiment) -> Result<RunResults, Error> {
    play(experiment, experiment.plan.sampling, &Journal::default(), Monitor::NONE.stop)
}

/// Runs it with a progress bar, and passes on every warning.
fn play(
    experiment: &CheckedExperiment,
    sampling: Sampling,
    journal: &Journal,
    stop: &AtomicBool,
) -> Result<RunResults, Error> {
    terminal::warn(&experiment.plan.warnings);
    let progress = Progress::new(experiment.work(sampling)?);
    let interim = &|text: &str| progress.say(text);
    let monitor = Monitor { progress: &|work| progress.advance(work), interim, stop };
    let results = experiment.run(sampling, journal, monitor)?;
    drop(progress);
    terminal::warn(&results.warnings);
    Ok(results)
}

/// Writes the results, and returns what to print.
fn finish(
    results: &RunResults,
    folder: &Folder,
    raw: bool,
    stop: &AtomicBool,
) -> Result<String, Error> {
    let (written, warnings) =
        write_results(results, folder, raw, Monitor { stop, ..Monitor::NONE })?;
    terminal::warn(&warnings);
    tell_of_backup(&written);
    let (charts, others): (Vec<&str>, Vec<&str>) =
        written.files.iter().map(String::as_str).partition(|name| name.starts_with("charts/"));
    let charts: BTreeSet<_> = charts.iter().map(|name| Path::new(name).file_stem()).collect();
    Ok(format!(
        "{}\n\n{}\n\nPlayed in {:.1} s. In {}: {} and {}.\n\n{}",
        [results.plan().title.as_str(), &caption::sides(results.plan())].join("\n").trim(),
        summary::summary(results),
        results.seconds,
        folder.path().display(),
        others.join(", "),
        plural(charts.len() as u64, "chart"),
        summary::findings(results)
    ))
}

fn tell_of_backup(written: &Written) {
    let Some(Backup { path, edited }) = &written.backup else { return };
    let path = path.display();
    terminal::note(&match edited {
        Some(names) => format!("What you had edited is now in {path}: {}.", names.join(", ")),
        None => format!(
            "The results that the folder held are now in {path}. --replace would drop all that \
             you have not edited."
        ),
    });
}
