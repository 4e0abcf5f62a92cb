//! What a sweep or a `roll` found, in sentences and tables. Each study words its own.

use chart::percent;
use wargame::field::UnitStat;
use wargame::mechanics::{Procedure, Throws};
use wargame::rulebook::is_modifier;

use super::fight_tables::{self, estimate};
use super::phrases::{gain, gain_or_loss, listed, quoted, undecided};
use super::trends::{Trend, trends};
use super::{Names, Table, TableLimits, caption, roll_tables, sentence, units};
use crate::experiment::{Axis, Measure, Plan, Point, Sweep};
use crate::play::{Answer, FightResult};

fn parted(answers: &[Answer]) -> (Vec<&FightResult>, Vec<&Throws>) {
    let all = || answers.iter();
    (all().filter_map(Answer::fight).collect(), all().filter_map(Answer::roll).collect())
}

pub fn sweep_findings(plan: &Plan, answers: &[Answer]) -> Vec<String> {
    let (names, (fights, throws)) = (&Names::of(plan), parted(answers));
    let all = match (plan.procedure, fights.as_slice()) {
        (Some(procedure), _) => rolls(names, &plan.sweep, &throws, procedure),
        (None, [fight]) => one(names, fight),
        _ => worth(names, plan, &fights)
            .into_iter()
            .chain(many(names, &plan.sweep, &fights))
            .collect(),
    };
    all.iter().map(sentence).collect()
}

pub fn sweep_tables(plan: &Plan, answers: &[Answer], room: TableLimits) -> Vec<Table> {
    let (sweep, (fights, throws)) = (&plan.sweep, parted(answers));
    let mut tables = match (plan.procedure, sweep.axes.len()) {
        (Some(procedure), _) => roll_tables::tables(sweep, &throws, procedure, room),
        (None, 0) => vec![fight_tables::one(fights[0])],
        (None, 1) => vec![fight_tables::list(sweep, &fights, room)],
        (None, _) => fight_tables::grid(sweep, &fights, room),
    };
    if room.has_units {
        tables.extend(units::tables(plan, &fights));
    }
    tables
}

fn score(fight: &FightResult) -> String {
    let own = fight.odds.red_score();
    let [value, low, high] = [own.value, own.low, own.high].map(|share| percent(share, 1));
    match own.value {
        _ if fight.trials() == 0 => value,
        0.0 => format!("under {}", percent(own.high.max(0.001), 1)),
        1.0 => format!("over {}", percent(own.low.min(0.999), 1)),
        _ => format!("{value} ({low} to {high})"),
    }
}

fn one(names: &Names, fight: &FightResult) -> Vec<String> {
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
fn deadliest(names: &Names, fight: &FightResult) -> Option<String> {
    let each = fight
        .unit_stats()
        .map(|(unit, unit_stats)| (unit, unit_stats[UnitStat::Inflicted as usize]));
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

/// What a swept modifier does as the rules have it, if both that value and 0 were tried.
fn worth(names: &Names, plan: &Plan, fights: &[&FightResult]) -> Option<String> {
    let [axis] = &plan.sweep.axes[..] else { return None };
    let [path] = &axis.columns[..] else { return None };
    let path = path.strip_prefix("rulebook.").filter(|own| is_modifier(own) && !axis.is_offset)?;
    let usual = plan.rules.book.find(path)?.1.item.as_number().filter(|&own| own != 0.0)?;
    let at = |value| Some(fights[axis.numbers()?.iter().position(|&own| own == value)?]);
    let (without, with) = (at(0.0)?, at(usual)?);
    Some(format!(
        "{} is {} without {}, and {} with the {usual:+} that the rules give it: {}.",
        names.score(),
        score(without),
        names.axis(axis),
        score(with),
        gain(with.odds.red_score().minus(without.odds.red_score())),
    ))
}

fn many(names: &Names, sweep: &Sweep, fights: &[&FightResult]) -> Vec<String> {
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
    let said = |(at, own): (usize, &Trend)| {
        let average = match &trends[..] {
            [_] => String::new(),
            [_, _] if trends[1 - at].axis.is_variants() => "averaged over the variants, ".into(),
            [_, _] => format!("averaged over {}, ", names.axis(trends[1 - at].axis)),
            _ => "averaged over the rest, ".into(),
        };
        average + &trend(names, own) + &unevenness(own)
    };
    let mut all: Vec<String> = trends.iter().enumerate().map(said).collect();
    if let [first, second, ..] = &trends[..]
        && first.gain().abs() - second.gain().abs() > (first.error + second.error).max(0.05)
        && !trends[1..]
            .iter()
            .any(|own| own.gains.iter().any(|gain| gain.abs() > first.gain().abs()))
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

fn unevenness(trend: &Trend) -> String {
    let [least, most] = trend.gains.map(|gain| gain_or_loss(gain / 100.0));
    if trend.is_uneven() {
        format!(" Case by case, it runs from {least} to {most}.")
    } else {
        String::new()
    }
}

fn trend(names: &Names, trend: &Trend) -> String {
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
    let [before, after] = trend.scores.map(|share| percent(share, 1));
    let margin = trend.margin().map_or(String::new(), |own| format!(", give or take {own}"));
    if gain.abs() < 0.05 {
        return format!("{change} leaves {score} at {before}.");
    }
    let (verb, noun) = if gain > 0.0 { ("lifts", "gain") } else { ("lowers", "loss") };
    let size = format!("{:.1} points{margin}", gain.abs());
    let moves = format!("{change} {verb} {score} from {before} to {after}");
    let tried = axis.points.len();
    match axis.numbers() {
        _ if gain.abs() <= trend.error => format!("{moves}, which may be chance: it is {size}."),
        _ if tried == 2 || trend.is_steady && trend.is_uneven() => {
            format!("{moves}: a {noun} of {size}.")
        }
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
    let what = caption::about(procedure);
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
