//! What a rule set gives one of its procedures, and what it takes from it.

use engine::input::{Parsed, Word};
use language::Kind;

use crate::rulebook::{Rulebook, Vocabulary};

/// What a value that passes between a rule set and a procedure is.
#[derive(Clone, Copy, Debug)]
pub enum Is {
    /// What a procedure hands back is kept between these.
    Whole(i32, i32),
    /// A number that the rule set keeps in hundredths.
    Hundredths,
    Truth,
    /// The rule set keeps a word as its place here.
    Words(&'static [&'static str]),
}

impl Is {
    /// Stands, dice or hits.
    pub const COUNT: Self = Self::Whole(0, 255);
    pub const NUMBER: Self = Self::Whole(-10_000, 10_000);

    pub const fn of<W: Word>() -> Self {
        Self::Words(W::WORDS)
    }

    pub(super) fn kind(self) -> Kind {
        match self {
            Self::Whole(..) => Kind::Whole,
            Self::Hundredths => Kind::Fraction,
            Self::Truth => Kind::Truth,
            Self::Words(words) => Kind::Words(words.iter().map(|&word| word.into()).collect()),
        }
    }

    /// For a list of what a procedure can use.
    pub fn in_words(self) -> String {
        match self {
            Self::Whole(..) => "a whole number".into(),
            Self::Hundredths => "a number".into(),
            Self::Truth => "true or false".into(),
            Self::Words(words) => words.join(" | "),
        }
    }
}

/// A name, what it is, and what it means.
pub type Given = (&'static str, Is, &'static str);

/// What the procedure as we ship it makes sense of: a path, or a heading and so all under it.
#[derive(Clone, Copy)]
pub enum Limit {
    Whole(&'static str, i32, i32),
    Number(&'static str, f64, f64),
    Dice(&'static str, i32, i32),
}

impl Limit {
    pub(super) fn check(self, book: &Rulebook) -> Parsed<()> {
        let (Self::Whole(path, ..) | Self::Number(path, ..) | Self::Dice(path, ..)) = self;
        let (heading, keys) = match (book.find(path), path.rsplit_once('.')) {
            (Some(_), Some((heading, key))) => (heading, vec![key]),
            _ => (path, book.members(path)),
        };
        let section = book.section(heading);
        keys.into_iter().try_for_each(|key| match self {
            Self::Whole(_, least, most) => section.whole(key, least..=most).map(drop),
            Self::Number(_, least, most) => section.number(key, least..=most).map(drop),
            Self::Dice(_, least, most) => section.dice(key, least..=most).map(drop),
        })
    }
}

/// One procedure's place in its rule set.
#[derive(Clone, Copy)]
pub struct Signature {
    pub name: &'static str,
    /// When it is played, and who `own` and `enemy` are.
    pub about: &'static str,
    pub words: &'static Vocabulary,
    /// 2 if `enemy` has its modifiers too.
    pub sides: usize,
    /// Whether what `per` may name is whole, and we ship it with no way to round a modifier.
    pub is_whole: bool,
    /// Four at most.
    pub givens: &'static [Given],
    pub result: Is,
    /// What else it may set, three at most. Each starts as 0, false or its first word.
    pub sets: &'static [Given],
    /// Whether these values, the result first, would have the rule set play it again unchanged.
    pub is_undecided: Option<fn([i32; 4]) -> bool>,
    pub limits: &'static [Limit],
}

impl Signature {
    /// A test with no units in it.
    pub const PLAIN: Self = Self {
        name: "",
        about: "",
        words: &Vocabulary::of_units(&[]),
        sides: 1,
        is_whole: true,
        givens: &[],
        result: Is::Truth,
        sets: &[],
        is_undecided: None,
        limits: &[],
    };
}
