//! The game's terms, and the keys of its dice.

use engine::dice::Key;
use engine::input::words;
use wargame::army::{Arm, Stance};

words! {
    /// A division's order.
    Order, "order" {
        Assault = "assault",
        Engage = "engage",
        Bombard = "bombard",
        Maneuver = "maneuver",
        March = "march",
        HoldGround = "hold-ground",
        Withdraw = "withdraw",
        CounterAttack = "counter-attack",
        Stand = "stand",
        Reform = "reform",
    }
}

words! {
    /// An order to a whole corps.
    CorpsOrder, "corps order" {
        Attack = "attack",
        Move = "move",
        Defend = "defend",
        Reserve = "reserve",
    }
}

/// How an order lets a division's leader move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Freedom {
    /// On the heading that he had when he adopted it.
    Ahead,
    /// The same, for a limited distance.
    ShortWayAhead,
    Anywhere,
    Away,
    Nowhere,
}

impl Order {
    /// The corps order that allows it.
    pub fn under(self) -> CorpsOrder {
        match self {
            Self::Assault | Self::Engage | Self::Bombard => CorpsOrder::Attack,
            Self::Maneuver | Self::March => CorpsOrder::Move,
            Self::HoldGround | Self::Withdraw | Self::CounterAttack => CorpsOrder::Defend,
            Self::Stand | Self::Reform => CorpsOrder::Reserve,
        }
    }

    #[inline]
    pub fn freedom(self) -> Freedom {
        match self {
            Self::Assault | Self::Engage | Self::Bombard => Freedom::Ahead,
            Self::CounterAttack => Freedom::ShortWayAhead,
            Self::Maneuver | Self::March => Freedom::Anywhere,
            Self::Withdraw | Self::Reform => Freedom::Away,
            Self::HoldGround | Self::Stand => Freedom::Nowhere,
        }
    }

    /// The order that a stance calls for.
    pub fn for_stance(stance: Stance, arm: Arm) -> Self {
        match (stance, arm) {
            (Stance::Hold, _) => Self::HoldGround,
            (_, Arm::Artillery) => Self::Bombard,
            (Stance::Charge, _) => Self::Assault,
            (Stance::Fire, _) => Self::Engage,
        }
    }
}

words! {
    /// The numbers on an order's card.
    Column, "column" {
        Fire = "fire",
        Melee = "melee",
        Pursuit = "pursuit",
        Ball = "ball",
        Canister = "canister",
    }
}

words! {
    /// A general can remove plain disorder, and only Reform the lasting kind.
    Disorder, "disorder" { None = "none", Plain = "plain", Lasting = "lasting" }
}

words! {
    /// The results of a morale test, worst first.
    Nerve, "result" { Rout = "rout", Disordered = "disordered", Ok = "ok" }
}

// What each throw is for.
pub(super) const SIZE: Key = Key::new(0);
pub(super) const FIRST: Key = Key::new(1);
pub(super) const ADOPT: Key = Key::new(2);
pub(super) const HITS: Key = Key::new(3);
pub(super) const MORALE: Key = Key::new(4);
pub(super) const REFORM: Key = Key::new(5);
pub(super) const COLLAPSE: Key = Key::new(6);
