//! Turns a fit into round prices.

use engine::stats::{Estimate, mean};
use indexmap::IndexMap;

use super::fit::Fit;
use super::keys::Terms;
use super::worth::ParameterLayout;
use crate::pricing::{Extra, Pick, PointsValues, Price, Surcharge, ValuePrices};

/// Percentages go in steps of this.
const PERCENT_STEP: f64 = 5.0;
/// No unit is priced below this share of the anchor, though some weaken an army even when free.
pub const FLOOR: f64 = 0.05;

/// One thing with a price.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PricedItem {
    /// A usual unit of this type.
    Unit(usize),
    Stand(usize),
    /// A type, one of its choices, and one of that choice's values. Its price is a percentage.
    Extra(usize, usize, usize),
    /// Whether he is a subordinate, and his grade.
    General(usize, usize),
}

/// One item's round price, and the fitted worth behind it.
pub struct FairPrice {
    pub item: PricedItem,
    /// The round price. Its interval is the fit's, stretched to hold it.
    pub points: Estimate,
    /// As the battles alone had it, before any was put in order or rounded.
    pub fitted: Estimate,
    pub step: f64,
}

pub fn items(terms: &Terms) -> Vec<PricedItem> {
    let (catalogue, mut all) = (&terms.blank.catalogue, Vec::new());
    for &index in &terms.kinds {
        let kind = &catalogue.kinds[index];
        all.push(PricedItem::Unit(index));
        all.extend((kind.sizes.start() < kind.sizes.end()).then_some(PricedItem::Stand(index)));
        for (at, choice) in kind.choices.iter().enumerate() {
            all.extend(
                (0..choice.values.len())
                    .filter(|&value| value != choice.usual)
                    .map(|value| PricedItem::Extra(index, at, value)),
            );
        }
    }
    if terms.held.is_some() {
        return all;
    }
    let ranks = 0..1 + usize::from(catalogue.set.pricing.grades_all);
    all.into_iter()
        .chain(ranks.flat_map(|rank| {
            (0..catalogue.grades().len()).map(move |grade| PricedItem::General(rank, grade))
        }))
        .collect()
}

impl PricedItem {
    /// Its price, given what any unit costs and what any general does.
    pub fn under(
        self,
        terms: &Terms,
        unit: impl Fn(&Pick) -> f64,
        general: impl Fn(usize, usize) -> f64,
    ) -> f64 {
        let kinds = &terms.blank.catalogue.kinds;
        let usual = |kind: usize| Pick::usual(kind, &kinds[kind]);
        match self {
            Self::Unit(kind) => unit(&usual(kind)),
            Self::Stand(kind) => {
                let ends = [*kinds[kind].sizes.start(), *kinds[kind].sizes.end()];
                let [small, large] =
                    ends.map(|stands| unit(&Pick { stands: Some(stands), ..usual(kind) }));
                (large - small) / f64::from(ends[1] - ends[0])
            }
            Self::Extra(kind, choice, value) => {
                let mut pick = usual(kind);
                pick.values[choice] = value;
                100.0 * (unit(&pick) / unit(&usual(kind)) - 1.0)
            }
            Self::General(rank, grade) => general(rank, grade),
        }
    }

    pub fn worth(self, terms: &Terms, layout: &ParameterLayout, numbers: &[f64]) -> f64 {
        self.under(
            terms,
            |pick| layout.unit(numbers, pick, |_, _| {}),
            |rank, grade| layout.general(numbers, rank, grade),
        )
    }

    /// Dear things go in steps of about a twentieth of the anchor, and cheap ones in finer steps.
    pub fn step(self, price: f64, anchor: f64) -> f64 {
        let round = |most: f64| {
            let power = libm::pow(10.0, (libm::log10(most) + 1e-9).floor());
            tidy(
                [5.0, 2.0, 1.0]
                    .into_iter()
                    .find(|digit| digit * power <= most * (1.0 + 1e-9))
                    .unwrap_or(1.0)
                    * power,
            )
        };
        match self {
            Self::Extra(..) => PERCENT_STEP,
            Self::General(..) => round(anchor / 20.0),
            Self::Unit(_) => round(anchor / if price >= anchor { 20.0 } else { 100.0 }),
            Self::Stand(_) => round(anchor / if price >= anchor / 10.0 { 100.0 } else { 200.0 }),
        }
    }

    pub fn rounded(self, price: f64, anchor: f64) -> f64 {
        let step = self.step(price, anchor);
        let round = tidy((price / step).round() * step);
        match self {
            Self::Unit(_) => round.max(step),
            Self::Stand(_) => round.max(0.0),
            Self::Extra(..) => round.max(PERCENT_STEP - 100.0),
            _ => round,
        }
    }

