//! What a sweep or a `roll` found, in sentences. Each study words its own.

use super::percent;
use super::summary::{Trend, estimate, trends};
use crate::experiment::{Measure, Sweep};
use crate::mechanics::{Procedure, Throws};
use crate::study::{Fought, Results};

pub(super) fn findings(results: &Results) -> Vec<String> {
    let (sweep, fights) = (&results.plan.sweep, results.fights().collect::<Vec<_>>());
    match (results.plan.procedure, fights.as_slice()) {
        (Some(procedure), _) => rolls(sweep, &results.rolls().collect::<Vec<_>>(), procedure),
        (None, [fight]) => one(fight),
        _ => many(sweep, &fights),
    }
}

fn score(fight: &Fought) -> String {
    let own = fight.odds.red_score();
    let [value, low, high] = [own.value, own.low, own.high].map(|share| percent(share, 1));
    match own.value {
        _ if fight.trials() == 0 => value,
        0.0 => format!("under {}", percent(own.high.max(0.001), 1)),
        1.0 => format!("over {}", percent(own.low.min(0.999), 1)),
        _ => format!("{value} ({low} to {high})"),
    }
}

fn one(fight: &Fought) -> Vec<String> {
    use Measure::{BlueLost, BlueWin, RedLost, RedWin, Turns};
    let [red, blue, red_lost, blue_lost, turns] =
        [RedWin, BlueWin, RedLost, BlueLost, Turns].map(|measure| estimate(measure, fight, 1));
    vec![
        format!("Red scores {}. Red wins {red} of the fights, and Blue {blue}.", score(fight)),
        format!(
            "On average a fight lasts {turns} turns. Red loses {red_lost} of its strength, and Blue {blue_lost}."
        ),
    ]
}

/// The cells in which `of` is least and most.
fn extremes(cells: usize, of: impl Fn(usize) -> f64) -> [usize; 2] {
    let least = |sign: f64| (0..cells).min_by(|&a, &b| (sign * of(a)).total_cmp(&(sign * of(b))));
    [least(1.0).unwrap_or(0), least(-1.0).unwrap_or(0)]
}

/// "Red's Resolve 20, Red's formation Line".
fn named(sweep: &Sweep, cell: usize) -> String {
    let each = sweep.points(cell).map(|(axis, point)| match axis.is_variants() {
        true => point.label.clone(),
        false => format!("{} {}", axis.label, point.label),
    });
    each.collect::<Vec<_>>().join(", ")
}

fn many(sweep: &Sweep, fights: &[&Fought]) -> Vec<String> {
    let value = |cell: usize| fights[cell].odds.red_score().value;
    let [worst, best] = extremes(fights.len(), value);
    if value(worst) == value(best) {
        return vec![format!("Red scores {} in every case.", score(fights[0]))];
    }
    let [even, _] = extremes(fights.len(), |cell| (value(cell) - 0.5).abs());
    let case = |lead: &str, cell: usize| {
        format!("{lead}, at {}: {}.", score(fights[cell]), named(sweep, cell))
    };
    let mut trends = trends(sweep, fights);
    trends.sort_by(|a, b| b.gain.abs().total_cmp(&a.gain.abs()));
    let mut all: Vec<String> = trends.iter().map(|own| trend(own, sweep.axes.len() > 1)).collect();
    all.extend([case("Best for Red", best), case("Worst for Red", worst)]);
    if value(worst) < 0.5 && value(best) > 0.5 && ![worst, best].contains(&even) {
        all.push(case("Nearest to even", even));
    }
    all
}

fn trend(trend: &Trend, is_average: bool) -> String {
    let ((from, to), label) = (trend.ends(), &trend.axis.label);
    let doubt = trend.doubt().map_or(String::new(), |doubt| format!(" ({doubt} at most)"));
    let average = if is_average { " on average" } else { "" };
    if trend.gain.abs() < 0.05 {
        return format!("{label}: Red's score{average} is the same at {from} as at {to}{doubt}.");
    }
    if trend.gain.abs() <= trend.error {
        let gain = trend.gain;
        return format!(
            "{label}: from {from} to {to}, Red's score moves by {gain:+.1} points{average}{doubt}, which may be chance."
        );
    }
    let each = trend.gain_each().filter(|_| trend.is_steady && trend.axis.points.len() > 2);
    let each =
        each.map_or(String::new(), |gain| format!(", or about {:.1} for each 1", gain.abs()));
    let (verb, size) = (if trend.gain > 0.0 { "rises" } else { "falls" }, trend.gain.abs());
    format!(
        "{label}: from {from} to {to}, Red's score {verb} by {size:.1} points{average}{doubt}{each}."
    )
}

fn rolls(sweep: &Sweep, rolls: &[&Throws], procedure: &Procedure) -> Vec<String> {
    let sentence = |cell: usize| {
        let own = rolls[cell];
        let [_, likeliest] = extremes(own.chances.len(), |at| own.chances[at].1);
        let (value, chance) = own.chances[likeliest];
        let mean = procedure.words.is_empty().then(|| format!(" The mean is {:.2}.", own.mean()));
        let (word, chance) = (procedure.word(value), percent(chance, 1));
        format!("The likeliest result is {word}, at {chance}.{}", mean.unwrap_or_default())
    };
    if rolls.len() == 1 {
        return vec![sentence(0)];
    }
    let cells = extremes(rolls.len(), |cell| rolls[cell].mean());
    let leads = if procedure.words.is_empty() { ["Least", "Most"] } else { ["Worst", "Best"] };
    let case = |(lead, cell)| format!("{lead}: {}. {}", named(sweep, cell), sentence(cell));
    leads.into_iter().zip(cells).rev().map(case).collect()
}
