//! Random dice, on which every throw has an address.
//!
//! A throw is a hash of the trial's luck and its address: the turn, the step, the key, and how
//! often that key has been thrown in the step. So it does not depend on the thread, on the cell,
//! or on what else was thrown before it.

use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::{Key, Narration, Throw, ThrowValues};

/// Trials that take their luck from one xoshiro stream. Reaching any trial skips fewer than this.
const BLOCK: u64 = 256;
const MOMENT_STRIDE: u64 = 0xd134_2543_de82_ef95;
const KEY_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
/// What a turn adds to an address.
pub const TURN_STRIDE: u64 = 0xda94_2042_e4dd_58b5;
/// Keys that share a counter are still independent; they only pair up less well.
const COUNTERS: usize = 1024;

pub(crate) const SCRAMBLERS: [u64; 2] = [0x62a9_d9ed_7997_05f5, 0xcb24_d0a5_c88c_35b3];

/// The stream that this trial's luck comes from, brought up to that trial.
fn stream_at(seed: u64, trial: u64) -> Xoshiro256PlusPlus {
    let root = SplitMix64::seed_from_u64(seed).next_u64();
    let mut stream =
        Xoshiro256PlusPlus::seed_from_u64(root ^ (trial / BLOCK).wrapping_mul(MOMENT_STRIDE));
    (0..trial % BLOCK).for_each(|_| _ = stream.next_u64());
    stream
}

/// The luck of each of these trials.
pub fn luck_of(seed: u64, trials: Range<u64>) -> impl Iterator<Item = u64> {
    let mut current = stream_at(seed, trials.start);
    trials.map(move |trial| {
        if trial % BLOCK == 0 {
            current = stream_at(seed, trial);
        }
        current.next_u64()
    })
}

/// The same, sooner, for the trials from `first` on.
pub(crate) fn fill_with_luck(seed: u64, mut first: u64, mut lucks: &mut [u64]) {
    while !lucks.is_empty() {
        let (block, rest) = lucks.split_at_mut(lucks.len().min((BLOCK - first % BLOCK) as usize));
        let mut stream = stream_at(seed, first);
        block.fill_with(|| stream.next_u64());
        (first, lucks) = (first + block.len() as u64, rest);
    }
}

/// The draw at an address, to which the trial's luck has been added.
///
/// This is the scrambler of SplitMix64 (Stafford's Mix4), written out: the crate's cannot be
/// inlined, and ours must never change, or stored results could not be made again.
#[inline(always)]
pub fn draw(address: u64) -> u32 {
    let once = (address ^ address >> 33).wrapping_mul(SCRAMBLERS[0]);
    ((once ^ once >> 28).wrapping_mul(SCRAMBLERS[1]) >> 32) as u32
}

/// A point within a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moment {
    /// How often play has gone back to an earlier step, or stayed in one, this turn.
    lap: u32,
    pub step: u8,
}

impl Moment {
    #[inline(always)]
    pub fn then(self, step: u8) -> Self {
        Self { lap: self.lap + u32::from(step <= self.step), step }
    }
}

/// Dice that must be told where in a trial they are.
pub trait Addressed: Throw {
    /// `turn_luck` is the trial's luck plus a [`TURN_STRIDE`] for each turn begun.
    fn begin(&mut self, turn_luck: u64, moment: Moment);
}

/// The dice of a sampled trial: each throw is a hash of the trial's luck and its address.
pub struct Random {
    turn_luck: u64,
    moment: u64,
    /// Rises with each step, which resets all the counters at once.
    floor: u64,
    counters: Box<[u64; COUNTERS]>,
}

impl Default for Random {
    fn default() -> Self {
        Self { turn_luck: 0, moment: 0, floor: 0, counters: Box::new([0; COUNTERS]) }
    }
}

impl Random {
    /// The next throw for this key: its address within the turn, and its draw.
    #[inline(always)]
    pub fn next(&mut self, why: Key) -> (u64, u32) {
        let counter = &mut self.counters[(why.0 ^ why.0 >> 8 << 4) as usize % COUNTERS];
        *counter = self.floor.max(*counter + 1);
        let throw = (*counter - self.floor) << 24 | u64::from(why.0);
        let address = self.moment.wrapping_add(throw.wrapping_mul(KEY_STRIDE));
        (address, draw(self.turn_luck.wrapping_add(address)))
    }
}

