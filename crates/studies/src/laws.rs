//! The laws that any game's results should obey, tried on armies made from its own troop types.

use engine::input::{Error, Word};
use engine::{Batch, Monitor};
use wargame::army::{Arm, Side};
use wargame::field::UnitStat;

use crate::experiment::{Cell, Games, HouseRules, Measure};
use crate::play::{FightResult, Journal};
use crate::run::CheckedExperiment;

/// A law is broken only by this many standard errors, since dozens of figures are tried.
const ERRORS: f64 = 4.0;
/// What an addition may take off a score: commanders are not perfect.
const LEEWAY: f64 = 0.02;
const LEAST_DECIDED: f64 = 0.9;
const MOST_TYPES: usize = 12;
const ENGAGEMENTS: &str = "trials=10000";
const BATTLES: u64 = 600;
/// The units of each arm in the army that is tried.
const ARMY: [(Arm, usize); 3] = [(Arm::Infantry, 4), (Arm::Cavalry, 2), (Arm::Artillery, 1)];

/// One law, and what was found of it.
pub struct Verdict {
    pub law: &'static str,
    pub holds: bool,
    pub evidence: String,
}

/// Plays fights under one game's rules.
struct Trial<'a> {
    games: Games,
    rules: &'a str,
}

/// Red's score, its standard error, and the fight that it is of.
struct Score(f64, f64, String);

impl Score {
    fn of(result: &FightResult, what: impl Into<String>) -> Self {
        let score = result.estimate(Measure::RedScore);
        Self(score.value, (score.high - score.low) / (2.0 * 1.96), what.into())
    }

    fn in_words(&self) -> String {
        let Self(score, error, what) = self;
        format!("red scores {:.1}% ± {:.1} {what}", 100.0 * score, 196.0 * error)
    }
}

/// Judges a law by the score that is worst for it, of which `shortfall` gives the amount.
fn by_worst(
    law: &'static str,
    scores: &[Score],
    shortfall: impl Fn(f64) -> f64,
) -> Option<Verdict> {
    let beyond = |own: &Score| shortfall(own.0) - ERRORS * own.1;
    let worst = scores.iter().max_by(|a, b| beyond(a).total_cmp(&beyond(b)))?;
    let evidence = format!("at the worst of {}, {}", scores.len(), worst.in_words());
    Some(Verdict { law, holds: beyond(worst) <= 1e-9, evidence })
}

impl Trial<'_> {
    fn experiment(&self, words: &[&str]) -> Result<CheckedExperiment, Error> {
        let rules = format!("rules={}", self.rules);
        CheckedExperiment::of_arguments(self.games, &[&[&*rules, "method=sample"], words].concat())
    }

    fn play<T>(
        &self,
        words: &[&str],
        read: impl Fn(&FightResult) -> T,
    ) -> Result<Option<T>, Error> {
        let experiment = self.experiment(words)?;
        let results =
            experiment.run(experiment.plan.sampling, &Journal::default(), Monitor::NONE)?;
        Ok(results.fights().next().map(read))
    }

    /// The stands that each side's units lost, that its enemy's inflicted, and that it is short of.
    fn losses(&self, words: &[&str]) -> Result<Option<Verdict>, Error> {
        let Cell::Fight(fight, _) = self.experiment(words)?.plan.cell(0)? else { return Ok(None) };
        let (trials, mut totals) = (50, [[0.0; 3]; 2]);
        let tally = fight.tally(&Batch::unwatched(1, 0..trials));
        let units = tally.measures[Side::ALL.len()..].chunks(UnitStat::ALL.len());
        for ((side, _), counts) in fight.units().into_iter().zip(units) {
            totals[side][0] += counts[UnitStat::Lost as usize].mean(1);
            totals[side.other()][1] += counts[UnitStat::Inflicted as usize].mean(1);
        }
        for row in fight.rows(1, 0..trials) {
            for (total, own) in totals.iter_mut().zip(row.strengths) {
                total[2] += f64::from(own.start - own.left);
            }
        }
        let [lost, inflicted, missing] = [0, 1, 2].map(|at| totals[0][at] + totals[1][at]);
        Ok(Some(Verdict {
            law: "Losses add up",
            holds: totals.iter().all(|own| own[0] == own[1] && own[1] == own[2]),
            evidence: format!(
                "in {trials} battles: {lost} lost, {inflicted} inflicted, {missing} missing"
            ),
        }))
    }
}

