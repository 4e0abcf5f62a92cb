//! The few enemies that concern a unit, and what it and they could do to each other.

use glam::{BVec4A, Mat4, Vec2, Vec4};

use super::super::stations::Drill;
use super::super::{Duellist, Exchange, Harm, Posture, UnitView, Weight};
use super::{Expert, Notes};
use crate::army::Arm;
use crate::field::{Aspect, Cover, Field, Four, keep_least, lanes};

/// What the attacks of one side of each pair are worth.
#[derive(Clone, Copy, Default)]
pub(super) struct Blows {
    /// Volleys, at close range and at long.
    pub near: Vec4,
    pub far: Vec4,
    /// Charges, less what they cost: at the front, and at a flank.
    pub front: Vec4,
    pub flank: Vec4,
}

/// How far one side of each pair can strike.
#[derive(Clone, Copy)]
pub(super) struct Reaches {
    pub close: Vec4,
    pub reach: Vec4,
    pub charge: Vec4,
    pub march: Vec4,
    pub arc: Vec4,
    pub all_round: BVec4A,
}

/// One unit's contacts.
pub(super) struct Contacts {
    pub enemies: [usize; 4],
    pub count: usize,
    pub places: Four,
    pub reaches: Reaches,
    /// From each to the nearest of the unit's friends.
    pub friends: Vec4,
    /// How much nearer each would come if it moved as it last did.
    pub closing: Vec4,
}

/// Four of the enemy that are standing, or fewer, as contacts are sought among them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Enemies {
    units: [u16; 4],
    /// A bit for each that there is.
    present: u32,
    centre: [Vec4; 2],
    half_width: Vec4,
    /// How far off each is a threat, and how much that raises its rank.
    threat: Vec4,
    head_start: Vec4,
}

/// Four rows, as four columns.
#[inline(always)]
pub(super) fn columns([first, second, third, fourth]: [Vec4; 4]) -> [Vec4; 4] {
    let turned = Mat4::from_cols(first, second, third, fourth).transpose();
    [turned.x_axis, turned.y_axis, turned.z_axis, turned.w_axis]
}

impl Enemies {
    #[inline(always)]
    fn add(&mut self, unit: usize, [place, size, powers]: &[Vec4; 3]) {
        let (lane, range) = (self.present.trailing_ones() as usize % 4, powers.y.max(powers.z));
        (self.units[lane], self.present) = (unit as u16, self.present | 1 << lane);
        let [x, y] = &mut self.centre;
        let columns = [x, y, &mut self.half_width, &mut self.threat, &mut self.head_start];
        let values = [place.x, place.y, size.x / 2.0, range + powers.w / 2.0, range / 3.0];
        columns.into_iter().zip(values).for_each(|(column, value)| column.as_mut()[lane] = value);
    }
}

impl Expert {
    /// Notes each unit as it now is.
    pub(super) fn survey(&mut self, drill: &Drill) {
        let (table, units, own) = (drill.view.table, drill.view.units, &drill.plan.units);
        self.enemies.clear();
        for (unit, notes) in self.notes.iter_mut().enumerate().filter(|own| table.stands(own.0)) {
            let (rect, me, duellist) =
                (table.rect(unit), &units[unit], drill.view.judge.duellist(unit));
            let state =
                u64::from(me.in_melee) | u64::from(me.charge > 0) << 1 | (me.reach as u64) << 2;
            notes.stamp =
                (duellist.bits() ^ state << 8).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
            let was = Vec2::new(notes.rows[0].x, notes.rows[0].y);
            notes.moved = if notes.rows[0] == Vec4::ZERO { Vec2::ZERO } else { rect.centre - was };
            notes.rows = [
                rect.centre.extend(rect.facing.x).extend(rect.facing.y),
                rect.half.extend(me.arc).extend(f32::from(me.posture == Posture::Square)),
                Vec4::from_array(
                    [me.close, me.reach, me.charge, me.march.max(100)].map(|own| own as f32),
                ),
            ];
            (notes.planned, notes.mark, notes.is_charged, notes.is_fired_on) =
                (*rect, None, false, false);
            (notes.gaps, notes.nearest) = ([1e6; 2], usize::MAX);
            if !own.contains(&unit) {
                if self.enemies.last().is_none_or(|last| last.present == 15) {
                    self.enemies.push(Enemies::default());
                }
                self.enemies.last_mut().into_iter().for_each(|last| last.add(unit, &notes.rows));
            }
        }
        for (unit, target) in own.clone().zip(drill.targets) {
            if let Some(target) = target.filter(|_| table.stands(unit)) {
                self.note_gap(target.enemy, unit, target.gap as f32);
            }
        }
    }

