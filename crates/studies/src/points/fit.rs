//! Finds the worths that best explain a heap of battles.
//!
//! The log-odds of red's score is the steepness times the log of the ratio of the two lists'
//! worths, plus what red's doctrine is worth over blue's.

use engine::input::{Error, Word};
use engine::stats::{Estimate, Symmetric};
use rayon::prelude::*;
use wargame::doctrine::Plan as Doctrine;

use super::keys::Terms;
use super::list_battles::Pairing;
use super::worth::{ParameterLayout, Slopes};
use crate::pricing::{List, Pick};

const MOST_STEPS: usize = 40;
/// How far out a price that is held is thought to be before any battle, in logs.
const HELD_DOUBT: f64 = 0.15;
/// In repricing, moving one number by the first of these is as bad as leaving one constraint short,
/// or bending a curve of quality, by the second. The moves are kept small: much of a good list's
/// edge is in its mix, which no price can take away, and large moves only make other lists the
/// bargains.
const REPRICING: [f64; 2] = [0.015, 0.04];

/// A list that must cost at least so much more than its rivals do on average, in logs.
#[derive(Clone)]
pub struct PriceConstraint {
    pub list: List,
    pub rivals: Vec<List>,
    pub dearer: f64,
}

/// The worths that best explain the battles so far, and how well each is known.
#[derive(Clone)]
pub struct Fit<'a> {
    pub layout: &'a ParameterLayout<'a>,
    terms: &'a Terms,
    /// Whether each family has a worth of its own under each doctrine.
    by_doctrine: bool,
    pub numbers: Vec<f64>,
    covariance: Symmetric,
}

/// The sums from which a Gauss-Newton step is found.
struct Normal {
    curvature: Symmetric,
    pull: Vec<f64>,
    misfit: f64,
}

impl Normal {
    fn new(count: usize) -> Self {
        Self { curvature: Symmetric::zeros(count), pull: vec![0.0; count], misfit: 0.0 }
    }

    fn sums(&mut self) -> impl Iterator<Item = &mut f64> {
        self.curvature.columns.iter_mut().flatten().chain(&mut self.pull).chain([&mut self.misfit])
    }

    /// Something with these slopes is `short` of what it should be, with this weight. Only the
    /// lower triangle is kept.
    fn add(&mut self, mut slopes: Slopes, short: f64, weight: f64) {
        slopes.sort_by_key(|slope| slope.0);
        slopes.dedup_by(|later, kept| (later.0 == kept.0).then(|| kept.1 += later.1).is_some());
        for (at, &(place, slope)) in slopes.iter().enumerate() {
            self.pull[place] += weight * short * slope;
            let column = &mut self.curvature.columns[place];
            slopes[at..].iter().for_each(|&(other, its)| column[other] += weight * slope * its);
        }
    }
}

fn unsolved() -> Error {
    Error::failure("fit the prices", "its equations have no solution")
}

pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

pub fn log_odds(score: f64) -> f64 {
    let score = score.clamp(0.005, 0.995);
    libm::log(score / (1.0 - score))
}

impl<'a> Fit<'a> {
    /// Before any battle, every family's usual unit is taken to be worth the anchor.
    pub fn guess(layout: &'a ParameterLayout<'a>, terms: &'a Terms) -> Self {
        let mut numbers = vec![0.0; layout.count + Doctrine::ALL.len()];
        layout
            .families
            .values()
            .for_each(|family| numbers[family.base] = libm::log(terms.anchor.1));
        numbers[layout.steepness] = 2.0;
        Self { layout, terms, by_doctrine: false, covariance: Symmetric::default(), numbers }
    }

    /// The same, ready to fit a worth for each family under each doctrine.
    pub fn by_doctrine(&self) -> Self {
        let mut numbers = self.numbers.clone();
        numbers.resize(numbers.len() + self.layout.families.len() * Doctrine::ALL.len(), 0.0);
        Self { numbers, by_doctrine: true, ..self.clone() }
    }

