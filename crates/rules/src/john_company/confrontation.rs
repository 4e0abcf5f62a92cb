//! Confrontation, by its procedure or by a chart from the house rules, and pursuit.

use engine::dice::Dice;
use engine::input::{Parsed, Word};
use wargame::field::{Aspect, Length};
use wargame::rulebook::{Rulebook, Situation, Vocabulary, facts, when};
use wargame::script::{Call, Is, Limit, Marked, Script, Scripts, Signature};

use super::confrontation_chart::ConfrontationChart;
use super::unit::{Fighter, UNIT_FACTS};
use super::verdict::Verdict;
use super::words::{Setback, Why};

facts! { SCENE { ASPECT = "aspect": Aspect, UPHILL = "uphill", ATTACKING = "attacking" } }

/// `aspect` is the side of the enemy that the unit has reached. The unit whose charge got home is
/// `attacking` in every round, though `charging` only in the first.
pub(super) const WORDS: Vocabulary = Vocabulary {
    section: "confrontation",
    unit: UNIT_FACTS,
    scene: SCENE,
    counts: &["stands-just-lost", "resolve-lead", "odds-steps", "odds-beyond"],
};

/// By grade, from the charger's worst.
pub(super) const RESULTS: &[&str] = &[
    "decisive-defeat",
    "clear-defeat",
    "narrow-defeat",
    "tie",
    "narrow-win",
    "clear-win",
    "decisive-win",
];

pub(super) const ROUND: Signature = Signature {
    name: "confrontation",
    about: "one round, when `own` has charged home on `enemy`; after a tie there is another",
    words: &WORDS,
    sides: 2,
    is_whole: false,
    result: Is::Words(RESULTS),
    sets: &[
        ("own-losses", Is::COUNT, "in stands"),
        ("enemy-losses", Is::COUNT, "in stands"),
        ("setback", Is::of::<Setback>(), "how the loser goes back"),
    ],
    is_undecided: Some(|values| values[..3] == [3, 0, 0]),
    limits: &[
        Limit::Dice("confrontation.dice", -100, 100),
        Limit::Whole("confrontation.tie-stands", 1, 100),
        Limit::Whole("confrontation.results.narrow.stands", 0, 100),
        Limit::Whole("confrontation.results.clear.stands", 0, 100),
        Limit::Whole("confrontation.results.decisive.stands", 0, 100),
    ],
    ..Signature::PLAIN
};

pub(super) const BREAK_OFF: Signature = Signature {
    name: "break-off",
    about: "whether `own` halts, when it could pursue",
    words: &Vocabulary::of_units(UNIT_FACTS),
    limits: &[Limit::Whole("pursuit.break-off", 0, 6)],
    ..Signature::PLAIN
};

pub(super) const PURSUIT: Signature = Signature {
    name: "pursuit",
    about: "the stands that `own` takes from `enemy`, which is running",
    givens: &[
        ("move", Is::Hundredths, "its normal move, in inches"),
        ("ahead", Is::Hundredths, "the inches that it has to make up"),
    ],
    result: Is::COUNT,
    sets: &[("extra", Is::COUNT, "the inches that it goes beyond its move")],
    limits: &[
        Limit::Dice("pursuit.dice", 0, 100),
        Limit::Number("pursuit.gain-per-stand", 0.1, 100.0),
    ],
    ..BREAK_OFF
};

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
    pub round: Script,
    pub guns_overrun: bool,
    resolve_step: i32,
    /// In hundredths.
    odds: Vec<i32>,
    chart: Option<ConfrontationChart>,
    break_off: Script,
    pursuit: Script,
}

impl Confrontation {
    pub fn read(rulebook: &Rulebook, scripts: &mut Scripts) -> Parsed<Self> {
        let (section, round) = (rulebook.section("confrontation"), scripts.read(&ROUND)?);
        let by_chart = rulebook.uses_chart("confrontation", "opposed")?;
        let mut odds = vec![100];
        for ratio in section.item("odds")?.list() {
            let above = f64::from(odds[odds.len() - 1] + 1) / 100.0;
            odds.push((ratio.number("a ratio in `odds`", above..=100.0)? * 100.0).round() as i32);
        }
        if round.is_shipped {
            let clear = section.whole("results.clear.margin", 1..=100)?;
            section.whole("results.decisive.margin", clear..=100)?;
            for grade in ["narrow", "clear", "decisive"] {
                section.word::<Setback>(&format!("results.{grade}.then"))?;
            }
        }
        let chart = || ConfrontationChart::read(&section, scripts.for_chart(&round)?);
        Ok(Self {
            chart: by_chart.then(chart).transpose()?,
            guns_overrun: rulebook.section("switches").flag("guns-overrun")?,
            resolve_step: section.hundredths("resolve-step", 0.5..=100.0)?,
            break_off: scripts.read(&BREAK_OFF)?,
            pursuit: scripts.read(&PURSUIT)?,
            round,
            odds,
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
    pub fn round(
        &self,
        fighters: [&Fighter; 2],
        meeting: Meeting,
        dice: &mut impl Dice,
    ) -> Marked<Verdict> {
        let call = Call {
            why: Why::Confrontation.of(fighters[0].number),
            names: [&fighters[0].troop.name, &fighters[1].troop.name],
            situations: self.situations(fighters, meeting),
            givens: [],
        };
        if let Some(chart) = &self.chart {
            return Marked(chart.round(fighters, (&self.round, call), dice), Default::default());
        }
        self.round.throw(call, dice, |[result, own, enemy, setback]| Verdict {
            grade: result as i8 - 3,
            stands: [own as u8, enemy as u8],
            setback: (result != 3).then_some(Setback::ALL[setback as usize]),
        })
    }

    pub fn breaks_off(&self, own: &Fighter, dice: &mut impl Dice) -> Marked<bool> {
        let situation = Situation::between(own.facts(), Default::default());
        let names = [&*own.troop.name, "the enemy"];
        self.break_off.test(Call::new(Why::Pursuit.of(own.number), names, situation, []), dice)
    }

    /// How far a pursuer goes, and the stands that it takes from a router that is `ahead`. The
    /// distance is for the table alone: the solver does not tell it apart.
    pub fn pursuit(
        &self,
        [own, router]: [&Fighter; 2],
        ahead: Length,
        dice: &mut impl Dice,
    ) -> Marked<(Length, u8)> {
        let pace = own.troop.pace(own.unit.formation);
        let call = Call::new(
            Why::Pursuit.of(own.number),
            [&own.troop.name, &router.troop.name],
            Situation::between(own.facts(), router.facts()),
            [pace, ahead],
        );
        let ([_, extra, ..], taken) =
            self.pursuit.throw_and_keep(call, dice, |own| (own[0] as u8).min(router.unit.stands));
        taken.map(|taken| (pace + 100 * extra, taken))
    }
}
