//! Tells what a TOML file is, from its keys.

use engine::input::{Item, words};

words! {
    /// What a user's file holds.
    FileKind, "kind of file" {
        Experiment = "experiment",
        HouseRules = "house-rules",
        Game = "game",
        List = "list",
        Points = "points",
    }
}

impl FileKind {
    /// `None` if it has no key that tells.
    pub fn of(file: &Item) -> Option<Self> {
        let has = |key| file.get(key).is_some();
        match (has("rules"), has("extends"), has("units")) {
            (false, true, _) => Some(Self::HouseRules),
            (false, false, _) if has("procedures") => Some(Self::Game),
            (false, false, true) => Some(Self::List),
            (_, false, false) if has("types") => Some(Self::Points),
            (names_rules, ..) => names_rules.then_some(Self::Experiment),
        }
    }
}
