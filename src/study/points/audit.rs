//! Holds a user's present points against the fair ones.

use super::prices::{Article, Quote};
use crate::experiment::studies::Terms;
use crate::input::words;
use crate::points::{Pick, Tariff};
use crate::stats::quantile;

words! {
    Verdict, "verdict" { Fair = "fair", Cheap = "too cheap", Dear = "too dear", Unpriced = "unpriced" }
}

pub(crate) struct Audit {
    /// For each quote.
    pub opinions: Vec<Opinion>,
    /// The user's points, with the proposed changes.
    pub proposal: Tariff,
}

pub(crate) struct Opinion {
    pub current: Option<f64>,
    /// On the scale of the user's points.
    pub fair: f64,
    pub proposed: f64,
    pub verdict: Verdict,
}

pub(super) fn audit(terms: &Terms, current: &Tariff, quotes: &[Quote], tolerance: f64) -> Audit {
    let now = |article: Article| {
        let unit = |pick: &Pick| current.cost(pick).unwrap_or(f64::NAN);
        Some(article.under(terms, unit, |rank, grade| current.generals[rank][grade]))
            .filter(|price| price.is_finite())
    };
    // Only ratios matter, so the fair prices are put on the scale at which the fewest are out.
    let units = quotes.iter().filter(|quote| matches!(quote.article, Article::Unit(_)));
    let ratios: Vec<f64> = units
        .filter_map(|quote| Some(now(quote.article)? / quote.points.value))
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
    let scale = scales.max_by_key(|&scale| within(scale)).filter(|_| terms.held.is_none());
    let scale = scale.unwrap_or(1.0);

    let (anchor, kinds) = (scale * terms.anchor.1, &terms.blank.catalogue.kinds);
    let unit_price = |kind| {
        quotes
            .iter()
            .find(|quote| quote.article == Article::Unit(kind))
            .map_or(0.0, |quote| scale * quote.points.value)
    };
    let mut proposal = current.clone();
    let opinion = |quote: &Quote| {
        let (article, scale) =
            (quote.article, if matches!(quote.article, Article::Extra(..)) { 1.0 } else { scale });
        let fair = scale * quote.points.value;
        // Each is judged by what it can do to the cost of a unit.
        let room = tolerance
            * match article {
                Article::Unit(_) => fair,
                Article::Stand(kind) => {
                    2.0 * unit_price(kind) / kinds[kind].sizes.clone().count() as f64
                }
                Article::Extra(..) => 100.0 + fair,
                Article::General(..) => anchor,
            };
        let (least, most) = (
            (fair - room).min(scale * quote.points.low),
            (fair + room).max(scale * quote.points.high),
        );
        let (current, step) = (now(article), article.step(fair, anchor));
        let nearest = |end: f64, inward: f64| {
            let round = article.rounded(end, anchor);
            let round = if (round - end) * inward < -1e-9 {
                article.rounded(round + inward * step, anchor)
            } else {
                round
            };
            if (fair - round) * inward < 0.0 { article.rounded(fair, anchor) } else { round }
        };
        let (verdict, proposed) = match current {
            None => (Verdict::Unpriced, article.rounded(fair, anchor)),
            Some(price) if price < least - 1e-9 => (Verdict::Cheap, nearest(fair - room, 1.0)),
            Some(price) if price > most + 1e-9 => (Verdict::Dear, nearest(fair + room, -1.0)),
            Some(price) => (Verdict::Fair, price),
        };
        if verdict != Verdict::Fair {
            article.set(&mut proposal, proposed);
        }
        Opinion { current, fair, proposed, verdict }
    };
    Audit { opinions: quotes.iter().map(opinion).collect(), proposal }
}