    /// The place of the log of what a doctrine multiplies a family by, against the anchor's family.
    pub fn doctrine_factor(&self, family: usize, doctrine: Doctrine) -> Option<usize> {
        let rank = self.layout.families.keys().position(|&own| own == family)?;
        let is_anchor = self.layout.catalogue.kinds[self.terms.anchor.0.kind].family == family;
        (self.by_doctrine && !is_anchor)
            .then(|| self.layout.count + (rank + 1) * Doctrine::ALL.len() + doctrine as usize)
    }

    pub fn steepness(&self) -> f64 {
        self.numbers[self.layout.steepness]
    }

    /// The log-odds of red's score, and their slopes.
    pub fn forecast(&self, lists: [&List; 2], doctrines: [Doctrine; 2]) -> (f64, Slopes) {
        let (mut lead, mut edge, mut slopes) = (0.0, 0.0, Slopes::with_capacity(64));
        for ((list, doctrine), sign) in lists.into_iter().zip(doctrines).zip([1.0, -1.0]) {
            let (worth, own) = self
                .layout
                .list(&self.numbers, list, |family| self.doctrine_factor(family, doctrine));
            let place = self.layout.count + doctrine as usize;
            slopes.extend(
                own.into_iter().map(|(place, slope)| (place, sign * self.steepness() * slope)),
            );
            slopes.push((place, sign));
            (lead, edge) = (lead + sign * worth, edge + sign * self.numbers[place]);
        }
        slopes.push((self.layout.steepness, lead));
        (self.steepness() * lead + edge, slopes)
    }

    /// How much dearer a constraint's list is than its rivals, in logs, and the slopes of that.
    pub fn lead(&self, list: &List, rivals: &[List]) -> (f64, Slopes) {
        let (mut lead, mut slopes) = self.layout.list(&self.numbers, list, |_| None);
        for (worth, own) in
            rivals.iter().map(|rival| self.layout.list(&self.numbers, rival, |_| None))
        {
            lead -= worth / rivals.len() as f64;
            slopes.extend(
                own.into_iter().map(|(place, slope)| (place, -slope / rivals.len() as f64)),
            );
        }
        (lead, slopes)
    }

    /// What is believed before the battles: enough to settle what they cannot, and little more.
    fn beliefs(&self, normal: &mut Normal) {
        let mut believe = |slopes: Slopes, usual: f64, doubt: f64| {
            let now: f64 = slopes.iter().map(|&(place, slope)| slope * self.numbers[place]).sum();
            normal.add(slopes, usual - now, doubt.powi(-2));
        };
        let start = Self::guess(self.layout, self.terms).numbers;
        (0..self.numbers.len())
            .for_each(|place| believe(vec![(place, 1.0)], *start.get(place).unwrap_or(&0.0), 1.5));
        self.layout.bends().for_each(|bend| believe(bend, 0.0, 0.1));
        let mut peg = |pick: &Pick, points: f64, weight: f64| {
            let mut slopes = Slopes::new();
            let worth =
                self.layout.unit(&self.numbers, pick, |place, slope| slopes.push((place, slope)));
            slopes.iter_mut().for_each(|slope| slope.1 /= worth);
            normal.add(slopes, libm::log(points / worth), weight);
        };
        if self.terms.held.is_none() {
            peg(&self.terms.anchor.0, self.terms.anchor.1, 1e10);
        }
        for (pick, points) in self.terms.held_units().filter(|own| own.1 > 0.0) {
            peg(&pick, points, HELD_DOUBT.powi(-2));
        }
    }

