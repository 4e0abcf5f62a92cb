//! What each unit has done in a battle, and how near each army is to breaking.

use engine::input::{Word, words};

use crate::army::Side;

words! {
    /// What is counted for each unit in a battle.
    UnitStat, "statistic" {
        Fired = "fired",
        Charged = "charged",
        WentWithoutOrders = "without_orders",
        Routed = "routed",
        Lost = "lost",
        Inflicted = "inflicted",
    }
}

/// Each unit's statistics, and each army's losses against its break point.
#[derive(Clone, Debug)]
pub struct BattleRecord {
    pub unit_stats: Vec<[u32; UnitStat::ALL.len()]>,
    /// Each unit's starting stands.
    pub starts: Vec<u8>,
    totals: [u32; 2],
    /// The starting stands of units that are routing or gone.
    broken: [u32; 2],
    /// In hundredths of the total.
    break_points: [u32; 2],
    /// What those come to, since it is asked far more often than it changes.
    strains: [f32; 2],
    beaten: [bool; 2],
}

impl BattleRecord {
    pub fn new(starts: Vec<u8>, reds: usize, break_points: [u32; 2]) -> Self {
        let totals =
            [&starts[..reds], &starts[reds..]].map(|side| side.iter().map(|&s| u32::from(s)).sum());
        let mut record = Self {
            unit_stats: vec![Default::default(); starts.len()],
            starts,
            totals,
            broken: [0; 2],
            break_points,
            strains: [0.0; 2],
            beaten: [false; 2],
        };
        Side::BOTH.into_iter().for_each(|side| record.set_losses(side, 0));
        record
    }

    fn set_losses(&mut self, side: Side, broken: u32) {
        let most = self.totals[side] * self.break_points[side];
        (self.broken[side], self.beaten[side]) = (broken, broken * 100 >= most);
        self.strains[side] = (broken * 100) as f32 / most as f32;
    }

    pub(super) fn set_broken(&mut self, unit: usize, side: Side, broken: bool) {
        let (before, stands) = (self.broken[side], u32::from(self.starts[unit]));
        self.set_losses(side, if broken { before + stands } else { before - stands });
    }

    /// Breaks these armies, and no other, if there are any.
    pub fn concede(&mut self, sides: [bool; 2]) {
        for side in Side::BOTH.into_iter().filter(|_| sides != [false; 2]) {
            self.set_losses(side, self.totals[side] * u32::from(sides[side]));
        }
    }

    /// The share of its army's break point that a unit makes up.
    pub fn stake(&self, unit: usize, side: Side) -> f32 {
        f32::from(self.starts[unit]) * 100.0 / (self.totals[side] * self.break_points[side]) as f32
    }

    /// How far a side is towards its break point: 1 when it is reached.
    #[inline(always)]
    pub fn strain(&self, side: Side) -> f32 {
        self.strains[side]
    }

    #[inline(always)]
    pub(super) fn beaten(&self) -> [bool; 2] {
        self.beaten
    }
}
