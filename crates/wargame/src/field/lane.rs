//! An engagement's ground: each unit is at some distance along a line, supports abreast.

use std::hash::{Hash, Hasher};

use super::{
    Aspect, Cover, Field, Footprint, Ground, Length, Nearness, Neighbours, Shot, UnitStat,
};
use crate::army::Side;

/// What never changes in a lane.
#[derive(Clone, Debug)]
pub struct LanePlan {
    /// Units numbered below this are red.
    pub reds: usize,
    /// Where each unit starts, rising towards blue.
    pub starts: Vec<Length>,
    pub covers: Vec<Cover>,
    /// The side of blue that red comes upon.
    pub aspect: Aspect,
    pub ground: Ground,
    /// The side that is on a hill, if only one is.
    pub higher: Option<Side>,
    /// The hundredths of a move that the ground leaves.
    pub pace: i32,
    /// A slowed move is rounded down to a multiple of this.
    pub grain: Length,
}

impl LanePlan {
    #[inline(always)]
    pub fn slowed(&self, allowance: Length) -> Length {
        if self.pace == 100 {
            allowance
        } else {
            allowance * self.pace / 100 / self.grain * self.grain
        }
    }
}

/// A lane with room for `N` units. The masks have a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane<const N: usize> {
    places: [Length; N],
    present: u8,
    outflanked: u8,
    in_cover: u8,
}

impl<const N: usize> Hash for Lane<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let masks = u32::from_le_bytes([self.present, self.outflanked, self.in_cover, 0]);
        let with_place = |all: u64, &place: &Length| all.rotate_left(19) ^ u64::from(place as u32);
        hasher.write_u64(self.places.iter().fold(masks.into(), with_place));
    }
}

impl<const N: usize> Lane<N> {
    /// `all_round` units cannot be outflanked.
    #[inline]
    pub fn new(plan: &LanePlan, all_round: impl Fn(usize) -> bool) -> Self {
        let count = plan.starts.len();
        let mask =
            |has: &dyn Fn(usize) -> bool| (0..count).map(|unit| u8::from(has(unit)) << unit).sum();
        Self {
            places: std::array::from_fn(|unit| plan.starts.get(unit).copied().unwrap_or(0)),
            present: (1 << count) - 1,
            outflanked: mask(&|unit| {
                unit >= plan.reds && plan.aspect != Aspect::Front && !all_round(unit)
            }),
            in_cover: mask(&|unit| plan.covers[unit] != Cover::Open),
        }
    }

    #[inline(always)]
    pub fn has(&self, unit: usize) -> bool {
        self.present >> unit & 1 == 1
    }

    /// How far along the lane a unit is.
    pub fn place(&self, unit: usize) -> Length {
        self.places[unit]
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.present.count_ones()
    }

    /// Only gaps matter, so lanes that differ by a shift are made equal.
    #[inline(always)]
    pub fn settle(&mut self) {
        let origin = self.places[self.present.trailing_zeros() as usize % N];
        for (unit, place) in self.places.iter_mut().enumerate() {
            *place = if self.present >> unit & 1 == 1 { *place - origin } else { 0 };
        }
    }
}

/// A lane being played in.
pub struct InLane<'a, const N: usize> {
    pub lane: &'a mut Lane<N>,
    pub plan: &'a LanePlan,
}

impl<const N: usize> InLane<'_, N> {
    #[inline(always)]
    fn reds(&self) -> usize {
        if N == 2 { 1 } else { self.plan.reds }
    }

    #[inline(always)]
    fn side(&self, unit: usize) -> Side {
        if unit < self.reds() { Side::Red } else { Side::Blue }
    }

    #[inline(always)]
    fn members(&self, side: Side) -> impl Iterator<Item = usize> + '_ {
        let all = if side == Side::Red { 0..self.reds() } else { self.reds()..N };
        all.filter(|&unit| self.stands(unit))
    }

    /// A unit that moves leaves its cover for good, and comes round to face the enemy.
    #[inline(always)]
    fn shift(&mut self, unit: usize, forward: Length) {
        self.lane.places[unit] += forward * self.side(unit).sign();
        self.lane.in_cover &= !(1 << unit);
        self.lane.outflanked &= !(1 << unit);
    }
}

