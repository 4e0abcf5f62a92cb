//! The words that conditions may use, and the bits that stand for them in play.

use engine::input::{Fault, Parsed, unknown};

use super::{FieldValues, Marks};

const UNIT_BITS: u32 = 24;
const TAG_BITS: usize = 32;

/// Something that is so or not (`charging`), or has one of several `values` (`formation`).
pub struct Fact {
    pub name: &'static str,
    pub values: &'static [&'static str],
}

/// Declares a list of facts, and a constant for each with its first bit set.
#[macro_export]
macro_rules! declare_facts {
    ($list:ident { $($bit:ident = $name:literal $(: $word:ty)?),* $(,)? }) => {
        pub(super) const $list: &[$crate::rulebook::Fact] = &[$($crate::rulebook::Fact {
            name: $name,
            values: [$(<$word as ::engine::input::Word>::WORDS,)? &[] as &[&str]][0],
        }),*];
        $(pub(super) const $bit: u32 = $crate::rulebook::first_bit($list, $name);)*
    };
}

/// The lowest bit of a fact. A value's bit is this, shifted by its place among the values.
pub const fn first_bit(facts: &[Fact], name: &str) -> u32 {
    let (mut index, mut shift) = (0, 0);
    while !facts[index].name.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
        shift += if facts[index].values.is_empty() { 1 } else { facts[index].values.len() };
        index += 1;
    }
    assert!(shift < UNIT_BITS as usize);
    1 << shift
}

/// `bit` if `holds`, without a branch.
#[inline(always)]
pub fn when(holds: bool, bit: u32) -> u32 {
    u32::from(holds) * bit
}

/// The words of one procedure's modifiers.
pub struct Vocabulary {
    /// Where the modifiers are in the rulebook.
    pub section: &'static str,
    /// Said of `own` or `enemy`.
    pub unit: &'static [Fact],
    /// Said by themselves. They may use 16 bits.
    pub scene: &'static [Fact],
    /// What `per` may name. Four at most.
    pub counts: &'static [&'static str],
}

impl Vocabulary {
    /// For a procedure that has no modifiers.
    pub const fn of_units(unit: &'static [Fact]) -> Self {
        Self { section: "", unit, scene: &[], counts: &[] }
    }

    /// Every fact as a condition would say it, with its bit in a [`Situation`].
    pub fn phrases(&self) -> Vec<(String, &'static Fact, u64)> {
        let groups = [
            ("own.", self.unit, 0),
            ("enemy.", self.unit, UNIT_BITS),
            ("", self.scene, 2 * UNIT_BITS),
        ];
        let phrases = groups.into_iter().flat_map(|(who, facts, shift)| {
            facts.iter().map(move |fact| {
                (
                    format!("{who}{}", fact.name),
                    fact,
                    u64::from(first_bit(facts, fact.name)) << shift,
                )
            })
        });
        phrases.collect()
    }
}

/// All that a modifier or a procedure can ask about one unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    pub state: u32,
    pub tags: u32,
    /// Its stands now and at the start, and its Resolve, morale or the like.
    pub stands: u8,
    pub start: u8,
    pub quality: i16,
    /// The fields and marks that house rules have given it.
    pub fields: FieldValues,
    pub marks: Marks,
}

impl Facts {
    /// Of no unit in particular.
    pub fn of_tags(tags: u32) -> Self {
        Self { tags, ..Self::default() }
    }
}

/// All that a modifier can ask.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    /// The facts, then the tags.
    pub(crate) bits: [u64; 2],
    /// In hundredths. The first is always one, for the modifiers that have no `per`.
    pub(crate) counts: [i32; 5],
    pub(crate) units: [Facts; 2],
}

impl Situation {
    #[inline(always)]
    pub fn new<const N: usize>(own: Facts, enemy: Facts, scene: u32, given: [i32; N]) -> Self {
        let mut counts = [100; 5];
        counts[1..=N].copy_from_slice(&given);
        let state = u64::from(own.state)
            | u64::from(enemy.state) << UNIT_BITS
            | u64::from(scene) << (2 * UNIT_BITS);
        let bits = [state, u64::from(own.tags) | u64::from(enemy.tags) << TAG_BITS];
        Self { bits, counts, units: [own, enemy] }
    }

    /// With nothing to know but these two.
    #[inline(always)]
    pub fn between(own: Facts, enemy: Facts) -> Self {
        Self::new(own, enemy, 0, [])
    }

    /// With no unit in it.
    #[inline(always)]
    pub fn empty() -> Self {
        Self::between(Facts::default(), Facts::default())
    }
}

/// What a unit `is`. Only tags that some condition asks about are given a bit.
#[derive(Clone, Debug, Default)]
pub struct Tags {
    known: Vec<String>,
    asked: Vec<String>,
    /// Each formation that house rules add, and the rule set's own that it is like.
    pub(crate) formations: Vec<(String, usize)>,
}

impl Tags {
    pub fn new(known: impl IntoIterator<Item = String>) -> Self {
        let mut known: Vec<String> = known.into_iter().collect();
        known.sort();
        known.dedup();
        Self { known, ..Self::default() }
    }

    /// The tag's bit in a [`Situation`].
    pub(crate) fn ask(&mut self, tag: &str, of_enemy: bool) -> Parsed<u64> {
        if !self.known.iter().any(|known| known == tag) {
            let fault = unknown("tag", tag, &self.known);
            return Err(fault.also(format!("the tags are: {}", self.known.join(", "))));
        }
        self.bit(tag, of_enemy)
    }

    /// No tag of a user's has a space in it.
    pub(crate) fn of_formation(name: &str) -> String {
        format!("formation {name}")
    }

    /// If `word` is a new formation: the bits of the one that it is like, and of its tag.
    pub(crate) fn ask_formation(
        &mut self,
        words: &Vocabulary,
        phrase: &str,
        word: &str,
    ) -> Option<[u64; 2]> {
        let base = self.formations.iter().find(|own| own.0 == word)?.1;
        let phrases = words.phrases();
        let first = phrases.iter().find(|own| own.0 == phrase && own.1.name == "formation")?.2;
        Some([
            first << base,
            self.bit(&Self::of_formation(word), phrase.starts_with("enemy")).ok()?,
        ])
    }

    fn bit(&mut self, tag: &str, of_enemy: bool) -> Parsed<u64> {
        let index = self.asked.iter().position(|asked| asked == tag).unwrap_or_else(|| {
            self.asked.push(tag.to_owned());
            self.asked.len() - 1
        });
        if index >= TAG_BITS {
            return Err(Fault::new(format!("conditions ask about more than {TAG_BITS} tags"))
                .help("give troop types that share a modifier one tag in common"));
        }
        Ok(1 << (index + if of_enemy { TAG_BITS } else { 0 }))
    }

    pub fn bits<'a>(&self, tags: impl IntoIterator<Item = &'a String>) -> u32 {
        let places = tags.into_iter().filter_map(|tag| self.asked.iter().position(|a| a == tag));
        places.fold(0, |bits, place| bits | 1 << place)
    }

    pub fn known(&self) -> &[String] {
        &self.known
    }
}
