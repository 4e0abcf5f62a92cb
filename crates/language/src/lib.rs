//! The language in which designers write their procedures. It knows units as `own` and `enemy`,
//! and learns every other name from its host.
//!
//! Text is cut into tokens, parsed into [`Procedures`], and checked as it is compiled to a
//! [`Program`]. One machine runs a program, with real dice or, for the solver, every way that they
//! can fall. What the solver finds is kept in a [`Table`], from which a sampler draws at once.

pub mod chart;
pub mod syntax;

mod account;
mod code;
mod compile;
mod flow;
mod hosted;
mod machine;
mod memory;
mod names;
mod parse;
mod pool;
mod position;
mod program;
mod solve;
mod table;
#[cfg(test)]
mod tests;
mod token;
mod turns;

pub use account::Account;
pub use code::{Note, Slot};
pub use compile::dice_in;
pub use hosted::{Halt, Host, InPlay, Picked, Playing};
pub use machine::Machine;
pub use memory::Memory;
pub use names::{Input, Kind, Meaning, Modifier, Names, Question};
pub use parse::{Procedures, parse_expression};
pub use position::Position;
pub use program::Program;
pub use solve::{Obstacle, Trouble};
pub use table::Table;
pub use turns::{Method, Turns};
