//! One volley or one charge, played out in a lane by a rule set's own procedures.

use engine::dice::Lumped;

use super::super::{Posture, Profile};
use crate::army::Side;
use crate::field::{Aspect, Cover, Field, Ground, InLane, Lane, LanePlan, Length};

/// Ways for the dice to fall that are rarer than this are lumped together: in a duel that is about
/// to be fought, and in one that is only in prospect.
const RAREST: [f64; 2] = [1.0 / 128.0, 1.0 / 32.0];
/// Each figure of an exchange is kept in ten bits.
const WHOLE: u64 = 1023;

/// What one unit does to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    /// With any test that it causes.
    Volley,
    /// From its declaration, through the target's fire, to the end of the melee.
    Charge,
}

/// A unit in a duel. Play may depend on its number only for what its `class` stands for.
#[derive(Clone, Copy, Debug)]
pub struct Duellist {
    pub unit: usize,
    pub profile: Profile,
    pub posture: Posture,
}

impl Duellist {
    /// Without what matters only to a unit that is charged.
    #[inline(always)]
    pub(super) fn attacking(self) -> Self {
        Self { profile: Profile { defence: 0, ..self.profile }, ..self }
    }

    #[inline(always)]
    pub(in super::super) fn bits(&self) -> u64 {
        let Profile { class, start, stands, marks, defence, .. } = self.profile;
        u64::from(class) | u64::from(u32::from_le_bytes([start, stands, marks, defence])) << 32
    }
}

/// The first of a pair attacks the second, who are red and blue in the lane.
#[derive(Clone, Copy, Debug)]
pub struct Duel {
    pub attack: Attack,
    pub range: Length,
    pub pair: [Duellist; 2],
    /// The target's.
    pub aspect: Aspect,
    pub cover: Cover,
    pub higher: Option<Side>,
    /// It is only in prospect, and a rough answer will do.
    pub is_rough: bool,
}

/// What a duel has left of a unit.
#[derive(Clone, Copy, Debug)]
pub struct Left {
    pub stands: u8,
    /// It has been disordered, pinned or the like.
    pub shaken: bool,
}

/// Rules that can play a duel. It is all that the commanders need to know of them.
pub trait Duels {
    /// Sets the pair up, and hands [`Duel::each_way`] the steps to play.
    fn play(&self, duel: &Duel) -> Exchange;
}

impl Duel {
    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        let [own, theirs] = &self.pair;
        let setting = self.attack as u64
            | (own.posture as u64) << 1
            | (theirs.posture as u64) << 3
            | (self.aspect as u64) << 5
            | (self.cover as u64) << 7
            | self.higher.map_or(0, |side| side as u64 + 1) << 9
            | u64::from(self.is_rough) << 11
            | (self.range as u64) << 12;
        let fold = |first: u64, second: u64| {
            let product = u128::from(first) * u128::from(second);
            product as u64 ^ (product >> 64) as u64
        };
        let pair = fold(own.bits() ^ 0x243f_6a88_85a3_08d3, theirs.bits() ^ 0x1319_8a2e_0370_7344);
        fold(pair ^ setting, 0x9e37_79b9_7f4a_7c15)
    }

    /// Plays each way that the dice can fall. Any `helpers` stand beside the target.
    pub fn each_way<const N: usize>(
        &self,
        helpers: usize,
        mut play: impl FnMut(&mut InLane<N>, &mut Lumped) -> [Left; 2],
    ) -> Exchange {
        let range = self.range.max(1);
        let plan = LanePlan {
            reds: 1,
            starts: (0..2 + helpers).map(|unit| if unit == 0 { 0 } else { range }).collect(),
            covers: (0..2 + helpers)
                .map(|unit| if unit == 1 { self.cover } else { Cover::Open })
                .collect(),
            aspect: self.aspect,
            ground: Ground::Open,
            higher: self.higher,
            pace: 100,
            grain: 1,
        };
        let start = Lane::new(&plan, |unit| unit == 1 && self.pair[1].posture == Posture::Square);
        let one_way = |dice: &mut Lumped| {
            let field = &mut InLane { lane: &mut { start }, plan: &plan };
            let left = play(field, dice);
            let (stand, places) =
                ([0, 1].map(|u| field.stands(u)), [0, 1].map(|u| field.lane.place(u)));
            let gave_ground = places[1] > range;
            let was_stopped = places[0] != 0 && places[0] < places[1] && stand[1] && !gave_ground;
            (left, stand, [was_stopped, gave_ground])
        };
        let mut sums = [[0.0; 3]; 2];
        Lumped::each_way(
            RAREST[usize::from(self.is_rough)],
            one_way,
            |(left, stand, went_back), chance| {
                for (side, [routs, lost, checked]) in sums.iter_mut().enumerate() {
                    let (had, has) = (self.pair[side].profile.stands.max(1), left[side].stands);
                    if stand[side] {
                        *lost += chance * f64::from(had.saturating_sub(has)) / f64::from(had);
                        *checked += chance * f64::from(went_back[side] || left[side].shaken);
                    } else {
                        *routs += chance;
                    }
                }
            },
        );
        let figures = sums.as_flattened().iter().enumerate();
        Exchange(figures.map(|(at, sum)| ((sum * WHOLE as f64 + 0.5) as u64) << (10 * at)).sum())
    }
}

/// What a unit can expect of a duel.
#[derive(Clone, Copy, Debug, Default)]
pub struct Harm {
    /// The chance that it routs or is destroyed.
    pub routs: f32,
    /// The share of its stands that it loses on average, counting none when it routs.
    pub lost: f32,
    /// The chance that it stays, but is stopped, driven back or shaken.
    pub checked: f32,
}

/// The harm to both sides of a duel, packed to be remembered.
#[derive(Clone, Copy, Debug)]
pub struct Exchange(pub(super) u64);

impl Exchange {
    /// To the attacker (0) or the target (1).
    #[inline(always)]
    pub fn harm(self, side: usize) -> Harm {
        let bits = (self.0 >> (30 * side)) as i32;
        let figure = |at: i32| (bits >> at & WHOLE as i32) as f32 * (1.0 / WHOLE as f32);
        Harm { routs: figure(0), lost: figure(10), checked: figure(20) }
    }

    /// The attacker's chance of winning, draws aside.
    pub fn chance(self) -> f32 {
        let [loses, wins] = [0, 1].map(|side| self.harm(side).routs + self.harm(side).checked);
        if wins + loses > 0.0 { wins / (wins + loses) } else { 0.5 }
    }
}
