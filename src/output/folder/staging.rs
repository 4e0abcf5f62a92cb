//! Files are written aside, so that none is ever left half written among the results.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use engine::input::Error;
use serde_json::{Map, Value, json};

use super::contents::{Checksums, RECORD, record_checksum};
use super::destination::{cannot_write, checksum};

/// The files of a run, until they are all whole.
pub(crate) struct Staging {
    /// Removed, with all that is in it, unless it has been moved.
    aside: PathBuf,
    /// Where the files are bound for.
    folder: PathBuf,
    files: Vec<String>,
}

impl Staging {
    pub(super) fn new(aside: PathBuf, folder: PathBuf) -> Result<Self, Error> {
        // A run that was killed may have left some.
        let _ = fs::remove_dir_all(&aside);
        fs::create_dir(&aside).map_err(cannot_write(&folder))?;
        Ok(Self { aside, folder, files: Vec::new() })
    }

    pub fn create(&mut self, name: &str) -> Result<File, Error> {
        let path = self.aside.join(name);
        self.files.push(name.to_owned());
        let made =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(&path));
        made.map_err(cannot_write(&self.folder.join(name)))
    }

    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.create(name)?.write_all(bytes).map_err(cannot_write(&self.folder.join(name)))
    }

    pub(super) fn names(&self) -> &[String] {
        &self.files
    }

    /// Writes the record last, sees everything onto the disk, and returns the files' names.
    pub(super) fn finish(
        &mut self,
        mut record: Value,
        kept: &Checksums,
    ) -> Result<Vec<String>, Error> {
        let mut checksums = Map::new();
        for name in &self.files {
            let sum = checksum(&self.aside.join(name));
            checksums
                .insert(name.clone(), sum.map_err(cannot_write(&self.folder.join(name)))?.into());
        }
        (record["files"], record["checksums"]) = (self.files.clone().into(), checksums.into());
        if !kept.is_empty() {
            record["kept"] = json!(kept);
        }
        record["checksum"] = record_checksum(&record).into();
        self.write(RECORD, format!("{record:#}\n").as_bytes())?;
        for name in &self.files {
            let file = File::options().append(true).open(self.aside.join(name));
            file.and_then(|file| file.sync_all()).map_err(cannot_write(&self.folder.join(name)))?;
        }
        Ok(self.files.clone())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.aside);
    }
}
