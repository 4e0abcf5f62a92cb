//! The moves that only a table has room for: formations, the evolutions of horse, and flight.

use std::f32::consts::FRAC_1_SQRT_2;

use engine::dice::Dice;
use glam::Vec2;
use wargame::army::Arm;
use wargame::doctrine::{BattlePlan, Intent, UnitView};
use wargame::field::{Field, Table};

use super::turn::Play;
use super::words::Formation;

impl Play<'_, Table> {
    /// Foot changes formation as a part of its move.
    pub fn form(&mut self, unit: usize, formation: Formation, dice: &mut impl Dice) {
        let (troop, own) = (&self.troops[unit], &mut self.units[unit]);
        if own.formation != formation
            && troop.formations.contains(&formation)
            && self.field.reshape(unit, || self.book.footprint(troop, formation, own.bases))
        {
            own.formation = formation;
            own.turn.done |= !troop.moves_and_fires;
            dice.narrate(|| format!("{} forms {}.", troop.name, troop.drill.name(formation)));
        }
    }

    /// An ordinary move. A square stands still.
    pub fn march(
        &mut self,
        battle_plan: &BattlePlan,
        (unit, me): (usize, &UnitView),
        intent: Intent,
        dice: &mut impl Dice,
    ) {
        if self.units[unit].formation == Formation::Square {
            return;
        }
        let (troop, from) = (&self.troops[unit], self.field.rect(unit).centre);
        let go = |table: &mut Table| intent.carry_out(battle_plan, table, unit, me.pace);
        let how = match (troop.arm, intent) {
            (Arm::Cavalry, Intent::Retire(_)) if self.file_off(unit) => "files off to the rear",
            (Arm::Cavalry, _) if self.field.turning(self.book.moves.horse_turns, go) => "moves",
            (Arm::Cavalry, Intent::Close { enemy, short })
                if self.field.gap(unit, enemy) > short + me.pace / 2 && self.walk(unit, enemy) =>
            {
                "walks to one side"
            }
            (Arm::Infantry | Arm::Artillery, _) if go(self.field) => "moves",
            _ => return,
        };
        // Only a road takes a unit further than its pace, and a road move is made without firing.
        let took_road = self.units[unit].formation == Formation::Column
            && self.field.rect(unit).centre.distance(from) > 1.1 * me.pace as f32;
        self.units[unit].turn.done |= took_road || !troop.moves_and_fires;
        dice.narrate(|| {
            let gap = self.field.nearest_enemy(unit).map_or(String::new(), |enemy| {
                format!(", and is {} from {}", self.gap(unit, enemy), self.name(enemy))
            });
            format!("{} {how}{gap}.", troop.name)
        });
    }

    /// To the oblique rear, on the side nearer the middle of its own table edge.
    fn file_off(&mut self, unit: usize) -> bool {
        let rect = self.field.rect(unit);
        let home = -Table::forward(self.field.side(unit)) * self.field.half.y - rect.centre;
        let way = (self.flank_towards(unit, home) - rect.facing) * FRAC_1_SQRT_2;
        self.field.sidle(unit, way, self.book.moves.file_off)
    }

    /// Horse that is masked by friends walks out from behind them.
    fn walk(&mut self, unit: usize, enemy: usize) -> bool {
        let to_enemy = self.field.rect(enemy).centre - self.field.rect(unit).centre;
        self.field.stands(enemy)
            && !self.field.sees(unit, enemy)
            && self.field.sidle(unit, self.flank_towards(unit, to_enemy), self.book.moves.walk)
    }

    fn flank_towards(&self, unit: usize, way: Vec2) -> Vec2 {
        let left = self.field.rect(unit).facing.perp();
        if left.dot(way) > 0.0 { left } else { -left }
    }

    /// A unit under half goes back a move each turn, and leaves at its own edge.
    pub fn withdraw(&mut self, unit: usize, dice: &mut impl Dice) {
        let (rect, pace) = (self.field.rect(unit), self.troops[unit].pace);
        let ahead = rect.centre.dot(Table::forward(self.field.side(unit))) - rect.extent().y;
        if ahead + self.field.half.y < pace as f32 {
            self.field.remove(unit);
            return dice.narrate(|| format!("{} retires from the table.", self.name(unit)));
        }
        self.field.retire(unit, None, pace);
        dice.narrate(|| format!("{} retires.", self.name(unit)));
    }

    /// A router reforms, which takes its turn, or runs on. One under half never stops.
    pub fn rally_or_run(&mut self, unit: usize, staff: &[Vec2], dice: &mut impl Dice) {
        let (rally, table, rect) = (&self.book.rally, &*self.field, self.field.rect(unit));
        if !self.units[unit].is_shattered() {
            let threat = table.seek_within(unit, rally.enemy_within, |foe| table.sees(foe, unit));
            let is_near = |&at: &Vec2| rect.distance_squared(at).sqrt() <= rally.staff_within;
            let test =
                rally.test(&self.fighter(unit), threat.is_some(), staff.iter().any(is_near), dice);
            if test.kept(self.units, unit, None) {
                self.units[unit].turn.done = true;
                return self.field.rally(unit);
            }
        }
        if !self.field.flee(unit, None, self.troops[unit].pace * self.book.moves.flight / 100) {
            dice.narrate(|| format!("{} is gone from the table.", self.name(unit)));
        }
    }
}
