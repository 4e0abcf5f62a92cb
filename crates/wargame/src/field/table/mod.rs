//! A battle's ground: positions, facings and frontages in two dimensions.
//!
//! The origin is the middle of the table and red starts below it. Negating a float is exact, so
//! the two ends are alike to the last bit.

mod as_field;
mod filing;
mod movement;
mod sight;
#[cfg(test)]
mod tests;

use glam::{Vec2, Vec4, vec2};

use super::index::{Index, Set};
use super::{BattleRecord, Cover, Footing, Footprint, Four, Length, Rect, Terrain, lanes};
use crate::army::Side;

/// Whether a unit is on the table, and in what state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// A reinforcement that has not come.
    Awaited,
    Standing,
    Routing,
    Gone,
}

/// A unit as the table sees it.
#[derive(Clone, Copy, Debug)]
struct Body {
    rect: Rect,
    footprint: Footprint,
    side: Side,
    presence: Presence,
    footing: Footing,
    /// It counts towards the break point whatever its presence.
    written_off: bool,
    /// The enemy that its commander would have it fire on.
    mark: Option<u16>,
}

/// A battle's ground, with its terrain and every unit's place.
#[derive(Clone, Debug)]
pub struct Table {
    /// How far the table reaches each way from its middle.
    pub half: Vec2,
    pub terrain: Terrain,
    pub record: BattleRecord,
    /// The share of its move that a unit which may oblique can make to a flank or the rear.
    pub sideways: f32,
    bodies: Vec<Body>,
    index: Index,
    /// The bodies' rectangles again.
    fours: Vec<Four>,
    count: u32,
    routers: u32,
    /// The radians that the moving unit may still turn through.
    turn_left: f32,
}

const PRESENT: Set = Set::new(0);

#[inline(always)]
fn standing(side: Side) -> Set {
    Set::new(2 + side as usize)
}

#[inline(always)]
fn routing(side: Side) -> Set {
    Set::new(4 + side as usize)
}

#[inline(always)]
fn horse(side: Side) -> Set {
    Set::new(6 + side as usize)
}

#[inline(always)]
fn rounded(distance: f32) -> Length {
    // Adding 2²³ leaves the nearest whole number in the low bits, far sooner than a cast does.
    ((distance + 8_388_608.0).to_bits() & 0x7f_ffff) as Length
}

impl Table {
    /// A table with every unit still to be put on it.
    pub fn new(
        half: Vec2,
        terrain: Terrain,
        record: BattleRecord,
        footprints: &[Footprint],
        reds: usize,
    ) -> Self {
        let body = |(unit, footprint): (usize, &Footprint)| Body {
            rect: Rect {
                centre: Vec2::ZERO,
                facing: Vec2::Y,
                half: vec2(footprint.width, footprint.depth) / 2.0,
            },
            footprint: *footprint,
            side: if unit < reds { Side::Red } else { Side::Blue },
            presence: Presence::Awaited,
            footing: Footing::OPEN,
            written_off: false,
            mark: None,
        };
        Self {
            half,
            terrain,
            record,
            sideways: 0.0,
            bodies: footprints.iter().enumerate().map(body).collect(),
            index: Index::new(half, footprints.len()),
            fours: vec![Four::default(); footprints.len().div_ceil(4)],
            count: 0,
            routers: 0,
            turn_left: f32::INFINITY,
        }
    }

    /// Puts a unit down, unless another is in the way. It has at least `cover` until it moves.
    pub fn put(&mut self, unit: usize, centre: Vec2, facing: Vec2, cover: Cover) -> bool {
        let rect = Rect { centre, facing, ..self.bodies[unit].rect };
        if !self.has_room(unit, &rect) {
            return false;
        }
        self.place(unit, rect);
        let footing = &mut self.bodies[unit].footing;
        footing.cover = footing.cover.max(cover);
        self.set_presence(unit, Presence::Standing);
        true
    }

    /// A router stops running.
    pub fn rally(&mut self, unit: usize) {
        self.set_presence(unit, Presence::Standing);
    }

    #[inline(always)]
    pub fn rect(&self, unit: usize) -> &Rect {
        &self.bodies[unit].rect
    }

    #[inline(always)]
    pub fn footing(&self, unit: usize) -> &Footing {
        &self.bodies[unit].footing
    }

    #[inline(always)]
    pub fn footprint(&self, unit: usize) -> &Footprint {
        &self.bodies[unit].footprint
    }

    /// Has a unit fire on this enemy when it can, in place of the nearest.
    #[inline(always)]
    pub fn pick_mark(&mut self, unit: usize, enemy: Option<usize>) {
        self.bodies[unit].mark = enemy.map(|enemy| enemy as u16);
    }

    #[inline(always)]
    pub fn side(&self, unit: usize) -> Side {
        self.bodies[unit].side
    }

