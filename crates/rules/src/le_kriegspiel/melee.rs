//! A melee: who wins, what each side loses, and whether the loser routs.

use engine::dice::{Dice, Key};
use engine::input::Parsed;
use wargame::field::Aspect;
use wargame::rulebook::{Situation, Vocabulary, facts};
use wargame::script::{Call, Is, Limit, Marked, Script, Scripts, Signature};

use super::unit::{Fighter, UNIT_FACTS};
use super::words::{BLOWS, MELEE, ROUT};

facts! { SCENE { ATTACKED_IN = "attacked-in": Aspect } }

pub(super) const FIGHT: Signature = Signature {
    name: "melee",
    about: "whether `own`, which has attacked, beats `enemy`",
    words: &Vocabulary { section: "melee", unit: UNIT_FACTS, scene: SCENE, counts: &[] },
    sides: 2,
    givens: COLD_STEEL.givens.split_at(2).0,
    limits: &[Limit::Number("melee.odds", 0.0, 20.0), Limit::Whole("melee.most-odds", 0, 20)],
    ..Signature::PLAIN
};

pub(super) const COLD_STEEL: Signature = Signature {
    name: "blows",
    about: "the figures that `own` loses in a melee with `enemy`",
    givens: &[
        ("own-value", Is::Hundredths, "its combat value"),
        ("enemy-value", Is::Hundredths, "the same"),
        ("has-won", Is::Truth, "of `own`"),
    ],
    result: Is::COUNT,
    limits: &[
        Limit::Number("melee.value-per-blow", 0.5, 100.0),
        Limit::Number("melee.kills", 0.0, 1.0),
    ],
    ..ROUT_TEST
};

pub(super) const ROUT_TEST: Signature = Signature {
    name: "rout",
    about: "whether `own` routs, when `enemy` has beaten it in melee",
    words: &Vocabulary::of_units(UNIT_FACTS),
    limits: &[Limit::Whole("melee.rout", 1, 7)],
    ..Signature::PLAIN
};

/// The attacker and then the defender, and the side of the defender that is struck.
pub(super) struct Clash<'a> {
    pub fighters: [Fighter<'a>; 2],
    pub aspect: Aspect,
}

impl Clash<'_> {
    /// As `side` sees it, with no modifiers.
    #[inline(always)]
    fn call<const N: usize>(&self, why: Key, side: usize, givens: [i32; N]) -> Call<'_, 1, N> {
        let (own, enemy) = (&self.fighters[side], &self.fighters[1 - side]);
        let situation = Situation::between(own.facts(), enemy.facts());
        Call::new(why.of(own.number), [&own.troop.name, &enemy.troop.name], situation, givens)
    }
}

/// The rulebook's procedures for melee.
pub(super) struct Melee {
    pub fight: Script,
    blows: Script,
    rout: Script,
}

impl Melee {
    pub fn read(scripts: &mut Scripts) -> Parsed<Self> {
        let fight = scripts.read(&FIGHT)?;
        Ok(Self { fight, blows: scripts.read(&COLD_STEEL)?, rout: scripts.read(&ROUT_TEST)? })
    }

    /// The winner's place in the clash.
    #[inline]
    pub fn winner(&self, clash: &Clash, dice: &mut impl Dice) -> Marked<usize> {
        let [attacker, defender] = &clash.fighters;
        let (own, enemy) = (attacker.facts(), defender.facts());
        let call = Call {
            why: MELEE.of(attacker.number),
            names: [&attacker.troop.name, &defender.troop.name],
            situations: [
                Situation::new(own, enemy, ATTACKED_IN << Aspect::Front as u32, []),
                Situation::new(enemy, own, ATTACKED_IN << clash.aspect as u32, []),
            ],
            givens: [attacker.combat_value(), defender.combat_value()],
        };
        self.fight.test(call, dice).map(|has_won| usize::from(!has_won))
    }

    /// The figures that `side` loses to cold steel.
    #[inline]
    pub fn losses(
        &self,
        clash: &Clash,
        side: usize,
        winner: usize,
        dice: &mut impl Dice,
    ) -> Marked<u8> {
        let (own, enemy) = (&clash.fighters[side], &clash.fighters[1 - side]);
        let givens = [own.combat_value(), enemy.combat_value(), (side == winner).into()];
        let call = clash.call(BLOWS, side, givens);
        self.blows.throw(call, dice, |values| (values[0] as u8).min(own.unit.figures))
    }

    #[inline]
    pub fn routs(&self, clash: &Clash, loser: usize, dice: &mut impl Dice) -> Marked<bool> {
        self.rout.test(clash.call(ROUT, loser, []), dice)
    }
}
