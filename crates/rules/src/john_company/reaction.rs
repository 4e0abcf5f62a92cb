//! The Reaction test, and the table that turns its result into a move.

use engine::dice::{Dice, Expression};
use engine::input::{Item, Parsed, Word, slug};
use wargame::field::{Length, Nearness};
use wargame::rulebook::{Facts, Modifiers, Rulebook, Situation, Tags, Vocabulary};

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

    #[inline(always)]
    pub fn distance(
        &self,
        who: &str,
        unit: usize,
        (pace, bonus): (Length, Length),
        dice: &mut impl Dice,
    ) -> Length {
        let mut distance = self.least(pace, bonus);
        if let Self::Go { dice: Some(extra), .. } = self {
            let throw = dice.roll(Why::Move.of(unit), &extra.dist);
            dice.narrate(|| format!("{who} adds {extra} to its move: {throw}."));
            distance += 100 * (throw - extra.dist.least());
        }
        distance
    }
}

/// The rulebook's numbers for the Reaction test, and its table.
pub(super) struct Reaction {
    pub modifiers: Modifiers,
    pub nearness: Nearness,
    pub rally_at: Status,
    dice: Expression,
    voluntary: bool,
    /// The least score for each status but the worst.
    thresholds: [i32; 5],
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
    pub fn read(rulebook: &Rulebook, tags: &mut Tags) -> Parsed<Self> {
        let section = rulebook.section("reaction");
        let mut thresholds = [0; 5];
        let mut least = -100;
        for (threshold, word) in thresholds.iter_mut().zip(&Status::WORDS[1..]) {
            least = section.section("status").whole(word, least..=100)?;
            *threshold = least;
        }
        let row = |name| {
            section
                .section("table")
                .section(name)
                .each::<Status, _>(|row, word| Cell::read(row.item(word)?))
        };
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, false, tags)?,
            nearness: Nearness {
                enemy: section.length("enemy-within")?,
                routing: section.length("routing-within")?,
                support: section.length("support-within")?,
            },
            rally_at: section.word("rally-at")?,
            dice: section.dice("dice", -100..=100)?,
            voluntary: rulebook.section("switches").flag("voluntary-tests")?,
            thresholds,
            table: ROWS
                .iter()
                .map(|[line, other]| Ok([row(line)?, row(other)?]))
                .collect::<Parsed<_>>()?,
        })
    }

    /// The status for a modified Resolve.
    #[inline(always)]
    pub fn status(&self, score: i32) -> Status {
        Status::ALL[self.thresholds.iter().map(|&least| usize::from(score >= least)).sum::<usize>()]
    }

    #[inline(always)]
    pub fn cell(&self, class: Class, formation: Formation, status: Status) -> &Cell {
        &self.table[class as usize][usize::from(formation != Formation::Line)][status as usize]
    }

    /// A unit with nothing against it throws only if it can gain by it and cannot lose.
    #[inline]
    pub fn test(&self, own: &Fighter, around: &Circumstances, dice: &mut impl Dice) -> Status {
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
        let total = self.modifiers.total(&situation);
        let forced = around.compulsory || total.any_against;
        if !forced {
            let score = troop.resolve + total.sum / 100;
            let worst = self.status(score + self.dice.dist.least());
            let best = self.status(score + self.dice.dist.most());
            if !self.voluntary || worst < troop.status || best == troop.status {
                return troop.status;
            }
        }
        let modifier = dice.round(Why::Remainder.of(own.number), total.sum);
        let score = troop.resolve + modifier;
        let (throw, status) = dice
            .look_up(Why::Test.of(own.number), &self.dice.dist, |throw| self.status(score + throw));
        let modifiers = self.modifiers.explain(&troop.name, &situation, dice);
        dice.narrate(|| {
            let (name, resolve, verb) =
                (&troop.name, troop.resolve, if forced { "tests" } else { "chooses to test" });
            let rounded = super::fire::diced(total.sum + 100 * resolve, score);
            format!(
                "{name} {verb}: Resolve {resolve}{modifiers}{rounded}; {} gives {throw:+}: {}, \
                 {status}.",
                self.dice,
                score + throw
            )
        });
        status
    }
}
