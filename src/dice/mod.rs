//! Dice. Rules ask for throws through one trait, and cannot tell whether they are being sampled,
//! solved, replayed or tested.

mod dist;
mod enumerate;
mod expression;
mod random;
#[cfg(test)]
mod scripted;
mod shape;
mod witness;

pub use dist::Dist;
pub(crate) use enumerate::Enumerator;
pub(crate) use expression::Expression;
pub(crate) use random::{Addressed, Moment, Random, TURN_STRIDE, draw, luck_of};
#[cfg(test)]
pub(crate) use scripted::Scripted;
pub(crate) use sealed::Throw;
pub(crate) use shape::{Shape, runs};
pub(crate) use witness::{Applied, Witness};

/// What a throw is for.
///
/// Games that differ by a modifier get the same luck for the same key at the same point of the
/// same trial, which makes comparisons between them sharp. Give each purpose its own key. Throws
/// are independent of each other whatever their keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u32);

impl Key {
    /// The key for a purpose, numbered as the game pleases.
    pub const fn new(purpose: u8) -> Self {
        Self(purpose as u32)
    }

    /// The same purpose, for one unit or player.
    pub const fn of(self, unit: u16) -> Self {
        Self(self.0 & 0xff | (unit as u32) << 8)
    }
}

/// The source of all chance in a [`Game`](crate::Game). Only Sandtable implements it.
pub trait Dice: Throw {
    /// Throws once on `dist`.
    #[inline(always)]
    fn roll(&mut self, why: Key, dist: &Dist) -> i32 {
        self.look_up(why, dist, |value| value).0
    }
}

impl<T: Throw> Dice for T {}

mod sealed {
    use super::shape::{Percent, Uniform};
    use super::{Key, Shape, Witness};

    /// The part of `Dice` that stays inside the crate.
    #[doc(hidden)]
    pub trait Throw {
        /// Throws, and reads the result off a chart. Returns the throw and the result.
        ///
        /// Play may depend on the result alone: the solver tries just one of the throws that read
        /// alike. The throw itself is for narration.
        fn look_up<T: PartialEq>(
            &mut self,
            why: Key,
            shape: &impl Shape,
            read: impl Fn(i32) -> T,
        ) -> (i32, T);

        /// Present only in a replay, so that narration compiles away elsewhere.
        #[inline(always)]
        fn witness(&mut self) -> Option<&mut Witness> {
            None
        }

        #[inline(always)]
        fn narrate(&mut self, line: impl FnOnce() -> String) {
            if let Some(witness) = self.witness().filter(|witness| witness.met.is_none()) {
                witness.lines.push(line());
            }
        }

        /// One of `count` things, each as likely: a card from a deck.
        #[inline(always)]
        fn pick(&mut self, why: Key, count: usize) -> usize {
            if count < 2 {
                return 0;
            }
            self.look_up(why, &Uniform(count as u32), |index| index).0 as usize
        }

        /// Rounds hundredths to a whole number, with a percentile die for the remainder.
        #[inline(always)]
        fn round(&mut self, why: Key, hundredths: i32) -> i32 {
            let (whole, remainder) = (hundredths.div_euclid(100), hundredths.rem_euclid(100));
            if remainder == 0 {
                return whole;
            }
            whole + self.look_up(why, &Percent(remainder as u32), |extra| extra).0
        }
    }
}
