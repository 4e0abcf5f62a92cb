//! Both sides of one fight, and where each of their values is kept.

use std::ops::Range;
use std::sync::Arc;

use engine::dice::Dist;
use engine::input::Parsed;
use engine::input::Settings;
use language::Kind;

use super::book::{Book, Compiled};
use super::names::Fact;
use super::troop::{Troop, Value};
use crate::army::Side;

/// The bits of all that a trial keeps: marks, and fields that are diced.
pub type Marks = smallvec::SmallVec<[u64; 2]>;

/// Where a value is.
#[derive(Clone, Copy, Debug)]
pub enum Held {
    Fixed(f64),
    /// A whole number with its sign, in a word of the marks; with the bits above it, and besides
    /// it.
    Bits {
        word: u32,
        above: u8,
        besides: u8,
    },
    Word(u32),
}

impl Held {
    #[inline(always)]
    pub fn get(self, marks: &[u64]) -> f64 {
        match self {
            Self::Fixed(value) => value,
            Self::Bits { word, above, besides } => {
                ((marks[word as usize] << above) as i64 >> besides) as f64
            }
            Self::Word(word) => f64::from_bits(marks[word as usize]),
        }
    }

    #[inline]
    pub fn set(self, marks: &mut [u64], value: f64) {
        match self {
            Self::Fixed(_) => {}
            Self::Bits { word, above, besides } => {
                let placed = |bits: i64| (bits << besides) as u64 >> above;
                let word = &mut marks[word as usize];
                *word = *word & !placed(-1) | placed(value as i64);
            }
            Self::Word(word) => marks[word as usize] = value.to_bits(),
        }
    }
}

/// The values that belong to no one unit.
#[derive(Clone)]
pub struct Shared {
    pub commanders: [Vec<Value>; 2],
    pub situation: Vec<Value>,
}

impl Shared {
    pub fn read(book: &Book, commanders: [&Settings; 2], situation: &Settings) -> Parsed<Self> {
        let [red, blue] =
            commanders.map(|own| book.values(&book.fields[book.of_commanders.clone()], &[], own));
        let situation = book.values(&book.fields[book.of_commanders.end..], &[], situation)?;
        Ok(Self { commanders: [red?, blue?], situation })
    }
}

/// Red's units come first.
pub struct Forces {
    pub book: Arc<Book>,
    pub compiled: Arc<Compiled>,
    pub names: Vec<String>,
    pub troops: Vec<Troop>,
    pub shared: Shared,
    pub reds: usize,
    /// The unit that stands for each side.
    pub leaders: [usize; 2],
    /// Whether anything asks how far a unit has gone. Else that would only tell equal states apart.
    pub tracks_travel: bool,
    /// A row for each unit, of every field and tag.
    held: Vec<Held>,
    width: usize,
    /// The marks as they start, with each throw middling; and those throws.
    pub marks: Marks,
    pub diced: Vec<(Held, Dist)>,
    /// For each unit, the words that its own marks are in.
    pub words: Vec<Range<usize>>,
}

impl Forces {
    pub fn new(
        (book, compiled): (Arc<Book>, Arc<Compiled>),
        (troops, reds): (Vec<(String, Troop)>, usize),
        shared: Shared,
    ) -> Self {
        let (names, troops): (_, Vec<Troop>) = troops.into_iter().unzip();
        let (mut marks, mut diced, mut free) = (Marks::new(), Vec::new(), 0);
        let mut hold = |first: usize, values: &[Value]| -> Vec<Held> {
            let one = |(at, value): (usize, &Value)| {
                let field = &book.fields[at];
                if !field.is_mark && value.dice.is_none() && !book.of_commanders.contains(&at) {
                    return Held::Fixed(value.number);
                }
                let bits = match &field.kind {
                    Kind::Truth => 2,
                    Kind::Words(words) => 2 + words.len().ilog2() as u8,
                    Kind::Whole => 32,
                    Kind::Fraction => 64,
                };
                if free < bits {
                    marks.push(0);
                    free = 64;
                }
                free -= bits;
                let held = match (bits, marks.len() as u32 - 1) {
                    (64, word) => Held::Word(word),
                    (_, word) => Held::Bits { word, above: free, besides: 64 - bits },
                };
                held.set(&mut marks, value.middling());
                diced.extend(value.dice.clone().map(|dice| (held, dice)));
                held
            };
            (first..).zip(values).map(one).collect()
        };
        let commanders =
            shared.commanders.each_ref().map(|own| hold(book.of_commanders.start, own));
        let (situation, mut held) = (hold(book.of_commanders.end, &shared.situation), Vec::new());
        for (unit, troop) in troops.iter().enumerate() {
            held.extend(hold(0, &troop.values));
            held.extend(commanders[usize::from(unit >= reds)].iter().chain(&situation));
            held.extend(troop.tags.iter().map(|&has| Held::Fixed(has.into())));
        }
        let width = book.fields.len() + book.tags.len();
        let words = held.chunks(width).map(|row| {
            let words = row[..book.of_commanders.start].iter().filter_map(|own| match *own {
                Held::Fixed(_) => None,
                Held::Bits { word, .. } | Held::Word(word) => Some(word as usize),
            });
            words.clone().min().unwrap_or(0)..words.max().map_or(0, |last| last + 1)
        });
        Self {
            words: words.collect(),
            tracks_travel: compiled.in_play.asks(Fact::Travelled as u32),
            width,
            leaders: [0, reds],
            book,
            compiled,
            names,
            troops,
            shared,
            reds,
            held,
            marks,
            diced,
        }
    }

    /// A field by its place, or a tag by its place after the fields.
    #[inline(always)]
    pub fn held(&self, unit: usize, column: usize) -> Held {
        self.held[unit * self.width + column]
    }

    #[inline(always)]
    pub fn side(&self, unit: usize) -> Side {
        if unit < self.reds { Side::Red } else { Side::Blue }
    }

    #[inline(always)]
    pub fn members(&self, side: Side) -> Range<usize> {
        if side == Side::Red { 0..self.reds } else { self.reds..self.troops.len() }
    }
}
