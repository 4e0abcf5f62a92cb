//! Draws legal lists that spend a budget.

use engine::input::{Fault, Parsed, Word};
use engine::stats::SeededRandom;
use wargame::army::Arm;

use super::{Kind, List, Pick, PointsValues};

/// A list must spend this share of its budget.
const FULL: f64 = 0.98;
/// More would crowd any table.
const MOST_UNITS: usize = 60;
const MOST_TRIES: usize = 3_000;
/// One list in so many has a theme.
const THEMED: usize = 5;

/// The idea of a list: some kinds of unit, how many of each in proportion, and its generals.
#[derive(Clone, Debug)]
pub struct ListOutline {
    parts: Vec<(Pick, f64)>,
    grades: [Option<usize>; 2],
    /// It has as much as is allowed of one arm, type or tag.
    pub is_themed: bool,
}

/// Draws lists that spend one budget at one set of prices.
pub struct Draft<'a> {
    pub points_values: &'a PointsValues,
    pub budget: f64,
}

impl ListOutline {
    /// As much of `main` as is allowed, and `filler` for the rest.
    pub fn mostly(main: Pick, filler: Pick) -> Self {
        Self { parts: vec![(main, 1e6), (filler, 1.0)], grades: [None; 2], is_themed: true }
    }
}

impl Draft<'_> {
    fn size(kind: &Kind, random: &mut SeededRandom) -> Option<i32> {
        Some(kind.sizes.start() + random.below(kind.sizes.clone().count()) as i32)
    }

    /// Each field is left as usual a third of the time, since lists mostly are.
    fn pick(&self, group: Option<&str>, random: &mut SeededRandom) -> Option<Pick> {
        let kinds: Vec<_> = self
            .points_values
            .kinds()
            .filter(|(_, kind, _)| {
                group.is_none_or(|own| kind.names.iter().any(|name| name == own))
            })
            .collect();
        let (index, kind, _) = *kinds.get(random.below(kinds.len()))?;
        let mut pick = Pick::usual(index, kind);
        if random.below(3) > 0 {
            pick.stands = Self::size(kind, random);
        }
        for (value, choice) in pick.values.iter_mut().zip(&kind.choices) {
            if random.below(3) > 0 {
                *value = random.below(choice.values.len());
            }
        }
        Some(pick)
    }

    fn grade(&self, rank: usize, random: &mut SeededRandom) -> Option<usize> {
        let catalogue = &self.points_values.catalogue;
        let is_graded = rank == 0 || catalogue.set.pricing.grades_all;
        Some(random.below(2 * catalogue.grades().len()))
            .filter(|&grade| is_graded && grade < catalogue.grades().len())
    }

    /// Up to three kinds of unit that share an arm or a tag. A single type is the theme less often.
    fn theme(&self, random: &mut SeededRandom) -> Vec<(Pick, f64)> {
        let kinds = Vec::from_iter(self.points_values.kinds().map(|own| &own.1.names));
        let names = kinds[random.below(kinds.len())];
        let group = &names[random.below(names.len())];
        let part = |_| Some((self.pick(Some(group), random)?, 1e3 * (1 + random.below(10)) as f64));
        (0..3).filter_map(part).collect()
    }

    /// Two to four kinds of foot, and up to two each of horse and guns; after any theme.
    pub fn outline(&self, is_themed: bool, random: &mut SeededRandom) -> ListOutline {
        let mut parts = if is_themed { self.theme(random) } else { Vec::new() };
        for (arm, least, weight) in
            [(Arm::Infantry, 2, 1.0), (Arm::Cavalry, 0, 0.6), (Arm::Artillery, 0, 0.4)]
        {
            for _ in 0..least + random.below(3) {
                let weight = weight * (1 + random.below(10)) as f64;
                parts.extend(self.pick(Some(arm.word()), random).map(|pick| (pick, weight)));
            }
        }
        ListOutline { parts, grades: [0, 1].map(|rank| self.grade(rank, random)), is_themed }
    }

    /// The same with one thing changed, or with one part taken from `other`.
    pub fn varied(
        &self,
        outline: &ListOutline,
        other: &ListOutline,
        random: &mut SeededRandom,
    ) -> ListOutline {
        let (mut varied, part) = (outline.clone(), random.below(outline.parts.len()));
        let (pick, weight) = &mut varied.parts[part];
        let (kind, some) =
            (&self.points_values.catalogue.kinds[pick.kind], (1 + random.below(10)) as f64);
        match random.below(10) {
            0 => pick.stands = Self::size(kind, random),
            1 => pick.stands = Some(*[kind.sizes.start(), kind.sizes.end()][random.below(2)]),
            2 | 3 if !kind.choices.is_empty() => {
                let choice = random.below(kind.choices.len());
                pick.values[choice] = random.below(kind.choices[choice].values.len());
            }
            4 => *weight = if *weight > 100.0 { 1e3 * some } else { some },
            5 => *pick = self.pick(Some(kind.arm.word()), random).unwrap_or_else(|| pick.clone()),
            6 if outline.parts.len() > 1 => drop(varied.parts.remove(part)),
            7 => varied.parts.extend(self.pick(None, random).map(|pick| (pick, some))),
            8 => varied.parts.push(other.parts[random.below(other.parts.len())].clone()),
            _ => {
                let rank = random.below(2);
                varied.grades[rank] = self.grade(rank, random);
            }
        }
        varied
    }

    /// Buys units in the outline's proportions while any fits, and spends what is left on stands.
    /// Gives `None` if that makes no legal list.
    pub fn fill(&self, outline: &ListOutline) -> Option<List> {
        let (points_values, catalogue) = (self.points_values, &*self.points_values.catalogue);
        let mut list = List { units: Vec::new(), grades: outline.grades };
        let mut bought: Vec<(&Kind, f64)> = Vec::new();
        let total = |list: &List, bought: &[(&Kind, f64)]| {
            let staff = points_values.staff(list);
            points_values.of_units(bought, Some(self.budget - staff)) + staff
        };
        let fits = |list: &List, bought: &[(&Kind, f64)]| {
            total(list, bought) <= self.budget
                && points_values.limits.have_room(bought, FULL * self.budget)
        };
        let priced = outline
            .parts
            .iter()
            .filter_map(|(pick, weight)| Some((pick, points_values.cost(pick)?, *weight, 0.5)));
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
            bought[unit].1 = points_values.cost(&list.units[unit])?;
            if !fits(&list, &bought) {
                (list.units[unit].stands, bought[unit].1) = (before, was);
            }
        }
        let spent = points_values.total(&list);
        list.units.sort();
        let is_legal = points_values.limits.broken(&bought, spent, 0.0).is_empty()
            && list.has_legal_brigades(catalogue);
        (is_legal && (FULL * self.budget..=self.budget).contains(&spent) && !bought.is_empty())
            .then_some(list)
    }

    pub fn draw(&self, random: &mut SeededRandom) -> Parsed<(ListOutline, List)> {
        let is_themed = random.below(THEMED) == 0;
        // Some themes cannot spend the budget.
        let attempt = |tried: usize| {
            let outline = self.outline(is_themed && tried < MOST_TRIES / 10, random);
            Some((self.fill(&outline)?, outline))
        };
        let (list, outline) = (0..MOST_TRIES).find_map(attempt).ok_or_else(|| {
            Fault::new(format!("no legal list of {} points could be drawn", self.budget.round()))
                .help(format!(
                    "give a budget that buys from a few units to {MOST_UNITS}, or loosen the \
                     limits"
                ))
        })?;
        Ok((outline, list))
    }
}
