//! Fights drawn lists against each other.

use std::sync::atomic::Ordering::Relaxed;

use engine::Outcome;
use engine::input::{Diagnostics, Error, Item, Source, Value, Word};
use engine::stats::{SeededRandom, mean};
use wargame::doctrine::Plan as Doctrine;
use wargame::mechanics::TrialRow;

use super::keys::{Points, Terms};
use crate::experiment::{Cell, Change, Setup};
use crate::play::{WorkDone, key};
use crate::pricing::{Draft, List, ListOutline, PointsValues};
use crate::study::repeat;

/// For each pair of lists that the fit sees. The commanders' odds for a pair take as long to work
/// out as a few battles do.
pub const TRIALS: u64 = 6;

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
    /// The variance of the score that is due to the dice.
    pub noise: f64,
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
    pub fn new(study: &Points, (terms, base): (&'a Terms, &Setup), work: &'a WorkDone<'a>) -> Self {
        let anywhere =
            Item { value: Value::Flag(true), place: Source::new("a drawn list", "").whole() };
        let setup = |red: Doctrine, blue: Doctrine| {
            let [red, blue] =
                [red, blue].map(|doctrine| anywhere.with(Value::Text(doctrine.word().into())));
            base.with(&Change::of([("red.doctrine", &red), ("blue.doctrine", &blue)]))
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
            name: base.fingerprint(),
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
    ) -> Result<(ListOutline, List), Error> {
        let draft = |share: f64| Draft { points_values, budget: share * self.terms.budget };
        // Few kinds of unit can make only some totals.
        Ok(draft(share).draw(random).or_else(|_| draft(1.0).draw(random))?)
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
        let of_trial = |rows: &[TrialRow]| {
            mean(rows.iter().map(|row| row.outcome.red_halves(timeout_as) as f64 / 2.0))
        };
        let scores = Vec::from_iter(played.chunk_by(|a, b| a.trial == b.trial).map(of_trial));
        let score = mean(scores.iter().copied());
        let fared = PairResult {
            score,
            noise: mean(scores.iter().map(|own| (own - score).powi(2)))
                / (trials as f64 - 1.0).max(1.0),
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

    /// Two lists whose points differ by up to a third, so that the fit sees what numbers do.
    pub fn draw_pair(
        &self,
        points_values: &PointsValues,
        random: &mut SeededRandom,
    ) -> Result<([List; 2], [Doctrine; 2]), Error> {
        let lead = (random.below(31) as f64 - 15.0) / 100.0;
        let [red, blue] = [1.0 + lead, 1.0 - lead].map(|own| self.draw(points_values, own, random));
        Ok(([red?.1, blue?.1], self.meetings[random.below(self.meetings.len())]))
    }

    pub fn pairing(
        &self,
        (lists, doctrines): ([List; 2], [Doctrine; 2]),
        seed: u64,
    ) -> Result<Pairing, Error> {
        let PairResult { score, battles, .. } =
            self.fight(lists.each_ref(), doctrines, seed, TRIALS)?;
        Ok(Pairing { lists, doctrines, score, battles })
    }

    /// About so many trials, between lists that are drawn for them.
    pub fn pairings(
        &self,
        points_values: &PointsValues,
        trials: f64,
        random: &mut SeededRandom,
    ) -> Result<Vec<Pairing>, Error> {
        repeat(random, (trials / TRIALS as f64) as usize, |_, random| {
            self.pairing(self.draw_pair(points_values, random)?, random.seed())
        })
    }

    /// Each of `lists` against each of `count` lists drawn at the budget, all of them meeting the
    /// same lists with the same doctrines and dice.
    pub fn try_against(
        &self,
        lists: &[&List],
        points_values: &PointsValues,
        count: usize,
        random: &mut SeededRandom,
    ) -> Result<Vec<Pairing>, Error> {
        let first = random.below(self.meetings.len());
        let rivals = repeat(random, count, |_, random| {
            Ok((self.draw(points_values, 1.0, random)?.1, random.seed()))
        })?;
        repeat(random, lists.len() * count, |number, _| {
            let ((rival, seed), list) = (&rivals[number % count], lists[number / count]);
            let doctrines = self.meetings[(first + number % count) % self.meetings.len()];
            self.pairing(([list.clone(), rival.clone()], doctrines), *seed)
        })
    }
}
