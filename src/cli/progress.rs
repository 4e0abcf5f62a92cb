//! A bar with the time left; or, where there is no terminal, a line now and then.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::terminal;

const SECONDS_BETWEEN_LINES: u64 = 5;

/// Shows how far a run has got.
pub(super) struct Progress {
    bar: ProgressBar,
    total: u64,
    lines: AtomicU64,
    /// When the pace began to be measured, and the share done by then: a checkpoint is run through
    /// at once.
    start: OnceLock<(Duration, f64)>,
}

impl Progress {
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left ");
        let bar = ProgressBar::new(total)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar, total, lines: AtomicU64::new(0), start: OnceLock::new() }
    }

    /// A quick run has its answer soon enough.
    pub fn say(&self, text: &str) {
        if self.bar.elapsed().as_secs() >= SECONDS_BETWEEN_LINES {
            self.bar.suspend(|| terminal::note(&textwrap::fill(text, 100)));
        }
    }

    pub fn advance(&self, work: u64) {
        self.bar.inc(work);
        let (elapsed, done) = (self.bar.elapsed(), self.bar.position() as f64 / self.total as f64);
        if elapsed.as_secs() == 0 {
            return;
        }
        let (since, before) = *self.start.get_or_init(|| (elapsed, done));
        let due = elapsed.as_secs() / SECONDS_BETWEEN_LINES;
        if (before + 1e-9..1.0).contains(&done)
            && self.lines.fetch_max(due, Ordering::Relaxed) < due
            && self.bar.is_hidden()
        {
            let left = HumanDuration(
                elapsed.saturating_sub(since).mul_f64((1.0 - done) / (done - before)),
            );
            terminal::note(&format!("{:.0}% done, {left} left", done * 100.0));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
