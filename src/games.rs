//! The games that the program and the library offer by name.

use studies::experiment::Games;

macro_rules! prices {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../experiments/prices/", $name, ".toml")))),*]
    };
}

pub(crate) const GAMES: Games = Games {
    names: rules::names,
    rule_set: rules::rule_set,
    prices: prices![
        "john-company",
        "mutiny",
        "volley-and-bayonet",
        "very-civile-actions",
        "le-kriegspiel",
        "book-of-war"
    ],
};
