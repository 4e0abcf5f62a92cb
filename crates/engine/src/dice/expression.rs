//! Dice as players write them: `10+1d6`, `2D6`, `d6-d6`.

use std::fmt;

use super::Dist;
use crate::input::{Item, Parsed, as_typed};

const MOST_DICE: u32 = 30;
const MOST_SIDES: u16 = 100;
const MOST_NUMBER: i32 = 10_000;

/// A sum of dice and numbers.
#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    pub dist: Dist,
}

impl Expression {
    pub fn fixed(value: i32) -> Self {
        Self { text: value.to_string(), dist: Dist::certain(value) }
    }

    /// A die that has a name and no formula.
    pub fn named(name: &str, dist: Dist) -> Self {
        Self { text: name.into(), dist }
    }

    pub fn read(item: &Item) -> Parsed<Self> {
        Self::parse(&item.text()?).map_err(|cause| {
            item.fault(format!("cannot read `{item}` as a whole number or dice: {cause}")).help(
                "write a number, or dice such as 2d6, 10+1d6 or 1d6-1d6; a [sweep] takes [12, 14] \
                 or \"12..18\"",
            )
        })
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let text = as_typed(text);
        let words: Vec<&str> = text.split_whitespace().collect();
        if words.windows(2).any(|pair| {
            pair[0].ends_with(char::is_numeric) && pair[1].starts_with(char::is_numeric)
        }) {
            return Err("two numbers have no sign between them".into());
        }
        let text = words.concat().to_lowercase();
        let mut dist = Dist::certain(0);
        let mut thrown = 0;
        let signed = text.replace('-', "+-");
        let terms: Vec<&str> = signed.strip_prefix('+').unwrap_or(&signed).split('+').collect();
        let parts = terms.len();
        if parts > 2 * MOST_DICE as usize {
            return Err(format!("it has more than {} parts", 2 * MOST_DICE));
        }
        for term in terms {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
            dist = dist.with(&Self::term(term, &mut thrown)?, |sum, value| sum + sign * value);
        }
        if thrown == 0 && parts > 1 {
            return Err("it is a sum with no dice in it".into());
        }
        Ok(Self { text, dist })
    }

    fn term(term: &str, thrown: &mut u32) -> Result<Dist, String> {
        let number = |digits: &str| match digits.parse::<i32>() {
            Ok(number @ ..=MOST_NUMBER) => Ok(number),
            _ if digits.is_empty() => Err("a number is missing".to_owned()),
            _ if digits.bytes().all(|digit| digit.is_ascii_digit()) => {
                Err(format!("{digits} is over {MOST_NUMBER}"))
            }
            _ => Err(format!("`{term}` is neither")),
        };
        let Some((count, sides)) = term.split_once('d') else {
            return number(term).map(Dist::certain);
        };
        let count = if count.is_empty() { 1 } else { number(count)? as u32 };
        let sides = number(sides)? as u16;
        *thrown += count;
        if *thrown > MOST_DICE {
            return Err(format!("it throws more than {MOST_DICE} dice"));
        }
        if !(1..=MOST_SIDES).contains(&sides) {
            return Err(format!("a die has 1 to {MOST_SIDES} sides"));
        }
        Ok(Dist::die(sides).repeated(count))
    }

    pub fn plus(&self, number: i32) -> Self {
        match number {
            0 => self.clone(),
            _ if self.is_fixed() => Self::fixed(self.dist.least() + number),
            _ => Self {
                text: format!("{}{number:+}", self.text),
                dist: self.dist.map(|value| value + number),
            },
        }
    }

    pub fn is_fixed(&self) -> bool {
        self.dist.least() == self.dist.most()
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::Expression;

    #[test]
    fn reads_dice_as_players_write_them() {
        for (text, least, most, mean) in [
            ("10+1d6", 11, 16, 13.5),
            ("8 + 2D6", 10, 20, 15.0),
            ("d6-d6", -5, 5, 0.0),
            ("-3", -3, -3, -3.0),
            ("1d3−1", 0, 2, 1.0),
        ] {
            let dist = Expression::parse(text).unwrap().dist;
            assert_eq!((dist.least(), dist.most()), (least, most), "{text}");
            let found: f64 = dist.chances().map(|(value, chance)| f64::from(value) * chance).sum();
            assert!((found - mean).abs() < 1e-12, "{text}");
        }
    }

    #[test]
    fn refuses_what_is_not_dice() {
        for text in
            ["", "d", "2d0", "1d6+", "six", "31d6", "1d101", "1.5", "1 2", "18-12", "99999999999"]
        {
            assert!(Expression::parse(text).is_err(), "{text}");
        }
    }
}
