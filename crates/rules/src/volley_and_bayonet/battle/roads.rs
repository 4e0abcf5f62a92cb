//! Marching by road, which only March orders allow.

use glam::Vec2;
use wargame::doctrine::Intent;
use wargame::field::{Feature, Field, Footprint, Length, Rect, Table};

use super::super::words::Order;
use super::turn::Turn;

/// The most stretches of road in one move.
const MOST_LEGS: usize = 8;
/// A stretch that gains less than this is not worth following.
const LEAST_GAIN: f32 = 100.0;

fn roads(table: &Table) -> impl Iterator<Item = &Rect> {
    table.terrain.pieces.iter().filter(|piece| piece.feature == Feature::Road).map(|own| &own.rect)
}

/// The point on a stretch's middle line that is nearest to `point`.
fn on_the_crown(road: &Rect, point: Vec2) -> Vec2 {
    let ends = road.half - road.half.min_element();
    road.world(road.local(point).clamp(-ends, ends))
}

/// Of the stretches `within` a distance of `from`, the one that leads nearest to `goal`: where to
/// join it, and where to leave it.
fn best_leg(table: &Table, from: Vec2, within: f32, goal: Vec2) -> Option<(Vec2, Vec2)> {
    roads(table)
        .filter(|road| road.distance_squared(from) <= within * within)
        .map(|road| (on_the_crown(road, from), on_the_crown(road, goal)))
        .filter(|(join, leave)| {
            leave.distance(goal) + LEAST_GAIN < join.distance(goal).min(from.distance(goal))
        })
        .min_by(|a, b| a.1.distance(goal).total_cmp(&b.1.distance(goal)))
}

impl Turn<'_> {
    /// A unit on a road under March orders strings out along it, and any other closes up again,
    /// as soon as there is room.
    pub(super) fn change_shape(&mut self, unit: usize) {
        if !self.headquarters.has_roads {
            return;
        }
        let (table, book, troop) = (&mut *self.play.field, self.play.book, &self.play.troops[unit]);
        let centre = table.rect(unit).centre;
        let marches = self.play.units[unit].order == Order::March
            && roads(table).any(|road| road.contains(centre));
        if marches != self.marks[unit].in_column
            && table.reshape(unit, || book.footprint(troop, marches))
        {
            self.marks[unit].in_column = marches;
        } else if self.marks[unit].in_column {
            // With no room to close up it stays strung out, but only March has the road's speed.
            table.reshape(unit, || Footprint { marching: marches, ..book.footprint(troop, true) });
        }
    }

    /// Joins and follows a road, round its bends, if one goes the right way. Returns whether that
    /// took the unit's move.
    pub(super) fn take_road(&mut self, unit: usize, intent: Intent, allowance: Length) -> bool {
        if self.play.units[unit].order != Order::March || !self.headquarters.has_roads {
            return false;
        }
        let (table, start) = (&*self.play.field, self.play.field.rect(unit).centre);
        let (goal, mut distance) = match intent {
            Intent::March(to) => (to, f32::MAX),
            Intent::Close { enemy, short } | Intent::Advance { enemy, short, .. } => {
                (table.rect(enemy).centre, (table.gap(unit, enemy) - short) as f32)
            }
            Intent::Support(friend) => (table.rect(friend).centre, f32::MAX),
            Intent::Retire(_) => return false,
            _ => return self.marks[unit].in_column,
        };
        let mut left = allowance as f32;
        if !self.marks[unit].in_column {
            let within = self.play.book.command.range;
            let Some((join, leave)) = best_leg(table, start, within, goal) else { return false };
            self.play.field.march(unit, join, (leave - join).normalize(), allowance);
            self.change_shape(unit);
            if !self.marks[unit].in_column {
                return self.play.field.rect(unit).centre != start;
            }
            left -= start.distance(join);
        }
        let table = &mut *self.play.field;
        let pace = table.terrain.going(Feature::Road).pace;
        for _ in 0..MOST_LEGS {
            let from = table.rect(unit).centre;
            let Some((join, leave)) = best_leg(table, from, 0.0, goal) else { break };
            let to = from.move_towards(leave, distance.max(0.0));
            table.march(unit, to, (leave - join).normalize(), left as Length);
            let gone = table.rect(unit).centre.distance(from);
            (left, distance) = (left - gone / pace.max(0.01), distance - gone);
            if gone < LEAST_GAIN || left < LEAST_GAIN {
                return true;
            }
        }
        table.rect(unit).centre != start
    }
}
