//! A broken army retires, and is pursued. No text says how, so all of this is assumed.

use engine::dice::{Dice, Key};
use engine::input::plural;

use super::{Battlefield, Scenario};
use crate::army::{Arm, Side};
use crate::field::{Field, Presence, UnitStat};

/// Rule sets number their keys from 0; the battle loop's come from near the top.
const PURSUIT: Key = Key::new(251);
/// The strides within which a pursuer catches anyone.
const HORSE_REACH: i32 = 4;
const FOOT_REACH: i32 = 2;

impl Battlefield {
    /// `stands` gives what the rules have left of each unit, which are `counted` in that word.
    pub(super) fn pursue(
        &mut self,
        (scenario, beaten): (&Scenario, Side),
        (stands, counted): (impl Fn(usize) -> u8, &str),
        dice: &mut impl Dice,
    ) {
        let [losers, victors] =
            [beaten, beaten.other()].map(|side| scenario.battle_plans[side].units.clone());
        let (table, taken, shares) = (&mut self.table, &mut self.taken, scenario.common.aftermath);
        let arm = |unit: usize| scenario.unit(unit).arm;
        let nearest = |unit: usize, others: &mut dyn Iterator<Item = usize>| {
            others.min_by_key(|&other| {
                table.rect(other).centre.distance_squared(table.rect(unit).centre).to_bits()
            })
        };
        let pursuers =
            || victors.clone().filter(|&unit| table.stands(unit) && arm(unit) != Arm::Artillery);
        if losers.len() == 1 || pursuers().next().is_none() {
            return;
        }
        dice.narrate_heading(|| {
            format!("{} retires, and is pursued.", scenario.armies[beaten].name)
        });
        let most = |unit: usize| match table.stands(unit) && arm(unit) != Arm::Artillery {
            true => ((shares.formed * i32::from(stands(unit)) + 50) / 100) as u8,
            false => stands(unit),
        };
        let mut catches = Vec::new();
        let mut take = |unit: usize, by: usize, hundredths: i32, taken: &mut [u8]| {
            let lost = dice
                .round(PURSUIT.of(by as u16), hundredths)
                .min(i32::from(most(unit) - taken[unit])) as u8;
            taken[unit] += lost;
            catches.push((unit, by, lost));
        };
        for unit in losers.clone() {
            let share = match table.presence(unit) {
                Presence::Awaited => continue,
                _ if arm(unit) == Arm::Artillery => shares.guns,
                Presence::Standing => continue,
                _ => shares.fugitives,
            };
            if let Some(by) = nearest(unit, &mut pursuers()) {
                take(unit, by, share * i32::from(stands(unit)), taken);
            }
        }
        for by in pursuers() {
            let is_horse = arm(by) == Arm::Cavalry;
            let can_catch = |&unit: &usize| {
                let reach =
                    scenario.common.stride * if is_horse { HORSE_REACH } else { FOOT_REACH };
                table.is_present(unit)
                    && most(unit) > taken[unit]
                    && (is_horse || arm(unit) != Arm::Cavalry)
                    && table.gap(by, unit) <= reach
            };
            if let Some(unit) = nearest(by, &mut losers.clone().filter(can_catch)) {
                take(
                    unit,
                    by,
                    if is_horse { shares.horse } else { shares.foot } * i32::from(stands(by)),
                    taken,
                );
            }
        }
        for &(unit, by, lost) in &catches {
            table.record(unit, UnitStat::Lost, lost.into());
            table.record(by, UnitStat::Inflicted, lost.into());
        }
        // The rest changes no result, and is only for a replay.
        if dice.narration().is_none() {
            return;
        }
        let stride = scenario.common.stride;
        for unit in losers.filter(|&unit| taken[unit] > 0 || stands(unit) > 0) {
            let (name, left) =
                (scenario.call(beaten, &scenario.unit(unit).name), stands(unit) - taken[unit]);
            if taken[unit] > 0 {
                let fate = if left == 0 { "is taken".into() } else { format!("has {left} left") };
                dice.narrate(|| {
                    format!(
                        "{name} loses {} in the pursuit, and {fate}.",
                        plural(taken[unit], counted)
                    )
                });
            }
            match table.is_present(unit) {
                true if left == 0 => table.remove(unit),
                true => table.retire(unit, None, stride),
                false => {}
            }
        }
        for (unit, by, _) in catches.into_iter().filter(|&(_, by, _)| arm(by) == Arm::Cavalry) {
            table.follow(by, unit, stride / 2);
        }
    }
}
