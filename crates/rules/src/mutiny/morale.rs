//! The morale test, and leaders.

use engine::dice::{Dice, Dist};
use engine::input::{Item, Parsed, Word};
use wargame::field::{Cover, Length};
use wargame::rulebook::{Facts, Modifiers, Rulebook, Situation, Tags, Vocabulary, facts, when};

use super::troop::centimetres;
use super::unit::{Fighter, UNIT_FACTS};
use super::words::{Danger, LEADER, Leader, MORALE, Nerve};

facts! { SCENE { LEADER_FALLEN = "leader-fallen" } }

/// `enemy` is whoever caused the test.
pub(super) const WORDS: Vocabulary = Vocabulary {
    section: "morale",
    unit: UNIT_FACTS,
    scene: SCENE,
    counts: &["stands-lost", "bases-pushed-back", "enemy-bases-pushed-back"],
};

/// The rulebook's numbers for the morale test.
pub(super) struct Morale {
    pub modifiers: Modifiers,
    chance: Dist,
    ok: i32,
    rout: i32,
}

impl Morale {
    pub fn read(rulebook: &Rulebook, chance: &Dist, tags: &mut Tags) -> Parsed<Self> {
        let section = rulebook.section("morale");
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, true, tags)?,
            chance: chance.clone(),
            ok: section.whole("ok", -100..=100)?,
            rout: section.whole("rout", -100..=100)?,
        })
    }

    /// `pushing` is the enemy's bases that it has just pushed back.
    #[inline]
    pub fn test(&self, own: &Fighter, enemy: Facts, pushing: u8, dice: &mut impl Dice) -> Nerve {
        let turn = own.unit.turn;
        let counts =
            [100 * i32::from(turn.lost), 100 * i32::from(turn.pushed), 100 * i32::from(pushing)];
        let situation =
            Situation::new(own.facts(), enemy, when(turn.leader_fell, LEADER_FALLEN), counts);
        let score = own.troop.morale + self.modifiers.total(&situation).sum / 100;
        let (chance, nerve) =
            dice.look_up(MORALE.of(own.number), &self.chance, |chance| match score + chance {
                total if total >= self.ok => Nerve::Ok,
                total if total <= self.rout => Nerve::Rout,
                _ if own.cover == Cover::Open => Nerve::Retreat,
                _ => Nerve::Pinned,
            });
        let modifiers = self.modifiers.explain(&own.troop.name, &situation, dice);
        dice.narrate(|| {
            format!(
                "{} tests: morale {}{modifiers}, chance die {chance:+}: {}, {nerve}.",
                own.troop.name,
                own.troop.morale,
                score + chance
            )
        });
        nerve
    }
}

/// What leaders add, how far it is felt, and when they fall.
pub(super) struct Leaders {
    pub ability: Dist,
    pub felt_within: Length,
    /// For each danger.
    falls_on: [i32; 2],
    d10: Dist,
}

impl Leaders {
    pub fn new(rulebook: &Rulebook) -> Parsed<Self> {
        let section = rulebook.section("leaders");
        Ok(Self {
            ability: section.faces("ability", |face| {
                Ok(1 + face.one_of("ability", &Leader::WORDS[1..])? as i32)
            })?,
            felt_within: centimetres(&section, "felt-within")?,
            falls_on: [
                section.whole("falls-under-fire", 0..=10)?,
                section.whole("falls-in-melee", 0..=10)?,
            ],
            d10: Dist::die(10),
        })
    }

    /// One of `choices`, or `roll`.
    pub fn read(&self, item: &Item, choices: &[Leader]) -> Parsed<Dist> {
        let words: Vec<&str> = choices.iter().map(|leader| leader.word()).chain(["roll"]).collect();
        let chosen = choices.get(item.one_of("leader", &words)?);
        Ok(chosen.map_or_else(|| self.ability.clone(), |&leader| Dist::certain(leader as i32)))
    }

    #[inline]
    pub fn falls(&self, (name, unit): (&str, usize), danger: Danger, dice: &mut impl Dice) -> bool {
        let on = self.falls_on[danger as usize];
        let (throw, falls) = dice.look_up(LEADER.of(unit as u16), &self.d10, |throw| throw <= on);
        dice.narrate(|| {
            format!(
                "The leader of {name} falls on {on} or less of a D10, and throws {throw}: he {}.",
                if falls { "falls" } else { "is safe" }
            )
        });
        falls
    }
}
