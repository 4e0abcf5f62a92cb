//! One unit's options, and the best of them.

mod options;
mod outlook;

use std::cell::OnceCell;

use glam::Vec4;
use outlook::Outlook;

use super::super::stations::Drill;
use super::super::task::{Brigade, Duty, Station, Task};
use super::super::{
    ARMS_LENGTH, Intent, Luck, Posture, RankedIntent, UnitView, Weight as W, Weights,
};
use super::bearings::Bearings;
use super::contacts::{Blows, Contacts, Reaches};
use super::{Expert, LineOfFire};
use crate::army::Arm;
use crate::field::{Field, Rect, Table};

/// What the draws are for: one purpose for each turn, from this up.
const WHIM: u32 = 2_000;
/// Options that are worth within this of each other are chosen between by chance.
const TOO_CLOSE_TO_CALL: f32 = 0.01;

/// One thing that a unit might do.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub ranked: RankedIntent,
    value: f32,
    end: Rect,
    /// From there to each contact.
    gap: Vec4,
    /// What a volley on each contact would then be worth.
    volleys: Vec4,
    /// What the enemy could do to it there, and what standing still would cost it.
    danger: f32,
    bleeding: f32,
}

/// Weighs one unit's options.
pub(super) struct Chooser<'a> {
    expert: &'a Expert,
    weights: &'a Weights,
    drill: &'a Drill<'a>,
    table: &'a Table,
    unit: usize,
    me: &'a UnitView,
    rect: Rect,
    station: Station,
    /// The weights that depend on its arm.
    urge: f32,
    next_charge: f32,
    wariness: f32,
    dressing: f32,
    /// More than 1 for a unit that belongs beside certain others.
    cohesion: f32,
    contacts: &'a Contacts,
    now: Bearings,
    reaches: Reaches,
    /// Those still to come, and what a charge on the front of each contact would be worth.
    blows: Blows,
    front: Vec4,
    /// The enemy's, for each kind of cover that it might have.
    dangers: [OnceCell<Blows>; 3],
    /// For each contact: 0 if it is masked, and more than 1 if friends are firing on it.
    appeal: Vec4,
    /// For each: 1 where no terrain blocks the view, and else 0.
    in_view: Vec4,
    is_near_terrain: bool,
    best: Choice,
    /// The enemy that it has already thought of facing.
    faced: Option<usize>,
    luck: Luck,
}