    /// Tells an enemy how near to it one of his units will be.
    #[inline]
    pub(super) fn note_gap(&mut self, enemy: usize, unit: usize, gap: f32) {
        let notes = &mut self.notes[enemy];
        if notes.nearest == unit {
            notes.gaps[0] = gap;
        } else if gap < notes.gaps[0] {
            (notes.gaps, notes.nearest) = ([gap, notes.gaps[0]], unit);
        } else {
            notes.gaps[1] = notes.gaps[1].min(gap);
        }
    }

    #[inline]
    pub(super) fn reaches(&self, units: [usize; 4]) -> Reaches {
        let [_, _, arc, square] = columns(units.map(|unit| self.notes[unit].rows[1]));
        let [close, reach, charge, march] = columns(units.map(|unit| self.notes[unit].rows[2]));
        Reaches { close, reach, charge, march, arc, all_round: square.cmpgt(Vec4::ZERO) }
    }

    /// The four enemies that come nearest to touching a unit. Spare lanes repeat the first.
    #[inline]
    pub(super) fn contacts(&self, unit: usize, nearest: usize) -> Contacts {
        let [place, size, powers] = self.notes[unit].rows;
        let own_reach = powers.y.max(powers.z) + powers.w * self.weights[Weight::Horizon];
        // A rank and a unit in one number, whose order is the rank's.
        let mut best = [u64::MAX; 4];
        for enemies in &self.enemies {
            let (x, y) = (enemies.centre[0] - place.x, enemies.centre[1] - place.y);
            let distance = (x * x + y * y).sqrt() - enemies.half_width;
            let reach = enemies.threat.max(Vec4::splat(own_reach));
            let within = (distance - size.x / 2.0 - powers.w).cmplt(reach).bitmask();
            let ranks = (distance - enemies.head_start + 1e5).to_array();
            for lane in lanes(within & enemies.present) {
                let entry = u64::from(ranks[lane].to_bits()) << 32 | u64::from(enemies.units[lane]);
                keep_least(&mut best, entry);
            }
        }
        let count = best.iter().filter(|&&own| own < u64::MAX).count();
        let first = if count > 0 { best[0] as u32 as usize } else { nearest };
        let enemies = best.map(|own| if own < u64::MAX { own as u32 as usize } else { first });
        let [x, y, across, up] = columns(enemies.map(|enemy| self.notes[enemy].rows[0]));
        let [width, depth, ..] = columns(enemies.map(|enemy| self.notes[enemy].rows[1]));
        let friend =
            |enemy: usize| self.notes[enemy].gaps[usize::from(self.notes[enemy].nearest == unit)];
        let closing = |enemy: usize| {
            let Notes { planned, moved, .. } = &self.notes[enemy];
            moved.dot((self.notes[unit].planned.centre - planned.centre).normalize_or_zero())
        };
        Contacts {
            closing: Vec4::from_array(enemies.map(closing)) * self.weights[Weight::Anticipation],
            enemies,
            count,
            places: Four { centre: [x, y], facing: [across, up], half: [width, depth] },
            reaches: self.reaches(enemies),
            friends: Vec4::from_array(enemies.map(friend)),
        }
    }

    #[inline(always)]
    fn cost(&self, harm: Harm, unit: usize) -> f32 {
        let weights = &self.weights;
        self.notes[unit].worth
            * (harm.routs
                + harm.lost * weights[Weight::Losses]
                + harm.checked * weights[Weight::Setback])
    }

