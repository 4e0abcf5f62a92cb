//! Moving on the table. A unit may pass through friends if it clears them, and never through
//! enemies.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use arrayvec::ArrayVec;
use glam::{Vec2, vec2};

use super::{Body, PRESENT, Table};
use crate::field::{Aspect, Field, Length, Rect};

/// The cosine of the widest slant in an oblique move or a charge: 45°.
const SLANT: f32 = FRAC_1_SQRT_2;
/// The cosine of an angle too small to wheel through: about 2.5°.
const ALIGNED: f32 = 0.999;
/// Distances under this, in hundredths, are not worth a move.
const THERE: f32 = 25.0;
/// How far behind a friend an advance halts.
const QUEUE: f32 = 200.0;
/// No road more than triples a move.
const FASTEST: f32 = 3.0;

/// A straight run at an enemy.
pub(super) struct Approach {
    pub direction: Vec2,
    pub distance: f32,
    pub spent: f32,
    pub arrives: bool,
}

impl Table {
    /// Closes on an enemy until `short` of it, wheeling as need be. Returns whether it moved.
    pub fn close_on(
        &mut self,
        unit: usize,
        enemy: usize,
        allowance: Length,
        short: Length,
    ) -> bool {
        let rect = *self.rect(unit);
        let distance = (self.gap(unit, enemy) - short).max(0) as f32;
        let direction = self.aim(unit, enemy);
        let goal = rect.centre + direction * distance;
        // What bars the way may lie beyond the halt, between the unit and its enemy.
        let way = (distance > 0.0).then(|| self.way_round(unit, goal)).flatten();
        match way {
            Some(way) => self.go_round(unit, (way, goal), allowance as f32),
            None => self.steer(unit, goal, Some(direction), allowance as f32),
        }
    }

    /// Marches to a place and faces a given way there. Returns whether it moved.
    pub fn march(&mut self, unit: usize, to: Vec2, facing: Vec2, allowance: Length) -> bool {
        let at = self.rect(unit).centre;
        let is_in_defile = || self.terrain.is_defile(at, self.rect(unit).half.max_element());
        match self.way_round(unit, to) {
            Some(way) => self.go_round(unit, (way, to), allowance as f32),
            None if is_in_defile() && to.distance(at) > allowance as f32 => {
                self.go_round(unit, (to, to), allowance as f32)
            }
            None => self.steer(unit, to, Some(facing), allowance as f32),
        }
    }

    fn go_round(&mut self, unit: usize, (way, to): (Vec2, Vec2), allowance: f32) -> bool {
        self.file(unit, to, allowance).unwrap_or_else(|| self.steer(unit, way, None, allowance))
    }

    /// The point on the way to `to` at which a unit would be `short` of an enemy, or else `to`.
    #[inline]
    pub fn short_of(&self, unit: usize, to: Vec2, enemy: usize, short: Length) -> Vec2 {
        let rect = self.rect(unit);
        let gap_at = |centre| Rect { centre, ..*rect }.gap_squared(self.rect(enemy)).sqrt();
        let (direction, distance) = (to - rect.centre).normalize_and_length();
        let contact = rect.sweep(direction, self.rect(enemy)).map_or(distance, |own| own.0);
        let to = rect.centre + direction * distance.min(contact);
        let (now, then, short) = (gap_at(rect.centre), gap_at(to), short as f32);
        if then >= short.min(now) - THERE || !self.stands(enemy) {
            return rect.centre + direction * distance;
        }
        rect.centre.lerp(to, (now - short).max(0.0) / (now - then))
    }

    /// Makes one unit's move, in which it may turn through so many radians in all.
    pub fn turning<T>(&mut self, most: f32, go: impl FnOnce(&mut Self) -> T) -> T {
        self.turn_left = most;
        let result = go(self);
        self.turn_left = f32::INFINITY;
        result
    }

    /// Moves in any direction without turning. Returns whether it moved.
    pub fn sidle(&mut self, unit: usize, direction: Vec2, allowance: Length) -> bool {
        self.slide(unit, direction, f32::MAX, allowance as f32).0 > 0.0
    }

    /// Goes towards a place without turning. Returns whether it moved.
    pub fn sidle_to(&mut self, unit: usize, to: Vec2, allowance: Length) -> bool {
        let (direction, distance) = (to - self.rect(unit).centre).normalize_and_length();
        distance >= THERE && self.slide(unit, direction, distance, allowance as f32).0 > 0.0
    }

