//! What only Unix can tell of a file, and what stands in for that elsewhere.

#[cfg(not(unix))]
pub(crate) use other::*;
#[cfg(unix)]
pub(crate) use unix::*;

#[cfg(unix)]
mod unix {
    use std::fs::{self, File, Metadata};
    use std::io;
    use std::os::fd::AsFd;
    use std::os::unix::fs::{MetadataExt, chown};
    use std::path::Path;

    fn is_same(a: io::Result<Metadata>, b: io::Result<Metadata>) -> bool {
        a.is_ok_and(|a| b.is_ok_and(|b| (a.dev(), a.ino()) == (b.dev(), b.ino())))
    }

    pub fn is_at(file: &File, path: &Path) -> bool {
        is_same(file.metadata(), path.metadata())
    }

    pub fn is_same_file(a: &Path, b: &Path) -> bool {
        is_same(a.metadata(), b.metadata())
    }

    pub fn is_stdout(path: &Path) -> bool {
        io::stdout().as_fd().try_clone_to_owned().is_ok_and(|own| is_at(&own.into(), path))
    }

    pub fn has_other_names(file: &Metadata) -> bool {
        file.nlink() > 1
    }

    /// Gives `path` the owner and mode of `old`.
    pub fn take_on_access(path: &Path, old: &Metadata) -> io::Result<()> {
        chown(path, Some(old.uid()), Some(old.gid()))?;
        fs::set_permissions(path, old.permissions())
    }
}

#[cfg(not(unix))]
mod other {
    use std::fs::{self, File, Metadata};
    use std::io;
    use std::path::Path;

    pub fn is_at(_: &File, path: &Path) -> bool {
        path.exists()
    }

    pub fn is_same_file(a: &Path, b: &Path) -> bool {
        a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
    }

    pub fn is_stdout(_: &Path) -> bool {
        false
    }

    pub fn has_other_names(_: &Metadata) -> bool {
        false
    }

    pub fn take_on_access(path: &Path, old: &Metadata) -> io::Result<()> {
        fs::set_permissions(path, old.permissions())
    }
}
