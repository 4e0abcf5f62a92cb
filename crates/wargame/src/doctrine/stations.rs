//! The footwork that all commanders share: each brigade keeps its line, waits for its laggards,
//! closes its gaps and laps round the enemy's ends.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::task::{Brigade, Duty, Station, Target, Task};
use super::{BattlePlan, LineUp, Plan, View, Weight};
use crate::army::Arm;
use crate::field::{Cover, Field, Length, Rect, Table};

/// The most units that dress on each other. Any more in one group go straight on.
const LONGEST_LINE: usize = 32;

/// One side's footwork for one turn.
pub(super) struct Drill<'a> {
    pub plan: &'a BattlePlan,
    pub view: &'a View<'a>,
    pub line_up: &'a LineUp,
    /// For each of the side's units.
    pub targets: &'a [Option<Target>],
    /// The least gap between the armies.
    pub nearest: Length,
}

/// Where the army's foot will be after this turn's move.
struct Front {
    heading: Vec2,
    /// How far along the heading.
    level: f32,
    /// How far to the right its middle is, and how far it edges that way towards the enemy.
    middle: f32,
    drift: f32,
}

impl Drill<'_> {
    /// How far a line has got: somewhere between its middle unit and its foremost.
    fn level(&self, levels: &mut [f32]) -> Option<f32> {
        levels.sort_unstable_by(f32::total_cmp);
        let median = levels.get(levels.len() / 2)?.midpoint(levels[(levels.len() - 1) / 2]);
        let is_expert = self.plan.doctrine.plan == Plan::Expert;
        let haste = if is_expert { self.plan.doctrine.weights[Weight::Haste] } else { 0.5 };
        Some(median + haste * (levels[levels.len() - 1] - median))
    }

    /// Gives each standing unit its station.
    pub fn post(&self, brigades: &mut [Brigade], stations: &mut [Station]) {
        for (index, brigade) in brigades.iter_mut().enumerate() {
            self.head(index, brigade);
            for unit in self.members(index) {
                stations[unit - self.plan.units.start] = self.own_station(unit, brigade, stations);
            }
        }
        let mut front = None;
        for (index, brigade) in brigades.iter().enumerate() {
            if self.members(index).any(|unit| self.needs_dressing(unit, stations)) {
                let front = front.get_or_insert_with(|| self.front(brigades, stations));
                self.dress(index, brigade, front.as_ref(), stations);
            }
        }
    }

    /// Only the expert heeds the line once a unit's enemy is at hand.
    #[inline]
    fn needs_dressing(&self, unit: usize, stations: &[Station]) -> bool {
        let is_free = |target: Target| self.view.units[unit].keeps_station(target.gap);
        stations[unit - self.plan.units.start].duty == Duty::Line
            && (self.plan.doctrine.plan == Plan::Expert || self.target(unit).is_some_and(is_free))
    }

    /// A unit with a stance keeps to it, and one that is crossing a river has only to go on.
    pub fn leaves_a_choice(&self, unit: usize, station: Station) -> bool {
        let me = &self.view.units[unit];
        let is_left_alone = || self.target(unit).is_none_or(|target| target.gap > me.at_hand());
        me.stance.is_none() && !(station.duty == Duty::Cross && is_left_alone())
    }

    fn members(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        self.plan.groups[group].units.iter().copied().filter(|&unit| self.view.table.stands(unit))
    }

    pub fn target(&self, unit: usize) -> Option<Target> {
        self.targets[unit - self.plan.units.start]
    }

    /// Whether going on would bring its enemy within 45° of the unit's front.
    #[inline]
    fn lies_ahead(&self, unit: usize, heading: Vec2) -> bool {
        let table = self.view.table;
        self.target(unit).is_none_or(|Target { enemy, .. }| {
            let own = Rect { facing: heading, ..*table.rect(unit) };
            let (centre, extent) = own.view(table.rect(enemy));
            centre.y - own.half.y > (centre.x.abs() - extent.x).max(0.0)
        })
    }

    /// A brigade starts as it faces, and takes a new heading when the enemy is far off to one side.
    fn head(&self, group: usize, brigade: &mut Brigade) {
        let (table, mut members) = (self.view.table, self.members(group));
        if brigade.heading == Vec2::ZERO {
            let facings: Vec2 = members.clone().map(|unit| table.rect(unit).facing).sum();
            let first = members.clone().next().map(|unit| table.rect(unit).facing);
            brigade.heading = facings.try_normalize().or(first).unwrap_or_default();
        }
        let is_adrift = |unit| {
            self.target(unit).is_some_and(|target| target.gap as f32 > 1.5 * self.plan.stride)
                && !self.lies_ahead(unit, brigade.heading)
        };
        if members.clone().all(is_adrift)
            && let Some((unit, target)) = members.find_map(|unit| Some((unit, self.target(unit)?)))
        {
            let way = table.rect(target.enemy).centre - table.rect(unit).centre;
            brigade.heading = way.normalize_or(brigade.heading);
        }
    }

    /// A unit's station, so far as it does not depend on the rest of the line.
    fn own_station(&self, unit: usize, brigade: &Brigade, stations: &[Station]) -> Station {
        let (table, me) = (self.view.table, &self.view.units[unit]);
        let (rect, march) = (table.rect(unit), me.march as f32);
        let stay = Station { at: rect.centre, facing: rect.facing, duty: Duty::Stay };
        let Some(Target { enemy, gap }) = self.target(unit) else { return stay };
        let is_fit = |&lead: &usize| {
            table.stands(lead) && !self.view.units[lead].shaken && gap > table.gap(lead, enemy)
        };
        let lead = self.line_up.lead(unit).filter(is_fit);
        if brigade.task == Task::Hold || brigade.task == Task::Assist && lead.is_none() {
            let is_free = |at: Vec2| {
                let others = self.plan.units.clone().zip(stations);
                !others.filter(|&(other, _)| other != unit && table.stands(other)).any(
                    |(other, own)| {
                        own.duty == Duty::Stay
                            && own.at.distance(at) < rect.half.x + table.rect(other).half.x
                    },
                )
            };
            let is_open = me.arm != Arm::Cavalry && table.cover_from(unit, enemy) == Cover::Open;
            let has_time = gap > self.view.units[enemy].at_hand() && self.plan.is_drawn_up(unit);
            let spot = (is_open && has_time).then(|| shelter(table, unit, 1.5 * self.plan.stride));
            return Station {
                at: spot.flatten().filter(|&at| is_free(at)).unwrap_or(stay.at),
                ..stay
            };
        }
        let goal = table.rect(enemy).nearest(rect.centre);
        let towards = |to: Vec2, duty| {
            let facing = (to - rect.centre).normalize_or(rect.facing);
            Station { at: rect.centre + facing * march, facing, duty }
        };
        let is_in_defile = gap as f32 > self.plan.stride
            && table.terrain.is_defile(rect.centre, 2.0 * rect.half.y);
        if is_in_defile || table.terrain.first_barrier(rect.centre, goal).is_some() {
            return Station { at: goal, ..towards(goal, Duty::Cross) };
        }
        if let Some(lead) = lead {
            return Station { duty: Duty::Support(lead), ..stay };
        }
        match self.lies_ahead(unit, brigade.heading) {
            true => Station { duty: Duty::Line, facing: brigade.heading, ..stay },
            false => towards(goal.lerp(table.rect(enemy).centre, 0.25), Duty::Lap),
        }
    }

    fn front(&self, brigades: &[Brigade], stations: &[Station]) -> Option<Front> {
        let (table, units) = (self.view.table, self.view.units);
        let advancing = || {
            let groups = self.plan.groups.iter().zip(brigades).enumerate();
            groups
                .filter(|(_, (group, own))| group.arm == Arm::Infantry && own.task == Task::Advance)
        };
        let heading = advancing().next()?.1.1.heading;
        let is_in_line = |&unit: &usize| {
            units[unit].arm == Arm::Infantry
                && stations[unit - self.plan.units.start].duty == Duty::Line
        };
        let abreast = advancing().filter(|(_, (_, own))| own.heading.dot(heading) > 0.9);
        let (mut levels, mut across) = (ArrayVec::<f32, LONGEST_LINE>::new(), 0.0);
        for unit in abreast.flat_map(|(index, _)| self.members(index)).filter(is_in_line) {
            if levels
                .try_push(table.rect(unit).front().dot(heading) + units[unit].march as f32)
                .is_ok()
            {
                across += table.rect(unit).centre.perp_dot(heading);
            }
        }
        let level = self.level(&mut levels)?;
        let (mut theirs, mut count, stride) = (0.0, 0.0, self.plan.stride);
        if self.nearest as f32 > 1.5 * stride {
            let enemies =
                (0..units.len()).filter(|own| !self.plan.units.contains(own) && table.stands(*own));
            for enemy in enemies {
                let weight = if units[enemy].arm == Arm::Infantry { 1.0 } else { 0.2 };
                theirs += weight * table.rect(enemy).centre.perp_dot(heading);
                count += weight;
            }
        }
        let middle = across / levels.len() as f32;
        let off = theirs / count + self.line_up.oblique - middle;
        let drift = if count > 0.0 {
            (off.abs() - stride / 2.0).clamp(0.0, stride / 3.0).copysign(off)
        } else {
            0.0
        };
        Some(Front { heading, level, middle, drift })
    }

    /// Puts those who are in line abreast of each other, a move further on, and their supports
    /// behind them.
    fn dress(
        &self,
        index: usize,
        brigade: &Brigade,
        front: Option<&Front>,
        stations: &mut [Station],
    ) {
        let (table, units, first) = (self.view.table, self.view.units, self.plan.units.start);
        let (group, heading, stride) =
            (&self.plan.groups[index], brigade.heading, self.plan.stride);
        let (mut line, mut levels) =
            (ArrayVec::<_, LONGEST_LINE>::new(), ArrayVec::<_, LONGEST_LINE>::new());
        let (mut width, mut middle, mut step) = (0.0, 0.0, f32::MAX);
        for unit in self.members(index).filter(|&unit| stations[unit - first].duty == Duty::Line) {
            let (rect, me) = (table.rect(unit), &units[unit]);
            let (across, room) =
                (rect.centre.perp_dot(heading), 2.0 * rect.half.x + self.line_up.interval);
            if line.try_push((across, room, unit)).is_err() {
                continue;
            }
            (width, middle) = (width + room, middle + across * room);
            if me.arm == group.arm && me.march > 0 {
                levels.push(rect.centre.dot(heading) + rect.half.y);
                step = step.min(me.march as f32);
            }
        }
        let mut level = self.level(&mut levels).map_or(f32::MAX, |level| level + step);
        let is_expert = self.plan.doctrine.plan == Plan::Expert;
        let front = front.filter(|front| front.heading.dot(heading) > 0.999);
        if let Some(front) = front {
            let lead = match (brigade.task, group.arm) {
                (Task::Follow, _) => -1.5,
                (_, Arm::Cavalry) if is_expert => self.plan.doctrine.weights[Weight::HorseLead],
                (_, Arm::Artillery) => -0.1,
                _ => 0.0,
            };
            // Once the armies meet, a brigade with nobody before it need not wait for the rest.
            let is_joined = brigade.task != Task::Follow && (self.nearest as f32) < stride;
            let most = front.level + stride * (lead + f32::from(is_joined));
            level = if group.arm == Arm::Artillery { most } else { level.min(most) };
        }
        line.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let closes_up =
            group.arm != Arm::Artillery && group.units.iter().all(|&u| self.plan.is_drawn_up(u));
        let mut left = middle / width - width / 2.0;
        let mut drift = front.map_or(0.0, |front| front.drift);
        if let Some(front) = front.filter(|_| is_expert && group.arm == Arm::Cavalry) {
            drift += (stride * self.plan.doctrine.weights[Weight::HorseWide])
                * (middle / width - front.middle).signum();
        }
        for (across, room, unit) in line {
            let (rect, march) = (table.rect(unit), units[unit].march as f32);
            let ahead = (level - rect.centre.dot(heading) - rect.half.y).clamp(0.0, 2.0 * march);
            let to_close = if closes_up { left + room / 2.0 - across } else { 0.0 };
            let most = ahead.min(march) / 2.0;
            let aside = (to_close + drift).clamp(-most, most);
            let centre = rect.centre + heading * ahead - heading.perp() * aside;
            let clear = table.terrain.step_clear(&Rect { centre, facing: heading, ..*rect });
            stations[unit - first].at = centre + clear;
            left += room;
        }
    }
}

