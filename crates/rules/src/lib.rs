//! The rule sets. Each folder under `games` is one, and four are in Rust. None uses another.

mod as_rules;
mod john_company;
mod le_kriegspiel;
#[cfg(test)]
mod testing;
mod very_civile_actions;
mod volley_and_bayonet;

use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, File, include_dir};
use wargame::{RuleSet, table_game};

/// A folder for each rule set that is all in files.
pub static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

const IN_RUST: [&RuleSet; 4] = [
    &john_company::RULE_SET,
    &volley_and_bayonet::RULE_SET,
    &very_civile_actions::RULE_SET,
    &le_kriegspiel::RULE_SET,
];

/// Each is read when it is first wanted.
static IN_FILES: LazyLock<Vec<(&str, OnceLock<RuleSet>)>> = LazyLock::new(|| {
    FOLDERS.dirs().filter_map(|own| Some((own.path().to_str()?, OnceLock::new()))).collect()
});

pub fn names() -> Vec<&'static str> {
    IN_RUST.iter().map(|own| own.name).chain(IN_FILES.iter().map(|own| own.0)).collect()
}

pub fn rule_set(name: &str) -> Option<&'static RuleSet> {
    let Some((name, set)) = IN_FILES.iter().find(|own| own.0 == name) else {
        return IN_RUST.into_iter().find(|own| own.name == name);
    };
    let text = |file| FOLDERS.get_file(format!("{name}/{file}")).and_then(File::contents_utf8);
    let (game, procedures) = (text("game.toml")?, text("procedures.txt")?);
    let read = || table_game::built_in(name, game, procedures).expect("a faultless built-in game");
    Some(set.get_or_init(read))
}

pub fn rule_sets() -> Vec<&'static RuleSet> {
    names().into_iter().filter_map(rule_set).collect()
}
