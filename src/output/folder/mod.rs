//! The folder of a run's results. One run holds it at a time, and touches only what a run wrote.

mod checkpoint;
mod contents;
mod lock;
mod staging;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::input::{Error, Fault};
pub(crate) use checkpoint::Checkpoint;
pub(super) use contents::{Contents, RECORD};
use lock::Lock;
pub(super) use staging::Staging;

/// Holds the lock, the checkpoints and the files being written. It goes when a run ends well.
const WORKSHOP: &str = ".sandtable";
/// In the workshop: files being written, and then the same once they all are.
const ASIDE: &str = "aside";
const READY: &str = "ready";

/// What to do with results that a run would replace, if they are another experiment's or edited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clash {
    Refuse,
    Replace,
    /// Keep them in a folder alongside.
    Shelve,
}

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
    /// Where the results that it replaced are kept.
    pub shelf: Option<PathBuf>,
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error + '_ {
    move |cause| Error::failure(format!("write `{}`", path.display()), cause)
}

fn make(folder: &Path) -> Result<(), Error> {
    if let Some(file) = folder.ancestors().find(|path| path.exists()).filter(|path| !path.is_dir())
    {
        let message =
            format!("cannot put results in `{}`: `{}` is a file", folder.display(), file.display());
        return Err(Fault::new(message).help("name a folder after --out").into());
    }
    fs::create_dir_all(folder).map_err(cannot_write(folder))
}

impl Folder {
    /// Whatever would stop the results from being written is found now, so far as it can be.
    pub fn claim(path: &Path, identity: String, clash: Clash) -> Result<Self, Error> {
        let folder = Self { _lock: Lock::take(path)?, path: path.into(), identity, clash };
        folder.move_in()?;
        let earlier = Contents::read(path);
        let usual = ["results.parquet", "results.csv", "report.html", RECORD].map(String::from);
        let again = earlier.iter().flat_map(|own| &own.files).filter(|_| folder.is_same(&earlier));
        folder.check(&earlier, &usual.iter().chain(again).cloned().collect::<Vec<_>>())?;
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

    fn is_same(&self, earlier: &Option<Contents>) -> bool {
        earlier.as_ref().is_none_or(|earlier| earlier.identity == self.identity)
    }

    /// Refuses to write `names` over what must stay. Says whether something should be shelved.
    fn check(&self, earlier: &Option<Contents>, names: &[String]) -> Result<bool, Error> {
        let refuse = |message: String, help: &str| Err(Fault::new(message).help(help).into());
        let mut edited = None;
        for name in names {
            let path = self.path.join(name);
            match earlier.as_ref().filter(|earlier| earlier.lists(name)) {
                _ if path.symlink_metadata().is_err() => {}
                Some(earlier) if path.is_file() => {
                    edited = edited.or(earlier.is_edited(&self.path, name).then_some(path));
                }
                _ => {
                    let message =
                        format!("`{}` is in the way, and no run wrote it", path.display());
                    return refuse(message, "move it, or name another folder after --out");
                }
            }
        }
        let message = match (earlier, edited) {
            (Some(other), _) if !self.is_same(earlier) => format!(
                "`{}` holds the results of a different experiment: {}",
                self.path.display(),
                other.describe()
            ),
            (_, Some(path)) => format!("`{}` has been edited since it was written", path.display()),
            _ => return Ok(false),
        };
        match self.clash {
            Clash::Refuse => refuse(message, "name another folder after --out, or add --replace"),
            clash => Ok(clash == Clash::Shelve),
        }
    }

    pub(super) fn staging(&self) -> Result<Staging, Error> {
        Staging::new(self.workshop(ASIDE), self.path.clone())
    }

    /// Drops files that are half written. The checkpoint stays.
    pub fn abandon(&self) {
        let _ = fs::remove_dir_all(self.workshop(ASIDE));
    }

    /// Adds `record`, with a list of the files, and moves them all into place.
    pub(super) fn publish(
        &self,
        mut staging: Staging,
        mut record: serde_json::Value,
    ) -> Result<Written, Error> {
        record["identity"] = self.identity.as_str().into();
        let files = staging.seal(record)?;
        let earlier = Contents::read(&self.path);
        let must_shelve = self.check(&earlier, &files)?;
        let shelf =
            earlier.filter(|_| must_shelve).map(|own| own.shelve(&self.path)).transpose()?;
        for name in &files {
            make(self.path.join(name).parent().unwrap_or(&self.path))?;
        }
        // After this one step the results count as written: a later run would finish moving them.
        fs::rename(self.workshop(ASIDE), self.workshop(READY)).map_err(cannot_write(&self.path))?;
        self.move_in()?;
        let _ = fs::remove_file(self.checkpoint());
        Ok(Written { files, shelf })
    }

    fn move_in(&self) -> Result<(), Error> {
        let ready = self.workshop(READY);
        if let Some(new) = Contents::read(&ready) {
            Contents::read(&self.path).inspect(|earlier| earlier.clear(&self.path, &new));
            let names = new.files.iter().map(String::as_str).chain([RECORD]);
            for name in names.filter(|name| ready.join(name).exists()) {
                let path = self.path.join(name);
                fs::rename(ready.join(name), &path).map_err(cannot_write(&path))?;
            }
        }
        let _ = fs::remove_dir_all(ready);
        Ok(())
    }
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

/// Writes one file, whole or not at all.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if path.file_name().is_none() || path.is_dir() {
        let fault = Fault::new(format!("`{}` is a folder", path.display()));
        return Err(fault.help("name a file").into());
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    make(folder)?;
    let write = || {
        // A file made this way has the usual permissions, which a temporary one would not.
        let create = |aside: &Path| fs::File::create_new(aside);
        let mut aside = tempfile::Builder::new().prefix(".sandtable-").make_in(folder, create)?;
        aside.write_all(bytes)?;
        aside.persist(path).map(drop).map_err(io::Error::from)
    };
    write().map_err(cannot_write(path))
}
