//! Finds the worths that best explain a heap of battles.
//!
//! The log-odds of red's score is the steepness times the log of the ratio of the two lists'
//! worths, plus what red's doctrine is worth over blue's.

use engine::input::{Error, Word};
use engine::stats::{Estimate, Symmetric, mean};
use rayon::prelude::*;
use wargame::doctrine::Plan as Doctrine;

use super::keys::Terms;
use super::list_battles::Pairing;
use super::worth::{ParameterLayout, Slopes};
use crate::play::key;
use crate::pricing::{List, Pick};

const MOST_STEPS: usize = 40;
/// How far out a price that is held is thought to be before any battle, in logs.
const HELD_DOUBT: f64 = 0.15;
/// The same for any other number, for the part of a unit that grows with its stands, and for the
/// rate of a surcharge.
const DOUBT: f64 = 1.5;
const GROWTH: Belief = (0.7, 0.5);
const RATE: Belief = (0.0, 0.3);
/// For a number that is not to move.
pub const CERTAIN: f64 = 1e-5;
/// A surcharge is taken up if its rate is so many standard errors from nothing, and this large.
/// They are sought among a hundred or so.
const CLEAR: f64 = 4.0;
const LEAST_RATE: f64 = 0.1;
const GREATEST_DISCOUNT: f64 = -0.6;
/// How often the whole fit is made again from half of the lists.
const REPEATS: u64 = 20;

/// What a number is thought to be before any battle, and how far out that may be.
pub type Belief = (f64, f64);

