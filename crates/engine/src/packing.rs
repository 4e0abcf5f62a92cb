//! Whole numbers in few bits, laid out as Parquet has them. They are here to be compiled for speed.

/// Of [`deltas`]. It is one miniblock too.
const BLOCK: usize = 1024;

pub fn varint(bytes: &mut Vec<u8>, mut value: u64) {
    while value > 127 {
        bytes.push(value as u8 | 128);
        value >>= 7;
    }
    bytes.push(value as u8);
}

fn zigzag(bytes: &mut Vec<u8>, value: i64) {
    varint(bytes, (value << 1 ^ value >> 63).cast_unsigned());
}

/// Puts a value in as number `at` of those in `bytes`, which are blank there.
#[inline]
fn put(bytes: &mut [u8], at: usize, width: usize, value: u64) {
    let word = (value << (at * width % 8)).to_le_bytes();
    bytes[at * width / 8..].iter_mut().zip(word).for_each(|(own, new)| *own |= new);
}

/// Adds `places[row]` for each of the `rows`, in `width` bits, and pads them to a multiple of 8.
pub fn pack(bytes: &mut Vec<u8>, rows: &[u32], places: &[u32], width: usize) {
    let (start, length) = (bytes.len(), rows.len().div_ceil(8) * width);
    // Eight narrow values are written as one word, and the next covers what that left blank.
    bytes.resize(start + length + 8, 0);
    let (out, place) = (&mut bytes[start..], |row: u32| u64::from(places[row as usize]));
    let eights = if width <= 8 { rows.as_chunks::<8>().0 } else { &[] };
    for (at, eight) in eights.iter().enumerate() {
        let word = eight.iter().rev().fold(0, |word, &row| word << width | place(row));
        out[at * width..][..8].copy_from_slice(&word.to_le_bytes());
    }
    (8 * eights.len()..rows.len()).for_each(|at| put(out, at, width, place(rows[at])));
    bytes.truncate(start + length);
}

/// Adds the first number and then each step, which takes no room where the steps are alike.
pub fn deltas(bytes: &mut Vec<u8>, numbers: &[i64]) {
    [BLOCK, 1, numbers.len()].into_iter().for_each(|own| varint(bytes, own as u64));
    zigzag(bytes, numbers[0]);
    for (before, after) in numbers.chunks(BLOCK).zip(numbers[1..].chunks(BLOCK)) {
        let steps = || after.iter().zip(before).map(|(after, before)| after - before);
        let first = after[0] - before[0];
        let is_even = steps().fold(0, |bits, step| bits | step ^ first) == 0;
        let least = if is_even { first } else { steps().fold(first, i64::min) };
        let all =
            if is_even { 0 } else { steps().fold(0, |bits, step| bits | step.abs_diff(least)) };
        let width = (u64::BITS - all.leading_zeros()) as usize;
        zigzag(bytes, least);
        bytes.push(width as u8);
        let start = bytes.len();
        bytes.resize(start + BLOCK * width / 8, 0);
        if !is_even {
            let each = steps().enumerate();
            each.for_each(|(at, step)| put(&mut bytes[start..], at, width, step.abs_diff(least)));
        }
    }
}
