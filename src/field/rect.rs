//! Rectangles at any angle: units, and pieces of terrain.

use glam::{Vec2, vec2};

/// Rectangles that overlap by less than this, in hundredths, only touch. It is well above the
/// rounding error on any table, and well below anything that a rule measures.
const SKIN: f32 = 0.3;

/// The direction that is this many degrees clockwise from up the table.
pub(crate) fn heading(degrees: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    vec2(sin as f32, cos as f32)
}

/// The inverse of [`heading`].
pub(crate) fn bearing(direction: Vec2) -> f32 {
    libm::atan2f(direction.x, direction.y).to_degrees()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub centre: Vec2,
    /// Of length 1.
    pub facing: Vec2,
    /// Half the width, and half the depth.
    pub half: Vec2,
}

impl Rect {
    #[inline(always)]
    pub fn right(&self) -> Vec2 {
        vec2(self.facing.y, -self.facing.x)
    }

    /// A direction as this rectangle sees it: to its right, and ahead.
    #[inline(always)]
    pub fn turned(&self, direction: Vec2) -> Vec2 {
        vec2(direction.dot(self.right()), direction.dot(self.facing))
    }

    #[inline(always)]
    pub fn local(&self, point: Vec2) -> Vec2 {
        self.turned(point - self.centre)
    }

    #[inline(always)]
    pub fn world(&self, local: Vec2) -> Vec2 {
        self.centre + self.right() * local.x + self.facing * local.y
    }

    #[inline(always)]
    pub fn front(&self) -> Vec2 {
        self.centre + self.facing * self.half.y
    }

    #[inline(always)]
    pub fn contains(&self, point: Vec2) -> bool {
        let local = self.local(point).abs();
        local.x <= self.half.x && local.y <= self.half.y
    }

    #[inline(always)]
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        self.world(self.local(point).max(-self.half).min(self.half))
    }

    #[inline(always)]
    pub fn distance_squared(&self, point: Vec2) -> f32 {
        (self.local(point).abs() - self.half).max(Vec2::ZERO).length_squared()
    }

    /// Where a player would lay the tape: towards the other from this one's middle, edge to edge.
    #[inline(always)]
    pub fn tape(&self, other: &Self) -> (Vec2, Vec2) {
        let from = self.nearest(other.nearest(self.centre));
        (from, other.nearest(from))
    }

    /// The length of the [`tape`](Self::tape), squared.
    #[inline(always)]
    pub fn gap_squared(&self, other: &Self) -> f32 {
        other.distance_squared(self.nearest(other.nearest(self.centre)))
    }

    /// Whether the [`tape`](Self::tape) is no longer than `reach`.
    #[inline(always)]
    pub fn is_within(&self, other: &Self, reach: f32) -> bool {
        // Measuring from its centre is quicker, and often enough.
        other.distance_squared(self.centre) <= reach * reach
            || self.gap_squared(other) <= reach * reach
    }

    /// Whether the other is ahead and coming this way. However far it overlaps, it is not yet on the flank.
    #[inline(always)]
    pub fn is_head_on(&self, other: &Self) -> bool {
        self.facing.dot(other.facing) < -0.5
            && self.facing.dot(other.centre - self.centre) > self.half.y
    }

    /// How far it reaches from its centre across the table and up it.
    #[inline(always)]
    pub fn extent(&self) -> Vec2 {
        let Vec2 { x, y } = self.facing.abs();
        vec2(self.half.x * y + self.half.y * x, self.half.x * x + self.half.y * y)
    }

    /// The other rectangle as this one sees it: its centre, and its reach to the right and ahead.
    #[inline(always)]
    pub fn view(&self, other: &Self) -> (Vec2, Vec2) {
        let seen = Self { facing: self.turned(other.facing), ..*other };
        (self.local(other.centre), seen.extent())
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let inside = |a: &Self, b: &Self| {
            let (centre, extent) = a.view(b);
            (centre.abs() - extent - a.half).max_element() < -2.0 * SKIN
        };
        inside(self, other) && inside(other, self)
    }

    /// Sliding along `direction`, the distances at which this meets the other and is clear of it
    /// again. `None` if it never meets it, or is leaving it.
    #[inline]
    pub fn sweep(&self, direction: Vec2, other: &Self) -> Option<(f32, f32)> {
        // Most that are near pass by on one side or the other.
        let (aside, offset) = (direction.perp(), other.centre - self.centre);
        let breadth = |rect: &Self| rect.turned(aside).abs().dot(rect.half);
        if offset.dot(aside).abs() > breadth(self) + breadth(other) - SKIN {
            return None;
        }
        let (centre, extent) = self.view(other);
        let own = slab(centre, extent + self.half, self.turned(direction))?;
        let (centre, extent) = other.view(self);
        let theirs = slab(centre, extent + other.half, -other.turned(direction))?;
        let (enter, leave) = (own.0.max(theirs.0), own.1.min(theirs.1));
        (leave > enter + SKIN && leave > 4.0 * SKIN).then_some((enter.max(0.0), leave))
    }

    /// The stretch of a straight path that lies inside, as distances from its start.
    #[inline]
    pub fn clip(&self, from: Vec2, direction: Vec2, length: f32) -> Option<(f32, f32)> {
        let (enter, leave) = slab(-self.local(from), self.half, self.turned(direction))?;
        let (enter, leave) = (enter.max(0.0), leave.min(length));
        (leave > enter).then_some((enter, leave))
    }

    pub fn grown(&self, margin: f32) -> Self {
        Self { half: self.half + margin, ..*self }
    }

    pub fn corners(&self) -> [Vec2; 4] {
        [vec2(-1., 1.), vec2(1., 1.), vec2(1., -1.), vec2(-1., -1.)]
            .map(|c| self.world(c * self.half))
    }

    /// The same place at the other end of the table.
    pub fn opposite(&self) -> Self {
        Self { centre: -self.centre, facing: -self.facing, half: self.half }
    }
}

