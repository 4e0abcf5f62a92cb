//! Saves a run's checkpoint as it plays, and answers Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::terminal;
use crate::input::Error;
use crate::output::{Checkpoint, Folder};

const BETWEEN_SAVES: Duration = Duration::from_secs(1);
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
const TO_GO_ON: &str = "Give the same command again to resume from the last checkpoint.";

/// Does `work`, with a thread of its own to keep watch, since one fight may take minutes.
pub(super) fn keeping<T>(
    folder: &Folder,
    checkpoint: &Checkpoint,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    let must_stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&must_stop))
            .map_err(|cause| Error::failure("listen for Ctrl-C", cause))?;
    }
    let (working, ended) = mpsc::channel::<()>();
    let keep_watch = move || {
        let mut saved = Instant::now();
        while ended.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
            let is_stopped = must_stop.load(Ordering::Relaxed);
            if is_stopped || saved.elapsed() >= BETWEEN_SAVES {
                let failure = checkpoint.save().err();
                if is_stopped || failure.is_some() {
                    stop(folder, failure);
                }
                saved = Instant::now();
            }
        }
    };
    let result = std::thread::scope(|scope| {
        let _working = working;
        scope.spawn(keep_watch);
        work()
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

fn stop(folder: &Folder, failure: Option<Error>) -> ! {
    folder.abandon();
    terminal::note("");
    match failure {
        Some(error) => terminal::complain(&error.with_help(TO_GO_ON)),
        None => terminal::note(&format!("Interrupted. {TO_GO_ON}")),
    }
    std::process::exit(1)
}
