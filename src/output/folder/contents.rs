//! What a folder's `run.json` says was written there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use engine::input::{Error, plural};
use serde::Deserialize;
use serde_json::Value;
use studies::play::Shard;
use xxhash_rust::xxh3::xxh3_64;

use super::destination::{ExistingFile, cannot_write, checksum, make};

/// It lists the files of a run, and is moved into place last.
pub(crate) const RECORD: &str = "run.json";
pub(crate) const TRIALS: &str = "trials.parquet";

/// The checksum of each file, by its name.
pub(super) type Checksums = BTreeMap<String, String>;

/// The parts of `run.json` that tell which run a folder holds, and which files are ours.
#[derive(Deserialize)]
pub(crate) struct Contents {
    pub format: u32,
    pub version: String,
    pub seed: u64,
    pub files: Vec<String>,
    #[serde(default)]
    pub identity: String,
    #[serde(default)]
    checksums: Checksums,
    /// What earlier runs wrote, and this one left in the folder.
    #[serde(default)]
    kept: Checksums,
    pub shard: Option<Shard>,
    /// A shard's: the identity of the experiment as it is packed there.
    pub packed_identity: Option<String>,
    pub experiment: Value,
    #[serde(skip)]
    is_record_edited: bool,
}

/// Of all in a record but this checksum, and the time, which differs from run to run.
pub(super) fn record_checksum(record: &Value) -> String {
    let members = record.as_object().into_iter().flatten();
    let lasting: Vec<_> = members.filter(|own| own.0 != "seconds" && own.0 != "checksum").collect();
    format!("{:016x}", xxh3_64(&serde_json::to_vec(&lasting).unwrap_or_default()))
}

impl Contents {
    pub(crate) fn read(folder: &Path) -> Option<Self> {
        let path = Some(folder.join(RECORD)).filter(|path| path.is_file())?;
        let record: Value = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        let mut own = Self::deserialize(&record).ok()?;
        own.is_record_edited =
            record.get("checksum").is_some_and(|sum| *sum != record_checksum(&record));
        // Anyone can edit the list, so it is not trusted to stay inside the folder.
        let is_inside = |name: &String| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        own.files.retain(is_inside);
        own.kept.retain(|name, _| is_inside(name));
        Some(own)
    }

    /// The run's own files, and then those kept from earlier runs.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().chain(self.kept.keys()).map(String::as_str)
    }

    pub(super) fn recorded(&self, name: &str) -> Option<&str> {
        self.checksums.get(name).or(self.kept.get(name)).map(String::as_str)
    }

    pub(super) fn existing(&self, folder: &Path, name: &str) -> ExistingFile {
        match name {
            RECORD if self.is_record_edited => ExistingFile::Edited,
            RECORD => ExistingFile::Ours,
            _ => ExistingFile::of(&folder.join(name), self.recorded(name)),
        }
    }

    /// Whether the file is other than the very one that this run wrote.
    pub fn has_changed(&self, folder: &Path, name: &str) -> bool {
        let path = folder.join(name);
        let is_same = |sum: &str| path.is_file() && checksum(&path).is_ok_and(|now| now == sum);
        if name == RECORD {
            self.is_record_edited
        } else {
            !self.recorded(name).is_some_and(is_same)
        }
    }

    /// `"Volleys", seed 1757, 2,000 trials`.
    pub fn describe(&self) -> String {
        let parts = [
            Some(format!("{}, seed {}", self.experiment["title"], self.seed)),
            self.experiment["trials"].as_u64().map(|trials| plural(trials, "trial")),
            self.shard.map(|shard| format!("shard {shard}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The files that stay when a run writes `written` here: the trials of the same experiment,
    /// and a study's house rules, points and lists, since an experiment may name them by now.
    pub(super) fn lasting(&self, folder: &Path, written: &[String], is_same: bool) -> Checksums {
        let stays = |name: &&str| {
            let is_list = name
                .strip_suffix(".csv")
                .is_some_and(|stem| self.recorded(&format!("{stem}.parquet")).is_none());
            let is_wanted = is_list || name.ends_with(".toml") || is_same && *name == TRIALS;
            is_wanted || !self.can_remove(folder, name)
        };
        let left = self.names().filter(|name| !written.iter().any(|own| own == name));
        let left = left.filter(|name| folder.join(name).is_file()).filter(stays);
        left.filter_map(|name| Some((name.into(), self.recorded(name)?.into()))).collect()
    }

    /// A link is the user's, even one to a file of ours.
    fn can_remove(&self, folder: &Path, name: &str) -> bool {
        !folder.join(name).is_symlink() && self.existing(folder, name) == ExistingFile::Ours
    }

    /// Removes the files that `new` neither writes nor keeps.
    pub(super) fn clear(&self, folder: &Path, new: &Self) {
        for name in self.names().filter(|name| new.recorded(name).is_none()) {
            if self.can_remove(folder, name) {
                // One that will not go does the new results no harm.
                let _ = fs::remove_file(folder.join(name));
            }
        }
    }
}

/// Copies these files into the first free folder of `NAME.1`, `NAME.2` and so on.
pub(super) fn shelve(folder: &Path, names: &[String]) -> Result<PathBuf, Error> {
    let named = match folder.file_name() {
        Some(_) => folder.to_owned(),
        None => folder.canonicalize().map_err(cannot_write(folder))?,
    };
    let name = named.file_name().unwrap_or("results".as_ref()).display();
    let mut shelves = (1u64..).map(|number| named.with_file_name(format!("{name}.{number}")));
    let backup = shelves.find(|backup| backup.symlink_metadata().is_err()).unwrap_or_default();
    let open = || {
        fs::create_dir(&backup)?;
        fs::set_permissions(&backup, folder.metadata()?.permissions())
    };
    open().map_err(cannot_write(&backup))?;
    for name in names.iter().filter(|name| folder.join(name).is_file()) {
        let to = backup.join(name);
        make(to.parent().unwrap_or(&backup))?;
        fs::copy(folder.join(name), &to).map_err(cannot_write(&to))?;
    }
    Ok(backup)
}
