//! What a unit and a list are worth, given the numbers that the fit seeks.
//!
//! A unit is worth its family's base, times a factor for each of its fields, times a straight line
//! in its stands. Apart from a small floor, that is just the shape of a points file.

use std::collections::BTreeMap;

use super::keys::Terms;
use crate::pricing::{Catalogue, List, Pick};

/// No unit is priced below this share of the anchor, though some weaken an army even when free.
pub const FLOOR: f64 = 0.05;
/// A general's number is in this share of the budget.
const GENERAL: f64 = 0.05;

/// How something changes with each of the numbers that move it.
pub type Slopes = Vec<(usize, f64)>;

/// Where the numbers are kept for troop types that differ only in their weapons.
pub struct Family {
    /// The places of its numbers: the log of its base, and the log-odds of the part of it that
    /// grows with the stands.
    pub base: usize,
    pub growth: usize,
    /// The size at which it is worth its base.
    stands: f64,
    pub fields: Vec<PricedField>,
    /// The first of its types.
    pub kind: usize,
}

/// Where the numbers are kept for the values of one field.
pub struct PricedField {
    /// Its values in order, each with the place of the log of its factor. One of them has none.
    pub levels: Vec<(String, Option<usize>)>,
    pub rises_from: usize,
}

/// Where each number is kept.
pub struct ParameterLayout<'a> {
    pub catalogue: &'a Catalogue,
    pub families: BTreeMap<usize, Family>,
    /// For each grade: as C-in-C, and as any other general.
    pub generals: [Vec<usize>; 2],
    /// How the log-odds of winning grow with the log of the ratio of worth.
    pub steepness: usize,
    pub count: usize,
    /// For each type, choice and value.
    places: BTreeMap<usize, Vec<Vec<Option<usize>>>>,
    budget: f64,
    floor: f64,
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
        let steepness = take();
        Self {
            catalogue,
            families,
            generals,
            steepness,
            count: steepness + 1,
            places,
            floor: FLOOR * terms.anchor.1,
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
        let growth = 1.0 / (1.0 + libm::exp(-numbers[family.growth]));
        let larger = pick.size(self.catalogue) / family.stands - 1.0;
        let worth = scale * (1.0 + growth * larger);
        factors.for_each(|place| slope(place, worth));
        slope(family.growth, scale * larger * growth * (1.0 - growth));
        self.floor + worth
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

    pub fn general(&self, numbers: &[f64], rank: usize, grade: usize) -> f64 {
        GENERAL * self.budget * numbers[self.generals[rank][grade]]
    }

    /// The log of what a list is worth, and its slopes. `factor` scales each family's units, and
    /// may name a number of its own.
    pub fn list(
        &self,
        numbers: &[f64],
        list: &List,
        factor: impl Fn(usize) -> Option<usize>,
    ) -> (f64, Slopes) {
        let (mut total, mut slopes) = (0.0, Slopes::with_capacity(32));
        for same in list.units.chunk_by(|a, b| a == b) {
            let own = factor(self.catalogue.kinds[same[0].kind].family);
            let times = same.len() as f64 * own.map_or(1.0, |place| libm::exp(numbers[place]));
            let worth = times
                * self.unit(numbers, &same[0], |place, slope| slopes.push((place, times * slope)));
            slopes.extend(own.map(|place| (place, worth)));
            total += worth;
        }
        let troops = total;
        for (rank, grade, count) in list.generals(self.catalogue) {
            total += count * self.general(numbers, rank, grade);
            slopes.push((self.generals[rank][grade], count * GENERAL * self.budget));
        }
        // However bad its generals, an army is worth something.
        let total = total.max(troops / 10.0);
        slopes.iter_mut().for_each(|slope| slope.1 /= total);
        (libm::log(total), slopes)
    }
}
