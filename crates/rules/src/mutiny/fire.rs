//! A volley.

use engine::dice::{Dice, Dist};
use engine::input::{Parsed, plural};
use wargame::army::MOST_STANDS;
use wargame::mechanics::Pools;
use wargame::rulebook::{Modifiers, Rulebook, Situation, Tags, Vocabulary, facts, when};

use super::troop::MOST_DICE_A_STAND;
use super::unit::{Fighter, UNIT_FACTS};
use super::words::{Band, VOLLEY};

facts! { SCENE { RANGE = "range": Band, EXTRA_DIE = "regulars-extra-die" } }

pub(super) const WORDS: Vocabulary =
    Vocabulary { section: "fire", unit: UNIT_FACTS, scene: SCENE, counts: &[] };

/// No face of the chance die is further than this from zero.
pub(super) const CHANCE_LIMIT: i32 = 10;
/// A volley's throw is its hits times this, plus the chance die.
const PER_HIT: i32 = 32;

/// The rulebook's numbers for fire.
pub(super) struct Fire {
    pub modifiers: Modifiers,
    chance: Dist,
    /// For each band.
    scores: [i32; 2],
    hits_per_stand: i32,
    extra_die: bool,
    carries_hits: bool,
    /// By the face needed and the dice thrown.
    pools: Pools,
}

/// What a volley comes to before any die is thrown.
struct Volley {
    situation: Situation,
    dice: i32,
    /// The least face that hits, before the chance die.
    needs: i32,
}

impl Fire {
    pub fn read(rulebook: &Rulebook, chance: &Dist, tags: &mut Tags) -> Parsed<Self> {
        let (section, switches) = (rulebook.section("fire"), rulebook.section("switches"));
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, true, tags)?,
            chance: chance.clone(),
            scores: [section.whole("effective", -20..=20)?, section.whole("long", -20..=20)?],
            hits_per_stand: section.whole("hits-per-stand", 1..=100)?,
            extra_die: switches.flag("regulars-extra-die")?,
            carries_hits: switches.flag("odd-hits-carried")?,
            pools: Pools::new(
                8 + 2 * CHANCE_LIMIT as usize,
                usize::from(MOST_STANDS) * MOST_DICE_A_STAND as usize + 2,
            ),
        })
    }

    #[inline(always)]
    fn prepare(&self, own: &Fighter, stands: u8, target: &Fighter, band: Band) -> Volley {
        let situation = Situation::new(
            own.facts(),
            target.facts(),
            RANGE << band as u32 | when(self.extra_die, EXTRA_DIE),
            [],
        );
        Volley {
            dice: i32::from(stands) * own.troop.dice[usize::from(own.is_led())]
                + i32::from(self.extra_die && own.is_regular()),
            needs: self.scores[band as usize] - self.modifiers.total(&situation).sum / 100,
            situation,
        }
    }

    /// The chance die and the hits as one throw, in the order of the hits.
    fn pool(&self, dice: i32, needs: i32) -> Dist {
        Dist::weighted(self.chance.chances().flat_map(|(chance, share)| {
            let hits =
                Dist::successes(dice as u32, f64::from((7 - needs + chance).clamp(0, 6)) / 6.0);
            hits.chances()
                .map(|(hits, own)| (hits * PER_HIT + chance + CHANCE_LIMIT, own * share))
                .collect::<Vec<_>>()
        }))
    }

    /// `stands` fire. Returns the stands that the target loses, and the hits left over.
    #[inline]
    pub fn volley(
        &self,
        own: &Fighter,
        stands: u8,
        target: &Fighter,
        band: Band,
        dice: &mut impl Dice,
    ) -> (u8, u8) {
        let Volley { situation, dice: count, needs } = self.prepare(own, stands, target, band);
        // Beyond these, every die hits or none does, whatever the chance die.
        let row = needs.clamp(1 - CHANCE_LIMIT, 7 + CHANCE_LIMIT);
        let pool =
            self.pools.get((row + CHANCE_LIMIT) as usize, count as usize, || self.pool(count, row));
        let (throw, effect) = dice.look_up(VOLLEY.of(own.number), pool, |throw| {
            let hits = throw / PER_HIT + i32::from(target.unit.hits);
            match hits / self.hits_per_stand {
                lost if lost >= i32::from(target.unit.stands) => (target.unit.stands, 0),
                lost => (
                    lost as u8,
                    if self.carries_hits { (hits % self.hits_per_stand) as u8 } else { 0 },
                ),
            }
        });
        let modifiers = self.modifiers.explain(&own.troop.name, &situation, dice);
        dice.narrate(|| {
            let (hits, chance) = (throw / PER_HIT, throw % PER_HIT - CHANCE_LIMIT);
            let (score, carried) = (
                self.scores[band as usize],
                if target.unit.hits > 0 {
                    format!(" and {} carried", target.unit.hits)
                } else {
                    String::new()
                },
            );
            format!(
                "{} fires at {} for the {band}-range score of {score}: {count} D6{modifiers}, \
                 chance die {chance:+}, so each needs {}; {}{carried}: {} lost.",
                own.troop.name,
                target.troop.name,
                needs - chance,
                plural(hits as u32, "hit"),
                plural(effect.0, "stand"),
            )
        });
        effect
    }
}
