//! Draws armies, and fights them under one pair of commanders after another.

use std::sync::atomic::Ordering::Relaxed;

use engine::input::{Diagnostics, Error, Item, Settings, Value, Word};
use engine::stats::{SeededRandom, mean};
use wargame::army::{Row, Side};
use wargame::doctrine::{Plan as Doctrine, Weight};

use super::keys::Terms;
use crate::experiment::{Cell, Change, Setup};
use crate::play::{WorkDone, key};

/// For each arm: the kinds of unit in a drawn army, and the least and most units of each kind.
const ARMY: [(usize, usize, usize); 3] = [(3, 1, 3), (2, 0, 2), (1, 0, 3)];

/// Each kind of unit, and how many.
type Army = Vec<(String, usize)>;

/// Who leads one side.
#[derive(Clone, Debug)]
pub enum Commander<'a> {
    /// With a value for each weight.
    Expert(&'a [f64]),
    /// With its `charge_odds` and `supports`.
    Style(Doctrine, [f64; 2]),
}

/// A few battles on the same terms, whoever is to lead them.
#[derive(Clone, Debug)]
pub struct Match {
    armies: [Army; 2],
    /// The side that need not attack.
    pub holder: Option<Side>,
    pub seed: u64,
    pub trials: u64,
}

/// How red fared in a match.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct MatchResult {
    pub score: f64,
    /// The share of the battles that nobody won.
    pub undecided: f64,
    pub turns: f64,
    /// The same, as a share of the turns allowed.
    pub length: f64,
}

/// Where a cell's matches are played.
pub struct Arena<'a> {
    pub terms: &'a Terms,
    work: &'a WorkDone<'a>,
    /// Tells its matches from those of other cells.
    name: u128,
}

impl Terms {
    fn army(&self, random: &mut SeededRandom) -> Army {
        let (mut army, Some(types)) = (Army::new(), &self.types) else { return Army::new() };
        while army.is_empty() {
            for (ids, (kinds, least, most)) in
                types.iter().zip(ARMY).filter(|own| !own.0.is_empty())
            {
                for _ in 0..kinds {
                    // Rulebooks list the commonest troops first.
                    let id = &ids[random.below(ids.len()).min(random.below(ids.len()))];
                    army.push((id.clone(), least + random.below(most - least + 1)));
                }
            }
            army.retain(|&(_, count)| count > 0);
        }
        army
    }

    fn row(&self, (id, count): &(String, usize)) -> Row {
        let [id, count] =
            [Value::Text(id.clone()), Value::Number(*count as f64)].map(|own| self.table.with(own));
        Row {
            fields: Settings::of_values([("type", &id), ("count", &count)]),
            place: self.table.place.clone(),
        }
    }

    /// Battles that have each of its troops, to be checked first.
    pub fn samples(&self) -> Vec<Setup> {
        let Some(types) = &self.types else { return vec![self.setup.clone()] };
        let units: Vec<_> = types.iter().flatten().map(|id| vec![("type", id.as_str())]).collect();
        self.setup.with_each_unit(&units, &self.table)
    }
}

impl<'a> Arena<'a> {
    pub fn new(terms: &'a Terms, work: &'a WorkDone<'a>) -> Self {
        Self { terms, work, name: terms.setup.fingerprint() }
    }

    /// Drawn armies are alike, unless `unlike`.
    pub fn draw(&self, unlike: bool, trials: u64, random: &mut SeededRandom) -> Match {
        let army = self.terms.army(random);
        let other = if unlike { self.terms.army(random) } else { army.clone() };
        Match { armies: [army, other], holder: None, seed: random.seed(), trials }
    }

    pub fn fight(&self, game: &Match, commanders: [&Commander; 2]) -> Result<MatchResult, Error> {
        self.work.monitor.check()?;
        let key = if self.work.journal.is_kept() {
            key((self.name, format!("{game:?} {commanders:?}")))
        } else {
            0
        };
        let (fared, unit_turns) = self.work.journal.recall(key, || self.play(game, commanders))?;
        self.work.trials.fetch_add(game.trials, Relaxed);
        self.work.unit_turns.fetch_add(unit_turns, Relaxed);
        (self.work.monitor.progress)(game.trials);
        Ok(fared)
    }

    /// Also returns the unit-turns.
    fn play(&self, game: &Match, commanders: [&Commander; 2]) -> Result<(MatchResult, u64), Error> {
        let mut values: Vec<(String, Item)> = Vec::new();
        let mut set = |path: String, value| values.push((path, self.terms.table.with(value)));
        for (side, commander) in Side::BOTH.into_iter().zip(commanders) {
            match commander {
                Commander::Expert(weights) => {
                    for (word, &weight) in Weight::WORDS.iter().zip(*weights) {
                        set(format!("{side}.doctrine.weights.{word}"), Value::Number(weight));
                    }
                }
                Commander::Style(style, [charge_odds, supports]) => {
                    set(format!("{side}.doctrine.kind"), Value::Text(style.word().into()));
                    set(format!("{side}.doctrine.charge_odds"), Value::Number(*charge_odds));
                    set(format!("{side}.doctrine.supports"), Value::Number(*supports));
                }
            }
        }
        if let Some(side) = game.holder {
            set("timeout_winner".into(), Value::Text(side.word().into()));
        }
        let setup =
            self.terms.setup.with(&Change::of(values.iter().map(|(path, item)| (&**path, item))));
        let mut diagnostics = Diagnostics::default();
        let cell = if self.terms.types.is_some() {
            let rows = game
                .armies
                .each_ref()
                .map(|army| army.iter().map(|own| self.terms.row(own)).collect::<Vec<_>>());
            setup.between([&rows[0], &rows[1]], &mut diagnostics)
        } else {
            setup.build(&mut diagnostics)
        };
        let Cell::Fight(any_fight, timeout_as) = diagnostics.finish(cell)? else {
            unreachable!("armies make a battle")
        };
        let (played, rules) = (any_fight.rows(game.seed, 0..game.trials), setup.playing()?);
        let common = rules.check().and(rules.common())?;
        let halves = || played.iter().map(|row| row.outcome.red_halves(timeout_as));
        let turns = mean(played.iter().map(|row| f64::from(row.turns)));
        let fared = MatchResult {
            score: mean(halves().map(|halves| halves as f64 / 2.0)),
            undecided: mean(halves().map(|halves| f64::from(halves == 1))),
            length: turns / f64::from(common.opening(&setup.settings, common.battle)?.max_turns),
            turns,
        };
        Ok((fared, played.iter().map(|row| row.unit_turns).sum()))
    }
}
