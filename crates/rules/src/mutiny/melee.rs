//! A round of melee.

use engine::dice::{Dice, Dist, Expression};
use engine::input::{Parsed, plural};
use wargame::field::Aspect;
use wargame::mechanics::Pools;
use wargame::rulebook::{Modifiers, Rulebook, Situation, Tags, Vocabulary, facts};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::{Formation, MELEE, Odds};

facts! { SCENE { ODDS = "odds": Odds, ATTACKED_IN = "attacked-in": Aspect } }

pub(super) const WORDS: Vocabulary =
    Vocabulary { section: "melee", unit: UNIT_FACTS, scene: SCENE, counts: &[] };

/// Up to this many combats are one draw. Their four counts then fit four bits each.
const AT_ONCE: u8 = 8;

/// One side of a melee.
#[derive(Clone, Copy)]
pub(super) struct Party<'a> {
    pub fighter: Fighter<'a>,
    pub front: u8,
    /// Its own stands that count for the odds, and those of all its side in this fight.
    pub counted: i32,
    pub in_all: i32,
    pub attacked_in: Aspect,
}

/// What a round did to one side's bases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bases {
    pub removed: u8,
    pub pushed: u8,
    /// None of them held, and not all were removed.
    pub give_ground: bool,
}

/// The rulebook's numbers for melee.
pub(super) struct Melee {
    pub modifiers: Modifiers,
    pub ground_given: Expression,
    /// One chance die less another.
    difference: Dist,
    pushes_at: i32,
    removes_at: i32,
    half_point: bool,
    single_combat: bool,
    /// Whole rounds, by the first side's edge in half points and the number of combats.
    rounds: Pools,
    /// An edge in half points beyond which the dice make no difference.
    widest: i32,
}

impl Melee {
    pub fn read(rulebook: &Rulebook, chance: &Dist, tags: &mut Tags) -> Parsed<Self> {
        let (section, switches) = (rulebook.section("melee"), rulebook.section("switches"));
        let difference = chance.with(chance, |first, second| first - second);
        let pushes_at = section.whole("pushed-back", 1..=20)?;
        let removes_at = section.whole("removed", 1..=20)?;
        let widest = 2 * (difference.most() + removes_at.max(pushes_at));
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, false, tags)?,
            ground_given: section.dice("give-ground", 1..=100)?,
            half_point: switches.flag("open-order-half-point")?,
            single_combat: switches.flag("single-combat")?,
            rounds: Pools::new(2 * widest as usize + 1, usize::from(AT_ONCE) + 1),
            difference,
            pushes_at,
            removes_at,
            widest,
        })
    }

    /// A party's melee value in hundredths, and its situation.
    #[inline(always)]
    fn value(&self, own: &Party, enemy: &Party) -> (i32, Situation) {
        let value = match (own.fighter.troop.melee, own.fighter.unit.formation) {
            (value, Formation::OpenOrder) if self.half_point => value - 50,
            (value, Formation::OpenOrder) => value / 2,
            (value, _) => value,
        };
        let odds =
            u32::from(own.in_all >= 2 * enemy.in_all) + u32::from(own.in_all >= 3 * enemy.in_all);
        let scene = ODDS << odds | ATTACKED_IN << own.attacked_in as u32;
        (
            if self.single_combat { value * own.counted } else { value },
            Situation::new(own.fighter.facts(), enemy.fighter.facts(), scene, []),
        )
    }

    /// By how much the first party's total is the higher, in hundredths.
    #[inline]
    pub fn edge(&self, [first, second]: &[Party; 2]) -> i32 {
        let total =
            |(value, situation): (i32, Situation)| value + self.modifiers.total(&situation).sum;
        total(self.value(first, second)) - total(self.value(second, first))
    }

    #[inline]
    pub fn round(&self, parties: &[Party; 2], dice: &mut impl Dice) -> [Bases; 2] {
        let edge = self.edge(parties);
        // Margins are whole numbers, so any fraction counts as a half does.
        let halves = (2 * edge.div_euclid(100) + i32::from(edge % 100 != 0))
            .clamp(-self.widest, self.widest);
        let combats = if self.single_combat { 1 } else { parties[0].front.min(parties[1].front) };
        let (mut bases, mut left) = ([Bases::default(); 2], combats);
        while left > 0 {
            let count = left.min(AT_ONCE);
            let round =
                self.rounds.get((halves + self.widest) as usize, usize::from(count), || {
                    self.combat(halves).repeated(u32::from(count))
                });
            let counts = dice.roll(MELEE.of(parties[0].fighter.number), round);
            for (side, bases) in bases.iter_mut().enumerate() {
                bases.removed += (counts >> (8 * side) & 15) as u8;
                bases.pushed += (counts >> (8 * side + 4) & 15) as u8;
            }
            left -= count;
        }
        for bases in &mut bases {
            bases.give_ground = bases.pushed > 0 && bases.removed + bases.pushed == combats;
        }
        if dice.narration().is_some() {
            self.tell(parties, combats, bases, dice);
        }
        bases
    }

    /// One pair of bases. The low bits count what happened, so that combats can simply be added;
    /// the high bits rank the results from the first side's worst to its best.
    fn combat(&self, halves: i32) -> Dist {
        self.difference.map(|throw| {
            let margin = halves + 2 * throw;
            let (loser, sign) = if margin < 0 { (0, -1) } else { (8, 1) };
            match margin.abs() / 2 {
                by if by >= self.removes_at => (2 + 2 * sign) << 16 | 1 << loser,
                by if by >= self.pushes_at => (2 + sign) << 16 | 1 << (loser + 4),
                _ => 2 << 16,
            }
        })
    }

    fn tell(&self, parties: &[Party; 2], combats: u8, bases: [Bases; 2], dice: &mut impl Dice) {
        let mut results = Vec::new();
        for side in 0..2 {
            let (name, (value, situation)) =
                (&parties[side].fighter.troop.name, self.value(&parties[side], &parties[1 - side]));
            let modifiers = self.modifiers.explain(name, &situation, dice);
            let [value, total] = [value, value + self.modifiers.total(&situation).sum]
                .map(|hundredths| f64::from(hundredths) / 100.0);
            dice.narrate(|| format!("In melee {name} has value {value}{modifiers}: {total}."));
            results.push(format!(
                "{name} has {} removed and {} pushed back",
                plural(bases[side].removed, "base"),
                bases[side].pushed
            ));
        }
        dice.narrate(|| {
            format!(
                "{}, with a chance die for each base: {}.",
                plural(combats, "combat"),
                results.join("; ")
            )
        });
    }
}