    /// What his own losses in a charge count for.
    #[inline(always)]
    pub(super) fn caution(&self, arm: Arm) -> f32 {
        self.weights[if arm == Arm::Cavalry { Weight::HorseCaution } else { Weight::Caution }]
    }

    /// What a charge gains the charger, who counts his own harm so many times.
    #[inline(always)]
    pub(super) fn gain(
        &self,
        exchange: Exchange,
        [charger, target]: [usize; 2],
        caution: f32,
    ) -> f32 {
        self.cost(exchange.harm(1), target) - caution * self.cost(exchange.harm(0), charger)
    }

    /// What a unit in a posture could do to each contact; or with some cover of its own, what each
    /// could do to it.
    #[inline]
    pub(super) fn blows(
        &self,
        drill: &Drill,
        (unit, posture): (usize, Posture),
        cover: Option<Cover>,
        contacts: &Contacts,
    ) -> Blows {
        let mut rows = [Vec4::ZERO; 4];
        for (row, &enemy) in rows.iter_mut().zip(&contacts.enemies).take(contacts.count) {
            let (is_own, theirs) = (cover.is_none(), drill.view.units[enemy].posture);
            let cover = cover.unwrap_or_else(|| drill.view.table.cover_from(enemy, unit));
            let setting = u64::from(is_own)
                | (cover as u64) << 1
                | (posture as u64) << 3
                | (theirs as u64) << 5;
            let key = (self.notes[unit].stamp.wrapping_mul(3) ^ self.notes[enemy].stamp)
                .wrapping_add(setting << 1 | 1);
            let slot = &self.recent[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize
                & (self.recent.len() - 1)];
            if slot.get().0 != key {
                let [me, enemy] = [unit, enemy].map(|own| drill.view.judge.duellist(own));
                let pair = [Duellist { posture, ..me }, enemy];
                slot.set((
                    key,
                    self.weigh_blows(drill, if is_own { pair } else { [pair[1], pair[0]] }, cover)
                        .to_array(),
                ));
            }
            *row = Vec4::from_array(slot.get().1);
        }
        let [near, far, front, flank] = columns(rows);
        Blows { near, far, front, flank }
    }

    /// One lane of [`Blows`], for the first of a pair against the second.
    #[inline(never)]
    fn weigh_blows(&self, drill: &Drill, pair: [Duellist; 2], cover: Cover) -> Vec4 {
        let (judge, numbers, mut blows) = (&drill.view.judge, pair.map(|own| own.unit), Vec4::ZERO);
        let [own, target] = numbers.map(|unit| &judge.units[unit]);
        let caution =
            if drill.plan.units.contains(&numbers[0]) { self.caution(own.arm) } else { 1.0 };
        if own.reach > 0 && !own.in_melee && !target.in_melee {
            let volley = |range| self.cost(judge.volley(pair, range, cover), numbers[1]);
            blows.y = volley(own.reach);
            blows.x = if (1..own.reach).contains(&own.close) { volley(own.close) } else { blows.y };
        }
        if own.charge > 0 && pair[0].posture != Posture::Square && !own.disordered && !own.in_melee
        {
            let gain = |pair, aspect| {
                self.gain(judge.odds(&judge.charge(pair, aspect, cover)), numbers, caution).max(0.0)
            };
            blows.z = gain(pair, Aspect::Front);
            if pair[1].posture != Posture::Square {
                blows.w = gain(pair, Aspect::Flank);
            }
            // It may or may not form square in time.
            if blows.z > 0.0 && own.arm == Arm::Cavalry && target.squares_in_time() {
                let in_square = Duellist { posture: Posture::Square, ..pair[1] };
                blows.z = blows.z.min(blows.z.midpoint(gain([pair[0], in_square], Aspect::Front)));
            }
        }
        blows.with_w(blows.w.max(blows.z))
    }
}

impl UnitView {
    fn squares_in_time(&self) -> bool {
        self.squares_late && self.postures.has(Posture::Square)
    }
}