    /// Whether the enemy lies square across the middle of this unit's path.
    #[inline]
    pub fn is_ahead(&self, unit: usize, enemy: usize) -> bool {
        let rect = self.rect(unit);
        let (centre, extent) = rect.view(self.rect(enemy));
        centre.y > 0.0 && centre.x.abs() <= extent.x + rect.half.x / 2.0
    }

    /// The way to face so as to have the enemy ahead.
    #[inline]
    pub fn aim(&self, unit: usize, enemy: usize) -> Vec2 {
        let (rect, other) = (self.rect(unit), self.rect(enemy));
        if self.is_ahead(unit, enemy) {
            return rect.facing;
        }
        // Aiming a little inside its nearest corner keeps it ahead as both move.
        (other.nearest(rect.centre).lerp(other.centre, 0.25) - rect.centre)
            .normalize_or(rect.facing)
    }

    /// Where to make for first, if the straight way is barred.
    #[inline]
    pub fn way_round(&self, unit: usize, to: Vec2) -> Option<Vec2> {
        self.terrain.way_round(self.rect(unit).centre, to, self.berth(unit))
    }

    /// The last point of the way round, if there is one.
    pub fn far_bank(&self, unit: usize, to: Vec2) -> Option<Vec2> {
        let next = |&from: &Vec2| self.terrain.way_round(from, to, self.berth(unit));
        std::iter::successors(self.way_round(unit, to), next).take(3).last()
    }

    /// The room that a unit leaves in going round a corner.
    #[inline]
    pub(super) fn berth(&self, unit: usize) -> f32 {
        self.rect(unit).half.x.clamp(100.0, 400.0)
    }

    fn steer(&mut self, unit: usize, to: Vec2, facing: Option<Vec2>, allowance: f32) -> bool {
        let Body { rect: before, footprint, .. } = self.bodies[unit];
        let (direction, distance) = (to - before.centre).normalize_and_length();
        let mut left = allowance;
        if let Some(facing) =
            facing.filter(|&facing| self.sidesteps(unit, direction, distance, facing))
        {
            left -= self.wheel(unit, facing, left);
            self.slide(unit, direction, distance, left * self.sideways);
            return *self.rect(unit) != before;
        }
        if distance >= THERE {
            let slant = direction.dot(before.facing);
            let slides = footprint.all_round || footprint.oblique && slant >= SLANT;
            // A far place is reached at a slant, which keeps a line's facing; a near one is faced.
            if !slides {
                left -= self.wheel(unit, direction, left);
            } else if let Some(facing) = facing.filter(|_| distance < 2.0 * allowance) {
                left -= self.wheel(unit, facing, left / 2.0);
            }
            let ahead = self.rect(unit).facing;
            let slant = direction.dot(ahead);
            let exact = slides || slant >= ALIGNED || footprint.oblique && slant >= SLANT;
            let (mut gone, mut spent) =
                if exact { self.slide(unit, direction, distance, left) } else { (0.0, 0.0) };
            // Hemmed in on one side, it goes straight on and tries again.
            if gone < distance.min(left) / 4.0 && slant > 0.3 && ahead != direction {
                let (more, cost) = self.slide(unit, ahead, distance * slant, left - spent);
                (gone, spent) = (gone + more, spent + cost);
            }
            left = if gone < distance - THERE { 0.0 } else { left - spent };
        }
        if let Some(facing) = facing {
            self.wheel(unit, facing, left);
        }
        *self.rect(unit) != before
    }

    /// Whether a place to the side or rear is sooner reached without turning to it.
    #[inline]
    fn sidesteps(&self, unit: usize, direction: Vec2, distance: f32, facing: Vec2) -> bool {
        let Body { rect, footprint, .. } = &self.bodies[unit];
        let turns = (direction.distance(rect.facing) + direction.distance(facing)) * rect.half.x;
        footprint.oblique
            && !footprint.all_round
            && distance >= THERE
            && direction.dot(rect.facing) < SLANT
            && direction.dot(facing) < SLANT
            && distance < (distance + turns) * self.sideways
    }

