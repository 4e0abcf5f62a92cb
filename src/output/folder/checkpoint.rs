//! A run's journal on disk. Pages are only ever added, so a kill can spoil only the last.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use engine::input::Error;
use studies::play::Journal;

use super::destination::cannot_write;

/// A journal, and the file that it is saved to.
pub(crate) struct Checkpoint {
    pub journal: Journal,
    path: PathBuf,
    /// When the last page was turned. It is held while one is written.
    turned: Mutex<Instant>,
}

impl Checkpoint {
    /// Starts from the pages already `played`, or else from what an earlier try left.
    pub(super) fn open(path: PathBuf, played: Option<&[u8]>) -> Result<Self, Error> {
        let mut journal = Journal::new();
        if let Some(pages) = played {
            fs::write(&path, pages).map_err(cannot_write(&path))?;
        }
        if path.exists() {
            let mut take_up = || {
                let sound = journal.read(&fs::read(&path)?);
                File::options().write(true).open(&path)?.set_len(sound as u64)
            };
            take_up().map_err(cannot_write(&path))?;
        }
        Ok(Self { journal, path, turned: Mutex::new(Instant::now()) })
    }

    pub fn save(&self) -> Result<(), Error> {
        let mut turned = self.turned.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(page) = self.journal.turn_page(turned.elapsed().as_secs_f64()) else {
            return Ok(());
        };
        *turned = Instant::now();
        let file = File::options().create(true).append(true).open(&self.path);
        let saved = file.and_then(|mut file| file.write_all(&page).and_then(|()| file.sync_data()));
        saved.map_err(|cause| Error::failure("save a checkpoint", cause))
    }

    /// Every page so far.
    pub(in crate::output) fn pages(&self) -> Result<Vec<u8>, Error> {
        self.save()?;
        match fs::read(&self.path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            read => read.map_err(|cause| Error::failure("read the checkpoint", cause)),
        }
    }
}
