//! Holds a user's present points against the fair ones.

use engine::input::words;
use engine::stats::quantile;

use super::keys::Terms;
use super::prices::{FairPrice, PricedItem};
use crate::pricing::{Extra, Pick, PointsValues, percent};

/// A price has moved if it is so many times its interval from where it was.
const MOVED: f64 = 1.5;

words! {
    /// How a current price stands to the fair one.
    Verdict, "verdict" {
        Fair = "fair",
        Cheap = "too cheap",
        Dear = "too dear",
        Unpriced = "unpriced",
    }
}

/// The user's prices beside the fair ones, and the changes that are proposed.
pub struct Audit {
    /// For each quote.
    pub comparisons: Vec<PriceComparison>,
    /// The user's points, with the proposed changes.
    pub proposal: PointsValues,
}

/// One item's current, fair and proposed price.
pub struct PriceComparison {
    pub current: Option<f64>,
    /// On the scale of the user's points.
    pub fair: f64,
    pub proposed: f64,
    pub verdict: Verdict,
}

/// What an item costs in a list, if that has a price for it.
pub fn price_in(current: &PointsValues, terms: &Terms, item: PricedItem) -> Option<f64> {
    // What the list states is taken as it stands, since the costs of whole units are rounded.
    let stated = || match item {
        PricedItem::Stand(kind) => Some(current.prices[kind].as_ref()?.stand),
        PricedItem::Extra(kind, at, value) => {
            let choice = &current.catalogue.kinds[kind].choices[at];
            match current.prices[kind].as_ref()?.scales[at].extra(choice, &choice.values[value])? {
                Extra::Share(share) => Some(percent(share)),
                Extra::Points(_) => None,
            }
        }
        _ => None,
    };
    let unit = |pick: &Pick| current.cost(pick).unwrap_or(f64::NAN);
    let implied = || item.under(terms, unit, |rank, grade| current.generals[rank][grade]);
    Some(stated().unwrap_or_else(implied)).filter(|price| price.is_finite())
}

/// A price that is out is moved just inside the tolerance; or if the prices are `moves` from the
/// current ones, and so on their scale, all the way.
pub fn audit(
    terms: &Terms,
    current: &PointsValues,
    fair_prices: &[FairPrice],
    (tolerance, moves): (f64, bool),
) -> Audit {
    let now = |item: PricedItem| price_in(current, terms, item);
    // Only ratios matter, so the fair prices are put on the scale at which the fewest are out.
    let units =
        fair_prices.iter().filter(|fair_price| matches!(fair_price.item, PricedItem::Unit(_)));
    let ratios: Vec<f64> = units
        .filter_map(|fair_price| Some(now(fair_price.item)? / fair_price.points.value))
        .filter(|&ratio| ratio > 0.0)
        .collect();
    let within = |scale: f64| {
        ratios.iter().filter(|&&ratio| (ratio / scale - 1.0).abs() <= tolerance).count()
    };
    let scales = ratios
        .iter()
        .copied()
        .chain([1.0, quantile(&ratios, 0.5)])
        .filter(|scale| scale.is_finite());
    let scale =
        scales.max_by_key(|&scale| within(scale)).filter(|_| terms.held.is_none() && !moves);
    let scale = scale.unwrap_or(1.0);

    let (anchor, kinds) = (scale * terms.anchor.1, &terms.blank.catalogue.kinds);
    let unit_price = |kind| {
        fair_prices
            .iter()
            .find(|fair_price| fair_price.item == PricedItem::Unit(kind))
            .map_or(0.0, |fair_price| scale * fair_price.points.value)
    };
    let mut proposal = current.clone();
    let comparison = |fair_price: &FairPrice| {
        let (item, scale) = (
            fair_price.item,
            if matches!(fair_price.item, PricedItem::Extra(..)) { 1.0 } else { scale },
        );
        let fair = scale * fair_price.points.value;
        // Each is judged by what it can do to the cost of a unit.
        let room = tolerance
            * match item {
                PricedItem::Unit(_) => fair,
                PricedItem::Stand(kind) => {
                    2.0 * unit_price(kind) / kinds[kind].sizes.clone().count() as f64
                }
                PricedItem::Extra(..) => 100.0 + fair,
                PricedItem::General(..) => anchor,
            };
        // Among a hundred prices, several would be outside their intervals by chance.
        let doubt = if moves { MOVED * fair_price.fitted.half_width() } else { 0.0 };
        let (least, most) = (
            (fair - room.max(doubt)).min(scale * fair_price.points.low),
            (fair + room.max(doubt)).max(scale * fair_price.points.high),
        );
        let room = if moves { 0.0 } else { room };
        let (current, step) = (now(item), item.step(fair, anchor));
        let nearest = |end: f64, inward: f64| {
            let round = item.rounded(end, anchor);
            let round = if (round - end) * inward < -1e-9 {
                item.rounded(round + inward * step, anchor)
            } else {
                round
            };
            if (fair - round) * inward < 0.0 { item.rounded(fair, anchor) } else { round }
        };
        let (verdict, proposed) = match current {
            None => (Verdict::Unpriced, item.rounded(fair, anchor)),
            Some(price) if price < least - 1e-9 => (Verdict::Cheap, nearest(fair - room, 1.0)),
            Some(price) if price > most + 1e-9 => (Verdict::Dear, nearest(fair + room, -1.0)),
            Some(price) => (Verdict::Fair, price),
        };
        if verdict != Verdict::Fair {
            item.set(&mut proposal, proposed);
        }
        PriceComparison { current, fair, proposed, verdict }
    };
    Audit { comparisons: fair_prices.iter().map(comparison).collect(), proposal }
}
