//! Getting an order adopted.

use std::ops::RangeInclusive;

use engine::dice::Dice;
use engine::input::{Item, Parsed, Word};
use wargame::field::Length;
use wargame::rulebook::{Facts, Rulebook, Situation, Vocabulary, facts};
use wargame::script::{Call, Is, Script, Scripts, Signature};

use super::words::{ADOPT, CorpsOrder, Order};

facts! { SCENE { ORDER = "order": Order, CORPS_ORDER = "corps-order": CorpsOrder } }

/// The order is the one that the receiver is under.
pub(super) const NUMBER: Signature = Signature {
    name: "order-number",
    about: "the change-of-order number, in the turn that an order is sent to `own`",
    words: &Vocabulary { section: "command", unit: &[], scene: SCENE, counts: &["steps"] },
    givens: &[("sender", Is::COUNT, "his rating"), ("receiver", Is::COUNT, "his rating")],
    result: Is::NUMBER,
    ..Signature::PLAIN
};

pub(super) const ADOPTION: Signature = Signature {
    name: "adopt-order",
    about: "whether `own` adopts his new order this turn",
    givens: &[("number", Is::NUMBER, "the change-of-order number, as it has risen")],
    ..Signature::PLAIN
};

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
    number: Script,
    rise: i32,
    step: Length,
    adoption: Script,
}

impl Command {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let section = rulebook.section("command");
        Ok(Self {
            usual_rating: section.whole("rating", RATINGS)?,
            range: section.hundredths("radius", 1.0..=300.0)? as f32,
            number: scripts.read(&NUMBER)?,
            // With no rise, an order might never be adopted.
            rise: section.whole("rise", 1..=10)?,
            step: section.hundredths("step", 1.0..=300.0)?,
            adoption: scripts.read(&ADOPTION)?,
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
        let call = Call::new(ADOPT, [receiver, "the enemy"], situation, [sender, own]);
        self.number.throw(call, dice, |values| values[0]).0
    }

    /// One turn's throw. If it fails, the number rises for the next.
    pub fn adopts(
        &self,
        (receiver, key): (&str, usize),
        order: &str,
        number: &mut i32,
        dice: &mut impl Dice,
    ) -> bool {
        let call = Call::without_units(ADOPT.of(key as u16), receiver, [*number]);
        let adopts = self.adoption.test(call, dice).0;
        let result = if adopts { "adopts" } else { "has yet to adopt" };
        dice.narrate(|| format!("{receiver} {result} {order}."));
        *number += self.rise;
        adopts
    }
}
