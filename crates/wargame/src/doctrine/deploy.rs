//! Draws an army up by brigades: foot in the centre, guns between, horse on the wings. The order
//! along the line is left to chance, and the best of a few tries is kept.

use glam::{Vec2, vec2};
use smallvec::SmallVec;

use super::line_up::Role;
use super::settings::Wing;
use super::{BattlePlan, LineUp, Luck, Plan, UnitView};
use crate::army::Arm;
use crate::field::{Cover, Footprint, Rect, Table, Terrain};

/// The ways of drawing up that are compared, on a table with any terrain.
const TRIES: usize = 3;
/// What the draws are for.
const ORDER: u32 = 4;

/// The ground that an army is drawn up on.
pub struct Site<'a> {
    pub terrain: &'a Terrain,
    /// How far the table reaches each way from its middle.
    pub half: Vec2,
    /// From the middle of the table to the front line.
    pub back: f32,
}

/// A unit of the front rank, and its support.
#[derive(Clone, Copy)]
struct File {
    front: usize,
    behind: Option<usize>,
    arm: Arm,
    /// With the interval that it needs.
    width: f32,
    /// Where it comes in its group, and in its block.
    place: (i32, Option<usize>),
}

/// Where units stand, as their own side sees it: from the middle of its front line, to the right
/// and (below zero) to the rear.
#[derive(Default)]
struct Layout {
    centres: Vec<(usize, Vec2)>,
    /// The width and depth of the whole.
    size: Vec2,
    /// Units for which the front line had no room, each with one that is before it.
    crowded_out: Vec<(usize, usize)>,
}

/// An army that is being drawn up.
struct Army<'a> {
    plan: &'a BattlePlan,
    line_up: &'a LineUp,
    units: &'a [UnitView],
    footprints: &'a [Footprint],
}

/// The width and depth that an army needs, on a table with so much `room` across.
pub fn room_needed(
    plan: &BattlePlan,
    (units, footprints): (&[UnitView], &[Footprint]),
    room: f32,
) -> Vec2 {
    let (mut plan, luck) = (plan.clone(), Luck::default());
    let size = |plan: &BattlePlan, line_up: &LineUp| {
        Army { plan, line_up, units, footprints }.lay_out(room, luck).size
    };
    let mut line_up = LineUp::plain(&plan, units, luck);
    let in_one_line = size(&plan, &line_up);
    plan.doctrine.supports.get_or_insert(0.25);
    plan.doctrine.reserve.get_or_insert(0.25);
    line_up.hold_back(&plan, units, [0.0; 2], |_| 0.0);
    size(&plan, &line_up).with_x(in_one_line.x)
}

/// Gives each unit that is drawn up its centre on the table.
pub fn deploy(
    (plan, line_up): (&BattlePlan, &mut LineUp),
    (units, footprints): (&[UnitView], &[Footprint]),
    site: &Site,
) -> Vec<(usize, Vec2)> {
    let army = Army { plan, line_up, units, footprints };
    let is_alone = plan.units.len() == 1;
    let (left, right) = site.open_front(plan);
    let attempt = |number: usize| {
        let mut luck = army.line_up.luck.of(ORDER, number);
        let (aside, back) = (luck.either_way(), luck.share());
        let mut layout = army.lay_out(right - left, luck);
        let (middle, slack) =
            (left.midpoint(right), ((right - left - layout.size.x) / 2.0).max(0.0));
        let aside = (aside * plan.stride * 0.75 + army.line_up.oblique / 2.0)
            .clamp(middle - slack, middle + slack);
        let shift = if is_alone { Vec2::ZERO } else { vec2(aside, -back * plan.stride / 4.0) };
        for (unit, at) in &mut layout.centres {
            let deepest = footprints[*unit].depth / 2.0 - site.half.y;
            let own = *at + shift - vec2(0.0, site.back);
            *at = own.with_y(own.y.max(deepest)) * plan.side.sign() as f32;
        }
        layout
    };
    let tries = if site.terrain.pieces.is_empty() || is_alone { 1 } else { TRIES };
    let scored = (0..tries)
        .map(attempt)
        .map(|own| (if tries > 1 { army.suits(&own, site) } else { 0.0 }, own));
    let (_, layout) = scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    layout.crowded_out.iter().for_each(|&(unit, lead)| line_up.follow(unit, lead));
    layout.centres
}

