//! Rectangles at any angle: units, and pieces of terrain.

use glam::{Vec2, Vec4, Vec4Swizzles, vec2};

/// Rectangles that overlap by less than this, in hundredths, only touch. It is well above the
/// rounding error on any table, and well below anything that a rule measures.
const SKIN: f32 = 0.3;
/// Two facings whose cosine is below this are opposed.
pub(crate) const HEAD_ON: f32 = -0.5;

/// The direction that is this many degrees clockwise from up the table.
pub fn heading(degrees: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    vec2(sin as f32, cos as f32)
}

/// The inverse of [`heading`].
pub fn bearing(direction: Vec2) -> f32 {
    libm::atan2f(direction.x, direction.y).to_degrees()
}

/// A rectangle at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub centre: Vec2,
    /// Of length 1.
    pub facing: Vec2,
    /// Half the width, and half the depth.
    pub half: Vec2,
}

/// The two axes of one rectangle and the two of another, side by side, so that the processor
/// works on all four at once. Rectangles are apart if they are apart along any of them.
struct Axes {
    /// Each axis's part across the table, and up it.
    across: Vec4,
    up: Vec4,
    /// How far apart the centres are along each when the edges are level.
    reach: Vec4,
}

impl Rect {
    pub fn point(centre: Vec2) -> Self {
        Self { centre, facing: Vec2::Y, half: Vec2::ZERO }
    }

    #[inline(always)]
    fn axes(&self, other: &Self) -> Axes {
        let (own, theirs) = (self.facing, other.facing);
        let halves = Vec4::new(self.half.x, self.half.y, other.half.x, other.half.y);
        let (cos, sin) = (own.dot(theirs).abs(), own.perp_dot(theirs).abs());
        Axes {
            across: Vec4::new(own.y, own.x, theirs.y, theirs.x),
            up: Vec4::new(-own.x, own.y, -theirs.x, theirs.y),
            reach: halves + halves.zwxy() * cos + halves.wzyx() * sin,
        }
    }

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

    /// The line of sight: towards the other from this one's middle, edge to edge.
    #[inline(always)]
    pub fn sight_line(&self, other: &Self) -> (Vec2, Vec2) {
        let from = self.nearest(other.nearest(self.centre));
        (from, other.nearest(from))
    }

    /// The gap between the two, squared, as the one of them that sees it wider has it. It is exact
    /// when they are parallel or square to each other, and else may be a little short.
    #[inline(always)]
    pub fn gap_squared(&self, other: &Self) -> f32 {
        let Axes { across, up, reach } = self.axes(other);
        let offset = other.centre - self.centre;
        let gaps = ((across * offset.x + up * offset.y).abs() - reach).max(Vec4::ZERO);
        let squares = gaps * gaps;
        (squares + squares.yxwz()).max(squares.zwxy() + squares.wzyx()).x
    }

    #[inline(always)]
    pub fn is_within(&self, other: &Self, reach: f32) -> bool {
        self.gap_squared(other) <= reach * reach
    }

    /// Whether the other is ahead and coming this way. However far it overlaps, it is not yet on
    /// the flank.
    #[inline(always)]
    pub fn is_head_on(&self, other: &Self) -> bool {
        (self.facing.dot(other.facing) < HEAD_ON)
            & (self.facing.dot(other.centre - self.centre) > self.half.y)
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
        let Axes { across, up, reach } = self.axes(other);
        let offset = other.centre - self.centre;
        ((across * offset.x + up * offset.y).abs() - reach).max_element() < -2.0 * SKIN
    }

    /// Sliding along `direction`, the distances at which this meets the other and is clear of it
    /// again. `None` if it never meets it, or is leaving it.
    #[inline(always)]
    pub fn sweep(&self, direction: Vec2, other: &Self) -> Option<(f32, f32)> {
        self.passage(direction, other).map(|(enter, leave)| (enter.max(0.0), leave))
    }

    /// The same, but the first is below zero if they have already met.
    #[inline(always)]
    pub fn passage(&self, direction: Vec2, other: &Self) -> Option<(f32, f32)> {
        let Axes { across, up, reach } = self.axes(other);
        let offset = other.centre - self.centre;
        let (apart, speed) =
            (across * offset.x + up * offset.y, across * direction.x + up * direction.y);
        // On an axis that it does not move along, it is in line with the other always or never.
        let is_still = speed.abs().cmplt(Vec4::splat(1e-4));
        let slowness = Vec4::select(is_still, Vec4::splat(1e9), speed.recip());
        let half = Vec4::select(is_still, reach - SKIN, reach) * slowness.abs();
        let middle = apart * slowness;
        let (enter, leave) = ((middle - half).max_element(), (middle + half).min_element());
        (leave > enter + SKIN && leave > 4.0 * SKIN).then_some((enter, leave))
    }

    /// How far it reaches from its centre in a direction.
    #[inline(always)]
    pub fn reach(&self, direction: Vec2) -> f32 {
        self.turned(direction).abs().dot(self.half)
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
