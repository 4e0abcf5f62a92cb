//! Odds that have been worked out under one rulebook, shared by all its battles and threads.
//!
//! A battle asks thousands of times, so a look-up must take no lock. Each answer depends only on
//! its key: one that is lost to a race or a full table is just worked out again.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

/// Each table is started when the one before is a quarter full. The last takes 32 MB.
const SIZES: [usize; 4] = [1 << 12, 1 << 15, 1 << 18, 1 << 21];
/// The neighbouring slots that a key may be in.
const PROBES: usize = 4;

/// An answer, and its key mixed with it, so that a slot which is half written matches no key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    answer: AtomicU64,
}

/// Answers by their keys, which are hashes.
#[derive(Default)]
pub struct OddsMemory {
    tables: [OnceLock<Box<[Slot]>>; SIZES.len()],
    newest: AtomicUsize,
    stored: AtomicUsize,
}

impl std::fmt::Debug for OddsMemory {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("OddsMemory")
    }
}

impl OddsMemory {
    #[inline(always)]
    pub(super) fn recall(&self, key: u64, work_out: impl FnOnce() -> u64) -> u64 {
        let newest = self.newest.load(Relaxed) % SIZES.len();
        self.find(newest, key).unwrap_or_else(|| self.learn(newest, key, work_out))
    }

    #[inline(always)]
    fn slots(&self, table: usize, key: u64) -> Option<&[Slot]> {
        let first = key as usize & (SIZES[table] - 1);
        self.tables[table].get()?.get(first..first + PROBES)
    }

    #[inline(always)]
    fn find(&self, table: usize, key: u64) -> Option<u64> {
        self.slots(table, key)?.iter().find_map(|slot| {
            let answer = slot.answer.load(Relaxed);
            (slot.check.load(Relaxed) ^ answer == key).then_some(answer)
        })
    }

    #[cold]
    #[inline(never)]
    fn learn(&self, newest: usize, key: u64, work_out: impl FnOnce() -> u64) -> u64 {
        let answer = (0..newest).find_map(|older| self.find(older, key)).unwrap_or_else(work_out);
        self.tables[newest]
            .get_or_init(|| (0..SIZES[newest] + PROBES).map(|_| Slot::default()).collect());
        let slots = self.slots(newest, key).unwrap_or_default();
        if let Some(slot) = slots.iter().find(|slot| slot.check.load(Relaxed) == 0).or(slots.last())
        {
            slot.answer.store(answer, Relaxed);
            slot.check.store(key ^ answer, Relaxed);
        }
        if self.stored.fetch_add(1, Relaxed) > SIZES[newest] / 4 && newest + 1 < SIZES.len() {
            self.newest.fetch_max(newest + 1, Relaxed);
        }
        answer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_right_and_nearly_all_worked_out_only_once() {
        let (memory, mut worked) = (OddsMemory::default(), 0);
        for number in (1..20_000u64).chain(1..20_000) {
            let key = number.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
            let answer = memory.recall(key, || {
                worked += 1;
                3 * number
            });
            assert_eq!(answer, 3 * number);
        }
        assert!(worked < 20_200, "{worked}");
    }
}
