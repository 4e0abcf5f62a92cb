//! A weapon, as the rulebook has it.

use engine::input::Parsed;
use wargame::field::Length;
use wargame::rulebook::{Rulebook, when};

use super::test_facts::{UNDER_FIRE, UNDER_GUNS, UNDER_ROCKETS};
use super::words::Band;

const MOST_DICE_A_STAND: f64 = 4.0;

/// A weapon's ranges, and its effect at each.
#[derive(Clone, Debug)]
pub(super) struct Weapon {
    pub id: String,
    pub tags: Vec<String>,
    pub close: Length,
    pub long: Length,
    /// What its target's next test must allow for.
    pub alarm: u32,
    /// In hundredths, for each band.
    pub numbers: [i32; 2],
    pub dice: [i32; 2],
}

impl Weapon {
    pub fn read(rulebook: &Rulebook, id: &str) -> Parsed<Self> {
        let section = rulebook.section("weapons").section(id);
        let tags = section.tags()?;
        let is = |tag: &str| tags.iter().any(|own| own == tag);
        let number = |key| section.hundredths(key, -100.0..=100.0);
        let close = section.length("close")?;
        Ok(Self {
            id: id.to_owned(),
            close,
            long: section.hundredths("long", f64::from(close) / 100.0..=300.0)?,
            alarm: UNDER_FIRE | when(is("gun"), UNDER_GUNS) | when(is("rockets"), UNDER_ROCKETS),
            numbers: [number("close-number")?, number("long-number")?],
            dice: [section.hundredths("close-dice", 0.0..=MOST_DICE_A_STAND)?, 100],
            tags,
        })
    }

    #[inline(always)]
    pub fn band(&self, range: Length) -> Band {
        if range <= self.close && self.close > 0 { Band::Close } else { Band::Long }
    }
}
