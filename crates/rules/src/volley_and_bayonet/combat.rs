//! Throwing for hits, against the card of the order in force.

use engine::dice::Dice;
use engine::input::{Parsed, Word};
use wargame::army::Arm;
use wargame::field::Length;
use wargame::rulebook::{Rulebook, Situation, Vocabulary, facts};
use wargame::script::{Call, Is, Limit, Marked, Script, Scripts, Signature};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::{Column, HITS, Order};

facts! { SCENE { COLUMN = "column": Column } }

pub(super) const THROW: Signature = Signature {
    name: "combat",
    about: "the hits that `own` scores on `enemy`, by fire or in melee",
    words: &Vocabulary { section: "combat", unit: UNIT_FACTS, scene: SCENE, counts: &[] },
    givens: &[("firing", Is::COUNT, "its dice"), ("number", Is::COUNT, "from its order's card")],
    result: Is::COUNT,
    limits: &[Limit::Whole("combat.saves", 0, 6)],
    ..Signature::PLAIN
};

/// The faces of a D10 that hit, in each column.
type Card = [i32; Column::ALL.len()];

/// The rulebook's numbers for fire and melee.
pub(super) struct Combat {
    pub throw: Script,
    pub fall_back: Length,
    /// For each order.
    cards: Vec<Card>,
    stationary: Card,
    gun_dice: i32,
}

impl Combat {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let (section, cards) = (rulebook.section("combat"), rulebook.section("cards"));
        let card = |name: &str| {
            let mut card = Card::default();
            for &column in Column::ALL {
                // Horse is never Stationary.
                if (name, column) != ("stationary", Column::Pursuit) {
                    card[column as usize] = cards.section(name).whole(column.word(), 0..=10)?;
                }
            }
            Parsed::Ok(card)
        };
        Ok(Self {
            throw: scripts.read(&THROW)?,
            fall_back: section.length("fall-back")?,
            cards: cards.each::<Order, _>(|_, name| card(name))?,
            stationary: card("stationary")?,
            gun_dice: section.whole("gun-dice", 1..=4)?,
        })
    }

    /// The column that a unit fights with in contact. Guns fire canister.
    #[inline(always)]
    pub fn in_melee(own: &Fighter, enemy: &Fighter) -> Column {
        match own.troop.arm {
            Arm::Artillery => Column::Canister,
            Arm::Cavalry if enemy.unit.is_disordered() => Column::Pursuit,
            _ => Column::Melee,
        }
    }

    #[inline(always)]
    fn dice(&self, own: &Fighter, column: Column) -> i32 {
        match column {
            Column::Fire => own.troop.fire,
            Column::Melee | Column::Pursuit => own.troop.melee,
            _ => own.troop.fire * self.gun_dice * i32::from(own.unit.stands),
        }
    }

    #[inline(always)]
    fn number(&self, own: &Fighter, column: Column) -> i32 {
        let card = if own.unit.stationary {
            &self.stationary
        } else {
            &self.cards[own.unit.order as usize]
        };
        card[column as usize]
    }

    /// Returns the hits that stand after saves, up to the `most` that can matter.
    #[inline]
    pub fn throw(
        &self,
        own: &Fighter,
        target: &Fighter,
        column: Column,
        most: u8,
        dice: &mut impl Dice,
    ) -> Marked<u8> {
        let call = Call::new(
            HITS.of(own.number),
            [&own.troop.name, &target.troop.name],
            Situation::new(own.facts(), target.facts(), COLUMN << column as u32, []),
            [self.dice(own, column), self.number(own, column)],
        );
        self.throw.throw(call, dice, |values| (values[0] as u8).min(most))
    }
}
