//! A shard's folder holds its journal and the experiment's files, so a merge needs nothing else.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::folder::{self, Checkpoint, Contents, Folder, Written};
use super::record;
use crate::experiment::{Experiment, Plan};
use crate::input::{Dossier, Error, Fault, Parsed, plural};
use crate::stats::evenly;
use crate::study::{Journal, Shard};

const FILE: &str = "shard.bin";

#[derive(Serialize, Deserialize)]
struct Packed {
    file: String,
    changes: Vec<String>,
    dossier: Vec<(String, Vec<u8>)>,
    raw: bool,
    pages: Vec<u8>,
}

/// All of a run's shards.
pub(crate) struct Merged {
    pub experiment: Experiment,
    pub journal: Journal,
    pub raw: bool,
}

pub(crate) fn identity(plan: &Plan, shard: Option<Shard>) -> String {
    let part = shard.map_or(String::new(), |Shard { number, of }| format!("-{number}-of-{of}"));
    plan.identity(plan.sampling.seed) + &part
}

pub(crate) fn write(
    folder: &Folder,
    plan: &Plan,
    shard: Shard,
    raw: bool,
    checkpoint: &Checkpoint,
) -> Result<Written, Error> {
    let packed = Packed {
        file: plan.recipe.file.clone().unwrap_or_default(),
        changes: plan.recipe.changes.clone(),
        dossier: plan.recipe.dossier.0.clone().into_iter().collect(),
        raw,
        pages: checkpoint.pages()?,
    };
    let bytes =
        postcard::to_stdvec(&packed).map_err(|cause| Error::failure("pack the shard", cause))?;
    let mut staging = folder.staging()?;
    staging.write(FILE, &bytes)?;
    folder.publish(staging, record::of_shard(plan, shard))
}

struct Part<'a> {
    folder: &'a Path,
    contents: Contents,
    shard: Shard,
    packed: Packed,
}

impl<'a> Part<'a> {
    fn read(folder: &'a Path) -> Parsed<Self> {
        let (contents, name) = (folder::finished(folder)?, folder.display());
        let Some(shard) = contents.shard else {
            return Err(Fault::new(format!("`{name}` holds a whole run, and not a shard"))
                .help("merge folders that `run --shard` wrote; `report` joins whole runs"));
        };
        let ours = env!("CARGO_PKG_VERSION");
        if contents.version != ours {
            let theirs = &contents.version;
            let message =
                format!("`{name}` is from version {theirs} of Sandtable, and this is {ours}");
            return Err(Fault::new(message).help("play and merge all the shards with one version"));
        }
        let bytes = std::fs::read(folder.join(FILE)).ok();
        let is_sound = !contents.is_edited(folder, FILE)
            && contents.identity.ends_with(&format!("-{}-of-{}", shard.number, shard.of));
        let packed = bytes.filter(|_| is_sound).and_then(|bytes| postcard::from_bytes(&bytes).ok());
        let damaged = Fault::new(format!("the shard in `{name}` is damaged"))
            .help("copy it again, or play it again");
        Ok(Self { folder, shard, packed: packed.ok_or(damaged)?, contents })
    }

    fn agree(&self, other: &Self) -> Parsed<()> {
        let experiment =
            |part: &'_ Self| part.contents.identity.split('-').next().map(String::from);
        let cause = if experiment(self) != experiment(other) {
            "are shards of different experiments"
        } else if self.shard.of != other.shard.of {
            "cut the experiment into different numbers of shards"
        } else if self.packed.raw != other.packed.raw {
            "differ in --raw"
        } else {
            return Ok(());
        };
        let [first, second] = [self, other].map(|part| part.folder.display());
        let [a, b] = [self, other].map(|part| part.contents.describe());
        Err(Fault::new(format!("`{first}` and `{second}` {cause}")).help(format!(
            "the first is {a}; the second is {b}. All need the same files and flags"
        )))
    }
}

pub(crate) fn merge(folders: &[PathBuf]) -> Result<Merged, Error> {
    let mut parts = folders.iter().map(|folder| Part::read(folder)).collect::<Parsed<Vec<_>>>()?;
    parts.sort_by_key(|part| part.shard.number);
    let first = parts.first().ok_or_else(|| Fault::new("there are no shards to merge"))?;
    parts.iter().try_for_each(|part| first.agree(part))?;
    if let Some([a, b]) = parts.array_windows().find(|[a, b]| a.shard == b.shard) {
        let (shard, a, b) = (a.shard, a.folder.display(), b.folder.display());
        let message = format!("shard {shard} is given twice: in `{a}` and in `{b}`");
        return Err(Fault::new(message).help("leave out the duplicate").into());
    }
    let (of, is_here) = (first.shard.of, |number: &u32| {
        parts.binary_search_by_key(number, |p| p.shard.number).is_ok()
    });
    let missing: Vec<u32> = (1..=of).filter(|number| !is_here(number)).collect();
    if !missing.is_empty() {
        let some = evenly(missing.len(), 20).into_iter().map(|at| format!("{}/{of}", missing[at]));
        let (count, some) = (plural(missing.len() as u64, "shard"), some.collect::<Vec<_>>());
        let colon = if some.len() < missing.len() { ", such as" } else { ":" };
        return Err(Fault::new(format!("{count} missing{colon} {}", some.join(", ")))
            .help("play each with --shard, and name all the folders")
            .into());
    }
    let Packed { file, changes, dossier, raw, .. } = &first.packed;
    let changes: Vec<&str> = changes.iter().map(String::as_str).collect();
    let experiment =
        Experiment::load_from(Dossier(dossier.iter().cloned().collect()), file.as_ref(), &changes)?;
    if identity(&experiment.0, Some(first.shard)) != first.contents.identity {
        return Err(Fault::new(
            "these shards were played by a build of Sandtable with other rules",
        )
        .help("play and merge all the shards with one version")
        .into());
    }
    let mut journal = Journal::default();
    for part in &parts {
        journal.read(&part.packed.pages);
    }
    Ok(Merged { experiment, journal, raw: *raw })
}
