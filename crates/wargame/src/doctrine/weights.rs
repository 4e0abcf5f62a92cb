//! The numbers that say what the expert cares for. The shared rulebook explains each.

use std::ops::Index;

use engine::input::{Parsed, PathInfo, Settings, Word, words};

use crate::rulebook::Rulebook;

/// No weight can be set further from zero than this.
const LARGEST: f64 = 100.0;

macro_rules! weights {
    ($($variant:ident = $word:literal,)+) => {
        words! {
            /// One of the expert's weights.
            Weight, "weight" { $($variant = $word),+ }
        }

        impl Weights {
            /// Under a side's name.
            pub const PATHS: &[PathInfo] = &[$(PathInfo::new(
                concat!("doctrine.weights.", $word),
                concat!("this side's own `rulebook.expert.", $word, "`"),
            )),+];
        }
    };
}

weights! {
    Losses = "losses",
    Setback = "setback",
    Prowess = "prowess",
    Caution = "caution",
    HorseCaution = "horse-caution",
    MovingVolley = "moving-volley",
    AwaitedVolley = "awaited-volley",
    NextVolley = "next-volley",
    Taper = "taper",
    Focus = "focus",
    Charge = "charge",
    ChargeCost = "charge-cost",
    HorseChargeCost = "horse-charge-cost",
    SecondCharge = "second-charge",
    CaughtMoving = "caught-moving",
    AfterCharge = "after-charge",
    NextCharge = "next-charge",
    HorseNextCharge = "horse-next-charge",
    NextFlank = "next-flank",
    FlankRoom = "flank-room",
    Horizon = "horizon",
    Anticipation = "anticipation",
    UnderFire = "under-fire",
    FireComing = "fire-coming",
    UnderCharge = "under-charge",
    UnderFlank = "under-flank",
    ChargeComing = "charge-coming",
    Unsettled = "unsettled",
    Turning = "turning",
    Shared = "shared",
    Screened = "screened",
    HorseWariness = "horse-wariness",
    GunWariness = "gun-wariness",
    Margin = "margin",
    Masking = "masking",
    Cover = "cover",
    BadGoing = "bad-going",
    Dressing = "dressing",
    HorseDressing = "horse-dressing",
    Ahead = "ahead",
    Facing = "facing",
    Block = "block",
    Urge = "urge",
    HorseUrge = "horse-urge",
    GunUrge = "gun-urge",
    Impatience = "impatience",
    Stalled = "stalled",
    Goaded = "goaded",
    Pressing = "pressing",
    Stakes = "stakes",
    Patience = "patience",
    Haste = "haste",
    HorseLead = "horse-lead",
    HorseWide = "horse-wide",
    Oblique = "oblique",
    Rest = "rest",
    Stay = "stay",
    Retreat = "retreat",
    Change = "change",
    Square = "square",
    Column = "column",
    Skirmish = "skirmish",
    HoldOrder = "hold-order",
    Leading = "leading",
    Attending = "attending",
    SeniorsLead = "seniors-lead",
    Supports = "supports",
    Reserve = "reserve",
    WeakBehind = "weak-behind",
    MatchFront = "match-front",
    Interval = "interval",
    MeetHorse = "meet-horse",
    MassedHorse = "massed-horse",
}

/// A value for each weight.
#[derive(Clone, Copy, Debug)]
pub struct Weights(pub [f32; Weight::ALL.len()]);

impl Weights {
    /// Whether a rulebook's path is one of them. They are how the game is played, not its rules.
    pub fn include(path: &str) -> bool {
        path.starts_with("expert.")
    }

    pub fn read(book: &Rulebook) -> Parsed<Self> {
        let read =
            |all: &crate::rulebook::Section, name: &str| all.number(name, -LARGEST..=LARGEST);
        let values = book.section("expert").each::<Weight, _>(read)?;
        Ok(Self(std::array::from_fn(|weight| values[weight] as f32)))
    }

    /// With those that are given under a side's name.
    pub fn with(mut self, side: &Settings) -> Parsed<Self> {
        for (value, path) in self.0.iter_mut().zip(Self::PATHS) {
            *value = side.number(path.name, f64::from(*value), -LARGEST..=LARGEST)? as f32;
        }
        Ok(self)
    }
}

impl Index<Weight> for Weights {
    type Output = f32;

    #[inline(always)]
    fn index(&self, weight: Weight) -> &f32 {
        &self.0[weight as usize]
    }
}
