//! Throwing for hits, against the card of the order in force.

use engine::dice::{Dice, Dist};
use engine::input::{Parsed, Word, plural};
use wargame::army::Arm;
use wargame::field::{Cover, Length};
use wargame::mechanics::Pools;
use wargame::rulebook::{Modifiers, Rulebook, Situation, Tags, Vocabulary, facts};

use super::troop::{MOST_GUN_STANDS, TroopType};
use super::unit::{Fighter, UNIT_FACTS};
use super::words::{Column, HITS, Order};

facts! { SCENE { COLUMN = "column": Column } }

pub(super) const WORDS: Vocabulary =
    Vocabulary { section: "combat", unit: UNIT_FACTS, scene: SCENE, counts: &[] };

/// The faces of a D10 that hit, in each column.
type Card = [i32; Column::ALL.len()];

/// The rulebook's numbers for fire and melee.
pub(super) struct Combat {
    pub modifiers: Modifiers,
    pub fall_back: Length,
    /// For each order.
    cards: Vec<Card>,
    stationary: Card,
    gun_dice: i32,
    saves: i32,
    /// By the faces that hit and whether hits are saved, and by the dice thrown.
    pools: Pools,
}

impl Combat {
    pub fn read(rulebook: &Rulebook, types: &[TroopType], tags: &mut Tags) -> Parsed<Self> {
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
        let gun_dice = section.whole("gun-dice", 1..=4)?;
        let most = |TroopType { usual, .. }: &TroopType| match usual.arm {
            Arm::Artillery => usual.fire * gun_dice * MOST_GUN_STANDS,
            _ => usual.fire.max(usual.melee),
        };
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, true, tags)?,
            fall_back: section.length("fall-back")?,
            cards: cards.each::<Order, _>(|_, name| card(name))?,
            stationary: card("stationary")?,
            saves: section.whole("saves", 0..=6)?,
            pools: Pools::new(22, types.iter().map(most).max().unwrap_or(0) as usize + 1),
            gun_dice,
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

    /// The share of hits that are not saved.
    #[inline(always)]
    fn unsaved(&self, target: &Fighter) -> f64 {
        if target.cover == Cover::Hard { f64::from(6 - self.saves) / 6.0 } else { 1.0 }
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
    ) -> u8 {
        let situation = Situation::new(own.facts(), target.facts(), COLUMN << column as u32, []);
        let (number, count) = (self.number(own, column), self.dice(own, column));
        let faces = (number + self.modifiers.total(&situation).sum / 100).clamp(0, 10);
        let is_covered = target.cover == Cover::Hard;
        let pool =
            self.pools.get(2 * faces as usize + usize::from(is_covered), count as usize, || {
                Dist::successes(count as u32, f64::from(faces) / 10.0 * self.unsaved(target))
            });
        let (throw, hits) =
            dice.look_up(HITS.of(own.number), pool, |hits| hits.min(i32::from(most)) as u8);
        let modifiers = self.modifiers.explain(&own.troop.name, &situation, dice);
        dice.narrate(|| {
            format!(
                "{} {} {}: {count} D10, {column} {number} on its {} card{modifiers}: {}{}.",
                own.troop.name,
                if own.unit.foe.is_some() { "fights" } else { "fires at" },
                target.troop.name,
                if own.unit.stationary { "stationary" } else { own.unit.order.word() },
                plural(throw as u32, "hit"),
                if is_covered { " after saves" } else { "" },
            )
        });
        hits
    }
}
