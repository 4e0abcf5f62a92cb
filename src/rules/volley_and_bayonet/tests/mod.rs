//! The rules, played with loaded dice.

mod battle;
mod engagement;

use std::sync::Arc;

use super::RULE_SET;
use super::battle::Armies;
use super::book::Book;
use super::engagement::Encounter;
use super::words::FIRST;
use crate::dice::Scripted;
use crate::engine::Game;
use crate::input::Findings;
use crate::mechanics::Refereed;
use crate::mechanics::battle::Battle;
use crate::rules::testing::{self, Bout};

fn red_first<G: Game>(game: G) -> Bout<G> {
    Bout { state: game.start(&mut Scripted::new(&[(FIRST, 0)])), game, outcome: None }
}

fn fight(words: &str) -> Bout<Refereed<Encounter<6>>> {
    let (settings, findings) = (testing::arguments(words), &mut Findings::default());
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let setup = testing::engagement(&*book, &settings, findings);
    red_first(setup.under(|setup| Encounter::new(book, setup, findings)).unwrap())
}

fn battle(text: &str) -> Bout<Battle<Armies>> {
    let settings = testing::from_toml(&format!("table = {{ width = 200, depth = 200 }}\n{text}"));
    let findings = &mut Findings::default();
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let scenario = testing::scenario(&RULE_SET, &*book, &settings, findings);
    let armies = Armies::new(book, &scenario, findings).unwrap();
    red_first(Battle::new(scenario, armies).unwrap())
}
