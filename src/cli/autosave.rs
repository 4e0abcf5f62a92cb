//! Saves a run's checkpoint as it plays, and stops it at Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use engine::input::Error;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::output::{Checkpoint, Folder};

const BETWEEN_SAVES: Duration = Duration::from_secs(1);
const TO_GO_ON: &str = "Give the same command again to resume from the last checkpoint.";

/// Does `work`, which must end soon after its flag is set. Another thread saves, since one fight
/// may take minutes.
pub(super) fn with_autosave<T>(
    folder: &Folder,
    checkpoint: &Checkpoint,
    work: impl FnOnce(&AtomicBool) -> Result<T, Error>,
) -> Result<T, Error> {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&stop))
            .map_err(|cause| Error::failure("listen for Ctrl-C", cause))?;
    }
    let (stop, (working, ended)) = (&*stop, mpsc::channel::<()>());
    let save = move || {
        while ended.recv_timeout(BETWEEN_SAVES) == Err(RecvTimeoutError::Timeout) {
            checkpoint.save().inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
        }
        Ok(())
    };
    let result = std::thread::scope(|scope| {
        let (saver, result) = (scope.spawn(save), work(stop));
        drop(working);
        let saved = saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        // A failure to save is why the work stopped.
        result.map_err(|error| saved.err().unwrap_or(error))
    });
    result.map_err(|error| {
        // A short run that is refused leaves nothing behind.
        if error.is_bad_input() && !folder.has_checkpoint() {
            return error;
        }
        // The disk may be full, in which case the earlier pages must do.
        let _ = checkpoint.save();
        if error.is_bad_input() { error } else { error.with_help(TO_GO_ON) }
    })
}
