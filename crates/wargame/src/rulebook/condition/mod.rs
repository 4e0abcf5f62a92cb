//! Turns a modifier's `when` into tests of bits.
//!
//! ```text
//! condition = all { "or" all }
//! all       = one { "and" one }
//! one       = "not" one | "(" condition ")" | "always"
//!           | ("own" | "enemy") "is" ["not"] TAG | FACT ["is" ["not"] VALUE]
//! ```

#[cfg(test)]
mod tests;

use engine::input::{Fault, Parsed, as_typed, unknown};

use super::{Tags, Vocabulary};

const MOST_WORDS: usize = 200;
const MOST_CLAUSES: usize = 256;

/// Holds when the bits under `mask` are `want`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Clause {
    pub mask: [u64; 2],
    pub want: [u64; 2],
}

impl Clause {
    #[inline(always)]
    pub fn holds(&self, bits: [u64; 2]) -> bool {
        (bits[0] & self.mask[0] ^ self.want[0]) | (bits[1] & self.mask[1] ^ self.want[1]) == 0
    }

    fn and(self, other: Self) -> Option<Self> {
        let clash = |i: usize| (self.want[i] ^ other.want[i]) & self.mask[i] & other.mask[i] != 0;
        let join = |a: [u64; 2], b: [u64; 2]| [a[0] | b[0], a[1] | b[1]];
        let joined = Self { mask: join(self.mask, other.mask), want: join(self.want, other.want) };
        (!clash(0) && !clash(1)).then_some(joined)
    }
}

/// The cases in which a condition holds and those in which it fails. No two overlap, so a
/// modifier can be added once for each clause that holds.
struct Cases {
    yes: Vec<Clause>,
    no: Vec<Clause>,
}

impl Cases {
    fn bit(word: usize, bit: u64) -> Self {
        let mut no = Clause::default();
        no.mask[word] = bit;
        Self { yes: vec![Clause { want: no.mask, ..no }], no: vec![no] }
    }

    fn not(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }

    fn and(self, other: Self) -> Parsed<Self> {
        let with = |cases: &[Clause]| -> Vec<Clause> {
            self.yes.iter().flat_map(|a| cases.iter().filter_map(|b| a.and(*b))).collect()
        };
        let (yes, no) = (with(&other.yes), [with(&other.no), self.no].concat());
        if yes.len().max(no.len()) > MOST_CLAUSES {
            return Err(too_long(&format!("{MOST_CLAUSES} cases")));
        }
        Ok(Self { yes, no })
    }
}

fn too_long(limit: &str) -> Fault {
    Fault::new(format!("this condition is too involved: it has more than {limit}"))
        .help("split it between several modifiers")
}

pub(super) fn compile(text: &str, words: &Vocabulary, tags: &mut Tags) -> Parsed<Vec<Clause>> {
    let spaced = as_typed(text).to_lowercase().replace('(', " ( ").replace(')', " ) ");
    let rest: Vec<&str> = spaced.split_whitespace().rev().collect();
    if rest.len() > MOST_WORDS {
        return Err(too_long(&format!("{MOST_WORDS} words")));
    }
    let mut parser = Parser { rest, words, tags };
    let cases = parser.any()?;
    match parser.rest.pop() {
        None => Ok(cases.yes),
        Some(word) => Err(Fault::new(format!("`{word}` is out of place in this condition"))
            .help("join the parts of a condition with `and` or `or`")),
    }
}

/// Reads a modifier's `when`.
struct Parser<'a> {
    /// The words still to be read, last first.
    rest: Vec<&'a str>,
    words: &'a Vocabulary,
    tags: &'a mut Tags,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, word: &str) -> bool {
        self.rest.pop_if(|next| *next == word).is_some()
    }

    fn next(&mut self) -> Parsed<&'a str> {
        self.rest.pop().ok_or_else(|| {
            Fault::new("this condition stops short")
                .help("write one like \"own is cavalry and not enemy.formation is square\"")
        })
    }

    fn any(&mut self) -> Parsed<Cases> {
        let mut cases = self.all()?;
        while self.eat("or") {
            cases = cases.not().and(self.all()?.not())?.not();
        }
        Ok(cases)
    }

    fn all(&mut self) -> Parsed<Cases> {
        let mut cases = self.one()?;
        while self.eat("and") {
            cases = cases.and(self.one()?)?;
        }
        Ok(cases)
    }

    fn one(&mut self) -> Parsed<Cases> {
        match self.next()? {
            "not" => Ok(self.one()?.not()),
            "always" => Ok(Cases { yes: vec![Clause::default()], no: Vec::new() }),
            "(" => {
                let cases = self.any()?;
                let open = || Fault::new("a bracket is not closed").help("add `)`");
                self.eat(")").then_some(cases).ok_or_else(open)
            }
            who @ ("own" | "enemy") => self.is(who, "a tag", |parser, tag| {
                Ok(Cases::bit(1, parser.tags.ask(tag, who == "enemy")?))
            }),
            word => self.fact(word),
        }
    }

    fn fact(&mut self, word: &str) -> Parsed<Cases> {
        let phrases = self.words.phrases();
        let Some(&(_, fact, bit)) = phrases.iter().find(|(phrase, ..)| phrase == word) else {
            let known: Vec<&str> = phrases.iter().map(|(phrase, ..)| phrase.as_str()).collect();
            let all = format!("the words here are: own is …, enemy is …, {}", known.join(", "));
            return Err(unknown("word", word, &known).also(all));
        };
        if fact.values.is_empty() {
            return Ok(Cases::bit(0, bit));
        }
        self.is(word, &fact.values.join(", "), |_, value| {
            let place = fact.values.iter().position(|known| *known == value);
            Ok(Cases::bit(0, bit << place.ok_or_else(|| unknown(fact.name, value, fact.values))?))
        })
    }

    fn is(
        &mut self,
        subject: &str,
        choices: &str,
        read: impl FnOnce(&mut Self, &str) -> Parsed<Cases>,
    ) -> Parsed<Cases> {
        if !self.eat("is") {
            return Err(Fault::new(format!("`{subject}` must be followed by `is`"))
                .help(format!("write `{subject} is` and then {choices}")));
        }
        let denied = self.eat("not");
        let value = self.next()?;
        read(self, value).map(|cases| if denied { cases.not() } else { cases })
    }
}
