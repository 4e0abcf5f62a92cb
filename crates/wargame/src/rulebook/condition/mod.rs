//! Turns a modifier's `when` into tests of bits, if it asks only about facts and tags.

#[cfg(test)]
mod tests;

use language::syntax::{Expr, Form, Operator};

use super::{Tags, Vocabulary};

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

    fn and(self, other: Self) -> Option<Self> {
        let with = |cases: &[Clause]| -> Vec<Clause> {
            self.yes.iter().flat_map(|a| cases.iter().filter_map(|b| a.and(*b))).collect()
        };
        let (yes, no) = (with(&other.yes), [with(&other.no), self.no].concat());
        (yes.len().max(no.len()) <= MOST_CLAUSES).then_some(Self { yes, no })
    }
}

/// `None` leaves it to the procedure's compiler, which also finds any fault in it.
pub(super) fn compile(when: &Expr, words: &Vocabulary, tags: &mut Tags) -> Option<Vec<Clause>> {
    cases(when, words, tags).map(|cases| cases.yes)
}

fn cases(when: &Expr, words: &Vocabulary, tags: &mut Tags) -> Option<Cases> {
    let fact = |name: &str| words.phrases().into_iter().find(|(phrase, ..)| phrase == name);
    let mut part = |part: &Expr| cases(part, words, tags);
    match &when.form {
        Form::Brackets(inner) => part(inner),
        Form::Not(inner) => part(inner).map(Cases::not),
        Form::And(parts) => part(&parts[0])?.and(part(&parts[1])?),
        Form::Or(parts) => part(&parts[0])?.not().and(part(&parts[1])?.not()).map(Cases::not),
        Form::Name(name) if name == "always" => {
            Some(Cases { yes: vec![Clause::default()], no: Vec::new() })
        }
        Form::Name(name) => {
            fact(name).filter(|own| own.1.values.is_empty()).map(|own| Cases::bit(0, own.2))
        }
        Form::Binary(operator @ (Operator::Is | Operator::IsNot), parts) => {
            let value = parts[1].name().map_or_else(|| parts[1].text().to_lowercase(), Into::into);
            let cases = match parts[0].name()? {
                who @ ("own" | "enemy") => Cases::bit(1, tags.ask(&value, who == "enemy").ok()?),
                name if let Some([base, tag]) = tags.ask_formation(words, name, &value) => {
                    Cases::bit(0, base).and(Cases::bit(1, tag))?
                }
                name => {
                    let (_, fact, bit) = fact(name)?;
                    Cases::bit(0, bit << fact.values.iter().position(|own| *own == value)?)
                }
            };
            Some(if *operator == Operator::Is { cases } else { cases.not() })
        }
        _ => None,
    }
}