impl Site<'_> {
    /// The ends of the front line, as a side sees them: the table's edges, or barriers near those.
    fn open_front(&self, plan: &BattlePlan) -> (f32, f32) {
        let sign = plan.side.sign() as f32;
        let middle = Rect::point(vec2(0.0, -self.back * sign));
        let room = |way: f32| match self
            .terrain
            .travel(&middle, Vec2::X * way * sign, self.half.x, f32::MAX, false)
            .0
        {
            open if open > self.half.x / 2.0 => open,
            _ => self.half.x,
        };
        (-room(-1.0), room(1.0))
    }
}

impl Army<'_> {
    /// How well the ground suits a layout: cover to stand in, a clear way forward, and a field of
    /// fire for the guns.
    fn suits(&self, layout: &Layout, site: &Site) -> f32 {
        let (terrain, facing) = (site.terrain, Table::forward(self.plan.side));
        let defends = self.plan.doctrine.plan == Plan::Defend;
        let suits = |&(unit, centre): &(usize, Vec2)| {
            let (Footprint { width, depth, .. }, arm) =
                (self.footprints[unit], self.units[unit].arm);
            let rect = Rect { centre, facing, half: vec2(width, depth) / 2.0 };
            let mut score = 0.0;
            if terrain.step_clear(&rect) != Vec2::ZERO || !terrain.is_passable(centre) {
                score -= 2.0;
            }
            if arm == Arm::Artillery {
                let reach = (self.units[unit].reach as f32).min(2.0 * site.back);
                score += f32::from(terrain.is_clear(rect.front(), facing, reach));
            }
            if defends {
                let footing = terrain.footing(&rect);
                let is_covered = footing.cover_from(&rect, -centre) != Cover::Open;
                return score
                    + f32::from(is_covered && arm != Arm::Cavalry)
                    + f32::from(footing.on_hill) / 2.0;
            }
            let (gone, spent) = terrain.travel(&rect, facing, site.back, f32::MAX, false);
            let delay = (spent + site.back - 2.0 * gone) / self.plan.stride;
            score - delay * if arm == Arm::Cavalry { 1.5 } else { 1.0 }
        };
        layout.centres.iter().map(suits).sum()
    }

    /// Adds a group's files, with its guns and horse at one end or the other.
    fn add_files(&self, group: usize, luck: Luck, files: &mut Vec<File>) {
        let Self { plan, line_up, units, footprints } = self;
        let (seed, before) = (luck.of(ORDER, group), files.len());
        let all =
            || plan.groups[group].units.iter().copied().filter(|&unit| plan.is_drawn_up(unit));
        let file = |front: usize| {
            let behind = all().find(|&unit| line_up.lead(unit) == Some(front));
            let width =
                behind.iter().fold(footprints[front].width, |w, &b| w.max(footprints[b].width));
            let (arm, block) = (units[front].arm, plan.block_of(front));
            let draw = seed.of(ORDER + 1, *block.first().unwrap_or(&front)).either_way();
            let outward = if arm == plan.groups[group].arm { 0.0 } else { 2f32.copysign(draw) };
            let place =
                (((draw + outward) * 1e6) as i32, block.iter().position(|&own| own == front));
            File { front, behind, arm, width: width + line_up.interval, place }
        };
        files.extend(all().filter(|&unit| line_up.lead(unit).is_none()).map(file));
        files[before..].sort_by_key(|file| file.place);
    }

    /// In lines no wider than `room`, unless one unit is.
    fn lay_out(&self, room: f32, mut luck: Luck) -> Layout {
        let Self { plan, line_up, .. } = self;
        let mut order: SmallVec<[usize; 16]> = (0..plan.groups.len()).collect();
        luck.shuffle(&mut order);
        order.sort_by_key(|&own| luck.of(ORDER, plan.groups[own].division).share().to_bits());
        let of = |arm: Option<Arm>, role: Role| {
            order.iter().copied().filter(move |&own| {
                line_up.roles[own] == role && arm.is_none_or(|arm| arm == plan.groups[own].arm)
            })
        };
        let add = |group: usize, files: &mut Vec<File>| self.add_files(group, luck, files);
        let (mut batteries, mut front) = (Vec::new(), Vec::with_capacity(plan.units.len()));
        of(Some(Arm::Artillery), Role::Line).for_each(|group| add(group, &mut batteries));
        spread(&batteries, of(Some(Arm::Infantry), Role::Line), add, &mut front);
        for (place, horse) in of(Some(Arm::Cavalry), Role::Line).enumerate() {
            let before = front.len();
            add(horse, &mut front);
            front.rotate_left(if place % 2 == 0 || line_up.masses_horse { 0 } else { before });
        }
        of(None, Role::Sweep).for_each(|group| add(group, &mut front));
        if line_up.wing == Wing::Left {
            front.reverse();
        }
        let mut reserve = Vec::new();
        of(None, Role::Reserve).for_each(|group| add(group, &mut reserve));
        let mut layout =
            Layout { centres: Vec::with_capacity(plan.units.len()), ..Layout::default() };
        for (mut waiting, is_front) in [(front, true), (reserve, false)] {
            while !waiting.is_empty() {
                let line =
                    next_line(&mut waiting, room + line_up.interval, layout.centres.is_empty());
                self.add_line(&mut layout, &line, is_front);
            }
        }
        layout
    }

    /// Adds a line behind the others.
    fn add_line(&self, layout: &mut Layout, files: &[File], is_front: bool) {
        let (gap, before) = (self.plan.support_gap(), layout.centres.len());
        let total: f32 = files.iter().map(|file| file.width).sum();
        let top = if before == 0 { 0.0 } else { layout.size.y + gap };
        let mut left = -total / 2.0;
        for file in files {
            let (mut back, across) = (top, left + file.width / 2.0);
            let nearness = |at: Vec2| (at.x - across).abs() + (top + at.y) / 2.0;
            let is_before = |&&(unit, at): &&(usize, Vec2)| {
                self.units[unit].arm != Arm::Artillery
                    && 2.0 * (at.x - across).abs() < file.width + self.footprints[unit].width
            };
            let ahead = layout.centres[..before].iter().filter(is_before);
            if is_front
                && let Some(&(lead, _)) =
                    ahead.min_by(|a, b| nearness(a.1).total_cmp(&nearness(b.1)))
            {
                layout.crowded_out.push((file.front, lead));
            }
            for unit in [file.front].into_iter().chain(file.behind) {
                let depth = self.footprints[unit].depth;
                layout.centres.push((unit, vec2(across, -back - depth / 2.0)));
                layout.size = layout.size.max(vec2(total - self.line_up.interval, back + depth));
                back += depth + gap;
            }
            left += file.width;
        }
    }
}

