//! What each unit did in a battle.

use engine::input::{Word, title_case};
use engine::stats::{Estimate, evenly};
use wargame::army::Side;
use wargame::field::UnitStat;

use super::{Names, Table};
use crate::experiment::Plan;
use crate::play::FightResult;

const MOST_CELLS: usize = 4;
const MOST_UNITS: usize = 100;

fn heading(unit_stat: UnitStat) -> &'static str {
    match unit_stat {
        UnitStat::Fired => "Volleys",
        UnitStat::Charged => "Charges",
        UnitStat::WentWithoutOrders => "Turns without orders",
        UnitStat::Routed => "Routs",
        UnitStat::Lost => "Lost",
        UnitStat::Inflicted => "Inflicted",
    }
}

/// A table for each side, in each of a few cells.
pub fn tables(plan: &Plan, fights: &[&FightResult]) -> Vec<Table> {
    let names = Names::of(plan);
    let table = |cell: usize, side: Side| {
        let units: Vec<_> = fights[cell].unit_stats().filter(|(unit, _)| unit.0 == side).collect();
        let row =
            |((_, [name, kind, command]), unit_stats): &(&(Side, [String; 3]), &[Estimate])| {
                let means = unit_stats
                    .iter()
                    .map(|mean| format!("{:.2} ±{:.2}", mean.value, mean.half_width()));
                [name.clone(), title_case(kind), command.clone()].into_iter().chain(means).collect()
            };
        let header = ["Unit", "Type", "Command"].into_iter();
        let header = header
            .chain(UnitStat::ALL.iter().map(|&unit_stat| heading(unit_stat)))
            .map(String::from);
        let rows = [header.collect()].into_iter().chain(units.iter().take(MOST_UNITS).map(row));
        let case = match plan.sweep.captions(cell) {
            case if case.is_empty() => case,
            case => format!(" ({case})"),
        };
        let caption = format!(
            "What each of {} units does in an average battle, with 95% margins{case}:",
            names.owner(side)
        );
        let is_part = units.len() > MOST_UNITS || fights.len() > MOST_CELLS;
        let note = if is_part { "units.csv has every unit in every case." } else { "" };
        let table = Table { words: 3, note: note.into(), ..Table::new(caption, rows.collect()) };
        (!units.is_empty()).then_some(table)
    };
    let cells = evenly(fights.len(), MOST_CELLS).into_iter();
    cells.flat_map(|cell| Side::BOTH.map(|side| table(cell, side))).flatten().collect()
}
