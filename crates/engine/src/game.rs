//! The one interface between games and the ways of playing them.

use std::ops::RangeInclusive;

use crate::dice::Dice;

/// A game between Red and Blue, played in turns, in which dice settle everything.
///
/// Its methods must depend on nothing but their arguments: the engines play the same step many
/// times, on many threads.
pub trait Game: Sync {
    /// Everything that changes in play.
    ///
    /// Keep it small, and keep the turn number and spent scratch values out of it: the solver
    /// works on each distinct state once.
    type State: Clone;

    /// The state before the first turn.
    fn start(&self, dice: &mut impl Dice) -> Self::State;

    /// Plays one small part of a turn: a few throws at most. Each turn begins at [`Step::FIRST`].
    fn step(&self, at: Step, state: &mut Self::State, dice: &mut impl Dice) -> Flow;

    /// A game still going after this many turns is a [`Outcome::Timeout`].
    fn max_turns(&self) -> u32;

    /// The least and greatest value of each number that [`measure`](Self::measure) writes.
    /// Intervals rely on them. Keep them within ±10¹³.
    fn measures(&self) -> Vec<RangeInclusive<i64>> {
        Vec::new()
    }

    /// Writes numbers to be averaged, such as losses, when a game has ended.
    fn measure(&self, _state: &Self::State, _out: &mut [i64]) {}

    /// The units in play, summed over turns as a count of the work done.
    fn units(&self, _state: &Self::State) -> u32 {
        0
    }
}

/// A part of the turn, numbered as the game pleases. Solving is quickest if the numbers rise
/// through the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step(pub u8);

impl Step {
    /// Where each turn begins.
    pub const FIRST: Self = Self(0);
}

/// What follows a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// Another step of this turn. It may be an earlier one, so long as the turn ends in time.
    Go(Step),
    /// The next turn.
    EndTurn,
    /// The game is over.
    Done(Outcome),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Red won.
    RedWin,
    /// Blue won.
    BlueWin,
    /// It ended with no winner.
    Draw,
    /// It was undecided at the turn limit.
    Timeout,
}

impl Outcome {
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::RedWin, Self::BlueWin, Self::Draw, Self::Timeout];
    /// As the columns of the results name them.
    #[doc(hidden)]
    pub const WORDS: [&str; 4] = ["red_win", "blue_win", "draw", "timeout"];

    #[doc(hidden)]
    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }

    /// Red's score in halves. `timeout_as` is the outcome that a timeout is scored as.
    #[doc(hidden)]
    pub fn red_halves(self, timeout_as: Self) -> i64 {
        match if self == Self::Timeout { timeout_as } else { self } {
            Self::RedWin => 2,
            Self::BlueWin => 0,
            Self::Draw | Self::Timeout => 1,
        }
    }
}
