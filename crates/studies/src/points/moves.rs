//! Which prices have moved since an earlier study.
//!
//! Each pair of lists is fought under the old rules and the new, on the same dice. The fit is given
//! what the old prices foretell, plus the difference, so whatever the change left alone cancels
//! out.

use std::sync::Arc;

use engine::input::{Error, Fault, Parsed};
use engine::stats::{Estimate, SeededRandom, quantile};

use super::audit::{audit, price_in};
use super::fit::{CERTAIN, Fit, logistic};
use super::keys::{Points, Terms};
use super::list_battles::{ListBattles, Pairing, TRIALS};
use super::play::FEWEST;
use super::prices::{self, FairPrice, PricedItem};
use super::result::PointsResult;
use super::worth::ParameterLayout;
use crate::experiment::{HouseRules, Plan, Setup};
use crate::play::Player;
use crate::pricing::{List, Pick, PointsValues};
use crate::study::repeat;

/// The share of the trials in each round. The first finds a rough price for what is new.
const ROUNDS: [f64; 2] = [0.25, 0.75];
/// How far a number is thought to move, in logs: that of a type which was changed or may have been,
/// and of one that was not.
const DOUBT: [f64; 2] = [0.3, 0.03];
/// The tries to draw a list that has a type which was changed.
const TRIES: usize = 30;

/// What differs between two rulebooks.
struct Difference {
    /// For each type, whether it is new or was changed; or all, if the change was to no one type.
    types: Vec<bool>,
    /// Whether anything but new types does.
    alters_battles: bool,
}

impl Difference {
    fn between(old: &Setup, terms: &Terms) -> Parsed<Self> {
        let (old, new, kinds) = (old.book()?, terms.setup.book()?, &terms.blank.catalogue.kinds);
        let play = |book: &wargame::rulebook::Rulebook, path: &str| {
            let entry = book.find(path).map(|own| own.1);
            entry.map(|own| {
                [Some(&own.item), own.when.as_ref(), own.per.as_ref()]
                    .map(|own| own.map(ToString::to_string))
            })
        };
        let paths = old.entries().chain(new.entries()).map(|own| own.0);
        let changed: Vec<&str> = paths.filter(|path| play(old, path) != play(new, path)).collect();
        let is_general = changed.iter().any(|path| !path.starts_with("types."))
            || old.procedures.plain() != new.procedures.plain();
        let (known, id) =
            (old.members("types"), |path: &str| path.split('.').nth(1).map(str::to_owned));
        let is_changed = |kind: &crate::pricing::Kind| {
            is_general
                || changed.iter().any(|path| id(path).is_some_and(|own| kind.names.contains(&own)))
        };
        Ok(Self {
            types: kinds.iter().map(is_changed).collect(),
            alters_battles: is_general
                || changed.iter().any(|path| id(path).is_some_and(|own| known.contains(&&*own))),
        })
    }
}

/// A fit that gives the old prices as nearly as it can, and keeps to them.
fn matching<'a>(
    layout: &'a ParameterLayout,
    terms: &'a Terms,
    old: &PointsValues,
) -> Result<Fit<'a>, Error> {
    let mut fit = Fit::guess(layout, terms);
    let picks = old.kinds().flat_map(|(index, kind, _)| {
        let usual = Pick::usual(index, kind);
        let sizes = [*kind.sizes.start(), *kind.sizes.end()]
            .map(|own| Pick { stands: Some(own), ..usual.clone() });
        let values = kind
            .choices
            .iter()
            .enumerate()
            .flat_map(|(at, own)| (0..own.values.len()).map(move |value| (at, value)));
        let with = |(at, value): (usize, usize)| {
            let mut pick = usual.clone();
            pick.values[at] = value;
            pick
        };
        Vec::from_iter(values.map(with).chain(sizes).chain([usual.clone()]))
    });
    fit.pegs = picks
        .filter_map(|pick| old.cost(&pick).filter(|&own| own > 0.0).map(|own| (pick, own, 0.01)))
        .collect();
    for (rank, places) in layout.generals.iter().enumerate() {
        for (grade, &place) in places.iter().enumerate() {
            fit.beliefs[place] = (old.generals[rank][grade] / layout.general_unit(), CERTAIN);
        }
    }
    fit.refit(&[])?;
    Ok(fit)
}

