//! What a sweep or a `roll` found, in sentences. Each study words its own.

mod names;

use super::percent;
use super::studies::phrases::{listed, quoted, undecided};
use super::summary::{Trend, estimate, trends};
use crate::experiment::{Axis, Measure, Point, Sweep};
use crate::field::Deed;
use crate::mechanics::{Procedure, Throws};
use crate::study::{Fought, Results};
pub(super) use names::{Names, sentence};

pub(super) fn findings(results: &Results) -> Vec<String> {
    let (sweep, fights) = (&results.plan.sweep, results.fights().collect::<Vec<_>>());
    let names = &Names::of(&results.plan);
    let all = match (results.plan.procedure, fights.as_slice()) {
        (Some(procedure), _) => {
            rolls(names, sweep, &results.rolls().collect::<Vec<_>>(), procedure)
        }
        (None, [fight]) => one(names, fight),
        _ => many(names, sweep, &fights),
    };
    all.iter().map(sentence).collect()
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

fn one(names: &Names, fight: &Fought) -> Vec<String> {
    use Measure::{BlueLost, BlueWin, RedLost, RedWin, Turns};
    let [red_wins, blue_wins, red_lost, blue_lost, turns] =
        [RedWin, BlueWin, RedLost, BlueLost, Turns].map(|measure| estimate(measure, fight, 1));
    let (red, blue, noun) = (names.red(), names.blue(), names.fight());
    let rest = match fight.odds.ties() {
        ..0.001 => String::new(),
        ties => format!("; {} are undecided or drawn", percent(ties, 1)),
    };
    let mut findings = vec![
        format!("{} is {}.", names.score(), score(fight)),
        format!("Of the {noun}s, {red_wins} go to {red} and {blue_wins} to {blue}{rest}."),
        format!(
            "On average a {noun} lasts {turns} turns. Losses come to {red_lost} of the starting \
             strength for {red}, and {blue_lost} for {blue}."
        ),
    ];
    findings.extend(deadliest(names, fight));
    findings
}

/// The unit of a battle that inflicts the most.
fn deadliest(names: &Names, fight: &Fought) -> Option<String> {
    let each = fight.deeds().map(|(unit, deeds)| (unit, deeds[Deed::Inflicted as usize]));
    let mut each: Vec<_> = each.collect();
    each.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    let [((side, [name, ..]), first), (_, second), ..] = each[..] else { return None };
    let whose = names.side(*side);
    (first.low > second.high).then(|| {
        format!("The unit that inflicts the most losses is {}, fighting for {whose}.", quoted(name))
    })
}

/// The cells in which `of` is least and most.
fn extremes(cells: usize, of: impl Fn(usize) -> f64) -> [usize; 2] {
    let least = |sign: f64| (0..cells).min_by(|&a, &b| (sign * of(a)).total_cmp(&(sign * of(b))));
    [least(1.0).unwrap_or(0), least(-1.0).unwrap_or(0)]
}

fn value(point: &Point) -> String {
    let is_number = point.label.parse::<f64>().is_ok();
    if is_number { point.label.clone() } else { quoted(&point.label) }
}

/// "with Red's Resolve at 20 and Red's formation set to “Line”".
fn case(names: &Names, sweep: &Sweep, cell: usize) -> String {
    let part = |(axis, point): (&Axis, &Point)| match (names.axis(axis), value(point)) {
        (_, value) if axis.is_variants() => format!("the variant {value}"),
        (subject, value) if axis.is_offset => format!("{subject} changed by {value}"),
        (subject, value) if axis.numbers().is_some() => format!("{subject} at {value}"),
        (subject, value) => format!("{subject} set to {value}"),
    };
    let varied = sweep.points(cell).filter(|(axis, _)| axis.points.len() > 1);
    format!("with {}", listed(varied.map(part), usize::MAX - 1))
}

fn many(names: &Names, sweep: &Sweep, fights: &[&Fought]) -> Vec<String> {
    let value = |cell: usize| fights[cell].odds.red_score().value;
    let ties = |cell: usize| undecided(fights[cell].odds.ties(), names.fight());
    let [worst, best] = extremes(fights.len(), value);
    if value(worst) == value(best) {
        return vec![format!(
            "{} is {} in every case{}.",
            names.score(),
            score(fights[0]),
            ties(0)
        )];
    }
    let mut trends = trends(sweep, fights);
    trends.sort_by(|a, b| b.gain().abs().total_cmp(&a.gain().abs()));
    let is_average = trends.len() > 1;
    let mut all: Vec<String> = trends.iter().map(|own| trend(names, own, is_average)).collect();
    if let [first, second, ..] = &trends[..]
        && first.gain().abs() - second.gain().abs() > first.error.max(0.05)
    {
        all[0] += " Nothing else that was varied matters as much.";
    }
    let at = |lead: &str, cell: usize| {
        let (score, case) = (score(fights[cell]), case(names, sweep, cell));
        format!("{} is {lead}, at {score}, {case}{}.", names.score(), ties(cell))
    };
    let [even, _] = extremes(fights.len(), |cell| (value(cell) - 0.5).abs());
    // Along one axis, its own sentence has given both.
    let is_news = |cell: &usize| is_average || !ties(*cell).is_empty();
    all.extend(Some(best).filter(is_news).map(|cell| at("highest", cell)));
    all.extend(Some(worst).filter(is_news).map(|cell| at("lowest", cell)));
    if value(worst) < 0.5 && value(best) > 0.5 && ![worst, best].contains(&even) {
        all.push(at("nearest to 50%", even));
    }
    all
}

fn trend(names: &Names, trend: &Trend, is_average: bool) -> String {
    let (axis, gain, score) = (trend.axis, trend.gain(), names.score());
    let [from, to] = trend.ends().map(value);
    let change = match names.axis(axis) {
        _ if axis.is_variants() => format!("going from {from} to {to}"),
        subject if axis.is_offset => format!("going from {from} to {to} on {subject}"),
        subject if axis.numbers().is_some() && trend.is_steady => {
            format!("raising {subject} from {from} to {to}")
        }
        subject => format!("changing {subject} from {from} to {to}"),
    };
    let average = if is_average { "averaged over the rest, " } else { "" };
    let [before, after] = trend.scores.map(|share| percent(share, 1));
    let margin = trend.margin().map_or(String::new(), |own| format!(", give or take {own}"));
    if gain.abs() < 0.05 {
        return format!("{average}{change} leaves {score} at {before}.");
    }
    let (verb, noun) = if gain > 0.0 { ("lifts", "gain") } else { ("lowers", "loss") };
    let size = format!("{:.1} points{margin}", gain.abs());
    let moves = format!("{average}{change} {verb} {score} from {before} to {after}");
    let tried = axis.points.len();
    match axis.numbers() {
        _ if gain.abs() <= trend.error => format!("{moves}, which may be chance: it is {size}."),
        _ if tried == 2 => format!("{moves}: a {noun} of {size}."),
        Some(_) if trend.is_steady => format!("{moves}: a {noun} of {size}.{}", rate(names, trend)),
        Some(_) => {
            format!("{moves}: a {noun} of {size}. The score does not run one way throughout.")
        }
        None => format!(
            "{moves}: a {noun} of {size}. Those are the worst and best of the {tried} tried."
        ),
    }
}

/// " That is about 4.4 points for each stand."
fn rate(names: &Names, trend: &Trend) -> String {
    let mut numbers = trend.axis.numbers().unwrap_or_default();
    numbers.sort_by(f64::total_cmp);
    let (step, rate) = (numbers[1] - numbers[0], trend.rate().unwrap_or(0.0).abs());
    let (unit, each) = match names.unit(&trend.axis.columns[0]) {
        Some(unit) if rate >= 0.1 => (unit, rate),
        _ => (format!("step of {}", (step * 1e9).round() / 1e9), rate * step),
    };
    if each < 0.1 {
        String::new()
    } else {
        format!(" That is about {each:.1} points for each {unit}.")
    }
}

fn rolls(names: &Names, sweep: &Sweep, rolls: &[&Throws], procedure: &Procedure) -> Vec<String> {
    let is_number = procedure.words.is_empty();
    let likeliest = |cell: usize| {
        let own = rolls[cell];
        let [_, likeliest] = extremes(own.chances.len(), |at| own.chances[at].1);
        let (value, chance) = own.chances[likeliest];
        let word = procedure.word(value);
        let word = if is_number { word } else { quoted(&word.replace('-', " ")) };
        format!("likeliest result is {word}, at {}", percent(chance, 1))
    };
    let what = super::words::about(procedure);
    let mean = |cell: usize| format!("{:.2}", rolls[cell].mean());
    let [least, most] = extremes(rolls.len(), |cell| rolls[cell].mean());
    if rolls.iter().all(|own| own.chances == rolls[0].chances) {
        let mean = if is_number { format!(", and the mean is {}", mean(0)) } else { String::new() };
        return vec![format!("{what}: the {}{mean}.", likeliest(0))];
    }
    let at = |(end, cell): (&str, usize)| match case(names, sweep, cell) {
        case if is_number => {
            format!("The mean is {end}, at {}, {case}. There the {}.", mean(cell), likeliest(cell))
        }
        case => format!("{case}, the {}.", likeliest(cell)),
    };
    [("highest", most), ("lowest", least)].map(at).into()
}