/// A free place within reach where a unit, facing as it does, would be in cover and could see out.
pub(super) fn shelter(table: &Table, unit: usize, within: f32) -> Option<Vec2> {
    let (rect, mut best) = (table.rect(unit), (within, None));
    table.terrain.shelters(rect, within, |piece| {
        let (centre, extent) = rect.view(&piece.rect);
        let slack = (extent.x - 1.25 * rect.half.x).max(0.0);
        let middle = piece
            .rect
            .nearest(rect.world(centre.with_x(0f32.clamp(centre.x - slack, centre.x + slack))));
        let depth = piece.rect.clip(middle, rect.facing, f32::MAX).map_or(0.0, |own| own.1);
        let spots = [depth - rect.half.y - 50.0, depth / 2.0, 0.0]
            .map(|ahead| middle + rect.facing * ahead.max(0.0));
        let suits = |&centre: &Vec2| {
            let there = Rect { centre, ..*rect };
            centre.distance(rect.centre) < best.0
                && table.terrain.footing(&there).cover_from(&there, centre + rect.facing * 1e4)
                    != Cover::Open
                && table.has_room(unit, &there)
        };
        if let Some(spot) = spots.into_iter().find(suits) {
            best = (spot.distance(rect.centre), Some(spot));
        }
    });
    best.1
}
