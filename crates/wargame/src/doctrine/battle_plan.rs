//! What a commander settles before the battle: who stands in front, behind and on the wing.

use std::ops::Range;

use super::{Doctrine, Plan};
use crate::army::{Arm, Roster, Side};
use crate::field::Length;

/// A group's part in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Line,
    Reserve,
    /// Goes round the enemy's flank.
    Sweep,
}

/// The units directly under one command: a brigade, or loose batteries.
#[derive(Clone, Debug)]
pub struct Group {
    pub command: usize,
    /// Numbered as on the table.
    pub units: Vec<usize>,
    /// Its main arm.
    pub arm: Arm,
    pub role: Role,
}

/// One side's doctrine, and its units sorted into groups with roles.
#[derive(Clone, Debug)]
pub struct BattlePlan {
    pub side: Side,
    pub doctrine: Doctrine,
    /// A normal move on foot: the measure of all spacing.
    pub stride: f32,
    /// Its units, numbered as on the table.
    pub units: Range<usize>,
    pub groups: Vec<Group>,
    arms: Vec<Arm>,
    /// For each of its units, the one that it stands behind.
    leads: Vec<Option<usize>>,
}

impl BattlePlan {
    /// `first` is the table's number for the roster's first unit. Units that are `placed` by hand
    /// stay out of second lines and reserves.
    pub fn new(
        side: Side,
        doctrine: Doctrine,
        roster: &Roster,
        first: usize,
        stride: Length,
        placed: impl Fn(usize) -> bool,
    ) -> Self {
        let arms: Vec<Arm> = roster.units.iter().map(|unit| unit.arm).collect();
        let mut battle_plan = Self {
            side,
            stride: stride as f32,
            units: first..first + arms.len(),
            groups: groups(roster, first),
            leads: vec![None; arms.len()],
            arms,
            doctrine,
        };
        for group in &battle_plan.groups {
            let is_free_foot =
                |unit: &usize| battle_plan.arms[unit - first] == Arm::Infantry && !placed(*unit);
            let foot: Vec<usize> = group.units.iter().copied().filter(is_free_foot).collect();
            // Rounding is kind to a brigade of three, which puts one behind.
            let behind = (foot.len() as f64 * battle_plan.doctrine.supports + 0.25) as usize;
            let front = foot.len() - behind;
            for (place, &unit) in foot[front..].iter().enumerate() {
                battle_plan.leads[unit - first] =
                    Some(foot[(2 * place + 1) * front / (2 * behind)]);
            }
        }
        let free = |group: &Group| !group.units.iter().any(|&unit| placed(unit));
        let mut foot: Vec<&mut Group> =
            battle_plan.groups.iter_mut().filter(|g| g.arm == Arm::Infantry).collect();
        let held = (foot.len() as f64 * battle_plan.doctrine.reserve) as usize;
        foot.iter_mut()
            .rev()
            .filter(|group| free(group))
            .take(held)
            .for_each(|group| group.role = Role::Reserve);
        if battle_plan.doctrine.plan == Plan::Flank {
            battle_plan.choose_sweep();
        }
        battle_plan
    }

    /// The horse goes round; an army without any sends a foot brigade, if it can spare one.
    fn choose_sweep(&mut self) {
        let has_horse = self.groups.iter().any(|group| group.arm == Arm::Cavalry);
        let arm = if has_horse { Arm::Cavalry } else { Arm::Infantry };
        let able: Vec<_> =
            self.groups.iter_mut().filter(|g| g.arm == arm && g.role == Role::Line).collect();
        let stay = if has_horse { 0 } else { (able.len().max(2) - 1).max(1) };
        able.into_iter().skip(stay).for_each(|group| group.role = Role::Sweep);
    }

    /// Has these units stand side by side in this order, in the group of `leader`. None of them
    /// then stands behind another unit, or has one behind it.
    pub fn put_abreast(&mut self, units: &[usize], leader: usize) {
        for group in &mut self.groups {
            let is_theirs = group.units.contains(&leader);
            group.units.retain(|unit| !units.contains(unit));
            if is_theirs {
                group.units.extend(units);
            }
        }
        self.groups.retain(|group| !group.units.is_empty());
        for (unit, lead) in self.units.clone().zip(&mut self.leads) {
            *lead = lead.filter(|lead| !units.contains(lead) && !units.contains(&unit));
        }
    }

    #[inline]
    pub fn lead(&self, unit: usize) -> Option<usize> {
        self.leads[unit - self.units.start]
    }

    pub fn arm(&self, unit: usize) -> Arm {
        self.arms[unit - self.units.start]
    }

    /// Between neighbours in a line.
    pub fn interval(&self) -> f32 {
        self.stride / 8.0
    }

    /// How far a support keeps behind its lead.
    pub fn support_gap(&self) -> f32 {
        self.stride * 0.6
    }
}

/// In the order of the chain of command, so that a division's brigades stand together.
fn groups(roster: &Roster, first: usize) -> Vec<Group> {
    let mut groups: Vec<Group> = (0..roster.commands.len())
        .filter_map(|command| {
            let own =
                || roster.units.iter().enumerate().filter(move |(_, unit)| unit.command == command);
            let count = |arm| own().filter(|(_, unit)| unit.arm == arm).count();
            let arm = match (count(Arm::Infantry), count(Arm::Cavalry)) {
                (0, 0) => Arm::Artillery,
                (foot, horse) if horse > foot => Arm::Cavalry,
                _ => Arm::Infantry,
            };
            let units: Vec<usize> = own().map(|(unit, _)| first + unit).collect();
            (!units.is_empty()).then_some(Group { command, units, arm, role: Role::Line })
        })
        .collect();
    groups.sort_by_cached_key(|group| {
        let mut chain: Vec<usize> = roster.chain(group.command).collect();
        chain.reverse();
        chain
    });
    groups
}