/// The worths that best explain the battles so far, and how well each is known.
#[derive(Clone)]
pub struct Fit<'a> {
    pub layout: &'a ParameterLayout<'a>,
    terms: &'a Terms,
    /// Whether each family has a worth of its own under each doctrine.
    by_doctrine: bool,
    pub numbers: Vec<f64>,
    pub beliefs: Vec<Belief>,
    /// Units whose price is known: each with that, and how far out it may be, in logs.
    pub pegs: Vec<(Pick, f64, f64)>,
    covariance: Symmetric,
    /// The numbers of each repetition.
    repeats: Vec<Vec<f64>>,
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
        let mut beliefs = vec![(0.0, DOUBT); layout.count + Doctrine::ALL.len()];
        for family in layout.families.values() {
            (beliefs[family.base].0, beliefs[family.growth]) = (libm::log(terms.anchor.1), GROWTH);
        }
        let given =
            terms.given_surcharges().iter().map(|own| own.add).chain(std::iter::repeat(0.0));
        layout.surcharges().zip(given).for_each(|(own, add)| beliefs[own.1] = (add, CERTAIN));
        beliefs[layout.steepness] = (3.0, 3.0);
        let held = terms.held_units().filter(|own| own.1 > 0.0);
        let anchor =
            terms.held.is_none().then(|| (terms.anchor.0.clone(), terms.anchor.1, CERTAIN));
        Self {
            numbers: beliefs.iter().map(|own| own.0).collect(),
            pegs: held.map(|(pick, points)| (pick, points, HELD_DOUBT)).chain(anchor).collect(),
            by_doctrine: false,
            covariance: Symmetric::default(),
            repeats: Vec::new(),
            layout,
            terms,
            beliefs,
        }
    }

    /// The places of the surcharges that it may propose.
    fn proposals(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.layout.surcharges().skip(self.terms.given_surcharges().len()).map(|own| own.1)
    }

    fn is_charged(&self, place: usize) -> bool {
        self.beliefs[place] != (0.0, CERTAIN)
    }

    fn drop_surcharge(&mut self, place: usize) {
        (self.beliefs[place], self.numbers[place]) = ((0.0, CERTAIN), 0.0);
    }

    /// The same with every surcharge there could be. It foretells better than prices can, and so
    /// shows a search where to look.
    pub fn guide(&self, pairings: &[&Pairing]) -> Result<Self, Error> {
        let mut guide = Self { repeats: Vec::new(), ..self.clone() };
        self.proposals().for_each(|place| guide.beliefs[place] = (0.0, RATE.1 / 2.0));
        guide.refit(pairings).map(|()| guide)
    }

    /// The same, ready to fit a worth for each family under each doctrine.
    pub fn by_doctrine(&self) -> Self {
        let mut numbers = self.numbers.clone();
        numbers.resize(numbers.len() + self.layout.families.len() * Doctrine::ALL.len(), 0.0);
        let mut beliefs = self.beliefs.clone();
        beliefs.resize(numbers.len(), (0.0, DOUBT));
        Self { numbers, beliefs, by_doctrine: true, repeats: Vec::new(), ..self.clone() }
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

    /// The log of what a list is worth.
    pub fn worth(&self, list: &List) -> f64 {
        self.layout.list(&self.numbers, list, |_| None, |place| self.is_charged(place)).0
    }

    /// The log-odds of red's score, and their slopes.
    pub fn forecast(&self, lists: [&List; 2], doctrines: [Doctrine; 2]) -> (f64, Slopes) {
        self.forecast_with(lists, doctrines, false)
    }

    /// With the slopes of `all` surcharges, or of those that it has.
    fn forecast_with(
        &self,
        lists: [&List; 2],
        doctrines: [Doctrine; 2],
        all: bool,
    ) -> (f64, Slopes) {
        let (mut lead, mut edge, mut slopes) = (0.0, 0.0, Slopes::with_capacity(64));
        for ((list, doctrine), sign) in lists.into_iter().zip(doctrines).zip([1.0, -1.0]) {
            let factor = |family| self.doctrine_factor(family, doctrine);
            let (worth, own) = self
                .layout
                .list(&self.numbers, list, factor, |place| all || self.is_charged(place));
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

    /// What is believed before the battles: enough to settle what they cannot, and little more.
    fn believe(&self, normal: &mut Normal) {
        let mut believe = |slopes: Slopes, usual: f64, doubt: f64| {
            let now: f64 = slopes.iter().map(|&(place, slope)| slope * self.numbers[place]).sum();
            normal.add(slopes, usual - now, doubt.powi(-2));
        };
        for (place, &(usual, doubt)) in self.beliefs.iter().enumerate() {
            believe(vec![(place, 1.0)], usual, doubt);
        }
        self.layout.bends().for_each(|bend| believe(bend, 0.0, 0.1));
        for (pick, points, doubt) in &self.pegs {
            let mut slopes = Slopes::new();
            let worth =
                self.layout.unit(&self.numbers, pick, |place, slope| slopes.push((place, slope)));
            slopes.iter_mut().for_each(|slope| slope.1 /= worth);
            normal.add(slopes, libm::log(points / worth), doubt.powi(-2));
        }
    }

    fn sums(&self, pairings: &[&Pairing], all: bool) -> Normal {
        let part = |pairings: &[&Pairing]| {
            let mut normal = Normal::new(self.numbers.len());
            for pairing in pairings {
                let (log_odds, slopes) =
                    self.forecast_with(pairing.lists.each_ref(), pairing.doctrines, all);
                let expected = logistic(log_odds).clamp(0.02, 0.98);
                let (variance, short) = (expected * (1.0 - expected), pairing.score - expected);
                normal.misfit += pairing.battles * short * short / variance;
                normal.add(slopes, short / variance, pairing.battles * variance);
            }
            normal
        };
        // The parts are of a fixed size and are added in order, so the threads do not matter.
        let parts: Vec<Normal> = pairings.par_chunks(1024).map(part).collect();
        let mut normal = Normal::new(self.numbers.len());
        for mut part in parts {
            normal.sums().zip(part.sums()).for_each(|(sum, more)| *sum += *more);
        }
        // Lists differ in more than the fit can see, so results scatter more than dice alone would.
        let scatter = (normal.misfit / pairings.len().max(1) as f64).clamp(0.01, 50.0);
        normal.sums().for_each(|sum| *sum /= scatter);
        normal
    }

    /// Starts from the present numbers.
    pub fn refit(&mut self, pairings: &[&Pairing]) -> Result<(), Error> {
        for step in 0..MOST_STEPS {
            let mut normal = self.sums(pairings, false);
            self.believe(&mut normal);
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
        for place in self.proposals() {
            self.numbers[place] = self.numbers[place].max(GREATEST_DISCOUNT);
        }
        largest < 0.02 || step > 12
    }

    /// The surcharges that fewer than half of the lists would pay. Any other would be the usual
    /// price, and leave the printed one meaning little.
    fn exceptions(&self, pairings: &[&Pairing]) -> Vec<usize> {
        let mut paid = vec![0; self.numbers.len()];
        for pairing in pairings {
            let slopes = self.layout.list(&self.numbers, &pairing.lists[1], |_| None, |_| true).1;
            slopes.iter().for_each(|slope| paid[slope.0] += 1);
        }
        self.proposals().filter(|&place| 2 * paid[place] < pairings.len()).collect()
    }

    /// The one of those at `places` that would explain most of what is left, if any clearly would.
    fn best_surcharge(&self, pairings: &[&Pairing], places: &[usize]) -> Option<usize> {
        let Normal { curvature, pull, .. } = self.sums(pairings, true);
        let clearness = |place: usize| {
            let row = (0..pull.len()).map(|at| curvature.columns[at.min(place)][at.max(place)]);
            let row: Slopes =
                row.enumerate().filter(|own| own.0 != place && own.1 != 0.0).collect();
            let weight = curvature.columns[place][place] - self.variance(&row) + RATE.1.powi(-2);
            let is_large = (pull[place] / weight).abs() >= LEAST_RATE;
            is_large.then(|| (place, pull[place].abs() / weight.sqrt()))
        };
        let all =
            places.iter().copied().filter(|&place| !self.is_charged(place)).filter_map(clearness);
        all.filter(|own| own.1 >= CLEAR).max_by(|a, b| a.1.total_cmp(&b.1)).map(|own| own.0)
    }

    /// Fits the prices, and chooses their surcharges afresh.
    pub fn refit_with_surcharges(&mut self, pairings: &[&Pairing]) -> Result<(), Error> {
        self.proposals().for_each(|place| self.drop_surcharge(place));
        self.refit(pairings)?;
        let places = self.exceptions(pairings);
        for _ in 0..self.terms.surcharges {
            let Some(place) = self.best_surcharge(pairings, &places) else { break };
            self.beliefs[place] = RATE;
            self.refit(pairings)?;
        }
        // Later ones can leave an earlier with nothing to do.
        let is_idle =
            |place: &usize| self.is_charged(*place) && self.numbers[*place].abs() < LEAST_RATE;
        let idle: Vec<usize> = self.proposals().filter(is_idle).collect();
        idle.iter().for_each(|&place| self.drop_surcharge(place));
        if idle.is_empty() { Ok(()) } else { self.refit(pairings) }
    }

    /// Does all that again on halves of the lists. Those scatter about the whole as it would about
    /// the truth, so its intervals then cover the choice of lists and of surcharges.
    pub fn repeat(&mut self, pairings: &[&Pairing]) -> Result<(), Error> {
        let again = |repeat: u64| {
            let is_in = |own: &&&Pairing| key((&own.lists[0], repeat / 2)) as u64 % 2 == repeat % 2;
            let mut half = self.clone();
            half.refit_with_surcharges(&Vec::from_iter(pairings.iter().filter(is_in).copied()))?;
            Ok(half.numbers)
        };
        let all: Vec<Result<_, Error>> = (0..REPEATS).into_par_iter().map(again).collect();
        self.repeats = all.into_iter().collect::<Result<_, _>>()?;
        Ok(())
    }

    /// Of something with these slopes.
    fn variance(&self, slopes: &Slopes) -> f64 {
        let row = |a: &(usize, f64)| {
            a.1 * slopes.iter().map(|b| b.1 * self.covariance.columns[a.0][b.0]).sum::<f64>()
        };
        slopes.iter().map(row).sum::<f64>().max(0.0)
    }

    /// A surcharge's rate, with its 95% interval.
    pub fn rate(&self, place: usize) -> Estimate {
        let Estimate { value, low, high } = self.estimate(|numbers| numbers[place]);
        Estimate::new(value, low.max(GREATEST_DISCOUNT), high)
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
        let squares = self.repeats.iter().map(|own| (of(own) - value).powi(2));
        // Student's t for the ten pairs of halves, over the usual 1.96.
        let scatter = if self.repeats.is_empty() { 0.0 } else { 1.14 * mean(squares).sqrt() };
        Estimate::around(value, self.variance(&slopes).sqrt().max(scatter))
    }
}
