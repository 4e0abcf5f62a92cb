//! What a `points` study found, in words.

use chart::percent;
use engine::input::plural;
use indexmap::IndexMap;

use super::audit::Verdict;
use super::keys::{Points, Terms};
use super::prices::{FLOOR, FairPrice, PricedItem};
use super::result::{Checks, PointsResult};
use crate::experiment::term;
use crate::findings::phrases::{bracketed, full_score, listed, number, quoted, tenths};
use crate::study::CellResults;

/// A price that moves less than this with the doctrine is not worth a remark.
const NOTABLE: f64 = 0.1;

impl PointsResult {
    /// A type, within a sentence.
    fn troops(&self, kind: usize) -> String {
        term(&self.id(kind))
    }

    /// What a price is for: "each stand of sepoy infantry".
    fn phrase(&self, item: PricedItem) -> String {
        let catalogue = &self.points_values.catalogue;
        match item {
            PricedItem::Unit(kind) => format!("a unit of {}", self.troops(kind)),
            PricedItem::Stand(kind) => format!("each extra stand of {}", self.troops(kind)),
            PricedItem::Extra(kind, choice, value) => {
                let choice = &catalogue.kinds[kind].choices[choice];
                let [field, value] = [choice.field, &choice.values[value]].map(term);
                let value = if value.parse::<f64>().is_ok() { value } else { quoted(&value) };
                format!("{field} {value} in {}", self.troops(kind))
            }
            PricedItem::General(rank, grade) => {
                let rank = ["a C-in-C", "any other general"][rank];
                format!("{rank} graded {}", quoted(catalogue.grades()[grade]))
            }
        }
    }

    fn unit_fair_prices(&self) -> impl Iterator<Item = (usize, &FairPrice)> {
        self.fair_prices.iter().filter_map(|fair_price| match fair_price.item {
            PricedItem::Unit(kind) => Some((kind, fair_price)),
            _ => None,
        })
    }
}

/// For while the study runs.
pub fn so_far(terms: &Terms, fair_prices: &[FairPrice], battles: u64) -> String {
    let prices = fair_prices.iter().filter_map(|own| {
        let PricedItem::Unit(kind) = own.item else { return None };
        Some(format!("{} {}", term(&terms.blank.catalogue.kinds[kind].id), own.write()))
    });
    format!("After {}: {}.", plural(battles, "battle"), Vec::from_iter(prices).join(", "))
}

fn surcharges(cell: &PointsResult) -> Option<String> {
    let each = cell.surcharges.iter().map(|(own, _)| {
        let way = if own.add > 0.0 { "more" } else { "less" };
        let (name, above) = (term(&own.name), percent(own.above, 0));
        format!("{name} beyond {above} of a list should cost {} {way}", percent(own.add.abs(), 0))
    });
    cell.surcharges
        .first()
        .map(|_| format!("No single price is fair for all troops: {}.", listed(each, 8)))
}

fn alike(cell: &PointsResult) -> Option<String> {
    let runs = cell.alike.iter().map(|run| listed(run.iter().map(|&kind| cell.troops(kind)), 8));
    let options = cell.fair_prices.iter().filter(|own| matches!(own.item, PricedItem::Extra(..)));
    let (all, free) = (
        options.clone().count(),
        options.filter(|own| own.fitted.low * own.fitted.high < 0.0).count(),
    );
    let types = cell.alike.first().map(|_| {
        format!(
            "The battles cannot tell apart the prices of {}.",
            Vec::from_iter(runs).join("; nor of ")
        )
    });
    let options = (free > 0)
        .then(|| format!("Of {}, {free} cannot be told from free.", plural(all as u64, "option")));
    Some(Vec::from_iter(types.into_iter().chain(options)).join(" ")).filter(|own| !own.is_empty())
}

/// What has moved since an earlier study.
fn moves(cell: &PointsResult, file: &str) -> Vec<String> {
    let all = cell.fair_prices.iter().zip(cell.audit.iter().flat_map(|own| &own.comparisons));
    let (units, rest): (Vec<_>, Vec<_>) = all
        .filter(|own| own.1.verdict != Verdict::Fair)
        .partition(|own| matches!(own.0.item, PricedItem::Unit(_)));
    let rest = rest.into_iter().filter(|own| own.1.current.is_some());
    let each = Vec::from_iter(units.into_iter().chain(rest).map(|(fair, own)| match own.current {
        Some(was) => {
            format!("{} from {} to {}", cell.phrase(fair.item), fair.item.write(was), fair.write())
        }
        None => format!("{}, which is new, to {}", cell.phrase(fair.item), fair.write()),
    }));
    let units = cell.unit_fair_prices().map(|own| own.1.fitted.half_width() / own.1.fitted.value);
    let least = percent(1.5 * engine::stats::quantile(&Vec::from_iter(units), 0.5), 0);
    let missed = format!("A move in a unit's price of less than about {least} would be missed.");
    match each.is_empty() {
        true => vec!["No price has clearly moved.".into(), missed],
        false => vec![
            format!("These prices move: {}.", listed(each, 12)),
            format!("The file {file}.toml has them, and every other price as it was. {missed}"),
        ],
    }
}

