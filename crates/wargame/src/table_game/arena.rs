//! Where a turn is played, and who decides what each unit tries to do there.

use glam::{Vec2, vec2};

use super::troop::Troop;
use crate::army::{Side, Stance};
use crate::doctrine::{ARMS_LENGTH, Intent};
use crate::field::Feature;
use crate::field::{Aspect, Field, Ground, InLane, Length, Presence, Table};
use crate::mechanics::battle::{Battlefield, Scenario};

/// Three units a side.
pub const LANE: usize = 6;

/// A field, with the minds of those who command on it.
pub trait Arena {
    type Field: Field;

    fn field(&self) -> &Self::Field;
    fn field_mut(&mut self) -> &mut Self::Field;
    fn place(&self, unit: usize) -> Vec2;
    /// The place of its terrain among the words for that.
    fn terrain(&self, unit: usize) -> usize;
    fn is_routing(&self, unit: usize) -> bool;
    fn rally(&mut self, unit: usize);

    fn is_ready(&self, side: Side) -> bool;
    /// Of a side's units, the one that acts after `last`, whether it is standing or not.
    fn after(&self, members: std::ops::Range<usize>, last: Option<usize>) -> Option<usize>;
    fn intent(&self, unit: usize, troop: &Troop) -> Intent;
    /// Returns whether it moved.
    fn carry_out(&mut self, unit: usize, intent: Intent, allowance: Length) -> bool;
    fn holds_fire(&self, side: Side) -> bool;
}

/// A lane, in which each unit acts by its stance.
pub struct ByStance<'a, 'b> {
    pub field: &'a mut InLane<'b, LANE>,
    /// A commander who tries a volley wants to know of that alone.
    pub silent: Option<Side>,
}

impl<'b> Arena for ByStance<'_, 'b> {
    type Field = InLane<'b, LANE>;

    #[inline(always)]
    fn field(&self) -> &Self::Field {
        self.field
    }

    #[inline(always)]
    fn field_mut(&mut self) -> &mut Self::Field {
        self.field
    }

    fn place(&self, unit: usize) -> Vec2 {
        vec2(self.field.lane.place(unit) as f32, 0.0)
    }

    fn terrain(&self, _: usize) -> usize {
        match self.field.plan.ground {
            Ground::Street => 2 + Feature::Village as usize,
            ground => ground as usize,
        }
    }

    fn is_routing(&self, _: usize) -> bool {
        false
    }

    fn rally(&mut self, _: usize) {}

    fn is_ready(&self, _: Side) -> bool {
        true
    }

    fn after(&self, mut members: std::ops::Range<usize>, last: Option<usize>) -> Option<usize> {
        members.find(|&unit| last.is_none_or(|last| unit > last))
    }

    fn intent(&self, unit: usize, troop: &Troop) -> Intent {
        let Some(enemy) = self.field.nearest_enemy(unit) else { return Intent::Hold };
        match troop.stance {
            _ if self.field.aspect(unit, enemy) != Aspect::Front => Intent::Face(enemy),
            Some(Stance::Charge) => Intent::Charge(enemy),
            Some(Stance::Fire) if troop.reach > 0 => {
                Intent::Close { enemy, short: troop.effective.max(ARMS_LENGTH + 1) }
            }
            _ => Intent::Hold,
        }
    }

    fn carry_out(&mut self, unit: usize, intent: Intent, allowance: Length) -> bool {
        match intent {
            Intent::Face(enemy) => self.field.turn_on(unit, enemy),
            Intent::Close { enemy, short } => _ = self.field.charge(unit, enemy, allowance, short),
            _ => return false,
        }
        true
    }

    fn holds_fire(&self, side: Side) -> bool {
        self.silent == Some(side)
    }
}

/// A table, with a commander on each side.
pub struct Commanded<'a> {
    pub scenario: &'a Scenario,
    pub battlefield: &'a mut Battlefield,
    /// For each side that has planned: its first unit to act.
    pub firsts: [Option<usize>; 2],
    /// For each unit, the one that acts after it.
    pub nexts: &'a [Option<u16>],
}

impl Arena for Commanded<'_> {
    type Field = Table;

    #[inline(always)]
    fn field(&self) -> &Table {
        &self.battlefield.table
    }

    #[inline(always)]
    fn field_mut(&mut self) -> &mut Table {
        &mut self.battlefield.table
    }

    fn place(&self, unit: usize) -> Vec2 {
        self.field().rect(unit).centre
    }

    fn terrain(&self, unit: usize) -> usize {
        self.field().footing(unit).kind.map_or(0, |kind| 2 + usize::from(kind))
    }

    fn is_routing(&self, unit: usize) -> bool {
        self.field().presence(unit) == Presence::Routing
    }

    fn rally(&mut self, unit: usize) {
        self.field_mut().rally(unit);
    }

    fn is_ready(&self, side: Side) -> bool {
        self.firsts[side].is_some()
    }

    fn after(&self, members: std::ops::Range<usize>, last: Option<usize>) -> Option<usize> {
        match last {
            Some(last) => self.nexts[last].map(usize::from),
            None => self.firsts[self.field().side(members.start)],
        }
    }

    fn intent(&self, unit: usize, _: &Troop) -> Intent {
        self.battlefield.generals[self.field().side(unit)].ranked_intent(unit).intent
    }

    fn carry_out(&mut self, unit: usize, intent: Intent, allowance: Length) -> bool {
        let plan = &self.scenario.battle_plans[self.field().side(unit)];
        intent.carry_out(plan, &mut self.battlefield.table, unit, allowance)
    }

    fn holds_fire(&self, side: Side) -> bool {
        self.battlefield.generals[side].holding_fire
    }
}