    /// Where a march would take a unit over open ground with nobody in the way, near enough.
    #[inline]
    pub fn reckon(&self, unit: usize, to: Vec2, facing: Vec2, allowance: f32) -> Rect {
        let Body { rect, footprint, .. } = &self.bodies[unit];
        let (direction, distance) = (to - rect.centre).normalize_and_length();
        let (mut end, mut left) = (*rect, allowance);
        let wheel = |end: &mut Rect, left: &mut f32, towards: Vec2| {
            if end.facing.dot(towards) < -0.2 {
                (end.facing, *left) = (-end.facing, *left - footprint.about_face);
            }
            let cost = 1.05 * end.facing.distance(towards) * end.half.x;
            end.facing = match cost <= *left {
                true => towards,
                false => end.facing.lerp(towards, left.max(0.0) / cost).normalize_or(towards),
            };
            *left = (*left - cost).max(0.0);
        };
        if self.sidesteps(unit, direction, distance, facing) {
            wheel(&mut end, &mut left, facing);
            end.centre += direction * distance.min(left * self.sideways);
            return end;
        }
        if distance >= THERE {
            if !footprint.all_round && (!footprint.oblique || direction.dot(rect.facing) < SLANT) {
                wheel(&mut end, &mut left, direction);
            }
            end.centre += direction * distance.min(left);
            left -= distance;
        }
        if left > 0.0 {
            wheel(&mut end, &mut left, facing);
        }
        end
    }

    /// Wheels about its centre, paying for the path of its flank. Returns the allowance spent.
    #[inline]
    pub(super) fn wheel(&mut self, unit: usize, towards: Vec2, allowance: f32) -> f32 {
        let Body { mut rect, footprint, .. } = self.bodies[unit];
        if rect.facing.dot(towards) >= ALIGNED || allowance < THERE || footprint.all_round {
            return 0.0;
        }
        let mut spent = 0.0;
        if rect.facing.dot(towards) < -0.2 && self.turn_left >= PI {
            self.turn_left -= PI;
            rect.facing = -rect.facing;
            spent = footprint.about_face.min(allowance);
            self.turn_in_place(unit, rect);
        }
        let wanted = libm::atan2f(rect.facing.perp_dot(towards), rect.facing.dot(towards));
        let most = ((allowance - spent) / rect.half.x).min(self.turn_left);
        let angle = wanted.clamp(-most, most);
        for angle in [angle, angle / 3.0] {
            let facing = if angle == wanted {
                towards
            } else {
                let (sin, cos) = libm::sincosf(angle);
                vec2(cos, sin).rotate(rect.facing).normalize()
            };
            // A wheel that would brush a neighbour is made a pace further back.
            for back in [0.0, rect.half.x * angle.abs().min(1.0)] {
                let turned = Rect { centre: rect.centre - rect.facing * back, facing, ..rect };
                if self.has_room(unit, &turned)
                    && (back == 0.0 || self.can_stand(rect.centre, turned.centre))
                {
                    self.turn_in_place(unit, turned);
                    self.turn_left -= angle.abs();
                    return spent + angle.abs() * rect.half.x;
                }
            }
        }
        spent
    }

    pub(super) fn can_stand(&self, from: Vec2, to: Vec2) -> bool {
        self.index.covers(to) && self.terrain.is_open(from, to)
    }

    /// Moves without turning, and stays on the table. Returns the distance and what it cost.
    #[inline]
    pub(super) fn slide(
        &mut self,
        unit: usize,
        direction: Vec2,
        length: f32,
        allowance: f32,
    ) -> (f32, f32) {
        let Body { rect, footprint, .. } = &self.bodies[unit];
        if allowance <= 0.0 {
            return (0.0, 0.0);
        }
        let room = (self.half - rect.extent() - rect.centre * direction.signum())
            / direction.abs().max(Vec2::splat(1e-9));
        let room = Vec2::select(direction.abs().cmplt(Vec2::splat(1e-3)), Vec2::MAX, room);
        let wanted = length.min(room.min_element());
        let length = wanted.min(allowance * FASTEST);
        if length <= 0.0 {
            return (0.0, 0.0);
        }
        let (open, spent) =
            self.terrain.travel(rect, direction, length, allowance, footprint.marching);
        // An advance queues at a distance; a unit that is going back packs in as it can.
        let spacing = if direction.dot(rect.facing) > 0.0 { QUEUE } else { 0.0 };
        // One that is half way through a friend, and bound for beyond it, is placed clear.
        let over = if spacing > 0.0 { (wanted - open).clamp(0.0, open) } else { 0.0 };
        let gone = self.clear_run(unit, direction, open, (spacing, over));
        let gone = if gone > open && !self.can_stand(rect.centre, rect.centre + direction * gone) {
            self.clear_run(unit, direction, open, (spacing, 0.0))
        } else {
            gone
        };
        if gone <= 0.0 {
            return (0.0, 0.0);
        }
        self.shift(unit, direction * gone);
        (gone, spent * gone.min(open) / open)
    }

