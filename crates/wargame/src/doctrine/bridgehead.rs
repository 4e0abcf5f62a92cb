//! Those who are first over a river form a line beyond it, and wait there for the rest.

use glam::Vec2;

use super::stations::Drill;
use super::task::{Duty, Station};
use crate::army::Arm;
use crate::field::Field;

/// The strides beyond the crossing at which the line forms.
const DEPTH: f32 = 1.25;

impl Drill<'_> {
    /// They wait for two thirds of the foot, so long as there is time and the enemy keeps off.
    pub fn form_bridgehead(&self, stations: &mut [Station]) {
        let (table, first, stride) = (self.view.table, self.plan.units.start, self.plan.stride);
        if !table.terrain.has_barriers {
            return;
        }
        let own = || self.plan.units.clone().filter(|&unit| table.stands(unit));
        let foot = || own().filter(|&unit| self.view.units[unit].arm == Arm::Infantry);
        let behind = || foot().filter(|&unit| stations[unit - first].duty == Duty::Cross);
        let is_late = 3 * self.view.turn > 2 * self.view.last_turn;
        if 3 * behind().count() <= foot().count() || is_late || (self.nearest as f32) < stride {
            return;
        }
        let exit = behind().find_map(|unit| table.far_bank(unit, stations[unit - first].at));
        let Some((exit, enemy)) = exit.zip(behind().find_map(|unit| self.target(unit))) else {
            return;
        };
        let facing = -table.rect(enemy.enemy).facing;
        let (middle, right) = (exit + facing * DEPTH * stride, -facing.perp());
        let off = |unit: usize| table.rect(unit).centre - middle;
        let is_over = |&unit: &usize| {
            matches!(stations[unit - first].duty, Duty::Line | Duty::Lap | Duty::Support(_))
                && off(unit).dot(facing) < stride
                && off(unit).length() < 6.0 * stride
        };
        let mut over: Vec<usize> = own().filter(is_over).collect();
        // Whoever is in the line keeps his place, and the rest extend it outward from the crossing.
        let lag = |unit: usize| (-off(unit).dot(facing) - stride / 4.0).max(0.0);
        over.sort_by(|&a, &b| {
            (4.0 * lag(a) + off(a).length()).total_cmp(&(4.0 * lag(b) + off(b).length()))
        });
        let mut ends = [stride / 4.0; 2];
        for unit in over {
            let across = off(unit).dot(right);
            let leans = across + (ends[0] - ends[1]) * f32::from(across.abs() < stride / 2.0);
            let (end, sign) = if leans < 0.0 { (&mut ends[0], -1.0) } else { (&mut ends[1], 1.0) };
            let room = self.line_up.frontage;
            let at: Vec2 = middle + right * sign * (*end + room / 2.0);
            *end += room;
            let at = at.clamp(room / 2.0 - table.half, table.half - room / 2.0);
            let is_far = at.distance(table.rect(unit).centre) > stride / 4.0;
            let duty = if is_far { Duty::Cross } else { Duty::Errand };
            stations[unit - first] = Station { at, facing, duty };
        }
    }
}
