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
    }
}

words! {
    /// Whether horse are heavy or light.
    Weight, "weight" { Heavy = "heavy", Light = "light" }
}

words! {
    /// The part of a weapon's range that a target is in.
    Band, "range" { Close = "close", Medium = "medium", Long = "long" }
}

words! {
    /// An army's staff officers. Each value is their number.
    Staff, "staff" { None = "none", One = "one", Two = "two", Three = "three" }
}

words! {
    /// Which side moves first, or that the dice decide.
    First, "side" { Red = "red", Blue = "blue", Roll = "roll" }
}

// What each throw is for.
pub(super) const SIZE: Key = Key::new(0);
pub(super) const FIRST: Key = Key::new(1);
pub(super) const VOLLEY: Key = Key::new(2);
pub(super) const ANSWER: Key = Key::new(3);
pub(super) const MELEE: Key = Key::new(4);
pub(super) const BLOWS: Key = Key::new(5);
pub(super) const ROUT: Key = Key::new(6);
pub(super) const RALLY: Key = Key::new(7);
