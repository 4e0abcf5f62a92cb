//! The game's terms, and the keys of its dice.

use engine::dice::Key;
use engine::input::words;

words! {
    /// A company's place in a regiment.
    Role, "role" { Pike = "pike", Shot = "shot", None = "none" }
}

words! {
    /// What a company does when another of its regiment is charged.
    Support, "support" { Join = "join", Fire = "fire", None = "none" }
}

words! {
    /// Worst first.
    Counter, "officer counter" { Poor = "poor", Average = "average", Good = "good" }
}

words! {
    /// An officer's rank.
    Post, "rank" { Captain = "captain", Colonel = "colonel", General = "general" }
}

words! {
    /// The part of a weapon's range that a target is in.
    Band, "range" { Short = "short", Long = "long" }
}

words! {
    /// The melee chart's columns, as the charger sees them.
    Column, "column" {
        OneToFour = "1:4",
        OneToThree = "1:3",
        OneToTwo = "1:2",
        TwoToThree = "2:3",
        Disadvantage = "disadvantage",
        Even = "even",
        Advantage = "advantage",
        ThreeToTwo = "3:2",
        TwoToOne = "2:1",
        ThreeToOne = "3:1",
        FourToOne = "4:1",
    }
}

words! {
    /// What befalls the loser of a melee, mildest first.
    Fate, "result" { Retire = "retire", Terror = "terror", Stand = "stand", Rout = "rout" }
}

// What each throw is for.
pub(super) const SIZE: Key = Key::new(0);
pub(super) const COUNTER: Key = Key::new(1);
pub(super) const GENERAL: Key = Key::new(2);
pub(super) const INITIATIVE: Key = Key::new(3);
pub(super) const CHARGE: Key = Key::new(4);
pub(super) const VOLLEY: Key = Key::new(5);
pub(super) const MELEE: Key = Key::new(6);
pub(super) const RALLY: Key = Key::new(7);