    #[inline(always)]
    pub fn presence(&self, unit: usize) -> Presence {
        self.bodies[unit].presence
    }

    #[inline(always)]
    pub fn is_present(&self, unit: usize) -> bool {
        matches!(self.presence(unit), Presence::Standing | Presence::Routing)
    }

    /// How many units are on the table.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The direction in which a side attacks.
    #[inline(always)]
    pub fn forward(side: Side) -> Vec2 {
        vec2(0.0, side.sign() as f32)
    }

    /// Visits each of a side's standing units that is within `radius` of a point.
    #[inline]
    pub fn around(&self, point: Vec2, radius: f32, side: Side, mut visit: impl FnMut(usize)) {
        self.index.any_four((point, Vec2::splat(radius)), standing(side), |four, bits| {
            let within =
                self.fours[four].distance_squared(point).cmple(Vec4::splat(radius * radius));
            lanes(bits & within.bitmask()).for_each(|lane| visit(4 * four + lane));
            false
        });
    }

    /// Whether any enemy horse that may be within `reach` of the unit is `feared`.
    #[inline]
    pub fn any_horse(&self, unit: usize, reach: f32, feared: impl FnMut(usize) -> bool) -> bool {
        let Body { rect, side, .. } = &self.bodies[unit];
        let reach = rect.extent() + reach;
        self.index.any(rect.centre - reach, rect.centre + reach, horse(side.other()), feared)
    }

    /// The nearest standing enemy that is `wanted`, looking first within `guess`.
    #[inline]
    pub fn seek(&self, unit: usize, guess: f32, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut radius = guess.max(100.0);
        loop {
            let found = self.seek_within(unit, radius, &wanted);
            if found.is_some() || radius > 3.0 * self.half.max_element() {
                return found;
            }
            radius *= 2.0;
        }
    }

    /// The nearest standing enemy that is `wanted` and within `radius` of the unit's centre.
    #[inline]
    pub fn seek_within(
        &self,
        unit: usize,
        radius: f32,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let Body { rect, side, .. } = &self.bodies[unit];
        let mut best = (radius * radius, None);
        let square = (rect.centre, Vec2::splat(radius));
        self.index.any_four(square, standing(side.other()), |four, bits| {
            let distances = self.fours[four].distance_squared(rect.centre);
            for lane in lanes(bits & distances.cmplt(Vec4::splat(best.0)).bitmask()) {
                let (enemy, distance) = (4 * four + lane, distances.to_array()[lane]);
                best =
                    if distance < best.0 && wanted(enemy) { (distance, Some(enemy)) } else { best };
            }
            false
        });
        best.1
    }

    #[inline(always)]
    fn has_within(&self, unit: usize, reach: Length, among: Set) -> bool {
        let (rect, reach) = (self.rect(unit), reach as f32 + 0.5);
        self.index.any_four((rect.centre, rect.extent() + reach), among.but(unit), |four, bits| {
            let gaps = self.fours[four].seen_from(rect).gap_squared;
            bits & gaps.cmple(Vec4::splat(reach * reach)).bitmask() != 0
        })
    }

    fn set_presence(&mut self, unit: usize, presence: Presence) {
        let Body { side, presence: old, .. } = self.bodies[unit];
        let is_broken = |presence| matches!(presence, Presence::Routing | Presence::Gone);
        if is_broken(old) != is_broken(presence) && !self.bodies[unit].written_off {
            self.record.set_broken(unit, side, is_broken(presence));
        }
        self.count -= u32::from(self.is_present(unit));
        self.bodies[unit].presence = presence;
        self.count += u32::from(self.is_present(unit));
        self.routers = self.routers + u32::from(presence == Presence::Routing)
            - u32::from(old == Presence::Routing);
        let stands = presence == Presence::Standing;
        self.index.put(unit, standing(side), stands);
        self.index.put(unit, horse(side), stands && self.bodies[unit].footprint.mounted);
        self.index.put(unit, routing(side), presence == Presence::Routing);
        self.index.put(unit, PRESENT, self.is_present(unit));
    }

    #[inline]
    fn place(&mut self, unit: usize, rect: Rect) {
        self.bodies[unit].footing = self.terrain.footing(&rect);
        self.turn_in_place(unit, rect);
    }

    /// A change that leaves the unit on the ground that it holds.
    #[inline]
    fn turn_in_place(&mut self, unit: usize, rect: Rect) {
        self.bodies[unit].rect = rect;
        self.fours[unit / 4].set(unit % 4, &rect);
        self.index.place(unit, &rect);
    }

    /// Whether a unit could stand there without overlapping another.
    #[inline]
    pub fn has_room(&self, unit: usize, rect: &Rect) -> bool {
        let (low, high) = (rect.centre - rect.extent(), rect.centre + rect.extent());
        !self.index.any(low, high, PRESENT.but(unit), |other| rect.overlaps(self.rect(other)))
    }
}
