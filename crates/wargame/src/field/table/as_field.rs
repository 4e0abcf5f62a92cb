//! The table's answers to what the rules ask of any field.

use glam::{Vec2, Vec4, vec2};

use super::{Body, Presence, Table, rounded, routing, standing};
use crate::field::{
    Aspect, Cover, Field, Footprint, Ground, HEAD_ON, Length, Nearness, Neighbours, Rect, Shot,
    UnitStat, lanes,
};

impl Field for Table {
    const KEEPS_ROUTERS: bool = true;

    #[inline(always)]
    fn stands(&self, unit: usize) -> bool {
        self.presence(unit) == Presence::Standing
    }

    #[inline(always)]
    fn gap(&self, unit: usize, other: usize) -> Length {
        rounded(self.rect(unit).gap_squared(self.rect(other)).sqrt())
    }

    #[inline]
    fn aspect(&self, unit: usize, other: usize) -> Aspect {
        let (Body { rect, footprint, .. }, other) = (&self.bodies[unit], self.rect(other));
        if footprint.all_round || rect.is_head_on(other) {
            return Aspect::Front;
        }
        let seen = rect.local(other.centre);
        let beyond = seen.abs() - rect.half;
        if seen.y > 0.0 && beyond.y >= beyond.x {
            Aspect::Front
        } else if beyond.y >= beyond.x {
            Aspect::Rear
        } else {
            Aspect::Flank
        }
    }

    #[inline(always)]
    fn cover(&self, unit: usize) -> Cover {
        self.bodies[unit].footing.best_cover()
    }

    #[inline(always)]
    fn cover_from(&self, unit: usize, enemy: usize) -> Cover {
        self.bodies[unit].footing.cover_from(self.rect(unit), self.rect(enemy).centre)
    }

    #[inline(always)]
    fn ground(&self, unit: usize) -> Ground {
        self.bodies[unit].footing.ground
    }

    #[inline(always)]
    fn is_above(&self, unit: usize, other: usize) -> bool {
        self.bodies[unit].footing.on_hill && !self.bodies[other].footing.on_hill
    }

    fn nearest_enemy(&self, unit: usize) -> Option<usize> {
        self.seek(unit, 2600.0, |_| true)
    }

    #[inline]
    fn company(&self, unit: usize, within: &Nearness) -> Neighbours {
        let Body { rect, side, .. } = &self.bodies[unit];
        let mut company = Neighbours {
            friends_routing: self.routers > 0
                && self.has_within(unit, within.routing, routing(*side)),
            supported: self.has_within(unit, within.support, standing(*side)),
            ..Neighbours::default()
        };
        let (reach, limit) = (within.enemy as f32, within.enemy as f32 + 0.5);
        let zone = (rect.centre, rect.extent() + reach);
        self.index.any_four(zone, standing(side.other()), |four, bits| {
            let seen = self.fours[four].seen_from(rect);
            let near = bits & seen.gap_squared.cmple(Vec4::splat(limit * limit)).bitmask();
            company.enemy_near |= near != 0;
            // Only an enemy who is looking this way is a threat.
            let head_on =
                seen.along.cmplt(Vec4::splat(HEAD_ON)) & seen.ahead.cmpgt(Vec4::splat(rect.half.y));
            let threats = near & (seen.behind.cmplt(Vec4::ZERO) & !head_on).bitmask();
            for enemy in lanes(threats).map(|lane| 4 * four + lane) {
                if self.aspect(enemy, unit) == Aspect::Front {
                    let aspect = self.aspect(unit, enemy);
                    company.enemy_on_flank |= aspect == Aspect::Flank;
                    company.enemy_in_rear |= aspect == Aspect::Rear;
                }
            }
            false
        });
        company
    }

    fn beside(&self, unit: usize, within: Length, mut visit: impl FnMut(usize)) {
        let (rect, within) = (self.rect(unit), within as f32 + 0.5);
        self.index.near(rect, within, standing(self.side(unit)).but(unit), |friend| {
            let other = self.rect(friend);
            if rect.local(other.centre).x.abs() > rect.half.x && rect.is_within(other, within) {
                visit(friend);
            }
        });
    }

    #[inline]
    fn target(&self, unit: usize, reach: Length, arc: f32) -> Option<Shot> {
        self.best_shot(unit, reach, arc)
    }

    fn can_charge(&self, unit: usize, target: usize, allowance: Length) -> bool {
        self.run_at(unit, target, allowance, 0).is_some_and(|run| run.arrives)
    }

