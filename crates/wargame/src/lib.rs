//! What every miniatures game shares: rulebooks, armies, the table, the commanders, and the loops
//! of an engagement and a battle. A game joins in by supplying a [`RuleSet`].

pub mod army;
pub mod doctrine;
pub mod field;
pub mod file_game;
pub mod mechanics;
pub mod rulebook;
pub mod script;

mod rule_set;
pub mod table_game;

pub use rule_set::{Plays, Pricing, RuleSet, Rules};
