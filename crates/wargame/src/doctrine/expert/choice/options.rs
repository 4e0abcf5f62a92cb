//! The charges, formations and moves that a unit thinks of.

use std::cell::OnceCell;

use glam::{Vec2, Vec4};

use super::outlook::{Outlook, fade};
use super::{Chooser, TOO_CLOSE_TO_CALL};
use crate::army::Arm;
use crate::doctrine::stations::shelter;
use crate::doctrine::task::{Duty, Station};
use crate::doctrine::{ARMS_LENGTH, Intent, Posture, Weight as W};
use crate::field::{Cover, Field, Length, Rect, Table};

/// A shorter move than this is not worth an order.
const LEAST_MOVE: f32 = 60.0;

impl Chooser<'_> {
    pub(super) fn try_charges(&mut self) {
        let (w, me, judge) = (self.weights, self.me, &self.drill.view.judge);
        for lane in 0..self.contacts.count {
            let enemy = self.enemy(lane);
            if self.now.gap[lane] > me.charge as f32
                || me.charge == 0
                || me.disordered
                || self.now.own.ahead[lane] < 0.0
            {
                continue;
            }
            let exchange = judge.odds(&judge.charge_on(self.table, self.unit, enemy));
            let mut gain =
                self.expert.gain(exchange, [self.unit, enemy], self.expert.caution(me.arm));
            if self.front[lane] < gain && self.now.theirs.is_in_front(self.now.head_on).test(lane) {
                gain = gain.midpoint(self.front[lane]);
            }
            if self.expert.notes[enemy].moved != Vec2::ZERO {
                gain += w[W::CaughtMoving];
            }
            if self.expert.notes[enemy].is_charged && gain > 0.0 {
                gain *= w[W::SecondCharge];
            }
            let way = (self.table.rect(enemy).nearest(self.rect.centre) - self.rect.centre)
                .normalize_or_zero();
            let end = Rect { centre: self.rect.centre + way * self.now.gap[lane], ..self.rect };
            let lag = (self.station.at - end.centre)
                .dot(self.station.facing)
                .clamp(0.0, self.drill.plan.stride / 2.0);
            let value = gain * w[W::Charge]
                - w[if me.arm == Arm::Cavalry { W::HorseChargeCost } else { W::ChargeCost }]
                + w[W::Facing]
                + self.liking(me.posture)
                - self.urge * lag / self.drill.plan.stride;
            if value <= self.best.value || !self.table.can_charge(self.unit, enemy, me.charge) {
                continue;
            }
            let dangers = self.dangers[0].get_or_init(|| self.dangers_in(me.posture, Cover::Open));
            let mut after = self.outlook(
                &self.contacts.places.bearings(&end),
                true,
                false,
                [&self.blows, dangers],
            );
            (after.dangers[lane], after.volleys) = (0.0, Vec4::ZERO);
            self.offer(
                Intent::Charge(enemy),
                end,
                value - after.dangers.element_sum() * w[W::AfterCharge],
                &after,
            );
        }
    }

    /// The formation that it would have if the enemy left it alone.
    fn usual_posture(&self) -> Posture {
        match self.drill.line_up.posture(self.unit) {
            _ if self.me.in_street || self.station.duty == Duty::Cross => self.me.posture,
            _ if self.me.keeps_formation => Posture::Fighting,
            posture => posture,
        }
    }

    pub(super) fn liking(&self, posture: Posture) -> f32 {
        match posture {
            _ if self.me.arm == Arm::Artillery => 0.0,
            _ if posture == self.usual_posture() => 0.0,
            Posture::Square => {
                self.weights[W::Square].min(0.0) - 2.0 * self.weights[W::Change] - self.urge
            }
            _ => -2.0 * self.weights[W::Change] - self.urge,
        }
    }

    pub(super) fn try_formations(&mut self, still: &Outlook) {
        let (me, usual, units) = (self.me, self.usual_posture(), self.drill.view.units);
        if me.arm == Arm::Artillery
            || me.in_street
            || me.march == 0 && me.posture != Posture::Square
        {
            return;
        }
        let threat = &units[self.enemy(still.dangers.max_position())];
        let fears_horse =
            still.dangers.max_element() > self.weights[W::Change] && threat.arm == Arm::Cavalry;
        let may_square = self.drill.plan.doctrine.may_square(me);
        let is_engaged = still.dangers.max_element() > self.weights[W::Change];
        let wanted = [
            (usual, true),
            (Posture::Fighting, usual != Posture::Fighting && is_engaged),
            (Posture::Square, fears_horse && may_square),
        ];
        for (posture, _) in
            wanted.into_iter().filter(|&(own, is_wanted)| is_wanted && own != me.posture)
        {
            let cover = self.table.cover_from(self.unit, self.enemy(0));
            let blows = self.expert.blows(self.drill, (self.unit, posture), None, self.contacts);
            let outlook = self.outlook(
                &self.now,
                true,
                posture == Posture::Square,
                [&blows, &self.dangers_in(posture, cover)],
            );
            let covered = if cover == Cover::Open { 0.0 } else { self.weights[W::Cover] };
            let value = outlook.value + self.keeping(&self.rect) + covered + self.liking(posture)
                - self.weights[W::Change];
            self.offer(Intent::Form(posture), self.rect, value, &outlook);
        }
    }

    pub(super) fn try_moves(&mut self, still: &Outlook) {
        let (me, rect, Station { at, facing, duty }) = (self.me, self.rect, self.station);
        // Guns that have a good shot stay to take it, unless they must run.
        let is_near = still.gap.cmple(self.reaches.close.max(self.reaches.reach * 0.6));
        if me.arm == Arm::Artillery && (is_near & still.volleys.cmpgt(Vec4::ZERO)).any() {
            return self.try_escapes(still);
        }
        // A move keeps whatever formation it has.
        self.best.value -= self.liking(me.posture);
        let is_forward = (at - rect.centre).dot(facing) > 0.0 || !matches!(duty, Duty::Support(_));
        if is_forward
            && !self.try_move(at, facing)
            && !self.try_move(rect.centre.lerp(at, 0.5), facing)
        {
            self.try_move(
                rect.centre + rect.facing * (at - rect.centre).dot(rect.facing),
                rect.facing,
            );
        }
        if self.contacts.count > 0 {
            self.try_attacks();
            self.try_escapes(still);
            if self.is_near_terrain
                && me.arm != Arm::Cavalry
                && self.table.cover(self.unit) == Cover::Open
                && let Some(spot) = shelter(self.table, self.unit, me.march as f32)
            {
                self.try_move(spot, rect.facing);
            }
        }
        self.best.value += self.liking(me.posture);
    }

    fn try_facing(&mut self, enemy: usize) {
        if !self.table.is_ahead(self.unit, enemy) && self.faced.replace(enemy) != Some(enemy) {
            let end = self.table.reckon(
                self.unit,
                self.rect.centre,
                self.table.aim(self.unit, enemy),
                self.me.pace as f32,
            );
            let outlook = self.weigh(&end, true);
            self.offer(Intent::Face(enemy), end, outlook.value, &outlook);
        }
    }

    /// Closes to each range of its best prospect, or goes for its flank.
    fn try_attacks(&mut self) {
        let (w, me, rect, blows) = (self.weights, self.me, self.rect, self.blows);
        let horizon = self.reaches.march * (1.0 + w[W::Horizon]);
        let volleys = blows.near
            * fade(self.now.gap - self.reaches.close, horizon + self.reaches.reach)
            * (w[W::NextVolley] + 0.5);
        // The further out to one side of an enemy it is, the better its hope of his flank.
        let is_outside = self.now.theirs.beside.cmpgt(-self.contacts.places.half[0] / 2.0);
        let flanks = Vec4::select(is_outside, blows.flank * w[W::NextFlank], Vec4::ZERO);
        let charges = (blows.front * self.next_charge).max(flanks)
            * fade(self.now.gap - self.reaches.charge, horizon);
        let lane = volleys.max(charges).max_position();
        if volleys.max(charges)[lane] <= w[W::Stay].max(TOO_CLOSE_TO_CALL) {
            return;
        }
        let (enemy, gap, march) = (self.enemy(lane), self.now.gap[lane], me.march as f32);
        let (aim, margin) =
            (self.table.aim(self.unit, enemy), w[W::Margin] * self.drill.plan.stride);
        let is_on_the_way = aim.dot(self.station.facing) > 0.99 && self.station.duty != Duty::Stay;
        let ranges = [(me.reach, volleys), (me.close, volleys), (me.charge * 3 / 4, charges)];
        let mut goes_all_the_way = false;
        for (range, _) in ranges.into_iter().filter(|(_, worth)| worth[lane] > 0.0) {
            let distance = gap - (range as f32 - margin).max(1.5 * ARMS_LENGTH as f32);
            goes_all_the_way |= distance >= march;
            if gap > range as f32 && distance < march {
                self.try_move(rect.centre + aim * distance.max(LEAST_MOVE + 1.0), aim);
            }
        }
        if goes_all_the_way && !is_on_the_way {
            self.try_move(rect.centre + aim * march, aim);
        }
        self.try_facing(enemy);
        let other = self.table.rect(enemy);
        let seen = other.local(rect.centre);
        if flanks[lane] > 0.0 && seen.y > 0.0 {
            let outward = other.right() * seen.x.signum();
            let off = other.half.x
                + (me.charge as f32 * w[W::FlankRoom]).max(rect.half.length() + ARMS_LENGTH as f32);
            let to = other.centre + outward * off + other.facing * (off - other.half.x) * 0.5;
            let to = to + self.expert.notes[enemy].moved * w[W::Anticipation];
            // It goes as far as leaves it the time to turn in.
            let to = rect.centre.move_towards(to, (march - rect.half.x).max(march / 2.0));
            self.try_move(to, (other.centre - to).normalize());
        }
    }

    /// Keeps just out of the range of its worst danger, gives ground, or turns to meet it.
    fn try_escapes(&mut self, still: &Outlook) {
        let (me, rect, theirs) = (self.me, self.rect, self.contacts.reaches);
        let Some(dangers) = self.dangers.iter().find_map(OnceCell::get).copied() else { return };
        let charges = dangers.front * self.weights[W::UnderCharge];
        let fires = (dangers.far * self.weights[W::UnderFire]).cmpgt(charges);
        let margin = self.weights[W::Margin] * self.drill.plan.stride + 10.0;
        let room = self.now.gap - Vec4::select(fires, theirs.reach, theirs.charge) - margin;
        let is_feared =
            dangers.far.max(charges).cmpgt(Vec4::ZERO) & room.cmpgt(Vec4::splat(LEAST_MOVE));
        let safe = Vec4::select(is_feared, room, Vec4::MAX).min_element();
        let (way, distance) = (self.station.at - rect.centre).normalize_and_length();
        if safe < distance.min(me.march as f32) {
            self.try_move(rect.centre + way * safe, self.station.facing);
        }
        let lane = still.dangers.max_position();
        if still.dangers[lane] <= self.weights[W::Stay].max(TOO_CLOSE_TO_CALL) {
            return;
        }
        if self.now.own.bearing(self.reaches.arc)[lane] < 0.5 {
            self.try_facing(self.enemy(lane));
        }
        if room[lane] < 0.0
            && still.dangers.element_sum() > self.weights[W::Retreat] + self.weights[W::Stay]
        {
            let by = (-room[lane]).clamp(LEAST_MOVE, (me.march as f32).max(LEAST_MOVE));
            let end =
                Rect { centre: rect.centre - Table::forward(self.drill.plan.side) * by, ..rect };
            let outlook = self.weigh(&end, true);
            self.offer(
                Intent::Retire(by as Length),
                end,
                outlook.value - self.weights[W::Retreat],
                &outlook,
            );
        }
    }

    /// Weighs a move towards a place. Returns false if it would be the best, but is barred.
    fn try_move(&mut self, mut to: Vec2, facing: Vec2) -> bool {
        let (direction, mut distance) = (to - self.rect.centre).normalize_and_length();
        let march = self.me.march as f32;
        for lane in
            (0..self.contacts.count).filter(|&lane| self.now.gap[lane] < march + ARMS_LENGTH as f32)
        {
            if let Some((contact, _)) =
                self.rect.sweep(direction, self.table.rect(self.enemy(lane)))
            {
                distance = distance.min(contact - 1.5 * ARMS_LENGTH as f32);
                to = self.rect.centre + direction * distance;
            }
        }
        if distance < LEAST_MOVE {
            return true;
        }
        let end = self.table.reckon(self.unit, to, facing, march);
        let outlook = self.weigh(&end, true);
        let (lane, least) = (outlook.gap.min_position(), outlook.gap.min_element());
        let (enemy, short) = (
            self.enemy(lane),
            (least as Length).clamp(ARMS_LENGTH, self.me.at_hand().max(self.me.reach)),
        );
        let intent = Intent::Advance { to, facing, enemy, short, charges: false };
        self.offer(intent, end, outlook.value, &outlook)
    }
}
