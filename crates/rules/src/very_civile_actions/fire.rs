//! Weapons, and a volley.

use engine::dice::{Dice, Dist};
use engine::input::{Parsed, plural};
use wargame::army::MOST_STANDS;
use wargame::field::Length;
use wargame::mechanics::Pools;
use wargame::rulebook::{Modifiers, Rulebook, Situation, Tags, Vocabulary, facts, when};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::{Band, VOLLEY};

facts! { SCENE { RANGE = "range": Band, IN_SUPPORT = "in-support" } }

pub(super) const WORDS: Vocabulary =
    Vocabulary { section: "fire", unit: UNIT_FACTS, scene: SCENE, counts: &[] };

/// What a volley or a melee does to a company.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Harm {
    pub stands: u8,
    pub terror: u8,
}

/// The rulebook's numbers for fire.
pub(super) struct Fire {
    pub modifiers: Modifiers,
    hits_per_stand: i32,
    /// The least score on which a hit counts.
    tells: i32,
    /// By the faces that hit and the dice thrown.
    pools: Pools,
}

impl Fire {
    pub fn read(rulebook: &Rulebook, tags: &mut Tags) -> Parsed<Self> {
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, true, tags)?,
            hits_per_stand: rulebook.section("fire").whole("hits-per-stand", 1..=1000)?,
            tells: rulebook.section("fire").whole("tells", 1..=6)?,
            pools: Pools::new(7, usize::from(MOST_STANDS) + 1),
        })
    }

    /// The band, the situation, and how many faces of a D6 hit.
    #[inline(always)]
    fn aim(&self, own: &Fighter, target: &Fighter, range: Length) -> (Band, Situation, i32) {
        let weapon = own.troop.weapon.as_ref();
        let is_short = weapon.is_some_and(|weapon| range <= weapon.short_range);
        let band = if is_short { Band::Short } else { Band::Long };
        let scene = RANGE << band as u32 | when(own.unit.fired_in_support, IN_SUPPORT);
        let situation = Situation::new(own.facts(), target.facts(), scene, []);
        let bonus = self.modifiers.total(&situation).sum / 100;
        let faces = weapon.map_or(0, |weapon| 7 - weapon.scores[band as usize] + bonus);
        (band, situation, faces.clamp(0, 6))
    }

    /// That one die hits, and the hit tells.
    #[inline(always)]
    fn chance(&self, faces: i32) -> f64 {
        f64::from(faces * (7 - self.tells)) / 36.0
    }

    /// Each steady stand throws a die.
    #[inline]
    pub fn volley(
        &self,
        own: &Fighter,
        target: &Fighter,
        range: Length,
        dice: &mut impl Dice,
    ) -> Harm {
        let ((band, situation, faces), count) = (self.aim(own, target, range), own.unit.steady());
        let pool = self.pools.get(faces as usize, usize::from(count), || {
            Dist::successes(u32::from(count), self.chance(faces))
        });
        let (hits, harm) = dice.look_up(VOLLEY.of(own.number), pool, |hits| {
            let stands = ((hits / self.hits_per_stand) as u8).min(target.unit.stands);
            Harm {
                stands,
                terror: (hits as u8 - stands).min(target.unit.steady().saturating_sub(stands)),
            }
        });
        let modifiers = self.modifiers.explain(&own.troop.name, &situation, dice);
        dice.narrate(|| {
            let (name, at, hits) =
                (&own.troop.name, &target.troop.name, plural(hits as u32, "hit"));
            let how = if own.unit.fired_in_support { " in support" } else { "" };
            format!(
                "{name} fires{how} on {at} at {band} range: {count} D6{modifiers}, each needing \
                 {} and then {}; {hits}.",
                7 - faces,
                self.tells
            )
        });
        harm
    }
}