    fn sums(&self, pairings: &[Pairing]) -> Normal {
        let part = |pairings: &[Pairing]| {
            let mut normal = Normal::new(self.numbers.len());
            for pairing in pairings {
                let (log_odds, slopes) = self.forecast(pairing.lists.each_ref(), pairing.doctrines);
                let expected = logistic(log_odds).clamp(0.002, 0.998);
                let (variance, short) = (expected * (1.0 - expected), pairing.score - expected);
                normal.misfit += pairing.battles * short * short / variance;
                normal.add(slopes, short / variance, pairing.battles * variance);
            }
            normal
        };
        // The parts are of a fixed size and are added in order, so the threads do not matter.
        let parts: Vec<Normal> = pairings.par_chunks(4096).map(part).collect();
        parts.into_iter().fold(Normal::new(self.numbers.len()), |mut all, mut part| {
            all.sums().zip(part.sums()).for_each(|(sum, more)| *sum += *more);
            all
        })
    }

    /// Starts from the present numbers.
    pub fn refit(&mut self, pairings: &[Pairing]) -> Result<(), Error> {
        for step in 0..MOST_STEPS {
            let mut normal = self.sums(pairings);
            // Lists differ in more than the fit can see, so results scatter more than dice alone
            // would.
            let scatter = (normal.misfit / pairings.len().max(1) as f64).clamp(0.5, 20.0);
            normal.sums().for_each(|sum| *sum /= scatter);
            self.beliefs(&mut normal);
            let factors = normal.curvature.cholesky().ok_or_else(unsolved)?;
            if self.step(factors.solve(normal.pull), step) || step + 1 == MOST_STEPS {
                self.covariance = factors.inverse();
                break;
            }
        }
        Ok(())
    }

    /// Returns whether the numbers have settled. Later steps are shortened, in case they swing.
    fn step(&mut self, change: Vec<f64>, step: usize) -> bool {
        let largest = change.iter().fold(0.0, |most, own| own.abs().max(most));
        let share = (0.7 / largest).min(if step < 8 { 1.0 } else { 0.5 });
        self.numbers.iter_mut().zip(&change).for_each(|(number, change)| *number += share * change);
        largest < 0.01
    }

    /// The nearest numbers that come near to meeting every constraint. Nearness is the same for all
    /// numbers: moving those that the battles left most in doubt would only make new bargains.
    pub fn repriced(&self, constraints: &[PriceConstraint]) -> Result<Self, Error> {
        let mut repriced = self.clone();
        for step in 0..MOST_STEPS {
            let mut normal = Normal::new(self.numbers.len());
            for (place, (was, now)) in self.numbers.iter().zip(&repriced.numbers).enumerate() {
                normal.add(vec![(place, 1.0)], was - now, REPRICING[0].powi(-2));
            }
            for bend in self.layout.bends() {
                let short = bend
                    .iter()
                    .map(|&(place, by)| by * (self.numbers[place] - repriced.numbers[place]))
                    .sum();
                normal.add(bend, short, REPRICING[1].powi(-2));
            }
            for constraint in constraints {
                let (lead, slopes) = repriced.lead(&constraint.list, &constraint.rivals);
                if lead < constraint.dearer {
                    normal.add(slopes, constraint.dearer - lead, REPRICING[1].powi(-2));
                }
            }
            if repriced
                .step(normal.curvature.cholesky().ok_or_else(unsolved)?.solve(normal.pull), step)
            {
                break;
            }
        }
        Ok(repriced)
    }

    /// Something that depends on the numbers, with its 95% interval.
    pub fn estimate(&self, of: impl Fn(&[f64]) -> f64) -> Estimate {
        const NUDGE: f64 = 1e-6;
        let (value, mut nudged) = (of(&self.numbers), self.numbers.clone());
        let slope = |place: usize| {
            nudged[place] += NUDGE;
            let slope = (of(&nudged) - value) / NUDGE;
            nudged[place] = self.numbers[place];
            (slope != 0.0).then_some((place, slope))
        };
        let slopes: Slopes = (0..self.covariance.columns.len()).filter_map(slope).collect();
        let terms = slopes.iter().flat_map(|a| {
            slopes.iter().map(move |b| a.1 * b.1 * self.covariance.columns[b.0][a.0])
        });
        Estimate::around(value, terms.sum::<f64>().max(0.0).sqrt())
    }
}
