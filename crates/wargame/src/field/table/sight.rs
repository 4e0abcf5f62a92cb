//! Who can be fired on, and where a galloper can ride.

use glam::{Vec2, Vec4, vec2};

use super::{Body, PRESENT, Table, rounded, standing};
use crate::army::Side;
use crate::field::{Length, Rect, Shot, keep_least, lanes};

impl Table {
    /// A unit gives up after finding the four nearest enemies masked.
    #[inline]
    pub(super) fn best_shot(&self, unit: usize, reach: Length, arc: f32) -> Option<Shot> {
        let Body { rect, side, footprint, mark, .. } = &self.bodies[unit];
        let limit = reach as f32 + 0.5;
        let mut zone = *rect;
        if footprint.all_round {
            zone.half += limit;
        } else {
            zone.centre = rect.front() + rect.facing * (limit / 2.0);
            zone.half = vec2(rect.half.x + limit * arc.min(1.0), limit / 2.0);
        }
        // Each shot is one number, so that its mark comes first, and then the nearest.
        let mut nearest = [u64::MAX; 4];
        self.index.any_four((zone.centre, zone.extent()), standing(side.other()), |four, bits| {
            let seen = self.fours[four].seen_from(rect);
            let mut bits = bits & seen.gap_squared.cmple(Vec4::splat(limit * limit)).bitmask();
            // The whole front bears on what is dead ahead, and less and less towards the arc's
            // edge.
            let mut bearing = Vec4::ONE;
            if !footprint.all_round {
                let ahead = seen.ahead - rect.half.y;
                let aside = (seen.aside - seen.half_width).max(Vec4::ZERO);
                bearing -= aside / (ahead.max(Vec4::ZERO) * arc + rect.half.x);
                bits &= !(bearing.cmple(Vec4::ZERO) | ahead.cmple(Vec4::ZERO)).bitmask();
            }
            for lane in lanes(bits) {
                let enemy = (4 * four + lane) as u16;
                let shot = u64::from(*mark != Some(enemy)) << 56
                    | u64::from(seen.gap_squared.to_array()[lane].to_bits()) << 24
                    | u64::from(enemy) << 8
                    | u64::from(rounded(bearing.to_array()[lane] * 100.0) as u8);
                keep_least(&mut nearest, shot);
            }
            false
        });
        let target = |shot: u64| usize::from((shot >> 8) as u16);
        let mut shots = nearest.into_iter().take_while(|&shot| shot < u64::MAX);
        let shot = shots.find(|&shot| self.sees(unit, target(shot)))?;
        Some(Shot {
            target: target(shot),
            range: rounded(f32::from_bits((shot >> 24) as u32).sqrt()),
            bearing: (shot as u8).max(1).into(),
        })
    }

    /// Whether the line of fire is free of terrain and of other units.
    #[inline]
    pub fn sees(&self, unit: usize, enemy: usize) -> bool {
        let (from, to) = self.rect(unit).sight_line(self.rect(enemy));
        !self.is_masked_along(unit, enemy, (from, to)) && self.terrain.can_see(from, to)
    }

    /// Whether another unit is in the line of fire. From a hill, or at a hill, one fires over
    /// units.
    #[inline]
    pub fn is_masked(&self, unit: usize, enemy: usize) -> bool {
        self.is_masked_along(unit, enemy, self.rect(unit).sight_line(self.rect(enemy)))
    }

    #[inline]
    fn is_masked_along(&self, unit: usize, enemy: usize, (from, to): (Vec2, Vec2)) -> bool {
        let is_high = |unit: usize| self.bodies[unit].footing.on_hill;
        let masks = |other: usize| {
            let (direction, length) = (to - from).normalize_and_length();
            self.rect(other).clip(from, direction, length).is_some()
                && (is_high(other) || !is_high(unit) && !is_high(enemy))
        };
        self.index.any(from.min(to), from.max(to), PRESENT.but(unit).but(enemy), masks)
    }

    /// Whether a rider of `side` can get from one point to another within `allowance`, paying for
    /// the going and keeping `berth` from the enemy. He tries the straight way, then dog-legs.
    pub fn can_ride(&self, side: Side, from: Vec2, to: Vec2, allowance: f32, berth: f32) -> bool {
        let direct = from.distance(to);
        if direct > allowance {
            return false;
        }
        if self.ride(side, from, to, berth) <= allowance {
            return true;
        }
        let mut beset = false;
        for end in [to, from] {
            self.around(end, berth - 1.0, side.other(), |_| beset = true);
        }
        if beset {
            return false;
        }
        // No dog-leg can stray further than this and still be short enough.
        let widest = (allowance * allowance - direct * direct).sqrt() / 2.0;
        let aside = (to - from).normalize_or(Table::forward(side)).perp() * widest;
        let bends =
            [0.33, -0.33, 0.66, -0.66, 0.98, -0.98].map(|share| from.midpoint(to) + aside * share);
        let mut ways = bends.into_iter().chain(self.terrain.way_round(from, to, 50.0));
        ways.any(|way| {
            self.ride(side, from, way, berth) + self.ride(side, way, to, berth) <= allowance
        })
    }

    /// What a straight ride costs: infinite if it is barred.
    fn ride(&self, side: Side, from: Vec2, to: Vec2, berth: f32) -> f32 {
        let (direction, length) = (to - from).normalize_and_length();
        let mut barred = false;
        self.index.along(from, to, Vec2::splat(berth), standing(side.other()), |enemy| {
            let enemy = self.rect(enemy);
            let to_path = |point: Vec2| {
                (point - from - direction * (point - from).dot(direction).clamp(0.0, length))
                    .length_squared()
            };
            let ends = enemy.distance_squared(from).min(enemy.distance_squared(to));
            barred = barred
                || enemy.corners().into_iter().map(to_path).fold(ends, f32::min) < berth * berth
                || enemy.clip(from, direction, length).is_some();
        });
        match self.terrain.travel(&Rect::point(from), direction, length, f32::MAX, true) {
            (gone, spent) if gone >= length && !barred => spent,
            _ => f32::INFINITY,
        }
    }
}
