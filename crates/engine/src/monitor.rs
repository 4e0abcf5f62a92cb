//! How a caller follows long work, and stops it.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::input::Error;

static NEVER: AtomicBool = AtomicBool::new(false);

/// The caller's hold on work in progress. Any thread may use it.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    /// Told of each further amount of work done.
    pub progress: &'a (dyn Fn(u64) + Sync),
    /// Told of an answer that is good enough to show while a better is worked out.
    pub interim: &'a (dyn Fn(&str) + Sync),
    /// Once it is set, work ends early and what it returns is to be thrown away.
    pub stop: &'a AtomicBool,
}

impl Monitor<'_> {
    /// For work that nobody watches.
    pub const NONE: Monitor<'static> =
        Monitor { progress: &|_| {}, interim: &|_| {}, stop: &NEVER };

    /// The same with no word of progress, for work that its caller counts as a whole.
    pub fn silent(self) -> Self {
        Self { progress: &|_| {}, ..self }
    }

    #[inline]
    pub fn is_stopped(self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn check(self) -> Result<(), Error> {
        if self.is_stopped() { Err(Error::cancelled()) } else { Ok(()) }
    }
}