impl<'a> Chooser<'a> {
    #[inline(always)]
    pub fn new(
        expert: &'a Expert,
        drill: &'a Drill<'a>,
        (unit, contacts): (usize, &'a Contacts),
        (brigade, mut station): (&Brigade, Station),
    ) -> Self {
        let (table, me, weights) = (drill.view.table, &drill.view.units[unit], &expert.weights);
        let (rect, is_horse) = (*table.rect(unit), me.arm == Arm::Cavalry);
        if let Duty::Support(lead) = station.duty {
            (station.at, station.facing) =
                drill.plan.place_behind(&rect, &expert.notes[lead].planned);
        }
        if station.duty == Duty::Cross {
            station.at = table.way_round(unit, station.at).unwrap_or(station.at);
            station.facing = (station.at - rect.centre).normalize_or(rect.facing);
        }
        let urge = match (station.duty, me.arm) {
            (Duty::Errand | Duty::Support(_), _) => brigade.urge.max(weights[W::Urge]),
            _ if brigade.task == Task::Hold => 0.0,
            (_, Arm::Infantry) => brigade.urge,
            (_, Arm::Cavalry) => brigade.urge * weights[W::HorseUrge],
            (_, Arm::Artillery) => brigade.urge * weights[W::GunUrge],
        };
        let (now, reaches) = (contacts.places.bearings(&rect), expert.reaches([unit; 4]));
        let (mut in_view, mut appeal) = (Vec4::ONE, Vec4::ONE);
        let is_in_range =
            (now.gap - reaches.march).cmple(reaches.reach.max(contacts.reaches.reach));
        for (lane, &enemy) in contacts.enemies.iter().enumerate().take(contacts.count) {
            if is_in_range.test(lane)
                && !table.terrain.can_see(rect.front(), table.rect(enemy).front())
            {
                in_view[lane] = 0.0;
            }
            appeal[lane] += weights[W::Focus] * f32::from(expert.notes[enemy].is_fired_on);
        }
        // A charge that is to hand is made now or not at all, and is no reason to hang about.
        let mut blows = expert.blows(drill, (unit, me.posture), None, contacts);
        let is_to_hand = now.gap.cmple(reaches.charge * 0.5) & now.own.ahead.cmpgt(Vec4::ZERO);
        let is_faced = now.theirs.is_in_front(now.head_on);
        let front = blows.front;
        blows.front = Vec4::select(is_to_hand, Vec4::ZERO, blows.front);
        blows.flank = Vec4::select(is_to_hand & !is_faced, Vec4::ZERO, blows.flank);
        Self {
            front,
            best: Choice {
                ranked: RankedIntent::NONE,
                value: f32::MIN,
                end: rect,
                gap: now.gap,
                volleys: Vec4::ZERO,
                danger: 0.0,
                bleeding: 0.0,
            },
            luck: drill.line_up.luck.of(WHIM + drill.view.turn, unit),
            blows,
            dangers: Default::default(),
            faced: None,
            is_near_terrain: table.terrain.is_near(&rect, me.march as f32),
            next_charge: weights[if is_horse { W::HorseNextCharge } else { W::NextCharge }],
            dressing: weights[if is_horse { W::HorseDressing } else { W::Dressing }],
            cohesion: if drill.plan.block_of(unit).is_empty() { 1.0 } else { weights[W::Block] },
            wariness: [1.0, weights[W::HorseWariness], weights[W::GunWariness]][me.arm as usize],
            appeal: appeal * in_view,
            in_view,
            expert,
            weights,
            drill,
            table,
            unit,
            me,
            rect,
            station,
            urge,
            contacts,
            now,
            reaches,
        }
    }

    #[inline(always)]
    fn enemy(&self, lane: usize) -> usize {
        self.contacts.enemies[lane % 4]
    }

    /// Whether a move would end on a friend, too near an enemy, or off the table.
    fn is_barred(&self, end: &Rect, gap: Vec4) -> bool {
        let is_on = |friend: usize| {
            let other = &self.expert.notes[friend].planned;
            let apart = end.half.element_sum() + other.half.element_sum();
            other.centre.distance_squared(end.centre) < apart * apart
                && friend != self.unit
                && self.table.stands(friend)
                && other.overlaps(end)
        };
        let least = match self.me.arm {
            Arm::Artillery => self.drill.plan.stride.min(0.75 * self.me.close as f32),
            _ => 0.9 * ARMS_LENGTH as f32,
        };
        gap.cmplt(self.now.gap.min(Vec4::splat(least))).any()
            || (end.centre.abs() + end.extent())
                .cmpgt(self.table.half.max(self.rect.centre.abs() + self.rect.extent()))
                .any()
            || self.drill.plan.units.clone().any(is_on)
    }

    /// Keeps the better option. Returns false if this one would be, but cannot be done.
    #[inline(always)]
    fn offer(&mut self, intent: Intent, end: Rect, value: f32, outlook: &Outlook) -> bool {
        let value = value + TOO_CLOSE_TO_CALL * self.luck.share();
        if value > self.best.value {
            if matches!(intent, Intent::Advance { .. } | Intent::Retire(_))
                && self.is_barred(&end, outlook.gap)
            {
                return false;
            }
            let (Outlook { gap, volleys, dangers, .. }, ranked) =
                (*outlook, RankedIntent { intent, urgency: 0 });
            self.best = Choice {
                ranked,
                value,
                end,
                gap,
                volleys,
                danger: dangers.element_sum(),
                bleeding: 0.0,
            };
        }
        true
    }

    pub fn choose(&mut self) -> Choice {
        let (w, me, rect) = (self.weights, self.me, self.rect);
        self.unmask();
        let still = self.weigh(&rect, false);
        let needs_rest = me.disordered || me.shaken;
        // Standing ready is worth something only as the enemy comes near.
        let is_near = (3.0 - self.now.gap.min_element() / self.drill.plan.stride).clamp(0.0, 1.0);
        let ready = if self.station.duty == Duty::Errand { 0.0 } else { is_near * w[W::Stay] };
        let holding =
            still.value + ready + w[W::Rest] * f32::from(needs_rest) + self.liking(me.posture);
        self.offer(Intent::Hold, rect, holding, &still);
        if !me.in_melee {
            self.try_charges();
            self.try_formations(&still);
            if me.march > 0 && me.posture != Posture::Square {
                self.try_moves(&still);
            }
        }
        let is_in_reach = self.now.gap.min_element() <= me.reach as f32;
        let is_pressed = still.dangers.max_element() > 0.0 || is_in_reach;
        let gain = self.best.value - holding
            + w[W::HoldOrder] * (still.dangers.element_sum() + 0.05 * f32::from(is_pressed));
        let mut choice =
            Choice { bleeding: still.fire_taken - still.volleys.max_element(), ..self.best };
        choice.ranked = match choice.ranked.intent {
            Intent::Hold if me.limbers && me.posture == Posture::Marching && is_in_reach => {
                RankedIntent { intent: Intent::Form(Posture::Fighting), urgency: 1 }
            }
            Intent::Hold if !is_pressed && !me.disordered => RankedIntent::NONE,
            intent => RankedIntent {
                intent: self.put_in_words(intent),
                urgency: 1 + (gain * 300.0).clamp(0.0, 250.0) as u8,
            },
        };
        choice
    }

    /// Says what an advance is for, where the rules have different orders for that.
    fn put_in_words(&self, intent: Intent) -> Intent {
        let Intent::Advance { to, facing, enemy, short, .. } = intent else { return intent };
        let (w, blows) = (self.weights, &self.blows);
        let fires = blows.near.max_element() * w[W::NextVolley]
            > blows.front.midpoint(blows.flank).max_element() * self.next_charge;
        match self.station.duty {
            Duty::Support(lead) if to == self.station.at => Intent::Support(lead),
            _ => {
                Intent::Advance { to, facing, enemy, short, charges: self.me.charge > 0 && !fires }
            }
        }
    }

    /// Rules out the best targets in range, until one can be seen.
    fn unmask(&mut self) {
        let in_range = self.now.gap.cmple(self.reaches.reach + self.reaches.march);
        let mut worth = Vec4::select(
            in_range,
            self.blows.far * self.appeal * self.now.own.bearing(self.reaches.arc),
            Vec4::ZERO,
        );
        while worth.max_element() > 0.0 {
            let lane = worth.max_position();
            if !self.table.is_masked(self.unit, self.enemy(lane)) {
                return;
            }
            (worth[lane], self.appeal[lane]) = (0.0, 0.0);
        }
    }
}

impl Expert {
    /// Notes a unit's choice, for those who choose after it.
    pub(super) fn commit(
        &mut self,
        drill: &Drill,
        (unit, contacts): (usize, &Contacts),
        choice: &Choice,
    ) {
        self.bleeding += choice.bleeding / drill.plan.units.len() as f32;
        self.notes[unit].need =
            choice.danger + choice.volleys.max_element() - self.weights[W::Attending];
        if let Intent::Charge(enemy) = choice.ranked.intent {
            (self.notes[enemy].is_charged, self.notes[unit].need) =
                (true, self.weights[W::Leading] + choice.danger);
        }
        self.notes[unit].planned = choice.end;
        (0..contacts.count)
            .for_each(|lane| self.note_gap(contacts.enemies[lane], unit, choice.gap[lane]));
        let worth = choice.volleys.max_element();
        if worth > 0.0 {
            let enemy = contacts.enemies[choice.volleys.max_position()];
            (self.notes[unit].mark, self.notes[enemy].is_fired_on) = (Some(enemy as u16), true);
            if drill.view.units[unit].arm == Arm::Artillery {
                let (from, to) = choice.end.sight_line(drill.view.table.rect(enemy));
                let (direction, length) = (to - from).normalize_and_length();
                let _ = self.lines_of_fire.try_push(LineOfFire {
                    from: from + direction,
                    direction,
                    length,
                    worth,
                });
            }
        }
    }
}
