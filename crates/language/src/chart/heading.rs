//! The heading of one row or column, as people type it: `2-4`, `12+`, `-2 or less`, `3:1`.

use engine::input::{Fault, Item, Parsed};

/// Above any real heading, and below the number that a spreadsheet keeps for a date.
const LARGEST: f64 = 9999.0;
/// Odds are kept in millionths, which tell apart any two ratios of stands.
pub(super) const EVEN_ODDS: i64 = 1_000_000;

const OR_LESS: [&str; 6] = ["less", "fewer", "lower", "under", "below", "worse"];
const OR_MORE: [&str; 7] = ["more", "greater", "higher", "over", "above", "better", "up"];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The values under one heading, both ends included. An open end is the end of `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub low: i64,
    pub high: i64,
}

/// `own` to `enemy`, as a column of odds measures it.
pub fn odds(own: u8, enemy: u8) -> i64 {
    i64::from(own) * EVEN_ODDS / i64::from(enemy.max(1))
}

/// A cell in lower case, with plain dashes and single spaces, and without the `'` or `="…"` that
/// keeps a spreadsheet from changing it.
pub fn tidied(cell: &Item) -> Parsed<String> {
    let text = cell.text()?.to_lowercase().replace(['−', '–', '—', '‐', '‑'], "-");
    let text = text.replace(['\u{200b}', '\u{feff}'], "");
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let guarded = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    Ok(guarded.unwrap_or(&text).trim_start_matches(['\'', '’']).to_owned())
}

impl Span {
    /// A whole number, or a run of them.
    pub fn of_numbers(cell: &Item) -> Parsed<Self> {
        let text = tidied(cell)?;
        let text = text.replace(" stands", "").replace(" stand", "");
        let run = || {
            // A hyphen may be a sign, so each is tried as the join.
            let mut joins = ["to", "..", "-"].into_iter().flat_map(|join| text.match_indices(join));
            joins.find_map(|(at, join)| {
                let (one, other) = (whole(&text[..at])?, whole(&text[at + join.len()..])?);
                Some(Self { low: one.min(other), high: one.max(other) })
            })
        };
        Self::bounded(&text, whole).or_else(run).ok_or_else(|| {
            let help = if ratio(&text).is_some() && text.contains(':') {
                "only the columns of a chart with `columns = \"odds\"` can be odds"
            } else {
                "write whole numbers, such as 2, 2-4, 12+, <=3 or -2 or less; a line of notes \
                 starts with `# `"
            };
            unreadable(cell, &text, help)
        })
    }

    pub fn of_odds(cell: &Item) -> Parsed<Self> {
        let text = tidied(cell)?;
        Self::bounded(&text, ratio).ok_or_else(|| {
            unreadable(cell, &text, "write odds, such as 1:2, 3-2, 3 to 1 or 4:1 or more")
        })
    }

    /// One value, by itself or with all that lie to one side of it.
    fn bounded(text: &str, value: fn(&str) -> Option<i64>) -> Option<Self> {
        let after = |marks: &[&str]| marks.iter().find_map(|mark| value(text.strip_prefix(mark)?));
        let before = |sign: char, words: &[&str]| {
            let worded = || {
                let (rest, last) = text.rsplit_once(' ')?;
                let rest = ["or", "and", "&"].iter().find_map(|join| rest.strip_suffix(join))?;
                words.contains(&last).then_some(rest)
            };
            value(text.strip_suffix(sign).or_else(worded)?)
        };
        let high = after(&["<=", "=<", "≤", "up to"])
            .or_else(|| before('-', &OR_LESS))
            .or_else(|| Some(after(&["<", "under", "below", "less than"])? - 1));
        let low = after(&[">=", "=>", "≥", "at least"])
            .or_else(|| before('+', &OR_MORE))
            .or_else(|| Some(after(&[">", "over", "above", "more than"])? + 1));
        match (low, high) {
            (None, None) => value(text).map(|only| Self { low: only, high: only }),
            _ => Some(Self { low: low.unwrap_or(i64::MIN), high: high.unwrap_or(i64::MAX) }),
        }
    }
}

fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let is_plain = text.chars().all(|c| c.is_ascii_digit() || "+-.".contains(c));
    text.parse()
        .ok()
        .filter(|number: &f64| is_plain && !text.ends_with('.') && number.abs() <= LARGEST)
}

