//! Sets fights up from a few words, and plays them with loaded dice.

use std::ops::RangeInclusive;
use std::sync::Arc;

use engine::dice::{Expression, Key, Narration, Scripted};
use engine::input::{Diagnostics, Parsed, Setting, Settings, Source, parse_toml};
use engine::{Flow, Game, Outcome, Step};
use wargame::army::{Side, read_rows};
use wargame::mechanics::battle::Scenario;
use wargame::mechanics::{AnyFight, Common, Engagement, Procedure, Throws, TroopTypes};
use wargame::rulebook::Rulebook;
use wargame::{Plays, RuleSet, Rules};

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
    let mut book = Rulebook::built_in(set.name, set.rulebook, set.procedures_text).unwrap();
    settings.under("rulebook").iter().for_each(|(path, setting)| book.set(path, setting).unwrap());
    book
}

pub(super) fn engagement(
    common: &Common,
    settings: &Settings,
    diagnostics: &mut Diagnostics,
) -> Engagement {
    Engagement::read(settings, common, (&Side::BOTH, &Side::BOTH), diagnostics).unwrap()
}

/// Unless the settings say otherwise, it has no objectives and is fought by the styles, whose moves
/// can be worked out by hand.
pub(super) fn scenario(
    set: &RuleSet,
    settings: &Settings,
    diagnostics: &mut Diagnostics,
) -> Scenario {
    let rows = ["red.units", "blue.units"]
        .map(|path| read_rows(settings.item(path).unwrap().unwrap(), &set.columns()).unwrap());
    let rules = (set.compile)(&rulebook(set, settings)).unwrap();
    let mut all = from_toml(
        "objectives = 'none'\nred.doctrine.kind = 'attack'\nblue.doctrine.kind = 'defend'",
    );
    all.lay(settings);
    let scenario = set.scenario(&*rules, &all, [&rows[0], &rows[1]], diagnostics);
    diagnostics.finish(scenario).unwrap()
}

/// Rules that can describe their troops, and make no fight.
pub(super) struct WithoutFights<R>(pub R);

type Fight = Option<Box<dyn AnyFight>>;

impl<R: Rules> Rules for WithoutFights<R> {
    fn common(&self) -> Parsed<&Common> {
        self.0.common()
    }

    fn troop_types(&self) -> &TroopTypes {
        self.0.troop_types()
    }

    fn sizes(&self, kind: usize, settings: &Settings) -> Parsed<(Expression, RangeInclusive<i32>)> {
        self.0.sizes(kind, settings)
    }

    fn tags(&self) -> &[String] {
        self.0.tags()
    }

    fn engagement(self: Arc<Self>, _: &Settings, _: &mut Diagnostics) -> Fight {
        None
    }

    fn battle(self: Arc<Self>, _: Scenario, _: &mut Diagnostics) -> Fight {
        None
    }

    fn roll(
        self: Arc<Self>,
        _: &Procedure,
        _: &Settings,
        _: &mut Diagnostics,
    ) -> Option<(Throws, Plays)> {
        None
    }
}

/// A game in progress. Throws that are not loaded come out in the middle.
pub(super) struct LoadedFight<G: Game> {
    pub game: G,
    pub state: G::State,
    pub outcome: Option<Outcome>,
    /// Throws for every turn, after those that are loaded for it.
    pub usual: Vec<(Key, i32)>,
}

impl<G: Game> LoadedFight<G> {
    pub fn new(game: G) -> Self {
        Self { state: game.start(&mut Scripted::new(&[])), game, outcome: None, usual: Vec::new() }
    }

    /// Plays a turn, and returns its narration.
    pub fn turn(&mut self, loaded: &[(Key, i32)]) -> String {
        let (mut dice, mut at) =
            ((Scripted::new(&[loaded, &self.usual].concat()), Narration::default()), Step::FIRST);
        loop {
            match self.game.step(at, &mut self.state, &mut dice) {
                Flow::Go(next) => at = next,
                flow => {
                    self.outcome =
                        if let Flow::Done(outcome) = flow { Some(outcome) } else { None };
                    return Vec::from_iter(dice.1.lines.into_iter().map(|line| line.text))
                        .join("\n");
                }
            }
        }
    }
}

#[track_caller]
pub(super) fn assert_tells(log: &str, words: &str) {
    assert!(log.contains(words), "`{words}` is not in:\n{log}");
}

#[track_caller]
pub(super) fn assert_omits(log: &str, words: &str) {
    assert!(!log.contains(words), "`{words}` is in:\n{log}");
}