    #[inline]
    pub(super) fn shift(&mut self, unit: usize, by: Vec2) {
        let rect = self.rect(unit);
        self.place(unit, Rect { centre: rect.centre + by, ..*rect });
    }

    /// How much of `length` the unit can go and end clear of everyone, and `spacing` behind any
    /// friend. To clear one it may go up to `over` further.
    #[inline]
    fn clear_run(
        &self,
        unit: usize,
        direction: Vec2,
        length: f32,
        (spacing, over): (f32, f32),
    ) -> f32 {
        let Body { rect, side, .. } = &self.bodies[unit];
        let mut limit = length + over;
        let mut friends = ArrayVec::<(f32, f32), 16>::new();
        self.index.along(
            rect.centre,
            rect.centre + direction * (limit + spacing),
            rect.extent(),
            PRESENT.but(unit),
            |other| {
                if let Some(stretch) = rect.sweep(direction, self.rect(other))
                    && (self.side(other) != *side
                        || friends.try_push(((stretch.0 - spacing).max(0.0), stretch.1)).is_err())
                {
                    limit = limit.min(stretch.0);
                }
            },
        );
        let inside = |at: f32| friends.iter().find(|(enter, leave)| *enter < at && at < *leave);
        let mut further = length.min(limit);
        while let Some((_, leave)) = inside(further) {
            further = *leave;
        }
        if further <= limit {
            return further;
        }
        let mut shorter = length.min(limit);
        while let Some((enter, _)) = inside(shorter) {
            shorter = *enter;
        }
        shorter
    }

    /// Nobody may be in the way of a charge, friend or enemy.
    pub(super) fn run_at(
        &self,
        unit: usize,
        target: usize,
        allowance: Length,
        short: Length,
    ) -> Option<Approach> {
        let (Body { rect, footprint, .. }, other) = (&self.bodies[unit], self.rect(target));
        let (direction, contact) = match rect.sweep(rect.facing, other) {
            Some((contact, _)) => (rect.facing, contact),
            None => {
                let direction = self.aim(unit, target);
                let may_slant = footprint.oblique && direction.dot(rect.facing) >= SLANT;
                (direction, rect.sweep(direction, other).filter(|_| may_slant)?.0)
            }
        };
        let wanted = (contact - short as f32).max(0.0);
        let (mut distance, spent) =
            self.terrain.travel(rect, direction, wanted, allowance as f32 + 0.5, false);
        if distance < wanted {
            distance = (distance - 0.5).max(0.0);
        }
        let open = distance;
        self.index.along(
            rect.centre,
            rect.centre + direction * open,
            rect.extent(),
            PRESENT.but(unit).but(target),
            |third| {
                if let Some((enter, _)) = rect.sweep(direction, self.rect(third)) {
                    distance = distance.min(enter);
                }
            },
        );
        let spent =
            if distance < open { spent * distance / open } else { spent.min(allowance as f32) };
        Some(Approach { direction, distance, spent, arrives: distance >= wanted - 0.5 })
    }

    /// Straight back from an enemy in front; directly away from any other; else towards home.
    pub(super) fn away(&self, unit: usize, from: Option<usize>) -> Vec2 {
        let Body { rect, side, footprint, .. } = &self.bodies[unit];
        let home = -Self::forward(*side);
        match from {
            Some(enemy) if !footprint.all_round && self.aspect(unit, enemy) == Aspect::Front => {
                -rect.facing
            }
            Some(enemy) => (rect.centre - self.rect(enemy).nearest(rect.centre)).normalize_or(home),
            None => home,
        }
    }

    /// Returns whether the router is still in the battle: not off the table, and not trapped.
    pub(super) fn run_away(&mut self, unit: usize, from: Option<usize>, allowance: f32) -> bool {
        let Body { rect, .. } = self.bodies[unit];
        // It runs from the enemy and for home, and splits the difference.
        let (away, home) = (self.away(unit, from), self.away(unit, None));
        let first = if away.dot(home) > -0.5 { (away + home).normalize() } else { away };
        let slants = [Vec2::X, vec2(SLANT, SLANT), vec2(SLANT, -SLANT), Vec2::Y, Vec2::NEG_Y];
        for direction in slants.map(|slant| slant.rotate(first)) {
            let (open, _) = self.terrain.travel(&rect, direction, allowance, allowance, false);
            let gone = self.clear_run(unit, direction, open, (0.0, allowance / 2.0));
            let end = rect.centre + direction * gone;
            if gone >= allowance / 5.0 && self.terrain.is_passable(end) {
                self.shift(unit, direction * gone);
                return self.index.covers(end);
            }
        }
        false
    }
}
