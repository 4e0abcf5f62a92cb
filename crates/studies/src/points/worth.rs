//! What a unit and a list are worth, given the numbers that the fit seeks.
//!
//! A unit is worth its family's base, times a factor for each of its fields, times a straight line
//! in its stands. A list is worth its units and generals, with any surcharges. That is just the
//! shape of a points file.

use std::collections::BTreeMap;

use super::keys::Terms;
use crate::pricing::{Catalogue, LEAST_PAID, List, Pick, Surcharge};

/// The shares of a list beyond which a surcharge may start. Under a lower one, too few lists would
/// pay the plain price to tell what it is.
const THRESHOLDS: [f64; 3] = [0.25, 0.5, 0.75];
/// However small a unit, it is worth this share of a usual one.
const SMALLEST: f64 = 0.1;
/// A general's number is in this share of the budget.
const GENERAL: f64 = 0.05;

/// How something changes with each of the numbers that move it.
pub type Slopes = Vec<(usize, f64)>;

/// Where the numbers are kept for troop types that differ only in their weapons.
pub struct Family {
    /// The places of its numbers: the log of its base, and the part of it that grows with the
    /// stands.
    pub base: usize,
    pub growth: usize,
    /// The size at which it is worth its base.
    stands: f64,
    pub fields: Vec<PricedField>,
    /// The first of its types.
    pub kind: usize,
}

impl Family {
    pub fn places(&self) -> impl Iterator<Item = usize> {
        let levels = self.fields.iter().flat_map(|own| &own.levels).filter_map(|own| own.1);
        levels.chain([self.base, self.growth])
    }
}

/// Where the numbers are kept for the values of one field.
pub struct PricedField {
    /// Its values in order, each with the place of the log of its factor. One of them has none.
    pub levels: Vec<(String, Option<usize>)>,
    pub rises_from: usize,
}

/// The surcharges that one arm, type or tag might have.
pub struct Group {
    pub name: String,
    has_kind: Vec<bool>,
    /// The share at which each starts, and the place of its rate.
    pub steps: Vec<(f64, usize)>,
}

/// Those of the present list, and then any that the study may propose, each set of types once.
fn groups(terms: &Terms, mut take: impl FnMut() -> usize) -> Vec<Group> {
    let (catalogue, fielded, mut groups) =
        (&terms.blank.catalogue, terms.fielded(), Vec::<Group>::new());
    let group = |name: &str, steps| {
        let has = |kind: usize| {
            fielded.contains(&kind) && catalogue.kinds[kind].names.iter().any(|own| own == name)
        };
        Group { name: name.into(), has_kind: (0..catalogue.kinds.len()).map(has).collect(), steps }
    };
    groups.extend(
        terms.given_surcharges().iter().map(|own| group(&own.name, vec![(own.above, take())])),
    );
    for name in catalogue.groups().into_iter().filter(|_| terms.surcharges > 0) {
        let new = group(name, Vec::new());
        let count = new.has_kind.iter().filter(|&&has| has).count();
        if (1..fielded.len()).contains(&count)
            && groups.iter().all(|own| own.has_kind != new.has_kind)
        {
            groups.push(Group { steps: THRESHOLDS.map(|above| (above, take())).into(), ..new });
        }
    }
    groups
}

/// Where each number is kept.
pub struct ParameterLayout<'a> {
    pub catalogue: &'a Catalogue,
    pub families: BTreeMap<usize, Family>,
    /// For each grade: as C-in-C, and as any other general.
    pub generals: [Vec<usize>; 2],
    pub groups: Vec<Group>,
    /// How the log-odds of winning grow with the log of the ratio of worth.
    pub steepness: usize,
    pub count: usize,
    /// For each type, choice and value.
    places: BTreeMap<usize, Vec<Vec<Option<usize>>>>,
    budget: f64,
}

impl<'a> ParameterLayout<'a> {
    pub fn new(terms: &'a Terms) -> Self {
        let (catalogue, mut next) = (&*terms.blank.catalogue, 0..);
        let mut take = || next.next().unwrap_or_default();
        let (mut families, mut places) = (BTreeMap::new(), BTreeMap::new());
        let fielded = terms.fielded();
        for &index in &fielded {
            let kind = &catalogue.kinds[index];
            let kin = || {
                fielded
                    .iter()
                    .map(|&own| &catalogue.kinds[own])
                    .filter(|own| own.family == kind.family)
            };
            let family = families.entry(kind.family).or_insert_with(|| {
                let (base, growth) = (take(), take());
                let field = |(at, choice): (usize, &crate::pricing::Choice)| {
                    let mut values: Vec<&String> = Vec::new();
                    for value in kin().flat_map(|own| &own.choices[at].values) {
                        values.extend((!values.contains(&value)).then_some(value));
                    }
                    values.sort_by_key(|value| value.parse::<i32>().ok());
                    let rises_from = if choice.rises_from < choice.values.len() {
                        choice.rises_from
                    } else {
                        values.len()
                    };
                    let level =
                        |value: &String| (value.clone(), (value != choice.usual()).then(&mut take));
                    PricedField { levels: values.into_iter().map(level).collect(), rises_from }
                };
                Family {
                    base,
                    growth,
                    stands: kind.stands,
                    fields: kind.choices.iter().enumerate().map(field).collect(),
                    kind: index,
                }
            });
            let of_choice = |(choice, field): (&crate::pricing::Choice, &PricedField)| {
                let place = |value: &String| field.levels.iter().find(|level| level.0 == *value)?.1;
                choice.values.iter().map(place).collect()
            };
            places.insert(index, kind.choices.iter().zip(&family.fields).map(of_choice).collect());
        }
        let generals = [0, 1].map(|_| catalogue.grades().iter().map(|_| take()).collect());
        let (groups, steepness) = (groups(terms, &mut take), take());
        Self {
            catalogue,
            families,
            generals,
            groups,
            steepness,
            count: steepness + 1,
            places,
            budget: terms.budget,
        }
    }

