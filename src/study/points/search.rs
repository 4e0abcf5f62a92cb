//! Breeds lists, in search of the one that does best against the field.

use super::field::Field;
use crate::input::Error;
use crate::points::{Draft, List, Pick, Recipe, Tariff};
use crate::stats::{Lots, mean};

/// The best lists of each generation are kept, and have this many new ones between them.
const KEPT: usize = 8;
const BROOD: usize = 40;
/// The lists that each meets in a generation; after each heat the worse half is dropped.
const HEATS: [usize; 3] = [24, 48, 96];

pub(super) struct Entrant {
    pub recipe: Recipe,
    pub list: List,
    scores: Vec<f64>,
}

impl Entrant {
    /// A short record counts for less, so that a lucky start does not carry a list through.
    fn standing(&self) -> f64 {
        let count = self.scores.len() as f64;
        0.5 + (mean(self.scores.iter().copied()) - 0.5) * count / (count + 16.0)
    }
}

/// The trials that a search of so many generations plays.
pub(super) fn trials(generations: usize) -> u64 {
    let each: usize =
        HEATS.iter().enumerate().map(|(heat, rivals)| rivals * ((KEPT + BROOD) >> heat)).sum();
    (each * (generations + 2)) as u64
}

/// The best lists found, the best first. It starts from `known` recipes, from a list of as much as
/// is allowed of each type, and from lists drawn at random.
pub(super) fn search(
    field: &Field,
    tariff: &Tariff,
    known: &[Recipe],
    generations: usize,
    lots: &mut Lots,
) -> Result<Vec<Entrant>, Error> {
    let draft = Draft { tariff, budget: field.terms.budget };
    let enter = |pool: &mut Vec<Entrant>, recipe: Recipe| {
        let list = draft.fill(&recipe).filter(|list| pool.iter().all(|other| other.list != *list));
        pool.extend(list.map(|list| Entrant { recipe, list, scores: Vec::new() }));
    };
    let mut pool = Vec::new();
    let themes = tariff.kinds().map(|(index, kind, _)| {
        Recipe::mostly(Pick::usual(index, kind), field.terms.anchor.0.clone())
    });
    known
        .iter()
        .rev()
        .take(BROOD)
        .cloned()
        .chain(themes)
        .for_each(|recipe| enter(&mut pool, recipe));
    for _ in 0..if known.is_empty() { 2 * BROOD } else { BROOD } {
        enter(&mut pool, draft.draw(lots)?.0);
    }
    for generation in 0..generations {
        let parents = pool.len();
        for _ in 0..if generation == 0 { 0 } else { 20 * BROOD } {
            let [own, other] =
                [0, 1].map(|_| &pool[lots.below(parents).min(lots.below(parents))].recipe);
            let mut child = draft.varied(own, other, lots);
            while lots.below(3) == 0 {
                child = draft.varied(&child, other, lots);
            }
            enter(&mut pool, child);
            if pool.len() == parents + BROOD {
                break;
            }
        }
        for rivals in HEATS {
            let lists: Vec<&List> = pool.iter().map(|entrant| &entrant.list).collect();
            let (scores, _) = field.try_against(&lists, tariff, rivals, lots)?;
            pool.iter_mut().zip(scores).for_each(|(entrant, scores)| entrant.scores.extend(scores));
            pool.sort_by(|a, b| b.standing().total_cmp(&a.standing()));
            pool.truncate((pool.len() / 2).max(KEPT));
        }
        pool.truncate(KEPT);
    }
    Ok(pool)
}
