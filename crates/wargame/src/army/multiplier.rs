//! Counts that are written into a name or a type, as in `3x Madras NI`.
//!
//! They are refused, since the same form is used for a unit's stands, figures or guns.

use engine::input::{Item, Parsed};

use super::{Arm, Row};

const UNITS: [&str; 7] = ["units", "battalions", "bns", "btns", "regiments", "regts", "batteries"];
const NUMBERS: [&str; 5] = ["two", "three", "four", "five", "six"];

/// A number of things, within a text.
pub(super) struct Multiplier {
    number: f64,
    /// Whether it may only tell what one unit is made of: "2 battalions".
    pub is_in_words: bool,
    /// Whether it may be of guns: "6 x 9pdr".
    has_calibre: bool,
}

pub(super) fn multiplier(text: &str) -> Option<Multiplier> {
    let tokens = tokens(text);
    let token = |at: usize| tokens.get(at).map_or("", String::as_str);
    let number = |at: usize| {
        let spelt = NUMBERS.iter().position(|word| *word == token(at));
        let digits = token(at).parse::<u32>().ok();
        digits.or(spelt.map(|index| index as u32 + 2)).map(f64::from)
    };
    let is_times = |at: usize| ["x", "×", "✕", "*"].contains(&token(at));
    (0..tokens.len()).find_map(|at| {
        let is_in_words = UNITS.contains(&token(at + 1));
        let before = number(at).filter(|_| is_times(at + 1) || is_in_words);
        // In "X 2nd Battalion" the x is a name.
        let is_ordinal = ["st", "nd", "rd", "th"].contains(&token(at + 2));
        let number = before.or(number(at + 1).filter(|_| is_times(at) && !is_ordinal))?;
        let has_calibre = token(at + 2).starts_with(|c: char| c.is_ascii_digit());
        Some(Multiplier { number, is_in_words, has_calibre })
    })
}

/// Runs of digits, runs of letters, and signs. A capital starts a word, as in `3xMadras`.
fn tokens(text: &str) -> Vec<String> {
    let (mut tokens, mut last) = (Vec::<String>::new(), ' ');
    for letter in text.chars() {
        let goes_on = last.is_ascii_digit() && letter.is_ascii_digit()
            || last.is_alphabetic()
                && letter.is_alphabetic()
                && !(last.is_lowercase() && letter.is_uppercase());
        match tokens.last_mut().filter(|_| goes_on) {
            Some(token) => token.extend(letter.to_lowercase()),
            None if letter.is_whitespace() => {}
            None => tokens.push(letter.to_lowercase().collect()),
        }
        last = letter;
    }
    tokens
}

/// Refuses a number in the row's `field` that its `count` does not bear out.
pub(super) fn refuse_count_in(row: &Row, field: &str, arm: Option<Arm>) -> Parsed<()> {
    let Some(item) = row.fields.item(field)? else { return Ok(()) };
    let Some(Multiplier { number, is_in_words, has_calibre }) = multiplier(&item.to_string())
    else {
        return Ok(());
    };
    let given = |field| row.fields.item(field).ok().flatten().and_then(Item::as_number);
    let is_guns = arm == Some(Arm::Artillery) && (has_calibre || given("stands") == Some(number));
    let is_settled = given("count").unwrap_or(1.0) == number
        || given("count").is_some() && (is_in_words || is_guns)
        || given("stands").is_some() && is_guns;
    if is_settled && arm.is_some() {
        return Ok(());
    }
    Err(item.fault(format!("the {number} in `{item}` could be a number of units")).help(format!(
        "take it out of the {field}, and write it under `count`, or under `stands` if it is a size"
    )))
}
