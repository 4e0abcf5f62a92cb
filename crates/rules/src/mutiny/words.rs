//! The game's terms, and the keys of its dice.

use engine::dice::Key;
use engine::input::words;

words! {
    /// How a unit is drawn up.
    Formation, "formation" {
        Line = "line",
        DoubleLine = "double-line",
        Column = "column",
        Square = "square",
        OpenOrder = "open-order",
    }
}

impl Formation {
    pub fn suits_a_street(self) -> bool {
        matches!(self, Self::OpenOrder | Self::Column)
    }
}

words! {
    /// How good a unit's leader is, if it has one.
    Leader, "leader" { None = "none", Poor = "poor", Average = "average", Good = "good" }
}

words! {
    /// Which party to the war a unit belongs to.
    Faction, "faction" { Imperial = "imperial", Mutineer = "mutineer", Badmesh = "badmesh" }
}

words! {
    /// Whether a troop type counts as regular.
    Regular, "answer" { Yes = "yes", No = "no", WhenLed = "when-led" }
}

words! {
    /// What pulls a gun.
    Draught, "draught" { Usual = "usual", Elephant = "elephant" }
}

words! {
    /// The part of a weapon's range that a target is in.
    Band, "range" { Effective = "effective", Long = "long" }
}

words! {
    /// How far one side outnumbers the other.
    Odds, "odds" { Even = "even", TwoToOne = "two-to-one", ThreeToOne = "three-to-one" }
}

words! {
    /// The results of a morale test, worst first.
    Nerve, "result" { Rout = "rout", Retreat = "retreat", Pinned = "pinned", Ok = "ok" }
}

words! {
    /// What has made a unit test its morale.
    Danger, "danger" { Fire = "fire", Melee = "melee" }
}

// What each throw is for.
pub(super) const SIZE: Key = Key::new(0);
pub(super) const ABILITY: Key = Key::new(1);
pub(super) const INITIATIVE: Key = Key::new(2);
pub(super) const MOVE: Key = Key::new(3);
pub(super) const VOLLEY: Key = Key::new(4);
pub(super) const MELEE: Key = Key::new(5);
pub(super) const MORALE: Key = Key::new(6);
pub(super) const LEADER: Key = Key::new(7);
pub(super) const GROUND: Key = Key::new(8);