pub fn find(
    study: &Points,
    (plan, cell): (&Plan, usize),
    rules: &Arc<HouseRules>,
    player: &Player,
) -> Result<PointsResult, Error> {
    let terms = study.terms(plan, cell)?;
    let old = terms.current.as_ref().ok_or_else(|| Fault::new("`since` names no prices"))?;
    let mut earlier =
        Setup { rules: Arc::clone(rules), compiled: Default::default(), ..terms.setup.clone() };
    earlier.settings.retain(|path| !path.starts_with("rulebook."));
    let (difference, layout) =
        (Difference::between(&earlier, &terms)?, ParameterLayout::new(&terms));
    if !difference.types.contains(&true) {
        return Err(Fault::new("these are the rules that the prices in `since` were found under")
            .help("give the changed `rules` here, and keep a copy of the old for that file to name")
            .into());
    }
    let [before, now] =
        [&earlier, &terms.setup].map(|own| ListBattles::new(study, (&terms, own), player.work));

    let mut was = matching(&layout, &terms, old)?;
    let mut fit = was.clone();
    fit.pegs.clear();
    let is_known = |family: usize| old.kinds().any(|own| own.1.family == family);
    for (&number, family) in layout.families.iter().filter(|own| is_known(*own.0)) {
        let kin = terms.kinds.iter().filter(|&&kind| layout.catalogue.kinds[kind].family == number);
        let doubt = DOUBT[usize::from(!kin.into_iter().any(|&kind| difference.types[kind]))];
        family.places().for_each(|place| fit.beliefs[place] = (was.numbers[place], doubt));
    }
    let is_general = difference.types.iter().all(|&own| own);
    layout
        .generals
        .iter()
        .flatten()
        .for_each(|&place| fit.beliefs[place].1 = DOUBT[usize::from(!is_general)]);

    let (random, mut fought) = (&mut SeededRandom::new(player.seed, 0), Vec::new());
    let (mut points_values, mut paired) = (old.clone(), fit.clone());
    let is_old = |list: &List| list.units.iter().all(|pick| old.cost(pick).is_some());
    for share in ROUNDS {
        let guessed = prices::points_values(&terms, &fit);
        for kind in terms.kinds.iter().copied().filter(|&kind| old.prices[kind].is_none()) {
            points_values.prices[kind].clone_from(&guessed.prices[kind]);
        }
        let each = TRIALS * (1 + u64::from(difference.alters_battles));
        let pairs = (share * player.trials.max(FEWEST) as f64) as u64 / each;
        fought.extend(repeat(random, pairs as usize, |_, random| {
            let mut pair = now.draw_pair(&points_values, random)?;
            for _ in 0..TRIES {
                if pair.0.iter().flat_map(|own| &own.units).any(|pick| difference.types[pick.kind])
                {
                    break;
                }
                pair = now.draw_pair(&points_values, random)?;
            }
            let (seed, is_paired) =
                (random.seed(), difference.alters_battles && pair.0.iter().all(is_old));
            Ok((
                is_paired.then(|| before.pairing(pair.clone(), seed)).transpose()?,
                now.pairing(pair, seed)?,
            ))
        })?);
        // The old battles say only how steeply points tell.
        was.refit(&Vec::from_iter(fought.iter().filter_map(|own| own.0.as_ref())))?;
        let adjusted = |(old, new): &(Option<Pairing>, Pairing)| {
            let foretold = || logistic(was.forecast(new.lists.each_ref(), new.doctrines).0);
            let score = new.score + old.as_ref().map_or(0.0, |old| foretold() - old.score);
            Pairing { lists: new.lists.clone(), score, ..*new }
        };
        let adjusted: Vec<Pairing> = fought.iter().map(adjusted).collect();
        for (place, belief) in fit.beliefs[..layout.steepness].iter_mut().enumerate() {
            if was.beliefs[place].1 != CERTAIN && belief.1 <= DOUBT[0] {
                belief.0 = was.numbers[place];
            }
        }
        fit.refit(&Vec::from_iter(&adjusted))?;
        // A battle with a new type has no twin, so it would lay the old prices' own errors to the
        // change.
        let twins = adjusted.iter().zip(&fought).filter(|own| own.1.0.is_some());
        paired.beliefs.clone_from(&fit.beliefs);
        paired.refit(&Vec::from_iter(twins.map(|own| own.0)))?;
    }
    let [of_old, of_new] = [&paired, &fit].map(|own| moved_prices(&terms, old, [&was, own]));
    let chosen = |(known, new): (FairPrice, FairPrice)| match price_in(old, &terms, known.item) {
        Some(_) => known,
        None => new,
    };
    let fair_prices: Vec<FairPrice> = of_old.into_iter().zip(of_new).map(chosen).collect();
    let audit = audit(&terms, old, &fair_prices, (study.tolerance, true));
    Ok(PointsResult {
        points_values: audit.proposal.clone(),
        house_rules: terms.setup.house_rules(terms.setup.book()?)?,
        audit: Some(audit),
        surcharges: Vec::new(),
        alike: Vec::new(),
        checks: None,
        fair_prices,
        terms,
    })
}

/// Each old price, moved by as much as the fit has. Only ratios matter, so the middling unit is
/// taken to have stayed where it was.
fn moved_prices(terms: &Terms, old: &PointsValues, [was, fit]: [&Fit; 2]) -> Vec<FairPrice> {
    let worth = |item: PricedItem, numbers: &[f64]| item.worth(terms, fit.layout, numbers);
    let scale = |numbers: &[f64]| {
        let ratio = |own: (usize, _, _)| {
            worth(PricedItem::Unit(own.0), &was.numbers) / worth(PricedItem::Unit(own.0), numbers)
        };
        quantile(&Vec::from_iter(old.kinds().map(ratio)), 0.5)
    };
    // The median's own error would be laid at the door of one type, so the mean stands in for it.
    let level = |numbers: &[f64]| {
        old.kinds().map(|own| libm::log(worth(PricedItem::Unit(own.0), numbers))).sum::<f64>()
            / old.kinds().count() as f64
    };
    let (usual, height) = (scale(&fit.numbers), level(&fit.numbers));
    let fair_price = |item: PricedItem| {
        let offset =
            price_in(old, terms, item).map_or(0.0, |price| price - worth(item, &was.numbers));
        let fitted = fit.estimate(|numbers| match item {
            PricedItem::Extra(..) => offset + worth(item, numbers),
            _ => offset + worth(item, numbers) * usual * libm::exp(height - level(numbers)),
        });
        let points = item.rounded(fitted.value, terms.anchor.1);
        let (points, step) =
            (Estimate::new(points, fitted.low, fitted.high), item.step(points, terms.anchor.1));
        FairPrice { item, points, fitted, step }
    };
    prices::items(terms).into_iter().map(fair_price).collect()
}
