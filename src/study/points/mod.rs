//! Points values that give even games.
//!
//! Lists are drawn at the prices so far and fought, and the prices fitted again, in ever larger
//! rounds. Then lists are bred to beat the field, and whatever they exploit is made dearer.

mod audit;
mod field;
mod fit;
mod prices;
mod proof;
mod search;
mod worth;

use super::player::Player;
use crate::doctrine::Plan as Doctrine;
use crate::experiment::Plan;
use crate::experiment::studies::{Points, Terms};
use crate::input::Error;
use crate::points::{List, Recipe, Tariff};
use crate::stats::{Estimate, Lots};
pub(crate) use audit::{Audit, Verdict};
use field::{Field, over_lists};
use fit::{Demand, Fit, log_odds};
pub(crate) use prices::{Article, Quote};
pub(crate) use proof::{Evenness, Proof};
pub(crate) use worth::FLOOR;
use worth::Layout;

/// The trials of a full fit. The rest of the study is cut down in step with fewer.
const FULL: f64 = Points::USUAL_TRIALS as f64;
/// Fewer than this could not tell one type from another.
pub(super) const FEWEST: u64 = 2_000;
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

pub(crate) struct Priced {
    pub terms: Terms,
    pub tariff: Tariff,
    pub quotes: Vec<Quote>,
    /// The odds of winning go as the ratio of points to this power.
    pub steepness: Estimate,
    /// The score of the best list found at the fitted prices, and after each repricing.
    pub rounds: Vec<Estimate>,
    /// The best list that a fresh search found, its score in new battles, and their number.
    pub best: (List, Estimate, u64),
    pub proof: Proof,
    /// For each family's first type and each doctrine: its worth under that doctrine, over its
    /// worth under them all, with the anchor's taken as fixed.
    pub doctrines: Vec<(usize, Doctrine, Estimate)>,
    pub audit: Option<Audit>,
    /// All that its rules add to the rule set's own, as a file.
    pub house_rules: Option<String>,
}

/// A list that a search found, with its score against the field.
type Exploit = (Recipe, List, Estimate);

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
pub(super) fn work(study: &Points, trials: u64) -> u64 {
    let (care, rounds) = (care(trials), most_rounds(study, care(trials)));
    trials.max(FEWEST)
        + proof::trials(care)
        + (rounds.min(2) as u64 + 1) * (search::trials(generations(care)) + (care * 7_000.0) as u64)
}

/// How long a trial takes here, on all threads, with the drawing of its lists.
pub(super) fn seconds_a_trial(study: &Points, plan: &Plan) -> Result<f64, Error> {
    const PAIRS: usize = 200;
    let (terms, journal) = (study.terms(plan, 0)?, super::Journal::default());
    let work = super::player::Work::new(&journal, &|_| {});
    let tariff = prices::tariff(&terms, &Fit::guess(&Layout::new(&terms), &terms));
    let started = std::time::Instant::now();
    Field::new(study, &terms, &work).bouts(&tariff, PAIRS, 2, &mut Lots::new(0, 0))?;
    Ok(started.elapsed().as_secs_f64() / (2 * PAIRS) as f64)
}

/// The best few lists of a search, each scored afresh, the best first; and the lists that they met.
fn exploits(
    field: &Field,
    tariff: &Tariff,
    known: &[Recipe],
    care: f64,
    lots: &mut Lots,
) -> Result<(Vec<Exploit>, Vec<List>), Error> {
    let found = search::search(field, tariff, known, generations(care), lots)?;
    let lists: Vec<&List> = found.iter().map(|entrant| &entrant.list).collect();
    let (scores, rivals) =
        field.try_against(&lists, tariff, (RIVALS[0] * care.sqrt()) as usize, lots)?;
    let mut scored: Vec<_> = found
        .into_iter()
        .zip(scores)
        .map(|(own, scores)| (own.recipe, own.list, over_lists(&scores)))
        .collect();
    scored.sort_by(|a, b| b.2.value.total_cmp(&a.2.value));
    Ok((scored, rivals))
}

