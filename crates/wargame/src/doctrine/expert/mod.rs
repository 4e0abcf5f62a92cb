//! The expert. For each unit in turn he weighs a few things that it might do, by the true odds of
//! what it could then do to the enemy and he to it, and by how well it would keep its station.

mod bearings;
mod choice;
mod contacts;

use std::cell::Cell;

use arrayvec::ArrayVec;
use choice::Chooser;
use contacts::Enemies;
use glam::{Vec2, Vec4};

use super::stations::Drill;
use super::task::{Brigade, Station};
use super::{BattlePlan, Luck, RankedIntent, View, Weight, Weights};
use crate::army::Arm;
use crate::field::{BattleRecord, Field, Length, Rect};

/// What the draws are for.
const TEMPER: u32 = 5;
/// The weights that differ a little from one battle to the next, as players do.
const MOODS: [Weight; 4] = [Weight::Urge, Weight::Caution, Weight::UnderFire, Weight::Charge];
/// The strides that the average unit gains in a turn of a real advance, at the least.
const IN_EARNEST: f32 = 0.2;

/// What he notes of each unit on the table.
#[derive(Clone, Copy, Debug)]
struct Notes {
    /// What its rout would count for.
    worth: f32,
    /// The same for any two units of one side whose odds are the same.
    stamp: u64,
    /// Its centre and facing; its size, arc and whether it is in square; and its ranges and move.
    rows: [Vec4; 3],
    /// His own: where it will be, and whom it will fire on.
    planned: Rect,
    mark: Option<u16>,
    /// How much good an officer would do it.
    need: f32,
    /// How it moved last turn.
    moved: Vec2,
    /// The enemy's: the gaps to the two of his own that are nearest, and which is the nearer.
    gaps: [f32; 2],
    nearest: usize,
    is_charged: bool,
    is_fired_on: bool,
}

/// The line along which one of his batteries means to fire, and what that is worth.
#[derive(Clone, Copy, Debug)]
struct LineOfFire {
    from: Vec2,
    direction: Vec2,
    length: f32,
    worth: f32,
}

impl LineOfFire {
    #[inline(always)]
    fn is_blocked_by(&self, rect: &Rect) -> bool {
        let way = rect.centre - self.from;
        way.perp_dot(self.direction).abs() < rect.reach(self.direction.perp())
            && (0.0..self.length).contains(&way.dot(self.direction))
    }
}

/// One side's expert, in one battle.
#[derive(Clone, Debug)]
pub(super) struct Expert {
    weights: Weights,
    notes: Vec<Notes>,
    enemies: Vec<Enemies>,
    /// The blows that he has lately weighed, by a hash of who strikes whom.
    recent: Vec<Cell<(u64, [f32; 4])>>,
    lines_of_fire: ArrayVec<LineOfFire, 8>,
    /// What standing still last turn would have cost the average unit, less what its fire gained.
    bleeding: f32,
    /// The turns for which he has been behind and not moved up. One of shuffling counts for part.
    stalled: f32,
}

impl Expert {
    pub fn new(plan: &BattlePlan, luck: Luck, record: &BattleRecord, prowess: &[f32]) -> Self {
        let (mut weights, mut draws) = (plan.doctrine.weights, luck.of(TEMPER, 0));
        MOODS.iter().for_each(|&mood| weights.0[mood as usize] *= 1.0 + 0.15 * draws.either_way());
        let side = |unit| if plan.units.contains(&unit) { plan.side } else { plan.side.other() };
        let stake = |unit: usize| record.stake(unit, side(unit));
        let usual = (0..prowess.len()).map(stake).sum::<f32>() / prowess.len() as f32;
        let notes = |unit: usize| Notes {
            worth: (stake(unit) / usual) * (1.0 - weights[Weight::Prowess])
                + prowess[unit] * weights[Weight::Prowess],
            planned: Rect::point(Vec2::ZERO),
            mark: None,
            need: 0.0,
            moved: Vec2::ZERO,
            stamp: 0,
            rows: [Vec4::ZERO; 3],
            gaps: [f32::MAX; 2],
            nearest: usize::MAX,
            is_charged: false,
            is_fired_on: false,
        };
        let notes = (0..prowess.len()).map(notes).collect();
        let recent = vec![Cell::default(); (16 * prowess.len()).next_power_of_two().min(1024)];
        Self {
            weights,
            notes,
            enemies: Vec::new(),
            recent,
            lines_of_fire: ArrayVec::new(),
            bleeding: 0.0,
            stalled: 0.0,
        }
    }

    pub fn mark_of(&self, unit: usize) -> Option<usize> {
        self.notes[unit].mark.map(usize::from)
    }

    pub fn need_for_officer(&self, unit: usize) -> f32 {
        self.notes[unit].need
    }

    /// What a stride of advance is worth this turn. At nothing or less, he waits.
    pub fn urge(&self, plan: &BattlePlan, view: &View) -> f32 {
        let weights = &self.weights;
        let lateness = view.turn as f32 / view.last_turn as f32;
        let impatience =
            weights[Weight::Impatience] * (view.turn - 1) as f32 + 2.0 * lateness * lateness;
        // An army that has the worse of the firing must close.
        let goaded = weights[Weight::Goaded] * self.bleeding;
        weights[Weight::Urge]
            + goaded
            + match view.leader {
                Some(side) if side != plan.side => {
                    weights[Weight::Stakes] + impatience + weights[Weight::Stalled] * self.stalled
                }
                Some(_) => impatience * weights[Weight::Pressing] - weights[Weight::Patience],
                None => impatience,
            }
    }

    /// 1 if his army stood still last turn, and 0 if it moved in earnest.
    fn stillness(&self, Drill { plan, view, .. }: &Drill) -> f32 {
        let standing = plan.units.clone().filter(|&unit| view.table.stands(unit));
        let advance = |unit: usize| self.notes[unit].moved.dot(view.table.rect(unit).facing);
        let (gone, count) = standing.fold((0.0, 0.0), |(gone, count), unit| {
            (gone + advance(unit).clamp(0.0, plan.stride / 2.0), count + 1.0)
        });
        (1.0 - gone / (IN_EARNEST * plan.stride * f32::max(count, 1.0))).max(0.0)
    }

    /// Gives an intent to each unit that has no stance. Guns choose first, so that the rest can
    /// keep out of their way.
    pub fn decide(
        &mut self,
        drill: &Drill,
        (brigades, stations): (&[Brigade], &[Station]),
        order: &[(Length, usize)],
        intents: &mut [RankedIntent],
    ) {
        let Drill { plan, view, .. } = *drill;
        self.survey(drill);
        self.lines_of_fire.clear();
        self.bleeding = 0.0;
        if view.leader == Some(plan.side.other()) && view.turn > 1 {
            self.stalled += self.stillness(drill);
        }
        for guns in [true, false] {
            for &(_, unit) in
                order.iter().filter(|own| (view.units[own.1].arm == Arm::Artillery) == guns)
            {
                if view.table.stands(unit)
                    && drill.leaves_a_choice(unit, stations[unit - plan.units.start])
                {
                    let (own, brigade) = (unit - plan.units.start, &brigades[plan.group_of(unit)]);
                    let Some(target) = drill.targets[own] else { continue };
                    let contacts = self.contacts(unit, target.enemy);
                    let choice =
                        Chooser::new(self, drill, (unit, &contacts), (brigade, stations[own]))
                            .choose();
                    intents[own] = choice.ranked;
                    self.commit(drill, (unit, &contacts), &choice);
                }
            }
        }
    }
}
