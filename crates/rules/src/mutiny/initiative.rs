//! Who acts first.

use engine::dice::Dice;
use engine::input::Parsed;
use wargame::army::Side;
use wargame::field::Length;
use wargame::rulebook::{Facts, Rulebook, Situation, Vocabulary, facts, when};
use wargame::script::{Call, Limit, Script, Scripts, Signature};

use super::troop::centimetres;
use super::words::INITIATIVE;

facts! { SCENE { COMMANDER_NEAR = "commander-near" } }

/// `own` is a side's leading troop type. `commander` is its C-in-C's value, from -1 to 1.
pub(super) const THROW: Signature = Signature {
    name: "initiative",
    about: "whether red, which is `own`, acts first",
    words: &Vocabulary { section: "initiative", unit: &[], scene: SCENE, counts: &["commander"] },
    sides: 2,
    limits: &[Limit::Dice("initiative.dice", -100, 100)],
    ..Signature::PLAIN
};

/// What one side brings to the throw.
#[derive(Clone, Copy, Default)]
pub(super) struct Bid<'a> {
    pub name: &'a str,
    pub tags: u32,
    pub commander: i32,
    pub commander_near: bool,
}

/// The rulebook's numbers for the throw to act first.
pub(super) struct Initiative {
    pub throw: Script,
    pub commander_within: Length,
}

impl Initiative {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let commander_within = centimetres(&rulebook.section("initiative"), "commander-within")?;
        Ok(Self { throw: scripts.read(&THROW)?, commander_within })
    }

    pub fn winner(&self, [red, blue]: [Bid; 2], dice: &mut impl Dice) -> Side {
        let situation = |own: Bid, enemy: Bid| {
            let scene = when(own.commander_near, COMMANDER_NEAR);
            Situation::new(
                Facts::of_tags(own.tags),
                Facts::of_tags(enemy.tags),
                scene,
                [100 * own.commander],
            )
        };
        let situations = [situation(red, blue), situation(blue, red)];
        let call = Call { why: INITIATIVE, names: [red.name, blue.name], situations, givens: [] };
        if self.throw.test(call, dice).0 { Side::Red } else { Side::Blue }
    }
}