    fn slant(&self, unit: usize, target: usize) -> f32 {
        let rect = self.rect(unit);
        match rect.sweep(rect.facing, self.rect(target)) {
            Some(_) => 1.0,
            None => self.aim(unit, target).dot(rect.facing),
        }
    }

    fn charge(
        &mut self,
        unit: usize,
        target: usize,
        allowance: Length,
        short: Length,
    ) -> (Length, bool) {
        let Some(run) = self.run_at(unit, target, allowance, short) else { return (0, false) };
        self.shift(unit, run.direction * run.distance);
        (rounded(run.spent), run.arrives)
    }

    fn obstacle(&self, unit: usize) -> Option<usize> {
        let (rect, mut found) = (self.rect(unit), None);
        self.index.near(rect, 1.0, standing(self.side(unit).other()), |enemy| {
            found = found.or(Some(enemy).filter(|_| self.can_charge(unit, enemy, 10)));
        });
        found
    }

    fn retire(&mut self, unit: usize, from: Option<usize>, allowance: Length) {
        self.slide(unit, self.away(unit, from), f32::MAX, allowance as f32);
    }

    fn flee(&mut self, unit: usize, from: Option<usize>, allowance: Length) -> bool {
        let stays = self.run_away(unit, from, allowance as f32);
        self.set_presence(unit, if stays { Presence::Routing } else { Presence::Gone });
        stays
    }

    fn follow(&mut self, unit: usize, router: usize, allowance: Length) {
        self.close_on(unit, router, allowance, 100);
    }

    fn face(&mut self, unit: usize, enemy: usize, allowance: Length) {
        self.wheel(unit, self.aim(unit, enemy), allowance as f32);
    }

    /// It forms its front where it was struck, if there is room behind.
    fn turn_on(&mut self, unit: usize, enemy: usize) {
        let (rect, other) = (*self.rect(unit), self.rect(enemy));
        let facing = -other.facing;
        let centre = rect.sight_line(other).1 - facing * (rect.half.y + 1.0);
        let turned = Rect { centre, facing, ..rect };
        if self.aspect(unit, enemy) != Aspect::Front
            && self.terrain.is_passable(centre)
            && self.has_room(unit, &turned)
        {
            self.turn_in_place(unit, turned);
        }
    }

    fn reshape(&mut self, unit: usize, footprint: impl FnOnce() -> Footprint) -> bool {
        let (footprint, old) = (footprint(), *self.rect(unit));
        let half = vec2(footprint.width, footprint.depth) / 2.0;
        let shrinks = half.cmple(old.half).all();
        // The front rank stays put if it can; else the unit forms a little back, or to one side.
        let places =
            [Vec2::ZERO, vec2(0., -1.), vec2(0., 1.), vec2(-1., 0.), vec2(1., 0.), vec2(0., -2.)];
        let step = (half - old.half).abs().max(Vec2::splat(100.0)) * vec2(1.0, 2.0);
        let mut choices = places.into_iter().map(|place| Rect {
            centre: old.world(vec2(0.0, old.half.y - half.y) + place * step),
            half,
            ..old
        });
        let fits = |rect: &Rect| self.terrain.is_passable(rect.centre) && self.has_room(unit, rect);
        let found = if shrinks {
            choices
                .next()
                .filter(|rect| self.terrain.is_passable(rect.centre))
                .or(Some(Rect { half, ..old }))
        } else {
            choices.find(fits)
        };
        let Some(rect) = found else { return false };
        self.bodies[unit].footprint = footprint;
        self.turn_in_place(unit, rect);
        true
    }

    fn remove(&mut self, unit: usize) {
        self.set_presence(unit, Presence::Gone);
    }

    fn write_off(&mut self, unit: usize) {
        if !std::mem::replace(&mut self.bodies[unit].written_off, true) && self.stands(unit) {
            self.record.set_broken(unit, self.side(unit), true);
        }
    }

    #[inline(always)]
    fn strain(&self, unit: usize) -> i32 {
        (100.0 * self.record.strain(self.side(unit))) as i32
    }

    #[inline(always)]
    fn beaten(&self) -> [bool; 2] {
        self.record.beaten()
    }

    #[inline(always)]
    fn record(&mut self, unit: usize, unit_stat: UnitStat, count: u32) {
        self.record.unit_stats[unit][unit_stat as usize] += count;
    }
}
