//! A Monte Carlo balance laboratory for historical miniatures rules.
//!
//! There are two ways in. To play the built-in rule sets, load an [`Experiment`] and run it. To
//! play a game of your own, implement [`Game`], and [`sample`] or [`solve`] it:
//!
//! ```
//! use sandtable::{Dice, Dist, Flow, Game, Key, Outcome, Step};
//!
//! /// Red has three turns in which to throw a six.
//! struct Sixes(Dist);
//!
//! impl Game for Sixes {
//!     type State = ();
//!
//!     fn start(&self, _: &mut impl Dice) {}
//!
//!     fn step(&self, _: Step, _: &mut (), dice: &mut impl Dice) -> Flow {
//!         match dice.roll(Key::new(0), &self.0) {
//!             6 => Flow::Done(Outcome::RedWin),
//!             _ => Flow::EndTurn,
//!         }
//!     }
//!
//!     fn max_turns(&self) -> u32 {
//!         3
//!     }
//! }
//!
//! let game = Sixes(Dist::die(6));
//! let exact = sandtable::solve(&game)?.of(Outcome::RedWin);
//! assert!((exact.value - 91.0 / 216.0).abs() < 1e-12);
//! let sampled = sandtable::sample(&game, 1, 100_000).of(Outcome::RedWin);
//! assert!((sampled.value - exact.value).abs() < 0.01);
//! # Ok::<(), sandtable::TooBig>(())
//! ```

#![warn(missing_docs)]

mod cli;
mod examples;
mod experiment;
mod games;
mod output;
mod results;
mod serve;

#[doc(hidden)]
pub use cli::main;
pub use engine::dice::{Dice, Dist, Key};
pub use engine::input::Error;
pub use engine::stats::Estimate;
pub use engine::{Flow, Game, Odds, Outcome, Step, TooBig, sample, solve};
pub use experiment::Experiment;
pub use results::Results;
