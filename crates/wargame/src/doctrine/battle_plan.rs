//! What a commander has to work with, whatever the trial: his doctrine and his brigades.

use std::ops::Range;

use glam::Vec2;

use super::Doctrine;
use crate::army::{Arm, Roster, Side};
use crate::field::{Length, Rect};

/// The units directly under one command: a brigade, or loose batteries.
#[derive(Clone, Debug)]
pub struct Group {
    pub command: usize,
    /// The command above that, whose groups stand together.
    pub(super) division: usize,
    /// Numbered as on the table.
    pub units: Vec<usize>,
    /// Its main arm.
    pub arm: Arm,
}

/// One side's doctrine, and its units sorted into groups.
#[derive(Clone, Debug)]
pub struct BattlePlan {
    pub side: Side,
    pub doctrine: Doctrine,
    /// A normal move on foot: the measure of all spacing.
    pub stride: f32,
    /// Its units, numbered as on the table.
    pub units: Range<usize>,
    pub groups: Vec<Group>,
    /// Units that always stand side by side, in this order.
    blocks: Vec<Vec<usize>>,
    /// For each of its units: whether the commander deploys it, and its group.
    drawn_up: Vec<bool>,
    group_of: Vec<usize>,
}

impl BattlePlan {
    /// `first` is the table's number for the roster's first unit.
    pub fn new(
        side: Side,
        doctrine: Doctrine,
        (roster, first): (&Roster, usize),
        stride: Length,
        drawn_up: Vec<bool>,
    ) -> Self {
        let (units, groups) = (first..first + roster.units.len(), groups(roster, first));
        let (stride, blocks, group_of) = (stride as f32, Vec::new(), vec![0; units.len()]);
        let mut plan = Self { side, stride, units, groups, blocks, drawn_up, group_of, doctrine };
        plan.file_units();
        plan
    }

    fn file_units(&mut self) {
        for (index, group) in self.groups.iter().enumerate() {
            group.units.iter().for_each(|unit| self.group_of[unit - self.units.start] = index);
        }
    }

    #[inline]
    pub(super) fn group_of(&self, unit: usize) -> usize {
        self.group_of[unit - self.units.start]
    }

    /// Has these units stand side by side in this order, in the group of `leader`.
    pub fn put_abreast(&mut self, units: &[usize], leader: usize) {
        for group in &mut self.groups {
            let is_theirs = group.units.contains(&leader);
            group.units.retain(|unit| !units.contains(unit));
            if is_theirs {
                group.units.extend(units);
            }
        }
        self.groups.retain(|group| !group.units.is_empty());
        self.blocks.push(units.to_vec());
        self.file_units();
    }

    /// Those that a unit always stands abreast of, itself among them: none for most units.
    #[inline]
    pub(super) fn block_of(&self, unit: usize) -> &[usize] {
        self.blocks.iter().find(|block| block.contains(&unit)).map_or(&[], Vec::as_slice)
    }

    /// Whether the commander deploys it. Others are placed by hand, or come later.
    #[inline]
    pub fn is_drawn_up(&self, unit: usize) -> bool {
        self.drawn_up[unit - self.units.start]
    }

    /// How far a support keeps behind its lead.
    pub fn support_gap(&self) -> f32 {
        self.stride * 0.6
    }

    /// Where a support belongs, and the way that it faces there.
    #[inline]
    pub fn place_behind(&self, own: &Rect, lead: &Rect) -> (Vec2, Vec2) {
        (lead.centre - lead.facing * (lead.half.y + self.support_gap() + own.half.y), lead.facing)
    }
}

fn groups(roster: &Roster, first: usize) -> Vec<Group> {
    let group = |command: usize| {
        let own =
            || roster.units.iter().enumerate().filter(move |(_, unit)| unit.command == command);
        let count = |arm| own().filter(|(_, unit)| unit.arm == arm).count();
        let arm = match (count(Arm::Infantry), count(Arm::Cavalry)) {
            (0, 0) => Arm::Artillery,
            (foot, horse) if horse > foot => Arm::Cavalry,
            _ => Arm::Infantry,
        };
        let units: Vec<usize> = own().map(|(unit, _)| first + unit).collect();
        let division =
            roster.commands[command].parent.filter(|&above| above > 0).unwrap_or(command);
        (!units.is_empty()).then_some(Group { command, division, units, arm })
    };
    (0..roster.commands.len()).filter_map(group).collect()
}
