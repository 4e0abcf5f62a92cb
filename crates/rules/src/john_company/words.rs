//! The game's terms, and the keys of its dice.

use engine::dice::Key;
use engine::input::words;

words! {
    /// How a unit is drawn up.
    Formation, "formation" {
        Line = "line",
        Column = "column",
        RoadColumn = "road-column",
        Square = "square",
        Skirmish = "skirmish",
        Mass = "mass",
    }
}

words! {
    /// Worst first.
    Status, "status" {
        Panicked = "panicked",
        Wavering = "wavering",
        Shaken = "shaken",
        Steady = "steady",
        Confident = "confident",
        Resolute = "resolute",
    }
}

words! {
    /// How able an officer is.
    Generalship, "Generalship" {
        Witless = "witless",
        Lackluster = "lackluster",
        Competent = "competent",
        Reliable = "reliable",
        Genius = "genius",
    }
}

words! {
    /// The three ranks of officer.
    Grade, "rank" { Commander = "commander", Divisional = "divisional", Brigadier = "brigadier" }
}

words! {
    /// Which period's unit sizes apply.
    Era, "era" { Early = "early", Late = "late" }
}

words! {
    /// Whose army a command is organised as.
    Service, "service" { Company = "company", Native = "native" }
}

words! {
    /// The part of a weapon's range that a target is in.
    Band, "range" { Close = "close", Long = "long" }
}

words! {
    /// The ways of going back.
    Setback, "result" { FallBack = "fall-back", ForcedBack = "forced-back", Rout = "rout" }
}

words! {
    /// A mishap or a spur that can come with a unit's card.
    Event, "event" {
        Zeal = "zeal",
        Rumour = "rumour",
        DampPowder = "damp-powder",
        Confusion = "confusion",
    }
}

/// What a throw is for.
#[derive(Clone, Copy)]
pub(super) enum Why {
    Size,
    Card,
    Event,
    Test,
    Move,
    Volley,
    Confrontation,
    Pursuit,
    Remainder,
    Officer,
    Orders,
    Emergency,
    OfficerFalls,
    FirstToCharge,
}

impl Why {
    #[inline(always)]
    pub const fn key(self) -> Key {
        Key::new(self as u8)
    }

    #[inline(always)]
    pub const fn of(self, unit: usize) -> Key {
        self.key().of(unit as u16)
    }
}
