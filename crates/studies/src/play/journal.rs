//! The work done so far, so that a run can go on from it, here or after a merge.
//!
//! A run that goes on starts again from the top, and finds its earlier fights already played. So a
//! study needs no saved state of its own.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use engine::Monitor;
use engine::input::{Error, Parsed};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

/// A long fight is noted in stretches of about this long.
const STRETCH_SECONDS: f64 = 2.0;

/// The default notes nothing.
#[derive(Default)]
pub struct Journal {
    earlier: Vec<u8>,
    /// Where each entry is in `earlier`.
    places: HashMap<u128, Range<usize>>,
    /// Spent on the earlier entries.
    pub seconds: f64,
    /// Entries that are not yet on a page.
    fresh: Option<Mutex<Vec<u8>>>,
}

pub fn key(of: impl Hash) -> u128 {
    let mut hasher = Xxh3Default::new();
    of.hash(&mut hasher);
    hasher.digest128()
}

impl Journal {
    pub fn new() -> Self {
        Self { fresh: Some(Mutex::default()), ..Self::default() }
    }

    pub fn is_kept(&self) -> bool {
        self.fresh.is_some()
    }

    pub fn is_blank(&self) -> bool {
        self.places.is_empty()
    }

    /// Takes in pages up to the first that is torn or damaged, and returns their length.
    pub fn read(&mut self, pages: &[u8]) -> usize {
        let mut rest = pages;
        while let Ok(((check, page), after)) = postcard::take_from_bytes::<(u64, &[u8])>(rest)
            && check == xxh3_64(page)
            && let Ok((seconds, mut entries)) = postcard::from_bytes::<(f64, &[u8])>(page)
        {
            while let Ok(((key, entry), more)) = postcard::take_from_bytes::<(u128, &[u8])>(entries)
            {
                let start = self.earlier.len();
                self.earlier.extend(entry);
                self.places.insert(key, start..self.earlier.len());
                entries = more;
            }
            self.seconds += seconds;
            rest = after;
        }
        pages.len() - rest.len()
    }

    /// All that was noted since the last page, which took `seconds`.
    pub fn turn_page(&self, seconds: f64) -> Option<Vec<u8>> {
        let fresh = self.fresh.as_ref()?;
        let entries = std::mem::take(&mut *fresh.lock().unwrap_or_else(PoisonError::into_inner));
        let page =
            postcard::to_stdvec(&(seconds, &entries)).ok().filter(|_| !entries.is_empty())?;
        postcard::to_stdvec(&(xxh3_64(&page), page)).ok()
    }

    fn find<T: DeserializeOwned>(&self, key: u128) -> Option<T> {
        postcard::from_bytes(&self.earlier[self.places.get(&key)?.clone()]).ok()
    }

    fn note(&self, key: u128, value: &impl Serialize) {
        if let Some(fresh) = &self.fresh
            && let Ok(entry) =
                postcard::to_stdvec(value).and_then(|v| postcard::to_stdvec(&(key, v)))
        {
            fresh.lock().unwrap_or_else(PoisonError::into_inner).extend(entry);
        }
    }

    /// What was noted under `key`; or else what `work` gives, which is then noted.
    pub fn recall<T: Serialize + DeserializeOwned, E>(
        &self,
        key: u128,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.find(key).map_or_else(|| work().inspect(|value| self.note(key, value)), Ok)
    }

    /// Plays `trials` in stretches of at least `least`, or finds them played and tells `monitor`.
    /// The clock cuts the stretches, so joining them must give the same wherever the cuts fall.
    pub fn stretches<T: Serialize + DeserializeOwned>(
        &self,
        fight: u128,
        trials: Range<u64>,
        least: u64,
        play: impl Fn(Range<u64>) -> Parsed<T>,
        monitor: Monitor,
    ) -> Result<Vec<T>, Error> {
        let (mut parts, mut start) = (Vec::new(), trials.start);
        let mut size = if self.is_kept() { least } else { u64::MAX };
        while start < trials.end {
            let key = key((fight, start));
            let found = self.find::<(u64, T)>(key).filter(|(end, _)| *end <= trials.end);
            let (end, part) = if let Some(found) = found {
                (monitor.progress)(found.0 - start);
                found
            } else {
                let (began, end) = (Instant::now(), trials.end.min(start.saturating_add(size)));
                let played = (end, play(start..end)?);
                // What was cut short must not pass for whole.
                monitor.check()?;
                let growth = (STRETCH_SECONDS / began.elapsed().as_secs_f64()).min(64.0);
                size = least.max((size as f64 * growth) as u64);
                self.note(key, &played);
                played
            };
            parts.push(part);
            start = end;
        }
        Ok(parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn total(journal: &Journal, trials: Range<u64>) -> (u64, u64) {
        let played = std::cell::Cell::new(0);
        let play = |trials: Range<u64>| {
            played.set(played.get() + trials.end - trials.start);
            Ok(trials.sum::<u64>())
        };
        (journal.stretches(7, trials, 3, play, Monitor::NONE).unwrap().iter().sum(), played.get())
    }

    #[test]
    fn pages_cut_or_damaged_anywhere_give_the_same_total() {
        let (first, mut pages) = (Journal::new(), Vec::new());
        for trials in [0..40, 40..100] {
            total(&first, trials);
            pages.push(first.turn_page(1.0).unwrap());
        }
        let whole = pages.concat();
        for at in 0..whole.len() {
            let mut damaged = whole.clone();
            damaged[at] ^= 0x10;
            for bytes in [&whole[..at], &damaged] {
                let mut again = Journal::new();
                let sound = again.read(bytes);
                let expected = if at < pages[0].len() { (0, 100) } else { (pages[0].len(), 60) };
                assert_eq!((sound, total(&again, 0..100)), (expected.0, (4950, expected.1)));
            }
        }
        let mut again = Journal::new();
        again.read(&whole);
        assert_eq!((total(&again, 0..100), again.seconds), ((4950, 0), 2.0));
    }
}
