//! Looks for the lists that do best against the field: first where a fit says that they should be,
//! and then by fighting and breeding them.

use engine::input::Error;
use engine::stats::{Estimate, SeededRandom, mean};

use super::fit::{Fit, logistic};
use super::list_battles::{ListBattles, Pairing, TRIALS};
use crate::pricing::{Draft, List, ListOutline, Pick, PointsValues};
use crate::study::{over_draws, repeat};

/// The lists that are fought in a generation, and those of them that go on to the next.
const POOL: usize = 32;
const KEPT: usize = 6;
/// After each heat the worse half is dropped.
const HEATS: usize = 3;
/// The changes that are tried on a list drawn at random, and on the child of a list that did well.
const CLIMBS: [usize; 2] = [80, 4];
/// What the fit foretells of a list counts for so many fights.
const FORETOLD: f64 = 4.0;

/// A list in the search, and its scores so far.
struct Candidate {
    outline: ListOutline,
    list: List,
    foretold: f64,
    scores: Vec<f64>,
}

impl Candidate {
    /// A short record counts for less, so that a lucky start does not carry a list through.
    fn standing(&self) -> f64 {
        (self.scores.iter().sum::<f64>() + FORETOLD * self.foretold)
            / (self.scores.len() as f64 + FORETOLD)
    }
}

/// What a search has come to.
pub struct Found {
    /// The best few, the best first.
    pub outlines: Vec<ListOutline>,
    /// The best, its score in battles that had no part in choosing it, and their number.
    pub best: (List, Estimate, u64),
    pub pairings: Vec<Pairing>,
}

/// One search, at one set of prices.
pub struct Search<'a> {
    pub field: &'a ListBattles<'a>,
    pub points_values: &'a PointsValues,
    pub guide: &'a Fit<'a>,
}

impl Search<'_> {
    fn draft(&self) -> Draft<'_> {
        Draft { points_values: self.points_values, budget: self.field.terms.budget }
    }

    fn candidate(&self, outline: ListOutline) -> Option<Candidate> {
        let list = self.draft().fill(&outline)?;
        let lead = self.guide.worth(&list) - libm::log(self.field.terms.budget);
        Some(Candidate {
            foretold: logistic(self.guide.steepness() * lead),
            outline,
            list,
            scores: Vec::new(),
        })
    }

    /// The best of so many changes, each made to the best so far.
    fn climb(
        &self,
        from: [&ListOutline; 2],
        changes: usize,
        random: &mut SeededRandom,
    ) -> Option<Candidate> {
        let mut best = None::<Candidate>;
        for _ in 0..changes {
            let mut outline = self.draft().varied(
                best.as_ref().map_or(from[0], |own| &own.outline),
                from[1],
                random,
            );
            while random.below(3) == 0 {
                outline = self.draft().varied(&outline, from[1], random);
            }
            let is_better =
                |new: &Candidate| best.as_ref().is_none_or(|own| new.foretold > own.foretold);
            best = self.candidate(outline).filter(is_better).or(best);
        }
        best
    }

    /// `known` lists, the best of those with as much as is allowed of one type, and bargains.
    fn first_pool(
        &self,
        known: &[ListOutline],
        random: &mut SeededRandom,
    ) -> Result<Vec<Candidate>, Error> {
        let themes = self.points_values.kinds().filter_map(|(index, kind, _)| {
            self.candidate(ListOutline::mostly(
                Pick::usual(index, kind),
                self.field.terms.anchor.0.clone(),
            ))
        });
        let mut pool: Vec<Candidate> = themes.collect();
        pool.sort_by(|a, b| b.foretold.total_cmp(&a.foretold));
        pool.truncate(KEPT / 2);
        pool.extend(known.iter().filter_map(|own| self.candidate(own.clone())));
        let bargains = repeat(random, POOL.saturating_sub(pool.len()), |_, random| {
            let (first, second) = (self.draft().draw(random)?.0, self.draft().draw(random)?.0);
            Ok(self.climb([&first, &second], CLIMBS[0], random).or(self.candidate(first)))
        })?;
        pool.extend(bargains.into_iter().flatten());
        Ok(pool)
    }

    /// It plays about so many `trials`, and then the `last` ones to score the best list.
    pub fn run(
        &self,
        known: &[ListOutline],
        [trials, last]: [f64; 2],
        random: &mut SeededRandom,
    ) -> Result<Found, Error> {
        let (mut pool, mut pairings) = (self.first_pool(known, random)?, Vec::new());
        let fights = trials / TRIALS as f64;
        let generations = (fights / (5 * HEATS * POOL) as f64).round().max(1.0) as usize;
        for generation in 0..generations {
            let children =
                repeat(random, if generation == 0 { 0 } else { POOL - KEPT }, |_, random| {
                    let parents = [0, 1].map(|_| {
                        &pool[random.below(pool.len()).min(random.below(pool.len()))].outline
                    });
                    Ok(self.climb(parents, CLIMBS[1], random))
                })?;
            pool.extend(children.into_iter().flatten());
            let mut seen = indexmap::IndexSet::new();
            pool.retain(|own| seen.insert(own.list.clone()));
            for _ in 0..HEATS {
                let rivals =
                    (fights / (generations * HEATS * pool.len()) as f64).round().max(1.0) as usize;
                let lists: Vec<&List> = pool.iter().map(|candidate| &candidate.list).collect();
                let fought = self.field.try_against(&lists, self.points_values, rivals, random)?;
                for (candidate, own) in pool.iter_mut().zip(fought.chunks(rivals)) {
                    candidate.scores.extend(own.iter().map(|own| own.score));
                }
                pairings.extend(fought);
                pool.sort_by(|a, b| b.standing().total_cmp(&a.standing()));
                pool.truncate((pool.len() / 2).max(KEPT));
            }
            pool.truncate(KEPT);
        }
        let rivals = (last / TRIALS as f64).ceil().max(2.0) as usize;
        let fought =
            self.field.try_against(&[&pool[0].list], self.points_values, rivals, random)?;
        let score = over_draws(&Vec::from_iter(fought.iter().map(|own| own.score)));
        let battles = (mean(fought.iter().map(|own| own.battles)) * rivals as f64) as u64;
        pairings.extend(fought);
        let best = (pool[0].list.clone(), score, battles);
        Ok(Found { outlines: pool.into_iter().map(|own| own.outline).collect(), best, pairings })
    }
}
