//! A melee. The text gives only its effects, so the whole table is assumed.

use engine::dice::{Dice, Dist};
use engine::input::{Parsed, Word, plural};
use wargame::army::Arm;
use wargame::field::Aspect;
use wargame::mechanics::Pools;
use wargame::rulebook::{Modifiers, Rulebook, Situation, Tags, Vocabulary, facts};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::{BLOWS, MELEE, ROUT, Victim};

facts! { SCENE { ATTACKED_IN = "attacked-in": Aspect } }

pub(super) const WORDS: Vocabulary =
    Vocabulary { section: "melee", unit: UNIT_FACTS, scene: SCENE, counts: &[] };

/// An edge at which the dice make no difference.
const SURE: i32 = 5;
/// It keeps a melee between giants within the solver's reach.
const MOST_BLOWS: i32 = 40;

/// The attacker and then the defender, and the side of the defender that is struck.
pub(super) struct Clash<'a> {
    pub fighters: [Fighter<'a>; 2],
    pub aspect: Aspect,
}

/// The rulebook's numbers for melee.
pub(super) struct Melee {
    pub modifiers: Modifiers,
    /// In hundredths.
    odds: i32,
    most_odds: i32,
    routs_on: i32,
    value_per_blow: i32,
    /// For each victim.
    kills: Vec<f64>,
    die: Dist,
    /// By the attacker's edge: its total less the defender's, with ties thrown again.
    margins: Pools,
    /// By the victim and the blows struck.
    blows: Pools,
}

impl Melee {
    pub fn read(rulebook: &Rulebook, tags: &mut Tags) -> Parsed<Self> {
        let section = rulebook.section("melee");
        Ok(Self {
            modifiers: Modifiers::read(rulebook, &WORDS, true, tags)?,
            odds: section.hundredths("odds", 0.0..=20.0)?,
            most_odds: section.whole("most-odds", 0..=20)?,
            routs_on: section.whole("rout", 1..=7)?,
            value_per_blow: section.hundredths("value-per-blow", 0.5..=100.0)?,
            kills: section
                .section("kills")
                .each::<Victim, _>(|kills, victim| kills.number(victim, 0.0..=1.0))?,
            die: Dist::die(6),
            margins: Pools::new(1, 2 * SURE as usize + 1),
            blows: Pools::new(Victim::ALL.len(), MOST_BLOWS as usize + 1),
        })
    }

    /// What one side adds for its combat value, and its situation.
    #[inline(always)]
    fn standing(&self, clash: &Clash, side: usize) -> (i32, Situation) {
        let (own, enemy) = (&clash.fighters[side], &clash.fighters[1 - side]);
        let [value, against] = [own, enemy].map(|side| i64::from(side.combat_value().max(1)));
        let odds = (i64::from(self.odds) * (value - against).max(0) / against + 50) / 100;
        let aspect = if side == 0 { Aspect::Front } else { clash.aspect };
        (
            odds.min(self.most_odds.into()) as i32,
            Situation::new(own.facts(), enemy.facts(), ATTACKED_IN << aspect as u32, []),
        )
    }

    #[inline]
    fn margins(&self, clash: &Clash) -> &Dist {
        let [attacker, defender] = [0, 1].map(|side| {
            let (odds, situation) = self.standing(clash, side);
            odds + self.modifiers.total(&situation).sum / 100
        });
        let edge = (attacker - defender).clamp(-SURE, SURE);
        self.margins.get(0, (edge + SURE) as usize, || {
            let all = self.die.with(&self.die, |own, other| own - other + edge);
            Dist::weighted(all.chances().filter(|&(margin, _)| margin != 0))
        })
    }

    /// The winner's place in the clash.
    #[inline]
    pub fn winner(&self, clash: &Clash, dice: &mut impl Dice) -> usize {
        let key = MELEE.of(clash.fighters[0].number);
        let (_, winner) = dice.look_up(key, self.margins(clash), |margin| usize::from(margin < 0));
        if dice.narration().is_some() {
            for (side, own) in clash.fighters.iter().enumerate() {
                let (name, (odds, situation)) = (&own.troop.name, self.standing(clash, side));
                let modifiers = self.modifiers.explain(name, &situation, dice);
                let odds = if odds > 0 { format!(", +{odds} odds") } else { String::new() };
                let value = f64::from(own.combat_value()) / 100.0;
                dice.narrate(|| {
                    format!("{name} has combat value {value}, and throws a D6{odds}{modifiers}.")
                });
            }
            dice.narrate(|| format!("{} wins the melee.", clash.fighters[winner].troop.name));
        }
        winner
    }

    /// The figures that `side` loses to cold steel.
    #[inline]
    pub fn losses(&self, clash: &Clash, side: usize, winner: usize, dice: &mut impl Dice) -> u8 {
        let (own, enemy) = (&clash.fighters[side], &clash.fighters[1 - side]);
        let victim = match side == winner {
            true if own.combat_value() < enemy.combat_value() => Victim::WeakerWinner,
            true => Victim::Winner,
            false if own.troop.arm == Arm::Cavalry => Victim::BeatenHorse,
            false => Victim::BeatenFoot,
        };
        let chance = self.kills[victim as usize];
        let blows = (enemy.combat_value() + self.value_per_blow - 1) / self.value_per_blow;
        let blows = blows.min(MOST_BLOWS) as u32;
        let pool =
            self.blows.get(victim as usize, blows as usize, || Dist::successes(blows, chance));
        let (kills, lost) = dice
            .look_up(BLOWS.of(own.number), pool, |kills| kills.min(own.unit.figures.into()) as u8);
        dice.narrate(|| {
            let (name, blows) = (&enemy.troop.name, plural(blows, "blow"));
            format!("{name} strikes {blows} at {:.0}% each, and kills {kills}.", 100.0 * chance)
        });
        lost
    }

    #[inline]
    pub fn routs(&self, loser: &Fighter, dice: &mut impl Dice) -> bool {
        let (throw, routs) =
            dice.look_up(ROUT.of(loser.number), &self.die, |throw| throw >= self.routs_on);
        dice.narrate(|| {
            let fate = if routs { "routs" } else { "keeps its order" };
            format!("{} throws {throw}, and {fate}.", loser.troop.name)
        });
        routs
    }
}
