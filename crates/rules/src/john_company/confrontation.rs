//! Confrontation and pursuit. The book's table is lost, so the method is ours: a die a side.
//! House rules may put a chart in its place.

use std::cmp::Ordering;

use engine::dice::{Dice, Dist, Expression};
use engine::input::{Parsed, plural};
use wargame::field::{Aspect, Length};
use wargame::rulebook::{Modifiers, Rulebook, Situation, Tags, Vocabulary, facts, signed, when};

use super::confrontation_chart::ConfrontationChart;
use super::unit::{Fighter, UNIT_FACTS};
use super::verdict::Verdict;
use super::words::Why;

facts! { SCENE { ASPECT = "aspect": Aspect, UPHILL = "uphill", ATTACKING = "attacking" } }

/// `aspect` is the side of the enemy that the unit has reached. The unit whose charge got home is
/// `attacking` in every round, though `charging` only in the first.
pub(super) const WORDS: Vocabulary = Vocabulary {
    section: "confrontation",
    unit: UNIT_FACTS,
    scene: SCENE,
    counts: &["stands-just-lost", "resolve-lead", "odds-steps", "odds-beyond"],
};

const RESULTS: [&str; 3] = ["narrow", "clear", "decisive"];

/// How a charger and its target have met.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    /// The side of the target that was reached.
    pub aspect: Aspect,
    /// Whether each stands above the other.
    pub uphill: [bool; 2],
}

/// The rulebook's numbers for close combat.
pub(super) struct Confrontation {
    pub modifiers: Modifiers,
    pub guns_overrun: bool,
    die: Expression,
    /// The charger's throw less the target's.
    difference: Dist,
    resolve_step: i32,
    /// In hundredths.
    odds: Vec<i32>,
    /// The least margin for each of `RESULTS`.
    margins: [i32; 3],
    /// By grade, from the charger's worst.
    verdicts: [Verdict; 7],
    chart: Option<ConfrontationChart>,
    pursuit_dice: Expression,
    gain_per_stand: Length,
    break_off: i32,
    d6: Dist,
}