/// The price of each type that was priced against a present list; or else the dearest and cheapest.
fn prices(cell: &PointsResult) -> Vec<String> {
    if cell.terms.held.is_some() {
        let price = |(kind, fair_price): (usize, &FairPrice)| {
            let stands = number(cell.points_values.catalogue.kinds[kind].stands);
            let (unit, price) = (cell.phrase(fair_price.item), fair_price.write());
            format!(
                "Against your present prices, {unit} with {stands} stands is worth {price} points."
            )
        };
        return cell.unit_fair_prices().map(price).collect();
    }
    let mut units: Vec<_> = cell.unit_fair_prices().collect();
    units.sort_by(|a, b| a.1.points.value.total_cmp(&b.1.points.value));
    let [cheapest, .., dearest] = units[..] else { return Vec::new() };
    let [cheapest, dearest] = [cheapest, dearest]
        .map(|(kind, fair_price)| format!("{} for {}", fair_price.write(), cell.troops(kind)));
    let (anchor, points) = &cell.terms.anchor;
    let anchor = cell.troops(anchor.kind);
    vec![format!(
        "With {anchor} at {points} points, the price of a usual unit runs from {cheapest} up to \
         {dearest}."
    )]
}

fn evenness(cell: &Checks) -> String {
    let own = &cell.validation.priced;
    let themed = cell.validation.themed.as_ref().map(|other| {
        format!(" Where a list has a theme, it is {:.1}.", 100.0 * other.distance.value)
    });
    let stands = cell.validation.by_stands.as_ref().map(|other| {
        let distance = 100.0 * other.distance.value;
        format!(" If every stand cost the same, it would be {distance:.1} points from even.")
    });
    format!(
        "In {} of new lists at equal cost, {} score from 40% to 60%, and the average game is \
         {:.1} points from even, or {:.1} with the luck of the dice taken out.{}{}",
        plural(own.pairs as u64, "pair"),
        percent(own.close.value, 0),
        100.0 * own.distance.value,
        100.0 * own.beyond_dice.value,
        themed.unwrap_or_default(),
        stands.unwrap_or_default(),
    )
}

fn growth(cell: &Checks) -> String {
    format!(
        "An army with a quarter more points scores {}, and {} of those battles run out of time. \
         The odds of winning grow as the ratio of points raised to the power {}{}.",
        full_score(cell.validation.richer),
        tenths(cell.validation.timeouts.value.max(1e-9)),
        number(cell.steepness.value),
        bracketed(cell.steepness, number),
    )
}

fn best_list(cell: &PointsResult, checks: &Checks, file: &str) -> String {
    let mut counts = IndexMap::<usize, u64>::new();
    checks.best.0.units.iter().for_each(|unit| *counts.entry(unit.kind).or_default() += 1);
    let units = counts
        .iter()
        .map(|(&kind, &count)| format!("{} of {}", plural(count, "unit"), cell.troops(kind)));
    let before = match checks.rounds.first() {
        Some(first) => format!(" In the first search, the best scored {}.", tenths(first.value)),
        None => String::new(),
    };
    format!(
        "The best list that a fresh search found scores {} against lists drawn at random. It has \
         {} (see {file}.csv).{before}",
        full_score(checks.best.1),
        listed(units, 8)
    )
}

fn worthless(cell: &PointsResult) -> Option<String> {
    let floor = 1.5 * FLOOR * cell.terms.anchor.1;
    let floored = cell.unit_fair_prices().filter(|(_, fair_price)| fair_price.fitted.value < floor);
    let names = listed(floored.map(|(kind, _)| cell.troops(kind)), 5);
    (!names.is_empty()).then(|| {
        format!(
            "Units of {names} add next to nothing to these armies, and may weaken them, so limit \
             their numbers."
        )
    })
}

