//! What has been worked out, shared by all threads with no lock on reading.
//!
//! An answer lies in its slot beside a digest of its key, so that finding it takes one fetch from
//! memory. Two keys have the same digest about one time in 2⁶⁴, at the worst.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Mutex, OnceLock, PoisonError};

const FACTOR: u64 = 0xd134_2543_de82_ef95;
/// About how many bytes one memory may hold. Past that, answers are worked out each time.
const MOST_BYTES: usize = 1 << 28;
/// Each table has four times the slots of the one before, and is begun when that is half full.
const FIRST_SLOTS: usize = 16;
const TABLES: usize = 12;

type Digest = [u64; 2];
type Slot<V> = OnceLock<(Digest, V)>;

/// A hash table that only ever grows. The smaller ones stay, since answers in them may be in use.
pub struct Memory<V> {
    newest: AtomicUsize,
    tables: [OnceLock<Box<[Slot<V>]>>; TABLES],
    /// The answers, and their bytes.
    kept: Mutex<(usize, usize)>,
}

impl<V> Default for Memory<V> {
    fn default() -> Self {
        Self { newest: AtomicUsize::new(0), tables: Default::default(), kept: Mutex::default() }
    }
}

/// The NH hash of UMAC. Each pair of words has its own product, so none waits for another.
#[inline(always)]
fn digest(key: &[u64]) -> Digest {
    let (mut sum, mut salt) = (key.len() as u128, FACTOR);
    let mut salted = |word: u64| {
        salt = salt.wrapping_mul(FACTOR);
        u128::from(word.wrapping_add(salt))
    };
    let (pairs, odd) = key.as_chunks();
    for &[first, second] in pairs {
        sum = sum.wrapping_add(salted(first) * salted(second));
    }
    if let &[last] = odd {
        sum = sum.wrapping_add(salted(last) * salted(0));
    }
    [sum as u64, (sum >> 64) as u64]
}

/// The slot that has this digest, or else the empty one where it belongs.
#[inline(always)]
fn slot<V>(table: &[Slot<V>], [low, high]: Digest) -> (&Slot<V>, Option<&V>) {
    let mut at = ((low ^ high).wrapping_mul(FACTOR) >> 32) as usize;
    loop {
        let slot = &table[at & (table.len() - 1)];
        match slot.get() {
            None => return (slot, None),
            Some((own, value)) if (own[0] ^ low) | (own[1] ^ high) == 0 => {
                return (slot, Some(value));
            }
            Some(_) => at += 1,
        }
    }
}

impl<V: Clone> Memory<V> {
    #[inline(always)]
    pub fn get(&self, key: &[u64]) -> Option<&V> {
        slot(self.tables[self.newest.load(Acquire)].get()?, digest(key)).1
    }

    /// Keeps an answer that takes about so many `bytes`, or leaves it in `spare` if it is full.
    pub fn keep<'a>(
        &'a self,
        key: &[u64],
        (value, bytes): (V, usize),
        spare: &'a mut Option<V>,
    ) -> &'a V {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let (count, bytes) = (kept.0 + 1, kept.1 + bytes + 8 * size_of::<Slot<V>>());
        if bytes > MOST_BYTES {
            return spare.insert(value);
        }
        *kept = (count, bytes);
        let old = self.newest.load(Acquire);
        let newest = old + usize::from(2 * count > FIRST_SLOTS << (2 * old));
        let table = self.tables[newest].get_or_init(|| {
            let new: Box<[_]> = (0..FIRST_SLOTS << (2 * newest)).map(|_| Slot::new()).collect();
            let before = newest.checked_sub(1).and_then(|old| self.tables[old].get());
            for answer in before.into_iter().flatten().filter_map(Slot::get) {
                slot(&new, answer.0).0.get_or_init(|| answer.clone());
            }
            new
        });
        self.newest.store(newest, Release);
        let digest = digest(key);
        &slot(table, digest).0.get_or_init(|| (digest, value)).1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_answer_is_found_again_as_the_tables_grow_on_two_threads() {
        let (memory, key) = (Memory::default(), |own: u64| vec![own % 70, own / 70, 0, 1, 0]);
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| {
                    for own in 0..5_000 {
                        assert_eq!(*memory.keep(&key(own), (own, 0), &mut None), own);
                    }
                });
            }
        });
        assert!((0..5_000).all(|own| memory.get(&key(own)) == Some(&own)));
        assert_eq!(memory.get(&key(5_000)), None);
        assert_eq!(memory.get(&[0, 0, 0, 1]), None);
    }

    #[test]
    fn a_full_memory_hands_an_answer_back() {
        let (memory, mut spare) = (Memory::default(), None);
        assert_eq!(*memory.keep(&[1], (7, MOST_BYTES), &mut spare), 7);
        assert_eq!((spare, memory.get(&[1])), (Some(7), None));
    }
}
