//! Points values that give even games.
//!
//! Lists are drawn at the prices so far and fought, and the prices fitted again, in ever larger
//! rounds. Then lists are bred to beat the field, and whatever they exploit is made dearer.

use engine::Monitor;
use engine::input::Error;
use engine::stats::{Estimate, SeededRandom};
use wargame::doctrine::Plan as Doctrine;

use super::audit::{self, Audit};
use super::fit::{Fit, PriceConstraint, log_odds};
use super::keys::{Points, Terms};
use super::list_battles::{self, ListBattles};
use super::prices::{self, FairPrice};
use super::search;
use super::validation::{self, Validation};
use super::worth::ParameterLayout;
use crate::experiment::Plan;
use crate::play::{Journal, Player, WorkDone};
use crate::pricing::{List, ListOutline, PointsValues};
use crate::study::over_draws;

/// The trials of a full fit. The rest of the study is cut down in step with fewer.
const FULL: f64 = Points::USUAL_TRIALS as f64;
/// Fewer than this could not tell one type from another.
pub const FEWEST: u64 = 2_000;
/// The share of the trials in each round of the fit. The first two are played at prices that are
/// far out, and only serve to find better ones.
const ROUNDS: [f64; 5] = [0.03, 0.04, 0.08, 0.25, 0.6];
const ROUGH_ROUNDS: usize = 2;
/// For each pair of lists.
const TRIALS: u64 = 3;
/// Repricing aims to bring a broken list down to this score.
const AIM: f64 = 0.57;
/// A round that takes less than this off the best list's score is the last.
const SMALL_GAIN: f64 = 0.01;
/// The lists that the best of a search then meet, and that the best of all does.
const RIVALS: [f64; 2] = [600.0, 5_000.0];

/// The prices found in one cell, and how well they held up.
pub struct PointsResult {
    pub terms: Terms,
    pub points_values: PointsValues,
    pub fair_prices: Vec<FairPrice>,
    /// The odds of winning go as the ratio of points to this power.
    pub steepness: Estimate,
    /// The score of the best list found at the fitted prices, and after each repricing.
    pub rounds: Vec<Estimate>,
    /// The best list that a fresh search found, its score in new battles, and their number.
    pub best: (List, Estimate, u64),
    pub validation: Validation,
    /// For each family's first type and each doctrine: its worth under that doctrine, over its
    /// worth under them all, with the anchor's taken as fixed.
    pub doctrines: Vec<(usize, Doctrine, Estimate)>,
    pub audit: Option<Audit>,
    /// All that its rules add to the rule set's own, as a file.
    pub house_rules: Option<String>,
}

/// A list that a search found, with its score against the field.
type FoundList = (ListOutline, List, Estimate);

fn care(trials: u64) -> f64 {
    (trials.max(FEWEST) as f64 / FULL).min(4.0)
}

fn generations(care: f64) -> usize {
    (9.0 * care.sqrt()).round().max(1.0) as usize
}

/// Of repricing. A rough fit is not worth more than one.
fn most_rounds(study: &Points, care: f64) -> usize {
    if care < 0.05 { study.rounds.min(1) } else { study.rounds }
}

/// About how many trials the study plays in a cell.
pub fn work(study: &Points, trials: u64) -> u64 {
    let (care, rounds) = (care(trials), most_rounds(study, care(trials)));
    trials.max(FEWEST)
        + validation::trials(care)
        + (rounds.min(2) as u64 + 1) * (search::trials(generations(care)) + (care * 7_000.0) as u64)
}

/// How long a trial takes here, on all threads, with the drawing of its lists.
pub fn seconds_a_trial(study: &Points, plan: &Plan) -> Result<f64, Error> {
    const PAIRS: usize = 200;
    let (terms, journal) = (study.terms(plan, 0)?, Journal::default());
    let work = WorkDone::new(&journal, Monitor::NONE);
    let points_values =
        prices::points_values(&terms, &Fit::guess(&ParameterLayout::new(&terms), &terms));
    let started = std::time::Instant::now();
    ListBattles::new(study, &terms, &work).pairings(
        &points_values,
        PAIRS,
        2,
        &mut SeededRandom::new(0, 0),
    )?;
    Ok(started.elapsed().as_secs_f64() / (2 * PAIRS) as f64)
}

/// The best few lists of a search, each scored afresh, the best first; and the lists that they met.
fn found_lists(
    field: &ListBattles,
    points_values: &PointsValues,
    known: &[ListOutline],
    care: f64,
    random: &mut SeededRandom,
) -> Result<(Vec<FoundList>, Vec<List>), Error> {
    let found = search::search(field, points_values, known, generations(care), random)?;
    let lists: Vec<&List> = found.iter().map(|candidate| &candidate.list).collect();
    let (scores, rivals) =
        field.try_against(&lists, points_values, (RIVALS[0] * care.sqrt()) as usize, random)?;
    let mut scored: Vec<_> = found
        .into_iter()
        .zip(scores)
        .map(|(own, scores)| (own.outline, own.list, over_draws(&scores)))
        .collect();
    scored.sort_by(|a, b| b.2.value.total_cmp(&a.2.value));
    Ok((scored, rivals))
}