fn doctrines(cell: &PointsResult, checks: &Checks) -> Option<String> {
    let spread = |all: &[(usize, wargame::doctrine::Plan, engine::stats::Estimate)]| {
        let by_value = |a: &&(_, _, engine::stats::Estimate),
                        b: &&(_, _, engine::stats::Estimate)| {
            a.2.value.total_cmp(&b.2.value)
        };
        let (low, high) = (all.iter().min_by(by_value)?, all.iter().max_by(by_value)?);
        let more = high.2.value / low.2.value - 1.0;
        let words = format!(
            "A unit of {} is worth {} more ({} to {}) under the “{}” doctrine than \
             under “{}”.",
            cell.troops(low.0),
            percent(more, 0),
            percent(high.2.low / low.2.high - 1.0, 0),
            percent(high.2.high / low.2.low.max(0.01) - 1.0, 0),
            high.1,
            low.1
        );
        (more > NOTABLE && high.2.low > low.2.high).then_some((more, words))
    };
    let mut moved: Vec<(f64, String)> =
        checks.doctrines.chunk_by(|a, b| a.0 == b.0).filter_map(spread).collect();
    moved.sort_by(|a, b| b.0.total_cmp(&a.0));
    checks.doctrines.first()?;
    Some(match moved.is_empty() {
        true => "No price moves with the doctrine by clearly more than a tenth.".into(),
        false => moved.into_iter().take(3).map(|own| own.1).collect::<Vec<_>>().join(" "),
    })
}

fn match_up(cell: &PointsResult, checks: &Checks) -> Option<String> {
    let all = &checks.validation.match_ups;
    let pairs = (0..all.kinds.len()).flat_map(|a| (0..all.kinds.len()).map(move |b| (a, b)));
    let (a, b) = pairs.max_by(|x, y| all.left[x.0][x.1].total_cmp(&all.left[y.0][y.1]))?;
    let [winner, loser] = [a, b].map(|theme| cell.troops(all.kinds[theme]));
    (all.left[a][b] - 0.5 > all.scores[a][b].half_width().max(0.05)).then(|| {
        format!(
            "No price can even out {winner} against {loser}. With each priced fairly on average, \
             an army built on the first still scores {} against one built on the second.",
            percent(all.left[a][b], 0)
        )
    })
}

fn audit(cell: &PointsResult, file: &str) -> Vec<String> {
    let Some(audit) = &cell.audit else { return Vec::new() };
    let judged = |(verdict, lead): (Verdict, &str)| {
        let all = cell.fair_prices.iter().zip(&audit.comparisons);
        let mut found: Vec<_> = all.filter(|(_, own)| own.verdict == verdict).collect();
        found.sort_by_key(|(fair_price, _)| !matches!(fair_price.item, PricedItem::Unit(_)));
        // A type with no price at all is named once, and not with each of its options.
        let is_new =
            |kind: usize| cell.terms.current.as_ref().is_some_and(|own| own.prices[kind].is_none());
        found.retain(|(fair_price, _)| match fair_price.item {
            PricedItem::Stand(kind) | PricedItem::Extra(kind, ..) => !is_new(kind),
            _ => true,
        });
        let words = found.iter().map(|(fair_price, own)| {
            let (what, write) =
                (cell.phrase(fair_price.item), |price| fair_price.item.write(price));
            match own.current {
                Some(now) => format!("{what} ({}, where {} is fair)", write(now), write(own.fair)),
                None => what,
            }
        });
        (!found.is_empty()).then(|| format!("Your list {lead} for {}.", listed(words, 5)))
    };
    let verdicts = [
        (Verdict::Cheap, "charges too little"),
        (Verdict::Dear, "charges too much"),
        (Verdict::Unpriced, "has no price yet"),
    ];
    let mut findings: Vec<String> = verdicts.into_iter().filter_map(judged).collect();
    findings.push(match (findings.is_empty(), cell.terms.held.is_some()) {
        (true, _) => "The present prices that were tested are all near enough to fair.".into(),
        (_, true) => format!(
            "The file {file}.toml is your list with that put right, and every other price as it \
             was."
        ),
        _ => format!(
            "The file {file}.toml is your list with the smallest changes that put this right."
        ),
    });
    findings
}

impl CellResults<'_, Points, PointsResult> {
    pub fn findings_of(&self, at: usize) -> Vec<String> {
        let cell = &self.cells[at];
        let Some(checks) = &cell.checks else { return moves(cell, &self.named("points", at)) };
        (self.together(prices(cell)).into_iter().filter(|own| !own.is_empty()))
            .chain(surcharges(cell))
            .chain(audit(cell, &self.named("proposed", at)))
            .chain([evenness(checks), growth(checks)])
            .chain([best_list(cell, checks, &self.named("best-list", at))])
            .chain(alike(cell))
            .chain(worthless(cell))
            .chain(doctrines(cell, checks))
            .chain(match_up(cell, checks))
            .collect()
    }
}
