//! A set of points values, and what a unit or a general costs under it.

use std::sync::Arc;

use engine::input::slug;
use indexmap::IndexMap;

use super::{Catalogue, Choice, Kind, LEAST_PAID, Limits, Surcharge};

/// The price of all that a list may take, and the limits on it.
#[derive(Clone)]
pub struct PointsValues {
    pub catalogue: Arc<Catalogue>,
    /// For each of the catalogue's types. One with none cannot be taken.
    pub prices: Vec<Option<Price>>,
    /// For each grade: as C-in-C, and as any other general. A diced one costs nothing.
    pub generals: [Vec<f64>; 2],
    pub surcharges: Vec<Surcharge>,
    pub limits: Limits,
}

/// What a unit of one troop type costs.
#[derive(Clone, Debug)]
pub struct Price {
    /// For a unit of so many `stands`.
    pub unit: f64,
    pub stands: f64,
    /// For each stand more or fewer.
    pub stand: f64,
    /// For each of its type's choices.
    pub scales: Vec<ValuePrices>,
}

/// What the values of one field add.
#[derive(Clone, Debug)]
pub enum ValuePrices {
    Free,
    /// For each point above the usual.
    Each(Extra),
    /// The usual value adds nothing, unless it is listed.
    Listed(IndexMap<String, Extra>),
}

/// What an option adds: points, or a share of the price.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extra {
    Points(f64),
    /// Of the unit's cost.
    Share(f64),
}

impl Extra {
    const NONE: Self = Self::Share(0.0);

    /// So many steps of it. Shares compound.
    fn times(self, steps: f64) -> Self {
        match self {
            Self::Points(points) => Self::Points(points * steps),
            Self::Share(share) => Self::Share(libm::pow(1.0 + share, steps) - 1.0),
        }
    }

    fn amount(self) -> f64 {
        let (Self::Points(amount) | Self::Share(amount)) = self;
        amount
    }

    fn like(self, amount: f64) -> Self {
        if matches!(self, Self::Points(_)) { Self::Points(amount) } else { Self::Share(amount) }
    }
}

impl ValuePrices {
    /// `None` if the value has no price.
    pub fn extra(&self, choice: &Choice, value: &str) -> Option<Extra> {
        let steps = || Some(value.parse::<f64>().ok()? - choice.usual().parse::<f64>().ok()?);
        match self {
            Self::Free => Some(Extra::NONE),
            Self::Each(each) => steps().map(|steps| each.times(steps)),
            Self::Listed(listed) => match listed.get(value) {
                Some(&extra) => Some(extra),
                None if value == choice.usual() => Some(Extra::NONE),
                // A diced one is priced at the mean of those that the dice can give.
                None if value == "roll" => {
                    let all = choice
                        .values
                        .get(choice.rises_from..)?
                        .iter()
                        .map(|value| listed.get(value));
                    let all: Vec<&Extra> = all.collect::<Option<_>>()?;
                    Some(
                        all.first()?
                            .like(engine::stats::mean(all.iter().map(|extra| extra.amount()))),
                    )
                }
                None => self.beyond(choice, listed, steps()?),
            },
        }
    }

    /// A number that is not listed goes on at the rate of the nearest that is, on its side.
    fn beyond(
        &self,
        choice: &Choice,
        listed: &IndexMap<String, Extra>,
        steps: f64,
    ) -> Option<Extra> {
        let usual: f64 = choice.usual().parse().ok()?;
        let known = listed
            .iter()
            .filter_map(|(value, &extra)| Some((value.parse::<f64>().ok()? - usual, extra)));
        let distance = |own: f64| (own - steps).abs() + if own * steps < 0.0 { 1e3 } else { 0.0 };
        let (own, extra) = known
            .filter(|own| own.0 != 0.0)
            .min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)))?;
        Some(extra.times(steps / own))
    }
}

impl Price {
    /// Shares are taken in turn, and then plain points added. No unit costs less than 1, unless
    /// its type does.
    pub fn cost(&self, stands: f64, extras: impl IntoIterator<Item = Extra>) -> f64 {
        let (mut cost, mut more) = (self.unit + (stands - self.stands) * self.stand, 0.0);
        for extra in extras {
            match extra {
                Extra::Share(share) => cost *= 1.0 + share,
                Extra::Points(points) => more += points,
            }
        }
        // Files with fractions in their usual units' prices keep a decimal place or two.
        let parts = if self.unit.fract() == 0.0 && self.unit >= 10.0 { 1.0 } else { 100.0 };
        (((cost + more) * parts + 1e-9).round() / parts).max(self.unit.min(1.0))
    }

    /// With these values for its type's choices, if they all have a price.
    pub fn of<'a>(
        &self,
        kind: &Kind,
        stands: f64,
        values: impl Iterator<Item = &'a str>,
    ) -> Option<f64> {
        let each = self.scales.iter().zip(&kind.choices).zip(values);
        let extras: Option<Vec<Extra>> =
            each.map(|((scale, choice), value)| scale.extra(choice, value)).collect();
        Some(self.cost(stands, extras?))
    }
}

impl PointsValues {
    /// With nothing priced.
    pub fn blank(catalogue: &Arc<Catalogue>, limits: Limits) -> Self {
        Self {
            prices: vec![None; catalogue.kinds.len()],
            generals: [0, 1].map(|_| vec![0.0; catalogue.grades().len()]),
            catalogue: Arc::clone(catalogue),
            surcharges: Vec::new(),
            limits,
        }
    }

    /// The types that have a price.
    pub fn kinds(&self) -> impl Iterator<Item = (usize, &Kind, &Price)> {
        let all = self.catalogue.kinds.iter().zip(&self.prices).enumerate();
        all.filter_map(|(index, (kind, price))| Some((index, kind, price.as_ref()?)))
    }

    /// What units with these costs come to. Surcharges go by the `size` of the list that they are
    /// to be part of, or else by their own total.
    pub fn of_units(&self, units: &[(&Kind, f64)], size: Option<f64>) -> f64 {
        let plain: f64 = units.iter().map(|own| own.1).sum();
        let more = self.surcharges.iter().map(|own| own.on(units, size.unwrap_or(plain)));
        (plain + more.sum::<f64>()).max(LEAST_PAID * plain)
    }

    /// A word or number as a key of a price list.
    pub fn key(value: &str) -> String {
        value.trim().parse::<f64>().map_or_else(|_| slug(value), |number| number.to_string())
    }
}
