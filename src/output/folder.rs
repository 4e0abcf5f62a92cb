//! Files are written aside and moved into place together, so none is ever left half written.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use crate::input::{Error, Fault};

/// It lists the files of a run, and is moved into place last.
pub(super) const RECORD: &str = "run.json";

pub(crate) struct Staging {
    folder: PathBuf,
    /// Removed, with all that is in it, unless the run is published.
    aside: TempDir,
    files: Vec<String>,
}

fn cannot_write(path: &Path) -> impl Fn(std::io::Error) -> Error + '_ {
    move |cause| Error::failure(format!("write `{}`", path.display()), cause)
}

impl Staging {
    /// Makes nothing that outlasts it, so it also serves to try a folder before a long run.
    pub fn new(folder: &Path) -> Result<Self, Error> {
        // Within the nearest folder that exists, a move cannot cross from one disk to another.
        let home = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
        if !home.is_dir() {
            let fault = Fault::new(format!(
                "cannot put results in `{}`: `{}` is a file",
                folder.display(),
                home.display()
            ));
            return Err(fault.help("name a folder after --out").into());
        }
        let aside = tempfile::Builder::new()
            .prefix(".sandtable-")
            .tempdir_in(home)
            .map_err(cannot_write(folder))?;
        Ok(Self { folder: folder.to_owned(), aside, files: Vec::new() })
    }

    pub fn files(&self) -> &[String] {
        &self.files
    }

    pub fn create(&mut self, name: &str) -> Result<File, Error> {
        let path = self.aside.path().join(name);
        self.files.push(name.to_owned());
        let made =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(&path));
        made.map_err(cannot_write(&self.folder.join(name)))
    }

    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.create(name)?.write_all(bytes).map_err(cannot_write(&self.folder.join(name)))
    }

    /// Replaces the files of any earlier run, and touches nothing else in the folder.
    pub fn publish(self) -> Result<Vec<String>, Error> {
        let stale = self.earlier_files();
        // Whatever can go wrong should do so before the first file has moved.
        for path in self.files.iter().map(|name| self.folder.join(name)) {
            if path.is_dir() {
                return Err(Error::failure(
                    format!("write `{}`", path.display()),
                    "a folder has that name",
                ));
            }
            path.parent().map_or(Ok(()), fs::create_dir_all).map_err(cannot_write(&path))?;
        }
        for name in &self.files {
            let path = self.folder.join(name);
            fs::rename(self.aside.path().join(name), &path).map_err(cannot_write(&path))?;
        }
        for name in stale.iter().filter(|name| !self.files.contains(name)) {
            // One that has gone already, or will not go, does the new results no harm.
            let _ = fs::remove_file(self.folder.join(name));
        }
        Ok(self.files)
    }

    fn earlier_files(&self) -> Vec<String> {
        #[derive(serde::Deserialize)]
        struct Earlier {
            files: Vec<String>,
        }
        let earlier = fs::read(self.folder.join(RECORD))
            .ok()
            .and_then(|bytes| serde_json::from_slice::<Earlier>(&bytes).ok());
        let files = earlier.map_or(Vec::new(), |earlier| earlier.files);
        let has_twin = |name: &str| files.contains(&name.replace(".csv", ".parquet"));
        // House rules that a study wrote are kept, since an experiment may name them by now.
        let is_ours = |name: &&String| {
            let inside =
                Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            let is_table =
                name.ends_with(".parquet") || name.ends_with(".csv") && !name.contains('/');
            inside && (name.starts_with("charts/") || is_table && has_twin(name))
        };
        files.iter().filter(is_ours).cloned().collect()
    }
}

/// Writes one file, whole or not at all.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let Some(name) = path.file_name().filter(|_| !path.is_dir()) else {
        return Err(Fault::new(format!("`{}` is a folder", path.display()))
            .help("name a file")
            .into());
    };
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let staging = Staging::new(folder)?;
    let aside = staging.aside.path().join(name);
    let written = fs::write(&aside, bytes)
        .and_then(|()| fs::create_dir_all(folder))
        .and_then(|()| fs::rename(&aside, path));
    written.map_err(cannot_write(path))
}