/// Returns the prices to keep, and the best list's score before each repricing and after the last.
fn reprice<'a>(
    field: &Field,
    plain: &Fit<'a>,
    most: usize,
    care: f64,
    lots: &mut Lots,
) -> Result<(Fit<'a>, Vec<Estimate>), Error> {
    let (mut kept, mut tried) = (plain.clone(), plain.clone());
    let (mut demands, mut known, mut scores) = (Vec::new(), Vec::new(), Vec::<Estimate>::new());
    for _ in 0..most + usize::from(most > 0) {
        let (found, mut rivals) =
            exploits(field, &prices::tariff(field.terms, &tried), &known, care, lots)?;
        let gain = scores.last().map_or(1.0, |before| before.value - found[0].2.value);
        scores.push(found[0].2);
        if gain > -SMALL_GAIN {
            kept = tried.clone();
        }
        if gain < SMALL_GAIN || found[0].2.value <= AIM {
            break;
        }
        rivals.truncate(200);
        for (recipe, list, score) in found {
            let excess = (log_odds(score.value) - log_odds(AIM)) / plain.steepness().max(1.0);
            demands.push(Demand {
                dearer: tried.lead(&list, &rivals).0 + excess,
                list,
                rivals: rivals.clone(),
            });
            known.push(recipe);
        }
        tried = plain.repriced(&demands)?;
    }
    Ok((kept, scores))
}

pub(super) fn price(
    study: &Points,
    plan: &Plan,
    cell: usize,
    player: &Player,
) -> Result<Priced, Error> {
    let terms = study.terms(plan, cell)?;
    let (layout, field) = (Layout::new(&terms), Field::new(study, &terms, player.work));
    let (mut plain, mut bouts) = (Fit::guess(&layout, &terms), Vec::new());
    let (care, lots) = (care(player.trials), &mut Lots::new(player.seed, 0));
    for (round, share) in ROUNDS.into_iter().enumerate() {
        if round == ROUGH_ROUNDS && care > 0.1 {
            bouts.clear();
        }
        let pairs = (share * player.trials.max(FEWEST) as f64) as u64 / TRIALS;
        bouts.extend(field.bouts(&prices::tariff(&terms, &plain), pairs as usize, TRIALS, lots)?);
        plain.refit(&bouts)?;
    }

    // The bargains in a list that is held are not the fault of the types that are being priced.
    let most = if terms.held.is_some() { 0 } else { most_rounds(study, care) };
    let (repriced, rounds) = reprice(&field, &plain, most, care, lots)?;
    let (tariff, fresh) = (prices::tariff(&terms, &repriced), &mut Lots::new(player.seed, 1));
    let (_, list, _) = exploits(&field, &tariff, &[], care, fresh)?.0.swap_remove(0);
    let rivals = (RIVALS[1] * care.min(1.0).sqrt()) as usize;
    let score = over_lists(&field.try_against(&[&list], &tariff, rivals, fresh)?.0[0]);
    let quotes = prices::quotes(&terms, &plain, &repriced);
    Ok(Priced {
        steepness: plain.estimate(|numbers| numbers[layout.steepness]),
        best: (list, score, rivals as u64 * bouts[0].battles as u64 / TRIALS),
        proof: proof::prove(&field, &tariff, &plain, care, fresh)?,
        doctrines: (by_doctrine(study, &plain, &bouts)?.into_iter())
            .filter(|(kind, ..)| terms.kinds.contains(kind))
            .collect(),
        audit: terms
            .current
            .as_ref()
            .map(|current| audit::audit(&terms, current, &quotes, study.tolerance)),
        house_rules: terms.setup.house_rules(terms.setup.book()?)?,
        terms,
        tariff,
        quotes,
        rounds,
    })
}

fn by_doctrine(
    study: &Points,
    plain: &Fit,
    bouts: &[field::Bout],
) -> Result<Vec<(usize, Doctrine, Estimate)>, Error> {
    let mut doctrines = study.doctrines.clone();
    doctrines.sort();
    doctrines.dedup();
    let (mut fit, mut all) = (plain.by_doctrine(), Vec::new());
    fit.refit(bouts)?;
    for (&number, family) in plain.layout.families.iter().filter(|_| doctrines.len() > 1) {
        let log = |numbers: &[f64], doctrine| {
            fit.doctrine_factor(number, doctrine).map_or(0.0, |place| numbers[place])
        };
        let usual = |numbers: &[f64]| {
            crate::stats::mean(study.doctrines.iter().map(|&own| log(numbers, own)))
        };
        let factor =
            |own: Doctrine| fit.estimate(|numbers| libm::exp(log(numbers, own) - usual(numbers)));
        all.extend(doctrines.iter().map(|&own| (family.kind, own, factor(own))));
    }
    Ok(all)
}