/// When a point that leaves the origin at `velocity` is within `reach` of `centre` on both axes.
#[inline(always)]
fn slab(centre: Vec2, reach: Vec2, velocity: Vec2) -> Option<(f32, f32)> {
    let (mut enter, mut leave) = (f32::MIN, f32::MAX);
    for axis in 0..2 {
        if velocity[axis].abs() < 1e-4 {
            if centre[axis].abs() > reach[axis] - SKIN {
                return None;
            }
        } else {
            let slowness = velocity[axis].recip();
            let (middle, half) = (centre[axis] * slowness, reach[axis] * slowness.abs());
            enter = enter.max(middle - half);
            leave = leave.min(middle + half);
        }
    }
    Some((enter, leave))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(x: f32, y: f32, degrees: f64) -> Rect {
        Rect { centre: vec2(x, y), facing: heading(degrees), half: vec2(500.0, 50.0) }
    }

    #[test]
    fn lines_head_on_meet_after_the_gap_between_them() {
        let (red, blue) = (line(0.0, 0.0, 0.0), line(300.0, 1000.0, 180.0));
        assert_eq!(red.gap_squared(&blue).sqrt().round(), 900.0);
        let (enter, leave) = red.sweep(Vec2::Y, &blue).unwrap();
        assert_eq!((enter.round(), leave.round()), (900.0, 1100.0));
        assert_eq!(red.sweep(-Vec2::Y, &blue), None);
    }

    #[test]
    fn touching_is_not_overlapping_and_leaves_room_to_slide_or_part() {
        let (red, blue) = (line(0.0, 0.0, 0.0), line(0.0, 100.0, 180.0));
        assert!(!red.overlaps(&blue) && red.overlaps(&line(0.0, 98.0, 180.0)));
        assert_eq!(red.sweep(Vec2::X, &blue), None);
        assert_eq!(red.sweep(-Vec2::Y, &blue), None);
        assert!(red.sweep(Vec2::Y, &blue).unwrap().0 < 0.01);
    }

    #[test]
    fn a_path_is_clipped_to_a_slanted_rectangle() {
        let (enter, leave) = line(0.0, 1000.0, 45.0).clip(Vec2::ZERO, Vec2::Y, 2000.0).unwrap();
        assert!((leave - enter - 100.0 * 2f32.sqrt()).abs() < 0.01);
        assert_eq!(line(0.0, 1000.0, 45.0).clip(Vec2::ZERO, Vec2::Y, 900.0), None);
    }
}
