//! Draws an army up by brigades: foot in the centre, guns between, horse on the wings.

use glam::{Vec2, vec2};

use super::BattlePlan;
use super::battle_plan::{Group, Role};
use super::settings::Wing;
use crate::army::Arm;
use crate::field::Footprint;

/// Where units stand, as their own side sees it: from the middle of its front line, to the right
/// and (below zero) to the rear.
#[derive(Debug, Default)]
pub struct Deployment {
    pub centres: Vec<(usize, Vec2)>,
    /// The width and depth of the whole.
    pub size: Vec2,
}

/// A unit of the front rank, and its support.
#[derive(Clone, Copy)]
struct File {
    front: usize,
    behind: Option<usize>,
}

/// Lays out the units that are `included`, in lines no wider than `width` unless one unit is.
pub fn lay_out(
    battle_plan: &BattlePlan,
    footprints: &[Footprint],
    width: f32,
    included: impl Fn(usize) -> bool,
) -> Deployment {
    let files = |group: &Group| -> Vec<File> {
        let units = group.units.iter().copied().filter(|&unit| included(unit));
        let support = |front| units.clone().find(|&unit| battle_plan.lead(unit) == Some(front));
        let fronts = units.clone().filter(|&unit| battle_plan.lead(unit).is_none());
        let mut files: Vec<File> =
            fronts.map(|front| File { front, behind: support(front) }).collect();
        files.sort_by_key(|file| battle_plan.arm(file.front));
        files
    };
    let of = |arm, role| {
        battle_plan.groups.iter().filter(move |group| group.arm == arm && group.role == role)
    };

    let brigades: Vec<Vec<File>> = of(Arm::Infantry, Role::Line).map(files).collect();
    let batteries: Vec<File> = of(Arm::Artillery, Role::Line).flat_map(files).collect();
    let mut front = spread(&batteries, brigades);
    for (place, horse) in of(Arm::Cavalry, Role::Line).map(files).enumerate() {
        let at = if place % 2 == 0 { front.len() } else { 0 };
        front.splice(at..at, horse);
    }
    front.extend(
        battle_plan.groups.iter().filter(|group| group.role == Role::Sweep).flat_map(files),
    );
    if battle_plan.doctrine.wing == Wing::Left {
        front.reverse();
    }
    let reserve: Vec<File> = of(Arm::Infantry, Role::Reserve).flat_map(files).collect();

    let mut layout = Deployment::default();
    for mut waiting in [front, reserve] {
        while !waiting.is_empty() {
            let line = next_line(battle_plan, footprints, &mut waiting, width);
            layout.add_line(battle_plan, footprints, &line);
        }
    }
    layout
}

impl File {
    /// With the interval that it needs.
    fn width(&self, battle_plan: &BattlePlan, footprints: &[Footprint]) -> f32 {
        let widest = self
            .behind
            .iter()
            .fold(footprints[self.front].width, |w, &b| w.max(footprints[b].width));
        widest + battle_plan.interval()
    }
}

/// Takes out the files that make the next line. When they cannot all fit, the guns have first
/// call on half of it, then the foot, and the horse waits behind.
fn next_line(
    battle_plan: &BattlePlan,
    footprints: &[Footprint],
    waiting: &mut Vec<File>,
    room: f32,
) -> Vec<File> {
    let room = room + battle_plan.interval();
    if waiting.iter().map(|file| file.width(battle_plan, footprints)).sum::<f32>() <= room {
        return std::mem::take(waiting);
    }
    let (mut chosen, mut used) = (vec![false; waiting.len()], 0.0);
    for (arm, share) in
        [(Arm::Artillery, 0.5), (Arm::Infantry, 1.0), (Arm::Cavalry, 1.0), (Arm::Artillery, 1.0)]
    {
        for (file, chosen) in
            waiting.iter().zip(&mut chosen).filter(|(file, _)| battle_plan.arm(file.front) == arm)
        {
            let width = file.width(battle_plan, footprints);
            if !*chosen && (used == 0.0 || used + width <= room * share) {
                (*chosen, used) = (true, used + width);
            }
        }
    }
    let mut chosen = chosen.into_iter();
    let line: Vec<File> = waiting.extract_if(.., |_| chosen.next() == Some(true)).collect();
    // The guns are spread along what is left of the line.
    let (guns, rest): (Vec<File>, Vec<File>) =
        line.iter().partition(|file| battle_plan.arm(file.front) == Arm::Artillery);
    spread(&guns, rest.into_iter().map(|file| vec![file]).collect())
}

/// Puts batteries evenly into the intervals between `bodies`, the two ends included.
fn spread(batteries: &[File], bodies: Vec<Vec<File>>) -> Vec<File> {
    let (intervals, mut line) = (bodies.len() + 1, Vec::new());
    for interval in 0..intervals {
        let here = |&(place, _): &(usize, &File)| {
            (2 * place + 1) * intervals / (2 * batteries.len()) == interval
        };
        line.extend(batteries.iter().enumerate().filter(here).map(|(_, file)| *file));
        line.extend(bodies.get(interval).into_iter().flatten());
    }
    line
}

impl Deployment {
    /// Adds a line behind the others.
    fn add_line(&mut self, battle_plan: &BattlePlan, footprints: &[Footprint], files: &[File]) {
        let width = |file: &File| file.width(battle_plan, footprints);
        let total: f32 = files.iter().map(width).sum();
        let top =
            if self.centres.is_empty() { 0.0 } else { self.size.y + battle_plan.support_gap() };
        let mut left = -total / 2.0;
        for file in files {
            let mut back = top;
            for unit in [file.front].into_iter().chain(file.behind) {
                self.centres.push((
                    unit,
                    vec2(left + width(file) / 2.0, -back - footprints[unit].depth / 2.0),
                ));
                self.size = self
                    .size
                    .max(vec2(total - battle_plan.interval(), back + footprints[unit].depth));
                back += footprints[unit].depth + battle_plan.support_gap();
            }
            left += width(file);
        }
    }
}
