//! Each printed rule, played with loaded dice.

mod command;
mod troops;
mod turn;

use std::sync::Arc;

use engine::input::Diagnostics;
use wargame::mechanics::EngagementGame;
use wargame::mechanics::battle::Battle;

use super::RULE_SET;
use super::battle::Armies;
use super::book::Book;
use super::engagement::Encounter;
use super::words::Why;
use crate::testing::{self, LoadedFight, assert_omits, assert_tells};

fn try_fight(words: &str) -> (Option<EngagementGame<Encounter<2>>>, Diagnostics) {
    let (settings, mut diagnostics) = (testing::arguments(words), Diagnostics::default());
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let setup = testing::engagement(&book.common, &settings, &mut diagnostics);
    (setup.under(|setup| Encounter::new(book, setup, &settings, &mut diagnostics)), diagnostics)
}

fn fight(words: &str) -> LoadedFight<EngagementGame<Encounter<2>>> {
    LoadedFight::new(try_fight(words).0.unwrap())
}

fn try_battle(text: &str) -> (LoadedFight<Battle<Armies>>, Diagnostics) {
    let (settings, mut diagnostics) = (testing::from_toml(text), Diagnostics::default());
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let scenario = testing::scenario(&RULE_SET, &settings, &mut diagnostics);
    let armies = Armies::new(book, &scenario, &mut diagnostics).unwrap();
    (LoadedFight::new(Battle::new(scenario, armies).unwrap()), diagnostics)
}

fn battle(text: &str) -> LoadedFight<Battle<Armies>> {
    try_battle(text).0
}