/// Tries each law that can apply to the game that `name` names.
pub fn check(games: Games, name: &str, rules: &HouseRules) -> Result<Vec<Verdict>, Error> {
    let (trial, compiled) = (Trial { games, rules: name }, (rules.set.compile)(&rules.book)?);
    let (types, has_table) = (compiled.troop_types(), rules.set.has_table);
    let (mut mirrors, mut additions, mut verdicts) = (Vec::new(), Vec::new(), Vec::new());
    let ids = types.ids.iter().step_by(types.ids.len().div_ceil(MOST_TYPES).max(1)).map(Some);
    for id in ids.chain(types.ids.is_empty().then_some(None)) {
        let kinds = Side::BOTH.map(|side| id.map(|id| format!("{side}.type={id}")));
        let mut words: Vec<&str> = kinds.iter().flatten().map(String::as_str).collect();
        words.push(ENGAGEMENTS);
        words.extend(["red.stance=charge", "blue.stance=charge"].iter().filter(|_| has_table));
        let between =
            format!("in an engagement{}", id.map_or(String::new(), |id| format!(" of {id}")));
        let Some(even) = trial.play(&words, |own| Score::of(own, &between))? else { continue };
        if !has_table {
            words.push("red.stands={add=1}");
            let what = format!("{between}, as if its mirror were even, with one more stand");
            let more = trial.play(&words, |own| Score::of(own, &what))?;
            additions
                .extend(more.map(|more| Score(more.0 + 0.5 - even.0, more.1.hypot(even.1), what)));
        }
        mirrors.push(even);
    }
    if has_table {
        let of_arm = |arm| types.ids.iter().zip(&types.arms).filter(move |own| *own.1 == arm);
        let units = ARMY.into_iter().flat_map(|(arm, count)| of_arm(arm).cycle().take(count));
        let row = |id: &String| format!("{{type=\"{id}\"}}");
        let army = Vec::from_iter(units.map(|own| row(own.0))).join(",");
        let [red, blue] = Side::BOTH.map(|side| format!("{side}.units=[{army}]"));
        let trials = format!("trials={BATTLES}");
        let mirror = [&*red, &blue, "terrain=random", &trials];
        let timeouts = |own: &FightResult| own.estimate(Measure::Timeout);
        if let Some((score, timeouts)) =
            trial.play(&mirror, |own| (Score::of(own, "in a battle"), timeouts(own)))?
        {
            mirrors.push(score);
            verdicts.push(Verdict {
                law: "Battles end",
                holds: 1.0 - timeouts.low >= LEAST_DECIDED,
                evidence: format!(
                    "{:.1}% of {BATTLES} are decided by the turn limit",
                    100.0 * (1.0 - timeouts.value)
                ),
            });
        }
        verdicts.extend(trial.losses(&mirror)?);
        let firsts = ARMY.into_iter().filter_map(|(arm, _)| of_arm(arm).next());
        let more = firsts.flat_map(|(id, arm)| {
            [
                (
                    format!("red.units=[{army},{}]", row(id)),
                    "terrain=random".to_owned(),
                    format!("one more unit of {id}"),
                ),
                (
                    red.clone(),
                    format!("red.{arm}.stands={{add=1}}"),
                    format!("one more stand in its {arm}"),
                ),
            ]
        });
        for (red, change, what) in more {
            let words = [&*red, &blue, "terrain=random", &trials, &change];
            additions.extend(trial.play(&words, |own| Score::of(own, format!("with {what}")))?);
        }
    }
    let even = by_worst("Mirrors are even", &mirrors, |score| (score - 0.5).abs());
    let more = by_worst("More is never worse", &additions, |score| 0.5 - LEEWAY - score);
    Ok(even.into_iter().chain(verdicts).chain(more).collect())
}
