//! What the compiler knows of a value, and what it says when one is of the wrong kind.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::input::{Fault, Parsed};

use super::Compiler;
use crate::code::{Operand, Slot};
use crate::names::Kind;
use crate::syntax::{Expr, Form};

/// What a value can be. Words are given by their places among the program's.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Type {
    Whole,
    Fraction,
    Truth,
    Word(Vec<u32>),
    /// With the words on its dice, if they are not numbered.
    Pool(Option<Vec<u32>>),
    /// The slot that counts each card, the card, and what cards can be.
    Deck(Arc<[(Slot, f64)]>, Box<Type>),
}

/// A value, and where play finds it.
#[derive(Clone, Debug)]
pub(super) struct Typed {
    pub at: Operand,
    pub kind: Type,
}

impl Typed {
    pub fn number(value: f64) -> Self {
        let kind = if value.fract() == 0.0 { Type::Whole } else { Type::Fraction };
        Self { at: Operand::Constant(value + 0.0), kind }
    }

    pub fn truth(at: Operand) -> Self {
        Self { at, kind: Type::Truth }
    }

    pub fn word(word: u32) -> Self {
        Self { at: Operand::Constant(word.into()), kind: Type::Word(vec![word]) }
    }
}

fn union(a: &[u32], b: &[u32]) -> Vec<u32> {
    a.iter().chain(b.iter().filter(|word| !a.contains(word))).copied().collect()
}

impl Type {
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Whole | Self::Fraction)
    }

    /// What a value is that may be of either type, if they are alike enough.
    pub fn or(&self, other: &Self) -> Option<Self> {
        Some(match (self, other) {
            _ if self == other => self.clone(),
            _ if self.is_number() && other.is_number() => Self::Fraction,
            (Self::Word(a), Self::Word(b)) => Self::Word(union(a, b)),
            (Self::Pool(Some(a)), Self::Pool(Some(b))) => Self::Pool(Some(union(a, b))),
            _ => return None,
        })
    }

    /// The words that a name is most likely to be, where a value of this type is wanted.
    pub fn words(&self) -> &[u32] {
        match self {
            Self::Word(words) | Self::Pool(Some(words)) => words,
            Self::Deck(_, cards) => cards.words(),
            _ => &[],
        }
    }

    pub fn in_words(&self) -> &'static str {
        match self {
            Self::Whole | Self::Fraction => "a number",
            Self::Truth => "true or false",
            Self::Word(_) => "a word",
            Self::Pool(None) => "a pool of dice",
            Self::Pool(_) => "a pool of dice with symbols",
            Self::Deck(..) => "a deck",
        }
    }
}

/// The variables that are known where two ways meet.
pub(super) type Known = Option<BTreeMap<String, Type>>;

pub(super) fn meet(a: Known, b: Known) -> Known {
    let (Some(a), Some(b)) = (&a, &b) else { return a.or(b) };
    Some(a.iter().filter_map(|(name, own)| Some((name.clone(), own.or(b.get(name)?)?))).collect())
}

