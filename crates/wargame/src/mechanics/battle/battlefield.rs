//! The part of a battle's state that is the same under any rules.

use engine::dice::Dice;
use glam::Vec2;

use super::Mustered;
use super::landscape::Landscape;
use super::random_terrain::scatter;
use super::scenario::{Scenario, Stakes};
use crate::army::Side;
use crate::doctrine::{
    Duels, General, Judge, LineUp, Luck, Objective, Posture, Site, UnitView, View, deploy,
};
use crate::field::{BattleRecord, Feature, Field, Footprint, Piece, Rect, Table, Terrain};
use crate::mechanics::Marker;

/// What replays call the objectives of a battle that names none, from red's left.
const FAIR_OBJECTIVES: [&str; 3] = ["the west", "the centre", "the east"];
/// How many places a unit tries when its own is taken.
const TRIES: i32 = 60;

/// The part of a battle's state that is the same under all rules.
#[derive(Clone, Debug)]
pub struct Battlefield {
    pub table: Table,
    pub generals: [General; 2],
    pub turn: u32,
    /// Units still to come on, each with its place and facing.
    awaited: Vec<(usize, Vec2, Vec2)>,
    objectives: Vec<Objective>,
    /// What each unit has lost in the pursuit, beyond what the rules know of.
    pub(super) taken: Vec<u8>,
}

impl Battlefield {
    /// `footprint` gives a unit's shape in a posture.
    pub(super) fn new(
        scenario: &Scenario,
        (armies, rules): (&Mustered, &dyn Duels),
        footprint: &dyn Fn(usize, Posture) -> Footprint,
        dice: &mut impl Dice,
    ) -> Self {
        let Landscape { drawn, is_random, count, .. } = &scenario.landscape;
        let (half, stride) = (scenario.size / 2.0, scenario.common.stride as f32);
        let mut pieces = if *is_random { scatter(half, stride, *count, dice) } else { Vec::new() };
        pieces.extend(drawn.iter().map(|(piece, is_turned)| {
            let rect = Rect { centre: piece.rect.centre - half, ..piece.rect };
            let faces_out = piece.feature == Feature::Works
                && !is_turned
                && rect.facing.dot(rect.centre.with_x(rect.centre.x / 1e3)) > 0.0;
            Piece {
                rect: Rect { facing: if faces_out { -rect.facing } else { rect.facing }, ..rect },
                ..*piece
            }
        }));
        let terrain = Terrain::new(pieces, scenario.common.goings.clone(), half);
        let lucks = Side::BOTH.map(|side| Luck::thrown(side as u16, dice));
        let judge = Judge { rules, memory: &scenario.common.odds, units: &armies.views };
        let mut battlefield = Self::drawn_up(scenario, terrain, (armies, &judge, footprint), lucks);
        battlefield.bring_on(scenario, dice);
        if scenario.stakes == Stakes::FairObjectives {
            battlefield.objectives = fair_objectives(scenario, &battlefield.table);
        }
        battlefield
    }

