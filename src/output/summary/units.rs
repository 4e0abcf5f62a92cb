//! What each unit did in a battle.

use super::Table;
use crate::army::Side;
use crate::field::Deed;
use crate::input::{Word, title_case};
use crate::output::findings::Names;
use crate::stats::{Estimate, evenly};
use crate::study::Results;

const MOST_CELLS: usize = 4;
const MOST_UNITS: usize = 100;

fn heading(deed: Deed) -> &'static str {
    match deed {
        Deed::Fired => "Volleys",
        Deed::Charged => "Charges",
        Deed::WentWithoutOrders => "Turns without orders",
        Deed::Routed => "Routs",
        Deed::Lost => "Lost",
        Deed::Inflicted => "Inflicted",
    }
}

/// A table for each side, in each of a few cells.
pub(super) fn tables(results: &Results) -> Vec<Table> {
    let (plan, fights) = (&results.plan, results.fights().collect::<Vec<_>>());
    let names = Names::of(plan);
    let table = |cell: usize, side: Side| {
        let units: Vec<_> = fights[cell].deeds().filter(|(unit, _)| unit.0 == side).collect();
        let row = |((_, [name, kind, command]), deeds): &(&(Side, [String; 3]), &[Estimate])| {
            let means =
                deeds.iter().map(|mean| format!("{:.2} ±{:.2}", mean.value, mean.half_width()));
            [name.clone(), title_case(kind), command.clone()].into_iter().chain(means).collect()
        };
        let header = ["Unit", "Type", "Command"].into_iter();
        let header = header.chain(Deed::ALL.iter().map(|&deed| heading(deed))).map(String::from);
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
