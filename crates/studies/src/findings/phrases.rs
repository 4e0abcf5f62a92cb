//! Numbers and lists as the findings write them.

use chart::percent;
use engine::stats::Estimate;

/// Narrower than this is the solver's bound, and no interval to speak of.
const EXACT: f64 = 1e-6;

/// A change of score in points, with its sign. Only nothing is written "0".
pub fn points(change: f64) -> String {
    match 100.0 * change {
        0.0 => "0".into(),
        tiny if tiny.abs() < 0.005 => format!("{}<0.01", if tiny < 0.0 { '-' } else { '+' }),
        small if small.abs() < 0.095 => format!("{small:+.2}"),
        points => format!("{points:+.1}"),
    }
}

/// A share that no trial reached, or that all did, is still not given as certain.
pub fn uncertain(own: Estimate) -> f64 {
    if own.low < own.high { own.value.clamp(1e-12, 1.0 - 1e-12) } else { own.value }
}

pub fn score(own: Estimate) -> String {
    percent(uncertain(own), 1)
}

/// To about three figures.
pub fn number(value: f64) -> String {
    let decimals = match value.abs() {
        _ if value.fract() == 0.0 => 0,
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    let digits = format!("{:.decimals$}", value + 0.0);
    if decimals == 2 { digits.strip_suffix('0').unwrap_or(&digits).into() } else { digits }
}

/// "12 to 14", or nothing if it is exact.
pub fn interval(own: Estimate, write: impl Fn(f64) -> String) -> String {
    match (own.low.is_finite(), own.high.is_finite()) {
        _ if own.high - own.low < EXACT => String::new(),
        (true, true) if own.half_width() < 1e-4 && write(own.low) == write(own.high) => {
            String::new()
        }
        (true, true) => format!("{} to {}", write(own.low), write(own.high)),
        (true, false) => format!("{} or more", write(own.low)),
        (false, true) => format!("{} or less", write(own.high)),
        (false, false) => "anywhere in the range".into(),
    }
}

/// " (12 to 14)", or nothing if it is exact.
pub fn bracketed(own: Estimate, write: impl Fn(f64) -> String) -> String {
    let interval = interval(own, write);
    if interval.is_empty() { interval } else { format!(" ({interval})") }
}

pub fn tenths(share: f64) -> String {
    percent(share, 1)
}

/// "55.2% (54.9% to 55.5%)".
pub fn full_score(own: Estimate) -> String {
    score(own) + &bracketed(own, tenths)
}

/// A share that the user gave: "50%", "83.3%".
pub fn given(share: f64) -> String {
    percent(share, usize::from(((share * 1e3).round() / 10.0).fract() != 0.0))
}

/// "a gain of 3.2 points (2.9 to 3.5)".
pub fn gain(change: Estimate) -> String {
    let bounds = match change {
        Estimate { low: ..0.0, high: 0.0.., .. } => bracketed(change, gain_or_loss),
        Estimate { value: ..0.0, .. } => bracketed(negated(change), size),
        _ => bracketed(change, size),
    };
    format!("{} points{bounds}", gain_or_loss(change.value))
}

/// "a loss of 3.2", in points.
pub fn gain_or_loss(change: f64) -> String {
    format!("a {} of {}", if change < 0.0 { "loss" } else { "gain" }, size(change.abs()))
}

fn size(change: f64) -> String {
    points(change).trim_start_matches('+').replace('<', "under ")
}

fn negated(own: Estimate) -> Estimate {
    Estimate::new(-own.value, -own.high, -own.low)
}

/// A score is a poor guide to who wins if this share of the fights, or more, has no winner.
pub const MANY_TIES: f64 = 0.1;

/// A clause to follow a score, if many of the fights behind it have no winner.
pub fn undecided(ties: f64, fight: &str) -> String {
    match ties {
        ..MANY_TIES => String::new(),
        _ => format!(
            ", but {} of those {fight}s are undecided or drawn, and count as half a win",
            percent(ties.min(1.0), 0)
        ),
    }
}

pub fn quoted(name: &str) -> String {
    format!("“{name}”")
}

/// "a, b and c", or "a, b and 4 more".
pub fn listed(names: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut names: Vec<String> = names.into_iter().collect();
    if names.len() > most + 1 {
        let more = names.split_off(most).len();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_changes_are_not_written_as_none() {
        let written = [0.0, -1e-7, 0.0004, -0.0321].map(points);
        assert_eq!(written, ["0", "-<0.01", "+0.04", "-3.2"]);
    }

    #[test]
    fn an_interval_that_holds_both_a_gain_and_a_loss_names_each() {
        assert_eq!(gain(Estimate::new(-0.04, -0.1, -0.02)), "a loss of 4.0 points (2.0 to 10.0)");
        assert_eq!(
            gain(Estimate::new(-0.04, -0.1, 0.02)),
            "a loss of 4.0 points (a loss of 10.0 to a gain of 2.0)"
        );
    }

    #[test]
    fn long_lists_are_cut_short() {
        let names =
            |count: usize| listed(["a", "b", "c", "d"][..count].iter().map(|n| n.to_string()), 2);
        assert_eq!([1, 2, 3, 4].map(names), ["a", "a and b", "a, b and c", "a, b and 2 more"]);
    }
}
