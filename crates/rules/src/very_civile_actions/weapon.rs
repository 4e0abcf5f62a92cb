//! A weapon, as the rulebook has it.

use engine::input::Parsed;
use wargame::field::Length;
use wargame::rulebook::Rulebook;

/// A weapon's ranges, and its effect at each.
#[derive(Clone, Debug)]
pub(super) struct Weapon {
    pub id: String,
    pub tags: Vec<String>,
    pub short_range: Length,
    pub reach: Length,
    /// For each band.
    pub scores: [i32; 2],
}

impl Weapon {
    pub fn read(rulebook: &Rulebook, id: &str) -> Parsed<Self> {
        let section = rulebook.section("weapons").section(id);
        let reach = section.hundredths("reach", 0.1..=300.0)?;
        Ok(Self {
            id: id.into(),
            tags: section.tags()?,
            short_range: reach * rulebook.section("fire").hundredths("short-range", 0.0..=1.0)?
                / 100,
            reach,
            scores: [section.whole("short", -20..=20)?, section.whole("long", -20..=20)?],
        })
    }
}
