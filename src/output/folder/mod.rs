//! The folder of a run's results. One run holds it at a time, and touches only what a run wrote.

mod checkpoint;
mod checksum_comment;
mod contents;
mod destination;
mod lock;
mod platform;
mod single_files;
mod staging;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use checkpoint::Checkpoint;
pub(crate) use checksum_comment::sealed;
pub(super) use contents::{Contents, RECORD, TRIALS};
pub(crate) use destination::is_stream;
use destination::{ExistingFile, cannot_write, check_folder, install, make};
use engine::input::{Error, Fault};
use lock::{Lock, WORKSHOP};
pub(crate) use platform::is_stdout;
pub(crate) use single_files::{check_file, write_file, write_files};
pub(super) use staging::Staging;

pub(super) const CHARTS: &str = "charts";
/// In the workshop: files being written, and then the same once they all are.
const ASIDE: &str = "aside";
const READY: &str = "ready";

/// What to do with results that a run would replace, if they are another experiment's or edited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clash {
    Refuse,
    /// Drop them, but keep any edited file in a folder alongside.
    Replace,
    /// Keep them all in a folder alongside.
    BackUp,
}

/// A results folder that a run has claimed.
pub(crate) struct Folder {
    path: PathBuf,
    /// Of the experiment, or of its shard.
    identity: String,
    clash: Clash,
    _lock: Lock,
}

/// What a run left.
pub(crate) struct Written {
    pub files: Vec<String>,
    pub backup: Option<Backup>,
}

/// Where what a run replaced is kept.
pub(crate) struct Backup {
    pub path: PathBuf,
    /// The files, unless the whole of the earlier run is there.
    pub edited: Option<Vec<String>>,
}