fn whole(text: &str) -> Option<i64> {
    number(text).filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

fn ratio(text: &str) -> Option<i64> {
    let hundredths = |part: &str| {
        // `01:02` is the time of day that a spreadsheet made of `1:2`.
        let is_padded = part.trim().starts_with('0') && !part.contains('.');
        number(part)
            .filter(|number| *number >= 0.01 && !is_padded)
            .map(|n| (n * 100.0).round() as i64)
    };
    let (own, enemy) = [":", "to", "-"].iter().find_map(|join| text.split_once(join))?;
    Some(hundredths(own)? * EVEN_ODDS / hundredths(enemy)?)
}

fn unreadable(cell: &Item, text: &str, help: &str) -> Fault {
    if text.is_empty() {
        return cell.fault("a heading is missing here").help(help);
    }
    let numbers: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let has_month = text
        .split(|c: char| !c.is_alphabetic())
        .any(|word| MONTHS.iter().any(|m| word.starts_with(m)));
    let is_figures = text.chars().all(|c| c.is_ascii_digit() || "-/.: ".contains(c));
    let made = match numbers[..] {
        [_, minutes, ..] if text.contains(':') && minutes.starts_with('0') => "a time of day",
        [_, _, _, ..] if is_figures => "a date",
        [_, _] if is_figures && text.contains('/') => "a date",
        [serial] if is_figures && serial.len() == 5 => "the number of a date",
        [_, ..] if has_month => "a date",
        _ if text.starts_with("#name") => "a formula",
        _ => return cell.fault(format!("cannot read the heading `{cell}`")).help(help),
    };
    cell.fault(format!(
        "the heading `{cell}` looks like {made}, which a spreadsheet may have made of it"
    ))
    .help("type it again with an apostrophe in front, as '2-4 or '1:2, or write 2 to 4 or 1 to 2")
}

#[cfg(test)]
mod tests {
    use engine::input::{Source, Value};

    use super::*;

    fn cell(text: &str) -> Item {
        Item { value: Value::Text(text.into()), place: Source::new("test", text).whole() }
    }

    #[test]
    fn numbers_are_read_as_people_type_them() {
        let (min, max) = (i64::MIN, i64::MAX);
        for (texts, low, high) in [
            (&["2", "+2", "2.0", " 02 "][..], 2, 2),
            (
                &[
                    "2-4",
                    "2 – 4",
                    "2 TO 4",
                    "2..4",
                    "4-2",
                    "'2-4",
                    "=\"2-4\"",
                    "+2 to +4",
                    "2-4 stands",
                ],
                2,
                4,
            ),
            (&["-3--1", "-1 to -3", "−3 - −1"], -3, -1),
            (&["-1-1"], -1, 1),
            (&["12+", ">=12", "≥ 12", ">11", "12 or More", "12 and up", "over 11"], 12, max),
            (&["<=3", "≤3", "<4", "3 or less", "up to 3", "3-"], min, 3),
            (&["-2 or less", "<-1"], min, -2),
        ] {
            for text in texts {
                assert_eq!(Span::of_numbers(&cell(text)).unwrap(), Span { low, high }, "{text}");
            }
        }
    }

    #[test]
    fn odds_are_ratios_however_they_are_written() {
        for text in ["3:2", "3-2", "3 to 2", "1.5:1", "6 : 4"] {
            assert_eq!(Span::of_odds(&cell(text)).unwrap().low, odds(9, 6), "{text}");
        }
        assert_eq!(Span::of_odds(&cell("1:3")).unwrap().low, odds(4, 12));
        assert_eq!(Span::of_odds(&cell("4:1+")).unwrap(), Span { low: odds(4, 1), high: i64::MAX });
    }

    #[test]
    fn what_a_spreadsheet_has_changed_is_refused_as_such() {
        for text in ["04-Feb", "Feb 4", "2025-02-04", "2/4/2025", "2/4", "04.02.2025", "45692"] {
            assert!(
                Span::of_numbers(&cell(text)).unwrap_err().message.contains("a date"),
                "{text}"
            );
        }
        for text in ["01:02", "1:02", "1:02:00 AM"] {
            assert!(Span::of_odds(&cell(text)).unwrap_err().message.contains("a time"), "{text}");
        }
        for text in ["two", "2.5", "1e1", "3:1", "-", "2 or so"] {
            assert!(
                Span::of_numbers(&cell(text)).unwrap_err().message.contains("cannot read"),
                "{text}"
            );
        }
        assert!(Span::of_odds(&cell("1:0")).is_err() && Span::of_odds(&cell("2")).is_err());
    }
}
