//! The odds columns, and the throw on them.

use engine::dice::Dice;
use engine::input::{Parsed, Word};
use wargame::field::{Aspect, Length};
use wargame::rulebook::{Rulebook, Situation, Vocabulary, facts, when};
use wargame::script::{Call, Is, Marked, Script, Scripts, Signature};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::{Column, Fate, MELEE};

facts! { SCENE { ASPECT = "aspect": Aspect, CHARGING = "charging" } }

/// `aspect` is the side on which the target was struck; `charging` is whether `own` is the charger.
pub(super) const FIGHT: Signature = Signature {
    name: "melee",
    about: "whether `own`, which has charged, beats `enemy`",
    words: &Vocabulary { section: "melee", unit: UNIT_FACTS, scene: SCENE, counts: &[] },
    sides: 2,
    givens: &[
        ("own-strength", Is::NUMBER, "with all who have joined it"),
        ("enemy-strength", Is::NUMBER, "the same"),
        ("odds", Is::Words(&COLUMNS), "of the stronger to the weaker, rounded down"),
        ("own-is-weaker", Is::Truth, "at even odds it is not"),
    ],
    sets: &[("fate", Is::of::<Fate>(), "what befalls the loser")],
    ..Signature::PLAIN
};

/// The chart's keys, from even odds up.
const COLUMNS: [&str; 6] =
    ["even", "advantage", "three-to-two", "two-to-one", "three-to-one", "four-to-one"];

impl Column {
    /// Odds are rounded down, against the stronger side.
    #[inline]
    pub fn of([charger, target]: [i32; 2]) -> Self {
        let (more, less) = (charger.max(target), charger.min(target));
        let reached =
            [true, 2 * more >= 3 * less, more >= 2 * less, more >= 3 * less, more >= 4 * less];
        let steps = reached.into_iter().map(i32::from).sum::<i32>() * (charger - target).signum();
        Self::ALL[(Self::Even as i32 + steps) as usize]
    }
}

/// How a melee ends: from 0, the charger's rout, to 7, the target's.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Verdict(pub u8);

impl Verdict {
    #[inline(always)]
    pub fn charger_wins(self) -> bool {
        self.0 >= 4
    }

    #[inline(always)]
    pub fn fate(self) -> Fate {
        Fate::ALL[usize::from(if self.charger_wins() { self.0 - 4 } else { 3 - self.0 })]
    }
}

/// The rulebook's numbers for melee.
pub(super) struct Melee {
    pub fight: Script,
    pub retire: Length,
}

impl Melee {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let (section, fight) = (rulebook.section("melee"), scripts.read(&FIGHT)?);
        for key in COLUMNS.into_iter().filter(|_| fight.is_shipped) {
            let column = section.section("chart").item(key)?;
            if column.list().len() != 6 {
                return Err(column.expected("six results, one for each face of the die"));
            }
        }
        Ok(Self { fight, retire: section.hundredths("retire", 0.5..=100.0)? })
    }

    #[inline]
    pub fn fight(
        &self,
        [charger, target]: [&Fighter; 2],
        aspect: Aspect,
        totals: [i32; 2],
        dice: &mut impl Dice,
    ) -> Marked<Verdict> {
        let scene = |charging| ASPECT << aspect as u32 | when(charging, CHARGING);
        let steps = Column::of(totals) as i32 - Column::Even as i32;
        let call = Call {
            why: MELEE.of(charger.number),
            names: [&charger.troop.name, &target.troop.name],
            situations: [
                Situation::new(charger.facts(), target.facts(), scene(true), []),
                Situation::new(target.facts(), charger.facts(), scene(false), []),
            ],
            givens: [totals[0], totals[1], steps.abs(), (steps < 0).into()],
        };
        self.fight.throw(call, dice, |[wins, fate, ..]| {
            Verdict(if wins == 0 { 3 - fate } else { 4 + fate } as u8)
        })
    }
}