impl Addressed for Random {
    #[inline(always)]
    fn begin(&mut self, turn_luck: u64, Moment { lap, step }: Moment) {
        self.turn_luck = turn_luck;
        self.moment = (u64::from(lap) << 8 | u64::from(step)).wrapping_mul(MOMENT_STRIDE);
        self.floor += 1 << 20;
    }
}

impl Throw for Random {
    #[inline(always)]
    fn look_up<T: PartialEq>(
        &mut self,
        why: Key,
        shape: &impl ThrowValues,
        read: impl Fn(i32) -> T,
    ) -> (i32, T) {
        let value = shape.find(self.next(why).1);
        (value, read(value))
    }
}

/// Any dice, with a narration of what is done with them.
impl<D: Throw> Throw for (D, Narration) {
    fn look_up<T: PartialEq>(
        &mut self,
        why: Key,
        shape: &impl ThrowValues,
        read: impl Fn(i32) -> T,
    ) -> (i32, T) {
        self.0.look_up(why, shape, read)
    }

    fn too_many_ways(&mut self) -> bool {
        self.0.too_many_ways()
    }

    fn is_loaded(&self, why: Key) -> bool {
        self.0.is_loaded(why)
    }

    fn narration(&mut self) -> Option<&mut Narration> {
        Some(&mut self.1)
    }
}

impl Addressed for (Random, Narration) {
    fn begin(&mut self, turn_luck: u64, moment: Moment) {
        self.0.begin(turn_luck, moment);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, Dist};

    #[test]
    fn a_trial_has_the_same_luck_however_it_is_reached() {
        let all: Vec<u64> = luck_of(7, 0..600).collect();
        for start in [1, 255, 256, 300] {
            assert_eq!(luck_of(7, start..600).collect::<Vec<_>>(), all[start as usize..]);
            let mut filled = vec![0; 600 - start as usize];
            fill_with_luck(7, start, &mut filled);
            assert_eq!(filled, all[start as usize..]);
        }
        assert!(luck_of(8, 0..600).all(|luck| !all.contains(&luck)));
    }

    #[test]
    fn a_draw_is_splitmix_at_that_position() {
        for seed in [0u64, 1757, u64::MAX] {
            assert_eq!(
                draw(seed.wrapping_add(KEY_STRIDE)),
                SplitMix64::seed_from_u64(seed).next_u32()
            );
        }
    }

    #[test]
    fn a_throw_does_not_depend_on_other_keys() {
        let (mut quiet, mut busy) = (Random::default(), Random::default());
        busy.begin(1, Moment::default());
        busy.next(Key::new(2));
        for dice in [&mut quiet, &mut busy] {
            dice.begin(5, Moment::default());
        }
        busy.next(Key::new(1));
        assert_eq!(quiet.next(Key::new(2)), busy.next(Key::new(2)));
    }

    /// Chi-squared on 35 degrees of freedom passes 75 about once in 10,000.
    #[test]
    fn throws_at_neighbouring_addresses_are_independent() {
        let (d6, key, start) = (Dist::die(6), Key::new(0), Moment::default());
        let mut dice = Random::default();
        let neighbours = [
            (None, key),
            (None, Key::new(1)),
            (None, key.of(1)),
            (Some((TURN_STRIDE, start)), key),
            (Some((0, start.then(1))), key),
            (Some((0, start.then(0))), key),
        ];
        for (later, second_key) in neighbours {
            let mut counts = [0.0f64; 36];
            for luck in luck_of(1, 0..72_000) {
                dice.begin(luck, start);
                let first = dice.roll(key, &d6);
                if let Some((stride, moment)) = later {
                    dice.begin(luck.wrapping_add(stride), moment);
                }
                counts[(first * 6 + dice.roll(second_key, &d6) - 7) as usize] += 1.0;
            }
            let chi_squared: f64 = counts.iter().map(|n| (n - 2000.0).powi(2) / 2000.0).sum();
            assert!(chi_squared < 75.0, "{later:?} {second_key:?}: {chi_squared}");
        }
    }
}
