//! Dice. Rules ask for throws through one trait, and cannot tell whether they are being sampled,
//! solved, replayed or tested.

mod dist;
mod enumerate;
mod expression;
mod lumped;
mod narration;
mod random;
mod scripted;
mod survey;
mod values;

pub use dist::Dist;
pub use enumerate::Enumerator;
pub use expression::Expression;
pub use lumped::Lumped;
pub use narration::{Applied, Line, Met, Narration};
#[cfg(target_arch = "x86_64")]
pub(crate) use random::SCRAMBLERS;
pub(crate) use random::fill_with_luck;
pub use random::{Addressed, Moment, Random, TURN_STRIDE, draw, luck_of};
pub use scripted::Scripted;
pub use sealed::Throw;
pub use survey::Survey;
pub use values::{ThrowValues, runs};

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
    #[inline]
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
    use super::values::{Percent, Uniform};
    use super::{Key, Line, Narration, ThrowValues};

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
            shape: &impl ThrowValues,
            read: impl Fn(i32) -> T,
        ) -> (i32, T);

        /// Says that what follows can fall in too many ways to try them all. Returns whether these
        /// dice meant to, and so have given up.
        #[inline(always)]
        fn too_many_ways(&mut self) -> bool {
            false
        }

        /// Whether these dice play each step again for every way that it can fall.
        #[inline(always)]
        fn tries_every_way(&self) -> bool {
            false
        }

        /// Whether a test has chosen throws for this key, so that each must be asked for by itself.
        #[inline(always)]
        fn is_loaded(&self, _why: Key) -> bool {
            false
        }

        /// Present only in a replay, so that narration compiles away elsewhere.
        #[inline(always)]
        fn narration(&mut self) -> Option<&mut Narration> {
            None
        }

        #[inline(always)]
        fn narrate(&mut self, text: impl FnOnce() -> String) {
            self.narrate_line(|| Line { text: text(), is_heading: false });
        }

        /// Starts a part of the turn, such as one unit's card.
        #[inline(always)]
        fn narrate_heading(&mut self, text: impl FnOnce() -> String) {
            self.narrate_line(|| Line { text: text(), is_heading: true });
        }

        #[inline(always)]
        fn narrate_line(&mut self, line: impl FnOnce() -> Line) {
            if let Some(narration) = self.narration().filter(|narration| !narration.is_silent) {
                narration.lines.push(line());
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
