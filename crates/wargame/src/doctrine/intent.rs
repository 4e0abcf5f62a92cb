//! What a commander wants of a unit, and the move that it comes to.

use glam::Vec2;

use super::{BattlePlan, Posture};
use crate::field::{Field, Length, Table};

/// What a commander wants of a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Hold,
    Face(usize),
    /// Go towards an enemy, and halt `short` of it.
    Close {
        enemy: usize,
        short: Length,
    },
    /// Go to a place in the line of battle, unless that has come within `short` of the enemy.
    Advance {
        to: Vec2,
        facing: Vec2,
        enemy: usize,
        short: Length,
        /// It means to charge in the end, and not to fire.
        charges: bool,
    },
    Charge(usize),
    /// Go to a place away from the line.
    March(Vec2),
    /// Follow a friend.
    Support(usize),
    /// Give ground, by this much at most.
    Retire(Length),
    Form(Posture),
}

impl Intent {
    /// Whether an order given for this will do for `wanted`. An advance needs no new order to halt
    /// nearer or further, or to follow its mark as it moves.
    #[inline]
    pub fn serves(self, wanted: Self) -> bool {
        match (self, wanted) {
            (Self::Close { enemy, .. }, Self::Close { enemy: new, .. }) => enemy == new,
            (Self::Advance { .. }, Self::Advance { .. } | Self::Close { .. })
            | (Self::March(_), Self::March(_))
            | (Self::Retire(_), Self::Retire(_)) => true,
            _ => self == wanted,
        }
    }

    pub fn is_advance(self) -> bool {
        matches!(
            self,
            Self::Close { .. } | Self::Advance { .. } | Self::March(_) | Self::Support(_)
        )
    }

    /// Moves a unit as this asks, as far as `allowance` goes. Returns whether it moved.
    pub fn carry_out(
        self,
        battle_plan: &BattlePlan,
        table: &mut Table,
        unit: usize,
        allowance: Length,
    ) -> bool {
        let rect = *table.rect(unit);
        match self {
            Self::Close { enemy, short } if table.stands(enemy) => {
                return table.close_on(unit, enemy, allowance, short);
            }
            Self::Advance { to, facing, enemy, short, .. } => {
                return table.march(
                    unit,
                    table.short_of(unit, to, enemy, short),
                    facing,
                    allowance,
                );
            }
            Self::Support(friend) if table.stands(friend) => {
                let (to, facing) = battle_plan.place_behind(&rect, table.rect(friend));
                return (to - rect.centre).dot(facing) > 0.0
                    && table.march(unit, to, facing, allowance);
            }
            Self::March(to) => {
                return table.march(unit, to, Table::forward(battle_plan.side), allowance);
            }
            Self::Face(enemy) if table.is_present(enemy) => table.face(unit, enemy, allowance),
            Self::Retire(most) => table.retire(unit, None, allowance.min(most)),
            _ => {}
        }
        *table.rect(unit) != rect
    }
}

/// An intent, and how much it matters when orders are scarce.
#[derive(Clone, Copy, Debug)]
pub struct RankedIntent {
    pub intent: Intent,
    pub urgency: u8,
}

impl RankedIntent {
    /// Nothing is lost if an order of this urgency is never given.
    pub const IDLE: u8 = 0;
    pub(super) const NONE: Self = Self { intent: Intent::Hold, urgency: Self::IDLE };
}
