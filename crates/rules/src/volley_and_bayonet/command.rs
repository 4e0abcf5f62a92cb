//! Getting an order adopted.

use std::ops::RangeInclusive;

use engine::dice::{Dice, Dist};
use engine::input::{Item, Parsed, Word};
use wargame::field::Length;
use wargame::rulebook::{Facts, Modifiers, Rulebook, Situation, Tags, Vocabulary, facts};

use super::words::{ADOPT, CorpsOrder, Order};

facts! { SCENE { ORDER = "order": Order, CORPS_ORDER = "corps-order": CorpsOrder } }

/// The order is the one that the receiver is under.
pub(super) const WORDS: Vocabulary =
    Vocabulary { section: "command", unit: &[], scene: SCENE, counts: &["steps"] };

pub(super) const RATINGS: RangeInclusive<i32> = 1..=4;

/// An order of either level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AnyOrder {
    Corps(CorpsOrder),
    Division(Order),
}

impl AnyOrder {
    pub fn read(item: &Item) -> Parsed<Self> {
        let index = item.one_of("order", &[Order::WORDS, CorpsOrder::WORDS].concat())?;
        Ok(match Order::ALL.get(index) {
            Some(&order) => Self::Division(order),
            None => Self::Corps(CorpsOrder::ALL[index - Order::ALL.len()]),
        })
    }

    pub fn of_corps(self) -> CorpsOrder {
        match self {
            Self::Corps(order) => order,
            Self::Division(order) => order.under(),
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Corps(order) => order.word(),
            Self::Division(order) => order.word(),
        }
    }
}

/// An order as it is sent.
pub(super) struct Message<'a> {
    pub receiver: &'a str,
    /// The sender's and the receiver's.
    pub ratings: [i32; 2],
    pub distance: Length,
    pub in_force: AnyOrder,
}

/// The rulebook's numbers for getting an order adopted.
pub(super) struct Command {
    pub usual_rating: i32,
    pub range: f32,
    modifiers: Modifiers,
    rise: i32,
    step: Length,
    d10: Dist,
}

impl Command {
    pub fn read(rulebook: &Rulebook, tags: &mut Tags) -> Parsed<Self> {
        let section = rulebook.section("command");
        Ok(Self {
            usual_rating: section.whole("rating", RATINGS)?,
            range: section.hundredths("radius", 1.0..=300.0)? as f32,
            modifiers: Modifiers::read(rulebook, &WORDS, true, tags)?,
            // With no rise, an order might never be adopted.
            rise: section.whole("rise", 1..=10)?,
            step: section.hundredths("step", 1.0..=300.0)?,
            d10: Dist::die(10),
        })
    }

    /// The change-of-order number in the turn that the order is sent.
    pub fn number(&self, message: &Message, dice: &mut impl Dice) -> i32 {
        let Message { receiver, ratings: [sender, own], distance, in_force } = *message;
        let scene = match in_force {
            AnyOrder::Corps(order) => CORPS_ORDER << order as u32,
            AnyOrder::Division(order) => ORDER << order as u32,
        };
        let nobody = Facts::default();
        let situation = Situation::new(nobody, nobody, scene, [distance / self.step * 100]);
        let number = sender + own + self.modifiers.total(&situation).sum / 100;
        let modifiers = self.modifiers.explain(receiver, &situation, dice);
        dice.narrate(|| format!("The ratings are {sender} and {own}{modifiers}: {number}."));
        number
    }

    /// One turn's throw. If it fails, the number rises for the next.
    pub fn adopts(
        &self,
        (receiver, key): (&str, usize),
        order: &str,
        number: &mut i32,
        dice: &mut impl Dice,
    ) -> bool {
        let needs = *number;
        let (throw, adopts) = dice.look_up(ADOPT.of(key as u16), &self.d10, |throw| throw <= needs);
        dice.narrate(|| {
            let result = if adopts { "adopts" } else { "has yet to adopt" };
            format!("{receiver} needs {needs} or less, throws {throw}, and {result} {order}.")
        });
        *number += self.rise;
        adopts
    }
}