/// Returns the prices to keep, and the best list's score before each repricing and after the last.
fn reprice<'a>(
    field: &ListBattles,
    plain: &Fit<'a>,
    most: usize,
    care: f64,
    random: &mut SeededRandom,
) -> Result<(Fit<'a>, Vec<Estimate>), Error> {
    let (mut kept, mut tried) = (plain.clone(), plain.clone());
    let (mut constraints, mut known, mut scores) = (Vec::new(), Vec::new(), Vec::<Estimate>::new());
    for _ in 0..most + usize::from(most > 0) {
        let (found, mut rivals) =
            found_lists(field, &prices::points_values(field.terms, &tried), &known, care, random)?;
        let gain = scores.last().map_or(1.0, |before| before.value - found[0].2.value);
        scores.push(found[0].2);
        if gain > -SMALL_GAIN {
            kept = tried.clone();
        }
        if gain < SMALL_GAIN || found[0].2.value <= AIM {
            break;
        }
        rivals.truncate(200);
        for (outline, list, score) in found {
            let excess = (log_odds(score.value) - log_odds(AIM)) / plain.steepness().max(1.0);
            constraints.push(PriceConstraint {
                dearer: tried.lead(&list, &rivals).0 + excess,
                list,
                rivals: rivals.clone(),
            });
            known.push(outline);
        }
        tried = plain.repriced(&constraints)?;
    }
    Ok((kept, scores))
}

pub fn price(
    study: &Points,
    plan: &Plan,
    cell: usize,
    player: &Player,
) -> Result<PointsResult, Error> {
    let terms = study.terms(plan, cell)?;
    let (layout, field) =
        (ParameterLayout::new(&terms), ListBattles::new(study, &terms, player.work));
    let (mut plain, mut pairings) = (Fit::guess(&layout, &terms), Vec::new());
    let (care, random) = (care(player.trials), &mut SeededRandom::new(player.seed, 0));
    for (round, share) in ROUNDS.into_iter().enumerate() {
        if round == ROUGH_ROUNDS && care > 0.1 {
            pairings.clear();
        }
        let pairs = (share * player.trials.max(FEWEST) as f64) as u64 / TRIALS;
        pairings.extend(field.pairings(
            &prices::points_values(&terms, &plain),
            pairs as usize,
            TRIALS,
            random,
        )?);
        plain.refit(&pairings)?;
    }

    // The bargains in a list that is held are not the fault of the types that are being priced.
    let most = if terms.held.is_some() { 0 } else { most_rounds(study, care) };
    let (repriced, rounds) = reprice(&field, &plain, most, care, random)?;
    let (points_values, fresh) =
        (prices::points_values(&terms, &repriced), &mut SeededRandom::new(player.seed, 1));
    let (_, list, _) = found_lists(&field, &points_values, &[], care, fresh)?.0.swap_remove(0);
    let rivals = (RIVALS[1] * care.min(1.0).sqrt()) as usize;
    let score = over_draws(&field.try_against(&[&list], &points_values, rivals, fresh)?.0[0]);
    let fair_prices = prices::fair_prices(&terms, &plain, &repriced);
    Ok(PointsResult {
        steepness: plain.estimate(|numbers| numbers[layout.steepness]),
        best: (list, score, rivals as u64 * pairings[0].battles as u64 / TRIALS),
        validation: validation::prove(&field, &points_values, &plain, care, fresh)?,
        doctrines: (by_doctrine(study, &plain, &pairings)?.into_iter())
            .filter(|(kind, ..)| terms.kinds.contains(kind))
            .collect(),
        audit: terms
            .current
            .as_ref()
            .map(|current| audit::audit(&terms, current, &fair_prices, study.tolerance)),
        house_rules: terms.setup.house_rules(terms.setup.book()?)?,
        terms,
        points_values,
        fair_prices,
        rounds,
    })
}

fn by_doctrine(
    study: &Points,
    plain: &Fit,
    pairings: &[list_battles::Pairing],
) -> Result<Vec<(usize, Doctrine, Estimate)>, Error> {
    let mut doctrines = study.doctrines.clone();
    doctrines.sort();
    doctrines.dedup();
    let (mut fit, mut all) = (plain.by_doctrine(), Vec::new());
    fit.refit(pairings)?;
    for (&number, family) in plain.layout.families.iter().filter(|_| doctrines.len() > 1) {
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
