//! The odds columns, and the throw on them.

use engine::dice::{Dice, Dist};
use engine::input::{Parsed, Word};
use wargame::field::{Aspect, Length};
use wargame::rulebook::{Modifiers, Rulebook, Situation, Tags, Vocabulary, facts, when};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::{Column, Fate, MELEE};

facts! { SCENE { ASPECT = "aspect": Aspect, CHARGING = "charging" } }

/// `aspect` is the side on which the target was struck; `charging` is whether `own` is the charger.
pub(super) const WORDS: Vocabulary =
    Vocabulary { section: "melee", unit: UNIT_FACTS, scene: SCENE, counts: &[] };

/// The chart's keys, from even odds up.
const COLUMNS: [&str; 6] =
    ["even", "advantage", "three-to-two", "two-to-one", "three-to-one", "four-to-one"];

/// What a cell may say, in the order of [`Verdict`]s for a charger who is the stronger.
const CELLS: [&str; 8] = [
    "stronger-rout",
    "stronger-stand",
    "stronger-terror",
    "stronger-retire",
    "weaker-retire",
    "weaker-terror",
    "weaker-stand",
    "weaker-rout",
];

impl Column {
    /// Odds are rounded down, against the stronger side.
    #[inline]
    pub fn of([charger, target]: [i32; 2]) -> Self {
        let (more, less) = (charger.max(target), charger.min(target));
        let reached =
            [true, 2 * more >= 3 * less, more >= 2 * less, more >= 3 * less, more >= 4 * less];
        let steps = reached.into_iter().map(i32::from).sum::<i32>() * (charger - target).signum();
        Self::ALL[(Self::Even as i32 + steps) as usize]
    }
}

/// How a melee ends: from 0, the charger's rout, to 7, the target's.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Verdict(pub u8);

impl Verdict {
    #[inline(always)]
    pub fn charger_wins(self) -> bool {
        self.0 >= 4
    }

    #[inline(always)]
    pub fn fate(self) -> Fate {
        Fate::ALL[usize::from(if self.charger_wins() { self.0 - 4 } else { 3 - self.0 })]
    }
}

/// The rulebook's numbers for melee.
pub(super) struct Melee {
    pub modifiers: Modifiers,
    pub retire: Length,
    /// For each column and each face of the charger's die.
    chart: Vec<[Verdict; 6]>,
    die: Dist,
}

impl Melee {
    pub fn read(rulebook: &Rulebook, tags: &mut Tags) -> Parsed<Self> {
        let section = rulebook.section("melee");
        let column = |key: &&str| {
            let item = section.section("chart").item(key)?;
            let cells =
                item.list().iter().map(|cell| Ok(Verdict(cell.one_of("result", &CELLS)? as u8)));
            <[Verdict; 6]>::try_from(cells.collect::<Parsed<Vec<_>>>()?)
                .map_err(|_| item.expected("six results, one for each face of the die"))
        };
        let stronger = COLUMNS.iter().map(column).collect::<Parsed<Vec<_>>>()?;
        // A weaker charger reads the column upside down, so that a high throw is always his.
        let weaker = stronger[1..]
            .iter()
            .rev()
            .map(|column| std::array::from_fn(|face| Verdict(7 - column[5 - face].0)));
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, true, tags)?,
            retire: section.hundredths("retire", 0.5..=100.0)?,
            chart: weaker.chain(stronger.iter().copied()).collect(),
            die: Dist::die(6),
        })
    }

    /// Each side's situation, and what they come to in the charger's favour.
    #[inline(always)]
    fn edge(&self, [charger, target]: [&Fighter; 2], aspect: Aspect) -> ([Situation; 2], i32) {
        let scene = |charging| ASPECT << aspect as u32 | when(charging, CHARGING);
        let situations = [
            Situation::new(charger.facts(), target.facts(), scene(true), []),
            Situation::new(target.facts(), charger.facts(), scene(false), []),
        ];
        let [own, theirs] = situations.each_ref().map(|own| self.modifiers.total(own).sum / 100);
        (situations, own - theirs)
    }

    #[inline(always)]
    fn cell(&self, column: Column, score: i32) -> Verdict {
        self.chart[column as usize][score.clamp(1, 6) as usize - 1]
    }

    #[inline]
    pub fn fight(
        &self,
        pair: [&Fighter; 2],
        aspect: Aspect,
        totals: [i32; 2],
        dice: &mut impl Dice,
    ) -> Verdict {
        let (column, (situations, edge)) = (Column::of(totals), self.edge(pair, aspect));
        let (throw, verdict) = dice
            .look_up(MELEE.of(pair[0].number), &self.die, |throw| self.cell(column, throw + edge));
        let [own, theirs] = [0, 1]
            .map(|side| self.modifiers.explain(&pair[side].troop.name, &situations[side], dice));
        dice.narrate(|| {
            let ([charger, target], [attack, defence]) = (pair.map(|own| &own.troop.name), totals);
            let loser = if verdict.charger_wins() { target } else { charger };
            format!(
                "Melee: {charger} ({attack}{own}) against {target} ({defence}{theirs}), column \
                 {column}; the die is {throw}, and counts as {}: {loser} is beaten, `{}`.",
                (throw + edge).clamp(1, 6),
                verdict.fate()
            )
        });
        verdict
    }
}
