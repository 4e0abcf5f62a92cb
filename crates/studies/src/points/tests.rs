//! The fit and the prices, on battles whose results are made up from known worths.

use std::path::Path;

use engine::input::Diagnostics;
use wargame::doctrine::Plan as Doctrine;

use super::audit::{Verdict, audit};
use super::fit::Fit;
use super::keys::{Points, Terms};
use super::list_battles::Pairing;
use super::prices::{PricedItem, fair_prices, points_values};
use super::worth::ParameterLayout;
use crate::pricing::{List, Pick};
use crate::run::CheckedExperiment;
use crate::study::reader::KeyReader;

const TYPES: [&str; 3] = ["sepoy-infantry", "fanatics", "european-heavy-cavalry"];
const WORTHS: [f64; 3] = [100.0, 40.0, 160.0];
const STEEPNESS: f64 = 3.0;

fn terms() -> Terms {
    let text = format!("rules = 'john-company'\n[study]\nkind = 'points'\ntypes = {TYPES:?}");
    let plan = CheckedExperiment::parse(crate::GAMES, &text, &[]).unwrap().plan;
    let mut reader = KeyReader {
        rules: &plan.rules,
        folder: Path::new(""),
        loader: &mut crate::GAMES.loader(),
        diagnostics: &mut Diagnostics::default(),
    };
    Points::read(plan.question.as_ref().unwrap(), &mut reader).unwrap().terms(&plan, 0).unwrap()
}

fn usual_units(terms: &Terms) -> [Pick; 3] {
    let kinds = &terms.blank.catalogue.kinds;
    let place = |id| kinds.iter().position(|kind| kind.id == id).unwrap();
    TYPES.map(place).map(|index| Pick::usual(index, &kinds[index]))
}

fn list(terms: &Terms, counts: [usize; 3]) -> List {
    let each = usual_units(terms).into_iter().zip(counts);
    let units = each.flat_map(|(pick, count)| vec![pick; count]).collect();
    List { units, ..List::default() }
}

/// Every pair of some lists, each scoring just what [`WORTHS`] and [`STEEPNESS`] say.
fn pairings(terms: &Terms, battles: f64) -> Vec<Pairing> {
    let mixes = [[10, 0, 0], [5, 10, 0], [5, 0, 4], [2, 8, 2], [8, 6, 1], [3, 3, 3]];
    let strength = |counts: [usize; 3]| {
        let worth: f64 = counts.iter().zip(WORTHS).map(|(&count, each)| count as f64 * each).sum();
        worth.powf(STEEPNESS)
    };
    let pairing = |red, blue| Pairing {
        lists: [red, blue].map(|counts| list(terms, counts)),
        doctrines: [Doctrine::Attack; 2],
        score: strength(red) / (strength(red) + strength(blue)),
        battles,
    };
    mixes.iter().flat_map(|&red| mixes.map(|blue| pairing(red, blue))).collect()
}

fn fitted<'a>(layout: &'a ParameterLayout, terms: &'a Terms, battles: f64) -> Fit<'a> {
    let mut fit = Fit::guess(layout, terms);
    fit.refit(&Vec::from_iter(&pairings(terms, battles))).unwrap();
    fit
}

#[test]
fn a_unit_is_worth_its_base_in_line_with_its_stands() {
    let terms = terms();
    let (layout, [sepoys, ..]) = (ParameterLayout::new(&terms), usual_units(&terms));
    let (mut numbers, family) = (vec![0.0; layout.count], layout.family(sepoys.kind));
    (numbers[family.base], numbers[family.growth]) = (80f64.ln(), 0.5);
    let worth = |pick: &Pick| layout.unit(&numbers, pick, |_, _| {});
    assert!((worth(&sepoys) - 80.0).abs() < 1e-9);
    let twice = (2.0 * sepoys.size(layout.catalogue)) as i32;
    assert!((worth(&Pick { stands: Some(twice), ..sepoys }) - 120.0).abs() < 1e-9);
}

