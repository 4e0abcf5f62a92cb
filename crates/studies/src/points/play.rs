//! Points values that give even games.
//!
//! Lists are drawn at the prices so far and fought, and the prices fitted again, in ever larger
//! rounds. In the later rounds half the battles go to a search for lists that beat the prices.

use engine::Monitor;
use engine::input::Error;
use engine::stats::{Estimate, SeededRandom};
use wargame::doctrine::Plan as Doctrine;

use super::audit;
use super::fit::Fit;
use super::keys::{Points, Terms};
use super::list_battles::{ListBattles, Pairing};
use super::prices::{self, PricedItem};
use super::result::{Checks, PointsResult};
use super::search::Search;
use super::sentences;
use super::validation;
use super::worth::ParameterLayout;
use crate::experiment::Plan;
use crate::play::{Journal, Player, WorkDone};

/// The trials of a full fit. The rest of the study is cut down in step with fewer.
const FULL: f64 = Points::USUAL_TRIALS as f64;
/// Fewer than this could not tell one type from another.
pub const FEWEST: u64 = 2_000;
/// The share of the trials in each round before the first search. The first is played at prices
/// that are far out, and only serves to find better ones.
const FIRST_ROUNDS: [f64; 3] = [0.02, 0.04, 0.1];
/// Once a search finds no list that scores more than this, none is made again.
const AIM: f64 = 0.55;
/// The share of a search's trials that scores its best list.
const SCORING: f64 = 0.1;
/// For the last search, which the fit never sees, and for its best list.
const FRESH: [f64; 2] = [8_000.0, 2_500.0];

fn care(trials: u64) -> f64 {
    (trials.max(FEWEST) as f64 / FULL).min(4.0)
}

/// About how many trials the study plays in a cell.
pub fn work(study: &Points, trials: u64) -> u64 {
    let checks = validation::trials(care(trials)) + (care(trials) * (FRESH[0] + FRESH[1])) as u64;
    trials.max(FEWEST) + if study.since.is_some() { 0 } else { checks }
}

/// How long a trial takes here, on all threads, with the drawing of its lists.
pub fn seconds_a_trial(study: &Points, plan: &Plan) -> Result<f64, Error> {
    const TRIALS: f64 = 120.0;
    let (terms, journal) = (study.terms(plan, 0)?, Journal::default());
    let work = WorkDone::new(&journal, Monitor::NONE);
    let points_values =
        prices::points_values(&terms, &Fit::guess(&ParameterLayout::new(&terms), &terms));
    let (field, started) =
        (ListBattles::new(study, (&terms, &terms.setup), &work), std::time::Instant::now());
    field.pairings(&points_values, TRIALS, &mut SeededRandom::new(0, 0))?;
    Ok(started.elapsed().as_secs_f64() / TRIALS)
}

fn each(pairings: &[Pairing]) -> Vec<&Pairing> {
    pairings.iter().collect()
}

/// Returns the battles that the fit rests on, and the best list's score in each search.
fn fit_in_rounds(
    (study, field): (&Points, &ListBattles),
    fit: &mut Fit,
    player: &Player,
    tell: impl Fn(&Fit, &[Pairing]),
) -> Result<(Vec<Pairing>, Vec<Estimate>), Error> {
    let (terms, trials) = (field.terms, player.trials.max(FEWEST) as f64);
    let (mut pairings, random) = (Vec::new(), &mut SeededRandom::new(player.seed, 0));
    for (round, share) in FIRST_ROUNDS.into_iter().enumerate() {
        let fought = field.pairings(&prices::points_values(terms, fit), share * trials, random)?;
        if round == 1 && trials > FULL / 10.0 {
            pairings.clear();
        }
        pairings.extend(fought);
        fit.refit(&each(&pairings))?;
        (round > 0).then(|| tell(fit, &pairings));
    }
    // The bargains in a list that is held are not the fault of the types that are being priced. A
    // rough fit is not worth more than one search.
    let most = if terms.held.is_some() {
        0
    } else if trials < FULL / 10.0 {
        1
    } else {
        usize::MAX
    };
    let (searches, mut known, mut scores) =
        (study.rounds.min(most), Vec::new(), Vec::<Estimate>::new());
    let rounds = searches.max(2);
    let share = (1.0 - FIRST_ROUNDS.iter().sum::<f64>()) * trials / rounds as f64;
    for round in 0..rounds {
        let (points_values, mut left) = (&prices::points_values(terms, fit), share);
        if round < searches && scores.last().is_none_or(|own| own.value > AIM) {
            let search = Search { field, points_values, guide: &fit.guide(&each(&pairings))? };
            left /= 2.0;
            let found =
                search.run(&known, [1.0 - SCORING, SCORING].map(|own| own * left), random)?;
            known = found.outlines;
            scores.push(found.best.1);
            pairings.extend(found.pairings);
        }
        pairings.extend(field.pairings(points_values, left, random)?);
        fit.refit_with_surcharges(&each(&pairings))?;
        tell(fit, &pairings);
    }
    Ok((pairings, scores))
}

