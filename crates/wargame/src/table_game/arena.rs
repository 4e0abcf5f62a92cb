//! Where a turn is played, and who decides what each unit tries to do there.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::troop::Troop;
use crate::army::{Side, Stance};
use crate::doctrine::{ARMS_LENGTH, Intent};
use crate::field::{Aspect, Feature, Field, Ground, InLane, Length, Presence, Table};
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
    fn after(&self, side: (Side, Range<usize>), last: Option<usize>) -> Option<usize>;
    fn intent(&self, unit: usize, troop: &Troop) -> Intent;
    /// Returns whether it moved.
    fn carry_out(&mut self, unit: usize, intent: Intent, allowance: Length) -> bool;
    fn holds_fire(&self, side: Side, is_charged: bool) -> bool;
    /// Whether a unit is within `radius` of its C-in-C.
    fn is_in_command(&self, unit: usize, radius: Length) -> bool;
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

    #[inline(always)]
    fn is_ready(&self, _: Side) -> bool {
        true
    }

    #[inline(always)]
    fn after(&self, (_, members): (Side, Range<usize>), last: Option<usize>) -> Option<usize> {
        Some(last.map_or(members.start, |last| last + 1)).filter(|&unit| unit < members.end)
    }

    #[inline]
    fn intent(&self, unit: usize, troop: &Troop) -> Intent {
        let Some(enemy) = self.field.nearest_enemy(unit) else { return Intent::Hold };
        let short = troop.effective.max(ARMS_LENGTH);
        match troop.stance {
            _ if self.field.aspect(unit, enemy) != Aspect::Front => Intent::Face(enemy),
            Some(Stance::Charge) => Intent::Charge(enemy),
            Some(Stance::Fire) if troop.reach > 0 && self.field.gap(unit, enemy) > short => {
                Intent::Close { enemy, short }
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

    fn holds_fire(&self, side: Side, _: bool) -> bool {
        self.silent == Some(side)
    }

    fn is_in_command(&self, _: usize, _: Length) -> bool {
        false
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
    /// Where each C-in-C is.
    pub posts: [Vec2; 2],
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

    #[inline(always)]
    fn is_ready(&self, side: Side) -> bool {
        self.firsts[side].is_some()
    }

    #[inline(always)]
    fn after(&self, (side, _): (Side, Range<usize>), last: Option<usize>) -> Option<usize> {
        match last {
            Some(last) => self.nexts[last].map(usize::from),
            None => self.firsts[side],
        }
    }

    #[inline(always)]
    fn intent(&self, unit: usize, _: &Troop) -> Intent {
        self.battlefield.generals[self.field().side(unit)].ranked_intent(unit).intent
    }

    fn carry_out(&mut self, unit: usize, intent: Intent, allowance: Length) -> bool {
        let plan = &self.scenario.battle_plans[self.field().side(unit)];
        intent.carry_out(plan, &mut self.battlefield.table, unit, allowance)
    }

    fn holds_fire(&self, side: Side, is_charged: bool) -> bool {
        self.battlefield.generals[side].holding_fire && !is_charged
    }

    fn is_in_command(&self, unit: usize, radius: Length) -> bool {
        let (table, radius) = (self.field(), radius as f32);
        radius > 0.0
            && table.rect(unit).distance_squared(self.posts[table.side(unit)]) <= radius * radius
    }
}
