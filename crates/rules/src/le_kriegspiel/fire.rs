//! Fire by bases, and the officer whose fall halts an attack.

use engine::dice::Dice;
use engine::input::Parsed;
use wargame::mechanics::{FormationShape, Formations};
use wargame::rulebook::{Rulebook, Situation, Vocabulary, facts};
use wargame::script::{Call, Is, Limit, Marked, Script, Scripts, Signature};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::{ANSWER, Band, VOLLEY};

facts! { SCENE { RANGE = "range": Band } }

pub(super) const FIRE: Signature = Signature {
    name: "volley",
    about: "the figures that `enemy` loses to the fire of `own`",
    words: &Vocabulary { section: "fire", unit: UNIT_FACTS, scene: SCENE, counts: &[] },
    givens: &[("firing", Is::COUNT, "its dice: the bases that fire, times its weapon's for each")],
    result: Is::COUNT,
    sets: &[("officer-falls", Is::Truth, "at close range, this halts an attack on `own`")],
    limits: &[
        Limit::Whole("fire.close", 1, 7),
        Limit::Whole("fire.medium", 1, 7),
        Limit::Whole("fire.long", 1, 7),
        Limit::Whole("fire.officer", 1, 7),
    ],
    ..Signature::PLAIN
};

/// Why a unit fires.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    OwnTurn,
    InSupport,
    Attacked,
}

/// The rulebook's numbers for fire.
pub(super) struct Fire {
    pub volley: Script,
    spreads_losses: bool,
}

impl Fire {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        Ok(Self {
            volley: scripts.read(&FIRE)?,
            spreads_losses: rulebook.section("switches").flag("losses-spread")?,
        })
    }

    /// The bases in front that have at least half their figures. The fittest are put in front.
    #[inline(always)]
    pub fn bases(
        &self,
        formations: &Formations<FormationShape>,
        Fighter { troop, unit, .. }: &Fighter,
    ) -> u8 {
        if troop.weapon.is_none() {
            return 0;
        }
        let least = troop.figures.div_ceil(2);
        let fit = if self.spreads_losses {
            unit.figures.saturating_sub((least - 1) * unit.bases)
        } else {
            unit.figures / troop.figures + u8::from(unit.figures % troop.figures >= least)
        };
        fit.min(formations.get(&troop.drill, unit.formation as usize).front_rank(unit.bases))
    }

    /// So many bases fire. Returns the figures that the target loses, and whether it is halted.
    #[inline]
    pub fn volley(
        &self,
        (own, bases): (&Fighter, u8),
        target: &Fighter,
        (band, occasion): (Band, Occasion),
        dice: &mut impl Dice,
    ) -> Marked<(u8, bool)> {
        let each = own.troop.weapon.as_ref().map_or(0, |weapon| weapon.dice);
        let call = Call::new(
            if occasion == Occasion::OwnTurn { VOLLEY } else { ANSWER }.of(own.number),
            [&own.troop.name, &target.troop.name],
            Situation::new(own.facts(), target.facts(), RANGE << band as u32, []),
            [i32::from(bases) * i32::from(each)],
        );
        if occasion == Occasion::InSupport {
            dice.narrate(|| format!("{} is in support.", own.troop.name));
        }
        let may_halt = occasion == Occasion::Attacked && band == Band::Close;
        let effect = self.volley.throw(call, dice, |[hits, officer, ..]| {
            ((hits as u8).min(target.unit.figures), may_halt && officer != 0)
        });
        if effect.0.1 {
            dice.narrate(|| "An officer falls.".into());
        }
        effect
    }
}