/// Takes out the files that make the next line. When they cannot all fit, the guns have first
/// call on most of the first, then the foot, and the horse waits behind.
fn next_line(waiting: &mut Vec<File>, room: f32, is_first: bool) -> Vec<File> {
    if waiting.iter().map(|file| file.width).sum::<f32>() <= room {
        return std::mem::take(waiting);
    }
    let (mut chosen, mut used) = (vec![false; waiting.len()], 0.0);
    let for_guns = if is_first { 0.6 } else { 0.0 };
    for (arm, share) in [
        (Arm::Artillery, for_guns),
        (Arm::Infantry, 1.0),
        (Arm::Cavalry, 1.0),
        (Arm::Artillery, 1.0),
    ] {
        for (file, chosen) in waiting.iter().zip(&mut chosen).filter(|(file, _)| file.arm == arm) {
            if !*chosen && (used == 0.0 && share > 0.0 || used + file.width <= room * share) {
                (*chosen, used) = (true, used + file.width);
            }
        }
    }
    let mut chosen = chosen.into_iter();
    let line = waiting.extract_if(.., |_| chosen.next() == Some(true));
    let (guns, rest): (Vec<File>, Vec<File>) = line.partition(|file| file.arm == Arm::Artillery);
    let mut line = Vec::with_capacity(guns.len() + rest.len());
    spread(&guns, rest.iter(), |file, line| line.push(*file), &mut line);
    line
}

/// Has `add` put `bodies` in a line, with batteries spread evenly between them and at both ends.
fn spread<B>(
    batteries: &[File],
    mut bodies: impl Iterator<Item = B> + Clone,
    add: impl Fn(B, &mut Vec<File>),
    line: &mut Vec<File>,
) {
    let intervals = bodies.clone().count() + 1;
    let mut waiting = batteries.iter().enumerate().peekable();
    for interval in 0..intervals {
        let is_here = |&(place, _): &(usize, &File)| {
            (2 * place + 1) * intervals / (2 * batteries.len()) == interval
        };
        line.extend(std::iter::from_fn(|| waiting.next_if(is_here)).map(|(_, file)| *file));
        bodies.next().into_iter().for_each(|body| add(body, line));
    }
}