    /// With each unit given its place, and none yet put down.
    fn drawn_up(
        scenario: &Scenario,
        terrain: Terrain,
        (armies, judge, footprint): (&Mustered, &Judge, &dyn Fn(usize, Posture) -> Footprint),
        lucks: [Luck; 2],
    ) -> Self {
        let (half, plans, units) = (scenario.size / 2.0, &scenario.battle_plans, judge.units);
        let (mut footprints, prowess) = (armies.footprints.clone(), &armies.prowess);
        let record = BattleRecord::new(
            units.iter().map(|unit| unit.profile.start).collect(),
            plans[0].units.len(),
            scenario.armies.each_ref().map(|army| army.break_point),
        );
        let mut line_ups = Side::BOTH.map(|side| {
            LineUp::new(
                [&plans[side], &plans[side.other()]],
                (judge, prowess),
                &footprints,
                lucks[side],
            )
        });
        LineUp::answer(&mut line_ups, plans);
        let placed =
            |unit| scenario.orders(unit).place.map(|(at, facing)| (unit, at - half, facing));
        let mut awaited = Vec::with_capacity(units.len());
        awaited.extend((0..units.len()).filter_map(placed));
        let site = Site { terrain: &terrain, half, back: scenario.range as f32 / 2.0 };
        let [red, blue] = line_ups;
        let generals = [(&plans[0], red), (&plans[1], blue)].map(|(plan, mut line_up)| {
            for unit in
                plan.units.clone().filter(|&unit| line_up.posture(unit) != units[unit].posture)
            {
                footprints[unit] = footprint(unit, line_up.posture(unit));
            }
            let forward = Table::forward(plan.side);
            let centres = deploy((plan, &mut line_up), (units, &footprints), &site);
            awaited.extend(centres.into_iter().map(|(unit, at)| (unit, at, forward)));
            let late = plan
                .units
                .clone()
                .filter(|&unit| !plan.is_drawn_up(unit) && placed(unit).is_none());
            awaited.extend(
                late.map(|unit| (unit, forward * (footprints[unit].depth / 2.0 - half.y), forward)),
            );
            General::new(plan, line_up, &record, prowess)
        });
        let mut table = Table::new(half, terrain, record, &footprints, plans[0].units.len());
        table.sideways = scenario.common.sideways;
        let objectives =
            scenario.objectives.iter().map(|(_, own)| Objective { at: own.at - half, ..*own });
        let (objectives, taken) = (objectives.collect(), vec![0; units.len()]);
        Self { table, generals, turn: 0, awaited, objectives, taken }
    }

    /// The formation in which a unit's commander has drawn it up.
    pub fn posture(&self, unit: usize) -> Posture {
        self.generals[self.table.side(unit)].line_up.posture(unit)
    }

    pub(super) fn begin_turn(&mut self, scenario: &Scenario, dice: &mut impl Dice) {
        self.turn += 1;
        self.bring_on(scenario, dice);
    }

    /// Puts down the units that are due. One that finds no room tries again next turn.
    fn bring_on(&mut self, scenario: &Scenario, dice: &mut impl Dice) {
        let (table, turn, stride) = (&mut self.table, self.turn, scenario.common.stride as f32);
        // Those in their own places go first, so that one which has to shift cannot take another's.
        for tries in [1, TRIES] {
            self.awaited.retain(|&(unit, at, facing)| {
                let orders = scenario.orders(unit);
                let forward = Table::forward(table.side(unit));
                let width = table.rect(unit).half.x * 2.0 + stride / 8.0;
                let inward =
                    if at.dot(forward) < stride - table.half.y { forward } else { -forward };
                let mut places = (0..tries).map(|n| {
                    let (rank, file) = if turn == 0 { (n % 6, n / 6) } else { (n / 15, n % 15) };
                    let aside = (file + 1) / 2 * if file % 2 == 0 { -1 } else { 1 };
                    at + forward.perp() * aside as f32 * width + inward * rank as f32 * stride / 2.0
                });
                let half = table.half;
                let put = |place: Vec2| {
                    let rect = Rect { centre: place, facing, ..*table.rect(unit) };
                    let is_his_choice = scenario.battle_plans[table.side(unit)].is_drawn_up(unit);
                    place.abs().cmple(half).all()
                        && (!is_his_choice || table.terrain.step_clear(&rect) == Vec2::ZERO)
                        && table.terrain.is_passable(place)
                        && table.put(unit, place, facing, orders.cover)
                };
                let arrived = orders.turn <= turn && places.any(put);
                if arrived
                    && turn > 0
                    && let Some((side, listed)) = scenario.units().nth(unit)
                {
                    dice.narrate(|| format!("{} arrives.", scenario.call(side, &listed.name)));
                }
                !arrived
            });
        }
    }

    /// Has a side's commander decide what he wants this turn.
    pub fn plan(
        &mut self,
        scenario: &Scenario,
        side: Side,
        (units, rules): (&[UnitView], &dyn Duels),
        reaches: impl Fn(usize) -> bool,
        dice: &mut impl Dice,
    ) {
        let view = View {
            table: &self.table,
            units,
            judge: Judge { rules, memory: &scenario.common.odds, units },
            turn: self.turn,
            last_turn: scenario.max_turns,
            objectives: &self.objectives,
            leader: self.holds_more().or(scenario.stakes.defender()),
        };
        let (general, plan) = (&mut self.generals[side], &scenario.battle_plans[side]);
        general.plan(plan, &view, reaches, dice);
        plan.units.clone().for_each(|unit| self.table.pick_mark(unit, general.mark_of(unit)));
    }

