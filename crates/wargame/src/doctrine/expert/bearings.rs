//! How a place looks from a unit's four contacts, and they from it.

use glam::{BVec4A, Vec4};

use crate::field::{Four, HEAD_ON, Rect};

/// How one rectangle of each pair sees the other.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    /// To the other's centre: from the viewer's front, and from its side.
    pub ahead: Vec4,
    pub beside: Vec4,
    /// From the viewer's middle line to the other's nearer end.
    aside: Vec4,
    half_width: Vec4,
}

/// One rectangle, measured against four.
#[derive(Clone, Copy)]
pub(super) struct Bearings {
    pub gap: Vec4,
    /// As it sees them, and as they see it.
    pub own: Sight,
    pub theirs: Sight,
    pub head_on: BVec4A,
}

impl Sight {
    /// The share of the viewer's front that bears, in an arc whose half-angle has this tangent.
    #[inline(always)]
    pub fn bearing(&self, arc: Vec4) -> Vec4 {
        let share = Vec4::ONE - self.aside / (self.half_width + self.ahead.max(Vec4::ZERO) * arc);
        Vec4::select(self.ahead.cmpgt(Vec4::ZERO), share.max(Vec4::ZERO), Vec4::ZERO)
    }

    /// Whether the other is to the viewer's front, as the table judges it.
    #[inline(always)]
    pub fn is_in_front(&self, head_on: BVec4A) -> BVec4A {
        self.ahead.cmpgt(Vec4::ZERO) & (head_on | self.ahead.cmpge(self.beside))
    }
}

impl Four {
    #[inline(always)]
    pub(super) fn bearings(&self, rect: &Rect) -> Bearings {
        let (x, y) = (self.centre[0] - rect.centre.x, self.centre[1] - rect.centre.y);
        let own = [rect.facing.x, rect.facing.y].map(Vec4::splat);
        let own_half = [rect.half.x, rect.half.y].map(Vec4::splat);
        let along = own[0] * self.facing[0] + own[1] * self.facing[1];
        let (cos, sin) = (along.abs(), (own[0] * self.facing[1] - own[1] * self.facing[0]).abs());
        let look = |[x, y]: [Vec4; 2], facing: [Vec4; 2], half: [Vec4; 2], other: [Vec4; 2]| {
            let (across, up) =
                ((x * facing[1] - y * facing[0]).abs(), x * facing[0] + y * facing[1]);
            let aside = across - other[0] * cos - other[1] * sin;
            let wide = (aside - half[0]).max(Vec4::ZERO);
            let deep = (up.abs() - other[0] * sin - other[1] * cos - half[1]).max(Vec4::ZERO);
            let sight = Sight {
                ahead: up - half[1],
                beside: across - half[0],
                aside: aside.max(Vec4::ZERO),
                half_width: half[0],
            };
            (sight, wide * wide + deep * deep)
        };
        let (own, own_gap) = look([x, y], own, own_half, self.half);
        let (theirs, their_gap) = look([-x, -y], self.facing, self.half, own_half);
        let gap = own_gap.max(their_gap).sqrt();
        Bearings { gap, own, theirs, head_on: along.cmplt(Vec4::splat(HEAD_ON)) }
    }
}
