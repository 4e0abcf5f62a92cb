//! The one rule for all that we write: never destroy what we did not write, or what has been
//! changed since. [`ExistingFile::of`] says what is at a path, and [`install`] takes its place.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use engine::input::{Error, Fault};
use xxhash_rust::xxh3::Xxh3Default;

use super::checksum_comment;
use super::platform::{has_other_names, is_stdout, take_on_access};

/// No page or figure of ours is larger, so such a file need not be read.
const MOST_SEALED_BYTES: u64 = 1 << 28;

/// What is at a path that we mean to write to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExistingFile {
    /// Nothing to lose: no file, an empty one, a pipe or a device.
    Nothing,
    /// Just as we wrote it.
    Ours,
    Edited,
    Foreign,
}

impl ExistingFile {
    /// `recorded` is the checksum that a `run.json` has for the file.
    pub fn of(path: &Path, recorded: Option<&str>) -> Self {
        let Ok(metadata) = path.metadata() else { return Self::Nothing };
        if is_stream(path) || metadata.is_file() && metadata.len() == 0 {
            return Self::Nothing;
        }
        if metadata.is_dir() {
            return Self::Foreign;
        }
        if recorded.is_some_and(|sum| checksum(path).is_ok_and(|now| now == sum)) {
            return Self::Ours;
        }
        let bytes = (metadata.len() <= MOST_SEALED_BYTES).then(|| fs::read(path).ok()).flatten();
        match bytes.unwrap_or_default() {
            bytes if checksum_comment::is_intact(&bytes) => Self::Ours,
            bytes if recorded.is_some() || checksum_comment::has_label(&bytes) => Self::Edited,
            _ => Self::Foreign,
        }
    }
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

pub(super) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error + '_ {
    move |cause| Error::failure(format!("write `{}`", path.display()), cause)
}

/// Refuses a folder that cannot be made, since a file has its name or that of one above it.
pub(super) fn check_folder(folder: &Path) -> Result<(), Error> {
    match folder.ancestors().find(|path| path.exists()).filter(|path| !path.is_dir()) {
        None => Ok(()),
        Some(file) => {
            let (folder, file) = (folder.display(), file.display());
            let message = format!("cannot put results in `{folder}`: `{file}` is a file");
            Err(Fault::new(message).help("name another folder").into())
        }
    }
}

pub(super) fn make(folder: &Path) -> Result<(), Error> {
    check_folder(folder)?;
    fs::create_dir_all(folder).map_err(cannot_write(folder))
}

/// Whether it is a pipe, a device or our own standard output, which take bytes and hold none.
pub(crate) fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|own| !own.is_file() && !own.is_dir()) || is_stdout(path)
}

/// Whether a rename onto it would cut a link, or put a plain file in place of a stream.
pub(super) fn needs_writing_through(path: &Path) -> bool {
    let is_shared = |own: Metadata| !own.is_file() || has_other_names(&own);
    path.symlink_metadata().is_ok_and(is_shared) || is_stdout(path)
}

pub(super) fn write_through(mut content: impl Read, path: &Path) -> io::Result<()> {
    // Opening standard output anew would start again at the top of a file that it is sent to.
    let mut out: Box<dyn Write> =
        if is_stdout(path) { Box::new(io::stdout()) } else { Box::new(File::create(path)?) };
    match io::copy(&mut content, &mut out).and_then(|_| out.flush()) {
        // The reader has all that it wanted.
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Moves a finished file to `path`. What was there keeps its mode, its owner and its links.
pub(super) fn install(finished: &Path, path: &Path) -> io::Result<()> {
    let can_rename = !needs_writing_through(path)
        && path.metadata().map_or(true, |old| take_on_access(finished, &old).is_ok());
    match can_rename.then(|| fs::rename(finished, path)) {
        Some(Err(cause)) if cause.kind() == io::ErrorKind::CrossesDevices => {}
        Some(result) => return result,
        None => {}
    }
    write_through(File::open(finished)?, path)?;
    fs::remove_file(finished)
}
