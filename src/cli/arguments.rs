//! Words of the command line, as the library takes them.

use std::path::Path;

use engine::input::{Item, Parsed, Source, Value};
use studies::experiment::HouseRules;

use crate::games::GAMES;

/// A word from the command line, as an item that a message can point at.
pub(super) fn typed(word: &str) -> Item {
    Item { value: Value::Text(word.into()), place: Source::new("command line", word).whole() }
}

/// The rule set or house rules that a word of the command line names.
pub(super) fn named_rules(word: &str) -> Parsed<HouseRules> {
    HouseRules::load(&typed(word), Path::new(""), &mut GAMES.loader())
}

/// Borrows a list of arguments.
pub(super) fn borrowed(arguments: &[String]) -> Vec<&str> {
    arguments.iter().map(String::as_str).collect()
}
