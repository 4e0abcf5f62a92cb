//! Tests up to 64 clauses at once.

use super::condition::Clause;

/// For each byte of a situation that any clause looks at, the clauses that each of its values
/// allows. The cost then hardly grows with the number of modifiers.
#[derive(Clone, Debug)]
pub(super) struct ClauseIndex {
    all: u64,
    bytes: Vec<(usize, [u64; 256])>,
}

fn bytes_of(bits: [u64; 2]) -> [u8; 16] {
    (u128::from(bits[0]) | u128::from(bits[1]) << 64).to_le_bytes()
}

impl ClauseIndex {
    pub fn new(clauses: impl Iterator<Item = Clause>) -> Self {
        let clauses: Vec<_> =
            clauses.map(|clause| (bytes_of(clause.mask), bytes_of(clause.want))).collect();
        let allowed = |byte: usize, value: u8| -> u64 {
            (0..)
                .zip(&clauses)
                .map(|(bit, (mask, want))| u64::from(value & mask[byte] == want[byte]) << bit)
                .sum()
        };
        let used = (0..16).filter(|&byte| clauses.iter().any(|(mask, _)| mask[byte] != 0));
        Self {
            all: u64::MAX >> (64 - clauses.len()),
            bytes: used
                .map(|byte| (byte, std::array::from_fn(|value| allowed(byte, value as u8))))
                .collect(),
        }
    }

    /// A bit for each clause that holds.
    #[inline(always)]
    pub fn holding(&self, bits: [u64; 2]) -> u64 {
        let bytes = bytes_of(bits);
        self.bytes.iter().fold(self.all, |holding, (byte, allowed)| {
            holding & allowed[usize::from(bytes[byte % 16])]
        })
    }
}