#[test]
fn a_forecasts_slopes_are_those_found_by_nudging_each_number() {
    let terms = terms();
    let layout = ParameterLayout::new(&terms);
    let mut fit = fitted(&layout, &terms, 100.0);
    layout
        .surcharges()
        .for_each(|own| (fit.numbers[own.1], fit.beliefs[own.1]) = (0.05, (0.0, 1.0)));
    let (mut red, blue) = (list(&terms, [4, 2, 1]), list(&terms, [1, 5, 2]));
    (red.units[0].stands, red.units[1].values[0], red.grades) = (Some(12), 0, [Some(0), Some(1)]);
    let forecast = |fit: &Fit| fit.forecast([&red, &blue], [Doctrine::Attack, Doctrine::Flank]);
    let (log_odds, slopes) = forecast(&fit);
    for place in 0..fit.numbers.len() {
        let mut nudged = fit.clone();
        nudged.numbers[place] += 1e-6;
        let slope: f64 = slopes.iter().filter(|own| own.0 == place).map(|own| own.1).sum();
        assert!(((forecast(&nudged).0 - log_odds) / 1e-6 - slope).abs() < 1e-4, "number {place}");
    }
}

#[test]
fn the_fit_finds_the_worths_that_made_the_scores() {
    let terms = terms();
    let layout = ParameterLayout::new(&terms);
    let fit = fitted(&layout, &terms, 10_000.0);
    assert!((fit.steepness() - STEEPNESS).abs() < 0.01, "{}", fit.steepness());
    let prices = points_values(&terms, &fit);
    assert_eq!(usual_units(&terms).map(|pick| prices.cost(&pick)), WORTHS.map(Some));
}

#[test]
fn a_surcharge_is_found_where_there_is_one_and_not_where_there_is_none() {
    let terms = terms();
    let (layout, mut mixes) = (ParameterLayout::new(&terms), Vec::new());
    // The lists differ in size, or a steeper curve would do as well as a surcharge. Fewer than half
    // have over a quarter in horse, or it would be no exception.
    for (horse, foot) in [0, 0, 1, 1, 3, 5].into_iter().flat_map(|horse| [(horse, 6), (horse, 9)]) {
        mixes.extend([0, 3].map(|fanatics| [foot, fanatics, horse]));
    }
    for (add, expected) in [(0.0, vec![]), (0.4, vec![("cavalry", 0.25, 0.4)])] {
        let strength = |counts: [usize; 3]| {
            let plain: f64 = counts.iter().zip(WORTHS).map(|(&n, each)| n as f64 * each).sum();
            (plain + add * (counts[2] as f64 * WORTHS[2] - plain / 4.0).max(0.0)).powf(STEEPNESS)
        };
        let pairs = mixes.iter().flat_map(|&red| mixes.iter().map(move |&blue| [red, blue]));
        let pairings = Vec::from_iter(pairs.map(|both| Pairing {
            lists: both.map(|counts| list(&terms, counts)),
            doctrines: [Doctrine::Expert; 2],
            score: strength(both[0]) / (strength(both[0]) + strength(both[1])),
            battles: 100.0,
        }));
        let mut fit = Fit::guess(&layout, &terms);
        fit.refit_with_surcharges(&Vec::from_iter(&pairings)).unwrap();
        let found = points_values(&terms, &fit).surcharges;
        assert_eq!(
            Vec::from_iter(found.iter().map(|own| (&*own.name, own.above, own.add))),
            expected
        );
    }
}

#[test]
fn an_audit_finds_the_one_price_that_is_out_whatever_the_scale() {
    let terms = terms();
    let layout = ParameterLayout::new(&terms);
    let fit = fitted(&layout, &terms, 10_000.0);
    let (fair, mut current) = (fair_prices(&terms, &fit), points_values(&terms, &fit));
    let units = usual_units(&terms).map(|pick| PricedItem::Unit(pick.kind));
    // Twice the fair prices, but for the horse.
    units.iter().zip([200.0, 80.0, 200.0]).for_each(|(unit, price)| unit.set(&mut current, price));
    let found = audit(&terms, &current, &fair, (0.1, false)).comparisons;
    let verdict = |unit| found[fair.iter().position(|own| own.item == unit).unwrap()].verdict;
    assert_eq!(units.map(verdict), [Verdict::Fair, Verdict::Fair, Verdict::Cheap]);
}