impl Confrontation {
    pub fn read(rulebook: &Rulebook, tags: &mut Tags) -> Parsed<Self> {
        let (section, pursuit) = (rulebook.section("confrontation"), rulebook.section("pursuit"));
        let by_chart = rulebook.uses_chart("confrontation", "opposed")?;
        let die = section.dice("dice", -100..=100)?;
        let mut odds = vec![100];
        for ratio in section.item("odds")?.list() {
            let above = f64::from(odds[odds.len() - 1] + 1) / 100.0;
            odds.push((ratio.number("a ratio in `odds`", above..=100.0)? * 100.0).round() as i32);
        }
        let tie_stands = section.whole("tie-stands", 1..=100)? as u8;
        let mut verdicts = [Verdict { stands: [tie_stands; 2], ..Verdict::default() }; 7];
        let mut margins = [1; 3];
        for (index, name) in RESULTS.into_iter().enumerate() {
            let result = section.section("results").section(name);
            if index > 0 {
                margins[index] = result.whole("margin", margins[index - 1]..=100)?;
            }
            let (grade, lost) = (index as i8 + 1, result.whole("stands", 0..=100)? as u8);
            let setback = Some(result.word("then")?);
            verdicts[2 - index] = Verdict { grade: -grade, stands: [lost, 0], setback };
            verdicts[4 + index] = Verdict { grade, stands: [0, lost], setback };
        }
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, false, tags)?,
            chart: by_chart.then(|| ConfrontationChart::read(&section)).transpose()?,
            guns_overrun: rulebook.section("switches").flag("guns-overrun")?,
            difference: die.dist.with(&die.dist, |charger, target| charger - target),
            resolve_step: section.hundredths("resolve-step", 0.5..=100.0)?,
            pursuit_dice: pursuit.dice("dice", 0..=100)?,
            gain_per_stand: pursuit.hundredths("gain-per-stand", 0.1..=100.0)?,
            break_off: pursuit.whole("break-off", 0..=6)?,
            d6: Dist::die(6),
            die,
            odds,
            margins,
            verdicts,
        })
    }

    /// The paths of the values that measure a count which no modifier is multiplied by.
    pub fn unused_steps(rulebook: &Rulebook) -> impl Iterator<Item = String> {
        let is_used = |count| {
            rulebook.entries().any(|(_, entry)| entry.per.as_ref().is_some_and(|per| per.is(count)))
        };
        [(&["resolve-lead"][..], "resolve-step"), (&["odds-steps", "odds-beyond"], "odds")]
            .into_iter()
            .filter(move |(counts, _)| !counts.iter().copied().any(is_used))
            .map(|(_, key)| format!("confrontation.{key}"))
    }

    pub fn has_chart(&self) -> bool {
        self.chart.is_some()
    }

    /// Whether the value at `path` belongs to the method that is not in use.
    pub fn replaces(&self, path: &str) -> bool {
        let Some(key) = path.strip_prefix("confrontation.") else { return false };
        match &self.chart {
            Some(chart) if key == "deadlock" => !chart.can_deadlock(),
            Some(_) => key == "tie-stands" || key.starts_with("results."),
            None => ["table", "columns", "modifiers_shift"].contains(&key),
        }
    }

    /// Hundredths of a step, rising evenly between the listed ratios, so that one more stand
    /// always counts for something.
    fn odds_steps(&self, own: u8, enemy: u8) -> i32 {
        if own <= enemy {
            return 0;
        }
        let ratio = 100 * i32::from(own) / i32::from(enemy.max(1));
        let step = |pair: &[i32]| (100 * (ratio - pair[0]) / (pair[1] - pair[0])).min(100);
        self.odds.windows(2).take_while(|pair| ratio > pair[0]).map(step).sum()
    }

    /// Hundredths: one for each time that the last of those ratios is reached again, up to three.
    fn odds_beyond(&self, own: u8, enemy: u8) -> i32 {
        let last = self.odds[self.odds.len() - 1];
        let (own, level) = (100 * i32::from(own), last * i32::from(enemy.max(1)));
        if own <= level { 0 } else { (100 * own / level - 100).min(300) }
    }

    #[inline(always)]
    fn situations(&self, fighters: [&Fighter; 2], meeting: Meeting) -> [Situation; 2] {
        let facts = [fighters[0].facts(), fighters[1].facts()];
        let of = |side: usize, aspect: Aspect| {
            let (own, enemy) = (fighters[side], fighters[1 - side]);
            let lead =
                (own.troop.resolve - enemy.troop.resolve).max(0) * 10_000 / self.resolve_step;
            let counts = [
                100 * i32::from(own.unit.just_lost),
                lead,
                self.odds_steps(own.unit.stands, enemy.unit.stands),
                self.odds_beyond(own.unit.stands, enemy.unit.stands),
            ];
            Situation::new(
                facts[side],
                facts[1 - side],
                ASPECT << aspect as u32
                    | when(meeting.uphill[side], UPHILL)
                    | when(side == 0, ATTACKING),
                counts,
            )
        };
        [of(0, meeting.aspect), of(1, Aspect::Front)]
    }

    #[inline]
    fn totals(&self, [own, enemy]: &[Situation; 2]) -> [i32; 2] {
        [self.modifiers.total(own).sum, self.modifiers.total(enemy).sum]
    }

    #[inline]
    pub fn round(
        &self,
        fighters: [&Fighter; 2],
        meeting: Meeting,
        dice: &mut impl Dice,
    ) -> Verdict {
        let situations = self.situations(fighters, meeting);
        let totals = self.totals(&situations);
        for (side, situation) in situations.iter().enumerate() {
            let modifiers = self.modifiers.explain(&fighters[side].troop.name, situation, dice);
            dice.narrate(|| {
                let listed = modifiers.strip_prefix(", ").map_or("no modifiers".into(), |list| {
                    format!("{list} = {}", signed(totals[side]))
                });
                format!("In the Confrontation {} has {listed}.", fighters[side].troop.name)
            });
        }
        if let Some(chart) = &self.chart {
            return chart.round(fighters, totals[0] - totals[1], dice);
        }
        let charger = fighters[0].number;
        let edge = dice.round(Why::Remainder.of(charger), totals[0] - totals[1]);
        let grade = |margin: i32| {
            margin.signum()
                * self.margins.iter().filter(|&&least| margin.abs() >= least).count() as i32
        };
        let (throw, result) =
            dice.look_up(Why::Confrontation.of(charger), &self.difference, |throw| {
                grade(edge + throw)
            });
        let verdict = self.verdicts[(result + 3) as usize];
        dice.narrate(|| {
            let [own, enemy] = fighters.map(|fighter| &fighter.troop.name);
            let lead = if (totals[0] - totals[1]) % 100 == 0 {
                format!("{edge:+}")
            } else {
                format!("{}, diced to {edge:+}", signed(totals[0] - totals[1]))
            };
            let verdict = match result.cmp(&0) {
                Ordering::Equal => verdict.in_words([own, enemy]),
                Ordering::Greater => format!("{own} wins by {}", edge + throw),
                Ordering::Less => format!("{enemy} wins by {}", -edge - throw),
            };
            format!(
                "{own} is at {lead}; its {0} less the enemy's {0} gives {throw:+}: {verdict}.",
                self.die
            )
        });
        verdict
    }

    /// Regulars always try to break off, and irregulars may not.
    pub fn breaks_off(&self, own: &Fighter, dice: &mut impl Dice) -> bool {
        if !own.troop.regular {
            return false;
        }
        let (throw, stops) =
            dice.look_up(Why::Pursuit.of(own.number), &self.d6, |throw| throw <= self.break_off);
        dice.narrate(|| {
            let verdict = if stops { "it halts" } else { "it gives chase" };
            format!(
                "{} needs {} or less on a D6 to break off, and throws {throw}: {verdict}.",
                own.troop.name, self.break_off
            )
        });
        stops
    }

    /// How far a pursuer goes, and how many of `stands` it takes from a router that is `ahead`.
    /// The distance is for the table alone: the solver does not tell it apart.
    pub fn pursuit(
        &self,
        own: &Fighter,
        ahead: Length,
        stands: u8,
        dice: &mut impl Dice,
    ) -> (Length, u8) {
        let pace = own.troop.pace(own.unit.formation);
        let taken = |throw: i32| {
            ((pace + 100 * throw - ahead).max(0) / self.gain_per_stand).min(i32::from(stands)) as u8
        };
        let (throw, taken) =
            dice.look_up(Why::Pursuit.of(own.number), &self.pursuit_dice.dist, taken);
        dice.narrate(|| {
            let inches = |length| wargame::field::measured(length, "\"");
            format!(
                "{} pursues {} + {} ({throw}), with {} to make up: it takes {}.",
                own.troop.name,
                inches(pace),
                self.pursuit_dice,
                inches(ahead),
                plural(taken, "stand"),
            )
        });
        (pace + 100 * throw, taken)
    }
}
