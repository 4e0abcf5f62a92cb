//! Fights drawn lists against each other.

use std::sync::atomic::Ordering::Relaxed;

use engine::Outcome;
use engine::input::{Diagnostics, Error, Item, Source, Value, Word};
use engine::stats::{SeededRandom, mean};
use wargame::doctrine::Plan as Doctrine;

use super::keys::{Points, Terms};
use crate::experiment::{Cell, Change, Setup};
use crate::play::{WorkDone, key};
use crate::pricing::{Draft, List, PointsValues};
use crate::study::repeat;

/// Two lists, and how they fared under one pair of doctrines.
pub struct Pairing {
    pub lists: [List; 2],
    pub doctrines: [Doctrine; 2],
    /// The first list's.
    pub score: f64,
    pub battles: f64,
}

/// The first list's score, and the share of the battles that ran out of time.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct PairResult {
    pub score: f64,
    pub timeouts: f64,
    pub battles: f64,
}

/// Plays pairs of lists against each other, under the study's doctrines.
pub struct ListBattles<'a> {
    pub terms: &'a Terms,
    /// Every pair of doctrines that can meet, as often as it should be drawn.
    pub meetings: Vec<[Doctrine; 2]>,
    /// By red's doctrine, then blue's.
    setups: Vec<Vec<Setup>>,
    anywhere: Item,
    /// Tells its fights from those of other cells.
    name: u128,
    work: &'a WorkDone<'a>,
}

impl<'a> ListBattles<'a> {
    pub fn new(study: &Points, terms: &'a Terms, work: &'a WorkDone<'a>) -> Self {
        let anywhere =
            Item { value: Value::Flag(true), place: Source::new("a drawn list", "").whole() };
        let setup = |red: Doctrine, blue: Doctrine| {
            let [red, blue] =
                [red, blue].map(|doctrine| anywhere.with(Value::Text(doctrine.word().into())));
            terms.setup.with(&Change::of([("red.doctrine", &red), ("blue.doctrine", &blue)]))
        };
        let all = study
            .doctrines
            .iter()
            .flat_map(|&red| study.doctrines.iter().map(move |&blue| [red, blue]));
        Self {
            meetings: all.filter(|&both| both != [Doctrine::Defend; 2]).collect(),
            setups: Doctrine::ALL
                .iter()
                .map(|&red| Doctrine::ALL.iter().map(|&blue| setup(red, blue)).collect())
                .collect(),
            anywhere,
            name: terms.setup.fingerprint(),
            terms,
            work,
        }
    }

    /// A list that spends this share of the budget.
    pub fn draw(
        &self,
        points_values: &PointsValues,
        share: f64,
        random: &mut SeededRandom,
    ) -> Result<List, Error> {
        let draft = |share: f64| Draft { points_values, budget: share * self.terms.budget };
        // Few kinds of unit can make only some totals.
        Ok(draft(share).draw(random).or_else(|_| draft(1.0).draw(random))?.1)
    }

    pub fn fight(
        &self,
        lists: [&List; 2],
        doctrines: [Doctrine; 2],
        seed: u64,
        trials: u64,
    ) -> Result<PairResult, Error> {
        self.work.monitor.check()?;
        let key = key((self.name, lists, doctrines, seed, trials));
        let (fared, unit_turns) =
            self.work.journal.recall(key, || self.play(lists, doctrines, seed, trials))?;
        self.work.trials.fetch_add(trials, Relaxed);
        self.work.unit_turns.fetch_add(unit_turns, Relaxed);
        (self.work.monitor.progress)(trials);
        Ok(fared)
    }

    /// Also returns the unit-turns.
    fn play(
        &self,
        lists: [&List; 2],
        [red, blue]: [Doctrine; 2],
        seed: u64,
        trials: u64,
    ) -> Result<(PairResult, u64), Error> {
        let random = &mut SeededRandom::new(seed, 0);
        let rows =
            lists.map(|list| list.rows(&self.terms.blank.catalogue, &self.anywhere.place, random));
        let mut findings = Diagnostics::default();
        let cell =
            self.setups[red as usize][blue as usize].between([&rows[0], &rows[1]], &mut findings);
        let Cell::Fight(any_fight, timeout_as) = findings.finish(cell)? else {
            unreachable!("armies make a battle")
        };
        let played = any_fight.rows(seed, 0..trials);
        self.setups[red as usize][blue as usize].playing()?.check()?;
        let fared = PairResult {
            score: mean(played.iter().map(|row| row.outcome.red_halves(timeout_as) as f64 / 2.0)),
            timeouts: mean(played.iter().map(|row| f64::from(row.outcome == Outcome::Timeout))),
            battles: played.len() as f64,
        };
        Ok((fared, played.iter().map(|row| row.unit_turns).sum()))
    }

    /// Under every meeting of doctrines in turn, with this many trials of each.
    pub fn fight_all(
        &self,
        lists: [&List; 2],
        random: &mut SeededRandom,
        trials: u64,
    ) -> Result<Vec<PairResult>, Error> {
        self.meetings
            .iter()
            .map(|&doctrines| self.fight(lists, doctrines, random.seed(), trials))
            .collect()
    }

    /// Pairs of lists whose points differ by up to a third, so that the fit sees what numbers do.
    pub fn pairings(
        &self,
        points_values: &PointsValues,
        count: usize,
        trials: u64,
        random: &mut SeededRandom,
    ) -> Result<Vec<Pairing>, Error> {
        repeat(random, count, |_, random| {
            let lead = (random.below(31) as f64 - 15.0) / 100.0;
            let lists = [
                self.draw(points_values, 1.0 + lead, random)?,
                self.draw(points_values, 1.0 - lead, random)?,
            ];
            let doctrines = self.meetings[random.below(self.meetings.len())];
            let PairResult { score, battles, .. } =
                self.fight(lists.each_ref(), doctrines, random.seed(), trials)?;
            Ok(Pairing { lists, doctrines, score, battles })
        })
    }

    /// How each of `lists` scores against each of `count` lists drawn at the budget, all of them
    /// meeting the same lists with the same doctrines and dice. Also returns those lists.
    pub fn try_against(
        &self,
        lists: &[&List],
        points_values: &PointsValues,
        count: usize,
        random: &mut SeededRandom,
    ) -> Result<(Vec<Vec<f64>>, Vec<List>), Error> {
        let first = random.below(self.meetings.len());
        let (scores, rivals): (Vec<Vec<f64>>, _) = repeat(random, count, |number, random| {
            let (rival, seed) = (self.draw(points_values, 1.0, random)?, random.seed());
            let doctrines = self.meetings[(first + number) % self.meetings.len()];
            let scores =
                lists.iter().map(|list| Ok(self.fight([list, &rival], doctrines, seed, 1)?.score));
            Ok((scores.collect::<Result<Vec<_>, Error>>()?, rival))
        })?
        .into_iter()
        .unzip();
        Ok((
            (0..lists.len()).map(|list| scores.iter().map(|row| row[list]).collect()).collect(),
            rivals,
        ))
    }
}
