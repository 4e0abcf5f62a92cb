//! Breeds lists, in search of the one that does best against the field.

use engine::input::Error;
use engine::stats::{SeededRandom, mean};

use super::list_battles::ListBattles;
use crate::pricing::{Draft, List, ListOutline, Pick, PointsValues};

/// The best lists of each generation are kept, and have this many new ones between them.
const KEPT: usize = 8;
const BROOD: usize = 40;
/// The lists that each meets in a generation; after each heat the worse half is dropped.
const HEATS: [usize; 3] = [24, 48, 96];

/// A list in the search, and its scores so far.
pub struct Candidate {
    pub outline: ListOutline,
    pub list: List,
    scores: Vec<f64>,
}

impl Candidate {
    /// A short record counts for less, so that a lucky start does not carry a list through.
    fn standing(&self) -> f64 {
        let count = self.scores.len() as f64;
        0.5 + (mean(self.scores.iter().copied()) - 0.5) * count / (count + 16.0)
    }
}

/// The trials that a search of so many generations plays.
pub fn trials(generations: usize) -> u64 {
    let each: usize =
        HEATS.iter().enumerate().map(|(heat, rivals)| rivals * ((KEPT + BROOD) >> heat)).sum();
    (each * (generations + 2)) as u64
}

/// The best lists found, the best first. It starts from `known` recipes, from a list of as much as
/// is allowed of each type, and from lists drawn at random.
pub fn search(
    field: &ListBattles,
    points_values: &PointsValues,
    known: &[ListOutline],
    generations: usize,
    random: &mut SeededRandom,
) -> Result<Vec<Candidate>, Error> {
    let draft = Draft { points_values, budget: field.terms.budget };
    let enter = |pool: &mut Vec<Candidate>, outline: ListOutline| {
        let list = draft.fill(&outline).filter(|list| pool.iter().all(|other| other.list != *list));
        pool.extend(list.map(|list| Candidate { outline, list, scores: Vec::new() }));
    };
    let mut pool = Vec::new();
    let themes = points_values.kinds().map(|(index, kind, _)| {
        ListOutline::mostly(Pick::usual(index, kind), field.terms.anchor.0.clone())
    });
    known
        .iter()
        .rev()
        .take(BROOD)
        .cloned()
        .chain(themes)
        .for_each(|outline| enter(&mut pool, outline));
    for _ in 0..if known.is_empty() { 2 * BROOD } else { BROOD } {
        enter(&mut pool, draft.draw(random)?.0);
    }
    for generation in 0..generations {
        let parents = pool.len();
        for _ in 0..if generation == 0 { 0 } else { 20 * BROOD } {
            let [own, other] =
                [0, 1].map(|_| &pool[random.below(parents).min(random.below(parents))].outline);
            let mut child = draft.varied(own, other, random);
            while random.below(3) == 0 {
                child = draft.varied(&child, other, random);
            }
            enter(&mut pool, child);
            if pool.len() == parents + BROOD {
                break;
            }
        }
        for rivals in HEATS {
            let lists: Vec<&List> = pool.iter().map(|candidate| &candidate.list).collect();
            let (scores, _) = field.try_against(&lists, points_values, rivals, random)?;
            pool.iter_mut()
                .zip(scores)
                .for_each(|(candidate, scores)| candidate.scores.extend(scores));
            pool.sort_by(|a, b| b.standing().total_cmp(&a.standing()));
            pool.truncate((pool.len() / 2).max(KEPT));
        }
        pool.truncate(KEPT);
    }
    Ok(pool)
}