impl Folder {
    /// Finds now whatever would stop the files that a run `may_write` from being written. Its
    /// `inputs` are never written over.
    pub(super) fn claim(
        path: &Path,
        identity: String,
        clash: Clash,
        may_write: impl Fn(&str) -> bool,
        inputs: &[&Path],
    ) -> Result<Self, Error> {
        let folder = Self { _lock: Lock::take(path)?, path: path.into(), identity, clash };
        folder.move_in()?;
        let charts = names_in(&path.join(CHARTS)).into_iter().map(|own| format!("{CHARTS}/{own}"));
        let present = names_in(path).into_iter().chain(charts);
        let names: Vec<String> = present.filter(|name| name == RECORD || may_write(name)).collect();
        if may_write(CHARTS) {
            check_folder(&path.join(CHARTS))?;
        }
        let is_input = |own: &PathBuf| inputs.iter().any(|it| platform::is_same_file(it, own));
        if let Some(input) = names.iter().map(|name| path.join(name)).find(is_input) {
            let input = input.display();
            let message = format!("this experiment reads `{input}`, and would write over it");
            let help = "name a copy of it in the experiment, or another folder after --out";
            return Err(Fault::new(message).help(help).into());
        }
        let files: Vec<String> = names.into_iter().filter(|name| name != CHARTS).collect();
        folder.check(Contents::read(path).as_ref(), &files)?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn workshop(&self, name: &str) -> PathBuf {
        self.path.join(WORKSHOP).join(name)
    }

    /// Another version may play differently, so it does not take this one up.
    fn checkpoint(&self) -> PathBuf {
        self.workshop(&format!("checkpoint-{}-{}", env!("CARGO_PKG_VERSION"), self.identity))
    }

    pub fn has_checkpoint(&self) -> bool {
        self.checkpoint().exists()
    }

    /// `played` is the pages of a journal that is known to be whole.
    pub fn open_checkpoint(&self, played: Option<&[u8]>) -> Result<Checkpoint, Error> {
        Checkpoint::open(self.checkpoint(), played)
    }

    pub(super) fn holds_same(&self, earlier: &Contents) -> bool {
        earlier.identity == self.identity
    }

    /// Refuses to write `names` over what must stay. Returns those of them that have been edited.
    fn check(&self, earlier: Option<&Contents>, names: &[String]) -> Result<Vec<String>, Error> {
        let refuse = |message: String, help: &str| Err(Fault::new(message).help(help).into());
        let mut edited = Vec::new();
        for name in names {
            let path = self.path.join(name);
            let unlisted = || ExistingFile::of(&path, None);
            match earlier.map_or_else(unlisted, |own| own.existing(&self.path, name)) {
                ExistingFile::Nothing | ExistingFile::Ours => {}
                ExistingFile::Edited => edited.push(name.clone()),
                ExistingFile::Foreign => {
                    let message =
                        format!("`{}` is in the way, and no run wrote it", path.display());
                    return refuse(message, "move it, or name another folder after --out");
                }
            }
        }
        let message = match (earlier.filter(|own| !self.holds_same(own)), edited.first()) {
            _ if self.clash != Clash::Refuse => return Ok(edited),
            (Some(other), _) => format!(
                "`{}` holds the results of a different experiment: {}",
                self.path.display(),
                other.describe()
            ),
            (_, Some(name)) => {
                format!("`{}` has been edited since it was written", self.path.join(name).display())
            }
            _ => return Ok(edited),
        };
        refuse(message, "name another folder after --out, or add --replace")
    }

    fn shelve(
        &self,
        earlier: Option<&Contents>,
        edited: Vec<String>,
    ) -> Result<Option<Backup>, Error> {
        let whole = earlier.filter(|own| {
            self.clash == Clash::BackUp && !(self.holds_same(own) && edited.is_empty())
        });
        let own = whole.into_iter().flat_map(|own| own.names().chain([RECORD])).map(String::from);
        let names: indexmap::IndexSet<String> = own.chain(edited.clone()).collect();
        if names.is_empty() {
            return Ok(None);
        }
        let path = contents::shelve(&self.path, &Vec::from_iter(names))?;
        Ok(Some(Backup { path, edited: whole.is_none().then_some(edited) }))
    }

    pub(super) fn staging(&self) -> Result<Staging, Error> {
        Staging::new(self.workshop(ASIDE), self.path.clone())
    }

    /// Adds `record`, with a list of the files, and moves them all into place.
    pub(super) fn publish(
        &self,
        mut staging: Staging,
        mut record: serde_json::Value,
    ) -> Result<Written, Error> {
        record["identity"] = self.identity.as_str().into();
        let earlier = Contents::read(&self.path);
        let lasting =
            |own: &Contents| own.lasting(&self.path, staging.names(), self.holds_same(own));
        let kept = earlier.as_ref().map(lasting).unwrap_or_default();
        let files = staging.finish(record, &kept)?;
        // The folder may have changed while the run was played.
        let backup = self.shelve(earlier.as_ref(), self.check(earlier.as_ref(), &files)?)?;
        for name in &files {
            make(self.path.join(name).parent().unwrap_or(&self.path))?;
        }
        // After this one step the results count as written: a later run would finish moving them.
        fs::rename(self.workshop(ASIDE), self.workshop(READY)).map_err(cannot_write(&self.path))?;
        self.move_in()?;
        let _ = fs::remove_file(self.checkpoint());
        Ok(Written { files, backup })
    }

    fn move_in(&self) -> Result<(), Error> {
        let ready = self.workshop(READY);
        if let Some(new) = Contents::read(&ready) {
            Contents::read(&self.path).inspect(|earlier| earlier.clear(&self.path, &new));
            let names = new.files.iter().map(String::as_str).chain([RECORD]);
            for name in names.filter(|name| ready.join(name).exists()) {
                let path = self.path.join(name);
                install(&ready.join(name), &path).map_err(cannot_write(&path))?;
            }
        }
        let _ = fs::remove_dir_all(ready);
        Ok(())
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.filter_map(|own| own.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// Refuses a folder whose results are not all there, and says why.
pub(super) fn finished(folder: &Path) -> Result<Contents, Fault> {
    let (workshop, contents) = (folder.join(WORKSHOP), Contents::read(folder));
    let (cause, help) = match contents {
        Some(contents) if !workshop.join(READY).exists() => return Ok(contents),
        _ if workshop.exists() => ("its run has not finished", "give the same `run` command again"),
        _ if folder.join(RECORD).exists() => {
            ("its run.json is damaged", "run the experiment again")
        }
        _ if folder.is_file() => {
            ("it is a file", "name the folder that `sandtable run` wrote, such as results/NAME")
        }
        _ if folder.is_dir() => ("it has no run.json", "name a folder that `sandtable run` wrote"),
        _ => ("there is no such folder", "name a folder that `sandtable run` wrote"),
    };
    Err(Fault::new(format!("cannot read results from `{}`: {cause}", folder.display())).help(help))
}
