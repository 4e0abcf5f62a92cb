//! Draws legal lists that spend a budget.

use super::{Kind, List, Pick, Tariff};
use crate::army::Arm;
use crate::input::{Fault, Parsed};
use crate::stats::Lots;

/// A list must spend this share of its budget.
const FULL: f64 = 0.98;
/// More would crowd any table.
const MOST_UNITS: usize = 60;
const MOST_TRIES: usize = 3_000;

/// The idea of a list: some kinds of unit, how many of each in proportion, and its generals.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    parts: Vec<(Pick, f64)>,
    grades: [Option<usize>; 2],
}

pub(crate) struct Draft<'a> {
    pub tariff: &'a Tariff,
    pub budget: f64,
}

impl Recipe {
    /// As much of `main` as is allowed, and `filler` for the rest.
    pub fn mostly(main: Pick, filler: Pick) -> Self {
        Self { parts: vec![(main, 1e6), (filler, 1.0)], grades: [None; 2] }
    }
}

impl Draft<'_> {
    fn size(kind: &Kind, lots: &mut Lots) -> Option<i32> {
        Some(kind.sizes.start() + lots.below(kind.sizes.clone().count()) as i32)
    }

    /// Each field is left as usual a third of the time, since lists mostly are.
    fn pick(&self, arm: Option<Arm>, lots: &mut Lots) -> Option<Pick> {
        let kinds: Vec<_> = self
            .tariff
            .kinds()
            .filter(|(_, kind, _)| arm.is_none_or(|arm| arm == kind.arm))
            .collect();
        let (index, kind, _) = *kinds.get(lots.below(kinds.len()))?;
        let mut pick = Pick::usual(index, kind);
        if lots.below(3) > 0 {
            pick.stands = Self::size(kind, lots);
        }
        for (value, choice) in pick.values.iter_mut().zip(&kind.choices) {
            if lots.below(3) > 0 {
                *value = lots.below(choice.values.len());
            }
        }
        Some(pick)
    }

    fn grade(&self, rank: usize, lots: &mut Lots) -> Option<usize> {
        let catalogue = &self.tariff.catalogue;
        let is_graded = rank == 0 || catalogue.set.pricing.grades_all;
        Some(lots.below(2 * catalogue.grades().len()))
            .filter(|&grade| is_graded && grade < catalogue.grades().len())
    }

    /// Two to four kinds of foot, and up to two each of horse and guns.
    pub fn recipe(&self, lots: &mut Lots) -> Recipe {
        let mut parts = Vec::new();
        for (arm, least, weight) in
            [(Arm::Infantry, 2, 1.0), (Arm::Cavalry, 0, 0.6), (Arm::Artillery, 0, 0.4)]
        {
            for _ in 0..least + lots.below(3) {
                let weight = weight * (1 + lots.below(10)) as f64;
                parts.extend(self.pick(Some(arm), lots).map(|pick| (pick, weight)));
            }
        }
        Recipe { parts, grades: [0, 1].map(|rank| self.grade(rank, lots)) }
    }

    /// The same with one thing changed, or with one part taken from `other`.
    pub fn varied(&self, recipe: &Recipe, other: &Recipe, lots: &mut Lots) -> Recipe {
        let (mut varied, part) = (recipe.clone(), lots.below(recipe.parts.len()));
        let (pick, weight) = &mut varied.parts[part];
        let (kind, some) = (&self.tariff.catalogue.kinds[pick.kind], (1 + lots.below(10)) as f64);
        match lots.below(10) {
            0 => pick.stands = Self::size(kind, lots),
            1 => pick.stands = Some(*[kind.sizes.start(), kind.sizes.end()][lots.below(2)]),
            2 | 3 if !kind.choices.is_empty() => {
                let choice = lots.below(kind.choices.len());
                pick.values[choice] = lots.below(kind.choices[choice].values.len());
            }
            4 => *weight = some,
            5 => *pick = self.pick(Some(kind.arm), lots).unwrap_or_else(|| pick.clone()),
            6 if recipe.parts.len() > 1 => drop(varied.parts.remove(part)),
            7 => varied.parts.extend(self.pick(None, lots).map(|pick| (pick, some))),
            8 => varied.parts.push(other.parts[lots.below(other.parts.len())].clone()),
            _ => {
                let rank = lots.below(2);
                varied.grades[rank] = self.grade(rank, lots);
            }
        }
        varied
    }

    /// Buys units in the recipe's proportions while any fits, and spends what is left on stands.
    /// Gives `None` if that makes no legal list.
    pub fn fill(&self, recipe: &Recipe) -> Option<List> {
        let (tariff, catalogue) = (self.tariff, &*self.tariff.catalogue);
        let mut list = List { units: Vec::new(), grades: recipe.grades };
        let mut bought: Vec<(&Kind, f64)> = Vec::new();
        let total = |list: &List, bought: &[(&Kind, f64)]| {
            bought.iter().map(|own| own.1).sum::<f64>() + tariff.staff(list)
        };
        let fits = |list: &List, bought: &[(&Kind, f64)]| {
            total(list, bought) <= self.budget
                && tariff.limits.have_room(bought, FULL * self.budget)
        };
        let priced = recipe
            .parts
            .iter()
            .filter_map(|(pick, weight)| Some((pick, tariff.cost(pick)?, *weight, 0.5)));
        let mut open: Vec<(&Pick, f64, f64, f64)> = priced.collect();
        let turn = |&(_, _, weight, count): &(&Pick, f64, f64, f64)| count / weight;
        while let Some(next) =
            (0..open.len()).min_by(|&a, &b| turn(&open[a]).total_cmp(&turn(&open[b])))
        {
            let (pick, cost, _, count) = &mut open[next];
            list.units.push((*pick).clone());
            bought.push((&catalogue.kinds[pick.kind], *cost));
            *count += 1.0;
            if list.units.len() > MOST_UNITS || !fits(&list, &bought) {
                list.units.pop();
                bought.pop();
                open.remove(next);
            }
        }
        for unit in (0..list.units.len()).cycle().take(3 * list.units.len()) {
            let (before, was) = (list.units[unit].stands, bought[unit].1);
            let Some(more) =
                before.map(|stands| stands + 1).filter(|more| bought[unit].0.sizes.contains(more))
            else {
                continue;
            };
            if total(&list, &bought) >= (1.0 + FULL) / 2.0 * self.budget {
                break;
            }
            list.units[unit].stands = Some(more);
            bought[unit].1 = tariff.cost(&list.units[unit])?;
            if !fits(&list, &bought) {
                (list.units[unit].stands, bought[unit].1) = (before, was);
            }
        }
        let spent = total(&list, &bought);
        list.units.sort();
        let is_legal =
            tariff.limits.broken(&bought, spent).is_empty() && list.has_legal_brigades(catalogue);
        (is_legal && spent >= FULL * self.budget && !bought.is_empty()).then_some(list)
    }

    pub fn draw(&self, lots: &mut Lots) -> Parsed<(Recipe, List)> {
        let attempt =
            |_| Some(self.recipe(lots)).and_then(|recipe| Some((self.fill(&recipe)?, recipe)));
        let (list, recipe) = (0..MOST_TRIES).find_map(attempt).ok_or_else(|| {
            Fault::new(format!("no legal list of {} points could be drawn", self.budget.round()))
                .help(format!(
                    "give a budget that buys from a few units to {MOST_UNITS}, or loosen the limits"
                ))
        })?;
        Ok((recipe, list))
    }
}
