//! The Reaction test, and the table that turns its result into a move.

use engine::dice::{Dice, Expression};
use engine::input::{Item, Parsed, Word, slug};
use wargame::field::{Length, Nearness};
use wargame::rulebook::{Facts, Rulebook, Situation, Vocabulary};
use wargame::script::{Call, Is, Limit, Marked, Script, Scripts, Signature};

use super::test_facts::*;
use super::unit::{Fighter, SINCE_LAST_TEST, UNIT_FACTS};
use super::words::{Formation, Setback, Status, Why};

/// `enemy` is whoever is charging the unit.
pub(super) const WORDS: Vocabulary = Vocabulary {
    section: "reaction",
    unit: UNIT_FACTS,
    scene: SCENE,
    counts: &["stands-just-lost", "quarters-lost", "leadership", "army-strain"],
};

pub(super) const STATUS: Signature = Signature {
    name: "status",
    about: "the status of a unit that has not tested",
    givens: &[("score", Is::NUMBER, "its Resolve Level")],
    result: Is::of::<Status>(),
    ..Signature::PLAIN
};

pub(super) const TEST: Signature = Signature {
    name: "reaction",
    about: "the status of `own` after its test; `enemy` is whoever is charging it",
    words: &WORDS,
    is_whole: false,
    givens: &[("must-test", Is::Truth, "it is charging or routing")],
    result: Is::of::<Status>(),
    limits: &[Limit::Dice("reaction.dice", -100, 100)],
    ..Signature::PLAIN
};

/// The classes of order, each with its row of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Advance,
    Retire,
    Charge,
    Defensive,
    WithoutOrders,
}

/// For each class, the row for a line and the row for any other formation.
const ROWS: [[&str; 2]; 5] = [
    ["line-advance", "other-advance"],
    ["line-retire", "other-retire"],
    ["line-charge", "other-charge"],
    ["defensive", "defensive"],
    ["without-orders", "without-orders"],
];

/// One cell of the table.
#[derive(Clone, Debug)]
pub(super) enum Cell {
    NoMove,
    Back(Setback),
    /// So many halves of a normal move, Charge Bonuses, and inches by the dice.
    Go {
        halves: i32,
        bonuses: i32,
        dice: Option<Box<Expression>>,
    },
}

impl Cell {
    fn read(item: &Item) -> Parsed<Self> {
        let text = item.text()?.to_lowercase();
        if slug(&text) == "no-move" {
            return Ok(Self::NoMove);
        }
        if let Some(setback) = Setback::from_word(&slug(&text)) {
            return Ok(Self::Back(setback));
        }
        let (mut halves, mut bonuses, mut rest) = (0, 0, Vec::new());
        for term in text.split('+').map(|term| term.replace(' ', "")) {
            match term.as_str() {
                "n" => halves += 2,
                "n/2" => halves += 1,
                "cb" => bonuses += 1,
                _ => rest.push(term),
            }
        }
        let dice = (!rest.is_empty())
            .then(|| Expression::parse(&rest.join("+")).map(Box::new))
            .transpose();
        match dice {
            Ok(dice)
                if halves + bonuses <= 6
                    && dice.iter().all(|d| d.dist.least() >= 0 && d.dist.most() <= 100) =>
            {
                Ok(Self::Go { halves, bonuses, dice })
            }
            _ => Err(item.expected("a move").help(
                "write one like N/2 or N+1d6+CB, or no-move, fall-back, forced-back or rout",
            )),
        }
    }

    /// The distance with the worst dice.
    #[inline(always)]
    pub fn least(&self, pace: Length, bonus: Length) -> Length {
        match self {
            Self::Go { halves, bonuses, dice } => {
                pace * halves / 2
                    + bonus * bonuses
                    + dice.as_ref().map_or(0, |dice| 100 * dice.dist.least())
            }
            _ => 0,
        }
    }

    /// Any that is `ample` is as good as another.
    #[inline(always)]
    pub fn distance(
        &self,
        who: &str,
        unit: usize,
        (pace, bonus, ample): (Length, Length, Length),
        dice: &mut impl Dice,
    ) -> Length {
        let least = self.least(pace, bonus);
        let Self::Go { dice: Some(extra), .. } = self else { return least };
        let distance = |throw: i32| least + 100 * (throw - extra.dist.least());
        let (throw, _) =
            dice.look_up(Why::Move.of(unit), &extra.dist, |throw| distance(throw).min(ample));
        dice.narrate(|| format!("{who} adds {extra} to its move: {throw}."));
        distance(throw)
    }
}

/// The rulebook's numbers for the Reaction test, and its table.
pub(super) struct Reaction {
    pub test: Script,
    pub nearness: Nearness,
    pub rally_at: Status,
    status: Script,
    table: Vec<[Vec<Cell>; 2]>,
}

/// What a test allows for besides the unit itself.
#[derive(Clone, Copy, Default)]
pub(super) struct Circumstances {
    pub scene: u32,
    pub charger: Facts,
    pub leadership: i32,
    /// The hundredths of the way that its army has gone to its break point.
    pub strain: i32,
    /// It must throw even with nothing against it.
    pub compulsory: bool,
}

impl Reaction {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let (section, status) = (rulebook.section("reaction"), scripts.read(&STATUS)?);
        let mut least = -100;
        for word in Status::WORDS[1..].iter().filter(|_| status.is_shipped) {
            least = section.section("status").whole(word, least..=100)?;
        }
        let row = |name| {
            section
                .section("table")
                .section(name)
                .each::<Status, _>(|row, word| Cell::read(row.item(word)?))
        };
        Ok(Self {
            test: scripts.read(&TEST)?,
            nearness: Nearness {
                enemy: section.length("enemy-within")?,
                routing: section.length("routing-within")?,
                support: section.length("support-within")?,
            },
            rally_at: section.word("rally-at")?,
            status,
            table: ROWS
                .iter()
                .map(|[line, other]| Ok([row(line)?, row(other)?]))
                .collect::<Parsed<_>>()?,
        })
    }

    /// The status for a modified Resolve.
    pub fn status(&self, score: i32) -> Status {
        Status::ALL[self.status.middle([score]) as usize]
    }

    #[inline(always)]
    pub fn cell(&self, class: Class, formation: Formation, status: Status) -> &Cell {
        &self.table[class as usize][usize::from(formation != Formation::Line)][status as usize]
    }

    #[inline]
    pub fn test(
        &self,
        own: &Fighter,
        around: &Circumstances,
        dice: &mut impl Dice,
    ) -> Marked<Status> {
        let (unit, troop) = (&own.unit, own.troop);
        let quarters = 400 * i32::from(unit.start - unit.stands) / i32::from(unit.start);
        let counts =
            [100 * i32::from(unit.just_lost), quarters, 100 * around.leadership, around.strain];
        let situation = Situation::new(
            own.facts(),
            around.charger,
            around.scene | unit.flags & SINCE_LAST_TEST,
            counts,
        );
        let names = [&*troop.name, "the enemy"];
        let call =
            Call::new(Why::Test.of(own.number), names, situation, [around.compulsory.into()]);
        self.test.throw(call, dice, |values| Status::ALL[values[0] as usize])
    }
}