    /// Puts its price into the points values.
    pub fn set(self, points_values: &mut PointsValues, points: f64) {
        let (Self::Unit(index) | Self::Stand(index) | Self::Extra(index, ..)) = self else {
            if let Self::General(rank, grade) = self {
                points_values.generals[rank][grade] = points;
            }
            return;
        };
        let kind = &points_values.catalogue.kinds[index];
        let blank = || Price {
            unit: 0.0,
            stands: kind.stands,
            stand: 0.0,
            scales: vec![ValuePrices::Free; kind.choices.len()],
        };
        let price = points_values.prices[index].get_or_insert_with(blank);
        (price.unit, price.stands) =
            (tidy(price.unit + (kind.stands - price.stands) * price.stand), kind.stands);
        match self {
            Self::Extra(_, at, value) => {
                let choice = &kind.choices[at];
                let others = choice.values.iter().filter(|own| *own != choice.usual());
                let mut listed: IndexMap<_, _> = others
                    .filter_map(|own| Some((own.clone(), price.scales[at].extra(choice, own)?)))
                    .collect();
                listed.insert(choice.values[value].clone(), Extra::Share(points / 100.0));
                price.scales[at] = ValuePrices::Listed(listed);
            }
            Self::Stand(_) => price.stand = points,
            _ => price.unit = points,
        }
    }
}

fn tidy(points: f64) -> f64 {
    (points * 1e9).round() / 1e9 + 0.0
}

/// The nearest rising series: each run that falls is replaced by its mean.
fn rising(values: &mut [f64]) {
    let mut runs: Vec<std::ops::Range<usize>> = Vec::new();
    for next in 0..values.len() {
        let mut run = next..next + 1;
        while let Some(before) = runs.pop_if(|before| values[before.start] > values[run.start]) {
            run.start = before.start;
            let level = mean(values[run.clone()].iter().copied());
            values[run.clone()].fill(level);
        }
        runs.push(run);
    }
}

/// The numbers, with no quality or grade worth less than the one below it.
fn in_order(layout: &ParameterLayout, numbers: &[f64]) -> Vec<f64> {
    let mut numbers = numbers.to_vec();
    for family in layout.families.values() {
        for field in &family.fields {
            let mut logs: Vec<f64> = field
                .levels
                .iter()
                .map(|level| level.1.map_or(0.0, |place| numbers[place]))
                .collect();
            rising(&mut logs[field.rises_from..]);
            let origin =
                field.levels.iter().position(|level| level.1.is_none()).map_or(0.0, |at| logs[at]);
            numbers[family.base] += origin;
            field
                .levels
                .iter()
                .zip(logs)
                .filter_map(|(level, log)| Some((level.1?, log)))
                .for_each(|(place, log)| numbers[place] = log - origin);
        }
    }
    for places in &layout.generals {
        let mut worths: Vec<f64> = places.iter().map(|&place| numbers[place]).collect();
        rising(&mut worths);
        places.iter().zip(worths).for_each(|(&place, worth)| numbers[place] = worth);
    }
    numbers
}

/// Points for each unit of worth: enough to give the anchor its price, or else the types that are
/// held their total.
fn scale(terms: &Terms, layout: &ParameterLayout, numbers: &[f64]) -> f64 {
    let worth = |pick: &Pick| layout.unit(numbers, pick, |_, _| {});
    if terms.held.is_none() {
        return terms.anchor.1 / worth(&terms.anchor.0);
    }
    let points: f64 = terms.held_units().map(|(_, points)| points).sum();
    points / terms.held_units().map(|(pick, _)| worth(&pick)).sum::<f64>()
}

