//! A round of melee.

use engine::dice::{Dice, Expression};
use engine::input::{Parsed, plural};
use wargame::field::Aspect;
use wargame::rulebook::{Rulebook, Situation, Vocabulary, facts};
use wargame::script::{Call, Is, Limit, Marked, Script, Scripts, Signature};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::{Formation, MELEE, Odds};

facts! { SCENE { ODDS = "odds": Odds, ATTACKED_IN = "attacked-in": Aspect } }

pub(super) const COMBAT: Signature = Signature {
    name: "melee",
    about: "what comes of one pair of bases in a round of melee",
    words: &Vocabulary { section: "melee", unit: UNIT_FACTS, scene: SCENE, counts: &[] },
    sides: 2,
    is_whole: false,
    givens: &[
        ("own-value", Is::Hundredths, "its melee value, as its formation leaves it"),
        ("enemy-value", Is::Hundredths, "the same"),
    ],
    result: Is::Words(&[
        "own-removed",
        "own-pushed-back",
        "held",
        "enemy-pushed-back",
        "enemy-removed",
    ]),
    limits: &[Limit::Whole("melee.pushed-back", 1, 20), Limit::Whole("melee.removed", 1, 20)],
    ..Signature::PLAIN
};

/// One side of a melee.
#[derive(Clone, Copy)]
pub(super) struct Party<'a> {
    pub fighter: Fighter<'a>,
    pub front: u8,
    /// Its own stands that count for the odds, and those of all its side in this fight.
    pub counted: i32,
    pub in_all: i32,
    pub attacked_in: Aspect,
}

/// What a round did to one side's bases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bases {
    pub removed: u8,
    pub pushed: u8,
    /// None of them held, and not all were removed.
    pub give_ground: bool,
}

/// The rulebook's numbers for melee.
pub(super) struct Melee {
    pub combat: Script,
    pub ground_given: Expression,
    half_point: bool,
    single_combat: bool,
}

impl Melee {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let switches = rulebook.section("switches");
        Ok(Self {
            combat: scripts.read(&COMBAT)?,
            ground_given: rulebook.section("melee").dice("give-ground", 1..=100)?,
            half_point: switches.flag("open-order-half-point")?,
            single_combat: switches.flag("single-combat")?,
        })
    }

    /// A party's melee value in hundredths, and its situation.
    #[inline(always)]
    fn value(&self, own: &Party, enemy: &Party) -> (i32, Situation) {
        let value = match (own.fighter.troop.melee, own.fighter.unit.formation) {
            (value, Formation::OpenOrder) if self.half_point => value - 50,
            (value, Formation::OpenOrder) => value / 2,
            (value, _) => value,
        };
        let odds =
            u32::from(own.in_all >= 2 * enemy.in_all) + u32::from(own.in_all >= 3 * enemy.in_all);
        let scene = ODDS << odds | ATTACKED_IN << own.attacked_in as u32;
        (
            if self.single_combat { value * own.counted } else { value },
            Situation::new(own.fighter.facts(), enemy.fighter.facts(), scene, []),
        )
    }

    #[inline]
    pub fn round(&self, [first, second]: &[Party; 2], dice: &mut impl Dice) -> Marked<[Bases; 2]> {
        let (own, enemy) = (self.value(first, second), self.value(second, first));
        let call = Call {
            why: MELEE.of(first.fighter.number),
            names: [&first.fighter.troop.name, &second.fighter.troop.name],
            situations: [own.1, enemy.1],
            givens: [own.0, enemy.0],
        };
        let combats = if self.single_combat { 1 } else { first.front.min(second.front) };
        let bases = self.combat.tally(call, combats, dice).map(|tally| {
            [(tally[0], tally[1]), (tally[4], tally[3])].map(|(removed, pushed)| Bases {
                removed,
                pushed,
                give_ground: pushed > 0 && removed + pushed == combats,
            })
        });
        dice.narrate(|| {
            let [own, enemy] = [0, 1].map(|side| {
                let (name, Bases { removed, pushed, .. }) = (call.names[side], bases.0[side]);
                format!("{name} has {} removed and {pushed} pushed back", plural(removed, "base"))
            });
            format!("In {} {own}; {enemy}.", plural(combats, "combat"))
        });
        bases
    }
}
