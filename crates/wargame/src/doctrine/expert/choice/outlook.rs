//! What it is worth to a unit to end the turn at some place.

use glam::{BVec4A, Vec4};

use super::super::bearings::Bearings;
use super::super::contacts::{Blows, Reaches};
use super::Chooser;
use crate::army::Arm;
use crate::doctrine::task::Station;
use crate::doctrine::{Posture, Weight as W};
use crate::field::{Cover, Footing, Rect};

/// What it would be worth to end the turn at some place.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    pub value: f32,
    pub gap: Vec4,
    pub volleys: Vec4,
    pub dangers: Vec4,
    /// The part of those that is fire from where the enemy now stands.
    pub fire_taken: f32,
}

/// 1 up to a range, and then fading to nothing over so much more.
#[inline(always)]
pub(super) fn fade(beyond: Vec4, over: Vec4) -> Vec4 {
    (Vec4::ONE - beyond / over).clamp(Vec4::ZERO, Vec4::ONE)
}

impl Chooser<'_> {
    pub(super) fn dangers_in(&self, posture: Posture, cover: Cover) -> Blows {
        self.expert.blows(self.drill, (self.unit, posture), Some(cover), self.contacts)
    }

    /// The volleys that each side's fire is worth at these gaps, were all in range and arc.
    #[inline(always)]
    fn fire(&self, blows: &Blows, reaches: &Reaches, gap: Vec4) -> Vec4 {
        let band = (reaches.reach - reaches.close).max(Vec4::ONE);
        let tapered = fade(gap - reaches.close, band) * self.weights[W::Taper];
        let nearness = Vec4::select(gap.cmple(reaches.close), Vec4::ONE, tapered);
        blows.far + (blows.near - blows.far) * nearness
    }

    /// What it and its contacts could do to each other from a place.
    #[inline(always)]
    pub(super) fn outlook(
        &self,
        at: &Bearings,
        moved: bool,
        square: bool,
        [blows, dangers]: [&Blows; 2],
    ) -> Outlook {
        let (w, own, theirs, gap) = (self.weights, &self.reaches, &self.contacts.reaches, at.gap);
        let (one, zero, square) = (Vec4::ONE, Vec4::ZERO, BVec4A::splat(square));
        let turning = Vec4::splat(w[W::Turning]);
        let aim = Vec4::select(square, one, at.own.bearing(own.arc));
        let their_aim = Vec4::select(theirs.all_round, one, at.theirs.bearing(theirs.arc));
        let (faces, is_faced) = (
            square | at.own.is_in_front(at.head_on),
            theirs.all_round | at.theirs.is_in_front(at.head_on),
        );

        let (fire, beyond) = (self.fire(blows, own, gap), gap - own.reach);
        let awaited = if moved { zero } else { fade(beyond, theirs.march) * w[W::AwaitedVolley] };
        let share = match moved {
            true if self.me.moves_or_fires || self.me.limbers => 0.0,
            true => w[W::MovingVolley],
            false => 1.0,
        };
        let volleys =
            fire * aim * self.appeal * share * Vec4::select(beyond.cmple(zero), one, awaited);
        let horizon = own.march * w[W::Horizon].max(0.1);
        let in_view = (self.in_view + 1.0) * 0.5;
        let later = (gap - self.contacts.closing).max(zero);
        let next_volley = self.fire(blows, own, later)
            * aim.max(turning)
            * in_view
            * fade(later - own.reach, horizon)
            * w[W::NextVolley];
        let charge =
            Vec4::select(is_faced, blows.front * self.next_charge, blows.flank * w[W::NextFlank]);
        let next_charge =
            charge * (aim * 2.0).clamp(turning, one) * fade(later - own.charge, horizon);

        let coming = |beyond: Vec4, share: f32| {
            Vec4::select(beyond.cmple(zero), one, fade(beyond, theirs.march) * share)
        };
        let fired_on = self.fire(dangers, theirs, gap) * self.in_view;
        let under_fire = fired_on
            * their_aim.max(turning)
            * coming(gap - theirs.reach, w[W::FireComing])
            * w[W::UnderFire];
        let under_charge = Vec4::select(
            faces,
            dangers.front * w[W::UnderCharge],
            dangers.flank * w[W::UnderFlank],
        ) * (their_aim * 2.0).clamp(turning, one)
            * coming(later - theirs.charge, w[W::ChargeComing]);
        // An enemy attacks only one unit, and most likely the nearest.
        let behind =
            ((gap - self.contacts.friends) * (2.0 / self.drill.plan.stride)).clamp(-one, one);
        let exposure = w[W::Shared] + behind.max(zero) * (w[W::Screened] - w[W::Shared])
            - behind.min(zero) * (1.0 - w[W::Shared]);
        let dangers = under_fire.max(under_charge * if moved { w[W::Unsettled] } else { 1.0 })
            * exposure
            * self.wariness;
        let value = volleys.max_element() + next_volley.max(next_charge).max_element()
            - dangers.element_sum();
        let fire_taken =
            Vec4::select(gap.cmple(theirs.reach), fired_on * their_aim * exposure, zero)
                .element_sum();
        Outlook { value, gap, volleys, dangers, fire_taken }
    }

    /// What a place is worth apart from the enemy: its station, and the fire of its own guns.
    #[inline(always)]
    pub(super) fn keeping(&self, end: &Rect) -> f32 {
        let (w, stride, Station { at, facing, .. }) =
            (self.weights, self.drill.plan.stride, self.station);
        let (ahead, aside) =
            ((end.centre - at).dot(facing), (end.centre - at).perp_dot(facing).abs());
        let off =
            if ahead > 0.0 { ahead * w[W::Ahead] * self.cohesion } else { -ahead * self.urge }
                + aside * self.dressing * self.cohesion;
        let masked = self.expert.lines_of_fire.iter().filter(|line| line.is_blocked_by(end));
        w[W::Facing] * (1.0 + (end.facing.dot(facing) - 1.0) * self.cohesion)
            - off / stride
            - w[W::Masking] * masked.map(|line| line.worth).sum::<f32>()
    }

    pub(super) fn weigh(&self, end: &Rect, moved: bool) -> Outlook {
        let footing = match (end.centre == self.rect.centre, self.is_near_terrain) {
            (true, _) => *self.table.footing(self.unit),
            (false, true) => self.table.terrain.footing(end),
            (false, false) => Footing::OPEN,
        };
        let (w, cover) =
            (self.weights, footing.cover_from(end, self.table.rect(self.enemy(0)).centre));
        let mut outlook = Outlook { gap: self.now.gap, ..Outlook::default() };
        if self.contacts.count > 0 {
            let dangers = self.dangers[cover as usize]
                .get_or_init(|| self.dangers_in(self.me.posture, cover));
            let at = if moved { &self.contacts.places.bearings(end) } else { &self.now };
            outlook =
                self.outlook(at, moved, self.me.posture == Posture::Square, [&self.blows, dangers]);
        }
        outlook.value += self.keeping(end)
            + match cover {
                _ if self.me.arm == Arm::Cavalry => -w[W::BadGoing] * (1.0 - footing.pace) * 6.0,
                Cover::Open => -w[W::BadGoing] * (1.0 - footing.pace) * 2.0,
                _ => w[W::Cover],
            };
        outlook
    }
}
