//! The games that the program and the library offer by name.

use studies::experiment::Games;

pub(crate) const GAMES: Games = Games {
    names: rules::names,
    rule_set: rules::rule_set,
    prices: &[
        ("john-company", include_str!("../experiments/prices/john-company.toml")),
        ("mutiny", include_str!("../experiments/prices/mutiny.toml")),
    ],
};
