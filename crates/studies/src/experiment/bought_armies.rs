//! A battle in which a side has a points budget, and draws a new list in every trial.

use std::ops::{Range, RangeInclusive};

use engine::dice::Met;
use engine::input::{Diagnostics, Fault, Parsed, Place};
use engine::stats::SeededRandom;
use engine::{Batch, Budget, Monitor, Solution, Tally, TooBig};
use rayon::prelude::*;
use wargame::army::{Row, Side};
use wargame::mechanics::{AnyFight, KnownStates, Strength, TrialLog, TrialRow};

use super::{Cell, Setup};
use crate::pricing::{Draft, PointsValues};

/// So many battles are drawn up beforehand, to find faults and to see which rules can come up.
const TRIED: u64 = 24;

/// Where a side's units come from: its own list, or a budget.
enum Army {
    Listed(Vec<Row>),
    Bought { points_values: PointsValues, budget: f64, place: Place },
}

/// A battle whose bought armies are drawn afresh for each trial.
pub struct Drafted {
    setup: Setup,
    armies: [Army; 2],
    tried: Vec<Box<dyn AnyFight>>,
}

impl Drafted {
    pub fn new(setup: &Setup, diagnostics: &mut Diagnostics) -> Option<Self> {
        let [red, blue] = Side::BOTH.map(|side| diagnostics.take(Self::army(setup, side)));
        let mut drafted = Self { setup: setup.clone(), armies: [red?, blue?], tried: Vec::new() };
        for trial in 0..TRIED {
            drafted.tried.push(drafted.draw(0, trial, diagnostics)?);
        }
        // What a list may buy is legal, even where the rules' guidelines would remark on it.
        for army in &drafted.armies {
            let Army::Bought { place, .. } = army else { continue };
            diagnostics.warnings.retain(|own| !own.is_at(place));
        }
        Some(drafted)
    }

    fn army(setup: &Setup, side: Side) -> Parsed<Army> {
        let (settings, path) = (&setup.settings, format!("{side}.budget"));
        let Some(given) = settings.get(&path) else {
            return setup.armies.of(side, settings, &setup.rules.set.columns()).map(Army::Listed);
        };
        let fault =
            |message: String, help: &str| Fault::new(message).at(&given.key_place).help(help);
        if ["army", "units"].iter().any(|key| settings.get(&format!("{side}.{key}")).is_some()) {
            return Err(fault(
                format!("{side} has both a `budget` and a list"),
                "keep one of them",
            ));
        }
        let name = settings.item(&format!("{side}.points"))?.or(settings.item("points")?);
        let file = name.and_then(|name| setup.armies.points(name)).ok_or_else(|| {
            fault(
                "a `budget` needs a points file".into(),
                "add a line at the top such as: points = \"points.toml\"",
            )
        })?;
        let (points_values, budget) =
            (setup.points_values(file?)?, settings.number(&path, 0.0, 0.01..=1e9)?);
        Ok(Army::Bought { points_values, budget, place: given.place().clone() })
    }

    fn draw(
        &self,
        seed: u64,
        trial: u64,
        diagnostics: &mut Diagnostics,
    ) -> Option<Box<dyn AnyFight>> {
        let [red, blue] = Side::BOTH.map(|side| match &self.armies[side] {
            Army::Listed(rows) => Some(rows.clone()),
            Army::Bought { points_values, budget, place } => {
                let random = &mut SeededRandom::new(seed, 2 * trial + side as u64);
                let drawn = Draft { points_values, budget: *budget }.draw(random);
                Some(diagnostics.take(drawn.map_err(|fault| fault.at(place)))?.1.rows(
                    &points_values.catalogue,
                    place,
                    random,
                ))
            }
        });
        match self.setup.between([&red?, &blue?], diagnostics)? {
            Cell::Fight(any_fight, _) if diagnostics.errors.is_empty() => Some(any_fight),
            _ => None,
        }
    }

    /// A draw that the table has no room for is made again.
    fn with<T>(&self, seed: u64, trial: u64, play: impl FnOnce(&dyn AnyFight) -> T) -> T {
        let again =
            |attempt: u64| self.draw(seed ^ attempt << 48, trial, &mut Diagnostics::default());
        play((0..100).find_map(again).as_deref().unwrap_or(&*self.tried[0]))
    }
}

impl AnyFight for Drafted {
    fn max_turns(&self) -> u32 {
        self.tried[0].max_turns()
    }

    fn measures(&self) -> Vec<RangeInclusive<i64>> {
        Strength::MEASURES.into()
    }

    fn tally(&self, batch: &Batch) -> Tally {
        let one = |trial: u64| {
            let batch = Batch { trials: trial..trial + 1, ..*batch };
            let mut tally = self.with(batch.seed, trial, |any_fight| any_fight.tally(&batch));
            tally.measures.truncate(Strength::MEASURES.len());
            tally
        };
        let trials = batch.trials.clone().into_par_iter();
        let all = trials
            .take_any_while(|_| !batch.monitor.is_stopped())
            .map(one)
            .reduce_with(Tally::merge);
        all.unwrap_or_else(|| Tally::new(Strength::MEASURES.len(), 1))
    }

    fn solve(&self, _: Budget, _: Monitor, _: &mut KnownStates) -> Result<Solution, TooBig> {
        Err(TooBig)
    }

    fn rows(&self, seed: u64, trials: Range<u64>) -> Vec<TrialRow> {
        trials
            .flat_map(|trial| self.with(seed, trial, |own| own.rows(seed, trial..trial + 1)))
            .collect()
    }

    fn modifiers_met(&self, seed: u64, trials: Range<u64>) -> Vec<Vec<Met>> {
        trials
            .flat_map(|trial| {
                self.with(seed, trial, |own| own.modifiers_met(seed, trial..trial + 1))
            })
            .collect()
    }

    fn replay(&self, seed: u64, trial: u64, swapped: bool) -> Option<TrialLog> {
        self.with(seed, trial, |own| own.replay(seed, trial, swapped))
    }

    fn plays(&self, path: &str) -> bool {
        path.starts_with("organisation.")
            || self.tried.iter().any(|any_fight| any_fight.plays(path))
    }
}