impl Compiler<'_> {
    pub(super) fn word(&mut self, word: &str) -> u32 {
        self.code.words.insert_full(word.to_owned()).0 as u32
    }

    /// Notes that these words belong together.
    pub(super) fn declare<'w>(&mut self, words: impl Iterator<Item = &'w str>) -> Vec<u32> {
        let mut list = Vec::new();
        for word in words {
            list = union(&list, &[self.word(word)]);
        }
        if !list.is_empty() && !self.word_lists.contains(&list) {
            self.word_lists.push(list.clone());
        }
        list
    }

    /// These words, and all that belong with any of them.
    pub(super) fn related(&self, words: &[u32]) -> Vec<u32> {
        let lists = self.word_lists.iter().filter(|list| list.iter().any(|w| words.contains(w)));
        lists.fold(words.to_vec(), |all, list| union(&all, list))
    }

    /// With the rest of the list that has all its words; or if none has, of all that have any.
    pub(super) fn widened(&self, kind: Type) -> Type {
        let Type::Word(words) = &kind else { return kind };
        let has_all = |list: &&Vec<u32>| words.iter().all(|word| list.contains(word));
        let whole = self.word_lists.iter().filter(has_all).map(|list| union(words, list));
        Type::Word(
            whole.reduce(|all, list| union(&all, &list)).unwrap_or_else(|| self.related(words)),
        )
    }

    pub(super) fn spelt(&self, words: &[u32]) -> Vec<&str> {
        words.iter().map(|&word| self.code.words[word as usize].as_str()).collect()
    }

    pub(super) fn type_of(&mut self, kind: &Kind) -> Type {
        match kind {
            Kind::Whole => Type::Whole,
            Kind::Fraction => Type::Fraction,
            Kind::Truth => Type::Truth,
            Kind::Words(words) => Type::Word(self.declare(words.iter().map(String::as_str))),
        }
    }

    pub(super) fn mismatch(&self, expr: &Expr, found: &Type, wanted: &Type) -> Fault {
        let text = expr.text();
        let is_literal =
            matches!(expr.form, Form::Number(_)) || self.spelt(found.words()) == [&text];
        let help = match (found, wanted) {
            (_, Type::Truth) if is_literal => format!("say each in full: `x is … or x is {text}`"),
            (Type::Pool(_), Type::Whole | Type::Fraction) => format!(
                "say what to read from it: `total of {text}`, `count 4+ in {text}` or `highest of \
                 {text}`"
            ),
            (Type::Truth, Type::Whole | Type::Fraction) => format!("write `(1 if {text})`"),
            (Type::Whole | Type::Fraction, Type::Truth) => {
                format!("compare it, as in `{text} > 0`")
            }
            (Type::Word(words), Type::Truth) => {
                format!("write `{text} is` and then one of: {}", self.spelt(words).join(", "))
            }
            (Type::Whole | Type::Fraction, Type::Pool(_)) => {
                "`roll 3d6` is a total; `roll 3 dice` or `roll 3 d10` keeps each die".into()
            }
            (Type::Deck(..), _) => format!("write `draw from {text}`, or `size of {text}`"),
            (_, Type::Word(words)) => format!("choose from: {}", self.spelt(words).join(", ")),
            _ => "a name holds one kind of thing; `sandtable rules RULES --paths` lists the names"
                .into(),
        };
        let (found, wanted) = (found.in_words(), wanted.in_words());
        expr.fault(format!("`{text}` is {found}, and {wanted} is needed here")).help(help)
    }

    /// The value of `expr`, which must be one that `wanted` can hold.
    pub(super) fn fitting(&mut self, expr: &Expr, wanted: &Type) -> Parsed<Typed> {
        let value = self.value_among(expr, wanted.words())?;
        match (&value.kind, wanted) {
            (Type::Fraction, Type::Whole) => Err(expr
                .fault(format!("`{}` may be a fraction, and a whole number is needed", expr.text()))
                .help(
                    "add `rounded down`, `rounded up`, `rounded to nearest` or `rounded by dice`",
                )),
            (Type::Word(found), Type::Word(words)) => {
                match found.iter().find(|w| !words.contains(w)) {
                    None => Ok(value),
                    Some(&odd) => Err(expr
                        .fault(format!(
                            "this can be `{}`, which has no place here",
                            self.spelt(&[odd])[0]
                        ))
                        .help(format!("choose from: {}", self.spelt(words).join(", ")))),
                }
            }
            (found, _) if found.or(wanted).is_some() => Ok(value),
            (found, _) => Err(self.mismatch(expr, found, wanted)),
        }
    }

    pub(super) fn whole(&mut self, expr: &Expr) -> Parsed<Operand> {
        Ok(self.fitting(expr, &Type::Whole)?.at)
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Parsed<Typed> {
        self.fitting(expr, &Type::Fraction)
    }

    pub(super) fn truth(&mut self, expr: &Expr) -> Parsed<Operand> {
        Ok(self.fitting(expr, &Type::Truth)?.at)
    }
}
