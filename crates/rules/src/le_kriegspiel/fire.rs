//! Fire by bases, and the officer whose fall halts an attack.

use engine::dice::{Dice, Dist};
use engine::input::{Parsed, plural};
use wargame::army::MOST_STANDS;
use wargame::mechanics::{FormationShape, Pools};
use wargame::rulebook::{Modifiers, Rulebook, Situation, Tags, Vocabulary, facts};

use super::troop::MOST_DICE_A_BASE;
use super::unit::{Fighter, UNIT_FACTS};
use super::words::{ANSWER, Band, Formation, VOLLEY};

facts! { SCENE { RANGE = "range": Band } }

pub(super) const WORDS: Vocabulary =
    Vocabulary { section: "fire", unit: UNIT_FACTS, scene: SCENE, counts: &[] };

/// Why a unit fires.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    OwnTurn,
    InSupport,
    Attacked,
}

/// The rulebook's numbers for fire.
pub(super) struct Fire {
    pub modifiers: Modifiers,
    pub shapes: Vec<FormationShape>,
    /// For each band.
    scores: Vec<i32>,
    /// How many faces of a die fell an officer.
    officer_faces: i32,
    spreads_losses: bool,
    /// By the faces that hit and the dice thrown.
    pools: Pools,
}

impl Fire {
    pub fn read(rulebook: &Rulebook, tags: &mut Tags) -> Parsed<Self> {
        let section = rulebook.section("fire");
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, true, tags)?,
            shapes: rulebook
                .section("formations")
                .each::<Formation, _>(|all, name| FormationShape::read(&all.section(name)))?,
            scores: section.each::<Band, _>(|section, band| section.whole(band, 1..=7))?,
            officer_faces: 7 - section.whole("officer", 1..=7)?,
            spreads_losses: rulebook.section("switches").flag("losses-spread")?,
            pools: Pools::new(7, usize::from(MOST_STANDS) * usize::from(MOST_DICE_A_BASE) + 1),
        })
    }

    /// The bases in front that have at least half their figures. The fittest are put in front.
    #[inline(always)]
    pub fn bases(&self, Fighter { troop, unit, .. }: &Fighter) -> u8 {
        if troop.weapon.is_none() {
            return 0;
        }
        let least = troop.figures.div_ceil(2);
        let fit = if self.spreads_losses {
            unit.figures.saturating_sub((least - 1) * unit.bases)
        } else {
            unit.figures / troop.figures + u8::from(unit.figures % troop.figures >= least)
        };
        fit.min(self.shapes[unit.formation as usize].front_rank(unit.bases))
    }

    /// The situation, the dice thrown, and how many faces of each hit.
    #[inline(always)]
    fn prepare(
        &self,
        (own, bases): (&Fighter, u8),
        target: &Fighter,
        band: Band,
    ) -> (Situation, u32, i32) {
        let situation = Situation::new(own.facts(), target.facts(), RANGE << band as u32, []);
        let needs = self.scores[band as usize] - self.modifiers.total(&situation).sum / 100;
        let each = own.troop.weapon.as_ref().map_or(0, |weapon| weapon.dice);
        (situation, u32::from(bases) * u32::from(each), (7 - needs).clamp(0, 6))
    }

    /// Twice the hits, plus one if any of them is an officer.
    fn pool(&self, dice: u32, faces: i32) -> Dist {
        let ranker = f64::from((faces - self.officer_faces).max(0)) / f64::from(faces.max(1));
        let hits = Dist::successes(dice, f64::from(faces) / 6.0);
        Dist::weighted(hits.chances().flat_map(|(hits, chance)| {
            let all_rankers = (0..hits).fold(1.0, |all, _| all * ranker);
            [(2 * hits, chance * all_rankers), (2 * hits + 1, chance * (1.0 - all_rankers))]
        }))
    }

    /// So many bases fire. Returns the figures that the target loses, and whether it is halted.
    #[inline]
    pub fn volley(
        &self,
        (own, bases): (&Fighter, u8),
        target: &Fighter,
        (band, occasion): (Band, Occasion),
        dice: &mut impl Dice,
    ) -> (u8, bool) {
        let (situation, count, faces) = self.prepare((own, bases), target, band);
        let pool = self.pools.get(faces as usize, count as usize, || self.pool(count, faces));
        let may_halt = occasion == Occasion::Attacked && band == Band::Close;
        let key = if occasion == Occasion::OwnTurn { VOLLEY } else { ANSWER };
        let (throw, effect) = dice.look_up(key.of(own.number), pool, |throw| {
            ((throw / 2).min(i32::from(target.unit.figures)) as u8, may_halt && throw % 2 == 1)
        });
        let modifiers = self.modifiers.explain(&own.troop.name, &situation, dice);
        dice.narrate(|| {
            format!(
                "{} fires {}at {} at {band} range: {count} D6{modifiers}, needing {}; {}{}.",
                own.troop.name,
                if occasion == Occasion::InSupport { "in support " } else { "" },
                target.troop.name,
                7 - faces,
                plural(throw as u32 / 2, "hit"),
                if effect.1 { ", and an officer falls" } else { "" },
            )
        });
        effect
    }
}
