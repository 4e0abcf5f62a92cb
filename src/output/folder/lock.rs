//! Keeps a second run out of a folder. The system lets go of it however the first one ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use engine::input::Error;

use super::destination::{cannot_write, make};
use super::platform::is_at;

/// Holds the lock, the checkpoints and the files being written. It goes when a run ends well.
pub(super) const WORKSHOP: &str = ".sandtable";

/// A folder that this run holds until it is dropped.
pub(super) struct Lock {
    /// `None` once it is closed.
    file: Option<File>,
    path: PathBuf,
    /// The workshop and any folders made for it, innermost first. They go again if left empty.
    made: Vec<PathBuf>,
}

impl Lock {
    pub fn take(folder: &Path) -> Result<Self, Error> {
        let (workshop, missing) = (folder.join(WORKSHOP), folder.ancestors());
        let missing = missing.take_while(|path| !path.exists()).map(Path::to_owned);
        let made = [workshop.clone()].into_iter().chain(missing).collect();
        make(folder)?;
        make(&workshop)?;
        let path = workshop.join("lock");
        let file = File::options().create(true).append(true).read(true).open(&path);
        let file = file.map_err(cannot_write(folder))?;
        let is_ours = match file.try_lock() {
            // A run that was just ending may have removed the file since it was opened.
            Ok(()) => is_at(&file, &path),
            Err(TryLockError::WouldBlock) => false,
            // Some clusters' disks have no locks, and refusing would shut their users out.
            Err(TryLockError::Error(_)) => true,
        };
        if !is_ours {
            let cause = "another run is using it. Let that one end, or name another after --out";
            return Err(Error::failure(format!("write to `{}`", folder.display()), cause));
        }
        Ok(Self { file: Some(file), path, made })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // Windows keeps a file in its folder until it is closed.
        let _ = self.file.take().map(|file| file.unlock());
        let _ = self.made.iter().try_for_each(fs::remove_dir);
    }
}
