//! What has been worked out, shared by all threads with no lock on reading.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

const ROOT_BITS: u32 = 10;
const FACTOR: u64 = 0xd134_2543_de82_ef95;
/// About how many bytes one memory may hold. Past that, answers are worked out each time.
const MOST_BYTES: usize = 1 << 28;

/// A place in the tree.
type Link<V> = OnceLock<Box<Node<V>>>;

/// One answer, and the places of those whose hashes start as its own does.
struct Node<V> {
    key: Box<[u64]>,
    value: V,
    children: [Link<V>; 4],
}

/// A tree of hashes that only ever grows.
pub struct Memory<V> {
    roots: OnceLock<Box<[Link<V>; 1 << ROOT_BITS]>>,
    bytes: AtomicUsize,
}

impl<V> Default for Memory<V> {
    fn default() -> Self {
        Self { roots: OnceLock::new(), bytes: AtomicUsize::new(0) }
    }
}

/// Its highest bits are the best. Each word has its own factor, so none waits for another.
#[inline(always)]
fn hash(key: &[u64]) -> u64 {
    let (mut sum, mut factor) = (0u64, FACTOR);
    for word in key {
        sum = sum.wrapping_add(word.wrapping_mul(factor));
        factor = factor.wrapping_mul(FACTOR);
    }
    (sum ^ sum >> 32).wrapping_mul(FACTOR)
}

impl<V> Memory<V> {
    #[inline(always)]
    pub fn get(&self, key: &[u64]) -> Option<&V> {
        let mut hash = hash(key);
        let mut node = self.roots.get()?[(hash >> (64 - ROOT_BITS)) as usize].get()?;
        let differ = |own: &[u64]| own.iter().zip(key).fold(0, |bits, (a, b)| bits | a ^ b) != 0;
        while node.key.len() != key.len() || differ(&node.key[..key.len()]) {
            hash = hash.rotate_left(2);
            node = node.children[(hash >> (64 - ROOT_BITS)) as usize % 4].get()?;
        }
        Some(&node.value)
    }

    /// Keeps an answer that takes about so many `bytes`, or leaves it in `spare` if it is full.
    pub fn keep<'a>(
        &'a self,
        key: &[u64],
        (value, bytes): (V, usize),
        spare: &'a mut Option<V>,
    ) -> &'a V {
        if self.bytes.fetch_add(bytes + size_of::<Node<V>>(), Relaxed) > MOST_BYTES {
            return spare.insert(value);
        }
        let roots = self.roots.get_or_init(|| Box::new([const { Link::new() }; 1 << ROOT_BITS]));
        let mut hash = hash(key);
        let mut link = &roots[(hash >> (64 - ROOT_BITS)) as usize];
        let mut new = Box::new(Node { key: key.into(), value, children: Default::default() });
        loop {
            let refused = link.set(new).err();
            let node = link.wait();
            match refused {
                Some(back) if *node.key != *key => new = back,
                _ => return &node.value,
            }
            hash = hash.rotate_left(2);
            link = &node.children[(hash >> (64 - ROOT_BITS)) as usize % 4];
        }
    }
}
