//! The rule sets. None uses another, and only [`RULE_SETS`] names them.

mod as_rules;
mod john_company;
mod le_kriegspiel;
mod mutiny;
#[cfg(test)]
mod testing;
mod very_civile_actions;
mod volley_and_bayonet;

use wargame::RuleSet;

/// Every built-in game.
pub const RULE_SETS: &[&RuleSet] = &[
    &john_company::RULE_SET,
    &mutiny::RULE_SET,
    &volley_and_bayonet::RULE_SET,
    &very_civile_actions::RULE_SET,
    &le_kriegspiel::RULE_SET,
];
