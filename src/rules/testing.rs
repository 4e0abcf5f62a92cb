//! Sets fights up from a few words, and plays them with loaded dice.

use super::{RuleSet, Rules};
use crate::army::{Side, read_rows};
use crate::dice::{Key, Scripted, Witness};
use crate::engine::{Flow, Game, Outcome, Step};
use crate::input::{Findings, Setting, Settings, Source, parse_toml};
use crate::mechanics::Engagement;
use crate::mechanics::battle::Scenario;
use crate::rulebook::Rulebook;

/// From `PATH=VALUE` words.
pub(super) fn arguments(words: &str) -> Settings {
    let mut settings = Settings::default();
    for (path, setting) in words.split_whitespace().map(|word| Setting::argument(word).unwrap()) {
        settings.set(&path, setting);
    }
    settings
}

pub(super) fn from_toml(text: &str) -> Settings {
    Settings::of_table(&parse_toml(&Source::new("test", text)).unwrap()).unwrap()
}

pub(super) fn rulebook(set: &RuleSet, settings: &Settings) -> Rulebook {
    let mut book = Rulebook::built_in(set.name, set.rulebook).unwrap();
    settings.under("rulebook").iter().for_each(|(path, setting)| book.set(path, setting).unwrap());
    book
}

pub(super) fn engagement(
    rules: &dyn Rules,
    settings: &Settings,
    findings: &mut Findings,
) -> Engagement {
    Engagement::read(settings, rules.common(), (&Side::BOTH, &Side::BOTH), findings).unwrap()
}

pub(super) fn scenario(
    set: &RuleSet,
    rules: &dyn Rules,
    settings: &Settings,
    findings: &mut Findings,
) -> Scenario {
    let rows = ["red.units", "blue.units"]
        .map(|path| read_rows(settings.item(path).unwrap().unwrap(), &set.columns()).unwrap());
    let scenario = set.scenario(rules, settings, [&rows[0], &rows[1]], findings);
    findings.finish(scenario).unwrap()
}

/// A game in progress. Throws that are not loaded come out in the middle.
pub(super) struct Bout<G: Game> {
    pub game: G,
    pub state: G::State,
    pub outcome: Option<Outcome>,
}

impl<G: Game> Bout<G> {
    pub fn new(game: G) -> Self {
        Self { state: game.start(&mut Scripted::new(&[])), game, outcome: None }
    }

    /// Plays a turn, and returns its narration.
    pub fn turn(&mut self, loaded: &[(Key, i32)]) -> String {
        let (mut dice, mut at) = ((Scripted::new(loaded), Witness::default()), Step::FIRST);
        loop {
            match self.game.step(at, &mut self.state, &mut dice) {
                Flow::Go(next) => at = next,
                flow => {
                    self.outcome =
                        if let Flow::Done(outcome) = flow { Some(outcome) } else { None };
                    return dice.1.lines.join("\n");
                }
            }
        }
    }
}

#[track_caller]
pub(super) fn assert_tells(story: &str, words: &str) {
    assert!(story.contains(words), "`{words}` is not in:\n{story}");
}

#[track_caller]
pub(super) fn assert_omits(story: &str, words: &str) {
    assert!(!story.contains(words), "`{words}` is in:\n{story}");
}
