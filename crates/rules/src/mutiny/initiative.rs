//! Who acts first.

use engine::dice::{Dice, Dist, Expression};
use engine::input::Parsed;
use wargame::army::Side;
use wargame::field::Length;
use wargame::mechanics::Pools;
use wargame::rulebook::{Facts, Modifiers, Rulebook, Situation, Tags, Vocabulary, facts, when};

use super::troop::centimetres;
use super::words::INITIATIVE;

facts! { SCENE { COMMANDER_NEAR = "commander-near" } }

/// `own` is a side's leading troop type. `commander` is its C-in-C's value, from -1 to 1.
pub(super) const WORDS: Vocabulary =
    Vocabulary { section: "initiative", unit: &[], scene: SCENE, counts: &["commander"] };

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
    pub modifiers: Modifiers,
    pub commander_within: Length,
    die: Expression,
    /// Red's throw less blue's.
    difference: Dist,
    /// The same with the ties left out, for each lead.
    untied: Pools,
}

impl Initiative {
    pub fn read(rulebook: &Rulebook, tags: &mut Tags) -> Parsed<Self> {
        let section = rulebook.section("initiative");
        let die = section.dice("dice", -100..=100)?;
        let difference = die.dist.with(&die.dist, |red, blue| red - blue);
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, true, tags)?,
            commander_within: centimetres(&section, "commander-within")?,
            untied: Pools::new(1, 2 * difference.most() as usize + 3),
            die,
            difference,
        })
    }

    /// Ties are thrown again, so only the throw that settles it is made.
    pub fn winner(&self, bids: [Bid; 2], dice: &mut impl Dice) -> Side {
        let situation = |side: Side| {
            let (own, facts) = (bids[side], |bid: Bid| Facts { state: 0, tags: bid.tags });
            Situation::new(
                facts(own),
                facts(bids[side.other()]),
                when(own.commander_near, COMMANDER_NEAR),
                [100 * own.commander],
            )
        };
        let (red, blue) = (situation(Side::Red), situation(Side::Blue));
        let beyond = self.difference.most() + 1;
        let lead = ((self.modifiers.total(&red).sum - self.modifiers.total(&blue).sum) / 100)
            .clamp(-beyond, beyond);
        let throws = self.untied.get(0, (lead + beyond) as usize, || {
            let untied: Vec<_> =
                self.difference.chances().filter(|(throw, _)| throw + lead != 0).collect();
            // Dice that can only tie give way to a coin.
            Dist::weighted(if untied.is_empty() { vec![(-1, 1.0), (1, 1.0)] } else { untied })
        });
        let (throw, winner) =
            dice.look_up(
                INITIATIVE,
                throws,
                |throw| if throw + lead > 0 { Side::Red } else { Side::Blue },
            );
        let (own, theirs) = (
            self.modifiers.explain(bids[0].name, &red, dice),
            self.modifiers.explain(bids[1].name, &blue, dice),
        );
        dice.narrate(|| {
            let (die, first) = (&self.die, bids[winner].name);
            format!(
                "Initiative: {} throws {die}{own}; {} throws {die}{theirs}. The first die less \
                 the second is {throw:+}: {first} goes first.",
                bids[0].name, bids[1].name
            )
        });
        winner
    }
}