/// The round price of each of the [`items`].
fn round_prices(terms: &Terms, fit: &Fit) -> Vec<(PricedItem, f64)> {
    let (numbers, (anchor, points)) = (in_order(fit.layout, &fit.numbers), &terms.anchor);
    let scale = scale(terms, fit.layout, &numbers);
    let is_plain_anchor =
        |kind: usize| *anchor == Pick::usual(kind, &terms.blank.catalogue.kinds[kind]);
    let price = |item: PricedItem| {
        let of = |item: PricedItem| item.worth(terms, fit.layout, &numbers);
        let worth = match item {
            // A unit that is raised to the floor has paid for some of its options already.
            PricedItem::Extra(kind, ..) if scale * of(PricedItem::Unit(kind)) < FLOOR * points => {
                let usual = scale * of(PricedItem::Unit(kind)) / (FLOOR * points);
                (usual * (100.0 + of(item)) - 100.0).max(0.0)
            }
            PricedItem::Extra(..) => of(item),
            _ => scale * of(item),
        };
        let least = if matches!(item, PricedItem::Unit(_)) { FLOOR * points } else { f64::MIN };
        let is_anchor = matches!(item, PricedItem::Unit(_))
            && terms.held.is_none()
            && (worth - points).abs() < 1e-9 * points;
        (item, if is_anchor { *points } else { item.rounded(worth.max(least), *points) })
    };
    let mut prices: Vec<(PricedItem, f64)> = items(terms).into_iter().map(price).collect();
    let units: Vec<(usize, usize)> = prices
        .iter()
        .enumerate()
        .filter_map(|(at, own)| match own.0 {
            PricedItem::Unit(kind) => Some((at, kind)),
            _ => None,
        })
        .collect();
    // A type that is better in every way is never cheaper, whatever the dice made of it.
    let catalogue = &terms.blank.catalogue;
    let pairs = || {
        units
            .iter()
            .flat_map(|a| units.iter().map(move |b| (a, b)))
            .filter(|(a, b)| catalogue.outdoes(a.1, b.1))
    };
    pairs()
        .filter(|(better, _)| is_plain_anchor(better.1))
        .for_each(|(_, worse)| prices[worse.0].1 = prices[worse.0].1.min(*points));
    pairs()
        .for_each(|(better, worse)| prices[better.0].1 = prices[better.0].1.max(prices[worse.0].1));
    for (Pick { kind: other, .. }, price) in terms.held_units() {
        for &(at, kind) in &units {
            let least = if catalogue.outdoes(kind, other) { price } else { 0.0 };
            let most = if catalogue.outdoes(other, kind) { price } else { f64::MAX };
            prices[at].1 = prices[at].1.clamp(least, most);
        }
    }
    prices
}

pub fn points_values(terms: &Terms, fit: &Fit) -> PointsValues {
    let mut points_values = terms.held.as_ref().unwrap_or(&terms.blank).clone();
    round_prices(terms, fit)
        .into_iter()
        .for_each(|(item, points)| item.set(&mut points_values, points));
    points_values.surcharges = terms.given_surcharges().into();
    points_values.surcharges.extend(surcharges(terms, fit).map(|own| own.0));
    points_values
}

/// Those that the fit proposes, each with the place of its rate.
pub fn surcharges(terms: &Terms, fit: &Fit) -> impl Iterator<Item = (Surcharge, usize)> {
    let rounded = |(own, place): (Surcharge, usize)| {
        let add = (100.0 * fit.numbers[place] / PERCENT_STEP).round() * PERCENT_STEP / 100.0;
        (add != 0.0).then_some((Surcharge { add, ..own }, place))
    };
    fit.layout.surcharges().skip(terms.given_surcharges().len()).filter_map(rounded)
}

pub fn fair_prices(terms: &Terms, fit: &Fit) -> Vec<FairPrice> {
    let fair_price = |(item, points): (PricedItem, f64)| {
        let fitted = fit.estimate(|numbers| {
            // An anchor holds the fit itself to its scale.
            let is_loose = terms.held.is_some() && !matches!(item, PricedItem::Extra(..));
            let scale = if is_loose { scale(terms, fit.layout, numbers) } else { 1.0 };
            scale * item.worth(terms, fit.layout, numbers)
        });
        let least = if matches!(item, PricedItem::Unit(_)) { 0.0 } else { f64::MIN };
        FairPrice {
            item,
            points: Estimate::new(points, fitted.low.max(least), fitted.high),
            fitted,
            step: item.step(points, terms.anchor.1),
        }
    };
    round_prices(terms, fit).into_iter().map(fair_price).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_that_falls_is_levelled() {
        let mut values = [1.0, 5.0, 3.0, 1.0, 4.0];
        rising(&mut values);
        assert_eq!(values, [1.0, 3.0, 3.0, 3.0, 4.0]);
    }

    #[test]
    fn prices_are_round_on_any_scale() {
        let rounded = |item: PricedItem, price, anchor| item.rounded(price, anchor);
        assert_eq!(
            [123.0, 37.4, 0.2].map(|price| rounded(PricedItem::Unit(0), price, 100.0)),
            [125.0, 37.0, 1.0]
        );
        assert_eq!(
            [3.3, 12.4].map(|price| rounded(PricedItem::Stand(0), price, 100.0)),
            [3.5, 12.0]
        );
        assert_eq!(rounded(PricedItem::Unit(0), 12.3, 10.0), 12.5);
    }
}
