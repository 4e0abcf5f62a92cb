//! Who can be fired on, and where a galloper can ride.

use arrayvec::ArrayVec;
use glam::{Vec2, vec2};

use super::{Body, Table, rounded};
use crate::army::Side;
use crate::field::{Length, Rect, Shot};

/// A unit gives up after finding this many of the nearest enemies masked.
const MOST_TRIED: usize = 4;

impl Table {
    #[inline]
    pub(super) fn best_shot(&self, unit: usize, reach: Length, arc: f32) -> Option<Shot> {
        let Body { rect, side, footprint, mark, .. } = &self.bodies[unit];
        let limit = reach as f32 + 0.5;
        let mut nearest = ArrayVec::<(f32, usize, f32), MOST_TRIED>::new();
        let mut zone = *rect;
        if footprint.all_round {
            zone.half += limit;
        } else {
            zone.centre = rect.front() + rect.facing * (limit / 2.0);
            zone.half = vec2(rect.half.x + limit * arc.min(1.0), limit / 2.0);
        }
        self.index.near(&zone, 0.0, &self.standing[side.other()], |enemy| {
            let range = rect.gap_squared(self.rect(enemy));
            if range > limit * limit {
                return;
            }
            let (centre, extent) = rect.view(self.rect(enemy));
            // The whole front bears on what is dead ahead, and less and less towards the arc's
            // edge.
            let ahead = centre.y - rect.half.y;
            let aside = (centre.x.abs() - extent.x).max(0.0);
            let bearing = if footprint.all_round {
                1.0
            } else {
                1.0 - aside / (rect.half.x + ahead.max(0.0) * arc)
            };
            if bearing <= 0.0 || ahead <= 0.0 && !footprint.all_round {
                return;
            }
            let is_mark = |enemy: usize| *mark == Some(enemy as u16);
            let comes_first = |other: &&(f32, usize, f32)| is_mark(other.1) || other.0 <= range;
            let place = if is_mark(enemy) { 0 } else { nearest.iter().filter(comes_first).count() };
            if place < MOST_TRIED {
                nearest.truncate(MOST_TRIED - 1);
                nearest.insert(place, (range, enemy, bearing));
            }
        });
        let (range, target, bearing) =
            nearest.into_iter().find(|&(_, enemy, _)| self.sees(unit, enemy))?;
        Some(Shot {
            target,
            range: rounded(range.sqrt()),
            bearing: rounded(bearing * 100.0).max(1),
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
        let (direction, length) = (to - from).normalize_and_length();
        let is_high = |unit: usize| self.bodies[unit].footing.on_hill;
        let masks = |other: usize| {
            other != unit
                && other != enemy
                && self.rect(other).clip(from, direction, length).is_some()
                && (is_high(other) || !is_high(unit) && !is_high(enemy))
        };
        self.index.any(from.min(to), from.max(to), &self.present, masks)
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
        self.index.along(from, to, Vec2::splat(berth), &self.standing[side.other()], |enemy| {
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
