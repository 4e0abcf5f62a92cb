//! Each printed rule, played with loaded dice.

mod command;
mod troops;
mod turn;

use std::sync::Arc;

use super::RULE_SET;
use super::battle::Armies;
use super::book::Book;
use super::engagement::Encounter;
use super::words::Why;
use crate::input::Findings;
use crate::mechanics::Refereed;
use crate::mechanics::battle::Battle;
use crate::rules::testing::{self, Bout, assert_omits, assert_tells};

fn try_fight(words: &str) -> (Option<Refereed<Encounter<2>>>, Findings) {
    let (settings, mut findings) = (testing::arguments(words), Findings::default());
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let setup = testing::engagement(&*book, &settings, &mut findings);
    (setup.under(|setup| Encounter::new(book, setup, &settings, &mut findings)), findings)
}

fn fight(words: &str) -> Bout<Refereed<Encounter<2>>> {
    Bout::new(try_fight(words).0.unwrap())
}

fn try_battle(text: &str) -> (Bout<Battle<Armies>>, Findings) {
    let (settings, mut findings) = (testing::from_toml(text), Findings::default());
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let scenario = testing::scenario(&RULE_SET, &*book, &settings, &mut findings);
    let armies = Armies::new(book, &scenario, &mut findings).unwrap();
    (Bout::new(Battle::new(scenario, armies).unwrap()), findings)
}

fn battle(text: &str) -> Bout<Battle<Armies>> {
    try_battle(text).0
}
