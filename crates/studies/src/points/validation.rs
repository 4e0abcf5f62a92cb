//! Tries the finished prices on lists and dice that the fit never saw.

use engine::input::Error;
use engine::stats::{Estimate, SeededRandom, mean};
use wargame::doctrine::Plan as Doctrine;

use super::fit::{Fit, log_odds, logistic};
use super::list_battles::{ListBattles, PairResult};
use super::prices::PricedItem;
use crate::pricing::{Draft, List, ListOutline, Pick, PointsValues};
use crate::study::{over_draws, repeat};

/// Pairs of lists at equal points.
const PAIRS: usize = 200;
const PREDICTED: usize = 100;
/// The most types whose match-ups are tried.
const MOST_THEMES: usize = 14;

/// How even the games are between pairs of lists at equal points.
pub struct Evenness {
    pub pairs: usize,
    /// The mean distance of a pair's score from a half.
    pub distance: Estimate,
    /// The share of the pairs that score from 40% to 60%.
    pub close: Estimate,
    /// What that distance would be with endless battles for each pair.
    pub beyond_dice: Estimate,
}

/// How the finished prices fared on fresh lists and dice.
pub struct Validation {
    pub priced: Evenness,
    /// Those of them in which a list has a theme.
    pub themed: Option<Evenness>,
    /// The same pairs, when both attack; if they can.
    pub both_attacking: Option<Evenness>,
    pub by_stands: Option<Evenness>,
    /// The score with a quarter more points, and the share of those battles that ran out of time.
    pub richer: Estimate,
    pub timeouts: Estimate,
    /// For pairs with unequal points: the score that the prices foretell, and the one observed.
    pub forecasts: Vec<(f64, Estimate)>,
    pub match_ups: MatchUps,
}

/// Lists with as much as is allowed of one type, against each other.
pub struct MatchUps {
    pub kinds: Vec<usize>,
    pub scores: Vec<Vec<Estimate>>,
    /// The scores that would be left if each type's price made it even on average.
    pub left: Vec<Vec<f64>>,
}

/// Of each pair's results under some meetings of doctrines.
fn evenness(pairs: impl Iterator<Item = Vec<PairResult>>) -> Option<Evenness> {
    let of_pair = |fared: Vec<PairResult>| {
        let noise = mean(fared.iter().map(|own| own.noise)) / fared.len() as f64;
        (!fared.is_empty()).then(|| ((mean(fared.iter().map(|own| own.score)) - 0.5).abs(), noise))
    };
    let (distances, noises): (Vec<f64>, Vec<f64>) = pairs.filter_map(of_pair).unzip();
    let close = distances.iter().filter(|&&distance| distance <= 0.1 + 1e-9).count();
    let real = 1.0 - mean(noises) / mean(distances.iter().map(|own| own * own)).max(1e-12);
    let distance = (!distances.is_empty()).then(|| over_draws(&distances))?;
    Some(Evenness {
        pairs: distances.len(),
        close: Estimate::share(close as u64, distances.len() as u64),
        beyond_dice: distance.over(1.0 / real.max(1e-6).sqrt()),
        distance,
    })
}

fn score(fared: &[PairResult]) -> Estimate {
    let (score, battles) =
        (mean(fared.iter().map(|own| own.score)), fared.iter().map(|own| own.battles).sum::<f64>());
    let Estimate { low, high, .. } =
        Estimate::share((score * battles).round() as u64, battles as u64);
    Estimate::new(score, low, high)
}

/// Every stand costs the same, and nothing else costs anything.
fn by_stands(field: &ListBattles, points_values: &PointsValues) -> PointsValues {
    let (anchor, points) = &field.terms.anchor;
    let (mut plain, each) =
        (field.terms.blank.clone(), points / anchor.size(&points_values.catalogue));
    for (index, kind, _) in points_values.kinds() {
        PricedItem::Unit(index).set(&mut plain, each * kind.stands);
        PricedItem::Stand(index).set(&mut plain, each);
    }
    plain
}

/// About the trials that [`prove`] plays.
pub fn trials(care: f64) -> u64 {
    (care * 32_000.0) as u64
}

