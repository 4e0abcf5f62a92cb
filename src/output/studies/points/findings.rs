//! What a `points` study found, in words.

use indexmap::IndexMap;

use crate::experiment::studies::Points;
use crate::input::{plural, title_case};
use crate::output::percent;
use crate::output::studies::Of;
use crate::output::studies::phrases::{bracketed, full_score, listed, number, tenths};
use crate::study::points::{Article, FLOOR, Priced, Quote, Verdict};

/// A price that moves less than this with the doctrine is not worth a remark.
const NOTABLE: f64 = 0.1;

fn evenness(cell: &Priced) -> String {
    let own = &cell.proof.priced;
    let stands = cell.proof.by_stands.as_ref().map(|other| {
        format!(" Pricing by stands alone gives {:.1} points.", 100.0 * other.distance.value)
    });
    format!(
        "Over {} of new lists at equal points, the score is {:.1} points from 50% on average, and {} of them are within 40% to 60%.{}",
        plural(own.pairs as u64, "pair"),
        100.0 * own.distance.value,
        percent(own.close.value, 0),
        stands.unwrap_or_default(),
    )
}

fn best_list(cell: &Priced, file: &str) -> String {
    let mut counts = IndexMap::<usize, usize>::new();
    cell.best.0.units.iter().for_each(|unit| *counts.entry(unit.kind).or_default() += 1);
    let units = counts
        .iter()
        .map(|(&kind, count)| format!("{count} × {}", cell.id(kind).replace('-', " ")));
    let before = match cell.rounds.first().filter(|_| cell.rounds.len() > 1) {
        Some(first) => format!(" Before repricing, the best scored {}.", tenths(first.value)),
        None => String::new(),
    };
    format!(
        "The best list that a fresh search found scores {} against the field: {} ({file}.csv).{before}",
        full_score(cell.best.1),
        listed(units, 5)
    )
}

fn worthless(cell: &Priced) -> Option<String> {
    let is_floored = |quote: &&Quote| {
        matches!(quote.article, Article::Unit(_))
            && quote.fitted.value < 1.5 * FLOOR * cell.terms.anchor.1
    };
    let names: Vec<String> = cell
        .quotes
        .iter()
        .filter(is_floored)
        .map(|quote| quote.article.label(&cell.tariff.catalogue).to_lowercase())
        .collect();
    (!names.is_empty()).then(|| format!("Worth next to nothing, or less, in these armies: {}. No price is low enough, so limit their numbers.", listed(names, 5)))
}

fn doctrines(cell: &Priced) -> Option<String> {
    let spread = |all: &[(usize, crate::doctrine::Plan, crate::Estimate)]| {
        let by_value = |a: &&(_, _, crate::Estimate), b: &&(_, _, crate::Estimate)| {
            a.2.value.total_cmp(&b.2.value)
        };
        let (low, high) = (all.iter().min_by(by_value)?, all.iter().max_by(by_value)?);
        let more = high.2.value / low.2.value - 1.0;
        let words = format!(
            "{} ({} more under {} than {})",
            cell.id(low.0).replace('-', " "),
            percent(more, 0),
            high.1,
            low.1
        );
        (more > NOTABLE && high.2.low > low.2.high).then_some((more, words))
    };
    let mut moved: Vec<(f64, String)> =
        cell.doctrines.chunk_by(|a, b| a.0 == b.0).filter_map(spread).collect();
    moved.sort_by(|a, b| b.0.total_cmp(&a.0));
    cell.doctrines.first()?;
    Some(match moved.is_empty() {
        true => "No price moves with the doctrine by clearly more than a tenth.".into(),
        false => format!(
            "Beside the anchor, these are worth more under some doctrines: {}.",
            listed(moved.into_iter().map(|own| own.1), 4)
        ),
    })
}

fn match_up(cell: &Priced) -> Option<String> {
    let all = &cell.proof.match_ups;
    let pairs = (0..all.kinds.len()).flat_map(|a| (0..all.kinds.len()).map(move |b| (a, b)));
    let (a, b) = pairs.max_by(|x, y| all.left[x.0][x.1].total_cmp(&all.left[y.0][y.1]))?;
    let [winner, loser] = [a, b].map(|theme| cell.id(all.kinds[theme]).replace('-', " "));
    (all.left[a][b] - 0.5 > all.scores[a][b].half_width().max(0.05)).then(|| {
        format!("No price can even out {winner} against {loser}: with each fair on average, the first still scores {}.", percent(all.left[a][b], 0))
    })
}

fn audit(cell: &Priced, file: &str) -> Vec<String> {
    let Some(audit) = &cell.audit else { return Vec::new() };
    let judged = |verdict: Verdict| {
        let mut found: Vec<_> = cell
            .quotes
            .iter()
            .zip(&audit.opinions)
            .filter(|(_, own)| own.verdict == verdict)
            .collect();
        found.sort_by_key(|(quote, _)| !matches!(quote.article, Article::Unit(_)));
        let words = found.iter().map(|(quote, own)| {
            let (label, write) =
                (quote.article.label(&cell.tariff.catalogue), |price| quote.article.write(price));
            match own.current {
                Some(now) => format!(
                    "{label} (is {}, worth {}; make it {})",
                    write(now),
                    write(own.fair),
                    write(own.proposed)
                ),
                None => label,
            }
        });
        (!found.is_empty())
            .then(|| format!("{}: {}.", title_case(&verdict.to_string()), listed(words, 5)))
    };
    let mut findings: Vec<String> =
        [Verdict::Cheap, Verdict::Dear, Verdict::Unpriced].into_iter().filter_map(judged).collect();
    findings.push(match findings.is_empty() {
        true => "All your present points are near enough to fair.".into(),
        false => format!("{file}.toml has your points with these changes."),
    });
    findings
}

impl Of<'_, Points, Priced> {
    pub(super) fn findings_of(&self, at: usize) -> Vec<String> {
        let cell = &self.cells[at];
        let growth = format!(
            "The odds of winning go as the ratio of points to the power {}{}. A quarter more points scores {}, and {} of those battles run out of time.",
            number(cell.steepness.value),
            bracketed(cell.steepness, number),
            full_score(cell.proof.richer),
            tenths(cell.proof.timeouts.value.max(1e-9)),
        );
        let first = [evenness(cell), growth, best_list(cell, &self.named("best-list", at))];
        first
            .into_iter()
            .chain(worthless(cell))
            .chain(doctrines(cell))
            .chain(match_up(cell))
            .chain(audit(cell, &self.named("proposed", at)))
            .collect()
    }
}
