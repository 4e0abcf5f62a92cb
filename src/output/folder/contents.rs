//! What a folder's `run.json` says was written there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;
use xxhash_rust::xxh3::Xxh3Default;

use super::{cannot_write, make};
use crate::input::{Error, plural};
use crate::study::Shard;

/// It lists the files of a run, and is moved into place last.
pub(crate) const RECORD: &str = "run.json";

#[derive(Deserialize)]
pub(crate) struct Contents {
    pub format: u32,
    pub version: String,
    pub seed: u64,
    pub files: Vec<String>,
    #[serde(default)]
    pub identity: String,
    #[serde(default)]
    checksums: BTreeMap<String, String>,
    pub shard: Option<Shard>,
    pub experiment: serde_json::Value,
}

pub(super) fn checksum(path: &Path) -> io::Result<String> {
    let (mut file, mut sum) =
        (BufReader::with_capacity(1 << 18, File::open(path)?), Xxh3Default::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        let length = bytes.len();
        sum.update(bytes);
        file.consume(length);
    }
    Ok(format!("{:016x}", sum.digest()))
}

impl Contents {
    pub(super) fn read(folder: &Path) -> Option<Self> {
        let mut own: Self = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        // Anyone can edit the list, so it is not trusted to stay inside the folder.
        let is_inside = |part: Component| matches!(part, Component::Normal(_));
        own.files.retain(|name| Path::new(name).components().all(is_inside));
        Some(own)
    }

    pub fn lists(&self, name: &str) -> bool {
        name == RECORD || self.files.iter().any(|own| own == name)
    }

    pub fn is_edited(&self, folder: &Path, name: &str) -> bool {
        let differs = |sum: &String| !checksum(&folder.join(name)).is_ok_and(|now| now == *sum);
        self.checksums.get(name).is_some_and(differs)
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

    /// Removes the tables and charts that `new` does not have, unless they have been edited. House
    /// rules, points and lists that a study wrote stay, since an experiment may name them by now.
    pub(super) fn clear(&self, folder: &Path, new: &Self) {
        for name in self.files.iter().filter(|name| !new.lists(name)) {
            let is_list = name.ends_with(".csv") && !self.lists(&name.replace(".csv", ".parquet"));
            let stays = is_list || name.ends_with(".toml") || !self.checksums.contains_key(name);
            if !stays && !self.is_edited(folder, name) {
                // One that will not go does the new results no harm.
                let _ = fs::remove_file(folder.join(name));
            }
        }
    }

    /// Copies the run into the first free folder of `NAME.1`, `NAME.2` and so on.
    pub(super) fn shelve(&self, folder: &Path) -> Result<PathBuf, Error> {
        let mut shelves = (1..).map(|number: u64| folder.with_added_extension(number.to_string()));
        let shelf = shelves.find(|shelf| shelf.symlink_metadata().is_err()).unwrap_or_default();
        let names = self.files.iter().map(String::as_str).chain([RECORD]);
        for name in names.filter(|name| folder.join(name).is_file()) {
            let (from, to) = (folder.join(name), shelf.join(name));
            make(to.parent().unwrap_or(&shelf))?;
            // Parquet can be huge, and is never edited in place.
            if !name.ends_with(".parquet") || fs::hard_link(&from, &to).is_err() {
                fs::copy(&from, &to).map_err(cannot_write(&to))?;
            }
        }
        Ok(shelf)
    }
}
