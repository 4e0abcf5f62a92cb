//! Filing through a ford or round a barrier, out of the enemy's way. A file follows its head and
//! crowds past its friends, where wheeling whole units would jam them on the bank.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::{Body, Table, standing};
use crate::field::{Length, Rect};

/// The shares of its move at which a unit looks for room, best first. It goes beyond its move only
/// to get clear of a friend.
const STOPS: [f32; 6] = [1.0, 1.25, 0.75, 1.5, 0.5, 0.25];
/// Between files that go abreast.
const ELBOW_ROOM: f32 = 30.0;

impl Table {
    /// Moves a unit along the way round to `to`. Returns whether it moved, or nothing if an enemy
    /// is too near for that.
    pub(super) fn file(&mut self, unit: usize, to: Vec2, allowance: f32) -> Option<bool> {
        let Body { rect, side, .. } = self.bodies[unit];
        let reach = 1.5 * allowance + 2.0 * rect.half.max_element();
        if self.has_within(unit, reach as Length, standing(side.other())) {
            return None;
        }
        let stops = STOPS.map(|share| self.along_the_way(unit, to, share * allowance));
        let mut places = ArrayVec::<Rect, { 3 * STOPS.len() }>::new();
        for stop in stops.into_iter().filter(|stop| stop.centre != rect.centre) {
            let aside = stop.right() * (2.0 * stop.half.x + ELBOW_ROOM);
            let nearer = aside * aside.dot(rect.centre - stop.centre).signum();
            let abreast = [stop.centre, stop.centre + nearer, stop.centre - nearer];
            let is_near = |centre: &Vec2| centre.distance(rect.centre) <= 1.5 * allowance + 1.0;
            let open =
                abreast.into_iter().filter(is_near).filter(|&at| self.can_stand(stop.centre, at));
            places.extend(open.map(|centre| Rect { centre, ..stop }));
        }
        let place = places.into_iter().find(|place| self.has_room(unit, place));
        Some(place.map(|place| self.place(unit, place)).is_some())
    }

    /// Where a unit would be after so long on the way round, with nobody in it.
    fn along_the_way(&self, unit: usize, to: Vec2, mut left: f32) -> Rect {
        let Body { mut rect, footprint, .. } = self.bodies[unit];
        let berth = self.berth(unit);
        // To the near bank, to the far one, and on.
        for _ in 0..3 {
            let next = self.terrain.way_round(rect.centre, to, berth).unwrap_or(to);
            let (direction, distance) = (next - rect.centre).normalize_and_length();
            if distance < 1.0 || left < 1.0 {
                break;
            }
            if !footprint.all_round {
                left -= (rect.facing.distance(direction) * rect.half.x).min(left / 3.0);
                rect.facing = direction;
            }
            // A file is no wider than the way that it takes.
            let head = Rect { half: Vec2::ZERO, ..rect };
            let who = if footprint.marching { &head } else { &rect };
            let (gone, spent) =
                self.terrain.travel(who, direction, distance, left, footprint.marching);
            (rect.centre, left) = (rect.centre + direction * gone, left - spent);
        }
        rect
    }
}