    /// The side that holds more of the objectives.
    fn holds_more(&self) -> Option<Side> {
        let lead: i32 = self.objectives.iter().filter_map(|own| own.holder).map(Side::sign).sum();
        Side::BOTH.into_iter().find(|side| side.sign() == lead.signum())
    }

    /// Settles who holds each objective. Returns the side that has lost on them, when time is up.
    pub(super) fn end_turn(&mut self, scenario: &Scenario, dice: &mut impl Dice) -> [bool; 2] {
        for (index, objective) in self.objectives.iter_mut().enumerate() {
            let mut there = [false; 2];
            for side in Side::BOTH {
                self.table.around(objective.at, objective.radius, side, |_| there[side] = true);
            }
            if let Some(side) =
                Side::BOTH.into_iter().find(|&side| there[side] && !there[side.other()])
                && objective.holder.replace(side) != Some(side)
            {
                dice.narrate(|| {
                    format!("{} takes {}.", scenario.armies[side].name, name(scenario, index))
                });
            }
        }
        let winner = self.holds_more().filter(|_| self.turn == scenario.max_turns);
        if winner.is_some() {
            dice.narrate(|| "Time is up, and the objectives decide.".into());
        }
        Side::BOTH.map(|side| winner == Some(side.other()))
    }

    pub(super) fn objectives(&self, scenario: &Scenario) -> Vec<Marker> {
        let marker = |(index, objective): (usize, &Objective)| Marker {
            name: name(scenario, index).into(),
            side: objective.holder.map(|side| scenario.colour(side)),
            at: objective.at,
            radius: objective.radius,
        };
        self.objectives.iter().enumerate().map(marker).collect()
    }
}

fn name(scenario: &Scenario, objective: usize) -> &str {
    scenario.objectives.get(objective).map_or_else(|| FAIR_OBJECTIVES[objective], |own| &own.0)
}

/// Three in a row, half way between the armies, and within the front of the narrower.
fn fair_objectives(scenario: &Scenario, table: &Table) -> Vec<Objective> {
    let [near, far] = scenario.battle_plans.each_ref().map(|plan| {
        let present =
            || plan.units.clone().filter(|&unit| table.stands(unit)).map(|unit| table.rect(unit));
        let edge = -Table::forward(plan.side) * table.half.y;
        let count = present().count() as f32;
        let middle = if count > 0.0 {
            present().map(|rect| rect.centre).sum::<Vec2>() / count
        } else {
            edge
        };
        (middle, present().map(|rect| rect.half.x).sum::<f32>())
    });
    let is_drawn_up = scenario.battle_plans.iter().all(|plan| {
        plan.units.clone().all(|unit| scenario.orders(unit).place.is_none())
            && plan.units.clone().any(|unit| plan.is_drawn_up(unit))
    });
    let (centre, across) = match is_drawn_up {
        true => (Vec2::ZERO, Vec2::X),
        false => (near.0.midpoint(far.0), (near.0 - far.0).normalize_or(Vec2::NEG_Y).perp()),
    };
    let radius = scenario.common.stakes_radius;
    let apart = (near.1.min(far.1) / 2.0).max(2.0 * radius);
    let at = |place: f32| (centre + across * place * apart).clamp(-table.half, table.half);
    let mut places = [-1.0, 0.0, 1.0].map(at);
    // Random pieces come in twins, so the outer two can move to a village or a hill and stay fair.
    let is_worth_holding = |piece: &&Piece| {
        matches!(piece.feature, Feature::Village | Feature::Hill)
            && piece.rect.centre.x > 1.5 * radius
            && piece.rect.centre.distance(places[2]) < 1.5 * radius
    };
    let landscape = &scenario.landscape;
    if let Some(piece) = table.terrain.pieces.iter().find(is_worth_holding)
        && is_drawn_up
        && landscape.drawn.is_empty()
    {
        (places[0], places[2]) = (-piece.rect.centre, piece.rect.centre);
    }
    places.map(|at| Objective { at, radius, holder: None }).into()
}
