//! The part of a battle's state that is the same under any rules.

use engine::dice::Dice;
use glam::{Vec2, vec2};

use super::Scenario;
use super::landscape::Landscape;
use super::random_terrain::scatter;
use crate::army::Side;
use crate::doctrine::{ChargeOdds, General, Objective, UnitView, View, lay_out};
use crate::field::{BattleRecord, Footprint, Piece, Rect, Table, Terrain};
use crate::mechanics::Marker;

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
}

impl Battlefield {
    pub(super) fn new(
        scenario: &Scenario,
        stands: Vec<u8>,
        footprints: &[Footprint],
        dice: &mut impl Dice,
    ) -> Self {
        let (half, reds) = (scenario.size / 2.0, scenario.battle_plans[0].units.len());
        let Landscape { drawn, is_random, count } = &scenario.landscape;
        let stride = scenario.common.stride as f32;
        let mut pieces = if *is_random { scatter(half, stride, *count, dice) } else { Vec::new() };
        pieces.extend(drawn.iter().map(|piece| Piece {
            rect: Rect { centre: piece.rect.centre - half, ..piece.rect },
            ..*piece
        }));
        let terrain = Terrain::new(pieces, scenario.common.goings, half);
        let record = BattleRecord::new(
            stands,
            reds,
            scenario.armies.each_ref().map(|army| army.break_point),
        );
        let mut awaited = Vec::with_capacity(footprints.len());
        for unit in 0..footprints.len() {
            awaited
                .extend(scenario.orders(unit).place.map(|(at, facing)| (unit, at - half, facing)));
        }
        for battle_plan in &scenario.battle_plans {
            let (sign, forward) =
                (battle_plan.side.sign() as f32, Table::forward(battle_plan.side));
            let layout = lay_out(battle_plan, footprints, scenario.size.x, |unit| {
                scenario.is_drawn_up(unit)
            });
            let front = vec2(0.0, -(scenario.range as f32) / 2.0);
            awaited.extend(
                layout.centres.iter().map(|&(unit, at)| (unit, (at + front) * sign, forward)),
            );
            let late = battle_plan
                .units
                .clone()
                .filter(|&u| !scenario.is_drawn_up(u) && scenario.orders(u).place.is_none());
            awaited.extend(
                late.map(|unit| (unit, forward * (footprints[unit].depth / 2.0 - half.y), forward)),
            );
        }
        let mut battlefield = Self {
            table: Table::new(half, terrain, record, footprints, reds),
            generals: scenario.battle_plans.each_ref().map(General::new),
            turn: 0,
            awaited,
            objectives: scenario
                .objectives
                .iter()
                .map(|(_, own)| Objective { at: own.at - half, ..*own })
                .collect(),
        };
        battlefield.bring_on(scenario, dice);
        battlefield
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
                    place.abs().cmple(half).all()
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
        (units, charge_odds): (&[UnitView], &impl ChargeOdds),
        reaches: impl Fn(usize) -> bool,
        dice: &mut impl Dice,
    ) {
        let view = View {
            table: &self.table,
            units,
            charge_odds,
            turn: self.turn,
            objectives: &self.objectives,
        };
        self.generals[side].plan(&scenario.battle_plans[side], &view, reaches, dice);
    }

    /// Settles who holds each objective. Returns the side that has lost on them, when time is up.
    pub(super) fn end_turn(&mut self, scenario: &Scenario, dice: &mut impl Dice) -> [bool; 2] {
        for ((name, _), objective) in scenario.objectives.iter().zip(&mut self.objectives) {
            let mut there = [false; 2];
            for side in Side::BOTH {
                self.table.around(objective.at, objective.radius, side, |_| there[side] = true);
            }
            if let Some(side) =
                Side::BOTH.into_iter().find(|&side| there[side] && !there[side.other()])
                && objective.holder.replace(side) != Some(side)
            {
                dice.narrate(|| format!("{} takes {name}.", scenario.armies[side].name));
            }
        }
        let held = Side::BOTH.map(|side| {
            self.objectives.iter().filter(|objective| objective.holder == Some(side)).count()
        });
        let beaten = Side::BOTH
            .map(|side| self.turn == scenario.max_turns && held[side] < held[side.other()]);
        if beaten != [false; 2] {
            dice.narrate(|| "Time is up, and the objectives decide.".into());
        }
        beaten
    }

    pub(super) fn objectives(&self, scenario: &Scenario) -> Vec<Marker> {
        let held = scenario.objectives.iter().zip(&self.objectives);
        held.map(|((name, _), objective)| Marker {
            name: name.clone(),
            side: objective.holder.map(|side| scenario.colour(side)),
            at: objective.at,
            radius: objective.radius,
        })
        .collect()
    }
}