    pub fn family(&self, kind: usize) -> &Family {
        &self.families[&self.catalogue.kinds[kind].family]
    }

    /// What a unit is worth. `slope` is told how that changes with each number.
    pub fn unit(&self, numbers: &[f64], pick: &Pick, mut slope: impl FnMut(usize, f64)) -> f64 {
        let family = self.family(pick.kind);
        let fields =
            self.places[&pick.kind].iter().zip(&pick.values).filter_map(|(places, &at)| places[at]);
        let factors = fields.chain([family.base]);
        let scale = libm::exp(factors.clone().map(|place| numbers[place]).sum());
        let larger = pick.size(self.catalogue) / family.stands - 1.0;
        let worth = scale * (1.0 + numbers[family.growth] * larger).max(SMALLEST);
        factors.for_each(|place| slope(place, worth));
        slope(family.growth, if worth > scale * SMALLEST { scale * larger } else { 0.0 });
        worth
    }

    /// Each that there might be, with the place of its rate.
    pub fn surcharges(&self) -> impl Iterator<Item = (Surcharge, usize)> {
        self.groups.iter().flat_map(|group| {
            let surcharge = |above| Surcharge { name: group.name.clone(), above, add: 0.0 };
            group.steps.iter().map(move |&(above, place)| (surcharge(above), place))
        })
    }

    /// For each three neighbouring qualities, how far the middle one is off the line between the
    /// others.
    pub fn bends(&self) -> impl Iterator<Item = Slopes> {
        self.families.values().flat_map(|family| &family.fields).flat_map(|field| {
            let levels = field
                .levels
                .iter()
                .filter_map(|(value, place)| Some((value.parse::<f64>().ok()?, *place)));
            let bend = |three: &[(f64, Option<usize>)]| {
                let (down, up) = (1.0 / (three[1].0 - three[0].0), 1.0 / (three[2].0 - three[1].0));
                three
                    .iter()
                    .zip([down, -down - up, up])
                    .filter_map(|(level, by)| Some((level.1?, by)))
                    .collect()
            };
            levels.collect::<Vec<_>>().windows(3).map(bend).collect::<Vec<Slopes>>()
        })
    }

    /// The points that a general's number is in.
    pub fn general_unit(&self) -> f64 {
        GENERAL * self.budget
    }

    pub fn general(&self, numbers: &[f64], rank: usize, grade: usize) -> f64 {
        self.general_unit() * numbers[self.generals[rank][grade]]
    }

    /// The log of what a list is worth, and its slopes. `factor` scales each family's units, and
    /// may name a number of its own. Surcharges that do not `count` have no slope.
    pub fn list(
        &self,
        numbers: &[f64],
        list: &List,
        factor: impl Fn(usize) -> Option<usize>,
        counts: impl Fn(usize) -> bool,
    ) -> (f64, Slopes) {
        let (mut slopes, mut units) = (Slopes::with_capacity(48), Vec::with_capacity(16));
        for same in list.units.chunk_by(|a, b| a == b) {
            let (own, first) = (factor(self.catalogue.kinds[same[0].kind].family), slopes.len());
            let times = same.len() as f64 * own.map_or(1.0, |place| libm::exp(numbers[place]));
            let worth = times
                * self.unit(numbers, &same[0], |place, slope| slopes.push((place, times * slope)));
            slopes.extend(own.map(|place| (place, worth)));
            // With what a point more of it adds to the list.
            units.push((same[0].kind, worth, first..slopes.len(), 1.0));
        }
        let plain: f64 = units.iter().map(|own| own.1).sum();
        let mut total = plain;
        for group in self.groups.iter().filter(|group| group.steps.iter().any(|own| counts(own.1)))
        {
            let spent: f64 =
                units.iter().filter(|own| group.has_kind[own.0]).map(|own| own.1).sum();
            for &(above, place) in
                group.steps.iter().filter(|own| counts(own.1) && spent > own.0 * plain)
            {
                slopes.push((place, spent - above * plain));
                total += numbers[place] * (spent - above * plain);
                units.iter_mut().for_each(|own| {
                    own.3 += numbers[place] * (f64::from(group.has_kind[own.0]) - above)
                });
            }
        }
        for (.., own, rate) in units {
            slopes[own].iter_mut().for_each(|slope| slope.1 *= rate);
        }
        total = total.max(LEAST_PAID * plain);
        let troops = total;
        for (rank, grade, count) in list.generals(self.catalogue) {
            total += count * self.general(numbers, rank, grade);
            slopes.push((self.generals[rank][grade], count * self.general_unit()));
        }
        // However bad its generals, an army is worth something.
        let total = total.max(troops / 10.0);
        slopes.iter_mut().for_each(|slope| slope.1 /= total);
        (libm::log(total), slopes)
    }
}