impl<const N: usize> Field for InLane<'_, N> {
    const KEEPS_ROUTERS: bool = false;

    #[inline(always)]
    fn stands(&self, unit: usize) -> bool {
        self.lane.has(unit)
    }

    #[inline(always)]
    fn gap(&self, unit: usize, other: usize) -> Length {
        (self.lane.places[unit] - self.lane.places[other]).abs()
    }

    #[inline(always)]
    fn aspect(&self, unit: usize, _: usize) -> Aspect {
        if self.lane.outflanked >> unit & 1 == 1 { self.plan.aspect } else { Aspect::Front }
    }

    #[inline(always)]
    fn cover(&self, unit: usize) -> Cover {
        if self.lane.in_cover >> unit & 1 == 1 { self.plan.covers[unit] } else { Cover::Open }
    }

    #[inline(always)]
    fn ground(&self, _: usize) -> Ground {
        self.plan.ground
    }

    #[inline(always)]
    fn is_above(&self, unit: usize, _: usize) -> bool {
        self.plan.higher == Some(self.side(unit))
    }

    /// Among enemies as near, the one opposite: first against first, second against second.
    #[inline(always)]
    fn nearest_enemy(&self, unit: usize) -> Option<usize> {
        if N == 2 {
            return Some(1 - unit).filter(|&enemy| self.stands(enemy));
        }
        let file = |unit: usize| if unit < self.reds() { unit } else { unit - self.reds() };
        let enemies = self.members(self.side(unit).other());
        enemies.min_by_key(|&enemy| (self.gap(unit, enemy), file(enemy) != file(unit)))
    }

    #[inline(always)]
    fn company(&self, unit: usize, within: &Nearness) -> Neighbours {
        let pressed =
            self.nearest_enemy(unit).filter(|&enemy| self.gap(unit, enemy) <= within.enemy);
        let aspect = pressed.map(|enemy| self.aspect(unit, enemy));
        let mut friends = self.members(self.side(unit)).filter(|&friend| friend != unit);
        Neighbours {
            enemy_near: aspect.is_some(),
            enemy_on_flank: aspect == Some(Aspect::Flank),
            enemy_in_rear: aspect == Some(Aspect::Rear),
            friends_routing: false,
            supported: N > 2 && friends.any(|friend| self.gap(unit, friend) <= within.support),
        }
    }

    #[inline(always)]
    fn beside(&self, unit: usize, within: Length, visit: impl FnMut(usize)) {
        let friends = self.members(self.side(unit));
        friends
            .filter(|&friend| friend != unit && self.gap(unit, friend) <= within)
            .for_each(visit);
    }

    #[inline(always)]
    fn target(&self, unit: usize, reach: Length, _: f32) -> Option<Shot> {
        let target = self.nearest_enemy(unit)?;
        let range = self.gap(unit, target);
        (range <= reach && self.aspect(unit, target) == Aspect::Front).then_some(Shot {
            target,
            range,
            bearing: 100,
        })
    }

    #[inline(always)]
    fn can_charge(&self, unit: usize, target: usize, allowance: Length) -> bool {
        self.aspect(unit, target) == Aspect::Front
            && self.gap(unit, target) <= self.plan.slowed(allowance)
    }

    #[inline(always)]
    fn charge(
        &mut self,
        unit: usize,
        target: usize,
        allowance: Length,
        short: Length,
    ) -> (Length, bool) {
        let wanted = (self.gap(unit, target) - short).max(0);
        // Nobody passes an enemy, so red always stays below blue.
        let room = self.nearest_enemy(unit).map_or(wanted, |enemy| self.gap(unit, enemy));
        let distance = wanted.min(room).min(self.plan.slowed(allowance));
        self.shift(unit, distance);
        let spent = if self.plan.pace == 100 { distance } else { distance * 100 / self.plan.pace };
        (spent, distance == wanted)
    }

    #[inline(always)]
    fn retire(&mut self, unit: usize, _: Option<usize>, allowance: Length) {
        self.shift(unit, -self.plan.slowed(allowance));
    }

    #[inline(always)]
    fn recoil(&mut self, unit: usize, _: usize, distance: Length) {
        self.shift(unit, -distance);
    }

    #[inline(always)]
    fn ample(&self, unit: usize, target: usize) -> Length {
        if self.plan.pace == 100 { self.gap(unit, target) } else { Length::MAX }
    }

    #[inline(always)]
    fn flee(&mut self, unit: usize, _: Option<usize>, _: Length) -> bool {
        self.remove(unit);
        false
    }

    #[inline(always)]
    fn face(&mut self, unit: usize, enemy: usize, _: Length) {
        self.turn_on(unit, enemy);
    }

    #[inline(always)]
    fn turn_on(&mut self, unit: usize, _: usize) {
        self.lane.outflanked &= !(1 << unit);
    }

    #[inline(always)]
    fn reshape(&mut self, _: usize, _: impl FnOnce() -> Footprint) -> bool {
        true
    }

    #[inline(always)]
    fn remove(&mut self, unit: usize) {
        for mask in [&mut self.lane.present, &mut self.lane.outflanked, &mut self.lane.in_cover] {
            *mask &= !(1 << unit);
        }
    }

    #[inline(always)]
    fn beaten(&self) -> [bool; 2] {
        [self.lane.present & ((1 << self.reds()) - 1) == 0, self.lane.present >> self.reds() == 0]
    }

    #[inline(always)]
    fn record(&mut self, _: usize, _: UnitStat, _: u32) {}
}