/// `care` is 1 in a full run. Less cuts the trials, and then the pairs.
pub fn prove(
    field: &ListBattles,
    points_values: &PointsValues,
    fit: &Fit,
    care: f64,
    random: &mut SeededRandom,
) -> Result<Validation, Error> {
    let each = |trials: f64| (care * trials / field.meetings.len() as f64).ceil() as u64;
    let some = |count: usize| (count as f64 * (10.0 * care).min(1.0)).ceil() as usize;
    let pairs = |points_values: &PointsValues,
                 count: usize,
                 trials: u64,
                 shares: &(dyn Fn(&mut SeededRandom) -> [f64; 2] + Sync),
                 random: &mut SeededRandom| {
        repeat(random, some(count), |_, random| {
            let [red, blue] = shares(random).map(|share| field.draw(points_values, share, random));
            let ((red, first), (blue, second)) = (red?, blue?);
            let fared = field.fight_all([&first, &second], random, trials)?;
            Ok((fared, [first, second], red.is_themed || blue.is_themed))
        })
    };
    let even = |_: &mut SeededRandom| [1.0; 2];
    let equal = pairs(points_values, PAIRS, each(100.0), &even, random)?;
    let counted =
        pairs(&by_stands(field, points_values), PAIRS / 2, each(12.0), &even, random).ok();
    let richer = pairs(points_values, PAIRS, each(8.0), &|_| [1.25, 1.0], random)?;
    let unequal = pairs(
        points_values,
        PREDICTED,
        each(40.0),
        &|random| [0, 1].map(|_| 0.75 + random.below(51) as f64 / 100.0),
        random,
    )?;
    let forecast = |(fared, [red, blue], _): &(Vec<PairResult>, [List; 2], bool)| {
        let lead = libm::log(points_values.total(red) / points_values.total(blue));
        let edge = |&doctrines: &[Doctrine; 2]| fit.forecast([red, red], doctrines).0;
        (
            mean(field.meetings.iter().map(|own| logistic(fit.steepness() * lead + edge(own)))),
            score(fared),
        )
    };
    let attacking = |fared: &Vec<PairResult>| {
        let all = fared.iter().zip(&field.meetings).filter(|own| *own.1 == [Doctrine::Attack; 2]);
        all.map(|own| *own.0).collect()
    };
    let of_richer = |figure: fn(&PairResult) -> f64| {
        over_draws(&Vec::from_iter(richer.iter().map(|own| mean(own.0.iter().map(figure)))))
    };
    let none = || Error::failure("try the prices", "no pair of lists was fought");
    Ok(Validation {
        priced: evenness(equal.iter().map(|own| own.0.clone())).ok_or_else(none)?,
        themed: evenness(equal.iter().filter(|own| own.2).map(|own| own.0.clone())),
        both_attacking: evenness(equal.iter().map(|own| attacking(&own.0))),
        by_stands: counted.and_then(|all| evenness(all.into_iter().map(|own| own.0))),
        timeouts: of_richer(|own| own.timeouts),
        richer: of_richer(|own| own.score),
        forecasts: unequal.iter().map(forecast).collect(),
        match_ups: match_ups(field, points_values, each(50.0), random)?,
    })
}

fn match_ups(
    field: &ListBattles,
    points_values: &PointsValues,
    trials: u64,
    random: &mut SeededRandom,
) -> Result<MatchUps, Error> {
    let (draft, mut themes) =
        (Draft { points_values, budget: field.terms.budget }, Vec::<(usize, List)>::new());
    for (index, kind, _) in points_values.kinds() {
        let is_new = themes
            .iter()
            .all(|(other, _)| points_values.catalogue.kinds[*other].family != kind.family);
        let list = draft
            .fill(&ListOutline::mostly(Pick::usual(index, kind), field.terms.anchor.0.clone()));
        themes.extend(
            list.filter(|list| is_new && list.units.iter().any(|unit| unit.kind == index))
                .map(|list| (index, list)),
        );
    }
    themes.sort_by_key(|(kind, _)| !field.terms.kinds.contains(kind));
    themes.truncate(MOST_THEMES);
    let count = themes.len();
    let pairs: Vec<(usize, usize)> = (0..count).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    let fought = repeat(random, pairs.len(), |pair, random| {
        field
            .fight_all([&themes[pairs[pair].0].1, &themes[pairs[pair].1].1], random, trials)
            .map(|fared| score(&fared))
    })?;
    let mut scores = vec![vec![Estimate::new(0.5, 0.5, 0.5); count]; count];
    for (&(a, b), own) in pairs.iter().zip(fought) {
        (scores[a][b], scores[b][a]) =
            (own, Estimate::new(1.0 - own.value, 1.0 - own.high, 1.0 - own.low));
    }
    let edges: Vec<f64> =
        scores.iter().map(|row| mean(row.iter().map(|own| log_odds(own.value)))).collect();
    let left = |a: usize| {
        (0..count).map(|b| logistic(log_odds(scores[a][b].value) - edges[a] + edges[b])).collect()
    };
    Ok(MatchUps {
        kinds: themes.iter().map(|theme| theme.0).collect(),
        left: (0..count).map(left).collect(),
        scores,
    })
}
