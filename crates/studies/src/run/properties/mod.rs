//! Seeded property tests. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or another search.

mod lists;
mod parsers;
mod rulebooks;

use engine::input::{Error, Fault, Item, Source, Value};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn item(text: &str) -> Item {
    Item { value: Value::Text(text.into()), place: Source::new("test", text).whole() }
}

/// A refusal must be bad input, and must say where.
#[track_caller]
fn assert_points_at(name: &str, fault: Fault) {
    let error = Error::from(fault);
    assert!(error.is_bad_input() && error.to_string().contains(&format!("{name}:")), "{error}");
}
