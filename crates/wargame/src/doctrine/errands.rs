//! Who leaves the line to take an objective, or to guard one.

use super::stations::Drill;
use super::task::{Duty, Station};
use super::{Objective, Plan};
use crate::army::Arm;
use crate::field::Field;

impl Drill<'_> {
    /// Sends the nearest unit with no enemy at hand to each objective that needs one.
    pub fn send_for_objectives(&self, stations: &mut [Station]) {
        let (table, first) = (self.view.table, self.plan.units.start);
        for objective in self.view.objectives {
            if !self.needs_a_unit(objective, stations) {
                continue;
            }
            let is_held = objective.holder == Some(self.plan.side);
            let is_fit = |&unit: &usize| {
                let (me, duty) = (&self.view.units[unit], stations[unit - first].duty);
                let suits = match duty {
                    Duty::Errand => false,
                    Duty::Stay => is_held && me.arm == Arm::Infantry,
                    _ => me.arm != Arm::Artillery,
                };
                suits && table.stands(unit) && me.stance.is_none()
            };
            let distance = |unit: usize| table.rect(unit).distance_squared(objective.at).sqrt();
            let fit = self.plan.units.clone().filter(is_fit);
            let Some(unit) = fit.min_by(|&a, &b| distance(a).total_cmp(&distance(b))) else {
                continue;
            };
            let (rect, at_hand) = (table.rect(unit), self.view.units[unit].at_hand());
            if self.targets[unit - first].is_some_and(|target| target.gap <= at_hand) {
                continue;
            }
            stations[unit - first] = match distance(unit) < objective.radius / 2.0 {
                true => Station { at: rect.centre, facing: rect.facing, duty: Duty::Errand },
                false => {
                    let facing = (objective.at - rect.centre).normalize_or(rect.facing);
                    Station { at: objective.at, facing, duty: Duty::Errand }
                }
            };
        }
    }

    /// An advancing army takes what lies in its path anyway, and has no use for the rest while
    /// there is time to break the enemy. One that stands guards what the enemy could take.
    fn needs_a_unit(&self, objective: &Objective, stations: &[Station]) -> bool {
        let (table, view, side) = (self.view.table, self.view, self.plan.side);
        let is_leading = view.leader == Some(side);
        if objective.holder == Some(side) {
            let mut is_threatened = false;
            if self.plan.doctrine.plan == Plan::Expert
                && is_leading
                && self.nearest as f32 > self.plan.stride
            {
                let reach = objective.radius + 2.0 * self.plan.stride;
                table.around(objective.at, reach, side.other(), |_| is_threatened = true);
                table.around(objective.at, objective.radius, side, |_| is_threatened = false);
            }
            return is_threatened || self.plan.doctrine.plan == Plan::Defend;
        }
        let passes = |(unit, station): (usize, &Station)| {
            let way = objective.at - table.rect(unit).centre;
            station.duty == Duty::Line
                && table.stands(unit)
                && way.dot(station.facing) > 0.0
                && way.perp_dot(station.facing).abs() < objective.radius + table.rect(unit).half.x
        };
        let is_pressing =
            self.nearest as f32 > 4.0 * self.plan.stride || 2 * view.turn >= view.last_turn;
        !is_leading && is_pressing && !self.plan.units.clone().zip(stations).any(passes)
    }
}
