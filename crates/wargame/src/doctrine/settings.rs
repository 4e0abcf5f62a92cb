//! A doctrine's name and its settings.

use engine::input::{Parsed, PathInfo, Settings, words};

use crate::field::Length;

words! {
    /// The broad way in which an army fights.
    Plan, "doctrine" { Attack = "attack", Defend = "defend", Flank = "flank", Random = "random" }
}

words! {
    /// An end of the line, as its own side sees it.
    Wing, "wing" { Right = "right", Left = "left" }
}

/// A plan, and the settings that tune it.
#[derive(Clone, Debug)]
pub struct Doctrine {
    pub plan: Plan,
    pub supports: f64,
    pub reserve: f64,
    pub charge_odds: f32,
    pub gun_range: f32,
    pub squares: bool,
    pub wait: u32,
    pub counterattack: f32,
    pub withdraw: f32,
    pub open_fire: Length,
    pub wing: Wing,
}

impl Doctrine {
    /// Under a side's name.
    pub const PATHS: &[PathInfo] = &[
        PathInfo::of::<Plan>(
            "doctrine",
            "the automatic commander; red attacks and blue defends by default",
        ),
        PathInfo::of::<Plan>("doctrine.kind", "the same, when `doctrine` is a table of settings"),
        PathInfo::new(
            "doctrine.supports",
            "the share of each brigade's foot in its second line (0.25)",
        ),
        PathInfo::new(
            "doctrine.reserve",
            "the share of the foot brigades held back until a unit breaks (0.25)",
        ),
        PathInfo::new(
            "doctrine.charge_odds",
            "the least chance of winning at which a unit charges (0.5)",
        ),
        PathInfo::new(
            "doctrine.gun_range",
            "the share of their longest range at which guns unlimber (0.7)",
        ),
        PathInfo::new("doctrine.squares", "whether foot forms square against horse (true)"),
        PathInfo::new("doctrine.wait", "turns before the main body advances (0; flank 2)"),
        PathInfo::new(
            "doctrine.counterattack",
            "how much nearer to breaking the enemy must be for a defender to advance (0.3; 1 is \
             never)",
        ),
        PathInfo::new(
            "doctrine.withdraw",
            "how near to breaking the army is when it withdraws (1, which is never)",
        ),
        PathInfo::new(
            "doctrine.open_fire",
            "hold fire until the enemy is this close (0, which is fire at will)",
        ),
        PathInfo::of::<Wing>(
            "doctrine.wing",
            "the wing that takes the first cavalry brigade, and the flank march (right)",
        ),
    ];

    /// `side` holds the settings under the side's name.
    pub fn read(side: &Settings, default: Plan) -> Parsed<Self> {
        let mut plan = default;
        // Whichever spelling comes last wins, as with any other path.
        for (_, setting) in
            side.iter().filter(|(path, _)| ["doctrine", "doctrine.kind"].contains(path))
        {
            plan = setting.plain()?.word()?;
        }
        let share = |path, default| side.number(path, default, 0.0..=1.0);
        Ok(Self {
            plan,
            supports: side.number("doctrine.supports", 0.25, 0.0..=0.5)?,
            reserve: side.number("doctrine.reserve", 0.25, 0.0..=0.9)?,
            charge_odds: share("doctrine.charge_odds", 0.5)? as f32,
            gun_range: share("doctrine.gun_range", 0.7)? as f32,
            squares: side.flag("doctrine.squares", true)?,
            wait: side.whole("doctrine.wait", if plan == Plan::Flank { 2 } else { 0 }, 0..=1000)?,
            counterattack: share("doctrine.counterattack", 0.3)? as f32,
            withdraw: share("doctrine.withdraw", 1.0)? as f32,
            open_fire: (side.number("doctrine.open_fire", 0.0, 0.0..=1000.0)? * 100.0).round()
                as Length,
            wing: side.word("doctrine.wing")?.unwrap_or(Wing::Right),
        })
    }
}
