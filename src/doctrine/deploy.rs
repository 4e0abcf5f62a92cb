//! Draws an army up by brigades: foot in the centre, guns between, horse on the wings.

use glam::{Vec2, vec2};

use super::Scheme;
use super::scheme::{Group, Role};
use super::settings::Wing;
use crate::army::Arm;
use crate::field::Build;

/// Where units stand, as their own side sees it: from the middle of its front line, to the right
/// and (below zero) to the rear.
#[derive(Debug, Default)]
pub(crate) struct Layout {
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
pub(crate) fn lay_out(
    scheme: &Scheme,
    builds: &[Build],
    width: f32,
    included: impl Fn(usize) -> bool,
) -> Layout {
    let files = |group: &Group| -> Vec<File> {
        let units = group.units.iter().copied().filter(|&unit| included(unit));
        let support = |front| units.clone().find(|&unit| scheme.lead(unit) == Some(front));
        let fronts = units.clone().filter(|&unit| scheme.lead(unit).is_none());
        let mut files: Vec<File> =
            fronts.map(|front| File { front, behind: support(front) }).collect();
        files.sort_by_key(|file| scheme.arm(file.front));
        files
    };
    let of = |arm, role| {
        scheme.groups.iter().filter(move |group| group.arm == arm && group.role == role)
    };

    let mut brigades: Vec<Vec<File>> = of(Arm::Infantry, Role::Line).map(files).collect();
    let batteries: Vec<File> = of(Arm::Artillery, Role::Line).flat_map(files).collect();
    brigades.resize(brigades.len().max(1), Vec::new());
    // Loose batteries go evenly into the intervals, the two ends included.
    let intervals = brigades.len() + 1;
    let mut front = Vec::new();
    for interval in 0..intervals {
        let here = |&(place, _): &(usize, &File)| {
            (2 * place + 1) * intervals / (2 * batteries.len()) == interval
        };
        front.extend(batteries.iter().enumerate().filter(here).map(|(_, file)| *file));
        front.extend(brigades.get(interval).into_iter().flatten());
    }
    for (place, horse) in of(Arm::Cavalry, Role::Line).map(files).enumerate() {
        let at = if place % 2 == 0 { front.len() } else { 0 };
        front.splice(at..at, horse);
    }
    front.extend(scheme.groups.iter().filter(|group| group.role == Role::Sweep).flat_map(files));
    if scheme.doctrine.wing == Wing::Left {
        front.reverse();
    }
    let reserve: Vec<File> = of(Arm::Infantry, Role::Reserve).flat_map(files).collect();

    let mut layout = Layout::default();
    for mut files in [&front[..], &reserve[..]] {
        while !files.is_empty() {
            files = &files[layout.add_line(scheme, builds, files, width)..];
        }
    }
    layout
}

impl Layout {
    /// Adds as many files as fit as a line behind the others, and returns how many did.
    fn add_line(&mut self, scheme: &Scheme, builds: &[Build], files: &[File], room: f32) -> usize {
        let interval = scheme.stride / 8.0;
        let width = |file: &File| {
            file.behind.iter().fold(builds[file.front].width, |w, &b| w.max(builds[b].width))
        };
        let (mut count, mut total) = (1, width(&files[0]));
        while count < files.len() && total + interval + width(&files[count]) <= room {
            total += interval + width(&files[count]);
            count += 1;
        }
        let top = if self.centres.is_empty() { 0.0 } else { self.size.y + scheme.support_gap() };
        let mut left = -total / 2.0;
        for file in &files[..count] {
            let mut back = top;
            for unit in [file.front].into_iter().chain(file.behind) {
                self.centres
                    .push((unit, vec2(left + width(file) / 2.0, -back - builds[unit].depth / 2.0)));
                self.size = self.size.max(vec2(total, back + builds[unit].depth));
                back += builds[unit].depth + scheme.support_gap();
            }
            left += width(file) + interval;
        }
        count
    }
}
