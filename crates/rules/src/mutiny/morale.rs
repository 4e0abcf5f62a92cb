//! The morale test, and leaders.

use engine::dice::{Dice, Dist};
use engine::input::{Item, Parsed, Word};
use wargame::field::Length;
use wargame::rulebook::{Facts, Rulebook, Situation, Vocabulary, facts, when};
use wargame::script::{Call, Is, Limit, Marked, Script, Scripts, Signature};

use super::troop::centimetres;
use super::unit::{Fighter, UNIT_FACTS};
use super::words::{Danger, LEADER, Leader, MORALE, Nerve};

facts! { SCENE { LEADER_FALLEN = "leader-fallen" } }

pub(super) const TEST: Signature = Signature {
    name: "morale",
    about: "the test of `own`; `enemy` is whoever caused it",
    words: &Vocabulary {
        section: "morale",
        unit: UNIT_FACTS,
        scene: SCENE,
        counts: &["stands-lost", "bases-pushed-back", "enemy-bases-pushed-back"],
    },
    result: Is::of::<Nerve>(),
    limits: &[Limit::Whole("morale.ok", -100, 100), Limit::Whole("morale.rout", -100, 100)],
    ..Signature::PLAIN
};

pub(super) const LEADER_FALLS: Signature = Signature {
    name: "leader-falls",
    about: "whether a leader falls, when his unit has lost stands",
    givens: &[("danger", Is::of::<Danger>(), "how they were lost")],
    limits: &[
        Limit::Whole("leaders.falls-under-fire", 0, 10),
        Limit::Whole("leaders.falls-in-melee", 0, 10),
    ],
    ..Signature::PLAIN
};

/// The rulebook's procedure for the morale test.
pub(super) struct Morale(pub Script);

impl Morale {
    pub fn read(scripts: &mut Scripts) -> Parsed<Self> {
        scripts.read(&TEST).map(Self)
    }

    /// `pushing` is the enemy's bases that it has just pushed back.
    #[inline]
    pub fn test(
        &self,
        own: &Fighter,
        enemy: Facts,
        pushing: u8,
        dice: &mut impl Dice,
    ) -> Marked<Nerve> {
        let turn = own.unit.turn;
        let counts =
            [100 * i32::from(turn.lost), 100 * i32::from(turn.pushed), 100 * i32::from(pushing)];
        let situation =
            Situation::new(own.facts(), enemy, when(turn.leader_fell, LEADER_FALLEN), counts);
        let call = Call::new(MORALE.of(own.number), [&own.troop.name, "the enemy"], situation, []);
        self.0.throw(call, dice, |values| Nerve::ALL[values[0] as usize])
    }
}

/// What leaders add, how far it is felt, and when they fall.
pub(super) struct Leaders {
    pub ability: Dist,
    pub felt_within: Length,
    falls: Script,
}

impl Leaders {
    pub fn new(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let section = rulebook.section("leaders");
        Ok(Self {
            ability: section.faces("ability", |face| {
                Ok(1 + face.one_of("ability", &Leader::WORDS[1..])? as i32)
            })?,
            felt_within: centimetres(&section, "felt-within")?,
            falls: scripts.read(&LEADER_FALLS)?,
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
        self.falls.test(Call::without_units(LEADER.of(unit as u16), name, [danger as i32]), dice).0
    }
}
