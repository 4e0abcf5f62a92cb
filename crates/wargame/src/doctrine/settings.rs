//! A doctrine's name and its settings.

use engine::input::{Parsed, PathInfo, Settings, words};

use super::{Posture, UnitView, Weights};
use crate::army::Side;
use crate::field::Length;

words! {
    /// The broad way in which an army fights.
    Plan, "doctrine" {
        Attack = "attack",
        Defend = "defend",
        Flank = "flank",
        Random = "random",
        Expert = "expert",
    }
}

words! {
    /// An end of the line, as its own side sees it.
    Wing, "wing" { Right = "right", Left = "left" }
}

/// A plan, and the settings that tune it.
#[derive(Clone, Debug)]
pub struct Doctrine {
    pub plan: Plan,
    pub weights: Weights,
    /// These three are `None` where the expert is left to choose.
    pub supports: Option<f32>,
    pub reserve: Option<f32>,
    pub wing: Option<Wing>,
    pub charge_odds: f32,
    pub gun_range: f32,
    pub squares: bool,
    pub wait: u32,
    pub counterattack: f32,
    pub withdraw: f32,
    pub open_fire: Length,
}

impl Doctrine {
    /// Under a side's name.
    pub const PATHS: &[PathInfo] = &[
        PathInfo::of::<Plan>("doctrine", "the automatic commander").by_default("expert"),
        PathInfo::of::<Plan>("doctrine.kind", "the same, when `doctrine` is a table of settings"),
        PathInfo::new(
            "doctrine.supports",
            "the share of each brigade's foot in its second line (0.25; the expert chooses)",
        ),
        PathInfo::new(
            "doctrine.reserve",
            "the share of the foot brigades held back until a unit breaks (0.25; the expert \
             chooses)",
        ),
        PathInfo::new(
            "doctrine.charge_odds",
            "the least chance of winning at which a unit charges (0.5; not for the expert)",
        ),
        PathInfo::new(
            "doctrine.gun_range",
            "the share of their longest range at which guns unlimber (0.7; not for the expert)",
        ),
        PathInfo::new("doctrine.squares", "whether foot forms square against horse")
            .by_default("true"),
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
            "the wing that takes the first cavalry brigade, and the flank march (right; the \
             expert chooses)",
        ),
    ];

    /// Only the expert takes a formation in the list as an order never to form square.
    #[inline]
    pub fn may_square(&self, unit: &UnitView) -> bool {
        self.squares
            && unit.postures.has(Posture::Square)
            && !(unit.keeps_formation && self.plan == Plan::Expert)
    }

    /// `side` holds the settings under the side's name.
    pub fn read(colour: Side, side: &Settings, weights: Weights) -> Parsed<Self> {
        let thresholds = ["doctrine.charge_odds", "doctrine.gun_range", "doctrine.counterattack"];
        // Only the styles have thresholds, so to set one is to ask for a style.
        let mut plan = match thresholds.iter().any(|path| side.get(path).is_some()) {
            true => [Plan::Attack, Plan::Defend][colour],
            false => Plan::Expert,
        };
        // Whichever spelling comes last wins, as with any other path.
        for (_, setting) in
            side.iter().filter(|(path, _)| ["doctrine", "doctrine.kind"].contains(path))
        {
            plan = setting.plain()?.word()?;
        }
        let share = |path, default| side.number(path, default, 0.0..=1.0);
        let is_style = plan != Plan::Expert;
        let held_back = |path, most| {
            let share = side.number(path, 0.25, 0.0..=most)? as f32;
            Parsed::Ok((is_style || side.get(path).is_some()).then_some(share))
        };
        Ok(Self {
            plan,
            weights: weights.with(side)?,
            supports: held_back("doctrine.supports", 0.5)?,
            reserve: held_back("doctrine.reserve", 0.9)?,
            charge_odds: share("doctrine.charge_odds", 0.5)? as f32,
            gun_range: share("doctrine.gun_range", 0.7)? as f32,
            squares: side.flag("doctrine.squares", true)?,
            wait: side.whole("doctrine.wait", if plan == Plan::Flank { 2 } else { 0 }, 0..=1000)?,
            counterattack: share("doctrine.counterattack", 0.3)? as f32,
            withdraw: share("doctrine.withdraw", 1.0)? as f32,
            open_fire: (side.number("doctrine.open_fire", 0.0, 0.0..=1000.0)? * 100.0).round()
                as Length,
            wing: side.word("doctrine.wing")?.or(is_style.then_some(Wing::Right)),
        })
    }
}
