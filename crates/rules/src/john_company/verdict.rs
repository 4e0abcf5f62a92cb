//! What a round of Confrontation comes to, and how a chart's cell says it.

use engine::input::{Item, Parsed, plural};

use super::words::Setback;

const GRAMMAR: &str = "write A (the charger) or D (its target), the stands lost, and then fall \
                       back, forced back or rout: `D2 forced back`, `A1 D3 rout`; or `tie`, or \
                       `tie 1`";

/// The default is a tie that costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Verdict {
    /// From -3, the charger's decisive defeat, through 0, a tie, to 3, its target's.
    pub grade: i8,
    /// Lost by the charger and by its target.
    pub stands: [u8; 2],
    /// How the loser goes back. With none, they fight on.
    pub setback: Option<Setback>,
}

impl Verdict {
    /// `loser` is 0 for the charger. The defeat is graded by how it goes back.
    pub fn defeat(loser: usize, setback: Setback, stands: [u8; 2]) -> Self {
        let grade = setback as i8 + 1;
        Self { grade: if loser == 0 { -grade } else { grade }, stands, setback: Some(setback) }
    }

    /// `text` is the cell in lower case.
    pub fn read(cell: &Item, text: &str) -> Parsed<Self> {
        Self::parse(text)
            .map_err(|cause| cell.fault(format!("unknown result `{cell}`: {cause}")).help(GRAMMAR))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let (mut stands, mut back) = ([None; 2], None);
        let (mut named, mut sides, mut is_tie) = (Vec::<usize>::new(), &[][..], false);
        let mut words = words(text).into_iter().peekable();
        while let Some(word) = words.next() {
            let who: &[usize] = match word {
                "a" | "attacker" | "charger" => &[0],
                "d" | "defender" | "target" => &[1],
                "each" | "both" => &[0, 1],
                "tie" | "draw" => {
                    (sides, is_tie) = (&[0, 1], true);
                    continue;
                }
                _ => &[],
            };
            if !who.is_empty() {
                named.extend(who);
                sides = who;
                continue;
            }
            let setback = match word {
                "lose" | "loses" | "stand" | "stands" | "and" | "is" => continue,
                "fall" | "falls" if words.next_if_eq(&"back").is_some() => Some(Setback::FallBack),
                "forced" if words.next_if_eq(&"back").is_some() => Some(Setback::ForcedBack),
                "fallback" => Some(Setback::FallBack),
                "rout" | "routs" | "routed" => Some(Setback::Rout),
                "fb" => return Err("`FB` could be fall back or forced back".into()),
                _ if word.starts_with(|c: char| c.is_ascii_digit()) => None,
                _ => return Err(format!("`{word}` means nothing here")),
            };
            if sides.is_empty() {
                return Err("it does not start by saying who suffers".into());
            }
            for &side in sides {
                if let Some(setback) = setback {
                    if is_tie || back.replace((side, setback)).is_some() {
                        return Err("only the loser goes back, and in one way".into());
                    }
                    continue;
                }
                let lost = word.parse().ok().filter(|&lost: &u8| lost <= 100);
                if stands[side].replace(lost.ok_or("that is over 100 stands")?).is_some() {
                    return Err("it gives one side's loss twice".into());
                }
            }
        }
        // A bare `A` might be meant as the winner or as the loser.
        let suffers =
            |&side: &usize| stands[side].is_some() || back.is_some_and(|(who, _)| who == side);
        if !named.iter().all(suffers) || named.is_empty() && !is_tie {
            return Err("it does not say what is suffered".into());
        }
        let stands = stands.map(|lost| lost.unwrap_or(0));
        Ok(match back {
            Some((loser, setback)) => Self::defeat(loser, setback, stands),
            None => Self { stands, ..Self::default() },
        })
    }

    /// The losses and the going back are told as they happen.
    pub fn in_words(self, [charger, target]: [&str; 2]) -> String {
        match self.stands {
            _ if self.grade > 0 => format!("{charger} wins"),
            _ if self.grade < 0 => format!("{target} wins"),
            [0, 0] => "a tie".into(),
            [own, enemy] if own == enemy => {
                format!("a tie, and each loses {}", plural(own, "stand"))
            }
            _ => "neither gives way".into(),
        }
    }
}

/// Runs of letters, runs of digits, and any mark that is more than punctuation.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in text.split([' ', '-', ',', ';', ':', '/', '&', '+', '.', '(', ')']) {
        while let Some(first) = rest.chars().next() {
            let end = rest.find(|c: char| c.is_ascii_digit() != first.is_ascii_digit());
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            words.push(word);
            rest = after;
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_says_who_suffers_what() {
        use Setback::*;
        for (text, grade, stands, setback) in [
            ("a1 fall back", -1, [1, 0], Some(FallBack)),
            ("d2 forced-back", 2, [0, 2], Some(ForcedBack)),
            ("d rout", 3, [0, 0], Some(Rout)),
            ("a1/d3 rout", 3, [1, 3], Some(Rout)),
            (
                "attacker loses 2 stands and is forced back; defender 1",
                -2,
                [2, 1],
                Some(ForcedBack),
            ),
            ("both lose 1, target falls back", 1, [1, 1], Some(FallBack)),
            ("tie", 0, [0, 0], None),
            ("tie 2", 0, [2, 2], None),
            ("tie, each loses 1", 0, [1, 1], None),
            ("d1", 0, [0, 1], None),
        ] {
            assert_eq!(Verdict::parse(text), Ok(Verdict { grade, stands, setback }), "{text}");
        }
    }

    #[test]
    fn a_cell_that_could_be_misread_is_refused() {
        for (text, cause) in [
            ("d1 fb", "fall back or forced back"),
            ("dr", "`dr` means nothing"),
            ("attacker wins", "`wins` means nothing"),
            ("d2*", "`*` means nothing"),
            ("2 rout", "who suffers"),
            ("a", "what is suffered"),
            ("/", "what is suffered"),
            ("d1-2", "twice"),
            ("d1d3", "twice"),
            ("d101", "over 100"),
            ("both fall back", "only the loser"),
            ("tie, a rout", "only the loser"),
        ] {
            assert!(Verdict::parse(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
