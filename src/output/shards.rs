//! A shard's folder holds its journal and what was played of the experiment's files,
//! so a merge needs nothing else.

use std::path::{Path, PathBuf};

use engine::input::{
    Error, Fault, InputFiles, Item, Member, Parsed, Source, Value, normalised, parse_toml, plural,
};
use engine::stats::evenly;
use serde::{Deserialize, Serialize};
use studies::experiment::{Loader, Plan};
use studies::play::{Journal, Shard};
use studies::run::CheckedExperiment;
use studies::sharing::{self, PlayedFiles, Sheets};

use super::folder::{self, Checkpoint, Clash, Contents, Folder, Written};
use super::record;
use crate::games::GAMES;

const FILE: &str = "shard.bin";

/// What `shard.bin` starts with. The [`Tables`] follow.
#[derive(Serialize, Deserialize)]
struct Packed {
    file: String,
    changes: Vec<String>,
    input_files: Vec<(String, Vec<u8>)>,
    raw: bool,
    pages: Vec<u8>,
}

/// The rows of each list and look-up chart, as TOML.
type Tables = Vec<(String, String)>;

impl Packed {
    fn read(folder: &Path, contents: &Contents) -> Option<(Self, Tables)> {
        let path = Some(folder.join(FILE)).filter(|_| !contents.has_changed(folder, FILE))?;
        let bytes = std::fs::read(path).ok()?;
        let (packed, rest) = postcard::take_from_bytes(&bytes).ok()?;
        Some((packed, postcard::from_bytes(rest).unwrap_or_default()))
    }

    fn experiment(&self, tables: &Tables) -> Result<CheckedExperiment, Error> {
        let mut input_files = InputFiles { is_packed: true, ..InputFiles::default() };
        for (name, bytes) in &self.input_files {
            input_files.files.insert(normalised(name.as_ref()), bytes.clone());
        }
        for (name, text) in tables {
            let file = parse_toml(&Source::new(name, text))?;
            input_files.tables.extend(file.get("rows").map(|rows| (name.into(), rows.clone())));
        }
        let changes: Vec<&str> = self.changes.iter().map(String::as_str).collect();
        CheckedExperiment::load(
            Loader { games: GAMES, files: input_files },
            self.file.as_ref(),
            &changes,
        )
    }
}

/// One shard to play.
pub(crate) struct Job {
    /// Read again from what is packed, so that `merge` will look for the very fights that it
    /// plays.
    pub experiment: CheckedExperiment,
    pub shard: Shard,
    packed: Packed,
    tables: Tables,
}

impl Job {
    pub fn new(experiment: &CheckedExperiment, shard: Shard, raw: bool) -> Result<Self, Error> {
        experiment.check_shards()?;
        let files = PlayedFiles::of(&experiment.plan.invocation, Sheets::AsNamed);
        let documents = files.documents.iter();
        let packed = Packed {
            file: files.experiment.unwrap_or_default(),
            changes: files.changes,
            input_files: documents
                .map(|(name, file)| (name.clone(), sharing::toml(file).into()))
                .collect(),
            raw,
            pages: Vec::new(),
        };
        let table = |(name, item): (String, Item)| {
            let place = item.place.clone();
            let rows = Member { key: "rows".into(), key_place: place.clone(), item };
            (name, sharing::toml(&Item { value: Value::Table(vec![rows]), place }))
        };
        let tables = files.tables.into_iter().map(table).collect();
        Ok(Self { experiment: packed.experiment(&tables)?, shard, packed, tables })
    }

    /// `plan` is the experiment as the user has it.
    pub fn claim(&self, path: &Path, plan: &Plan, clash: Clash) -> Result<Folder, Error> {
        let identity = plan.identity(plan.sampling.seed) + &suffix(self.shard);
        Folder::claim(path, identity, clash, |name| name == FILE, &plan.invocation.inputs())
    }

    /// Its journal, if the folder holds this shard already.
    pub fn played(&self, folder: &Folder) -> Option<Vec<u8>> {
        let contents = Contents::read(folder.path())?;
        let is_same = folder.holds_same(&contents) && contents.version == env!("CARGO_PKG_VERSION");
        let (packed, _) = Packed::read(folder.path(), &contents).filter(|_| is_same)?;
        (packed.raw == self.packed.raw).then_some(packed.pages)
    }

    pub fn write(self, folder: &Folder, checkpoint: &Checkpoint) -> Result<Written, Error> {
        let packed = Packed { pages: checkpoint.pages()?, ..self.packed };
        let bytes = postcard::to_stdvec(&(packed, self.tables));
        let mut staging = folder.staging()?;
        staging.write(FILE, &bytes.map_err(|cause| Error::failure("pack the shard", cause))?)?;
        folder.publish(staging, record::of_shard(&self.experiment.plan, self.shard))
    }
}

/// All of a run's shards.
pub(crate) struct Merged {
    pub experiment: CheckedExperiment,
    /// Of the experiment as the user has it.
    pub identity: String,
    pub journal: Journal,
    pub raw: bool,
}

/// What a shard's identity has after its experiment's.
fn suffix(Shard { number, of }: Shard) -> String {
    format!("-{number}-of-{of}")
}

/// A shard's folder, opened.
struct Part<'a> {
    folder: &'a Path,
    contents: Contents,
    shard: Shard,
    packed: Packed,
    tables: Tables,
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
        let is_sound = contents.identity.ends_with(&suffix(shard));
        let packed = Packed::read(folder, &contents).filter(|_| is_sound);
        let damaged = Fault::new(format!("the shard in `{name}` is damaged"))
            .help("copy it again, or play it again");
        let (packed, tables) = packed.ok_or(damaged)?;
        Ok(Self { folder, shard, packed, tables, contents })
    }

    /// Of its experiment.
    fn identity(&self) -> &str {
        self.contents.identity.split('-').next().unwrap_or_default()
    }

    fn agree(&self, other: &Self) -> Parsed<()> {
        let cause = if self.identity() != other.identity() {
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
    let experiment = first.packed.experiment(&first.tables)?;
    let played = first.contents.packed_identity.as_deref().unwrap_or(first.identity());
    if experiment.plan.identity(experiment.plan.sampling.seed) != played {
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
    Ok(Merged { experiment, identity: first.identity().into(), journal, raw: first.packed.raw })
}