pub fn price(
    study: &Points,
    plan: &Plan,
    cell: usize,
    player: &Player,
) -> Result<PointsResult, Error> {
    let terms = study.terms(plan, cell)?;
    let (layout, field) = (
        ParameterLayout::new(&terms),
        ListBattles::new(study, (&terms, &terms.setup), player.work),
    );
    let tell = |fit: &Fit, pairings: &[Pairing]| {
        let battles = pairings.iter().map(|own| own.battles).sum::<f64>() as u64;
        let text = sentences::so_far(&terms, &prices::fair_prices(&terms, fit), battles);
        (player.work.monitor.interim)(format!("{} {text}", plan.sweep.captions(cell)).trim());
    };
    let mut fit = Fit::guess(&layout, &terms);
    let (pairings, rounds) = fit_in_rounds((study, &field), &mut fit, player, tell)?;
    let (pairings, care) = (each(&pairings), care(player.trials));
    fit.repeat(&pairings)?;

    let (points_values, fresh) =
        (prices::points_values(&terms, &fit), &mut SeededRandom::new(player.seed, 1));
    let search =
        Search { field: &field, points_values: &points_values, guide: &fit.guide(&pairings)? };
    let checks = Checks {
        steepness: fit.estimate(|numbers| numbers[layout.steepness]),
        best: search.run(&[], FRESH.map(|own| own * care), fresh)?.best,
        validation: validation::prove(&field, &points_values, &fit, care, fresh)?,
        doctrines: (by_doctrine(study, &fit, &pairings)?.into_iter())
            .filter(|(kind, ..)| terms.kinds.contains(kind))
            .collect(),
        rounds,
    };
    let fair_prices = prices::fair_prices(&terms, &fit);
    let audit = |current| audit::audit(&terms, current, &fair_prices, (study.tolerance, false));
    Ok(PointsResult {
        surcharges: prices::surcharges(&terms, &fit).map(|own| (own.0, fit.rate(own.1))).collect(),
        alike: alike(&terms, &fit),
        audit: terms.current.as_ref().map(audit),
        house_rules: terms.setup.house_rules(terms.setup.book()?)?,
        checks: Some(checks),
        terms,
        points_values,
        fair_prices,
    })
}

/// A run goes on while no two of it can be told apart.
fn alike(terms: &Terms, fit: &Fit) -> Vec<Vec<usize>> {
    let worth = |kind, numbers: &[f64]| PricedItem::Unit(kind).worth(terms, fit.layout, numbers);
    let (mut kinds, mut runs) = (terms.kinds.clone(), Vec::<Vec<usize>>::new());
    kinds.sort_by(|&a, &b| worth(a, &fit.numbers).total_cmp(&worth(b, &fit.numbers)));
    for kind in kinds {
        let is_like = |run: &&mut Vec<usize>| {
            let gap = |other| fit.estimate(|numbers| worth(kind, numbers) - worth(other, numbers));
            run.iter().all(|&other| gap(other).low <= 1e-6)
        };
        match runs.last_mut().filter(is_like) {
            Some(run) => run.push(kind),
            None => runs.push(vec![kind]),
        }
    }
    runs.retain(|run| run.len() > 1);
    runs
}

fn by_doctrine(
    study: &Points,
    plain: &Fit,
    pairings: &[&Pairing],
) -> Result<Vec<(usize, Doctrine, Estimate)>, Error> {
    let (mut doctrines, mut fit, mut all) =
        (study.doctrines.clone(), plain.by_doctrine(), Vec::new());
    doctrines.sort();
    doctrines.dedup();
    if doctrines.len() < 2 {
        return Ok(all);
    }
    fit.refit(pairings)?;
    for (&number, family) in &plain.layout.families {
        let log = |numbers: &[f64], doctrine| {
            fit.doctrine_factor(number, doctrine).map_or(0.0, |place| numbers[place])
        };
        let usual = |numbers: &[f64]| {
            engine::stats::mean(study.doctrines.iter().map(|&own| log(numbers, own)))
        };
        let factor =
            |own: Doctrine| fit.estimate(|numbers| libm::exp(log(numbers, own) - usual(numbers)));
        all.extend(doctrines.iter().map(|&own| (family.kind, own, factor(own))));
    }
    Ok(all)
}
