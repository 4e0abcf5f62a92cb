//! The rules, played with loaded dice.

mod battle;
mod engagement;

use std::sync::Arc;

use engine::Game;
use engine::dice::Scripted;
use engine::input::Diagnostics;
use wargame::mechanics::EngagementGame;
use wargame::mechanics::battle::Battle;

use super::RULE_SET;
use super::battle::Armies;
use super::book::Book;
use super::engagement::Encounter;
use super::words::FIRST;
use crate::testing::{self, LoadedFight};

fn red_first<G: Game>(game: G) -> LoadedFight<G> {
    LoadedFight {
        state: game.start(&mut Scripted::new(&[(FIRST, 0)])),
        game,
        outcome: None,
        usual: Vec::new(),
    }
}

fn fight(words: &str) -> LoadedFight<EngagementGame<Encounter<6>>> {
    let (settings, diagnostics) = (testing::arguments(words), &mut Diagnostics::default());
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let setup = testing::engagement(&book.common, &settings, diagnostics);
    red_first(setup.under(|setup| Encounter::new(book, setup, diagnostics)).unwrap())
}

fn battle(text: &str) -> LoadedFight<Battle<Armies>> {
    let settings = testing::from_toml(&format!("table = {{ width = 200, depth = 200 }}\n{text}"));
    let diagnostics = &mut Diagnostics::default();
    let book = Arc::new(Book::read(&testing::rulebook(&RULE_SET, &settings)).unwrap());
    let scenario = testing::scenario(&RULE_SET, &settings, diagnostics);
    let armies = Armies::new(book, &scenario, diagnostics).unwrap();
    red_first(Battle::new(scenario, armies).unwrap())
}
