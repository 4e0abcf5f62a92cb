//! Files that a command writes wherever it is told to: figures, reports, replays and examples.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use engine::input::{Error, Fault};

use super::checksum_comment::sealed;
use super::contents::Contents;
use super::destination::{
    ExistingFile, cannot_write, check_folder, install, is_stream, make, needs_writing_through,
    write_through,
};
use super::platform::is_same_file;

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A run's own report and charts may be drawn again on the word of its `run.json`.
fn recorded(path: &Path) -> Option<String> {
    let (name, folder) = (path.file_name()?.to_str()?, folder_of(path));
    let (run, name) = match name {
        "report.html" => (folder.to_owned(), name.to_owned()),
        _ => (folder.join(".."), format!("charts/{name}")),
    };
    let sum = Contents::read(&run)?.recorded(&name)?.to_owned();
    is_same_file(&run.join(name), path).then_some(sum)
}

/// Refuses a path at which something would be lost. `what` is the kind of file to be written.
pub(crate) fn check_file(what: &str, path: &Path) -> Result<(), Error> {
    let name = path.display();
    if path.file_name().is_none() || path.is_dir() {
        return Err(Fault::new(format!("`{name}` is a folder")).help("name a file").into());
    }
    check_folder(folder_of(path))?;
    let existing = match ExistingFile::of(path, None) {
        ExistingFile::Foreign => ExistingFile::of(path, recorded(path).as_deref()),
        known => known,
    };
    let cause = match existing {
        ExistingFile::Nothing | ExistingFile::Ours => return Ok(()),
        ExistingFile::Edited => "has been edited since it was written".into(),
        ExistingFile::Foreign => format!("is there already, and is no {what} as Sandtable left it"),
    };
    let help = "nothing was written. Write somewhere else, or move or delete that file";
    Err(Fault::new(format!("`{name}` {cause}")).help(help).into())
}

/// Writes them all, or none if any would destroy something.
pub(crate) fn write_files(what: &str, files: &[(PathBuf, Vec<u8>)]) -> Result<(), Error> {
    for (at, (path, bytes)) in files.iter().enumerate() {
        let is_twin = |(other, _): &(PathBuf, _)| other == path || is_same_file(other, path);
        if files[..at].iter().any(is_twin) && !is_stream(path) {
            let fault = Fault::new(format!("`{}` would be written twice", path.display()));
            return Err(fault.help("give each file a name of its own").into());
        }
        check_file(what, path)
            .or_else(|error| if holds(path, bytes) { Ok(()) } else { Err(error) })?;
    }
    files.iter().try_for_each(|(path, bytes)| write_file(path, bytes))
}

/// Whoever wrote it, nothing is lost if the same goes in its place.
fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|own| own.is_file() && own.len() <= bytes.len() as u64)
        && fs::read(path).is_ok_and(|old| old == bytes || sealed(old) == bytes)
}

/// Whatever is there is replaced, in one step.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if needs_writing_through(path) {
        return write_through(bytes, path).map_err(cannot_write(path));
    }
    let folder = folder_of(path);
    make(folder)?;
    let write = || -> io::Result<()> {
        // A file made this way has the usual permissions, which a temporary one would not.
        let create = |aside: &Path| File::create_new(aside);
        let mut aside = tempfile::Builder::new().prefix(".sandtable-").make_in(folder, create)?;
        aside.write_all(bytes)?;
        install(&aside.into_temp_path(), path)
    };
    write().map_err(cannot_write(path))
}
